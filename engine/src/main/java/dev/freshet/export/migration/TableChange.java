package dev.freshet.export.migration;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table: in place where Snowflake can, and otherwise by copying its rows to a new one.
 */
final class TableChange {
  private final DesignDifference difference;
  private final LossReport losses;
  private final DesignObject before;
  private final DesignObject after;
  private final TableShape old;
  private final TableShape wanted;
  private final List<String> statements = new ArrayList<>();

  TableChange(
      DesignDifference difference,
      LossReport losses,
      DesignObject after,
      TableShape old,
      TableShape wanted) {
    this.difference = difference;
    this.losses = losses;
    this.before = difference.was(after).orElseThrow();
    this.after = after;
    this.old = old;
    this.wanted = wanted;
  }

  PlannedChange plan() {
    return obstacle().map(this::rebuild).orElseGet(this::alter);
  }

  /** Why ALTER TABLE cannot do it. */
  private Optional<String> obstacle() {
    if (!DesignDifference.modifiers(before).equals(DesignDifference.modifiers(after))) {
      return Optional.of("it becomes another kind of table");
    }
    if (old.constraintsBeyond(wanted).stream()
        .anyMatch(c -> c.check() != null && c.name() == null)) {
      return Optional.of("a CHECK with no name cannot be dropped");
    }
    if (isReordered() && isFilledByPosition()) {
      return Optional.of("its columns change order, and an INSERT fills them by position");
    }
    return wanted.columns().stream().flatMap(column -> obstacle(column).stream()).findFirst();
  }

  private Optional<String> obstacle(ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    ColumnDefinition was = old.column(column.name().text()).orElse(null);
    if (was == null) {
      return column.identity() != null || !isConstant(column.defaultValue())
          ? Optional.of("the default of the new column " + name + " is not a constant")
          : Optional.empty();
    }
    if (typeChange(was, column).compareTo(TypeChange.IN_PLACE) > 0) {
      return Optional.of("the type of " + name + " cannot be changed in place");
    }
    boolean defaultStays =
        column.defaultValue() == null
            || defaultOf(was).equals(defaultOf(column))
            || (isSequence(was.defaultValue()) && isSequence(column.defaultValue()));
    return defaultStays && Objects.equals(was.identity(), column.identity())
        ? Optional.empty()
        : Optional.of("the default of " + name + " cannot be changed in place");
  }

  private PlannedChange alter() {
    old.constraintsBeyond(wanted).forEach(this::dropConstraint);
    for (ColumnDefinition column : wanted.columns()) {
      old.column(column.name().text())
          .ifPresentOrElse(was -> alterColumn(was, column), () -> addColumn(column));
    }
    droppedColumns().forEach(this::dropColumn);
    for (Constraint constraint : wanted.constraintsBeyond(old)) {
      // Snowflake does not test the rows that are there against a new CHECK.
      add(
          "ADD "
              + TableShape.standalone(constraint)
              + (constraint.check() == null ? "" : " ENABLE NOVALIDATE"));
    }
    var properties = new PropertyChange(before, after);
    boolean mustTrack =
        difference.after().tracked().contains(after.id())
            && !after.property("CHANGE_TRACKING").orElse("").equalsIgnoreCase("TRUE");
    statements.addAll(
        mustTrack ? properties.statements("CHANGE_TRACKING") : properties.statements());
    statements.addAll(properties.clustering());
    if (properties.differsElsewhere(TableChange::declarations)) {
      losses.note(ObjectChanges.byHand(after));
    }
    if (isReordered()) {
      losses.note(
          ("The columns of %s keep their order, with new ones last, which is not the design's"
                  + " order. That matters to SELECT * and to loads by position.")
              .formatted(after.id()));
    }
    return PlannedChange.inPlace(statements);
  }

  private static List<Span> declarations(DesignObject table) {
    List<Token> tokens = Tokens.afterName(table);
    List<Span> spans = new ArrayList<>(Tokens.afterAs(table).stream().toList());
    if (tokens.getFirst().is("(")) {
      spans.add(Tokens.brackets(tokens, 0));
    }
    return spans;
  }

  private void addColumn(ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    boolean filled = column.defaultValue() != null;
    List<String> words = new ArrayList<>(List.of(name, TableShape.typeOf(column).span().text()));
    if (column.defaultValue() != null) {
      words.add("DEFAULT " + column.defaultValue().span().text());
    }
    if (column.notNull() && filled) {
      words.add("NOT NULL");
    } else if (column.notNull()) {
      losses.note(
          "%s.%s is added without NOT NULL, since old rows have no value for it. Fill it, then set that."
              .formatted(after.id(), name));
    }
    wanted.extrasOf(column).forEach(token -> words.add(token.span().text()));
    if (column.comment() != null) {
      words.add("COMMENT " + Identifiers.literal(column.comment()));
    }
    // Snowflake refuses IF NOT EXISTS beside a default.
    add("ADD COLUMN " + (filled ? "" : "IF NOT EXISTS ") + String.join(" ", words));
  }

  private void alterColumn(ColumnDefinition was, ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    String alter = "ALTER COLUMN " + name;
    if (typeChange(was, column) == TypeChange.IN_PLACE) {
      add(alter + " SET DATA TYPE " + TableShape.typeOf(column).span().text());
    }
    if (!defaultOf(was).equals(defaultOf(column))) {
      Expr value = column.defaultValue();
      add(alter + (value == null ? " DROP DEFAULT" : " SET DEFAULT " + value.span().text()));
    }
    if (was.notNull() != column.notNull()) {
      add(alter + (column.notNull() ? " SET NOT NULL" : " DROP NOT NULL"));
      if (column.notNull()) {
        losses.note("The script stops if %s.%s holds a NULL.".formatted(after.id(), name));
      }
    }
    if (!Objects.equals(was.comment(), column.comment())) {
      add(alter + " COMMENT " + Identifiers.literal(requireNonNullElse(column.comment(), "")));
    }
    if (!Tokens.essence(old.extrasOf(was)).equals(Tokens.essence(wanted.extrasOf(column)))) {
      losses.note(ObjectChanges.byHand(after));
    }
  }

  private void dropColumn(ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    if (losses.mayLose(lossOf(column))) {
      add("DROP COLUMN IF EXISTS " + name);
      return;
    }
    if (column.notNull()) {
      add("ALTER COLUMN " + name + " DROP NOT NULL");
    }
    if (isFilledByPosition()) {
      losses.mustLose(
          "An INSERT fills " + after.id() + " by position, so " + name + " cannot stay.");
    }
  }

  private String lossOf(ColumnDefinition column) {
    boolean gains = !old.names().containsAll(wanted.names());
    return "Dropping the column %s.%s loses its values.%s"
        .formatted(
            after.id(),
            TableShape.quoted(column.name()),
            gains ? " If it was renamed, run ALTER TABLE ... RENAME COLUMN first." : "");
  }

  private void dropConstraint(Constraint constraint) {
    if (constraint.name() != null) {
      add("DROP CONSTRAINT " + TableShape.quoted(constraint.name()));
    } else {
      boolean primary = constraint.kind() == Constraint.Kind.PRIMARY_KEY;
      add("DROP " + (primary ? "PRIMARY KEY" : TableShape.keyOf(constraint)));
    }
  }

  private void add(String alteration) {
    statements.add("ALTER TABLE " + after.id() + " " + alteration);
  }

  /** The old table stays whole until the new one has all its rows. */
  private PlannedChange rebuild(String reason) {
    String why = "%s is copied to a new table, since %s".formatted(after.id(), reason);
    losses.note(why + ". Its Time Travel, and grants made outside the design, do not carry over.");
    droppedColumns().forEach(column -> losses.mustLose(lossOf(column)));
    if (!isWrittenOnlyByPausedTasks()) {
      losses.mustLose(
          why + ". Rows that arrive meanwhile are lost, as is its memory of loaded files.");
    }
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (ColumnDefinition column : wanted.columns()) {
      old.column(column.name().text())
          .ifPresent(was -> {
            names.add(TableShape.quoted(column.name()));
            values.add(copied(was, column));
          });
    }
    ObjectId copy = after.id().named(after.name() + "_REBUILT");
    List<String> steps = new ArrayList<>(List.of(Spelling.createAs(after, copy)));
    if (!names.isEmpty()) {
      steps.add(
          "INSERT OVERWRITE INTO %s (%s)\nSELECT %s FROM %s"
              .formatted(copy, String.join(", ", names), String.join(", ", values), after.id()));
    }
    steps.add("ALTER TABLE " + after.id() + " SWAP WITH " + copy);
    steps.add("DROP TABLE " + copy);
    return new PlannedChange(steps, true);
  }

  private String copied(ColumnDefinition was, ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    String type = TableShape.typeOf(column).span().text();
    TypeChange change = typeChange(was, column);
    if (change == TypeChange.LOSSY_COPY) {
      losses.mustLose(
          "Casting %s.%s to %s may change its values.".formatted(after.id(), name, type));
    }
    if (column.identity() != null) {
      losses.mustLose(
          "%s.%s counts from its start again, and may repeat old values."
              .formatted(after.id(), name));
    }
    return change == TypeChange.NONE ? name : name + "::" + type;
  }

  private boolean isWrittenOnlyByPausedTasks() {
    Design design = difference.before().design();
    List<Edge> writes =
        design.graph().incomingEdgesOf(before.id()).stream()
            .filter(edge -> edge.kind() == Edge.Kind.WRITE)
            .toList();
    return !design.sourceTables().contains(before)
        && writes.stream()
            .flatMap(edge -> Stream.concat(Stream.of(edge.from()), Stream.ofNullable(edge.via())))
            .flatMap(writer -> design.find(writer).stream())
            .flatMap(writer -> Trees.walk(writer.definition()).stream())
            .noneMatch(Dml.Load.class::isInstance);
  }

  /** Whether adding the new columns at the end gives another order than the design's. */
  private boolean isReordered() {
    return !Stream.concat(
            old.names().stream().filter(wanted.names()::contains), wanted.names().stream())
        .distinct()
        .toList()
        .equals(wanted.names());
  }

  private boolean isFilledByPosition() {
    return difference.after().objects().stream()
        .anyMatch(writer ->
            Trees.walk(writer.definition()).stream()
                .flatMap(TableChange::filledByPosition)
                .anyMatch(name ->
                    writer.innerScope().resolve(ObjectKind.TABLE, name).equals(after.id())));
  }

  private static Stream<Name> filledByPosition(Statement statement) {
    return switch (statement) {
      case Dml.Insert insert when insert.columns().isEmpty() -> Stream.of(insert.table());
      case Dml.Load load when load.transform() != null && load.columns().isEmpty() ->
          Stream.of(load.table());
      case Dml.Merge merge ->
          merge.clauses().stream()
              .filter(clause ->
                  clause instanceof Dml.MergeInsert insert
                      && insert.columns().isEmpty()
                      && !insert.values().isEmpty())
              .map(_ -> merge.target().name());
      case Dml.MultiInsert multi ->
          Stream.concat(
                  multi.branches().stream().flatMap(branch -> branch.targets().stream()),
                  multi.otherwise().stream())
              .filter(into -> into.columns().isEmpty())
              .map(Dml.Into::table);
      default -> Stream.empty();
    };
  }

  private List<ColumnDefinition> droppedColumns() {
    return old.columns().stream().filter(c -> wanted.column(c.name().text()).isEmpty()).toList();
  }

  private static TypeChange typeChange(ColumnDefinition was, ColumnDefinition column) {
    return TypeChange.between(TableShape.typeOf(was), TableShape.typeOf(column));
  }

  private static List<String> defaultOf(ColumnDefinition column) {
    return column.defaultValue() == null ? List.of() : Tokens.essence(column.defaultValue().span());
  }

  private static boolean isSequence(@Nullable Expr value) {
    return value instanceof Expr.Column column && column.name().last().equals("NEXTVAL");
  }

  private static boolean isConstant(@Nullable Expr value) {
    return value == null
        || Trees.expressions(value).stream()
            .noneMatch(part -> part instanceof Expr.Column || part instanceof Expr.Call);
  }
}
