package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.freshet.account.history.Journal;
import dev.freshet.assist.PipelinePattern;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Breaks sound pipelines, and sees whether a hunt notices. The truth about each mutant comes from
 * plain simulations under every fault of a fixed list, which count the rows of each table. They use
 * none of the hunt's planning or comparing, and the hunt is given no checks.
 */
@Tag("slow")
class MutantsTest {
  private static final int BATCHES = 4;

  private record Original(String name, Design design, ScenarioFile scenario) {}

  private static Stream<Original> originals() {
    Stream<Original> samples =
        Stream.of("orders-cdc", "customer-history", "nightly-graph", "document-inbox")
            .map(name ->
                brief(name, Workspace.open(Path.of("../sample-workspaces", name)).design()));
    Stream<Original> patterns =
        Stream.of(PipelinePattern.values())
            .filter(pattern -> pattern != PipelinePattern.STALENESS_ALERT)
            .map(pattern -> brief(pattern.id(), Design.ofSql(pattern.sql())));
    Stream<Original> cases =
        HuntCase.allIn("sound.sql").stream()
            .filter(each -> each.sql().contains("BEGIN") || each.sql().contains("AFTER"))
            .map(each -> new Original(each.name(), each.design(), Hunts.scenario(each.yaml())));
    return Stream.of(samples, patterns, cases).flatMap(each -> each);
  }

  private static Original brief(String name, Design design) {
    ScenarioFile file =
        ScenarioFile.of(design, "default").keeping(part -> !(part instanceof Check));
    Duration batches =
        file.scenario().feeds().stream()
            .map(feed -> feed.from().plus(feed.every().multipliedBy(BATCHES)))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    Duration duration =
        Collections.max(
            List.of(
                batches, file.scenario().duration().dividedBy(3).truncatedTo(ChronoUnit.MINUTES)));
    return new Original(
        name,
        design,
        file.withDuration(Collections.min(List.of(duration, file.scenario().duration()))));
  }

  @Test
  void aHuntFindsTheMutantsThatLoseOrDoubleRows() {
    Queue<String> harmful = new ConcurrentLinkedQueue<>();
    Queue<String> missed = new ConcurrentLinkedQueue<>();
    originals().toList().parallelStream()
        .forEach(original -> {
          assertThat(findings(original.design(), original.scenario()))
              .as(original.name())
              .isEmpty();
          Map<String, Integer> expected = steadyCounts(original);
          for (Mutant mutant : Mutant.allOf(original.design())) {
            if (runsCleanly(mutant.design(), original.scenario())
                && countsUnderFaults(mutant.design(), original.scenario())
                    .anyMatch(counts -> !counts.entrySet().containsAll(expected.entrySet()))) {
              String name = original.name() + ": " + mutant.name();
              harmful.add(name);
              if (findings(mutant.design(), original.scenario()).isEmpty()) {
                missed.add(name);
              }
            }
          }
        });

    assertThat(harmful).hasSizeGreaterThan(60);
    assertThat(missed).as("of %d", harmful.size()).hasSizeLessThanOrEqualTo(harmful.size() / 20);
  }

  private static List<String> findings(Design design, ScenarioFile file) {
    return Hunts.messages(new Hunt(design, file, Hunts.BUDGET, false, 1).briefly().run());
  }

  /** A mutant that cannot be deployed, or that fails by itself, needs no hunt to be noticed. */
  private static boolean runsCleanly(Design design, ScenarioFile file) {
    try {
      return new Simulation(design, file)
          .run().tasks().stream().allMatch(task -> task.failed() == 0);
    } catch (DeploymentException _) {
      return false;
    }
  }

  /** The tables in which the original ends with the same number of rows, whatever the fault. */
  private static Map<String, Integer> steadyCounts(Original original) {
    return countsUnderFaults(original.design(), original.scenario())
        .reduce((steady, other) -> {
          steady.entrySet().retainAll(other.entrySet());
          return steady;
        })
        .map(steady -> Maps.filterValues(steady, rows -> rows > 0))
        .orElseThrow();
  }

  private static Stream<Map<String, Integer>> countsUnderFaults(Design design, ScenarioFile file) {
    Scenario scenario = file.scenario();
    Duration last =
        Duration.ofMillis(
            scenario.feeds().stream()
                .mapToLong(feed -> feed.lastBatch(scenario.duration()))
                .max()
                .orElseThrow());
    var sql = new PipelineSql(design, Map.of());
    List<ScenarioFile> runs = new ArrayList<>(List.of(file));
    for (DesignObject task : design.objects(ObjectKind.TASK)) {
      String name = task.id().toString();
      long changes =
          sql.runBy(task.id()).stream().filter(entry -> entry.statement() instanceof Dml).count();
      for (int statement = 1; statement <= changes + 1; statement++) {
        runs.add(file.withUnwritten(new Fault.Strike(true, name, last.dividedBy(2), 1, statement)));
        runs.add(file.withUnwritten(new Fault.Strike(false, name, last, 1, statement)));
        runs.add(file.withUnwritten(new Fault.Interleave(name, Duration.ZERO, statement)));
        runs.add(
            file.withUnwritten(
                new Fault.Slow(
                    name, Duration.ZERO, last.dividedBy(2), Duration.ofSeconds(70), 1, statement)));
      }
    }
    return runs.stream().map(run -> counts(design, run));
  }

  private static Map<String, Integer> counts(Design design, ScenarioFile file) {
    Map<String, Integer> counts = new HashMap<>();
    new Simulation(design, file)
        .run(
            Journal.NONE,
            account ->
                account
                    .catalog()
                    .live(ObjectKind.TABLE)
                    .forEach(table ->
                        counts.put(
                            table.fullName(), account.storage().table(table.id()).rowCount())));
    return counts;
  }
}
