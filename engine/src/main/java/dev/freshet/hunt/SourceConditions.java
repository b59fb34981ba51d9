package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.TableFlows;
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
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Finds the conditions on which a pass depends, with two extra runs: one that reloads the sources,
 * and one in which rows arrive late.
 */
final class SourceConditions {
  private static final double LATE_SHARE = 0.3;
  private static final int NAMED = 5;

  private final Design design;
  private final TrialRunner runner;
  private final DesignPart whole;
  private final CalmRun calm;
  private final ScenarioFile file;
  private final ShortSettle settle;

  /** The tables that late rows had no time to reach. */
  private final List<String> behind = new ArrayList<>();

  SourceConditions(TrialRunner runner, DesignPart whole, CalmRun calm, ShortSettle settle) {
    this.settle = settle;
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
        this::passesOnAReload,
        _ -> true);
  }

  /**
   * All the sources are reloaded at once. Where a stream shows that, a table that is only joined to
   * it is not to blame.
   */
  private boolean passesOnAReload(ObjectId source, ObjectId harmed) {
    DataLineage lineage = DataLineage.of(design);
    List<ObjectId> streams =
        lineage.upstream(harmed).stream().filter(TableFlows.of(design)::isStream).toList();
    return source.family() == ObjectKind.TABLE
        && (streams.isEmpty()
            || !Collections.disjoint(streams, Set.copyOf(lineage.downstream(source))));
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
        "in-order",
        "never gets rows out of order",
        inOrder,
        inOrder.addingAll(delays),
        (_, _) -> true,
        this::hadTimeToCatchUp);
  }

  /** What {@link #ofOrder} could not tell. */
  List<String> omissions() {
    return behind.isEmpty()
        ? List.of()
        : List.of(
            "Rows out of order in "
                + Words.some(behind, NAMED)
                + ", since the scenario settles for less than a period of their tasks");
  }

  private boolean hadTimeToCatchUp(ObjectId table) {
    boolean had = settle.lackingFor(table).isZero();
    if (!had) {
      behind.add(table.name());
    }
    return had;
  }

  private List<Condition> conditions(
      String kind,
      String demand,
      ScenarioFile usual,
      ScenarioFile varied,
      BiPredicate<ObjectId, ObjectId> concerned,
      Predicate<ObjectId> judged) {
    if (varied == usual) {
      return List.of();
    }
    TrialRun expected = usual == file ? calm.run() : runner.run(whole.under(usual));
    TrialRun actual = runner.run(whole.under(varied));
    Map<ObjectId, String> harms = new LinkedHashMap<>();
    for (ObjectId table : calm.compared()) {
      calm.comparison()
          .of(table, expected.tables(), actual.tables())
          .filter(_ -> judged.test(table))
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
        .filter(source -> !harms.containsKey(source))
        .flatMap(source ->
            DataLineage.of(design).downstream(source).stream()
                .filter(harmed -> harms.containsKey(harmed) && concerned.test(source, harmed))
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
