package dev.freshet.designer.editor;

import dev.freshet.designer.widget.Widgets;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;

/** Colours YAML, line by line. */
public final class YamlColours {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?m)(?<comment>(?<!\\S)#.*)|(?<string>\"[^\"\\n]*\")|(?<keyword>\\b\\w[\\w.]*+(?=:(?:\\s|$)))|(?<number>\\b\\d\\w*+)");
  private static final List<Style> STYLES =
      List.of(Style.COMMENT, Style.STRING, Style.KEYWORD, Style.NUMBER);

  private YamlColours() {}

  /** The style classes of a text that is not empty. */
  public static StyleSpans<Collection<String>> spansOf(String text) {
    var whole = new Range(0, text.length());
    return of(text, whole).spans(whole);
  }

  static Ink of(String text, Range lines) {
    var ink = new Ink(lines);
    TOKEN
        .matcher(text)
        .region(lines.start(), lines.end())
        .results()
        .forEach(token ->
            STYLES.stream()
                .filter(style -> token.group(Widgets.styleOf(style)) != null)
                .forEach(style -> ink.paint(style, new Range(token.start(), token.end()))));
    return ink;
  }
}
