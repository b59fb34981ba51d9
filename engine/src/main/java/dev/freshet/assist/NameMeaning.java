package dev.freshet.assist;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a name in the text stands for.
 *
 * @param definition where it is defined, in a file as written
 */
public record NameMeaning(String description, @Nullable Span definition) {
  private static final int COLUMNS_LISTED = 12;

  /** The meaning of the name that a caret touches. */
  public static Optional<NameMeaning> at(Caret caret) {
    return caret
        .touched()
        .flatMap(token ->
            token.kind() == Token.Kind.STRING ? ofString(token, caret) : ofName(token, caret));
  }

  private static Optional<NameMeaning> ofString(Token token, Caret caret) {
    if (caret.behind().stream()
        .skip(1)
        .limit(1)
        .noneMatch(function -> function.text().startsWith("SYSTEM$STREAM_"))) {
      return Optional.empty();
    }
    List<String> parts =
        Lexer.tokens(new Source("name", token.text())).stream()
            .filter(Token::isName)
            .map(Token::text)
            .toList();
    return parts.isEmpty()
        ? Optional.empty()
        : caret.find(ObjectKind.TABLE, parts).map(object -> of(object, caret.design()));
  }

  private static Optional<NameMeaning> ofName(Token token, Caret caret) {
    if (token.kind() != Token.Kind.WORD && token.kind() != Token.Kind.QUOTED_NAME) {
      return Optional.empty();
    }
    List<String> qualifier = caret.qualifier();
    List<String> name = Stream.concat(qualifier.stream(), Stream.of(token.text())).toList();
    Optional<ObjectKind> family =
        Completions.expectedObject(caret.behind().stream().skip(2L * qualifier.size()).toList());
    if (family.isPresent()) {
      return caret.find(family.get(), name).map(object -> of(object, caret.design()));
    }
    if (caret.tokens().stream()
        .dropWhile(other -> other != token)
        .skip(1)
        .limit(1)
        .anyMatch(next -> next.is("("))) {
      return FunctionHelp.ALL.stream()
          .filter(function -> function.name().equals(String.join(".", name)))
          .findFirst()
          .map(function ->
              new NameMeaning(
                  function.name() + function.parameters() + "\n" + function.doc(), null))
          .or(() ->
              caret.find(ObjectKind.FUNCTION, name).map(object -> of(object, caret.design())));
    }
    List<TablesInScope.Input> inputs = TablesInScope.at(caret);
    return inputs.stream()
        .filter(input -> qualifier.isEmpty() || input.name().equals(qualifier.getLast()))
        .flatMap(input ->
            input.columns().stream()
                .filter(column -> column.name().equals(token.text()))
                .map(column -> of(column, input, caret.design())))
        .findFirst()
        .or(() ->
            inputs.stream()
                .filter(input -> input.name().equals(token.text()))
                .flatMap(input -> Stream.ofNullable(input.object()))
                .findFirst()
                .map(object -> of(object, caret.design())));
  }

  private static NameMeaning of(DesignObject object, Design design) {
    List<TableColumn> columns = DesignColumns.of(design, object.id());
    String listed =
        columns.stream()
                .limit(COLUMNS_LISTED)
                .map(column -> "\n  " + declaration(column))
                .collect(joining())
            + (columns.size() > COLUMNS_LISTED
                ? "\n  and " + (columns.size() - COLUMNS_LISTED) + " more"
                : "");
    return new NameMeaning(
        object.noun() + " " + object.id() + listed,
        object.broken() ? null : design.inFile(object.definition().header().name().span()));
  }

  private static NameMeaning of(TableColumn column, TablesInScope.Input input, Design design) {
    DesignObject object = input.object();
    String origin = object == null ? "a subquery" : object.noun() + " " + object.id();
    return new NameMeaning(
        declaration(column) + "\nfrom " + origin,
        object == null ? null : definitionOf(column, object, design));
  }

  /** A stream's column is defined in its source. */
  private static @Nullable Span definitionOf(
      TableColumn column, DesignObject object, Design design) {
    DesignObject owner =
        design.before(object.id(), Edge.Kind.SOURCE).stream()
            .flatMap(source -> design.find(source).stream())
            .findFirst()
            .orElse(object);
    if (owner.definition() instanceof Create.Table table && !owner.broken()) {
      for (ColumnDefinition declared : table.columns()) {
        if (declared.name().text().equals(column.name())) {
          return design.inFile(declared.name().span());
        }
      }
    }
    return of(object, design).definition();
  }

  private static String declaration(TableColumn column) {
    return (Scope.spell(column.name()) + " " + column.type()).strip()
        + (column.notNull() ? " NOT NULL" : "")
        + (column.key() ? ", key" : "");
  }
}
