package dev.freshet.sql.token;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Token.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Cuts text into tokens. It never fails: what it cannot read becomes an invalid token. */
public final class Lexer {
  private static final List<String> LONG_SYMBOLS =
      List.of("->>", "::", ":=", "=>", "->", "<=", ">=", "<>", "!=", "||", "**");
  private static final String SYMBOLS = "()[]{},;.:+-*/%=<>?!^|";
  private static final String SMART_QUOTES = "‘’“”";
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final Source source;
  private final String text;
  private final int end;
  private int start;
  private int at;

  public Lexer(Span range) {
    source = range.source();
    text = source.text();
    end = range.end();
    at = range.start();
  }

  /** Every token, comments included. */
  public static List<Token> tokens(Source source) {
    return tokens(source.whole());
  }

  /** The tokens of part of a text, such as {@link Token#dollarBody}. */
  public static List<Token> tokens(Span range) {
    Lexer lexer = new Lexer(range);
    List<Token> tokens = new ArrayList<>();
    for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
      tokens.add(token);
    }
    return tokens;
  }

  /** The same, read only as far as they are asked for. */
  public static Iterator<Token> reading(Span range) {
    Lexer lexer = new Lexer(range);
    return Stream.generate(lexer::next).takeWhile(token -> token.kind() != Kind.END).iterator();
  }

  /** Where a stretch of a string's value stands in the string as written, with its quotes. */
  public static Span withinString(Span string, int start, int end) {
    Token token = tokens(string).stream().filter(Token::isString).findFirst().orElse(null);
    if (token == null) {
      return string;
    }
    Span whole = token.span();
    if (token.kind() == Kind.DOLLAR_STRING) {
      return whole.source().span(whole.start() + 2 + start, whole.start() + 2 + end);
    }
    String written = whole.text().substring(1, whole.text().length() - 1);
    int first = whole.start() + 1;
    return whole
        .source()
        .span(
            first + Escapes.writtenOffset(written, start),
            first + Escapes.writtenOffset(written, end));
  }

  public void moveTo(int offset) {
    at = offset;
  }

  public Token next() {
    while (at < end && isSpace(text.charAt(at))) {
      at++;
    }
    start = at;
    if (at >= end) {
      return token(Kind.END, "");
    }
    char c = text.charAt(at);
    if (sees("--") || sees("//")) {
      skipLine();
      return asWritten(Kind.COMMENT);
    } else if (sees("/*")) {
      return skipPast("*/") ? asWritten(Kind.COMMENT) : invalid("End the comment with */.");
    } else if (sees("$$")) {
      return skipPast("$$")
          ? token(Kind.DOLLAR_STRING, text.substring(start + 2, at - 2))
          : invalid("End the string with $$.");
    } else if (c == '\'') {
      return string(Kind.STRING);
    } else if (sees("x'") || sees("X'")) {
      at++;
      return string(Kind.BINARY);
    } else if (c == '"') {
      return quotedName();
    } else if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)))) {
      return number();
    } else if (isWordStart(c)) {
      return word();
    } else if (c == '$' && isWordPart(charAt(at + 1))) {
      return variable();
    }
    return c == '@' ? location() : symbol(c);
  }

  private Token word() {
    skipWhile(Lexer::isWordPart);
    return sees("://") ? location() : token(Kind.WORD, upper(start));
  }

  private Token variable() {
    boolean positional = isDigit(charAt(++at));
    skipWhile(positional ? Lexer::isDigit : Lexer::isWordPart);
    return token(positional ? Kind.POSITIONAL : Kind.VARIABLE, upper(start + 1));
  }

  private Token location() {
    skipWhile(c -> !isSpace(c) && ";,()".indexOf(c) < 0);
    return asWritten(Kind.LOCATION);
  }

  private Token number() {
    skipWhile(Lexer::isDigit);
    if (sees(".")) {
      at++;
      skipWhile(Lexer::isDigit);
    }
    if (sees("e") || sees("E")) {
      int digits = charAt(at + 1) == '+' || charAt(at + 1) == '-' ? at + 2 : at + 1;
      if (isDigit(charAt(digits))) {
        at = digits;
        skipWhile(Lexer::isDigit);
      }
    }
    return asWritten(Kind.NUMBER);
  }

  private Token string(Kind kind) {
    int first = ++at;
    while (at < end) {
      if (sees("\\") || sees("''")) {
        at += 2;
      } else if (text.charAt(at++) == '\'') {
        return token(kind, Escapes.read(text.substring(first, at - 1)));
      }
    }
    return unclosed("End the string with a single quote.");
  }

  private Token quotedName() {
    at++;
    while (at < end) {
      if (sees("\"\"")) {
        at += 2;
      } else if (text.charAt(at++) == '"') {
        return token(Kind.QUOTED_NAME, text.substring(start + 1, at - 1).replace("\"\"", "\""));
      }
    }
    return unclosed("End the name with a double quote.");
  }

  private Token symbol(char c) {
    for (String symbol : LONG_SYMBOLS) {
      if (sees(symbol)) {
        at += symbol.length();
        return token(Kind.SYMBOL, symbol);
      }
    }
    at = Math.min(end, at + Character.charCount(text.codePointAt(at)));
    // A $ alone ends a row pattern, but before a brace it opens a template's variable.
    if (SYMBOLS.indexOf(c) >= 0 || (c == '$' && !sees("{"))) {
      return asWritten(Kind.SYMBOL);
    } else if (SMART_QUOTES.indexOf(c) >= 0) {
      return invalid("This is a curly quote, as word processors write. Type a straight one.");
    } else if (Character.isLetter(c)) {
      return invalid("Put a name with letters beyond A to Z in double quotes.");
    }
    return invalid("This character means nothing in SQL. A comment starts with --.");
  }

  /** An open quote costs only its own line. */
  private Token unclosed(String wayOut) {
    at = start;
    skipLine();
    return invalid(wayOut);
  }

  private boolean skipPast(String closer) {
    int found = text.indexOf(closer, at + 2, end);
    at = found < 0 ? end : found + closer.length();
    return found >= 0;
  }

  private void skipLine() {
    skipWhile(c -> c != '\n' && c != '\r');
  }

  private void skipWhile(IntPredicate test) {
    while (at < end && test.test(text.charAt(at))) {
      at++;
    }
  }

  private boolean sees(String expected) {
    return at + expected.length() <= end && text.startsWith(expected, at);
  }

  private char charAt(int index) {
    return index < end ? text.charAt(index) : ' ';
  }

  private String upper(int from) {
    return text.substring(from, at).toUpperCase(Locale.ROOT);
  }

  private Token asWritten(Kind kind) {
    return token(kind, text.substring(start, at));
  }

  private Token invalid(String wayOut) {
    return token(Kind.INVALID, wayOut);
  }

  private Token token(Kind kind, String value) {
    return new Token(kind, value, source.span(start, at));
  }

  private static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordStart(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isWordPart(int c) {
    return isWordStart(c) || isDigit(c) || c == '$';
  }
}
