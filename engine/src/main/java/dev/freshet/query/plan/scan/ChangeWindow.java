package dev.freshet.query.plan.scan;

import dev.freshet.catalog.ChangeStream;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Offset;

/**
 * The stretch of history that a stream or a CHANGES clause reads, between two commits.
 *
 * @param initialRows whether to give the rows as they were at {@code from}, and no changes
 */
public record ChangeWindow(long from, long to, boolean appendOnly, boolean initialRows) {
  public static ChangeWindow of(ChangeStream stream, Execution execution) {
    Offset offset = stream.offset();
    long from = offset.position().commit();
    return new ChangeWindow(
        from,
        Math.max(from, execution.transaction().start().commit()),
        stream.appendOnly(),
        offset.initialRows());
  }
}
