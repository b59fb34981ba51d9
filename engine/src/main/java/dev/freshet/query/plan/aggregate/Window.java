package dev.freshet.query.plan.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.BoundWindow;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Widens each row with the values of window functions. The rows keep their order. */
public record Window(Plan input, List<Call> calls, int width) implements Plan {
  /** A function over a window, and the slot for its value. */
  public record Call(
      Computation computation,
      List<Operand> partitionBy,
      List<Sort.Key> order,
      WindowFrame frame,
      int slot) {}

  /** What a window computes. */
  public sealed interface Computation {}

  /** A function that exists only for windows, such as RANK or LAG. */
  public record Positional(BoundWindow function) implements Computation {}

  /** An aggregate of each row's frame. */
  public record Framed(AggregateCall aggregate) implements Computation {}

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (@Nullable Object[] row : input.rows(execution)) {
      rows.add(execution.carry(row, RowOperations.resized(row, width)));
    }
    for (Call call : calls) {
      for (List<@Nullable Object[]> members : partitions(rows, call.partitionBy(), execution)) {
        fill(call, members, execution);
      }
    }
    return rows;
  }

  /** The rows that have the same keys, in the order in which they come. */
  public static Collection<List<@Nullable Object[]>> partitions(
      List<@Nullable Object[]> rows, List<Operand> keys, Execution execution) {
    Map<@Nullable Object, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
    for (@Nullable Object[] row : rows) {
      Object key = Keys.forGrouping(RowOperations.evaluate(keys, row, execution));
      partitions.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
    }
    return partitions.values();
  }

  private static void fill(Call call, List<@Nullable Object[]> members, Execution execution) {
    switch (call.computation()) {
      case Positional(BoundWindow function) -> {
        var partition = new WindowPartition(members, call, function.arguments(), execution);
        @Nullable Object[] values = function.calculation().over(partition);
        for (int i = 0; i < values.length; i++) {
          partition.row(i)[call.slot()] = values[i];
        }
      }
      case Framed(AggregateCall aggregate) ->
          slide(
              aggregate,
              new WindowPartition(members, call, List.of(), execution),
              call.slot(),
              execution);
    }
  }

  /** A frame that only grows keeps its accumulator; one whose start moves begins again. */
  private static void slide(
      AggregateCall aggregate, WindowPartition partition, int slot, Execution execution) {
    AggregateCall.Running running = aggregate.start();
    int start = 0;
    int end = 0;
    Object value = null;
    for (int i = 0; i < partition.size(); i++) {
      boolean changed = i == 0 || partition.frameEnd(i) != end;
      if (partition.frameStart(i) != start) {
        execution.checkSize(0);
        running = aggregate.start();
        start = partition.frameStart(i);
        end = start;
        changed = true;
      }
      for (int limit = partition.frameEnd(i); end < limit; end++) {
        running.add(partition.row(end), execution);
      }
      value = changed ? running.result(execution) : value;
      partition.row(i)[slot] = value;
    }
  }
}
