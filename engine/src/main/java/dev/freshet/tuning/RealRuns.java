package dev.freshet.tuning;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.datafile.table.DateOrder;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.diagnostic.InputException;
import dev.freshet.sql.tree.ObjectKind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The successful runs in a file that was exported from a real account's TASK_HISTORY. */
public final class RealRuns {
  private static final String START = "QUERY_START_TIME";
  private static final String END = "COMPLETED_TIME";
  private static final String SUCCEEDED = "SUCCEEDED";
  private static final int LINES_SHOWN = 10;

  /** The longest that Snowflake lets a task run. */
  private static final Duration LONGEST = Duration.ofDays(7);

  /**
   * The durations of the runs, by task name, schema and database, as far as the file has those
   * columns.
   */
  private final Map<List<String>, List<Long>> millis;

  /** The line numbers of the rows that could not be used, by reason. */
  private final Map<String, List<Integer>> unused;

  private record Lengths(Map<List<String>, List<Long>> millis, Map<String, List<Integer>> unused) {}

  private RealRuns(Map<List<String>, List<Long>> millis, Map<String, List<Integer>> unused) {
    this.unused = unused;
    this.millis = millis;
  }

  /** Those of a real history that was stored. */
  public static RealRuns of(List<TaskRun> attempts) {
    Map<List<String>, List<Long>> millis = new LinkedHashMap<>();
    for (TaskRun run : attempts) {
      if (run.state() == RunState.SUCCEEDED
          && run.startedAt() != null
          && run.completedAt() != null) {
        Runner task = run.task();
        millis
            .computeIfAbsent(
                RealTaskNames.of(
                    ObjectId.of(
                        ObjectKind.TASK, List.of(task.database(), task.schema(), task.name()))),
                _ -> new ArrayList<>())
            .add(run.completedAt() - run.startedAt());
      }
    }
    if (millis.isEmpty()) {
      throw new InputException(
          "The history has no run that succeeded, so there is no duration to fit.");
    }
    return new RealRuns(millis, Map.of());
  }

  public static RealRuns read(Path file) {
    UserTable table = UserTable.read(file, START);
    Lengths lengths = inEitherOrder(table);
    Map<List<String>, List<Long>> millis = lengths.millis();
    if (millis.isEmpty()) {
      throw new InputException(
          file + ": No row is of a run that succeeded and has both " + START + " and " + END + ".");
    } else if (millis.values().stream().flatMap(List::stream).allMatch(length -> length == 0)) {
      throw new InputException(
          file
              + ": No run takes any time, so the times have lost their seconds. Export them again,"
              + " and do not save them from a spreadsheet.");
    }
    return new RealRuns(millis, lengths.unused());
  }

  /** An ambiguous date such as 01/02 matters only if the two readings give different durations. */
  private static Lengths inEitherOrder(UserTable table) {
    try {
      return lengths(table, null);
    } catch (InputException doubt) {
      try {
        Lengths dayFirst = lengths(table, DateOrder.DAY_FIRST);
        if (dayFirst.equals(lengths(table, DateOrder.MONTH_FIRST))) {
          return dayFirst;
        }
      } catch (InputException other) {
        doubt.addSuppressed(other);
      }
      throw doubt;
    }
  }

  private static Lengths lengths(UserTable table, @Nullable DateOrder order) {
    var names = new RealTaskNames(table);
    OptionalInt state = table.column("STATE");
    List<@Nullable Temporal> starts = table.times(table.require(START), order);
    List<@Nullable Temporal> ends = table.times(table.require(END), order);
    Map<List<String>, List<Long>> millis = new LinkedHashMap<>();
    Map<String, List<Integer>> unused = new LinkedHashMap<>();
    for (int i = 0; i < starts.size(); i++) {
      UserTable.Row row = table.rows().get(i);
      Temporal start = starts.get(i);
      Temporal end = ends.get(i);
      String outcome = state.isEmpty() ? SUCCEEDED : RealTaskNames.word(row, state.getAsInt());
      if (!outcome.equals(SUCCEEDED)) {
        unused
            .computeIfAbsent(
                "STATE is " + (outcome.isEmpty() ? "empty" : outcome), _ -> new ArrayList<>())
            .add(row.line());
      } else if (start == null || end == null) {
        unused
            .computeIfAbsent((start == null ? START : END) + " is empty", _ -> new ArrayList<>())
            .add(row.line());
      } else {
        if (names.of(row).getFirst().isEmpty()) {
          throw table.error(row, "NAME is empty, so the run is of no task.");
        }
        millis
            .computeIfAbsent(names.of(row), _ -> new ArrayList<>())
            .add(length(start, end, table, row));
      }
    }
    return new Lengths(millis, unused);
  }

  private static long length(Temporal start, Temporal end, UserTable table, UserTable.Row row) {
    if (start.getClass() != end.getClass()) {
      throw table.error(row, "Only one of " + START + " and " + END + " has a time zone.");
    }
    Duration length = Duration.between(start, end);
    if (length.isNegative() || length.compareTo(LONGEST) > 0) {
      throw table.error(row, END + " must lie after " + START + ", by at most 7 days.");
    }
    return length.toMillis();
  }

  /** A sentence for each kind of row that says nothing about these tasks. */
  List<String> leftOut(List<ObjectId> tasks) {
    List<String> notes = new ArrayList<>();
    unused.forEach((reason, lines) ->
        notes.add(
            "Left out %s, where %s: %s %s%s."
                .formatted(
                    rows(lines.size()),
                    reason,
                    lines.size() == 1 ? "line" : "lines",
                    lines.stream().limit(LINES_SHOWN).map(String::valueOf).collect(joining(", ")),
                    lines.size() > LINES_SHOWN ? " and more" : "")));
    Set<List<Long>> used = Collections.newSetFromMap(new IdentityHashMap<>());
    tasks.forEach(task -> used.addAll(fitting(task, tasks)));
    millis.forEach((name, lengths) -> {
      if (!used.contains(lengths)) {
        notes.add(
            "Left out %s of %s, which is no task of the design."
                .formatted(rows(lengths.size()), String.join(".", name.reversed())));
      }
    });
    return notes;
  }

  private static String rows(int count) {
    return count + (count == 1 ? " row" : " rows");
  }

  /** The tasks that the file has, each from its database down. */
  List<String> names() {
    return millis.keySet().stream().map(name -> String.join(".", name.reversed())).toList();
  }

  /** The run durations of the tasks in the file that best match a task of the design. */
  List<List<Long>> fitting(ObjectId task, List<ObjectId> allTasks) {
    return RealTaskNames.fitting(millis.keySet(), task, allTasks).stream()
        .map(name -> requireNonNull(millis.get(name)))
        .toList();
  }
}
