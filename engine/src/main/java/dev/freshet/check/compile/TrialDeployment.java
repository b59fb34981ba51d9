package dev.freshet.check.compile;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.Journal;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.DeployedObjects;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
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

/** Lets the engine itself say what Snowflake would refuse. No row is read or written. */
public final class TrialDeployment {
  private TrialDeployment() {}

  public static void run(DeployedObjects deployed, boolean lenient, Report report) {
    var refusals = new EngineErrors(deployed, lenient, report);
    AccountSettings usual = AccountSettings.DEFAULT;
    // The account is lenient, so that one missing grant does not hide all that lies behind it.
    var settings =
        new AccountSettings(usual.start(), usual.zone(), usual.seed(), true, refusals::brokenRule);
    try (Account account = Account.create(settings, Journal.NONE)) {
      account
          .clock()
          .drive(() -> {
            deployed
                .design()
                .ifPresentOrElse(
                    design -> deploy(design, account, refusals),
                    () -> new ScriptReplay(deployed, account, refusals, report).run());
            reportModes(deployed, account, report);
            new BodyChecks(deployed.inventory(), refusals).checkAll(deployed, account, report);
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
  private static void reportModes(DeployedObjects deployed, Account account, Report report) {
    for (CatalogObject table : account.catalog().live(ObjectKind.DYNAMIC_TABLE)) {
      ObjectId id = ObjectId.of(table.kind(), Parser.name(table.fullName()).texts());
      if (!(deployed.inventory().find(id).map(DesignObject::definition).orElse(null)
          instanceof Create.Table tree)) {
        continue;
      }
      Span name = tree.header().name().span();
      DynamicDefinition dynamic =
          table.holdsRows() ? account.dynamicTables().of(table).definition() : null;
      String reason = dynamic == null ? null : dynamic.reason();
      if (dynamic != null && dynamic.mode() != DynamicDefinition.Mode.FULL) {
        deployed.inventory().analyses().addIncremental(id);
      }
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
}
