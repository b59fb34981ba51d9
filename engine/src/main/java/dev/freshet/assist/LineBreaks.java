package dev.freshet.assist;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides before which tokens of a statement a line starts, and how far it is indented. */
final class LineBreaks {
  private static final int WIDTH = 96;
  private static final Set<String> CLAUSES =
      Set.of(
          "WITH",
          "SELECT",
          "FROM",
          "WHERE",
          "GROUP",
          "HAVING",
          "QUALIFY",
          "ORDER",
          "LIMIT",
          "UNION",
          "INTERSECT",
          "EXCEPT",
          "MINUS",
          "SET",
          "VALUES",
          "USING",
          "JOIN",
          "INNER",
          "LEFT",
          "RIGHT",
          "FULL",
          "CROSS",
          "NATURAL",
          "WHEN",
          "ELSE");
  private static final Set<String> CONTINUES_CLAUSE =
      Set.of(
          "DISTINCT",
          "WITHIN",
          "INSERT",
          "DELETE",
          "UPDATE",
          "FROM",
          "INNER",
          "OUTER",
          "LEFT",
          "RIGHT",
          "FULL",
          "CROSS",
          "NATURAL",
          ".",
          ":");
  private static final Set<String> BLOCK_WORDS =
      Set.of("BEGIN", "EXCEPTION", "END", "ELSE", "ELSEIF", "UNTIL");

  private final List<Token> tokens;
  private final Map<Integer, Integer> indexByOffset = new HashMap<>();
  private final Map<Token, Integer> indents = new IdentityHashMap<>();

  /** The tokens are those of one statement, without its comments. */
  LineBreaks(Statement statement, List<Token> tokens) {
    this.tokens = tokens;
    for (int i = 0; i < tokens.size(); i++) {
      indexByOffset.put(tokens.get(i).span().start(), i);
    }
    statement(statement, 0);
  }

  /** The level of the line that a token starts, or null if it starts none. */
  @Nullable Integer levelOf(Token token) {
    return indents.get(token);
  }

  private void statement(Statement statement, int level) {
    Integer first = indexByOffset.get(statement.span().start());
    if (first == null || statement.span().source() != tokens.getFirst().span().source()) {
      return;
    }
    int end = first;
    while (end < tokens.size() && tokens.get(end).span().end() <= statement.span().end()) {
      end++;
    }
    breakAt(first, level);
    switch (statement) {
      case Script.Block block ->
          container(block.declarations(), block.body(), block.handlers(), first, end, level);
      case Script.Conditional _, Script.ForRange _, Script.ForRows _, Script.Loop _ ->
          container(List.of(), Trees.nested(statement), List.of(), first, end, level);
      case Query _, Dml _ -> clauses(first, end, level, statement instanceof Dml.Merge);
      case Create create -> definition(create, first, end, level);
      default -> {}
    }
  }

  private void container(
      List<Script.Declaration> declarations,
      List<Statement> body,
      List<Script.Handler> handlers,
      int from,
      int to,
      int level) {
    List<Statement> inner =
        Stream.of(
                declarations,
                body,
                handlers.stream().flatMap(handler -> handler.body().stream()).toList())
            .<Statement>flatMap(List::stream)
            .toList();
    boolean isCase = tokens.get(from).is("CASE");
    for (int i = from + 1; i < to; i++) {
      Token token = tokens.get(i);
      boolean own = inner.stream().noneMatch(child -> child.span().contains(token.span().start()));
      if (own
          && (tokens.get(i - 1).is(";")
              || token.is("BEGIN")
              || tokens.get(i - 1).is("EXCEPTION")
              || (isCase && token.is("WHEN")))) {
        boolean branch = token.is("WHEN") || (isCase && token.is("ELSE"));
        if (branch || token.isAny(BLOCK_WORDS)) {
          breakAt(i, branch ? level + 1 : level);
        }
      }
    }
    declarations.forEach(declaration -> statement(declaration, level + 1));
    body.forEach(statement -> statement(statement, level + (isCase ? 2 : 1)));
    handlers.forEach(
        handler -> handler.body().forEach(statement -> statement(statement, level + 2)));
  }

  private void definition(Create create, int from, int to, int level) {
    switch (create) {
      case Create.Graph graph -> {
        graph.header().properties().forEach(property -> breakAt(property.span(), level + 1));
        Stream.of(graph.defaults(), graph.when())
            .filter(Objects::nonNull)
            .forEach(clause -> breakAt(clause.span(), level + 1));
      }
      case Create.Task task -> {
        task.header().properties().forEach(property -> breakAt(property.span(), level + 1));
        Stream.of(task.after(), task.executeAs(), task.when())
            .filter(Objects::nonNull)
            .forEach(clause -> breakAt(clause.span(), level + 1));
        breakAt(task.asKeyword(), level);
        statement(task.body(), task.body() instanceof Script.Block ? level : level + 1);
      }
      case Create.Table table -> {
        if (table.query() != null) {
          statement(table.query(), level + 1);
        } else if (width(from, to) > WIDTH) {
          IntStream.range(from, to)
              .filter(i -> tokens.get(i).is("("))
              .findFirst()
              .ifPresent(open -> spread(open, level));
        }
      }
      case Create.View view -> statement(view.query(), level + 1);
      case Create.Routine routine
          when routine.body() != null
              && routine.bodySpan() != null
              && routine.body() instanceof Script.Block ->
          statement(routine.body(), level);
      default -> {}
    }
  }

  /**
   * Starts a line at each clause of one level of brackets, and then splits the lines that are long.
   */
  private void clauses(int from, int to, int level, boolean isMerge) {
    int start = from;
    int startLevel = level;
    int caseDepth = 0;
    for (int i = from + 1; i < to; i = tokens.get(i).is("(") ? closing(i) : i + 1) {
      Token token = tokens.get(i);
      caseDepth += token.is("CASE") ? 1 : token.is("END") && caseDepth > 0 ? -1 : 0;
      boolean isAction =
          isMerge
              && caseDepth == 0
              && (tokens.get(i - 1).is("THEN")
                  ? !token.is("DELETE")
                  : token.is("VALUES") && tokens.get(i - 1).is(")"));
      if (isAction || (caseDepth == 0 && startsClause(i, isMerge))) {
        line(start, i, startLevel);
        start = i;
        startLevel = isAction ? level + 1 : level;
        breakAt(i, startLevel);
      }
    }
    line(start, to, startLevel);
  }

  private boolean startsClause(int index, boolean isMerge) {
    Token token = tokens.get(index);
    Token before = tokens.get(index - 1);
    boolean bracketFollows = index + 1 < tokens.size() && tokens.get(index + 1).is("(");
    if (token.is("ON")) {
      return isMerge;
    }
    boolean isFunctionOrJoinColumns =
        bracketFollows
            && (token.is("LEFT") || token.is("RIGHT") || (token.is("USING") && !isMerge));
    return token.isAny(CLAUSES)
        && !isFunctionOrJoinColumns
        && !(token.is("WITH") && before.is("START"))
        && (!before.isAny(CONTINUES_CLAUSE) || token.is("WHEN"));
  }

  private void line(int from, int to, int level) {
    boolean splits = 2 * level + width(from, to) > WIDTH;
    boolean isList = separators(from, to, ",").findAny().isPresent();
    int inner = level;
    boolean inBetween = false;
    for (int i = from; i < to; i++) {
      Token token = tokens.get(i);
      if (token.is("(")) {
        bracket(i, inner);
        i = closing(i);
      } else if (splits && token.is(",") && i + 1 < to) {
        inner = tokens.get(from).is("WITH") ? level : level + 1;
        breakAt(i + 1, inner);
      } else if (splits && !isList && (token.is("OR") || (token.is("AND") && !inBetween))) {
        inner = level + 1;
        breakAt(i, inner);
      }
      inBetween = token.is("BETWEEN") || (inBetween && !token.is("AND"));
    }
  }

  private void bracket(int open, int level) {
    int close = closing(open);
    if (isQuery(open) && width(open, close) > WIDTH / 2) {
      breakAt(open + 1, level + 1);
      clauses(open + 1, close, level + 1, false);
      breakAt(close, level);
    } else if (2 * level + width(open, close) > WIDTH) {
      spread(open, level);
    }
  }

  /** Puts each item between two brackets on a line of its own. */
  private void spread(int open, int level) {
    int close = closing(open);
    breakAt(open + 1, level + 1);
    separators(open + 1, close, ",").forEach(comma -> breakAt(comma + 1, level + 1));
    separators(open + 1, close, "(").forEach(nested -> bracket(nested, level + 1));
    breakAt(close, level);
  }

  private IntStream separators(int from, int to, String text) {
    return IntStream.iterate(from, i -> i < to, i -> tokens.get(i).is("(") ? closing(i) + 1 : i + 1)
        .filter(i -> tokens.get(i).is(text));
  }

  private boolean isQuery(int open) {
    return tokens.get(open + 1).is("SELECT") || tokens.get(open + 1).is("WITH");
  }

  /** How long some tokens would be on one line. It depends on nothing that formatting changes. */
  private int width(int from, int to) {
    return tokens.subList(from, to).stream()
        .mapToInt(token ->
            token.span().end()
                - token.span().start()
                + (token.is(".") ? -1 : token.kind() == Token.Kind.SYMBOL ? 0 : 1))
        .sum();
  }

  private int closing(int open) {
    int depth = 0;
    int index = open;
    do {
      depth += tokens.get(index).is("(") ? 1 : tokens.get(index).is(")") ? -1 : 0;
    } while (depth > 0 && ++index < tokens.size() - 1);
    return index;
  }

  private void breakAt(Span span, int level) {
    Optional.ofNullable(indexByOffset.get(span.start())).ifPresent(index -> breakAt(index, level));
  }

  private void breakAt(int index, int level) {
    indents.put(tokens.get(index), level);
  }
}
