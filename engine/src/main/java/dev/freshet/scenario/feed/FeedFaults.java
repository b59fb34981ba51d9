package dev.freshet.scenario.feed;

import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** The faults of one feed, and how they affect a batch that is due at a given time. */
public final class FeedFaults {
  private final RunContext runContext;
  private final RandomGenerator chance;
  private final List<Fault.OfFeed> faults;

  FeedFaults(RunContext runContext, Feed feed, String feedName) {
    this.runContext = runContext;
    this.chance = runContext.account().randomSource("faults of " + feedName);
    this.faults =
        runContext.scenario().faults().stream()
            .filter(Fault.OfFeed.class::isInstance)
            .map(Fault.OfFeed.class::cast)
            .filter(fault -> strikes(fault, feed, runContext) && fault.canStrike(feed))
            .toList();
  }

  /** Checks that a fault's feed exists, and records the fault among the run's events. */
  public static void announce(RunContext runContext, Fault.OfFeed fault) {
    List<Feed> struck =
        runContext.scenario().feeds().stream()
            .filter(feed -> strikes(fault, feed, runContext))
            .toList();
    if (struck.isEmpty()) {
      throw runContext.mistake(
          fault,
          "feed",
          "No feed writes to " + Parser.name(fault.feed()).last() + ".",
          "A feed is named by the table or stage in its 'into'.");
    } else if (struck.stream().noneMatch(fault::canStrike)) {
      throw runContext.mistake(
          fault,
          "kind",
          "This kind of fault cannot strike that kind of feed.",
          "A crash needs channels, a rebalance Kafka, malformed records either or made-up files,"
              + " and a burst made-up rows.");
    }
    String message =
        switch (fault) {
          case Fault.FeedOutage _ -> "Outage: the batches are held back, and come at its end";
          case Fault.Burst burst -> "Burst: the batches are " + burst.factor() + " times as large";
          case Fault.Late late ->
              (late.duplicate() ? "Duplicates: " : "Late: ")
                  + percent(late.rate())
                  + (struck.getFirst().kindFed() == ObjectKind.STAGE
                      ? " of the files come "
                      : " of the new rows come ")
                  + (late.duplicate() ? "again " : "")
                  + Durations.format(late.by())
                  + " later";
          case Fault.Malformed malformed ->
              "Malformed: " + percent(malformed.rate()) + " of the records cannot be read";
          case Fault.Disconnect stop ->
              (stop.rebalance() ? "Rebalance" : "Crash")
                  + ": the channels close, and then the client "
                  + switch (stop.resume()) {
                    case TOKEN -> "goes on from their offset tokens";
                    case REWIND ->
                        "sends again what came in the " + Durations.format(stop.by()) + " before";
                    case LATEST -> "skips all that it has missed";
                  };
        };
    runContext.record(
        RunEvent.Kind.FAULT,
        runContext.timeOf(fault.at()),
        runContext.endOfWindow(fault.at(), fault.length()),
        fault,
        RunContext.sql(
            RunContext.resolve(runContext.design(), struck.getFirst().kindFed(), fault.feed())),
        message);
  }

  private static String percent(double rate) {
    return BigDecimal.valueOf(rate).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  private static boolean strikes(Fault.OfFeed fault, Feed feed, RunContext runContext) {
    return runContext
        .resolve(feed.kindFed(), fault.feed())
        .equals(runContext.resolve(feed.kindFed(), feed.into()));
  }

  List<Fault.Disconnect> disconnects() {
    return faults.stream()
        .filter(Fault.Disconnect.class::isInstance)
        .map(Fault.Disconnect.class::cast)
        .toList();
  }

  /** Decides at random, for each record of a batch, whether it is malformed. */
  BooleanSupplier malformedOf(long due) {
    List<Fault.Malformed> acting = at(due, Fault.Malformed.class);
    return acting.isEmpty()
        ? () -> false
        : () -> acting.stream().anyMatch(fault -> chance.nextDouble() < fault.rate());
  }

  /** When a batch actually arrives. One outage may delay it into another. */
  long arrivalOf(long due) {
    List<Fault.FeedOutage> outages = at(due, Fault.FeedOutage.class);
    return outages.isEmpty()
        ? due
        : arrivalOf(runContext.endOfWindow(outages.getFirst().at(), outages.getFirst().length()));
  }

  long rowsOf(long due, long usual) {
    List<Fault.Burst> bursts = at(due, Fault.Burst.class);
    return bursts.isEmpty()
        ? usual
        : usual * Collections.max(bursts, Comparator.comparingInt(Fault.Burst::factor)).factor();
  }

  /** Decides at random, for each new row of a batch, which fault delays it, if any. */
  Supplier<Optional<Fault.Late>> delaysOf(long due) {
    List<Fault.Late> acting = at(due, Fault.Late.class);
    return acting.isEmpty()
        ? Optional::empty
        : () -> acting.stream().filter(late -> chance.nextDouble() < late.rate()).findFirst();
  }

  private <F extends Fault.OfFeed> List<F> at(long time, Class<F> kind) {
    return faults.isEmpty()
        ? List.of()
        : faults.stream()
            .filter(kind::isInstance)
            .map(kind::cast)
            .filter(fault ->
                runContext.timeOf(fault.at()) <= time
                    && time < runContext.endOfWindow(fault.at(), fault.length()))
            .toList();
  }
}
