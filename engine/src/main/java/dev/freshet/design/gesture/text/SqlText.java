package dev.freshet.design.gesture.text;

import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Small questions about SQL as text. */
public final class SqlText {
  private SqlText() {}

  /** The tokens, without the comments. */
  public static List<Token> code(Span span) {
    return Lexer.tokens(span).stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
  }

  /** Whether two texts differ only in spacing and letter case. A comment is a difference. */
  public static boolean same(Span span, String sql) {
    return texts(Lexer.tokens(span)).equals(texts(Lexer.tokens(typed(sql))));
  }

  private static List<String> texts(List<Token> tokens) {
    return tokens.stream()
        .map(token -> token.isString() ? token.span().text() : token.text())
        .toList();
  }

  /** What lies between two spans. */
  public static Span gap(Span first, Span second) {
    int from = first.end();
    int to = second.start();
    return first.source().span(from, to);
  }

  public static Source typed(String sql) {
    return new Source("the text", sql);
  }

  /**
   * Prepares what the user typed so that more SQL can follow it: no final semicolon, and no open
   * comment.
   */
  public static String embeddable(String sql) {
    Source source = typed(sql);
    List<Token> code = code(source.span(0, sql.length()));
    String text =
        code.isEmpty() || !code.getLast().is(";")
            ? sql
            : TextEdit.replace(code.getLast().span(), "").applyTo(sql);
    List<Token> tokens = Lexer.tokens(typed(text));
    return text.strip()
        + (!tokens.isEmpty() && tokens.getLast().kind() == Token.Kind.COMMENT ? "\n" : "");
  }

  /** The white space before a span, if nothing else comes before it on its line. */
  public static Optional<String> indentOf(Span span) {
    Source source = span.source();
    return Optional.of(source.text().substring(source.startOfLine(span.line()), span.start()))
        .filter(String::isBlank);
  }

  /** Indents the second and later lines, unless that would change a string. */
  public static String hanging(String sql, String indent) {
    boolean fragile =
        Lexer.tokens(typed(sql)).stream().anyMatch(token -> token.span().text().contains("\n"));
    return fragile ? sql : sql.replace("\n", "\n" + indent);
  }

  /** One part of a name, from what the user typed. */
  public static String identifier(String typed) {
    List<Token> tokens = Lexer.tokens(typed(typed));
    Token only = tokens.size() == 1 ? tokens.getFirst() : null;
    if (only == null || !only.isName() || only.text().isEmpty()) {
      throw new Refusal(
          only != null && only.kind() == Token.Kind.WORD
              ? only.text() + " is a reserved word. Choose another name."
              : "Use letters, digits and underscores, starting with a letter, or put the name in"
                  + " double quotes.");
    }
    Refusal.when(
        only.kind() == Token.Kind.WORD && !Identifiers.isBare(only.text()),
        only.text() + " is a keyword. Choose another name.");
    Refusal.when(
        Stream.of("'", "\\", "$$", "{{", "\n").anyMatch(only.text()::contains),
        "That name could not stand inside a string or a body.");
    return only.text();
  }
}
