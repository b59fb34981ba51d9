package dev.freshet.datafile.table;

import dev.freshet.value.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column's numbers, with either decimal mark and with or without groups of digits. */
record NumberColumn(UserTable table, int column) {
  private static final Pattern WITH_POINT = spelling("[, '’]", "\\.");
  private static final Pattern WITH_COMMA = spelling("[. '’]", ",");

  private static Pattern spelling(String group, String mark) {
    return Pattern.compile(
        "[-+]?(?="
            + mark
            + "?\\d)([1-9]\\d{0,2}("
            + group
            + "\\d{2,3})*"
            + group
            + "\\d{3}|\\d*)("
            + mark
            + "\\d*)?([eE][-+]?\\d{1,3})?");
  }

  List<@Nullable BigDecimal> read(@Nullable DecimalMark given) {
    DecimalMark mark = given != null ? given : mark();
    List<@Nullable BigDecimal> numbers = new ArrayList<>();
    for (UserTable.Row row : table.rows()) {
      String text = text(row.cell(column));
      BigDecimal number =
          row.cell(column) instanceof Number typed
              ? Numbers.decimal(typed)
              : text == null ? null : parse(text, mark);
      if (text != null && number == null) {
        throw table.error(
            row,
            "'"
                + row.cell(column)
                + "' in "
                + table.columns().get(column)
                + " is not a number"
                + (mark == DecimalMark.COMMA
                    ? " with a decimal comma. Write it as 1234,5."
                    : ". Write it as 1234.5."));
      }
      numbers.add(number);
    }
    return numbers;
  }

  /** A number that has but one reading decides: first in this column, then in the others. */
  private DecimalMark mark() {
    UserTable.Row doubtful =
        table.rows().stream()
            .filter(row -> hangsOnMark(text(row.cell(column))))
            .findFirst()
            .orElse(null);
    if (doubtful == null) {
      return DecimalMark.POINT;
    }
    String text = String.valueOf(text(doubtful.cell(column)));
    return IntStream.concat(IntStream.of(column), IntStream.range(0, table.columns().size()))
        .boxed()
        .flatMap(
            other -> table.rows().stream().flatMap(row -> onlyMark(text(row.cell(other))).stream()))
        .findFirst()
        .orElseThrow(() ->
            table.error(
                doubtful,
                "'"
                    + text
                    + "' in "
                    + table.columns().get(column)
                    + " could have a decimal mark or a thousands separator. Write it as "
                    + text
                    + "0 or as "
                    + text.replaceAll("[.,]", "")
                    + "."));
  }

  private static boolean hangsOnMark(@Nullable String text) {
    return text != null
        && text.matches(".*[.,].*")
        && Stream.of(DecimalMark.values()).anyMatch(mark -> parse(text, mark) != null);
  }

  private static Optional<DecimalMark> onlyMark(@Nullable String text) {
    boolean point = parse(text, DecimalMark.POINT) != null;
    boolean comma = parse(text, DecimalMark.COMMA) != null;
    return point == comma
        ? Optional.empty()
        : Optional.of(point ? DecimalMark.POINT : DecimalMark.COMMA);
  }

  private static @Nullable String text(@Nullable Object cell) {
    String text = cell instanceof Number ? null : UserTable.plain(cell);
    return text == null
        ? null
        : text.replace('−', '-').replaceAll(" ?\\p{Sc} ?", "").replaceFirst("^\\((.*)\\)$", "-$1");
  }

  private static @Nullable BigDecimal parse(@Nullable String text, DecimalMark mark) {
    boolean point = mark == DecimalMark.POINT;
    if (text == null || !(point ? WITH_POINT : WITH_COMMA).matcher(text).matches()) {
      return null;
    }
    return new BigDecimal(text.replaceAll(point ? "[, '’]" : "[. '’]", "").replace(',', '.'));
  }
}
