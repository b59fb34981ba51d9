package dev.freshet.check.compile;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.DeployedObjects;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Replays the DDL of loose scripts in order, and a second time if they are written for that. */
final class ScriptReplay {
  private final DeployedObjects deployed;
  private final Account account;
  private final EngineErrors refusals;
  private final Report report;
  private final Map<ObjectId, Source> definedIn = new HashMap<>();
  private final Set<ObjectId> failed = new HashSet<>();
  private final Set<String> lockedGraphs = new HashSet<>();
  private final List<BodyStep> waiting = new ArrayList<>();

  ScriptReplay(DeployedObjects deployed, Account account, EngineErrors refusals, Report report) {
    this.deployed = deployed;
    this.account = account;
    this.refusals = refusals;
    this.report = report;
  }

  void run() {
    List<BodyStep> steps = deployed.script().steps();
    try (Session admin = account.connect(Pace.INSTANT, "surroundings");
        Session session = account.connect(Pace.INSTANT, "scripts")) {
      var surroundings = new AssumedObjects(admin);
      for (BodyStep step : steps) {
        refusals.attempt(step.span(), () -> surroundings.prepareFor(step));
        replay(step, session);
      }
      // The files of a folder may be meant for another order than that of their names.
      boolean progress = true;
      while (progress) {
        progress = waiting.removeIf(step -> execute(step, session).isEmpty());
      }
      if (failed.stream().noneMatch(id -> id.family() == ObjectKind.TASK) && isRerunnable(steps)) {
        steps.stream()
            .filter(step -> taskOf(step).isPresent() && !step.runsOnce())
            .forEach(step -> replayAgain(step, session));
      }
    }
  }

  private void replay(BodyStep step, Session session) {
    boolean standsAlone = step.place().block() == null;
    if (step.isDdl() || Pipeline.enabledBy(step).isPresent()) {
      Optional<SqlException> error = execute(step, session);
      if (error.isPresent() && standsAlone) {
        refuse(step, error.get());
      }
      if (step.statement() instanceof Create) {
        step.subject().ifPresent(id -> definedIn.put(id, step.span().source()));
      }
    } else if (step.statement() instanceof Command.SetVariables) {
      execute(step, session);
    } else if (standsAlone && !(step.statement() instanceof Command.Use)) {
      enter(step, session);
      new BodyChecks(deployed.inventory(), refusals)
          .check(
              step.span(),
              DeployedObjects.ACCOUNT,
              step.scope(),
              session,
              walker -> walker.walk(step.statement()));
    }
  }

  private void refuse(BodyStep step, SqlException error) {
    Optional<ObjectId> subject = step.subject().or(() -> taskOf(step));
    boolean followsAFailure =
        subject.filter(id -> !failed.add(id)).isPresent() && !(step.statement() instanceof Create);
    if (error.is(ErrorCode.DOES_NOT_EXIST) && step.statement() instanceof Create) {
      waiting.add(step);
    } else if (error.is(ErrorCode.GRAPH_NOT_SUSPENDED)) {
      locked(step, error, Severity.ERROR, "The deployment stops here, halfway: ");
    } else if (error.is(ErrorCode.ALREADY_EXISTS) && step.statement() instanceof Create) {
      if (subject.map(definedIn::get).orElse(null) == step.span().source()) {
        refusals.report(error, step.span());
      }
    } else if (!followsAFailure && !error.is(ErrorCode.SYNTAX) && !dependsOnPlaceholder(step)) {
      refusals.report(error, step.span());
    }
  }

  private boolean dependsOnPlaceholder(BodyStep step) {
    return step.statement() instanceof Create create
        && create.header().properties().stream()
            .anyMatch(property -> report.hasPlaceholder(property.span()));
  }

  private void replayAgain(BodyStep step, Session session) {
    execute(step, session)
        .filter(error -> error.is(ErrorCode.GRAPH_NOT_SUSPENDED) && step.place().block() == null)
        .ifPresent(error ->
            locked(step, error, Severity.WARNING, "A second deployment stops here, halfway: "));
  }

  private void locked(BodyStep step, SqlException error, Severity severity, String opening) {
    if (!lockedGraphs.add(error.getMessage())) {
      return;
    }
    Report.Entry entry =
        report.add(
            Rule.GRAPH_NOT_SUSPENDED,
            severity,
            step.opening(),
            opening + error.getMessage(),
            error.hint().orElse(null));
    CheckedTask root = taskOf(step).flatMap(deployed::rootOf).orElse(null);
    if (root == null) {
      return;
    }
    String name = step.scope().nameOf(root.id());
    BodyStep resume = root.resumedBy().orElse(null);
    BodyStep last = deployed.script().steps().getLast();
    if (resume != null && resume.index() < step.index()) {
      if (resume.place().block() == null && last.place().block() == null) {
        entry.fix(
            "Resume " + name + " last",
            SourceEdit.removeStatement(resume.span()),
            SourceEdit.statementAfter(
                last.span(), "ALTER TASK " + last.scope().nameOf(root.id()) + " RESUME"));
      }
    } else {
      entry.fix(
          "Suspend " + name + " first",
          SourceEdit.statementBefore(step.span(), "ALTER TASK IF EXISTS " + name + " SUSPEND"));
    }
  }

  private static Optional<ObjectId> taskOf(BodyStep step) {
    return step.subject()
        .filter(id -> id.family() == ObjectKind.TASK)
        .or(() -> Pipeline.enabledBy(step));
  }

  /** Whether a second run would get past every CREATE, and would find the first run's tasks. */
  private static boolean isRerunnable(List<BodyStep> steps) {
    Set<ObjectId> dropped = new HashSet<>();
    for (BodyStep step : steps) {
      ObjectId id = step.subject().orElse(null);
      boolean drops = step.statement() instanceof Ddl.Drop || step.creates(Create.Mode.OR_REPLACE);
      if (id != null && drops) {
        dropped.add(id);
      } else if (step.creates(Create.Mode.PLAIN)
          && !step.createsTemporary()
          && !dropped.contains(id)) {
        return false;
      }
    }
    return dropped.stream()
        .noneMatch(id -> id.family() == ObjectKind.DATABASE || id.family() == ObjectKind.SCHEMA);
  }

  private Optional<SqlException> execute(BodyStep step, Session session) {
    enter(step, session);
    return refusals.attempt(step.span(), () -> EmptyDefinitions.execute(step.statement(), session));
  }

  private static void enter(BodyStep step, Session session) {
    Scope scope = step.scope();
    session.use(session.context().in(scope.database(), scope.schema()).withRole(scope.role()));
  }
}
