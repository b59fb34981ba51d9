package dev.freshet.check.pitfall;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Streams with too many consumers, or too few. */
final class ConsumerPitfalls {
  private static final String EXTENSION = Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS.name();
  private static final int DEFAULT_EXTENSION =
      Integer.parseInt(Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS.defaultValue());
  private static final int LONGEST_EXTENSION = 90;
  private static final long DAY = Duration.ofDays(1).toMillis();

  private ConsumerPitfalls() {}

  static void sharedStream(Pipeline pipeline, Report report) {
    pipeline
        .consumers()
        .forEach((stream, all) -> {
          List<CheckedTask> tasks =
              all.stream()
                  .filter(task -> !pipeline.isSwitchedOff(task) && !isManual(task, pipeline))
                  .toList();
          for (CheckedTask task : tasks.stream().skip(1).toList()) {
            CheckedTask first = tasks.getFirst();
            if (first.asksPredecessors() && task.asksPredecessors()) {
              continue;
            }
            BodyStep step =
                task.body().steps().stream()
                    .filter(each -> each.consumes().contains(stream))
                    .findFirst()
                    .orElseThrow();
            Report.Entry entry =
                report.add(
                    Rule.SHARED_STREAM,
                    step.mentionOf(stream),
                    "%s and %s both consume %s. Each change reaches only the one that runs first."
                        .formatted(first.name(), task.name(), stream.name()),
                    "Give each task a stream of its own.");
            ownStream(task, stream, pipeline.inventory(), report)
                .ifPresent(edits -> entry.fix("Give " + task.name() + " its own stream", edits));
          }
        });
  }

  private static boolean isManual(CheckedTask task, Pipeline pipeline) {
    return task.isRoot()
        && task.tree().isPresent()
        && task.when().isEmpty()
        && pipeline.schedule(task).isEmpty()
        && pipeline.graphOf(task).tasks().size() == 1;
  }

  /** Copies the stream, if the task's own text is all that would have to change. */
  private static Optional<List<SourceEdit>> ownStream(
      CheckedTask task, ObjectId stream, Inventory inventory, Report report) {
    DesignObject original = inventory.find(stream).orElse(null);
    ObjectId copy = stream.named(stream.name() + "_FOR_" + task.name());
    List<Reference> uses =
        task.tree().stream()
            .flatMap(tree -> Reference.in(tree, task.scope()).stream())
            .filter(reference -> reference.target().equals(stream))
            .toList();
    if (original == null
        || inventory.find(copy).isPresent()
        || uses.stream().noneMatch(reference -> reference.use() == Reference.Use.READ_IN_DML)) {
      return Optional.empty();
    }
    String name = Scope.spell(copy.name());
    Span whole = original.span();
    Span old = original.definition().header().name().parts().getLast().span();
    List<SourceEdit> edits =
        new ArrayList<>(
            uses.stream().map(reference -> new SourceEdit(reference.span(), name)).toList());
    edits.add(
        SourceEdit.statementAfter(
            whole,
            report.written(whole.source().span(whole.start(), old.start()))
                + name
                + report.written(whole.source().span(old.end(), whole.end()))));
    return Optional.of(edits);
  }

  static void neverConsumed(Pipeline pipeline, Report report) {
    if (pipeline.bodies().stream().anyMatch(Body::opaque)
        || (!pipeline.isLoose() && pipeline.script().opaque())) {
      return;
    }
    Inventory inventory = pipeline.inventory();
    Set<ObjectId> used = new HashSet<>();
    pipeline.steps().forEach(step -> used.addAll(step.consumes()));
    pipeline
        .tasks()
        .forEach(task ->
            task.tested().forEach(name -> used.add(inventory.relation(name, task.scope()))));
    // Scripts without tasks may be one part of a project whose consumers are in another.
    boolean unsure =
        pipeline.isLoose()
            && (pipeline.tasks().isEmpty()
                || pipeline.script().steps().stream()
                    .anyMatch(step -> step.statement() instanceof Statement.Unreadable));
    for (DesignObject stream : inventory.all(ObjectKind.STREAM)) {
      if (!used.contains(stream.id())) {
        report.add(
            Rule.STALE_STREAM,
            unsure ? Severity.HINT : Severity.WARNING,
            stream.definition().header().name().span(),
            "Nothing consumes %s, so it goes stale after %s days and its changes are lost."
                .formatted(stream.name(), daysOfLife(stream.id(), inventory)),
            "Read it in a task's INSERT or MERGE, or drop it.");
      }
    }
  }

  static void consumedTooSeldom(Pipeline pipeline, Report report) {
    Map<Schedule, Long> gaps = new HashMap<>();
    Inventory inventory = pipeline.inventory();
    pipeline
        .consumers()
        .forEach((stream, tasks) -> {
          long gap =
              tasks.stream()
                  .mapToLong(task ->
                      pipeline
                          .graphOf(task)
                          .root()
                          .flatMap(pipeline::schedule)
                          .map(schedule ->
                              gaps.computeIfAbsent(
                                  schedule, _ -> schedule.longestGapMillis(Cron.EPOCH)))
                          .orElse(0L))
                  .min()
                  .orElseThrow();
          int life = daysOfLife(stream, inventory);
          if (gap <= life * DAY || gap == Long.MAX_VALUE) {
            return;
          }
          DesignObject source =
              inventory.under(stream).stream().findFirst().flatMap(inventory::find).orElse(null);
          CheckedTask root = pipeline.graphOf(tasks.getFirst()).root().orElseThrow();
          long days = Math.ceilDiv(gap, DAY);
          Report.Entry entry =
              report.add(
                  Rule.STALE_STREAM,
                  source == null ? Severity.HINT : Severity.WARNING,
                  inventory.property(root.id(), Setting.SCHEDULE).orElseThrow().span(),
                  "Up to %s days pass between runs, but %s goes stale after %s, and its changes are lost."
                      .formatted(days, stream.name(), life),
                  "Run more often, or raise " + EXTENSION + " on the source.");
          if (days < LONGEST_EXTENSION
              && source != null
              && source.definition() instanceof Create.Table table
              && table.query() == null) {
            long wanted = Math.min(LONGEST_EXTENSION, days + DEFAULT_EXTENSION);
            entry.fix(
                "Keep changes for " + wanted + " days",
                SourceEdit.property(
                    table.header(), table.span(), EXTENSION, String.valueOf(wanted)));
          }
        });
  }

  private static int daysOfLife(ObjectId stream, Inventory inventory) {
    return inventory.under(stream).stream()
        .filter(
            id -> inventory.find(id).filter(object -> object.kind() == ObjectKind.VIEW).isEmpty())
        .mapToInt(table ->
            Math.max(
                days(table, Setting.DATA_RETENTION_TIME_IN_DAYS, inventory),
                days(table, Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS, inventory)))
        .min()
        .orElse(DEFAULT_EXTENSION);
  }

  private static int days(ObjectId table, Setting setting, Inventory inventory) {
    return inventory
        .inherited(table, setting)
        .filter(days -> days.matches("\\d{1,4}"))
        .map(Integer::valueOf)
        .orElse(Integer.parseInt(setting.defaultValue()));
  }
}
