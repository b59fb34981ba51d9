package dev.freshet.check.pitfall;

import static java.util.Collections.disjoint;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedGraph;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.query.analysis.PartialEvaluator;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A WHEN that is always true, too often false, or missing. */
final class ConditionPitfalls {

  private ConditionPitfalls() {}

  static void whenNotConsumed(Pipeline pipeline, Report report) {
    for (CheckedGraph graph : pipeline.graphs()) {
      if (!graph.isFullyKnown() || mayReadAnUnknownView(graph, pipeline)) {
        continue;
      }
      Set<ObjectId> settled =
          graph
              .steps()
              .flatMap(step -> step.consumes().stream())
              .collect(toCollection(HashSet::new));
      for (CheckedTask task : graph.tasks()) {
        for (Name name : task.tested()) {
          ObjectId stream = pipeline.inventory().relation(name, task.scope());
          boolean known =
              pipeline.inventory().find(stream).isPresent()
                  || (pipeline.isLoose() && !report.has(Rule.UNDEFINED_OBJECT, name.span()));
          if (known
              && pipeline.inventory().isStream(stream)
              && !conditionHolds(task, Set.of(), pipeline)
              && settled.add(stream)) {
            report.add(
                Rule.WHEN_NOT_CONSUMED,
                name.span(),
                "%s waits for %s, which its graph never consumes. After the first change it runs, and is billed, every time, and the stream goes stale."
                    .formatted(task.name(), stream.name()),
                "Read the stream in an INSERT or a MERGE, if only with WHERE FALSE.");
          }
        }
      }
    }
  }

  private static boolean mayReadAnUnknownView(CheckedGraph graph, Pipeline pipeline) {
    Inventory inventory = pipeline.inventory();
    Set<ObjectId> written = graph.steps().flatMap(step -> step.writes().stream()).collect(toSet());
    return graph
        .steps()
        .filter(step -> !step.writes().isEmpty())
        .flatMap(step -> step.reads().stream())
        .anyMatch(id ->
            inventory.find(id).isEmpty()
                && !inventory.isStream(id)
                && !written.contains(id)
                && pipeline.streamsOn(id).isEmpty());
  }

  private static boolean conditionHolds(
      CheckedTask task, Set<ObjectId> withData, Pipeline pipeline) {
    return task.when()
        .map(pipeline.inventory().analyses()::termOf)
        .filter(given(withData, task, pipeline)::isTrue)
        .isPresent();
  }

  /** Evaluates a task's WHEN when some streams have data and no other has. */
  private static PartialEvaluator given(
      Set<ObjectId> withData, CheckedTask task, Pipeline pipeline) {
    Inventory inventory = pipeline.inventory();
    Map<Term, Boolean> tests = new IdentityHashMap<>();
    for (Expr expr : task.when().map(Trees::expressions).orElse(List.of())) {
      CheckedTask.streamTestedBy(expr)
          .ifPresent(name ->
              tests.put(
                  inventory.analyses().termOf(expr),
                  withData.contains(inventory.relation(name, task.scope()))));
    }
    return new PartialEvaluator(tests::get);
  }

  static void whenSkipsStream(Pipeline pipeline, Report report) {
    for (CheckedGraph graph : pipeline.graphs()) {
      if (!graph.isFullyKnown() || graph.tasks().stream().anyMatch(CheckedTask::asksPredecessors)) {
        continue;
      }
      Set<ObjectId> told = new HashSet<>();
      for (CheckedTask gate : graph.tasks()) {
        Expr when = gate.when().orElse(null);
        if (when == null || gate.tested().isEmpty()) {
          continue;
        }
        List<ObjectId> starved =
            streamsFromOutside(gate, graph, pipeline).stream()
                .filter(stream -> !told.contains(stream))
                .filter(stream ->
                    given(withTwins(stream, pipeline), gate, pipeline)
                        .isFalse(pipeline.inventory().analyses().termOf(when)))
                .toList();
        told.addAll(starved);
        if (!starved.isEmpty()
            && !report.has(Rule.WHEN_NOT_CONSUMED, when.span())
            && !report.has(Rule.UNDEFINED_OBJECT, when.span())) {
          starves(gate, when, starved, pipeline, report);
        }
      }
    }
  }

  /** A stream, and the others on its sources, which have data whenever it has new rows. */
  private static Set<ObjectId> withTwins(ObjectId stream, Pipeline pipeline) {
    return Stream.concat(
            Stream.of(stream),
            pipeline.inventory().under(stream).stream()
                .limit(1)
                .flatMap(source -> pipeline.streamsOn(source).stream()))
        .collect(toSet());
  }

  /** The streams that a task and those below it consume, and that something else gives rows. */
  private static List<ObjectId> streamsFromOutside(
      CheckedTask top, CheckedGraph graph, Pipeline pipeline) {
    List<BodyStep> steps =
        Stream.concat(Stream.of(top), graph.below(top).stream())
            .flatMap(task -> task.body().steps().stream())
            .toList();
    Set<ObjectId> written =
        steps.stream()
            .flatMap(step ->
                step.writes().stream()
                    .filter(table -> step.fills(table) || step.statement() instanceof Dml.Update))
            .collect(toSet());
    return steps.stream()
        .flatMap(step -> step.consumes().stream())
        .distinct()
        .filter(stream -> {
          Set<ObjectId> under = pipeline.inventory().under(stream);
          return !under.isEmpty() && disjoint(under, written);
        })
        .toList();
  }

  private static void starves(
      CheckedTask gate, Expr when, List<ObjectId> starved, Pipeline pipeline, Report report) {
    Report.Entry entry =
        report.add(
            Rule.WHEN_SKIPS_STREAM,
            when.span(),
            "While only %s has rows, %s is skipped with all below it, so those rows wait and may go stale."
                .formatted(
                    starved.stream().map(ObjectId::name).collect(joining(" or ")), gate.name()),
            "Test every stream that the graph consumes, joined with OR.");
    if (onlyTestsStreams(when)) {
      Stream<ObjectId> tested =
          gate.tested().stream().map(name -> pipeline.inventory().relation(name, gate.scope()));
      entry.fix(
          "Test all the streams",
          new SourceEdit(when.span(), anyHasData(Stream.concat(tested, starved.stream()), gate)));
    }
  }

  private static boolean onlyTestsStreams(Expr expr) {
    return CheckedTask.streamTestedBy(expr).isPresent()
        || (expr instanceof Expr.Binary(Expr.Operator operator, Expr left, Expr right, _)
            && (operator == Expr.Operator.AND || operator == Expr.Operator.OR)
            && onlyTestsStreams(left)
            && onlyTestsStreams(right));
  }

  private static String anyHasData(Stream<ObjectId> streams, CheckedTask task) {
    return streams
        .distinct()
        .map(stream ->
            "SYSTEM$STREAM_HAS_DATA(" + Identifiers.literal(task.scope().nameOf(stream)) + ")")
        .collect(joining(" OR "));
  }

  static void idleCost(Pipeline pipeline, Report report) {
    for (CheckedGraph graph : pipeline.graphs()) {
      CheckedTask root = graph.root().filter(task -> task.when().isEmpty()).orElse(null);
      Schedule schedule = root == null ? null : pipeline.schedule(root).orElse(null);
      if (root == null || schedule == null) {
        continue;
      }
      if (!root.body().consumed().isEmpty()) {
        Report.Entry entry =
            report.add(
                Rule.IDLE_COST,
                root.place(),
                "%s has no WHEN, so it runs and is billed even when its stream is empty."
                    .formatted(root.name()),
                "Add WHEN SYSTEM$STREAM_HAS_DATA.");
        Stream<ObjectId> streams =
            Stream.concat(
                root.body().consumed().stream(),
                streamsFromOutside(root, graph, pipeline).stream());
        root.tree()
            .ifPresent(tree ->
                entry.fix(
                    "Add WHEN",
                    SourceEdit.before(
                        tree.asKeyword(),
                        "WHEN "
                            + anyHasData(streams, root)
                            + SourceEdit.separator(tree.asKeyword()))));
      } else {
        warehouseKeptAwake(root, schedule, pipeline.inventory())
            .ifPresent(warehouse ->
                report.add(
                    Rule.IDLE_COST,
                    root.place(),
                    "%s runs too often for %s ever to suspend, so the warehouse is billed all day."
                        .formatted(root.name(), warehouse),
                    "Run it less often, lower AUTO_SUSPEND, or make the task serverless."));
      }
    }
  }

  private static Optional<String> warehouseKeptAwake(
      CheckedTask root, Schedule schedule, Inventory inventory) {
    long first = schedule.next(Cron.EPOCH, Cron.EPOCH);
    long seconds =
        first == Long.MAX_VALUE ? first : (schedule.next(Cron.EPOCH, first) - first) / 1000;
    return inventory
        .setting(root.id(), Setting.WAREHOUSE)
        .filter(name -> {
          ObjectId warehouse = ObjectId.of(ObjectKind.WAREHOUSE, List.of(name));
          String idle =
              inventory
                  .setting(warehouse, Setting.AUTO_SUSPEND)
                  .orElse(Setting.AUTO_SUSPEND.defaultValue());
          return inventory.find(warehouse).isPresent()
              && idle.matches("\\d{1,9}")
              && seconds <= Long.parseLong(idle);
        });
  }
}
