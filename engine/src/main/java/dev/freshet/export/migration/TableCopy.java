package dev.freshet.export.migration;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes a table by copying its rows to a new one. The old stays whole until that has them all.
 */
record TableCopy(Planning planning, DesignObject before, DesignObject after, ColumnPairs columns) {

  /** {@code reason} completes "since". */
  PlannedChange plan(String reason) {
    LossReport losses = planning.losses();
    String why = "%s is copied to a new table, since %s".formatted(after.id(), reason);
    losses.note(
        why
            + (keepsGrants()
                ? ". Its Time Travel does not carry over."
                : ". Its Time Travel, and grants made outside the design, do not carry over."));
    columns.dropped().forEach(column -> losses.mustLose(columns.lossOf(column, after.id())));
    if (!isWrittenOnlyByWhatIsPaused()) {
      losses.mustLose(
          why + ". Rows that arrive meanwhile are lost, as is its memory of loaded files.");
    }
    planning
        .preconditions()
        .requireNoOtherColumns(
            before,
            Stream.concat(columns.old().names().stream(), columns.wanted().names().stream())
                .distinct()
                .toList());
    ObjectId copy = after.id().named(after.name() + "_REBUILT");
    List<String> steps = new ArrayList<>();
    if (keepsGrants()) {
      // Only a table that is LIKE another can take its grants. The real copy then replaces that.
      steps.add("CREATE TABLE " + copy + " LIKE " + after.id() + " COPY GRANTS");
    }
    steps.add(create(copy));
    if (planning.difference().after().needsChangeTracking(after.id())) {
      steps.add("ALTER TABLE " + copy + " SET CHANGE_TRACKING = TRUE");
    }
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (ColumnDefinition column : columns.wanted().columns()) {
      String name = TableShape.quoted(column.name());
      ColumnDefinition was = columns.was(column).orElse(null);
      if (was != null && column.computed() == null) {
        names.add(name);
        values.add(copied(was, column));
      } else if (column.notNull() && column.defaultValue() == null && column.identity() == null) {
        steps.add("ALTER TABLE " + copy + " ALTER COLUMN " + name + " DROP NOT NULL");
        losses.note(TableChange.addedWithoutNotNull(after, name));
      }
    }
    if (!names.isEmpty()) {
      steps.add(
          "INSERT OVERWRITE INTO %s (%s)\nSELECT %s FROM %s"
              .formatted(copy, String.join(", ", names), String.join(", ", values), after.id()));
    }
    steps.add("ALTER TABLE " + after.id() + " SWAP WITH " + copy);
    steps.add("DROP TABLE " + copy);
    return PlannedChange.replacing(steps);
  }

  private boolean keepsGrants() {
    return Stream.of(before, after)
        .flatMap(table -> table.definition().header().modifiers().stream())
        .noneMatch(
            EnumSet.of(Create.Modifier.ICEBERG, Create.Modifier.HYBRID, Create.Modifier.EVENT)
                ::contains);
  }

  /** A counter of the copy starts past the values that it takes over, or it would repeat them. */
  private String create(ObjectId copy) {
    String text =
        keepsGrants() ? Spelling.replaceAs(after, copy.toString()) : Spelling.createAs(after, copy);
    List<ColumnDefinition> counters =
        columns.wanted().columns().stream()
            .filter(column -> column.identity() != null && columns.was(column).isPresent())
            .toList();
    if (counters.isEmpty()) {
      return text;
    }
    var source = new Source("copy", text);
    List<ColumnDefinition> declared =
        Parser.script(source).getFirst() instanceof Create.Table table
            ? table.columns()
            : List.of();
    var block = new StringBuilder("BEGIN\n");
    List<String> pieces = new ArrayList<>();
    int done = 0;
    for (ColumnDefinition counter : counters) {
      String name = TableShape.quoted(columns.was(counter).orElseThrow().name());
      Optional<Span> clause =
          declared.stream()
              .filter(own -> own.name().text().equals(counter.name().text()))
              .findFirst()
              .map(Tokens::identityClause);
      if (clause.isEmpty()) {
        planning
            .losses()
            .mustLose(
                "%s.%s counts from its start again, and may repeat old values."
                    .formatted(after.id(), name));
        return text;
      }
      ColumnDefinition.Identity identity = requireNonNull(counter.identity());
      String variable = "next_" + pieces.size();
      block.append(
          "  LET %s INT := (SELECT %s(COALESCE(%s(%s) + %s, %s), %6$s) FROM %s);\n"
              .formatted(
                  variable,
                  identity.step() < 0 ? "LEAST" : "GREATEST",
                  identity.step() < 0 ? "MIN" : "MAX",
                  name,
                  identity.step(),
                  identity.start(),
                  after.id()));
      pieces.add(
          Identifiers.literal(text.substring(done, clause.get().start()) + "AUTOINCREMENT START ")
              + " || "
              + variable
              + " || ' INCREMENT "
              + identity.step()
              + "'");
      done = clause.get().end();
    }
    pieces.add(Identifiers.literal(text.substring(done)));
    return Spelling.immediate(
        block + "  EXECUTE IMMEDIATE " + String.join(" || ", pieces) + ";\nEND");
  }

  private String copied(ColumnDefinition was, ColumnDefinition column) {
    String name = TableShape.quoted(was.name());
    String type = TableShape.typeOf(column).span().text();
    TypeChange change = TypeChange.between(was, column);
    if (change == TypeChange.LOSSY_COPY) {
      planning
          .losses()
          .mustLose("Casting %s.%s to %s may change its values.".formatted(after.id(), name, type));
    }
    if (change.compareTo(TypeChange.IN_PLACE) > 0) {
      planning.preconditions().requireCast(before, name, type);
    }
    if (column.notNull() && !was.notNull()) {
      planning.preconditions().requireNoNull(before, name);
    }
    return change == TypeChange.NONE ? name : name + "::" + type;
  }

  /** A COPY relies on the table's memory of files, while a pipe has its own. */
  private boolean isWrittenOnlyByWhatIsPaused() {
    Design design = planning.difference().before().design();
    boolean hasPipe =
        design.before(before.id(), Edge.Kind.WRITE).stream()
            .anyMatch(writer -> writer.family() == ObjectKind.PIPE);
    return (hasPipe || !design.sourceTables().contains(before))
        && design.graph().incomingEdgesOf(before.id()).stream()
            .filter(edge -> edge.kind() == Edge.Kind.WRITE)
            .flatMap(edge -> Stream.concat(Stream.of(edge.from()), Stream.ofNullable(edge.via())))
            .flatMap(writer -> design.find(writer).stream())
            .filter(writer -> writer.kind() != ObjectKind.PIPE)
            .flatMap(writer -> Trees.walk(writer.definition()).stream())
            .noneMatch(Dml.Load.class::isInstance);
  }
}
