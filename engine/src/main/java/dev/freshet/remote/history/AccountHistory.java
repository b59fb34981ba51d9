package dev.freshet.remote.history;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.freshet.catalog.ObjectId;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Asks an account for the recent runs of a design's tasks. */
public final class AccountHistory {
  public static final int MOST_DAYS = 7;
  private static final int MOST_ROWS = 10_000;

  /** Snowflake refuses a start that has grown older than its limit by the time that it is asked. */
  private static final Duration MARGIN = Duration.ofMinutes(30);

  private static final String COLUMNS =
      "name, schema_name, database_name, state, error_code, error_message, query_text,"
          + " condition_text, return_value, scheduled_from, attempt_number, graph_run_group_id"
          + Stream.of("scheduled_time", "query_start_time", "completed_time")
              .map(time ->
                  ", TO_CHAR(%1$s, 'YYYY-MM-DD HH24:MI:SS.FF3 TZH:TZM') AS %1$s".formatted(time))
              .collect(joining());

  private final AccountSession account;
  private final int mostRows;
  private final Set<Map<String, String>> rows = new LinkedHashSet<>();

  AccountHistory(AccountSession account, int mostRows) {
    this.account = account;
    this.mostRows = mostRows;
  }

  /** The rows of TASK_HISTORY, as if they had been exported. */
  public static UserTable read(AccountSession account, Design design, int days) {
    return new AccountHistory(account, MOST_ROWS).read(design, days);
  }

  UserTable read(Design design, int days) {
    if (days < 1 || days > MOST_DAYS) {
      throw new InputException(
          "An account gives the history of 1 to "
              + MOST_DAYS
              + " days. For more, export SNOWFLAKE.ACCOUNT_USAGE.TASK_HISTORY to a file.");
    }
    long now =
        Long.parseLong(
            account
                .require("SELECT DATE_PART(epoch_millisecond, CURRENT_TIMESTAMP())")
                .getFirst()
                .values()
                .getFirst());
    long from =
        now
            - Math.min(
                Duration.ofDays(days).toMillis(),
                Duration.ofDays(MOST_DAYS).minus(MARGIN).toMillis());
    design.objects(ObjectKind.TASK).forEach(task -> add(task.id(), from, now + 1));
    if (rows.isEmpty()) {
      throw new InputException(
          "The role "
              + account.identity().role()
              + " sees no run of the design's tasks in the last "
              + Words.count(days, "day")
              + ". It needs MONITOR on them, or MONITOR EXECUTION on the account.");
    }
    return UserTable.of(
        account.name(), JsonMapper.shared().writeValueAsString(rows), RealHistory.ANCHOR);
  }

  /** A call gives only so many rows, so a stretch that has more is asked for in halves. */
  private void add(ObjectId task, long from, long to) {
    List<ResultRow> found =
        account.require(
            "SELECT %s FROM TABLE(%s.INFORMATION_SCHEMA.TASK_HISTORY(SCHEDULED_TIME_RANGE_START => TO_TIMESTAMP_LTZ(%d, 3), SCHEDULED_TIME_RANGE_END => TO_TIMESTAMP_LTZ(%d, 3), RESULT_LIMIT => %d, TASK_NAME => %s))"
                .formatted(
                    COLUMNS,
                    Identifiers.quote(task.parts().getFirst()),
                    from,
                    to,
                    mostRows,
                    Identifiers.literal(Identifiers.quote(task.name()))));
    if (found.size() == mostRows && to - from > 1) {
      add(task, from, (from + to) / 2);
      add(task, (from + to) / 2, to);
    } else {
      found.stream()
          .filter(row ->
              List.of(row.text("database_name"), row.text("schema_name"), row.text("name"))
                  .equals(task.parts()))
          .forEach(row -> rows.add(Maps.filterValues(row.cells(), value -> !value.isEmpty())));
    }
  }
}
