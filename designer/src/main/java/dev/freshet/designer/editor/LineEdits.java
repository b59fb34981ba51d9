package dev.freshet.designer.editor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The edits that act on whole lines. */
final class LineEdits {
  private static final String INDENT = "  ";
  private static final Pattern OPENS_A_BLOCK =
      Pattern.compile("(?i)(\\(|\\b(BEGIN|THEN|ELSE|LOOP|DO|DECLARE))\\s*$");

  private LineEdits() {}

  /** Comments the selected lines out, or back in if all of them are comments. */
  static Replacement toggleComment(String text, Range selected, String mark) {
    List<String> written =
        selected.lines(text).of(text).lines().filter(line -> !line.isBlank()).toList();
    if (written.stream().allMatch(line -> line.stripLeading().startsWith(mark))) {
      return eachLine(text, selected, line -> line.replaceFirst(mark + " ?", ""));
    }
    int margin = written.stream().mapToInt(line -> indentOf(line).length()).min().orElse(0);
    return eachLine(
        text,
        selected,
        line ->
            line.isBlank()
                ? line
                : line.substring(0, margin) + mark + " " + line.substring(margin));
  }

  static Replacement indent(String text, Range selected) {
    return eachLine(text, selected, line -> INDENT + line);
  }

  static Replacement outdent(String text, Range selected) {
    return eachLine(text, selected, line -> line.replaceFirst("^(\t| {1,2})", ""));
  }

  /** A line break that keeps the indent, and deepens it where a block opens. */
  static Replacement newLine(String text, Range selected) {
    String before = text.substring(selected.lines(text).start(), selected.start());
    boolean opens = !before.contains("--") && OPENS_A_BLOCK.matcher(before).find();
    return new Replacement(selected, "\n" + indentOf(before) + (opens ? INDENT : ""));
  }

  private static String indentOf(String line) {
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private static Replacement eachLine(String text, Range selected, UnaryOperator<String> change) {
    Range lines = selected.lines(text);
    return new Replacement(
        lines, Stream.of(lines.of(text).split("\n", -1)).map(change).collect(joining("\n")));
  }
}
