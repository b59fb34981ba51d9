package dev.freshet.assist;

import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The shape of a text, which need not parse.
 *
 * @param statements the outermost ones, so that a block or a {@code $$} body is within one
 * @param folds the ranges that can be folded, in order; each runs from the end of a line to its
 *     closing token
 */
public record Outline(List<Span> statements, List<Span> folds) {
  public static Outline of(String text) {
    var source = new Source("outline", withPlainNames(text));
    var finder = new FoldFinder(source);
    List<Statement> statements = Parser.script(source);
    statements.stream()
        .flatMap(statement -> Trees.walk(statement).stream())
        .filter(statement -> statement.span().source() == source)
        .forEach(finder::add);
    finder.addBracketsAndQuotes(source.whole());
    return new Outline(
        statements.stream().map(Statement::span).toList(), List.copyOf(finder.byLine.values()));
  }

  /**
   * Replaces each variable with a name of the same length, so that the text parses and its offsets
   * stay the same.
   */
  private static String withPlainNames(String text) {
    var plain = new StringBuilder(text);
    for (Template.Unknown variable : new Template(new Source("", text), Map.of()).unknowns()) {
      for (int i = variable.span().start(); i < variable.span().end(); i++) {
        plain.setCharAt(i, '_');
      }
    }
    return plain.toString();
  }

  private static final class FoldFinder {
    private final Source source;
    private final SortedMap<Integer, Span> byLine = new TreeMap<>();

    FoldFinder(Source source) {
      this.source = source;
    }

    void add(Statement statement) {
      Span span = statement.span();
      List<Token> tokens = statement instanceof Script ? Lexer.tokens(span) : List.of();
      // END stays in sight with what may follow it, as in END FOR and a label.
      add(
          span.start(),
          tokens.reversed().stream()
              .limit(3)
              .filter(token -> token.is("END") && !Trees.nested(statement).isEmpty())
              .map(end -> end.span().start())
              .findFirst()
              .orElse(span.end()));
    }

    void addBracketsAndQuotes(Span text) {
      Deque<Span> open = new ArrayDeque<>();
      for (Token token : Lexer.tokens(text)) {
        Span span = token.span();
        if (token.is("(")) {
          open.push(span);
        } else if (token.is(")") && !open.isEmpty()) {
          add(open.pop().start(), span.start());
        } else if (token.is(";")) {
          open.clear();
        } else if (token.kind() == Token.Kind.COMMENT && token.text().startsWith("/*")) {
          add(span.start(), span.end() - "*/".length());
        } else if (token.kind() == Token.Kind.DOLLAR_STRING) {
          add(span.start(), token.dollarBody().end());
          addBracketsAndQuotes(token.dollarBody());
        }
      }
    }

    /**
     * Each line gets one fold: the one that spans the most lines, and among those the one that
     * hides the least text.
     */
    private void add(int opening, int closing) {
      int line = source.lineOf(opening);
      if (source.lineOf(closing) == line) {
        return;
      }
      Span hidden = source.span(source.startOfLine(line + 1) - 1, closing);
      if (!hidden.text().isBlank()) {
        byLine.merge(line, hidden, this::better);
      }
    }

    private Span better(Span one, Span other) {
      int longer = source.lineOf(one.end()) - source.lineOf(other.end());
      return longer > 0 || (longer == 0 && one.end() < other.end()) ? one : other;
    }
  }
}
