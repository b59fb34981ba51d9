package dev.freshet.sql.token;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts JavaScript into tokens, to colour it and to find its SQL. It never fails. */
public final class JavaScriptLexer {
  private static final Set<String> KEYWORDS =
      Keywords.words(
          "async await break case catch class const continue default delete do else extends false"
              + " finally for function if in instanceof let new null of return static super switch"
              + " this throw true try typeof undefined var void while with yield");
  private static final Set<String> VALUE_KEYWORDS =
      Keywords.words("false null this true undefined");
  private static final List<String> LONG_SYMBOLS = List.of("===", "==", "=>", "+=", "++", "--");

  private final Source source;
  private final String text;
  private final int end;
  private final List<Token> tokens = new ArrayList<>();

  /** For each open brace, whether it opened a value inside a template. */
  private final Deque<Boolean> braces = new ArrayDeque<>();

  private @Nullable Token previous;
  private int at;

  /** The kinds of token. */
  public enum Kind {
    KEYWORD,
    NAME,
    NUMBER,
    STRING,
    /** The text of a template up to its end or its next value, with the marks on both sides. */
    TEMPLATE,
    REGULAR_EXPRESSION,
    COMMENT,
    SYMBOL
  }

  /** A piece of JavaScript. */
  public record Token(Kind kind, Span span) {
    public boolean is(String text) {
      return span.end() - span.start() == text.length()
          && span.source().text().startsWith(text, span.start());
    }

    /** Whether it is part of a template, and a value follows it. */
    public boolean opensValue() {
      return kind == Kind.TEMPLATE && span.source().text().startsWith("${", span.end() - 2);
    }
  }

  private JavaScriptLexer(Span code) {
    source = code.source();
    text = source.text();
    at = code.start();
    end = code.end();
  }

  /** Every token, comments included. */
  public static List<Token> tokens(Span code) {
    var lexer = new JavaScriptLexer(code);
    while (lexer.at < lexer.end) {
      lexer.readToken();
    }
    return lexer.tokens;
  }

  private void readToken() {
    int start = at;
    char first = text.charAt(at++);
    if (!Character.isWhitespace(first) && !Character.isSpaceChar(first)) {
      Kind kind = readRest(first, start);
      var token = new Token(kind, source.span(start, Math.min(at, end)));
      tokens.add(token);
      previous = kind == Kind.COMMENT ? previous : token;
    }
  }

  private Kind readRest(char first, int start) {
    if (first == '/' && sees("/")) {
      skipWhile(c -> !endsLine(c));
      return Kind.COMMENT;
    } else if (first == '/' && sees("*")) {
      int close = text.indexOf("*/", at + 1, end);
      at = close < 0 ? end : close + 2;
      return Kind.COMMENT;
    } else if (first == '/' && !followsValue()) {
      skipQuoted('/');
      skipWhile(Character::isLetter);
      return Kind.REGULAR_EXPRESSION;
    } else if (first == '"' || first == '\'') {
      skipQuoted(first);
      return Kind.STRING;
    } else if (first == '`' || (first == '}' && !braces.isEmpty() && braces.pop())) {
      skipTemplateText();
      return Kind.TEMPLATE;
    } else if (Character.isDigit(first)) {
      skipWhile(c -> c == '.' || Character.isJavaIdentifierPart(c));
      return Kind.NUMBER;
    } else if (Character.isJavaIdentifierStart(first)) {
      skipWhile(Character::isJavaIdentifierPart);
      boolean isMember = previous != null && previous.is(".");
      return !isMember && KEYWORDS.contains(text.substring(start, at)) ? Kind.KEYWORD : Kind.NAME;
    } else if (first == '{') {
      braces.push(false);
    }
    LONG_SYMBOLS.stream()
        .filter(symbol -> text.startsWith(symbol, start))
        .findFirst()
        .ifPresent(symbol -> at = start + symbol.length());
    return Kind.SYMBOL;
  }

  /** After a value, a slash divides. Anywhere else it opens a regular expression. */
  private boolean followsValue() {
    return previous != null
        && switch (previous.kind()) {
          case KEYWORD -> VALUE_KEYWORDS.contains(previous.span().text());
          case SYMBOL -> Stream.of(")", "]", "++", "--").anyMatch(previous::is);
          default -> !previous.opensValue();
        };
  }

  /** One that is left open costs only its own line. */
  private void skipQuoted(char closer) {
    boolean inClass = false;
    while (at < end && !endsLine(text.charAt(at))) {
      char next = text.charAt(at++);
      if (next == '\\') {
        at += sees("\r\n") ? 2 : 1;
      } else if (closer == '/' && (next == '[' || next == ']')) {
        inClass = next == '[';
      } else if (next == closer && !inClass) {
        return;
      }
    }
  }

  private void skipTemplateText() {
    while (at < end) {
      char next = text.charAt(at++);
      if (next == '\\') {
        at++;
      } else if (next == '`') {
        return;
      } else if (next == '$' && sees("{")) {
        at++;
        braces.push(true);
        return;
      }
    }
  }

  private void skipWhile(IntPredicate test) {
    while (at < end && test.test(text.charAt(at))) {
      at++;
    }
  }

  private boolean sees(String expected) {
    return at + expected.length() <= end && text.startsWith(expected, at);
  }

  private static boolean endsLine(int character) {
    return character == '\n' || character == '\r';
  }
}
