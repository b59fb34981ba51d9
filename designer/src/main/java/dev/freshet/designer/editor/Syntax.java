package dev.freshet.designer.editor;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.Source;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Colours a part of a text, and pairs its brackets. It remembers where the lexer can start afresh,
 * so the cost is that of the part and not of the text.
 */
final class Syntax {
  private static final Pattern QUOTING = Pattern.compile("['\"\\\\]");

  private final NavigableSet<Integer> restarts = new TreeSet<>(List.of(0));
  private String text = "";

  /** An unclosed quote affects only its own line, until a quote somewhere after it is edited. */
  private int firstUnreadable = Integer.MAX_VALUE;

  void edited(Replacement edit, String now) {
    int start = edit.range().start();
    if (isNearQuote(text, edit.range()) || isNearQuote(now, edit.result())) {
      start = Math.min(start, firstUnreadable);
    }
    int restart = requireNonNull(restarts.floor(start));
    restarts.tailSet(restart, false).clear();
    if (firstUnreadable >= restart) {
      firstUnreadable = Integer.MAX_VALUE;
    }
    text = now;
  }

  /** The nearest place at or before an offset that follows a semicolon, or else the start. */
  int restartBefore(int offset) {
    if (restarts.last() < offset) {
      tokensOf(restarts.last(), offset);
    }
    return requireNonNull(restarts.floor(Math.max(0, offset)));
  }

  /** The colours of a part, with the bracket beside the caret and its partner picked out. */
  Ink colour(Range part, int caret) {
    var ink = new Ink(part);
    Map<Integer, Integer> partners = new HashMap<>();
    read(tokensOf(restartBefore(part.start()), part.end()), ink, partners);
    int bracket = partners.containsKey(caret - 1) ? caret - 1 : caret;
    Integer partner = partners.get(bracket);
    if (partner != null) {
      ink.paint(Style.BRACKET, new Range(bracket, bracket + 1));
      ink.paint(Style.BRACKET, new Range(partner, partner + 1));
    }
    return ink;
  }

  /** From a restart to the first semicolon beyond an offset. */
  private List<Token> tokensOf(int restart, int beyond) {
    List<Token> tokens = new ArrayList<>();
    Iterator<Token> lexer = Lexer.reading(new Source("editor", text).span(restart, text.length()));
    int reached = restart;
    while (reached <= beyond && lexer.hasNext()) {
      Token token = lexer.next();
      tokens.add(token);
      if (token.is(";")) {
        reached = token.span().end();
        restarts.add(reached);
      } else if (token.kind() == Token.Kind.INVALID) {
        firstUnreadable = Math.min(firstUnreadable, token.span().start());
      }
    }
    return tokens;
  }

  private static boolean isNearQuote(String text, Range range) {
    return QUOTING
        .matcher(text)
        .region(Math.max(0, range.start() - 1), Math.min(text.length(), range.end() + 1))
        .find();
  }

  private static void read(List<Token> tokens, Ink ink, Map<Integer, Integer> partners) {
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      var range = new Range(token.span().start(), token.span().end());
      if (token.kind() == Token.Kind.DOLLAR_STRING
          && i > 0
          && (tokens.get(i - 1).is("AS") || tokens.get(i - 1).is("IMMEDIATE"))) {
        if (isInJavaScript(tokens, i)) {
          JavaScriptColours.paint(token.dollarBody(), ink, partners);
        } else {
          read(Lexer.tokens(token.dollarBody()), ink, partners);
        }
      } else if (token.is("(") || token.is("[")) {
        open.push(range.start());
      } else if ((token.is(")") || token.is("]")) && !open.isEmpty()) {
        partners.put(range.start(), open.element());
        partners.put(open.pop(), range.start());
      } else if (token.is(";")) {
        open.clear();
      } else {
        boolean called =
            i + 1 < tokens.size()
                && tokens.get(i + 1).is("(")
                && tokens.get(i + 1).span().start() == range.end();
        boolean qualified = i > 0 && tokens.get(i - 1).is(".");
        styleOf(token, called, qualified).ifPresent(style -> ink.paint(style, range));
      }
    }
  }

  /** Whether the statement that leads up to a body says LANGUAGE JAVASCRIPT. */
  private static boolean isInJavaScript(List<Token> tokens, int body) {
    for (int i = body - 1; i > 0 && !tokens.get(i).is(";"); i--) {
      if (tokens.get(i).is("JAVASCRIPT") && tokens.get(i - 1).is("LANGUAGE")) {
        return true;
      }
    }
    return false;
  }

  private static Optional<Style> styleOf(Token token, boolean called, boolean qualified) {
    return Optional.ofNullable(
        switch (token.kind()) {
          case COMMENT -> Style.COMMENT;
          case STRING, DOLLAR_STRING, BINARY, LOCATION -> Style.STRING;
          case NUMBER -> Style.NUMBER;
          case VARIABLE, POSITIONAL -> Style.VARIABLE;
          case WORD -> styleOfWord(token.text(), called, qualified);
          case QUOTED_NAME, SYMBOL, INVALID, END -> null;
        });
  }

  private static @Nullable Style styleOfWord(String word, boolean called, boolean qualified) {
    if (word.startsWith("METADATA$")) {
      return Style.VARIABLE;
    } else if (qualified) {
      return null;
    } else if (Keywords.all().contains(word) || Keywords.types().contains(word)) {
      return Style.KEYWORD;
    }
    return called ? Style.FUNCTION : null;
  }
}
