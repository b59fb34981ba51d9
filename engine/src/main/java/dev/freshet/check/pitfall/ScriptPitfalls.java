package dev.freshet.check.pitfall;

import static java.util.Collections.disjoint;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedGraph;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.Reference;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Mistakes in the order and manner of a deployment. A workspace has no such script. */
final class ScriptPitfalls {
  private ScriptPitfalls() {}

  static void createdTooLate(Pipeline pipeline, Report report) {
    Map<ObjectId, BodyStep> firstCreations = new HashMap<>();
    for (BodyStep step : pipeline.script().steps()) {
      if (step.statement() instanceof Create) {
        step.subject().ifPresent(id -> firstCreations.putIfAbsent(id, step));
      }
    }
    for (BodyStep step : pipeline.script().steps()) {
      for (Reference need : step.place().block() == null ? needs(step) : List.<Reference>of()) {
        BodyStep creation = firstCreations.get(need.target());
        if (creation == null
            || creation.index() <= step.index()
            || creation.span().source() != step.span().source()) {
          continue;
        }
        firstCreations.remove(need.target());
        Report.Entry entry =
            report.add(
                Rule.CREATED_TOO_LATE,
                step.statement() instanceof Create ? Severity.ERROR : Severity.WARNING,
                need.span(),
                "%s is created only on line %s, so a first deployment stops here."
                    .formatted(need.target().name(), creation.span().line()),
                "Create it before it is used.");
        if (step.statement()
                instanceof Ddl.Alter(Ddl.Target(_, Name name, _), _, List<Alteration> changes, _)
            && changes.getFirst() instanceof Alteration.Suspend) {
          entry.fix("Add IF EXISTS", SourceEdit.before(name.span(), "IF EXISTS "));
        } else if (step.scope().equals(creation.scope()) && creation.place().block() == null) {
          entry.fix(
              "Move this after " + need.target().name(),
              SourceEdit.removeStatement(step.span()),
              SourceEdit.statementAfter(creation.span(), report.written(step.span())));
        }
      }
    }
  }

  /** What must exist for a statement to succeed. */
  private static List<Reference> needs(BodyStep step) {
    List<Reference> all = Reference.in(step.statement(), step.scope());
    return switch (step.statement()) {
      case Create.Graph _ ->
          all.stream().filter(use -> use.target().family() == ObjectKind.TASK).toList();
      case Create.Task _ ->
          all.stream()
              .filter(
                  use -> use.use() == Reference.Use.AFTER || use.use() == Reference.Use.FINALIZE)
              .toList();
      case Create.ChangeStream _, Create.View _, Create.Table _, Dml.Insert _, Dml.Merge _ ->
          all.stream().filter(use -> use.use() != Reference.Use.MENTION).toList();
      case Ddl.Alter alter when !alter.ifExists() && alter.target().kind() == ObjectKind.TASK ->
          all;
      default -> List.of();
    };
  }

  static void streamReplaced(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      replacedStreams(task.body(), pipeline)
          .forEach(step -> replaced(step, Severity.WARNING, "Each run", report));
    }
    Body script = pipeline.script();
    // A script that keeps its tables is meant to be run again.
    boolean keepsTables =
        script.steps().stream()
            .anyMatch(step ->
                (step.statement() instanceof Create.Table && keeps(step))
                    || step.creates(Create.Mode.OR_ALTER));
    for (BodyStep step : replacedStreams(script, pipeline)) {
      ObjectId id = step.subject().orElseThrow();
      Set<ObjectId> under = pipeline.inventory().under(id);
      List<BodyStep> sources =
          script
              .before(step)
              .filter(earlier ->
                  earlier.statement() instanceof Create.Table && !disjoint(earlier.writes(), under))
              .toList();
      boolean again =
          sources.isEmpty() ? keepsTables : sources.stream().allMatch(ScriptPitfalls::keeps);
      if (!step.runsOnce()) {
        replaced(
            step, again ? Severity.WARNING : Severity.HINT, "Running this script again", report);
      } else if (script.before(step).anyMatch(earlier -> earlier.creates(id))) {
        replaced(step, Severity.HINT, "This", report);
      }
    }
  }

  private static boolean keeps(BodyStep step) {
    return step.creates(Create.Mode.IF_NOT_EXISTS) || step.creates(Create.Mode.OR_ALTER);
  }

  /** A stream whose source was just replaced has to be made anew, and so is left out in a task. */
  private static List<BodyStep> replacedStreams(Body body, Pipeline pipeline) {
    return body.steps().stream()
        .filter(
            step -> step.statement() instanceof Create.ChangeStream stream && stream.at() == null)
        .filter(step ->
            step.creates(Create.Mode.OR_REPLACE)
                || body.before(step)
                    .anyMatch(earlier ->
                        earlier.statement() instanceof Ddl.Drop
                            && earlier.subject().equals(step.subject())))
        .filter(step ->
            body.before(step)
                .noneMatch(earlier ->
                    (earlier.creates(Create.Mode.OR_REPLACE)
                            || earlier.statement() instanceof Ddl.Drop)
                        && earlier
                            .subject()
                            .filter(
                                pipeline.inventory().under(step.subject().orElseThrow())::contains)
                            .isPresent()))
        .toList();
  }

  private static void replaced(BodyStep step, Severity severity, String occasion, Report report) {
    Create.Header header = ((Create) step.statement()).header();
    boolean initialRows =
        header
            .property("SHOW_INITIAL_ROWS")
            .filter(flag -> flag.value().text().equalsIgnoreCase("TRUE"))
            .isPresent();
    Report.Entry entry =
        report.add(
            Rule.STREAM_REPLACED,
            severity,
            header.span(),
            "%s makes %s anew, so %s."
                .formatted(
                    occasion,
                    header.name().last(),
                    initialRows
                        ? "the whole table is delivered again"
                        : "the changes that wait in it are lost"),
            "Create it with IF NOT EXISTS, or carry its offset over with AT (STREAM => ...).");
    if (step.creates(Create.Mode.OR_REPLACE)) {
      entry.fix("Use IF NOT EXISTS", keepIfExists(header, report));
    }
  }

  static SourceEdit keepIfExists(Create.Header header, Report report) {
    return new SourceEdit(
        header.span(),
        "CREATE "
            + header.keywords().text()
            + " IF NOT EXISTS "
            + report.written(header.name().span()));
  }

  static void firstRowsMissed(Pipeline pipeline, Report report) {
    Body script = pipeline.script();
    for (BodyStep step : script.steps()) {
      if (step.statement() instanceof Create.ChangeStream stream
          && stream.at() == null
          && stream.header().property("SHOW_INITIAL_ROWS").isEmpty()) {
        ObjectId source = step.scope().resolve(stream.sourceKind(), stream.source());
        if (script.before(step).anyMatch(earlier -> earlier.fills(source))
            && script.steps().stream()
                .noneMatch(load -> !load.writes().isEmpty() && load.reads().contains(source))) {
          report
              .add(
                  Rule.FIRST_ROWS_MISSED,
                  stream.header().name().span(),
                  "%s has rows before %s is created, and the stream never returns those."
                      .formatted(source.name(), stream.header().name().last()),
                  "Set SHOW_INITIAL_ROWS, or load the target once.")
              .fix(
                  "Show initial rows",
                  SourceEdit.property(stream.header(), stream.span(), "SHOW_INITIAL_ROWS", "TRUE"));
        }
      }
    }
  }

  static void leftSuspended(Pipeline pipeline, Report report) {

    if (!pipeline.isLoose() || mayRunUnseen(pipeline, "RESUME")) {
      return;
    }
    for (CheckedGraph graph : pipeline.graphs()) {
      CheckedTask root = graph.root().orElse(null);
      if (root != null && pipeline.isSwitchedOff(root)) {
        continue;
      }
      List<CheckedTask> forgotten =
          graph.tasks().stream()
              .filter(task -> task.resumedBy().isEmpty() && !pipeline.isSwitchedOff(task))
              .filter(task -> !task.isRoot() || startsByItself(task, pipeline))
              .toList();
      if (root != null && root.graphObject().isPresent()) {
        if (forgotten.contains(root)) {
          graphObjectLeftSuspended(root.graphObject().orElseThrow(), pipeline, report);
        }
      } else if (root != null && forgotten.contains(root)) {
        BodyStep last = pipeline.script().steps().getLast();
        Report.Entry entry =
            report.add(
                Rule.LEFT_SUSPENDED,
                root.place(),
                "The script leaves %s suspended, so it never runs.".formatted(root.name()),
                "Resume the tasks below it, and then the task itself.");
        if (last.place().block() == null) {
          entry.fix(
              "Resume it at the end",
              SourceEdit.statementAfter(
                  last.span(),
                  "SELECT SYSTEM$TASK_DEPENDENTS_ENABLE("
                      + Identifiers.literal(last.scope().nameOf(root.id()))
                      + ")"));
        }
      } else {
        forgotten.forEach(task -> childLeftSuspended(task, root, report));
      }
    }
  }

  /** Whether the script has a statement that cannot be read, and may be one with a keyword. */
  private static boolean mayRunUnseen(Pipeline pipeline, String keyword) {
    return pipeline.script().steps().stream()
        .anyMatch(step ->
            (step.statement() instanceof Command.ExecuteImmediate run && run.parsed() == null)
                || (step.statement() instanceof Statement.Unreadable
                    && step.span().text().toUpperCase(Locale.ROOT).contains(keyword)));
  }

  private static void graphObjectLeftSuspended(ObjectId graph, Pipeline pipeline, Report report) {
    BodyStep last = pipeline.script().steps().getLast();
    Report.Entry entry =
        report.add(
            Rule.LEFT_SUSPENDED,
            pipeline.inventory().find(graph).orElseThrow().definition().header().name().span(),
            "The script leaves %s suspended, so it never runs.".formatted(graph.name()),
            "COMMIT the graph, and then RESUME it.");
    if (last.place().block() == null) {
      String alter = "ALTER TASK GRAPH " + last.scope().nameOf(graph);
      entry.fix(
          "Commit and resume it at the end",
          SourceEdit.statementAfter(last.span(), alter + " COMMIT;\n" + alter + " RESUME"));
    }
  }

  private static boolean startsByItself(CheckedTask root, Pipeline pipeline) {
    return root.tree().isEmpty() || root.when().isPresent() || pipeline.schedule(root).isPresent();
  }

  private static void childLeftSuspended(
      CheckedTask task, @Nullable CheckedTask root, Report report) {
    Report.Entry entry =
        report.add(
            Rule.LEFT_SUSPENDED,
            task.place(),
            "The script leaves %s suspended, so its graph succeeds without it."
                .formatted(task.name()),
            "Resume it before its root.");
    Optional.ofNullable(root)
        .flatMap(CheckedTask::resumedBy)
        .filter(resume -> resume.index() > task.changedAt())
        .ifPresent(resume ->
            entry.fix(
                "Resume " + task.name(),
                SourceEdit.statementBefore(
                    resume.span(), "ALTER TASK " + resume.scope().nameOf(task.id()) + " RESUME")));
  }

  static void uncommittedEdit(Pipeline pipeline, Report report) {
    if (mayRunUnseen(pipeline, "COMMIT")) {
      return;
    }
    pipeline
        .uncommittedEdits()
        .forEach((graph, edit) -> {
          BodyStep last = pipeline.script().steps().getLast();
          Report.Entry entry =
              report.add(
                  Rule.UNCOMMITTED_EDIT,
                  edit.opening(),
                  "No COMMIT of %s follows this edit, so the graph runs without it."
                      .formatted(graph.name()),
                  "COMMIT the graph after its last edit. Until then, anyone's COMMIT puts the edit"
                      + " into effect.");
          if (last.place().block() == null && last.span().source() == edit.span().source()) {
            entry.fix(
                "Commit it at the end",
                SourceEdit.statementAfter(
                    last.span(), "ALTER TASK GRAPH " + last.scope().nameOf(graph) + " COMMIT"));
          }
        });
  }

  static void orphanedTask(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.isLoose() ? pipeline.tasks() : List.<CheckedTask>of()) {
      BodyStep cause = task.orphanedBy().orElse(null);
      if (cause != null) {
        report.add(
            Rule.ORPHANED_TASK,
            cause.opening(),
            "This cuts the link from %s to %s, which then never runs."
                .formatted(cause.subject().orElseThrow().name(), task.name()),
            "Change the parent with CREATE OR ALTER, or link the child again with ADD AFTER.");
      }
    }
  }
}
