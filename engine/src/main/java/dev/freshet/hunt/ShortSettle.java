package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.TaskGraph;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.generate.Schedules;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.TrialRunner;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * Tells rows that are lost from those that only wait for a slow schedule, where a scenario settles
 * for less than its period.
 */
final class ShortSettle {
  /** A replay with more graph runs than this would take longer than the hunt. */
  private static final long MOST_TICKS = 50_000;

  private final TrialRunner runner;
  private final DesignPart whole;
  private final CalmRun calm;
  private final Schedules schedules;

  ShortSettle(TrialRunner runner, DesignPart whole, CalmRun calm) {
    this.runner = runner;
    this.whole = whole;
    this.calm = calm;
    this.schedules = new Schedules(whole.deployment(), whole.file().scenario().start());
  }

  /**
   * How much longer a run must settle until each slow graph on the way to a table has had its turn.
   */
  Duration lackingFor(ObjectId table) {
    Design design = runner.design();
    return TableFlows.of(design).pathTo(table).stream()
        .flatMap(flow -> design.graphOf(flow.by().runner()).stream())
        .map(TaskGraph::carrier)
        .distinct()
        .flatMap(root -> periodOf(root).stream())
        .filter(period -> period.compareTo(whole.settle()) > 0)
        .reduce(Duration.ZERO, Duration::plus);
  }

  /**
   * The damage that is still there once those graphs have run. There is none if it is cancelled.
   */
  Optional<HarmfulTrial> lasting(HarmfulTrial harm) {
    FaultVerdict verdict = harm.faultVerdict();
    Duration lacking =
        verdict.differences().stream()
            .map(found -> lackingFor(found.table()))
            .max(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    long ticks =
        harm.part().deployment().resumes().stream()
            .flatMap(root -> periodOf(root).stream())
            .mapToLong(lacking::dividedBy)
            .sum();
    // The scenario's own checks say what must hold at its end.
    if (lacking.isZero() || ticks > MOST_TICKS || !verdict.brokenChecks().isEmpty()) {
      return Optional.of(harm);
    }
    FaultVerdict later;
    try {
      later =
          new FaultJudge(runner, harm.part().settling(whole.settle().plus(lacking)), calm)
              .rule(harm.trial().fault());
    } catch (CancellationException _) {
      return Optional.empty();
    }
    Set<ObjectId> damaged =
        later.differences().stream().map(Difference::table).collect(Collectors.toSet());
    List<Difference> left =
        verdict.differences().stream().filter(found -> damaged.contains(found.table())).toList();
    if (later.obstacle() != null) {
      return Optional.of(harm);
    } else if (!later.isHarmful()) {
      return Optional.empty();
    }
    return Optional.of(
        left.isEmpty()
            ? new HarmfulTrial(
                harm.trial(), settlingIn(harm.part(), whole.settle().plus(lacking)), later)
            : new HarmfulTrial(
                harm.trial(),
                harm.part(),
                new FaultVerdict(
                    verdict.hit(),
                    left,
                    verdict.ofCalmRun(),
                    List.of(),
                    verdict.suspended(),
                    null,
                    null)));
  }

  /** The finding's own scenario must last as long as it takes to show the damage. */
  private static DesignPart settlingIn(DesignPart part, Duration settle) {
    return part.under(part.file().withSettle(settle)).settling(settle);
  }

  private Optional<Duration> periodOf(DesignObject root) {
    return root.property(Setting.SCHEDULE).flatMap(schedules::longestGap);
  }
}
