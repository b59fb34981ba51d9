package dev.freshet.design.text;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text with its {@code {{ variables }}} filled in, and a mapping back to the text as written. */
public final class Template {
  private static final Pattern VARIABLE =
      Pattern.compile("\\{\\{[ \t]*([A-Za-z_][\\w.-]*)[ \t]*}}");

  /** A variable that has no value. It stays in the filled text, at {@code span}. */
  public record Unknown(String name, Span span) {}

  private record Filling(int start, int end, int writtenStart, int writtenEnd) {}

  private final Source written;
  private final Source filled;
  private final List<Filling> fillings = new ArrayList<>();
  private final Map<String, Span> used = new LinkedHashMap<>();
  private final List<Unknown> unknowns;

  public Template(Source written, Map<String, String> values) {
    this.written = written;
    StringBuilder text = new StringBuilder();
    Matcher variable = VARIABLE.matcher(written.text());
    Map<Filling, String> missing = new LinkedHashMap<>();
    int copied = 0;
    while (variable.find()) {
      text.append(written.text(), copied, variable.start());
      copied = variable.end();
      int start = text.length();
      text.append(values.getOrDefault(variable.group(1), variable.group()));
      Filling filling = new Filling(start, text.length(), variable.start(), variable.end());
      if (values.containsKey(variable.group(1))) {
        fillings.add(filling);
        used.putIfAbsent(variable.group(1), written.span(variable.start(), variable.end()));
      } else {
        missing.put(filling, variable.group(1));
      }
    }
    text.append(written.text(), copied, written.text().length());
    Source result =
        fillings.isEmpty() ? written : written.rewritten(text.toString(), this::toWritten);
    filled = result;
    unknowns =
        missing.entrySet().stream()
            .map(e -> new Unknown(e.getValue(), result.span(e.getKey().start(), e.getKey().end())))
            .toList();
  }

  public Source written() {
    return written;
  }

  public Source filled() {
    return filled;
  }

  /** The variables that have a value, each with the first place where it is written. */
  public Map<String, Span> used() {
    return Collections.unmodifiableMap(used);
  }

  public List<Unknown> unknowns() {
    return unknowns;
  }

  /**
   * Maps a span of the filled text to the text as written. A span that cuts through a value is
   * widened to the whole variable.
   */
  public Span toWritten(Span span) {
    int start = toWritten(span.start(), false);
    return written.span(start, Math.max(start, toWritten(span.end(), true)));
  }

  private int toWritten(int offset, boolean isEnd) {
    int shift = 0;
    for (Filling filling : fillings) {
      if (offset <= filling.start()) {
        break;
      } else if (offset < filling.end()) {
        return isEnd ? filling.writtenEnd() : filling.writtenStart();
      }
      shift = filling.writtenEnd() - filling.end();
    }
    return offset + shift;
  }
}
