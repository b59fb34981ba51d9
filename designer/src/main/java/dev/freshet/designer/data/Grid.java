package dev.freshet.designer.data;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.designer.widget.FilterField;
import dev.freshet.query.run.Result;
import dev.freshet.store.CheckResult;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows to show, in the zone of the session that gave them. */
public record Grid(List<Result.Heading> columns, List<Row> rows, ZoneId zone) {
  private static final Pattern FORMULA = Pattern.compile("(?s)\\s*[=+\\-@].*|[\\t\\r].*");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^$");

  /** One row's values, as the engine holds them. */
  public record Row(@Nullable Object[] values) {}

  static Grid of(Result result, ZoneId zone) {
    return new Grid(result.columns(), result.rows().stream().map(Row::new).toList(), zone);
  }

  /** The rows that show why a check failed, each after the note on where it was found. */
  public static Grid of(CheckResult check) {
    List<Result.Heading> columns =
        Stream.concat(Stream.of("Found"), check.columns().stream())
            .map(name -> new Result.Heading(name, SqlType.TEXT))
            .toList();
    return new Grid(
        columns,
        check.rows().stream()
            .map(found -> {
              @Nullable Object[] values = new Object[columns.size()];
              values[0] = found.note();
              for (int i = 1; i < values.length && i <= found.values().size(); i++) {
                values[i] = found.values().get(i - 1);
              }
              return new Row(values);
            })
            .toList(),
        ZoneOffset.UTC);
  }

  /** A value as Snowflake prints it, or null for NULL. */
  @Nullable String text(Row row, int column) {
    return Values.display(row.values()[column], columns.get(column).type(), zone);
  }

  /** The rows that hold every word. A word such as {@code id=7} asks for a column's whole value. */
  Grid matching(String filter) {
    List<Predicate<Row>> tests = FilterField.wordsOf(filter).map(this::testFor).toList();
    return new Grid(
        columns,
        rows.stream().filter(row -> tests.stream().allMatch(test -> test.test(row))).toList(),
        zone);
  }

  private Predicate<Row> testFor(String word) {
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      String start = columns.get(i).name().toLowerCase(Locale.ROOT) + "=";
      if (word.startsWith(start)) {
        return row -> searched(row, column).equals(word.substring(start.length()));
      }
    }
    return row ->
        IntStream.range(0, columns.size()).anyMatch(column -> searched(row, column).contains(word));
  }

  private String searched(Row row, int column) {
    return requireNonNullElse(text(row, column), "NULL").toLowerCase(Locale.ROOT);
  }

  /** By value and not by text, with NULL last, as ORDER BY has it. */
  Comparator<Row> order(int column) {
    return (first, second) -> {
      Object left = first.values()[column];
      Object right = second.values()[column];
      return left == null || right == null
          ? Boolean.compare(left == null, right == null)
          : Values.compare(left, right);
    };
  }

  /**
   * NULL is an empty field, and empty text is quoted. Text that a spreadsheet would run as a
   * formula gets an apostrophe.
   */
  String toCsv(List<Row> chosen) {
    var csv =
        new StringBuilder(
            columns.stream().map(column -> field(column.name())).collect(joining(",", "", "\n")));
    chosen.forEach(row ->
        csv.append(
            IntStream.range(0, columns.size())
                .mapToObj(column -> field(text(row, column)))
                .collect(joining(",", "", "\n"))));
    return csv.toString();
  }

  private static String field(@Nullable String text) {
    if (text == null) {
      return "";
    }
    String inert =
        FORMULA.matcher(text).matches() && !NUMBER.matcher(text).matches() ? "'" + text : text;
    return NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }
}
