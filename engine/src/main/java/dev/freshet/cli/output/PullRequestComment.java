package dev.freshet.cli.output;

import dev.freshet.design.Design;
import dev.freshet.export.diagram.ChangeMap;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A comment for a pull request, in GitHub's Markdown. Text from the user is escaped. */
public final class PullRequestComment {
  /** With lists of this length, a comment stays under GitHub's limit. */
  private static final int MOST_ITEMS = 30;

  private static final int LONGEST_ITEM = 300;

  private final PrintWriter out;

  /** Prints the heading. */
  public PullRequestComment(PrintWriter out, String what, Verdict verdict, String summary) {
    this.out = out;
    out.println(
        "## Freshet: "
            + what
            + " "
            + switch (verdict.outcome()) {
              case PASSED -> "passed";
              case FAILED -> "failed";
              case INCONCLUSIVE -> "is inconclusive";
            });
    out.println();
    out.println(text(summary));
  }

  /** What differs between two designs, and what lies downstream of that. */
  public PullRequestComment changes(@Nullable Design before, Design after) {
    if (before == null || !before.blockers().isEmpty() || !after.blockers().isEmpty()) {
      return this;
    }
    var map = new ChangeMap(before, after);
    List<String> changes =
        map.marks().entrySet().stream()
            .map(mark ->
                mark.getValue().name().toLowerCase(Locale.ROOT)
                    + " "
                    + mark.getKey().noun()
                    + " "
                    + code(mark.getKey().id().toString()))
            .toList();
    list("What changes", changes.isEmpty() ? List.of("No object changes.") : changes);
    map.mermaid().ifPresent(chart -> out.print("\n```mermaid\n" + chart + "```\n"));
    return list("Downstream", map.downstream().stream().map(id -> code(id.toString())).toList());
  }

  /** Items that are Markdown already, under a heading. */
  public PullRequestComment list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      out.print("\n### " + heading + "\n\n");
      items.stream().limit(MOST_ITEMS).forEach(item -> out.println("- " + item));
      if (items.size() > MOST_ITEMS) {
        out.println("- and " + (items.size() - MOST_ITEMS) + " more");
      }
    }
    out.flush();
    return this;
  }

  public PullRequestComment reasons(String heading, List<Reason> reasons) {
    return list(
        heading, reasons.stream().map(reason -> item(reason.place(), reason.text())).toList());
  }

  public static String item(@Nullable String place, String message) {
    return (place == null ? "" : code(place) + ": ") + text(message);
  }

  public static String code(String text) {
    return "`" + oneLine(text).replace('`', '\'') + "`";
  }

  /**
   * Escapes text with character codes, which are never markup. An invisible joiner stops a name
   * from becoming an @-mention.
   */
  private static String text(String text) {
    return oneLine(text)
        .codePoints()
        .mapToObj(c ->
            "\\`*[]<>&|~#$!".indexOf(c) >= 0
                ? "&#" + c + ";"
                : c == '@' ? "@&#8288;" : Character.toString(c))
        .collect(Collectors.joining())
        .replaceAll("(?<!\\w)_", "&#95;");
  }

  private static String oneLine(String text) {
    String line = TextTable.visible(text.replaceAll("\\s+", " "));
    return line.length() > LONGEST_ITEM ? line.substring(0, LONGEST_ITEM) + "…" : line;
  }
}
