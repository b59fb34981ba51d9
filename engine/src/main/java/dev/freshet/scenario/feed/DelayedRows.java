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

  /** Keeps an item for later if a fault takes it, and tells whether it comes on time. */
  boolean lets(T item) {
    Fault.Late late = delays.get().orElse(null);
    if (late != null) {
      delayed.computeIfAbsent(late.by(), _ -> new ArrayList<>()).add(item);
    }
    return late == null || late.duplicate();
  }

  /** Nothing disturbs the pipeline while it settles, so they have all come by then. */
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
