package dev.freshet.query.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows of a plan in batches. Each operator then runs a tight loop of its own, in which
 * the processor can foresee what is called.
 */
@FunctionalInterface
public interface RowSink {
  /** The list must be neither changed nor kept. */
  void accept(List<@Nullable Object[]> batch);
}
