package dev.freshet.export.migration;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.ColumnOrder;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes a table in place where Snowflake can, and otherwise by a {@link TableCopy}. */
final class TableChange {
  private static final Set<SqlType.Kind> SEMI_STRUCTURED =
      EnumSet.of(SqlType.Kind.VARIANT, SqlType.Kind.OBJECT, SqlType.Kind.ARRAY);

  private final Planning planning;
  private final LossReport losses;
  private final DesignObject before;
  private final DesignObject after;
  private final TableShape old;
  private final TableShape wanted;
  private final ColumnPairs columns;
  private final boolean usedByPosition;
  private final List<String> statements = new ArrayList<>();

  TableChange(Planning planning, DesignObject after, TableShape old, TableShape wanted) {
    DesignDifference difference = planning.difference();
    this.planning = planning;
    this.losses = planning.losses();
    this.before = difference.was(after).orElseThrow();
    this.after = after;
    this.old = old;
    this.wanted = wanted;
    this.columns = new ColumnPairs(old, wanted, difference.renames().columnsOf(before.id()));
    this.usedByPosition = ColumnOrder.of(difference.after().design()).matters(after.id());
  }

  PlannedChange plan() {
    return obstacle()
        .map(new TableCopy(planning, before, after, columns)::plan)
        .orElseGet(this::alter);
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
    if (columns.isReordered() && usedByPosition) {
      return Optional.of("the design uses its columns by position, and they change order");
    }
    return wanted.columns().stream().flatMap(column -> obstacle(column).stream()).findFirst();
  }

  private Optional<String> obstacle(ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    ColumnDefinition was = columns.was(column).orElse(null);
    if (was == null) {
      return column.identity() != null || !canBeAdded(column)
          ? Optional.of("ADD COLUMN cannot give " + name + " its default")
          : Optional.empty();
    }
    if (TypeChange.between(was, column).compareTo(TypeChange.NARROWED) > 0) {
      return Optional.of("the type of " + name + " cannot be changed in place");
    }
    if (column.notNull()
        && !was.notNull()
        && TypeChange.kindOf(column).filter(SEMI_STRUCTURED::contains).isPresent()) {
      return Optional.of("ALTER cannot make the semi-structured column " + name + " NOT NULL");
    }
    if (!essence(was.computed()).equals(essence(column.computed()))) {
      return Optional.of("the expression of " + name + " cannot be changed in place");
    }
    boolean defaultStays =
        column.defaultValue() == null
            || essence(was.defaultValue()).equals(essence(column.defaultValue()))
            || (isSequence(was.defaultValue()) && isSequence(column.defaultValue()));
    return defaultStays && Objects.equals(was.identity(), column.identity())
        ? Optional.empty()
        : Optional.of("the default of " + name + " cannot be changed in place");
  }

  /** ADD COLUMN takes as a default only NULL, or a bare literal of the column's own kind. */
  private static boolean canBeAdded(ColumnDefinition column) {
    Expr value = column.defaultValue();
    if (value == null) {
      return true;
    }
    List<Token> tokens = Tokens.of(value.span());
    Token last = tokens.getLast();
    if (tokens.size() > (tokens.getFirst().is("-") ? 2 : 1)) {
      return false;
    }
    return last.is("NULL")
        || switch (TypeChange.kindOf(column).orElse(SqlType.Kind.NULL)) {
          case NUMBER, FLOAT -> last.kind() == Token.Kind.NUMBER;
          case TEXT, VARIANT -> last.isString();
          case BOOLEAN -> last.is("TRUE") || last.is("FALSE");
          default -> false;
        };
  }

  private PlannedChange alter() {
    old.constraintsBeyond(wanted).forEach(this::dropConstraint);
    columns.dropped().stream().filter(this::losesItsName).forEach(this::dropColumn);
    renameColumns();
    for (ColumnDefinition column : wanted.columns()) {
      columns.was(column).ifPresentOrElse(was -> alterColumn(was, column), () -> addColumn(column));
    }
    columns.dropped().stream().filter(column -> !losesItsName(column)).forEach(this::dropColumn);
    for (Constraint constraint : wanted.constraintsBeyond(old)) {
      // Snowflake does not test the rows that are there against a new CHECK.
      add(
          "ADD "
              + Spelling.standalone(constraint)
              + (constraint.check() == null ? "" : " ENABLE NOVALIDATE"));
    }
    var properties = new PropertyChange(before, after);
    boolean mustTrack =
        planning.difference().after().needsChangeTracking(after.id())
            && !after.property(Setting.CHANGE_TRACKING).orElse("").equalsIgnoreCase("TRUE");
    statements.addAll(
        mustTrack ? properties.statements("CHANGE_TRACKING") : properties.statements());
    statements.addAll(properties.clustering());
    if (properties.differsElsewhere(TableChange::declarations)) {
      losses.note(ObjectChanges.byHand(after));
    }
    if (columns.isReordered()) {
      losses.note(
          ("The columns of %s keep their order, with new ones last. Nothing in the design uses them"
                  + " by position, but SELECT * and loads from outside it will see that order.")
              .formatted(after.id()));
    }
    boolean checksChange =
        Stream.concat(
                old.constraintsBeyond(wanted).stream(), wanted.constraintsBeyond(old).stream())
            .anyMatch(constraint -> constraint.check() != null);
    return PlannedChange.inPlace(statements).withNewPipes(checksChange);
  }

  /** A column whose old name another is to have is moved aside first. */
  private void renameColumns() {
    Map<String, String> pending = new LinkedHashMap<>();
    columns
        .renamed()
        .forEach((from, to) -> {
          boolean taken = columns.renamed().containsValue(from);
          if (taken) {
            renameColumn(from, from + "_RENAMING");
          }
          pending.put(taken ? from + "_RENAMING" : from, to);
        });
    pending.forEach(this::renameColumn);
  }

  private void renameColumn(String from, String to) {
    add("RENAME COLUMN " + Identifiers.quote(from) + " TO " + Identifiers.quote(to));
  }

  private static List<Span> declarations(DesignObject table) {
    List<Token> tokens = Tokens.afterName(table);
    List<Span> spans = new ArrayList<>(Tokens.afterAs(table).stream().toList());
    if (tokens.getFirst().is("(")) {
      spans.add(Tokens.brackets(tokens, 0));
    }
    return spans;
  }

  static String addedWithoutNotNull(DesignObject table, String column) {
    return "%s.%s is added without NOT NULL, since old rows have no value for it. Fill it, then set that."
        .formatted(table.id(), column);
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
      losses.note(addedWithoutNotNull(after, name));
    }
    wanted.extrasOf(column).forEach(token -> words.add(token.span().text()));
    if (column.comment() != null) {
      words.add("COMMENT " + Identifiers.literal(column.comment()));
    }
    // Snowflake refuses IF NOT EXISTS beside a default.
    add("ADD COLUMN " + (filled ? "" : "IF NOT EXISTS ") + String.join(" ", words));
  }

  private void alterColumn(ColumnDefinition was, ColumnDefinition column) {
    String alter = "ALTER COLUMN " + TableShape.quoted(column.name());
    TypeChange change = TypeChange.between(was, column);
    String type = TableShape.typeOf(column).span().text();
    if (change == TypeChange.NARROWED) {
      planning.preconditions().requireCast(before, TableShape.quoted(was.name()), type);
    }
    if (change != TypeChange.NONE) {
      add(alter + " SET DATA TYPE " + type);
    }
    Expr value = column.defaultValue();
    if (!essence(was.defaultValue()).equals(essence(value))
        || (isSequence(value) && planning.difference().usesRenamedSequence(before))) {
      add(alter + (value == null ? " DROP DEFAULT" : " SET DEFAULT " + value.span().text()));
      if (value == null) {
        planning.preconditions().requireDroppableDefault(before, TableShape.quoted(was.name()));
      }
    }
    if (was.notNull() != column.notNull()) {
      add(alter + (column.notNull() ? " SET NOT NULL" : " DROP NOT NULL"));
      if (column.notNull()) {
        planning.preconditions().requireNoNull(before, TableShape.quoted(was.name()));
      }
    }
    if (!Objects.equals(was.comment(), column.comment())) {
      add(alter + " COMMENT " + Identifiers.literal(requireNonNullElse(column.comment(), "")));
    }
    if (!Tokens.essence(old.extrasOf(was)).equals(Tokens.essence(wanted.extrasOf(column)))) {
      losses.note(ObjectChanges.byHand(after));
    }
  }

  private boolean losesItsName(ColumnDefinition dropped) {
    return columns.renamed().containsValue(dropped.name().text());
  }

  private void dropColumn(ColumnDefinition column) {
    String name = TableShape.quoted(column.name());
    String loss = columns.lossOf(column, after.id());
    if (losesItsName(column) || columns.lookalikeOf(column).isPresent()) {
      losses.mustLose(loss);
    } else if (usedByPosition) {
      losses.mustLose(
          loss + " It cannot stay, since the design uses the table's columns by position.");
    } else if (!losses.mayLose(loss)) {
      if (column.notNull()) {
        add("ALTER COLUMN " + name + " DROP NOT NULL");
      }
      return;
    }
    add("DROP COLUMN IF EXISTS " + name);
  }

  private void dropConstraint(Constraint constraint) {
    if (constraint.name() != null) {
      add("DROP CONSTRAINT " + TableShape.quoted(constraint.name()));
    } else {
      boolean primary = constraint.kind() == Constraint.Kind.PRIMARY_KEY;
      add("DROP " + (primary ? "PRIMARY KEY" : Spelling.keyOf(constraint)));
    }
  }

  private void add(String alteration) {
    statements.add("ALTER TABLE " + after.id() + " " + alteration);
  }

  private static List<String> essence(@Nullable Expr value) {
    return value == null ? List.of() : Tokens.essence(value.span());
  }

  private static boolean isSequence(@Nullable Expr value) {
    return value instanceof Expr.Column column && column.name().last().equals("NEXTVAL");
  }
}
