package dev.freshet.query.plan.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.OrderedPartition;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.run.Execution;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One partition in order, with its peers and frames. */
final class WindowPartition implements OrderedPartition {
  private final List<Sort.Keyed> rows;
  private final WindowFrame frame;
  private final List<Operand> arguments;
  private final Execution execution;
  private final int[] peerStarts;
  private final int[] peerEnds;

  WindowPartition(
      List<@Nullable Object[]> members,
      Window.Call call,
      List<Operand> arguments,
      Execution execution) {
    this.rows = Sort.sorted(members, call.order(), execution);
    this.frame = call.frame();
    this.arguments = arguments;
    this.execution = execution;
    this.peerStarts = new int[rows.size()];
    this.peerEnds = new int[rows.size()];
    int start = 0;
    for (int end = 1; end <= rows.size(); end++) {
      if (end == rows.size() || Sort.compare(call.order(), rows.get(start), rows.get(end)) != 0) {
        Arrays.fill(peerStarts, start, end, start);
        Arrays.fill(peerEnds, start, end, end);
        start = end;
      }
    }
  }

  @Nullable Object[] row(int position) {
    return rows.get(position).row();
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public @Nullable Object argument(int row, int index) {
    return arguments.get(index).evaluate(row(row), execution);
  }

  @Override
  public int peerStart(int row) {
    return peerStarts[row];
  }

  @Override
  public int peerEnd(int row) {
    return peerEnds[row];
  }

  @Override
  public int frameStart(int row) {
    return edge(frame.start(), row, false);
  }

  @Override
  public int frameEnd(int row) {
    return Math.max(frameStart(row), edge(frame.end(), row, true));
  }

  private int edge(WindowFrame.Edge edge, int row, boolean end) {
    return switch (edge) {
      case WindowFrame.Unbounded _ -> end ? size() : 0;
      case WindowFrame.Peers _ -> end ? peerEnd(row) : peerStart(row);
      case WindowFrame.RowOffset(long offset) ->
          Math.clamp(row + offset + (end ? 1 : 0), 0, size());
      case WindowFrame.ValueOffset(Sort.Key key, Operand limit) ->
          search(key, limit.evaluate(row(row), execution), end);
    };
  }

  /** The first row whose key reaches a limit, or the first beyond it. */
  private int search(Sort.Key key, @Nullable Object limit, boolean beyond) {
    int low = 0;
    int high = size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = key.compare(key.value().evaluate(row(middle), execution), limit);
      if (order < 0 || (beyond && order == 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
