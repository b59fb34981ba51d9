package dev.freshet.assist;

import dev.freshet.design.DesignObject;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, among a statement's tokens, the tables whose columns can be named at a caret. */
final class TablesInScope {
  private static final Set<String> INTRODUCERS = Set.of("FROM", "JOIN", "USING", "INTO", "UPDATE");
  private static final Set<String> AFTER_FROM =
      Set.of(
          "WHERE", "GROUP", "HAVING", "QUALIFY", "ORDER", "LIMIT", "SELECT", "WHEN", "SET",
          "UNION");
  private static final Set<String> NO_ALIAS =
      Set.of("LIMIT", "EXCEPT", "CHANGES", "AT", "BEFORE", "OFFSET", "WHEN");
  private static final List<TableColumn> METADATA =
      List.of(
          column("METADATA$ACTION", "VARCHAR"),
          column("METADATA$ISUPDATE", "BOOLEAN"),
          column("METADATA$ROW_ID", "VARCHAR"));
  private static final List<TableColumn> FLATTENED =
      List.of(
          column("VALUE", "VARIANT"),
          column("KEY", "VARCHAR"),
          column("INDEX", "NUMBER"),
          column("PATH", "VARCHAR"),
          column("SEQ", "NUMBER"),
          column("THIS", "VARIANT"));

  private final Caret caret;
  private final List<Token> tokens;
  private final SequencedMap<String, Query.Cte> ctes = new LinkedHashMap<>();
  private final List<Input> found = new ArrayList<>();

  /** A table by the name that qualifies its columns, and the object behind it if there is one. */
  record Input(String name, List<TableColumn> columns, @Nullable DesignObject object) {}

  private TablesInScope(Caret caret) {
    this.caret = caret;
    this.tokens = caret.tokens();
  }

  /** Those of the innermost query come first. */
  static List<Input> at(Caret caret) {
    var finder = new TablesInScope(caret);
    finder.scan(0, finder.tokens.size());
    return finder.found;
  }

  /** Reads one level of brackets, and enters only the pair that holds the caret. */
  private void scan(int from, int to) {
    List<Input> here = new ArrayList<>();
    boolean inFrom = false;
    int i = from;
    while (i < to) {
      Token token = tokens.get(i);
      inFrom = token.is("FROM") || (inFrom && !token.isAny(AFTER_FROM));
      if (token.isAny(INTRODUCERS) || (inFrom && token.is(","))) {
        input(i + 1).ifPresent(here::add);
      }
      if (token.is("(")) {
        int close = closing(i);
        if (token.span().end() <= caret.offset()
            && (close == tokens.size() || caret.offset() <= tokens.get(close).span().start())) {
          scan(i + 1, close);
        } else if (i >= 2 && tokens.get(i - 1).is("AS") && tokens.get(i - 2).isName()) {
          var name = new Identifier(tokens.get(i - 2).text(), tokens.get(i - 2).span());
          query(i, close)
              .ifPresent(query -> ctes.put(name.text(), new Query.Cte(name, List.of(), query)));
        }
        i = close;
      }
      i++;
    }
    found.addAll(here);
  }

  private Optional<Input> input(int start) {
    int at = is(start, "LATERAL") ? start + 1 : start;
    if (is(at, "FLATTEN") || (is(at, "TABLE") && is(at + 2, "FLATTEN"))) {
      return Optional.of(new Input(alias(closing(at + 1) + 1).orElse("FLATTEN"), FLATTENED, null));
    }
    if (is(at, "(")) {
      return Optional.of(
          new Input(
              alias(closing(at) + 1).orElse(""),
              query(at, closing(at)).map(this::columnsOf).orElse(List.of()),
              null));
    }
    List<String> parts = new ArrayList<>();
    while (at < tokens.size() && tokens.get(at).isName() && (parts.isEmpty() || is(at - 1, "."))) {
      parts.add(tokens.get(at).text());
      at += is(at + 1, ".") ? 2 : 1;
    }
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    String name = alias(at).orElse(parts.getLast());
    Query.Cte cte = parts.size() == 1 ? ctes.get(parts.getFirst()) : null;
    return cte != null
        ? Optional.of(new Input(name, columnsOf(cte.query()), null))
        : caret
            .find(ObjectKind.TABLE, parts)
            .map(object -> new Input(name, columnsOf(object), object));
  }

  private List<TableColumn> columnsOf(DesignObject object) {
    List<TableColumn> own = DesignColumns.of(caret.design(), object.id());
    return object.kind() == ObjectKind.STREAM
        ? Stream.concat(own.stream(), METADATA.stream()).toList()
        : own;
  }

  private List<TableColumn> columnsOf(Query query) {
    var withCtes = new Query.With(List.copyOf(ctes.values()), query, query.span());
    return DesignColumns.of(caret.design(), withCtes, caret.scope());
  }

  /** The query between two brackets, if it can be read. */
  private Optional<Query> query(int open, int close) {
    if (close >= tokens.size()) {
      return Optional.empty();
    }
    String text = tokens.get(open).span().to(tokens.get(close).span()).text();
    return Parser.script(new Source("query", text)).stream()
        .limit(1)
        .flatMap(parsed -> parsed instanceof Query query ? Stream.of(query) : Stream.empty())
        .findFirst();
  }

  private Optional<String> alias(int start) {
    int at = is(start, "AS") ? start + 1 : start;
    boolean isAlias =
        at < tokens.size()
            && tokens.get(at).isName()
            && !tokens.get(at).isAny(NO_ALIAS)
            && !tokens.get(at).isAny(INTRODUCERS);
    return isAlias ? Optional.of(tokens.get(at).text()) : Optional.empty();
  }

  /** The bracket that closes the one at an index, or the end if none does yet. */
  private int closing(int open) {
    int depth = 0;
    for (int i = open; i < tokens.size(); i++) {
      depth += is(i, "(") ? 1 : is(i, ")") ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    return tokens.size();
  }

  private boolean is(int index, String text) {
    return index < tokens.size() && tokens.get(index).is(text);
  }

  private static TableColumn column(String name, String type) {
    return new TableColumn(name, type, false, false);
  }
}
