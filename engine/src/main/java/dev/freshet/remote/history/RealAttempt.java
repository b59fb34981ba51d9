package dev.freshet.remote.history;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Enums;
import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RunState;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.Words;
import dev.freshet.tuning.RealTaskNames;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of a real TASK_HISTORY. A text that the history lacks is empty. */
record RealAttempt(
    List<String> name,
    RunState state,
    long scheduledAt,
    @Nullable Long startedAt,
    long completedAt,
    Function<String, String> cell) {
  /** What SnowSQL, Python and an unload write for NULL. */
  private static final Pattern NO_VALUE = Pattern.compile("NULL|null|None|\\\\N");

  /** The attempts that have ended. A time without a zone is in the given one. */
  static List<RealAttempt> allOf(UserTable table, ZoneId zone) {
    var names = new RealTaskNames(table);
    int state = table.require("STATE");
    List<@Nullable Long> started = times(table, "QUERY_START_TIME", zone);
    List<@Nullable Long> scheduled = times(table, "SCHEDULED_TIME", zone);
    List<@Nullable Long> completed = times(table, "COMPLETED_TIME", zone);
    Map<String, OptionalInt> columns = new HashMap<>();
    List<RealAttempt> attempts = new ArrayList<>();
    // Exports that were joined may overlap, and each brings its header.
    Set<List<@Nullable Object>> seen = new HashSet<>();
    seen.add(new ArrayList<>(table.columns()));
    for (int i = 0; i < table.rows().size(); i++) {
      UserTable.Row row = table.rows().get(i);
      if (!seen.add(row.cells())) {
        continue;
      }
      RunState outcome =
          Enums.getIfPresent(RunState.class, RealTaskNames.word(row, state))
              .toJavaUtil()
              .orElseThrow(() ->
                  table.error(
                      row,
                      "STATE must be one of "
                          + Words.list(Stream.of(RunState.values()).map(Enum::name).toList())
                          + "."));
      if (outcome == RunState.SCHEDULED || outcome == RunState.EXECUTING) {
        continue;
      }
      Long start = started.get(i);
      long due =
          Optional.ofNullable(scheduled.get(i))
              .or(() -> Optional.ofNullable(start))
              .orElseThrow(() ->
                  table.error(row, "The run has neither a SCHEDULED_TIME nor a QUERY_START_TIME."));
      long end = requireNonNullElse(completed.get(i), requireNonNullElse(start, due));
      if (start != null && end < start) {
        throw table.error(row, "COMPLETED_TIME must not lie before QUERY_START_TIME.");
      }
      attempts.add(
          new RealAttempt(
              names.of(row),
              outcome,
              Math.min(due, requireNonNullElse(start, end)),
              start,
              end,
              column ->
                  columns.computeIfAbsent(column, table::column).stream()
                      .mapToObj(index -> Objects.toString(row.cell(index), ""))
                      .filter(text -> !NO_VALUE.matcher(text).matches())
                      .findFirst()
                      .orElse("")));
    }
    return attempts;
  }

  private static List<@Nullable Long> times(UserTable table, String column, ZoneId zone) {
    List<@Nullable Long> millis = new ArrayList<>();
    if (table.column(column).isEmpty()) {
      return Collections.nCopies(table.rows().size(), null);
    }
    for (Temporal time : table.times(table.require(column), null)) {
      millis.add(
          time == null
              ? null
              : ((Instant) Timestamps.convert(time, SqlType.TIMESTAMP_LTZ, zone)).toEpochMilli());
    }
    return millis;
  }

  String text(String column) {
    return cell.apply(column);
  }

  /** pandas and spreadsheets write a whole number as 2.0 in a column that has gaps. */
  private String digits(String column) {
    String text = text(column).strip();
    Double number = text.matches("\\d*") ? null : Doubles.tryParse(text);
    return number != null && number % 1 == 0 ? String.valueOf(number.longValue()) : text;
  }

  @Nullable Failure failure() {
    String code = digits("ERROR_CODE");
    return state == RunState.SUCCEEDED
        ? null
        : new Failure(
            code.isEmpty() ? code : Strings.padStart(code, 6, '0'),
            text("ERROR_MESSAGE").isBlank()
                ? "The history gives no message."
                : Credentials.hide(text("ERROR_MESSAGE")),
            null,
            null,
            false);
  }

  int number() {
    return requireNonNullElse(Ints.tryParse(digits("ATTEMPT_NUMBER")), 1);
  }

  GraphAttempt.Cause cause() {
    String from = text("SCHEDULED_FROM").strip();
    return Stream.of(GraphAttempt.Cause.values())
        .filter(cause -> cause.label().equalsIgnoreCase(from))
        .findFirst()
        .orElse(GraphAttempt.Cause.SCHEDULE);
  }
}
