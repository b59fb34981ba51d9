package dev.freshet.datafile.table;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column's dates and times. One order of day and month holds for all of them. */
record TimeColumn(UserTable table, int column) {
  private static final Pattern SPELLING =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?"
              + " )?(?<first>\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<mark>[-/. ])"
              + " ?(?<second>\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]"
              + " ?(?<third>\\d{1,4})(?:(?:T|,? (?:at"
              + " )?)(?<hour>\\d{1,2})[:.](?<minute>\\d\\d)(?:[:.](?<seconds>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
              + " ?(?<half>[ap])?(?:\\.?m\\.?)?"
              + " ?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[-+]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern COMPACT =
      Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:T?(\\d\\d)(\\d\\d)(\\d\\d)(Z?))?");
  private static final LocalDateTime SPREADSHEET_EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);
  private static final int MILLIS_A_DAY = 86_400_000;

  List<@Nullable Temporal> read(@Nullable DateOrder given) {
    DateOrder order = given != null ? given : order();
    List<@Nullable Temporal> times = new ArrayList<>();
    for (UserTable.Row row : table.rows()) {
      String text = UserTable.plain(row.cell(column));
      Temporal time =
          row.cell(column) instanceof Temporal typed && !(typed instanceof LocalTime)
              ? typed
              : text == null ? null : parse(text, order);
      if (text != null && time == null) {
        boolean swapped =
            Stream.of(DateOrder.values()).anyMatch(other -> parse(text, other) != null);
        throw table.error(
            row,
            "'"
                + text
                + "' in "
                + table.columns().get(column)
                + (swapped
                    ? " has its day and month the other way round."
                    : " is not a date or a time.")
                + " Write it as 2026-01-31 14:30:00.");
      }
      times.add(time);
    }
    return times;
  }

  /** A date that has but one reading decides. */
  private DateOrder order() {
    UserTable.Row doubtful = null;
    for (UserTable.Row row : table.rows()) {
      String text = requireNonNullElse(UserTable.plain(row.cell(column)), "");
      Temporal dayFirst = parse(text, DateOrder.DAY_FIRST);
      Temporal monthFirst = parse(text, DateOrder.MONTH_FIRST);
      if ((dayFirst == null) != (monthFirst == null)) {
        return dayFirst == null ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST;
      } else if (doubtful == null && !Objects.equals(dayFirst, monthFirst)) {
        doubtful = row;
      }
    }
    if (doubtful != null) {
      throw table.error(
          doubtful,
          "'"
              + doubtful.cell(column)
              + "' in "
              + table.columns().get(column)
              + " could have the day or the month first, and no other date tells which. Write dates"
              + " as 2026-01-31.");
    }
    return DateOrder.DAY_FIRST;
  }

  private static @Nullable Temporal parse(String text, DateOrder order) {
    Matcher compact = COMPACT.matcher(text);
    Matcher parts =
        SPELLING.matcher(
            !compact.matches()
                ? text
                : compact.replaceFirst(
                    compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7"));
    try {
      if (!parts.matches()) {
        return counted(text);
      }
      LocalDateTime local = date(parts, order).atTime(time(parts));
      String zone = parts.group("zone");
      return zone == null
          ? local
          : local.atZone(ZoneId.of(zone.toUpperCase(Locale.ROOT))).toOffsetDateTime();
    } catch (DateTimeException | NumberFormatException _) {
      return null;
    }
  }

  /** Days as a spreadsheet counts them, or seconds or finer units since 1970. */
  private static @Nullable Temporal counted(String text) {
    if (text.matches("\\d{5}([.,]\\d+)?")) {
      double days = Double.parseDouble(text.replace(',', '.'));
      return SPREADSHEET_EPOCH.plus(Duration.ofMillis(Math.round(days * MILLIS_A_DAY)));
    } else if (!text.matches("\\d{10}(\\.\\d{1,9}|(\\d{3}){0,3})")) {
      return null;
    }
    long seconds = Long.parseLong(text.substring(0, 10));
    return Instant.ofEpochSecond(seconds, nanos(text.substring(10).replace(".", "")))
        .atOffset(ZoneOffset.UTC);
  }

  private static LocalDate date(Matcher parts, DateOrder order) {
    String first = parts.group("first");
    String second = parts.group("second");
    String third = parts.group("third");
    if (first.matches("\\d{4}")) {
      return LocalDate.of(Integer.parseInt(first), month(second), Integer.parseInt(third));
    } else if (third.length() % 2 != 0) {
      throw new DateTimeException("A year has two digits or four.");
    }
    int year = Integer.parseInt(third);
    year += third.length() == 4 ? 0 : year < 70 ? 2000 : 1900;
    // Nobody who writes dates with points puts the month first.
    boolean dayFirst =
        !isName(first)
            && (isName(second) || parts.group("mark").equals(".") || order == DateOrder.DAY_FIRST);
    return LocalDate.of(
        year, month(dayFirst ? second : first), Integer.parseInt(dayFirst ? first : second));
  }

  private static boolean isName(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static Month month(String part) {
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(part.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseGet(() -> Month.of(Integer.parseInt(part)));
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    return LocalTime.of(
        half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
        number(parts, "minute"),
        number(parts, "seconds"),
        nanos(requireNonNullElse(parts.group("fraction"), "")));
  }

  private static int number(Matcher parts, String group) {
    return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
  }

  private static int nanos(String fraction) {
    return Integer.parseInt(fraction + "0".repeat(9 - fraction.length()));
  }
}
