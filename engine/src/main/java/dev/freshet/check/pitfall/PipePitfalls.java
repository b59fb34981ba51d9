package dev.freshet.check.pitfall;

import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.design.DesignObject;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;

/** Deployments that stop a pipe without an error, or make it load its files again. */
final class PipePitfalls {
  private PipePitfalls() {}

  static void stageReplaced(Pipeline pipeline, Report report) {
    for (DesignObject pipe : pipeline.inventory().all(ObjectKind.PIPE)) {
      if (pipe.body().orElse(null) instanceof Dml.Load load && load.from().name() != null) {
        ObjectId stage = pipe.innerScope().resolve(ObjectKind.STAGE, load.from().name());
        pipeline.bodies().forEach(body -> stageReplaced(stage, pipe, body, false, report));
        stageReplaced(stage, pipe, pipeline.script(), true, report);
      }
    }
  }

  private static void stageReplaced(
      ObjectId stage, DesignObject pipe, Body body, boolean isScript, Report report) {
    for (BodyStep step : body.steps()) {
      if (!step.isAbout(stage) || !cutsOffPipes(step)) {
        continue;
      }
      List<BodyStep> later = body.after(step).filter(other -> other.creates(pipe.id())).toList();
      boolean hasPipeBefore =
          !isScript
              || body.before(step)
                  .anyMatch(other ->
                      other.creates(pipe.id()) && other.span().source() == step.span().source());
      if (later.isEmpty() && hasPipeBefore) {
        stopped(step, "This", stage, pipe, report);
      } else if (isScript && !later.isEmpty() && body.keepsOnSecondRun(later)) {
        stopped(step, "On a second deployment this", stage, pipe, report);
      }
    }
  }

  private static boolean cutsOffPipes(BodyStep step) {
    return step.creates(Create.Mode.OR_REPLACE)
        || step.statement() instanceof Ddl.Drop
        || (step.statement() instanceof Ddl.Alter alter
            && alter.alterations().stream()
                .anyMatch(change ->
                    change instanceof Alteration.Rename
                        || PropertyReader.touches(change, Setting.URL)));
  }

  private static void stopped(
      BodyStep step, String opening, ObjectId stage, DesignObject pipe, Report report) {
    Report.Entry entry =
        report.add(
            Rule.STAGE_REPLACED,
            step.opening(),
            "%s cuts %s off from %s. The pipe then loads nothing more, and gives no error."
                .formatted(opening, pipe.name(), stage.name()),
            "Create the stage with IF NOT EXISTS. If it must change, create the pipe again after"
                + " it.");
    if (step.statement() instanceof Create create) {
      entry.fix("Use IF NOT EXISTS", ScriptPitfalls.keepIfExists(create.header(), report));
    }
  }

  static void replacedPipeRefreshed(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodiesAndScript()) {
      for (BodyStep step : body.steps()) {
        ObjectId pipe = step.subject().filter(id -> id.family() == ObjectKind.PIPE).orElse(null);
        if (pipe != null
            && refreshesAll(step)
            && body.before(step).anyMatch(earlier -> forgets(earlier, pipe, body))) {
          report.add(
              Rule.LOADED_TWICE,
              step.opening(),
              "%s was made anew and has forgotten its files, so this loads those of the last 7 days again."
                  .formatted(pipe.name()),
              "Give REFRESH a MODIFIED_AFTER with the time at which the old pipe stopped.");
        }
      }
    }
  }

  private static boolean refreshesAll(BodyStep step) {
    return step.statement() instanceof Ddl.Alter alter
        && alter.alterations().getFirst() instanceof Alteration.Refresh refresh
        && refresh.options().stream()
            .noneMatch(option -> option.name().text().equals("MODIFIED_AFTER"));
  }

  /**
   * A script that also makes the pipe's table anew starts from nothing, and loads nothing twice.
   */
  private static boolean forgets(BodyStep step, ObjectId pipe, Body body) {
    boolean isReplaced =
        step.creates(Create.Mode.OR_REPLACE)
            || body.before(step)
                .anyMatch(
                    earlier -> earlier.statement() instanceof Ddl.Drop && earlier.isAbout(pipe));
    return step.creates(pipe)
        && isReplaced
        && step.statement() instanceof Create.Pipe(_, Dml.Load load, _)
        && body.steps().stream()
            .noneMatch(other ->
                other.empties(step.scope().inside(pipe).resolve(ObjectKind.TABLE, load.table())));
  }
}
