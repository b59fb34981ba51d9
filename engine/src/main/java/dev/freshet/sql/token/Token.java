package dev.freshet.sql.token;

import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A piece of SQL text.
 *
 * @param text a word or variable in upper case, a string or quoted name with its escapes read, the
 *     way out for an invalid token, and otherwise the text as written
 */
public record Token(Kind kind, String text, Span span) {
  /** The kinds of token. */
  public enum Kind {
    /** A keyword or a bare name. */
    WORD,
    QUOTED_NAME,
    STRING,
    DOLLAR_STRING,
    NUMBER,
    /** {@code X'0A'}. */
    BINARY,
    /** {@code $name}. */
    VARIABLE,
    /** {@code $1}. */
    POSITIONAL,
    /** {@code @stage/path} or {@code file://path}. */
    LOCATION,
    SYMBOL,
    COMMENT,
    INVALID,
    /** Marks the end for the parser. {@link Lexer#tokens} leaves it out. */
    END
  }

  /** Whether this is the given keyword, in upper case, or symbol. */
  public boolean is(String wordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(wordOrSymbol);
  }

  public boolean isAny(Set<String> wordsOrSymbols) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && wordsOrSymbols.contains(text);
  }

  public boolean isString() {
    return kind == Kind.STRING || kind == Kind.DOLLAR_STRING;
  }

  /** Equal for tokens that differ only in letter case or the kind of quotes. */
  public String essence() {
    return (isString() ? "'" : "") + text();
  }

  /** The same for a text, in which the keys of a path such as {@code v:a.b} keep their case. */
  public static List<String> essence(List<Token> tokens) {
    List<String> words = new ArrayList<>();
    boolean inPath = false;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean isKey =
          i >= 2
              && (token.kind == Kind.WORD || token.kind == Kind.QUOTED_NAME)
              && (tokens.get(i - 1).is(".")
                  ? inPath
                  : startsPath(tokens.get(i - 2), tokens.get(i - 1), token));
      words.add(isKey && token.kind == Kind.WORD ? token.span.text() : token.essence());
      inPath = isKey || token.is("]") || (inPath && token.is("."));
    }
    return List.copyOf(words);
  }

  /** A colon that stands apart from what is before it, and leans on a name, marks a variable. */
  private static boolean startsPath(Token before, Token colon, Token key) {
    return colon.is(":")
        && (before.isName() || before.kind == Kind.POSITIONAL || before.is(")") || before.is("]"))
        && (before.span.end() == colon.span.start() || colon.span.end() < key.span.start());
  }

  /** Whether this can be the first part of a name. */
  public boolean isName() {
    return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Keywords.isReserved(text));
  }

  /** Whether only white space comes before this on its line. */
  public boolean startsLine() {
    String all = span.source().text();
    int before = span.start() - 1;
    while (before >= 0 && (all.charAt(before) == ' ' || all.charAt(before) == '\t')) {
      before--;
    }
    return before < 0 || all.charAt(before) == '\n' || all.charAt(before) == '\r';
  }

  /** What lies between the delimiters of a {@code $$} string. */
  public Span dollarBody() {
    return span.source().span(span.start() + 2, span.end() - 2);
  }
}
