package dev.freshet.cli.output;

import dev.freshet.store.CheckResult;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns, under a ruled heading. */
public final class TextTable {
  private static final int EVIDENCE_SHOWN = 5;
  private static final String GAP = "  ";
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final List<List<String>> rows = new ArrayList<>();
  private final BitSet rightAligned = new BitSet();

  public TextTable(String... headings) {
    this(List.of(headings));
  }

  public TextTable(List<String> headings) {
    addRow(headings);
  }

  public static List<JsonObject> evidenceAsJson(List<CheckResult.Evidence> rows) {
    return rows.stream()
        .map(row -> new JsonObject().put("note", row.note()).put("values", row.values()))
        .toList();
  }

  /** Prints the first few rows that have each note, if there are any. */
  public static void printEvidence(
      List<String> columns, List<CheckResult.Evidence> evidence, PrintWriter out, String indent) {
    var table = new TextTable(Stream.concat(Stream.of(""), columns.stream()).toList());
    Map<String, Integer> shown = new HashMap<>();
    for (CheckResult.Evidence row : evidence) {
      if (shown.merge(row.note(), 1, Integer::sum) <= EVIDENCE_SHOWN) {
        List<@Nullable String> cells = new ArrayList<>(row.values());
        cells.addFirst(row.note());
        table.addRow(cells);
      }
    }
    if (!evidence.isEmpty()) {
      table.print(out, indent);
    }
  }

  public TextTable alignRight(int... columns) {
    Arrays.stream(columns).forEach(rightAligned::set);
    return this;
  }

  public void add(Object... cells) {
    addRow(Arrays.stream(cells).map(String::valueOf).toList());
  }

  public void addRow(List<? extends @Nullable String> cells) {
    List<String> row = new ArrayList<>();
    cells.forEach(cell -> row.add(cell == null ? "NULL" : visible(cell)));
    rows.add(row);
  }

  /**
   * Makes control characters visible, since they would break the columns or send commands to the
   * terminal.
   */
  static String visible(String text) {
    return CONTROL
        .matcher(text.replace("\n", "\\n").replace("\t", "\\t"))
        .replaceAll(found -> "\\\\x" + HexFormat.of().toHexDigits((byte) found.group().charAt(0)));
  }

  public void print(PrintWriter out, String indent) {
    int[] widths =
        IntStream.range(0, rows.getFirst().size())
            .map(column -> rows.stream().mapToInt(row -> width(row.get(column))).max().orElse(0))
            .toArray();
    out.println(indent + line(rows.getFirst(), widths));
    out.println(indent + line(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths));
    rows.stream().skip(1).forEach(row -> out.println(indent + line(row, widths)));
  }

  private String line(List<String> cells, int[] widths) {
    var line = new StringJoiner(GAP);
    for (int column = 0; column < widths.length; column++) {
      String padding = " ".repeat(widths[column] - width(cells.get(column)));
      line.add(
          rightAligned.get(column) ? padding + cells.get(column) : cells.get(column) + padding);
    }
    return line.toString().stripTrailing();
  }

  private static int width(String text) {
    return text.codePoints().map(character -> Math.max(0, WCWidth.wcwidth(character))).sum();
  }
}
