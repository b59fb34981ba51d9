package dev.freshet.design.gesture;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FormerNames;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Trees;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edits to the column list of a table. */
final class ColumnEdits {
  /** The name that a column is added under, which no account has known it by. */
  static final String UNNAMED = "COLUMN_\\d+";

  private final Draft draft;
  private final ObjectId id;

  ColumnEdits(Draft draft, ObjectId id) {
    this.draft = draft;
    this.id = id;
  }

  /** If a new table has not been edited, gives it the columns of the source that will fill it. */
  static void adoptIfUntouched(Draft draft, ObjectId input, ObjectId target, ObjectId task) {
    Design design = draft.design();
    DesignObject table = design.find(target).filter(object -> !object.broken()).orElse(null);
    List<TableColumn> columns = DesignColumns.of(design, input);
    if (table == null
        || columns.isEmpty()
        || !design.graph().edgesOf(target).stream().allMatch(edge -> edge.from().equals(task))) {
      return;
    }
    List<Token> rest =
        SqlText.code(
            table
                .span()
                .source()
                .span(table.definition().header().span().end(), table.span().end()));
    Span list = rest.getFirst().span().to(table.span());
    if (SqlText.same(list, Additions.DEFAULT_COLUMNS)
        && !columns.equals(DesignColumns.of(design, target))) {
      List<String> key = DesignColumns.keyOf(design, input);
      List<String> lines = new ArrayList<>();
      columns.forEach(column ->
          lines.add(
              definition(column) + (key.equals(List.of(column.name())) ? " PRIMARY KEY" : "")));
      if (key.size() > 1) {
        lines.add(primaryKey(key));
      }
      draft.replace(list, "(\n  " + String.join(",\n  ", lines) + "\n)");
    }
  }

  private static String definition(TableColumn column) {
    return Scope.spell(column.name())
        + " "
        + (column.type().isEmpty() ? "VARCHAR" : column.type())
        + (column.notNull() ? " NOT NULL" : "");
  }

  private static String primaryKey(List<String> columns) {
    return "PRIMARY KEY (" + columns.stream().map(Scope::spell).collect(joining(", ")) + ")";
  }

  boolean has(String name) {
    return table().columns().stream().anyMatch(column -> column.name().text().equals(name));
  }

  void add(String name, String type) {
    Refusal.when(has(name), id.name() + " has a column " + name + " already.");
    append(Scope.spell(name) + " " + checked(type));
  }

  /** Adds a column or a constraint, as it is written. */
  void append(String item) {
    appendItem(table().columns().getLast().span(), item);
  }

  /** Sets a column's DEFAULT, or for null removes it. */
  void setDefault(String name, @Nullable String value) {
    ColumnDefinition column = column(name);
    Expr old = column.defaultValue();
    if (old != null && value != null) {
      draft.replace(old.span(), value);
    } else if (old != null) {
      Span keyword = SqlText.code(SqlText.gap(column.name().span(), old.span())).getLast().span();
      draft.apply(TextEdit.remove(draft.written(keyword.to(old.span()))));
    } else if (value != null) {
      draft.insertAfter(column.span(), " DEFAULT " + value);
    }
  }

  void removeConstraint(String name) {
    table().constraints().stream()
        .filter(constraint -> constraint.name() != null && constraint.name().text().equals(name))
        .findFirst()
        .ifPresent(this::drop);
  }

  private void drop(Constraint constraint) {
    if (table().columns().stream()
        .anyMatch(column -> column.span().contains(constraint.span().start()))) {
      draft.apply(TextEdit.remove(draft.written(constraint.span())));
    } else {
      draft.removeItem(constraint.span(), draft.object(id));
    }
  }

  void remove(String name) {
    Refusal.when(table().columns().size() == 1, "A table needs at least one column.");
    List<String> key = DesignColumns.keyOf(draft.design(), id);
    if (key.contains(name)) {
      setKey(key.stream().filter(column -> !column.equals(name)).toList());
    }
    Refusal.when(
        !usesInConstraints(name).isEmpty(),
        "A constraint of " + id.name() + " uses " + name + ". Remove that first.");
    Span own = column(name).span();
    Stream.concat(
            DdlColumnUses.inOwnClauses(table(), name),
            DdlColumnUses.referenced(table(), draft.object(id).scope(), Set.of(id), name))
        .filter(place -> !ColumnUses.holds(own, place))
        .findFirst()
        .ifPresent(place -> {
          throw new Refusal("The clause at " + place + " uses " + name + ". Remove that first.");
        });
    draft.apply(
        RenameNotes.removing(
            draft, FormerNames.of(draft.design()).notesOf(new ColumnId(id, name))));
    draft.removeItem(column(name).span(), draft.object(id));
  }

  void rename(String name, String newName) {
    Refusal.when(
        !newName.equals(name) && has(newName),
        id.name() + " has a column " + newName + " already.");
    Span own = column(name).span();
    Stream<Span> inOwnChecks =
        SqlText.code(own).stream()
            .skip(2)
            .filter(token -> token.isName() && token.text().equals(name) && isInCheck(token.span()))
            .map(Token::span);
    draft.apply(
        Stream.of(
                Stream.of(column(name).name().span()),
                usesInConstraints(name).stream(),
                inOwnChecks,
                DdlColumnUses.inOwnClauses(table(), name),
                DdlColumnUses.referenced(table(), draft.object(id).scope(), Set.of(id), name))
            .flatMap(spans -> spans)
            .map(span -> draft.edit(span, Scope.spell(newName)))
            .toList());
    if (!newName.equals(name) && !name.matches(UNNAMED) && !Additions.isUnnamed(draft.object(id))) {
      RenameNotes.ofColumn(draft, id, column(newName), name);
    }
  }

  private boolean isInCheck(Span span) {
    return table().constraints().stream()
        .anyMatch(c -> c.check() != null && c.check().span().contains(span.start()));
  }

  /** Where constraints, other than the column's own, name it. */
  private List<Span> usesInConstraints(String name) {
    Span own = column(name).span();
    List<Span> uses = new ArrayList<>();
    for (Constraint constraint : table().constraints()) {
      constraint.columns().stream()
          .filter(column -> column.text().equals(name))
          .map(Identifier::span)
          .forEach(uses::add);
      for (Expr expr :
          constraint.check() == null ? List.<Expr>of() : Trees.expressions(constraint.check())) {
        if (expr instanceof Expr.Column column && column.name().last().equals(name)) {
          uses.add(column.name().span());
        }
      }
    }
    return uses.stream().filter(span -> !own.contains(span.start())).toList();
  }

  void setType(String name, String type) {
    ColumnDefinition column = column(name);
    if (column.type() == null) {
      draft.insertAfter(column.name().span(), " " + checked(type));
    } else {
      draft.replace(column.type().span(), checked(type));
    }
  }

  void setNotNull(String name, boolean notNull) {
    ColumnDefinition column = column(name);
    if (notNull && !column.notNull()) {
      draft.insertAfter(
          column.type() == null ? column.name().span() : column.type().span(), " NOT NULL");
    } else if (!notNull && column.notNull()) {
      List<Token> tokens = SqlText.code(column.span());
      for (int i = 1; i < tokens.size() - 1; i++) {
        if (tokens.get(i).is("NOT")
            && tokens.get(i + 1).is("NULL")
            && !tokens.get(i - 1).is("IS")) {
          draft.apply(
              TextEdit.remove(draft.written(tokens.get(i).span().to(tokens.get(i + 1).span()))));
          return;
        }
      }
    }
  }

  void setKey(List<String> names) {
    table().constraints().reversed().stream()
        .filter(constraint -> constraint.kind() == Constraint.Kind.PRIMARY_KEY)
        .forEach(this::drop);
    names.forEach(this::column);
    if (names.size() == 1) {
      draft.insertAfter(column(names.getFirst()).span(), " PRIMARY KEY");
    } else if (!names.isEmpty()) {
      append(primaryKey(names));
    }
  }

  /** A comment at the end of the last item's line stays with that item. */
  private void appendItem(Span last, String item) {
    Source source = last.source();
    String indent = SqlText.indentOf(last).orElse(null);
    String restOfLine = source.text().substring(last.end()).lines().findFirst().orElse("");
    Matcher comment = Pattern.compile("[ \t]*(,?)[ \t]*(--|//).*").matcher(restOfLine);
    if (!comment.matches()) {
      draft.insertAfter(last, (indent == null ? ", " : ",\n" + indent) + item);
    } else {
      String comma = comment.group(1);
      draft.replace(
          source.span(last.end(), last.end() + restOfLine.length()),
          (comma.isEmpty() ? "," : "")
              + restOfLine
              + "\n"
              + requireNonNullElse(indent, "  ")
              + item
              + comma);
    }
  }

  private static String checked(String type) {
    TypeName parsed = Parser.type(type);
    String word = parsed.name().split(" ", -1)[0];
    Refusal.when(
        !Keywords.types().contains(word),
        word
            + " is not a data type. "
            + requireNonNullElse(
                Suggestions.didYouMean(word, Keywords.types()), "Try VARCHAR or NUMBER."));
    return parsed.span().text();
  }

  private ColumnDefinition column(String name) {
    return table().columns().stream()
        .filter(column -> column.name().text().equals(name))
        .findFirst()
        .orElseThrow(() -> new Refusal(id.name() + " has no column " + name + "."));
  }

  private Create.Table table() {
    if (draft.object(id).definition() instanceof Create.Table table && !table.columns().isEmpty()) {
      return table;
    }
    throw new Refusal(id.name() + " takes its columns from elsewhere. Change them there.");
  }
}
