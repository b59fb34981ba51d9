package dev.freshet.check.compile;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.Analyses;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.DeployedObjects;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.BodyWalker;
import dev.freshet.design.analysis.DraftAccount;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.function.Consumer;

/** Binds every statement of every body against the deployed account, and reports what fails. */
final class BodyChecks {
  private final Inventory inventory;
  private final EngineErrors errors;

  BodyChecks(Inventory inventory, EngineErrors errors) {
    this.inventory = inventory;
    this.errors = errors;
  }

  /** What could not be deployed is an open relation from here on, so it hides no other mistake. */
  void checkAll(DeployedObjects deployed, Account account, Report report) {
    Analyses analyses = inventory.analyses();
    for (CatalogObject table : account.catalog().live(ObjectKind.TABLE)) {
      if (table.holdsRows()) {
        analyses.addColumns(ObjectId.of(table), table.table().columns());
      }
    }
    List<DesignObject> derived = inventory.all().stream().filter(BodyChecks::isDerived).toList();
    DraftAccount draft = DraftAccount.over(account, derived);
    errors.ignoreRulesWhile(draft::isDefining);
    derived.forEach(object -> checkDefinition(object, draft, report));
    for (BodyStep step : deployed.script().steps()) {
      if (!step.isDdl() || step.source().isPresent()) {
        analyses.add(step.statement(), draft.analyse(step.statement(), step.scope()));
      }
    }
    for (DesignObject object : inventory.all()) {
      if (object.definition() instanceof Create.Routine routine && routine.body() == null) {
        report.add(
            Rule.NOT_SIMULATED,
            routine.header().name().span(),
            "%s is written in %s, so its body was not checked."
                .formatted(object.name(), routine.language()),
            routine.javaScript() == null ? null : "A simulation runs it.");
      } else if (object.kind() == ObjectKind.PROCEDURE || object.kind() == ObjectKind.ALERT) {
        inBody(
            object.span(),
            object.id(),
            object.innerScope(),
            draft,
            walker -> walker.walk(object.definition()));
      }
    }
    for (CheckedTask task : deployed.tasks()) {
      inBody(
          task.place(),
          task.id(),
          task.scope(),
          draft,
          walker -> {
            task.when().ifPresent(walker::walk);
            task.code().ifPresent(walker::walk);
          });
    }
  }

  private static boolean isDerived(DesignObject object) {
    return object.kind() == ObjectKind.STREAM || DraftAccount.isBoundInside(object);
  }

  /** A view is bound again at the end, since its tables may have changed under it. */
  private void checkDefinition(DesignObject object, DraftAccount draft, Report report) {
    report.guard(
        object.span(),
        () ->
            draft
                .analyse(object)
                .ifPresent(analysis -> inventory.analyses().addDefinition(object.id(), analysis)));
    if (object.definition() instanceof Create.View view
        && !view.header().modifiers().contains(Create.Modifier.RECURSIVE)) {
      inBody(
          object.span(),
          object.id(),
          object.innerScope(),
          draft,
          walker -> walker.walk(view.query()));
    }
  }

  private void inBody(
      Span place, ObjectId owner, Scope scope, DraftAccount draft, Consumer<BodyWalker> work) {
    var context = new NameContext(scope.database(), scope.schema(), scope.role(), 0);
    long before = draft.account().catalog().version();
    try (Session session = draft.account().connect(Pace.INSTANT, context, "check")) {
      check(place, owner, scope, session, work);
    }
    if (draft.account().catalog().version() != before) {
      draft.recover();
    }
  }

  /** Checks a statement against the account as it is now. */
  void check(Span place, ObjectId owner, Scope scope, Session session, Consumer<BodyWalker> work) {
    var walker = BodyWalker.withoutCalls(session, owner, scope, errors::nowAt);
    errors.attempt(place, () -> work.accept(walker));
    for (AnalysedStatement found : walker.found()) {
      Statement statement = found.statement();
      inventory.analyses().add(statement, found.analysis());
      found.analysis().errors().stream()
          .findFirst()
          .filter(error ->
              EngineErrors.isCertain(error, found.openTables().isEmpty()) && !needsARun(statement))
          .ifPresent(error -> errors.report(error, statement.span()));
    }
  }

  /** Whether what is read depends on the value of a variable, or on an earlier result. */
  private static boolean needsARun(Statement statement) {
    return BodyWalker.namesAtRunTime(statement)
        || Trees.tablesRead(statement).stream().anyMatch(table -> table.at() != null)
        || Trees.expressions(statement).stream()
            .anyMatch(expr ->
                switch (expr) {
                  case Expr.Call call ->
                      call.function().computed() != null
                          || call.function().last().equals("RESULT_SCAN");
                  case Expr.Column column -> column.name().computed() != null;
                  default -> false;
                });
  }
}
