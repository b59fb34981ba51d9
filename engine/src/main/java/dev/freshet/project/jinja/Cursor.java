package dev.freshet.project.jinja;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.TemplateLexer.Kind;
import dev.freshet.project.jinja.TemplateLexer.Lexeme;
import java.util.List;
import java.util.function.Supplier;

/** A place among a template's tokens. */
final class Cursor {
  private static final int MOST_DEPTH = 100;

  private final List<Lexeme> tokens;
  private int at;
  private int depth;

  Cursor(List<Lexeme> tokens) {
    this.tokens = tokens;
  }

  Lexeme peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Lexeme next() {
    Lexeme token = peek(0);
    at++;
    return token;
  }

  /** From the start of a span to the end of the last token taken. */
  Span since(Span start) {
    return start.to(peek(-1).span());
  }

  boolean is(Kind kind) {
    return peek(0).kind() == kind;
  }

  /** Whether a token is one of these words or signs. */
  boolean sees(int ahead, String... texts) {
    Lexeme token = peek(ahead);
    return (token.kind() == Kind.NAME || token.kind() == Kind.SIGN)
        && List.of(texts).contains(token.text());
  }

  boolean take(String text) {
    boolean found = sees(0, text);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String text) {
    if (!take(text)) {
      throw expected("'" + text + "'");
    }
  }

  String name() {
    if (!is(Kind.NAME)) {
      throw expected("a name");
    }
    return next().text();
  }

  void close() {
    if (!is(Kind.CLOSE)) {
      throw expected("the end of the tag");
    }
    at++;
  }

  InputException expected(String what) {
    return Misuse.error(peek(0).span(), "Jinja expects " + what + " here.");
  }

  /** Reads items with commas between them, and the sign that closes them. */
  void listUntil(String closing, Runnable item) {
    while (!take(closing)) {
      item.run();
      if (!sees(0, closing)) {
        expect(",");
      }
    }
  }

  <T> T nested(Supplier<T> part) {
    if (++depth > MOST_DEPTH) {
      throw Misuse.error(peek(0).span(), "This is nested more than " + MOST_DEPTH + " deep.");
    }
    T result = part.get();
    depth--;
    return result;
  }
}
