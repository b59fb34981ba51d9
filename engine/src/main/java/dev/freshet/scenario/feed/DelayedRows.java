package dev.freshet.scenario.feed;

import dev.freshet.clock.Phase;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The part of one batch that faults delay, or send a second time. */
final class DelayedRows<T> {
  private final FeedContext feedContext;
  private final Supplier<Optional<Fault.Late>> delays;
  private final SequencedMap<Duration, List<T>> delayed = new LinkedHashMap<>();

  DelayedRows(FeedContext feedContext, long due) {
    this.feedContext = feedContext;
    this.delays = feedContext.faults().delaysOf(due);
  }

  /**
   * Holds an item back for later if a fault applies to it, and returns whether it also arrives on
   * time.
   */
  boolean lets(T item) {
    Fault.Late late = delays.get().orElse(null);
    if (late != null) {
      delayed.computeIfAbsent(late.by(), _ -> new ArrayList<>()).add(item);
    }
    return late == null || late.duplicate();
  }

  /**
   * All late rows arrive by the end of the duration, since nothing may disturb the pipeline while
   * it settles.
   */
  void deliverLater(Consumer<List<T>> delivery) {
    RunContext runContext = feedContext.runContext();
    delayed.forEach((by, items) ->
        runContext
            .clock()
            .start(
                feedContext
                    .faults()
                    .arrivalOf(
                        Math.min(runContext.settlesAt(), runContext.clock().now() + by.toMillis())),
                Phase.FEED,
                feedContext.order(),
                () -> runContext.attempt(feedContext.feed(), () -> delivery.accept(items))));
  }
}
