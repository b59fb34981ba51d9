package dev.freshet.designer.editor;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.JavaScriptLexer;
import dev.freshet.sql.token.JavaScriptLexer.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Colours the body of a routine in JavaScript, and pairs its brackets. */
final class JavaScriptColours {
  private JavaScriptColours() {}

  static void paint(Span code, Ink ink, Map<Integer, Integer> partners) {
    List<Token> tokens = JavaScriptLexer.tokens(code);
    String text = code.source().text();
    Deque<Integer> open = new ArrayDeque<>();
    for (Token token : tokens) {
      var range = new Range(token.span().start(), token.span().end());
      switch (token.kind()) {
        case KEYWORD -> ink.paint(Style.KEYWORD, range);
        case STRING, TEMPLATE, REGULAR_EXPRESSION -> ink.paint(Style.STRING, range);
        case NUMBER -> ink.paint(Style.NUMBER, range);
        case COMMENT -> ink.paint(Style.COMMENT, range);
        case NAME -> {
          if (text.startsWith("(", range.end())) {
            ink.paint(Style.FUNCTION, range);
          }
        }
        case SYMBOL -> pair(text.charAt(range.start()), range.start(), open, partners);
      }
    }
  }

  private static void pair(
      char symbol, int offset, Deque<Integer> open, Map<Integer, Integer> partners) {
    if ("([{".indexOf(symbol) >= 0) {
      open.push(offset);
    } else if (")]}".indexOf(symbol) >= 0 && !open.isEmpty()) {
      partners.put(offset, open.element());
      partners.put(open.pop(), offset);
    }
  }
}
