package dev.freshet.query.function.declare;

import org.jspecify.annotations.Nullable;

/** The ordered rows of one window partition. Ends are exclusive. */
public interface OrderedPartition {
  int size();

  @Nullable Object argument(int row, int index);

  /** The first row that ties with this one in the window's order. */
  int peerStart(int row);

  int peerEnd(int row);

  int frameStart(int row);

  int frameEnd(int row);
}
