package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a column in DDL, which no analysis binds: ALTER TABLE, COMMENT ON COLUMN, foreign keys,
 * clustering keys, policies and computed columns.
 */
final class DdlColumnUses {

  /** The words after which brackets hold the columns of the object that is defined. */
  private static final Set<String> OPENERS = Set.of("BY", "LINEAR", "ON", "USING", "WHERE", "KEYS");

  private DdlColumnUses() {}

  static Stream<Span> find(Design design, Set<ObjectId> tables, String column) {
    Stream<Span> inDefinitions =
        design.objects().stream()
            .filter(object -> tables.contains(object.id()))
            .flatMap(object -> inOwnClauses(object.definition(), column));
    return Stream.concat(inDefinitions, inStatements(design, tables, column));
  }

  private static Stream<Span> inStatements(Design design, Set<ObjectId> tables, String column) {
    return design.files().stream()
        .flatMap(file -> file.entries().stream())
        .flatMap(entry ->
            Trees.walk(entry.statement()).stream()
                .flatMap(statement ->
                    Stream.concat(
                        statement instanceof Ddl.Alter alter && isOneOf(alter, entry, tables)
                            ? in(alter, column)
                            : Stream.empty(),
                        statement instanceof Ddl.Alter || statement instanceof Create.Table
                            ? referenced(statement, entry.scope(), tables, column)
                            : Stream.empty())));
  }

  /** In what a definition says of its own columns outside its query. */
  static Stream<Span> inOwnClauses(Create create, String column) {
    Query query =
        switch (create) {
          case Create.Table table -> table.query();
          case Create.View view -> view.query();
          default -> null;
        };
    List<Token> tokens =
        SqlText.code(create.span()).stream()
            .takeWhile(token -> query == null || token.span().start() <= query.span().start())
            .toList();
    Stream<Span> computed =
        create instanceof Create.Table table
            ? table.columns().stream()
                .flatMap(each -> namesIn(each.computed()))
                .filter(name -> name.text().equals(column))
                .map(Identifier::span)
            : Stream.empty();
    return Stream.concat(inColumnLists(tokens, column), computed).distinct();
  }

  private static Stream<Span> inColumnLists(List<Token> tokens, String column) {
    return IntStream.range(1, tokens.size() - 1)
        .filter(at ->
            tokens.get(at + 1).is("(")
                && !tokens.get(at - 1).is("REFRESH")
                && (tokens.get(at).isAny(OPENERS) || tokens.get(at - 1).is("ENTITY")))
        .boxed()
        .flatMap(at -> inNextBrackets(tokens.subList(at, tokens.size()), column));
  }

  private static Stream<Identifier> namesIn(@Nullable Expr expression) {
    return expression == null
        ? Stream.empty()
        : Trees.expressions(expression).stream()
            .flatMap(expr ->
                expr instanceof Expr.Column used
                    ? used.name().parts().reversed().stream().limit(1)
                    : Stream.empty());
  }

  private static boolean isOneOf(Ddl.Alter alter, PipelineFile.Entry entry, Set<ObjectId> tables) {
    Name name = alter.target().name();
    return name != null
        && !name.parts().isEmpty()
        && entry.references().stream()
            .anyMatch(reference ->
                tables.contains(reference.target())
                    && reference.span().equals(name.parts().getLast().span()));
  }

  private static Stream<Span> in(Ddl.Alter alter, String column) {
    List<Token> tokens = SqlText.code(alter.span());
    // Tags and policies are not parsed any further.
    Stream<Span> afterKeyword =
        IntStream.range(2, tokens.size())
            .filter(at ->
                tokens.get(at - 1).is("COLUMN")
                    && (tokens.get(at - 2).is("ALTER") || tokens.get(at - 2).is("MODIFY"))
                    && isNamed(tokens.get(at), column))
            .mapToObj(at -> tokens.get(at).span());
    Stream<Span> parsed =
        alter.alterations().stream()
            .flatMap(DdlColumnUses::columnsOf)
            .filter(name -> name.text().equals(column))
            .map(Identifier::span);
    return Stream.of(parsed, afterKeyword, inColumnLists(tokens, column))
        .flatMap(places -> places)
        .distinct();
  }

  private static Stream<Identifier> columnsOf(Alteration alteration) {
    return switch (alteration) {
      case Alteration.ColumnComment change -> Stream.of(change.column());
      case Alteration.ColumnNullability change -> Stream.of(change.column());
      case Alteration.ColumnType change -> Stream.of(change.column());
      case Alteration.ColumnDefault change -> Stream.of(change.column());
      case Alteration.DropColumn change -> Stream.of(change.column());
      case Alteration.AddColumn change -> Stream.of(change.column().name());
      case Alteration.RenameColumn change -> Stream.of(change.from(), change.to());
      case Alteration.AddConstraint(Constraint constraint) ->
          Stream.concat(constraint.columns().stream(), namesIn(constraint.check()));
      default -> Stream.empty();
    };
  }

  /** After REFERENCES and the name of one of the tables. */
  static Stream<Span> referenced(
      Statement statement, Scope scope, Set<ObjectId> tables, String column) {
    List<Token> tokens = SqlText.code(statement.span());
    return IntStream.range(0, tokens.size())
        .filter(at -> tokens.get(at).is("REFERENCES"))
        .boxed()
        .flatMap(at -> {
          int end = at + 1;
          while (end + 1 < tokens.size() && tokens.get(end + 1).is(".")) {
            end += 2;
          }
          boolean listsColumns =
              end + 1 < tokens.size() && tokens.get(end).isName() && tokens.get(end + 1).is("(");
          return listsColumns
                  && tables.contains(
                      scope.resolve(
                          ObjectKind.TABLE,
                          Parser.name(tokens.get(at + 1).span().to(tokens.get(end).span()).text())))
              ? inNextBrackets(tokens.subList(end, tokens.size()), column)
              : Stream.empty();
        });
  }

  private static Stream<Span> inNextBrackets(List<Token> tokens, String column) {
    List<Span> places = new ArrayList<>();
    int depth = 0;
    for (int at = 1; at + 1 < tokens.size(); at++) {
      Token token = tokens.get(at);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(")")) {
        break;
      }
      boolean isColumn =
          !tokens.get(at + 1).is("(")
              && !tokens.get(at - 1).is("::")
              && !tokens.get(at - 1).is(":");
      if (depth > 0 && isColumn && isNamed(token, column)) {
        places.add(token.span());
      }
    }
    return places.stream();
  }

  private static boolean isNamed(Token token, String column) {
    return token.isName() && token.text().equals(column);
  }
}
