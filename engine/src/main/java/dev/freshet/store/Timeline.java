package dev.freshet.store;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.History;
import dev.freshet.account.history.StreamSample;
import dev.freshet.account.history.TaskRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Everything that happened in a run, arranged for drawing. There is one lane for each full name, in
 * order of creation, so an object that replaces another continues its lane.
 */
public record Timeline(
    StoredRun run,
    List<TaskLane> tasks,
    List<StreamLane> streams,
    List<TableLane> tables,
    List<FileChange> files,
    History history,
    List<RunEvent> events,
    List<CheckResult> checks) {

  /** A task's attempts in order of their scheduled times, and when it was resumed and suspended. */
  public record TaskLane(String name, List<TaskRun> attempts, List<StateChange> states) {
    public boolean isStartedAt(long time) {
      return lastAt(states, StateChange::time, time).map(StateChange::started).orElse(false);
    }
  }

  /** A task was resumed or suspended. */
  public record StateChange(long time, boolean started) {}

  /** A stream after each change to its source and each move of its offset. */
  public record StreamLane(String name, List<StreamSample> samples) {
    public Optional<StreamSample> at(long time) {
      return lastAt(samples, StreamSample::time, time);
    }
  }

  /** A table's size after each commit. */
  public record TableLane(String name, List<RowCount> counts) {
    public long rowsAt(long time) {
      return lastAt(counts, RowCount::time, time).map(RowCount::rows).orElse(0L);
    }
  }

  /** A file was added to a stage or, if it has no size, removed. */
  public record FileChange(String stage, long time, String path, @Nullable Long size) {}

  /** The size of a table from a time on. */
  public record RowCount(long time, long rows) {}

  /**
   * A stream as an attempt began, and as it ended.
   *
   * @param consumed whether it was this attempt that moved the offset
   */
  public record Offsets(String stream, StreamSample before, StreamSample after, boolean consumed) {}

  public long start() {
    return run.setup().start();
  }

  public long end() {
    return run.result().end();
  }

  public Optional<TaskLane> task(String name) {
    return tasks.stream().filter(lane -> lane.name().equals(name)).findFirst();
  }

  public Optional<StreamLane> stream(String name) {
    return streams.stream().filter(lane -> lane.name().equals(name)).findFirst();
  }

  public Optional<TableLane> table(String name) {
    return tables.stream().filter(lane -> lane.name().equals(name)).findFirst();
  }

  public List<RunEvent> faults() {
    return events.stream().filter(event -> event.kind() == RunEvent.Kind.FAULT).toList();
  }

  /** Every stream that existed when an attempt began, whether or not the attempt read it. */
  public List<Offsets> offsetsAround(TaskRun attempt) {
    long began = requireNonNullElse(attempt.startedAt(), attempt.scheduledAt());
    long ended = requireNonNullElse(attempt.completedAt(), began);
    List<Offsets> found = new ArrayList<>();
    for (StreamLane lane : streams) {
      List<StreamSample> samples = lane.samples();
      int before = countUpTo(samples, StreamSample::time, began);
      int after = countUpTo(samples, StreamSample::time, ended);
      if (before > 0) {
        boolean consumed =
            samples.subList(before - 1, after).stream()
                .anyMatch(sample -> sample.taskRun() == attempt.id());
        found.add(
            new Offsets(lane.name(), samples.get(before - 1), samples.get(after - 1), consumed));
      }
    }
    return found;
  }

  private static <T> Optional<T> lastAt(List<T> sorted, ToLongFunction<T> timeOf, long time) {
    int count = countUpTo(sorted, timeOf, time);
    return count == 0 ? Optional.empty() : Optional.of(sorted.get(count - 1));
  }

  /** How many items of a list, sorted by time, are at or before a time. */
  public static <T> int countUpTo(List<T> sorted, ToLongFunction<T> timeOf, long time) {
    return countUpTo(sorted.size(), index -> timeOf.applyAsLong(sorted.get(index)), time);
  }

  /** The same for times that are looked up by index. */
  public static int countUpTo(int size, IntToLongFunction timeAt, long time) {
    int from = 0;
    int to = size;
    while (from < to) {
      int half = (from + to) >>> 1;
      if (timeAt.applyAsLong(half) > time) {
        to = half;
      } else {
        from = half + 1;
      }
    }
    return from;
  }
}
