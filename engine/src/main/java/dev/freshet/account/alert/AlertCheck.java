package dev.freshet.account.alert;

import static dev.freshet.account.session.SystemFunction.function;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.Service;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Job;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.account.task.TaskFunctions;
import dev.freshet.account.warehouse.Compute;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Position;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.SqlType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One check by an alert: its condition and, if that gives a row, its action. */
public final class AlertCheck implements Job {
  public static final List<SystemFunction> FUNCTIONS =
      List.of(
          function(
              "SNOWFLAKE.ALERT.SCHEDULED_TIME()",
              SqlType.TIMESTAMP_LTZ,
              "When this check was scheduled.",
              call -> Instant.ofEpochMilli(of(call).scheduledAt)),
          function(
              "SNOWFLAKE.ALERT.LAST_SUCCESSFUL_SCHEDULED_TIME()",
              SqlType.TIMESTAMP_LTZ,
              "When the last check that did not fail was scheduled.",
              call -> Instant.ofEpochMilli(of(call).lastSuccess)),
          function(
              "SNOWFLAKE.ALERT.GET_CONDITION_QUERY_UUID()",
              SqlType.TEXT,
              "The query id of this check's condition.",
              call -> QueryIds.text(of(call).conditionStatement)),
          function(
              "SYSTEM$GET_ALERT_CONFIG([path])",
              SqlType.TEXT,
              "The alert's CONFIG, or a part of it.",
              call ->
                  TaskFunctions.configAt(
                      of(call).alert.property(Setting.CONFIG), call.optionalText(0))));

  private final AccountContext account;
  private final Warehouses warehouses;
  private final CatalogObject alert;
  private final Runner runner;
  private final String cause;
  private final long scheduledAt;
  private final long lastSuccess;
  private @Nullable Position newRowsSince;
  private Position readUpTo;
  private WarehouseSize size = WarehouseSize.XSMALL;
  private long conditionStatement;
  private long actionStatement;
  private @Nullable Failure failure;

  AlertCheck(
      AccountContext account,
      Warehouses warehouses,
      CatalogObject alert,
      String cause,
      long lastSuccess,
      @Nullable Position newRowsSince) {
    this.warehouses = warehouses;
    this.account = account;
    this.alert = alert;
    this.runner = runnerOf(alert);
    this.cause = cause;
    this.scheduledAt = account.clock().now();
    this.lastSuccess = lastSuccess;
    this.newRowsSince = newRowsSince;
    this.readUpTo = account.storage().now();
  }

  static Runner runnerOf(CatalogObject alert) {
    return Runner.of(
        alert, AlertDdl.definitionOf(alert).action(), AlertDdl.definitionOf(alert).condition());
  }

  /** Checks the owner's privileges, and gives the alert's warehouse if it has one. */
  static @Nullable CatalogObject requirePrivileges(AccountContext account, CatalogObject alert) {
    Access access = account.access();
    access.require(alert.owner(), "EXECUTE ALERT", account.catalog().account());
    String name = alert.property(Setting.WAREHOUSE);
    if (name == null) {
      access.require(alert.owner(), "EXECUTE MANAGED ALERT", account.catalog().account());
      return null;
    }
    CatalogObject warehouse =
        account
            .catalog()
            .findInAccount(ObjectKind.WAREHOUSE, name)
            .orElseThrow(() -> Resolver.missing(ObjectKind.WAREHOUSE, name));
    access.require(alert.owner(), Access.USAGE, warehouse);
    return warehouse;
  }

  AlertRun perform() {
    Definition.Alert definition = AlertDdl.definitionOf(alert);
    AlertRun.State state;
    try (Session session =
            account.connect(Pace.ESTIMATED, NameContext.of(alert), runner.fullName());
        Compute compute = compute()) {
      size = compute.size();
      session.workOn(this);
      readUpTo = account.storage().now();
      conditionStatement = account.statements().peek();
      boolean found = !session.execute(definition.condition().statement()).rows().isEmpty();
      newRowsSince = null;
      if (found) {
        actionStatement = account.statements().peek();
        session.execute(definition.action().statement());
      }
      state = found ? AlertRun.State.TRIGGERED : AlertRun.State.CONDITION_FALSE;
    } catch (SqlException error) {
      failure = Failure.of(error);
      state =
          actionStatement > 0
              ? AlertRun.State.ACTION_FAILED
              : conditionStatement > 0 ? AlertRun.State.CONDITION_FAILED : AlertRun.State.FAILED;
    }
    return snapshot(state, account.clock().now());
  }

  AlertRun snapshot(AlertRun.State state, @Nullable Long completedAt) {
    return new AlertRun(
        runner,
        state,
        cause,
        scheduledAt,
        completedAt,
        conditionStatement,
        actionStatement,
        failure);
  }

  Position readUpTo() {
    return readUpTo;
  }

  @Override
  public Runner runner() {
    return runner;
  }

  @Override
  public WarehouseSize size() {
    return size;
  }

  @Override
  public @Nullable Position newRowsSince() {
    return newRowsSince;
  }

  private Compute compute() {
    CatalogObject warehouse = requirePrivileges(account, alert);
    return warehouse == null
        ? warehouses.serverless(Service.SERVERLESS_ALERTS, runner.fullName(), WarehouseSize.XSMALL)
        : warehouses.occupy(warehouse, 0);
  }

  private static AlertCheck of(SystemCall call) {
    if (call.session().job() instanceof AlertCheck check) {
      return check;
    }
    throw ErrorCode.EXECUTION.error(
        "Function " + call.function() + " must be called from within an alert.");
  }
}
