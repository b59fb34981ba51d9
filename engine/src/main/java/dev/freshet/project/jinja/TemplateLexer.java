package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a template into text and the tokens of its tags, and applies whitespace control. */
final class TemplateLexer {
  enum Kind {
    TEXT,
    PRINT,
    TAG,
    CLOSE,
    NAME,
    STRING,
    NUMBER,
    SIGN,
    END
  }

  record Lexeme(Kind kind, String text, Span span) {}

  private static final Pattern OPENING = Pattern.compile("\\{([{%#])([-+]?)");
  private static final Pattern RAW = Pattern.compile("\\s*+raw\\s*+(?:-%}\\s*+|%})");
  private static final Pattern END_RAW =
      Pattern.compile("\\{%([-+]?)\\s*+endraw\\s*+(?:-%}\\s*+|\\+?%})");
  private static final Pattern END_PRINT = Pattern.compile("-}}\\s*+|}}");
  private static final Pattern END_TAG = Pattern.compile("-%}\\s*+|\\+?%}");
  private static final Pattern END_COMMENT = Pattern.compile("-#}\\s*+|#}");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");
  private static final Pattern WHOLE = Pattern.compile("[1-9][\\d_]*+|0++");
  private static final Pattern DECIMAL =
      Pattern.compile("\\d++(?:(?:\\.\\d++)?[eE][-+]?\\d++|\\.\\d++)");
  private static final Pattern SIGN =
      Pattern.compile("//|\\*\\*|[=!<>]=|[-+*/%~\\[\\](){}<>=.:|,]");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|([0-7]{1,3})|(.))");

  private final Source source;
  private final String text;
  private final List<Lexeme> tokens = new ArrayList<>();
  private int at;

  private TemplateLexer(Source source) {
    this.source = source;
    text = source.text();
  }

  static List<Lexeme> tokens(Source source) {
    return new TemplateLexer(source).read();
  }

  private List<Lexeme> read() {
    Matcher opening = OPENING.matcher(text);
    while (opening.find(at)) {
      addText(opening.start(), opening.group(2).equals("-"));
      at = opening.end();
      Span start = source.span(opening.start(), at);
      if (opening.group(1).equals("#")) {
        at = next(END_COMMENT, start, "#}").end();
      } else if (opening.group(1).equals("{")) {
        tag(Kind.PRINT, start, END_PRINT);
      } else if (skip(RAW)) {
        Matcher end = next(END_RAW, start, "{% endraw %}");
        addText(end.start(), end.group(1).equals("-"));
        at = end.end();
      } else {
        tag(Kind.TAG, start, END_TAG);
      }
    }
    // Jinja drops the line end that closes a template.
    addText(text.endsWith("\n") ? text.length() - 1 : text.length(), false);
    tokens.add(new Lexeme(Kind.END, "", source.span(text.length(), text.length())));
    return tokens;
  }

  private void addText(int end, boolean stripped) {
    if (at < end) {
      String part = stripped ? text.substring(at, end).stripTrailing() : text.substring(at, end);
      tokens.add(new Lexeme(Kind.TEXT, part, source.span(at, at + part.length())));
    }
  }

  private Matcher next(Pattern closing, Span opening, String words) {
    Matcher found = closing.matcher(text);
    if (!found.find(at)) {
      throw Misuse.error(opening, "This is never closed. Add " + words + ".");
    }
    return found;
  }

  private boolean skip(Pattern pattern) {
    Matcher found = pattern.matcher(text).region(at, text.length());
    if (found.lookingAt()) {
      at = found.end();
      return true;
    }
    return false;
  }

  private void tag(Kind kind, Span opening, Pattern closing) {
    tokens.add(new Lexeme(kind, opening.text(), opening));
    int depth = 0;
    while (true) {
      while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
        at++;
      }
      int start = at;
      if (at == text.length()) {
        throw Misuse.error(
            opening, "This is never closed. Add " + (kind == Kind.TAG ? "%}." : "}}."));
      } else if (depth <= 0 && skip(closing)) {
        String end = text.substring(start, at).stripTrailing();
        tokens.add(new Lexeme(Kind.CLOSE, end, source.span(start, start + end.length())));
        return;
      } else if (text.charAt(at) == '\'' || text.charAt(at) == '"') {
        string();
      } else if ((text.charAt(at - 1) != '.' && skip(DECIMAL)) || skip(WHOLE)) {
        add(Kind.NUMBER, start);
      } else if (skip(NAME)) {
        add(Kind.NAME, start);
      } else if (skip(SIGN)) {
        add(Kind.SIGN, start);
        char sign = text.charAt(start);
        depth += "([{".indexOf(sign) >= 0 ? 1 : ")]}".indexOf(sign) >= 0 ? -1 : 0;
      } else {
        throw Misuse.error(
            source.span(at, at + 1),
            "Jinja cannot read this character. Put text that is no template between {% raw %} and"
                + " {% endraw %}.");
      }
    }
  }

  private void add(Kind kind, int start) {
    tokens.add(new Lexeme(kind, text.substring(start, at), source.span(start, at)));
  }

  private void string() {
    int start = at++;
    while (at < text.length() && text.charAt(at) != text.charAt(start)) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    if (at >= text.length()) {
      throw Misuse.error(source.span(start, start + 1), "This string is never closed.");
    }
    Span span = source.span(start, ++at);
    String value =
        ESCAPE
            .matcher(text.substring(start + 1, at - 1))
            .replaceAll(found -> Matcher.quoteReplacement(unescaped(found, span)));
    tokens.add(new Lexeme(Kind.STRING, value, span));
  }

  private static String unescaped(MatchResult escape, Span string) {
    if (escape.group(4) == null) {
      return Character.toString(
          escape.group(3) == null
              ? Integer.parseInt(escape.group().substring(2), 16)
              : Integer.parseInt(escape.group(3), 8));
    }
    int known = "ntrabfv\\'\"".indexOf(escape.group(4));
    if ("xuUN".contains(escape.group(4))) {
      throw Misuse.unsupported("the escape " + escape.group()).at(string);
    }
    return known >= 0
        ? String.valueOf("\n\t\r\007\b\f\013\\'\"".charAt(known))
        : escape.group(4).equals("\n") ? "" : escape.group();
  }
}
