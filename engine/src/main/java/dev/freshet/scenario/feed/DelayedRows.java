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
  private final FeedContext supply;
  private final Supplier<Optional<Fault.Late>> delays;
  private final SequencedMap<Duration, List<T>> delayed = new LinkedHashMap<>();

  DelayedRows(FeedContext supply, long due) {
    this.supply = supply;
    this.delays = supply.faults().delaysOf(due);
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
    RunContext stage = supply.stage();
    delayed.forEach((by, items) ->
        stage
            .clock()
            .start(
                supply
                    .faults()
                    .arrivalOf(Math.min(stage.settlesAt(), stage.clock().now() + by.toMillis())),
                Phase.FEED,
                supply.order(),
                () -> stage.attempt(supply.feed(), () -> delivery.accept(items))));
  }
}
