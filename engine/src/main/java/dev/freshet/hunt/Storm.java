package dev.freshet.hunt;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.Parser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Several faults at once. */
record Storm(List<Fault> faults) {
  private static final int MOST_FAULTS = 4;
  private static final int KINDS_OF_WINDOW = 4;
  private static final int OTHER_SHARES = 3;

  /**
   * Picks random faults that a correct pipeline recovers from. They are close together in time,
   * because faults that are far apart seldom interact.
   */
  static Storm draw(Design design, Scenario scenario, List<Trial> trials, RandomGenerator random) {
    Trial eye = trials.get(random.nextInt(trials.size()));
    List<Long> moments =
        trials.stream()
            .filter(trial -> trial.run().root().equals(eye.run().root()))
            .map(trial -> trial.run().scheduledAt())
            .distinct()
            .sorted()
            .toList();
    long from = eye.run().scheduledAt();
    long to = moments.get(Math.min(moments.size() - 1, moments.indexOf(from) + 2));
    List<Trial> near =
        trials.stream()
            .filter(trial -> trial.run().scheduledAt() >= from && trial.run().scheduledAt() <= to)
            .toList();
    Duration length = Duration.ofSeconds(Math.max(60, (to - from) / 1000));
    List<Fault> faults = new ArrayList<>(List.of(eye.fault()));
    for (int more = random.nextInt(1, MOST_FAULTS); more > 0; more--) {
      Trial trial = near.get(random.nextInt(near.size()));
      faults.add(
          random.nextInt(OTHER_SHARES) == 0
              ? window(design, scenario, trial, length, random)
              : trial.fault());
    }
    return new Storm(faults.stream().distinct().sorted(Comparator.comparing(Fault::at)).toList());
  }

  private static Fault window(
      Design design, Scenario scenario, Trial trial, Duration length, RandomGenerator random) {
    String task = design.settings().scope().nameOf(trial.victim());
    Duration at = trial.fault().at();
    Optional<String> warehouse =
        design.property(trial.victim(), Setting.WAREHOUSE).filter(name -> name.matches("\\w+"));
    int kind = random.nextInt(KINDS_OF_WINDOW);
    if (kind == 0 && warehouse.isPresent()) {
      return new Fault.WarehouseOutage(warehouse.get().toLowerCase(Locale.ROOT), at, length);
    } else if (kind == 1 && !scenario.feeds().isEmpty()) {
      return new Fault.FeedOutage(
          scenario.feeds().get(random.nextInt(scenario.feeds().size())).into(), at, length);
    }
    return kind == 2
        ? new Fault.Suspend(task, at, length)
        : new Fault.Slow(task, at, length.dividedBy(2), length, 1, 0);
  }

  ScenarioFile addedTo(ScenarioFile file) {
    ScenarioFile stormy = file;
    for (Fault fault : faults) {
      stormy = stormy.adding(fault);
    }
    return stormy;
  }

  Storm without(Fault fault) {
    return new Storm(faults.stream().filter(other -> other != fault).toList());
  }

  /** A key that is equal for storms that differ only in their times. */
  List<String> cause() {
    return faults.stream().map(Storm::inWords).sorted().toList();
  }

  /** As in "LOAD fails at 2m and LOAD is slow at 3m". */
  String describe() {
    return faults.stream()
        .map(fault -> inWords(fault) + " at " + Durations.format(fault.at()))
        .collect(joining(" and "));
  }

  private static String inWords(Fault fault) {
    return switch (fault) {
      case Fault.Strike strike -> name(strike.task()) + (strike.kill() ? " is killed" : " fails");
      case Fault.Interleave early -> "a batch comes early in " + name(early.task());
      case Fault.Suspend suspend -> name(suspend.task()) + " is suspended";
      case Fault.OfTask slow -> name(slow.task()) + " is slow";
      case Fault.WarehouseOutage outage -> name(outage.warehouse()) + " is down";
      case Fault.OfService service -> name(service.object()) + " is disturbed";
      case Fault.OfFeed outage -> "the feed of " + name(outage.feed()) + " stalls";
    };
  }

  private static String name(String written) {
    return Parser.name(written).last();
  }
}
