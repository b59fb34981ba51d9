package dev.freshet.check.compile;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.deploy.Deployer;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Lets the engine itself say what Snowflake would refuse. No row is read or written. */
public final class TrialDeployment {
  private TrialDeployment() {}

  public static void run(Pipeline pipeline, boolean lenient, Report report) {
    var refusals = new EngineErrors(pipeline, lenient, report);
    AccountSettings usual = AccountSettings.DEFAULT;
    // The account is lenient, so that one missing grant does not hide all that lies behind it.
    var settings =
        new AccountSettings(usual.start(), usual.zone(), usual.seed(), true, refusals::brokenRule);
    try (Account account = Account.create(settings, Journal.NONE)) {
      account
          .clock()
          .drive(() -> {
            pipeline
                .design()
                .ifPresentOrElse(
                    design -> deploy(design, account, refusals),
                    () -> new ScriptReplay(pipeline, account, refusals, report).run());
            reportModes(pipeline, account, report);
            bindBodies(pipeline, account, refusals, report);
            return true;
          });
    }
  }

  private static void deploy(Design design, Account account, EngineErrors refusals) {
    List<SqlException> errors = new ArrayList<>();
    boolean fitsTogether =
        design.problems().stream().noneMatch(problem -> problem.severity() == Severity.ERROR);
    Deployer.rehearse(
        account,
        design,
        (session, statement, place) ->
            refusals
                .attempt(place, () -> EmptyDefinitions.execute(statement, session))
                .ifPresent(error -> {
                  if (fitsTogether && errors.isEmpty()) {
                    refusals.reportCause(error, place);
                  } else {
                    refusals.report(error, place);
                  }
                  errors.add(error);
                }));
  }

  /**
   * Tells of the dynamic tables for which AUTO came out as FULL, and of those that cannot be run.
   */
  private static void reportModes(Pipeline pipeline, Account account, Report report) {
    for (CatalogObject table : account.catalog().live(ObjectKind.DYNAMIC_TABLE)) {
      ObjectId id = ObjectId.of(table.kind(), Parser.name(table.fullName()).texts());
      if (!(pipeline.inventory().find(id).map(DesignObject::definition).orElse(null)
          instanceof Create.Table tree)) {
        continue;
      }
      Span name = tree.header().name().span();
      String reason =
          table.holdsRows() ? account.dynamicTables().of(table).definition().reason() : null;
      if (table.definition() instanceof Definition.Unsupported(String feature)) {
        report.add(Rule.NOT_SIMULATED, name, SqlException.unsupported(feature).getMessage(), null);
      } else if (reason != null) {
        Span last = tree.header().property("WAREHOUSE").map(Property::span).orElse(name);
        report
            .add(
                Rule.FULL_REFRESH,
                name,
                table.name() + " is computed whole at each refresh. " + reason,
                "Change the query, or say REFRESH_MODE = FULL if that is meant.")
            .fix(
                "Say that it is FULL",
                SourceEdit.property(tree.header(), last, "REFRESH_MODE", "FULL"));
      }
    }
  }

  private static void bindBodies(
      Pipeline pipeline, Account account, EngineErrors refusals, Report report) {
    for (DesignObject object : pipeline.inventory().all()) {
      switch (object.definition()) {
        case Create.Routine routine when routine.body() == null ->
            report.add(
                Rule.NOT_SIMULATED,
                routine.header().name().span(),
                "%s is written in %s, so its body was not checked."
                    .formatted(object.name(), routine.language()),
                routine.javaScript() == null ? null : "A simulation runs it.");
        case Create.Routine routine when object.kind() == ObjectKind.PROCEDURE ->
            within(object.innerScope(), account, refusals, run -> run.procedure(routine));
        case Create.Alert alert ->
            within(
                object.innerScope(),
                account,
                refusals,
                run -> {
                  run.body(alert.condition());
                  run.body(alert.action());
                });
        case Create.View view ->
            within(object.innerScope(), account, refusals, run -> run.view(view));
        default -> {}
      }
    }
    for (CheckedTask task : pipeline.tasks()) {
      within(
          task.scope(),
          account,
          refusals,
          run -> {
            task.when().ifPresent(run::condition);
            task.code().ifPresent(run::body);
          });
    }
  }

  private static void within(
      Scope scope, Account account, EngineErrors refusals, Consumer<DryRun> work) {
    var context = new NameContext(scope.database(), scope.schema(), scope.role(), 0);
    try (Session session = account.connect(Pace.INSTANT, context, "check")) {
      work.accept(new DryRun(session, refusals));
    }
  }
}
