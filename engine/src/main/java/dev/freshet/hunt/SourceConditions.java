package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.preset.FaultPresets;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.TrialRun;
import dev.freshet.scenario.run.TrialRunner;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds the conditions on which a pass depends, with two extra runs: one that reloads the sources,
 * and one in which rows arrive late.
 */
final class SourceConditions {
  private static final double LATE_SHARE = 0.3;

  private final Design design;
  private final TrialRunner runner;
  private final DesignPart whole;
  private final CalmRun calm;
  private final ScenarioFile file;

  SourceConditions(TrialRunner runner, DesignPart whole, CalmRun calm) {
    this.design = runner.design();
    this.runner = runner;
    this.whole = whole;
    this.calm = calm;
    this.file = whole.file();
  }

  /**
   * The reload comes last, so that the feeds pick the same rows to change as they do without it.
   */
  List<Condition> ofReloads() {
    ScenarioFile reloading =
        file.addingAll(
            sources().stream()
                .filter(source -> source.family() == ObjectKind.TABLE)
                .map(source ->
                    new Step(
                        file.scenario().duration(),
                        FaultPresets.reloadOf(design.settings().scope().nameOf(source))))
                .toList());
    return conditions(
        "never-reloaded",
        "is never truncated and reloaded",
        file,
        reloading,
        source -> source.family() == ObjectKind.TABLE);
  }

  /** Uses only inserts, because an update would pick a different row while some rows are late. */
  List<Condition> ofOrder() {
    Predicate<ScenarioPart> mixes =
        part -> part instanceof Feed feed && !feed.mix().equals(Feed.Mix.INSERTS);
    ScenarioFile inOrder =
        file.addingAll(
                file.scenario().feeds().stream()
                    .filter(mixes)
                    .map(feed -> feed.through(feed.route()))
                    .toList())
            .keeping(mixes.negate());
    List<Fault> delays = new ArrayList<>();
    Duration duration = file.scenario().duration();
    for (Feed feed : inOrder.scenario().feeds()) {
      Duration by =
          Collections.max(
              List.of(
                  feed.every().multipliedBy(2),
                  duration.dividedBy(4).truncatedTo(ChronoUnit.SECONDS)));
      var fault = new Fault.Late(false, feed.into(), Duration.ZERO, null, LATE_SHARE, by);
      if (fault.canStrike(feed)) {
        delays.add(fault);
      }
    }
    return conditions(
        "in-order", "never gets rows out of order", inOrder, inOrder.addingAll(delays), _ -> true);
  }

  private List<Condition> conditions(
      String kind,
      String demand,
      ScenarioFile usual,
      ScenarioFile varied,
      Predicate<ObjectId> concerned) {
    if (varied == usual) {
      return List.of();
    }
    TrialRun expected = usual == file ? calm.run() : runner.run(whole.under(usual));
    TrialRun actual = runner.run(whole.under(varied));
    Map<ObjectId, String> harms = new LinkedHashMap<>();
    for (ObjectId table : calm.compared()) {
      calm.comparison()
          .of(table, expected.tables(), actual.tables())
          .ifPresent(found -> harms.put(table, describe(found)));
    }
    Map<String, Long> failures = new HashMap<>();
    expected.tasks().forEach(task -> failures.put(task.name(), task.failed()));
    actual.tasks().stream()
        .filter(task -> task.failed() > failures.getOrDefault(task.name(), 0L))
        .map(task -> ObjectId.of(ObjectKind.TASK, Parser.name(task.name()).texts()))
        .forEach(task -> harms.put(task, task.name() + " fails"));
    // A source that ends with other rows, as one with a counter does, explains all that follows.
    return sources().stream()
        .filter(source -> concerned.test(source) && !harms.containsKey(source))
        .flatMap(source ->
            DataLineage.of(design).downstream(source).stream()
                .filter(harms::containsKey)
                .limit(1)
                .map(harmed ->
                    new Condition(
                        kind,
                        source,
                        source.name() + " " + demand + ". Otherwise " + harms.get(harmed) + ".")))
        .toList();
  }

  /** Gives no row count, because all the sources were disturbed in the same run. */
  private static String describe(Difference found) {
    String table = found.table().name();
    return switch (found.effect()) {
      case LOST -> "rows never reach " + table;
      case DOUBLED -> "rows reach " + table + " twice";
      case WRONG, SURPLUS -> "rows are wrong in " + table;
    };
  }

  private List<ObjectId> sources() {
    return file.scenario().feeds().stream()
        .flatMap(feed -> design.find(feed.kindFed(), Parser.name(feed.into())).stream())
        .map(DesignObject::id)
        .distinct()
        .toList();
  }
}
