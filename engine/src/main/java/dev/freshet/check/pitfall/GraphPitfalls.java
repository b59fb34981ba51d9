package dev.freshet.check.pitfall;

import static java.util.Comparator.comparingInt;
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
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Mistakes in how tasks are linked, and in the settings of a whole graph. */
final class GraphPitfalls {
  private static final long HOUR = Duration.ofHours(1).toMillis();

  private GraphPitfalls() {}

  /** A workspace's design reports these itself. */
  static void illegalGraph(Pipeline pipeline, Report report) {
    for (CheckedGraph graph : pipeline.isLoose() ? pipeline.graphs() : List.<CheckedGraph>of()) {
      List<CheckedTask> roots =
          graph.tasks().stream().filter(task -> task.isRoot() && task.tree().isPresent()).toList();
      for (CheckedTask task : roots.size() > 1 ? graph.tasks() : List.<CheckedTask>of()) {
        List<String> above =
            roots.stream()
                .filter(root -> graph.below(root).contains(task))
                .map(CheckedTask::name)
                .toList();
        if (above.size() > 1) {
          report.add(
              Rule.ILLEGAL_GRAPH,
              task.place(),
              "%s follows the roots %s. A graph may have only one, so none of them can be resumed."
                  .formatted(task.name(), String.join(" and ", above)),
              "Put them under one root, or join the graphs with a stream.");
          break;
        }
      }
      graph.tasks().stream()
          .filter(task -> !task.parents().contains(task.id()) && graph.below(task).contains(task))
          .max(comparingInt(CheckedTask::changedAt))
          .ifPresent(task ->
              report.add(
                  Rule.ILLEGAL_GRAPH,
                  lastChange(task, pipeline),
                  task.name()
                      + " waits for itself through a cycle, so its graph cannot be resumed.",
                  "Remove one of the links."));
    }
  }

  private static Span lastChange(CheckedTask task, Pipeline pipeline) {
    return pipeline.script().steps().stream()
        .filter(step -> step.index() == task.changedAt())
        .map(BodyStep::opening)
        .findFirst()
        .orElse(task.place());
  }

  static void unorderedTasks(Pipeline pipeline, Report report) {
    Map<ObjectId, Set<CheckedTask>> writers = new HashMap<>();
    for (CheckedTask task : pipeline.tasks()) {
      task.body().steps().stream()
          .flatMap(step -> step.writes().stream())
          .filter(table -> !task.body().makesTemporary(table))
          .forEach(table -> writers.computeIfAbsent(table, _ -> new LinkedHashSet<>()).add(task));
    }
    for (CheckedTask reader : pipeline.tasks()) {
      Set<ObjectId> seen = new HashSet<>();
      for (BodyStep step : reader.body().steps()) {
        for (ObjectId table : step.reads()) {
          Set<CheckedTask> others = writers.getOrDefault(table, Set.of());
          if (seen.add(table) && !others.contains(reader) && !reader.body().makesTemporary(table)) {
            others.stream()
                .filter(writer -> races(writer, reader, pipeline))
                .findFirst()
                .ifPresent(writer -> unordered(writer, reader, table, step, pipeline, report));
          }
        }
      }
    }
  }

  private static boolean races(CheckedTask writer, CheckedTask reader, Pipeline pipeline) {
    CheckedGraph graph = pipeline.graphOf(reader);
    if (pipeline.isSwitchedOff(writer) || pipeline.isSwitchedOff(reader)) {
      return false;
    } else if (graph.equals(pipeline.graphOf(writer))) {
      return !graph.precedes(writer, reader)
          && !graph.precedes(reader, writer)
          && !(writer.asksPredecessors() && reader.asksPredecessors());
    }
    Schedule first = cron(pipeline.graphOf(writer), pipeline).orElse(null);
    Schedule second = cron(graph, pipeline).orElse(null);
    return first != null && second != null && followsClosely(first, second);
  }

  private static Optional<Schedule> cron(CheckedGraph graph, Pipeline pipeline) {
    return graph.root().flatMap(root -> Cron.of(root, pipeline)).map(Cron::schedule);
  }

  /** Whether two schedules keep step, with the second at most an hour behind. */
  private static boolean followsClosely(Schedule first, Schedule second) {
    long leading = first.next(0, Cron.EPOCH);
    long trailing = leading == Long.MAX_VALUE ? leading : second.next(0, leading - 1);
    if (trailing - leading > HOUR || trailing == Long.MAX_VALUE) {
      return false;
    }
    long period = first.next(0, leading) - leading;
    return period == second.next(0, trailing) - trailing && trailing - leading <= period / 2;
  }

  private static void unordered(
      CheckedTask writer,
      CheckedTask reader,
      ObjectId table,
      BodyStep step,
      Pipeline pipeline,
      Report report) {
    boolean siblings = pipeline.graphOf(reader).equals(pipeline.graphOf(writer));
    Report.Entry entry =
        report.add(
            Rule.UNORDERED_TASKS,
            step.mentionOf(table),
            "%s reads %s, but %s %s, which writes it. Whenever that is slow, this works on old rows."
                .formatted(
                    reader.name(),
                    table.name(),
                    siblings ? "does not wait for" : "only the clock puts it after",
                    writer.name()),
            "Run %s AFTER %s.".formatted(reader.name(), writer.name()));
    Create.Clause<List<Name>> after = reader.tree().map(Create.Task::after).orElse(null);
    if (siblings
        && after != null
        && (!pipeline.isLoose() || writer.changedAt() < reader.changedAt())) {
      entry.fix(
          "Run it after " + writer.name(),
          SourceEdit.after(after.span(), ", " + reader.scope().nameOf(writer.id())));
    }
  }

  static void overlapRace(Pipeline pipeline, Report report) {
    for (CheckedGraph graph : pipeline.graphs()) {
      for (Setting name : List.of(Setting.ALLOW_OVERLAPPING_EXECUTION, Setting.OVERLAP_POLICY)) {
        graph
            .root()
            .flatMap(root -> pipeline.inventory().property(root.id(), name))
            .filter(property -> property.value().text().matches("(?i)TRUE|ALLOW_.*"))
            .ifPresent(property ->
                scratchTable(graph)
                    .ifPresent(table ->
                        report
                            .add(
                                Rule.OVERLAP_RACE,
                                property.span(),
                                "Runs of this graph may overlap, and one then empties %s while another needs its rows."
                                    .formatted(table.name()),
                                "Forbid overlap, or give each run a temporary table.")
                            .fix(
                                "Forbid overlap",
                                new SourceEdit(
                                    property.value().span(),
                                    name == Setting.OVERLAP_POLICY ? "NO_OVERLAP" : "FALSE"))));
      }
    }
  }

  private static Optional<ObjectId> scratchTable(CheckedGraph graph) {
    Set<ObjectId> read = graph.steps().flatMap(step -> step.reads().stream()).collect(toSet());
    return graph.tasks().stream()
        .flatMap(task ->
            task.body().steps().stream()
                .flatMap(step -> step.writes().stream().filter(step::empties))
                .filter(table -> read.contains(table) && !task.body().makesTemporary(table)))
        .findFirst();
  }

  static void silentFailure(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    for (CheckedGraph graph :
        inventory.all(ObjectKind.ALERT).isEmpty() ? pipeline.graphs() : List.<CheckedGraph>of()) {
      graph
          .root()
          .filter(root ->
              root.tree().isPresent()
                  && (root.when().isPresent() || pipeline.schedule(root).isPresent()))
          .filter(root -> inventory.property(root.id(), Setting.ERROR_INTEGRATION).isEmpty())
          .filter(_ -> graph.tasks().stream().noneMatch(CheckedTask::isFinalizer))
          .flatMap(root -> inventory.find(root.graphObject().orElse(root.id())))
          .ifPresent(carrier ->
              report.add(
                  Rule.SILENT_FAILURE,
                  carrier.definition().header().name().span(),
                  "Nobody is told when %s fails, times out or suspends itself."
                      .formatted(carrier.name()),
                  "Add an ERROR_INTEGRATION, a finalizer or an alert."));
    }
  }
}
