package dev.freshet.account.alert;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.TaskDdl;
import dev.freshet.account.task.TaskSettingRules;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Map;

/** Creates, alters and executes alerts. */
public final class AlertDdl {
  private final Session session;

  public AlertDdl(Session session) {
    this.session = session;
  }

  public Result create(Create.Alert tree) {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      CatalogObject altered = creation.altered();
      Activation activation = altered == null ? Activation.NEW : definitionOf(altered).activation();
      var alert =
          new Definition.Alert(
              TaskDdl.body(tree.condition()), TaskDdl.body(tree.action()), activation);
      Map<String, String> settings = creation.settings();
      check(
          alert,
          settings,
          session.context().in(creation.container().parent().name(), creation.container().name()));
      creation.finish(alert, settings);
    });
  }

  public void alter(CatalogObject object, Alteration alteration) {
    Definition.Alert old = definitionOf(object);
    Activation activation = old.activation();
    long now = session.clock().now();
    Map<String, String> settings =
        PropertyReader.altered(object.state().properties(), alteration, session, ObjectKind.ALERT);
    Definition.Alert alert =
        switch (alteration) {
          case Alteration.Resume _ -> {
            requireOwnCondition(old);
            AlertCheck.requirePrivileges(session.account(), object);
            yield old.withActivation(activation.started() ? activation : activation.resumed(now));
          }
          case Alteration.Suspend _ ->
              old.withActivation(activation.suspended(now, "USER_SUSPENDED"));
          case Alteration.ModifyCondition modify ->
              new Definition.Alert(TaskDdl.body(modify.condition()), old.action(), activation);
          case Alteration.ModifyBody modify ->
              new Definition.Alert(old.condition(), TaskDdl.body(modify.body()), activation);
          case Alteration.SetProperties _, Alteration.UnsetProperties _ -> old;
          default -> throw ErrorCode.COMPILATION.error("This ALTER does not apply to an alert.");
        };
    if (!(alteration instanceof Alteration.Suspend)) {
      check(alert, settings, NameContext.of(object));
    }
    session.catalog().update(object, object.state().withDefinition(alert).withProperties(settings));
  }

  public Result execute(Command.ExecuteAlert command, AlertScheduler scheduler) {
    CatalogObject alert = session.object(ObjectKind.ALERT, command.alert());
    session.names().require("OPERATE", alert);
    requireOwnCondition(definitionOf(alert));
    if (alert.property(Setting.SCHEDULE) == null) {
      throw ErrorCode.INVALID_STATE.error("An alert on new data cannot be executed by hand.");
    }
    AlertCheck.requirePrivileges(session.account(), alert);
    scheduler.execute(alert, session.pace() == Pace.INTERACTIVE);
    return Result.status("Alert " + alert.name() + " is scheduled to run immediately.");
  }

  private static void requireOwnCondition(Definition.Alert alert) {
    if (alert.isFromTemplate()) {
      throw SqlException.unsupported("alerts made from a template");
    }
  }

  static Definition.Alert definitionOf(CatalogObject alert) {
    return (Definition.Alert) alert.definition();
  }

  private void check(Definition.Alert alert, Map<String, String> settings, NameContext inside) {
    if (settings.containsKey("WAREHOUSE")) {
      session.names().get(ObjectKind.WAREHOUSE, List.of(settings.get("WAREHOUSE")));
    }
    if (settings.containsKey("CONFIG")) {
      TaskSettingRules.config(settings.get("CONFIG"));
    }
    if (settings.containsKey("SCHEDULE")) {
      Schedule.parse(settings.get("SCHEDULE"));
    } else if (!alert.isFromTemplate()) {
      watchedTables(alert, inside, session.account())
          .forEach(table -> Retention.requireTracking(table, session.storage().now()));
    }
  }

  /** The tables under the one table or view that an alert on new data reads. */
  static List<CatalogObject> watchedTables(
      Definition.Alert alert, NameContext inside, AccountContext account) {
    Statement condition = alert.condition().statement();
    if (!(condition instanceof Query.Select select
            && select.from() instanceof Relation.Table source)
        || Trees.tablesRead(condition).size() != 1) {
      throw ErrorCode.COMPILATION
          .at(
              condition.span(),
              "The condition of an alert on new data must read one table or view, with no join, CTE"
                  + " or call.")
          .withHint("Give the alert a SCHEDULE to check anything else.");
    }
    try (Session owners = account.connect(Pace.INSTANT, inside, "alert")) {
      return Relations.trackedUnder(owners.names().relation(owners.name(source.name())), owners)
          .stream()
          .filter(CatalogObject::holdsRows)
          .toList();
    }
  }
}
