package dev.freshet.account.task;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.SettingType;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.Json;
import dev.freshet.value.VariantObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a task's properties, each by itself and against one another. */
public final class TaskSettingRules {
  private static final List<String> SIZES =
      Stream.of(
              Setting.SERVERLESS_TASK_MIN_STATEMENT_SIZE,
              Setting.USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE,
              Setting.SERVERLESS_TASK_MAX_STATEMENT_SIZE)
          .map(Setting::name)
          .toList();

  private TaskSettingRules() {}

  static void check(
      String name, Map<String, String> settings, TaskDefinition task, Session session) {
    checkGraphWide(settings, session);
    if (settings.containsKey("SEARCH_PATH")
        || Objects.equals(settings.get("AUTOCOMMIT"), "false")) {
      throw ErrorCode.INVALID_PROPERTY.error(
          (settings.containsKey("SEARCH_PATH") ? "SEARCH_PATH" : "AUTOCOMMIT = FALSE")
              + " is not supported with Tasks.");
    }
    checkCompute(name, settings, session);
    checkPlace(name, settings, task);
  }

  /** Defaults may name both kinds of compute, since each member picks one. */
  static void checkDefaults(Map<String, String> defaults, Session session) {
    String warehouse = defaults.get("WAREHOUSE");
    if (warehouse != null) {
      requireWarehouse(warehouse, session);
    }
    checkServerless(defaults);
  }

  static void checkGraphWide(Map<String, String> settings, Session session) {
    String schedule = settings.get("SCHEDULE");
    if (schedule != null) {
      Schedule.parse(schedule);
    }
    OverlapPolicy.of(settings);
    if (settings.containsKey("CONFIG")) {
      config(settings.get("CONFIG"));
    }
    for (String property : List.of("ERROR_INTEGRATION", "SUCCESS_INTEGRATION")) {
      if (settings.containsKey(property)) {
        checkIntegration(settings.get(property), session);
      }
    }
  }

  public static VariantObject config(@Nullable String text) {
    try {
      if (text != null && Json.parse(text) instanceof VariantObject object) {
        return object;
      }
    } catch (SqlException error) {
      throw invalidConfig().withHint(error.getMessage());
    }
    throw invalidConfig();
  }

  private static SqlException invalidConfig() {
    return ErrorCode.INVALID_VALUE.error(
        "Invalid config. Must be a string representation of a valid JSON Object.");
  }

  private static void checkPlace(String name, Map<String, String> settings, TaskDefinition task) {
    if (task.finalizes() != null && !task.predecessors().isEmpty()) {
      throw ErrorCode.FINALIZER_PREDECESSOR.error(
          "Task " + name + " cannot have predecessors as a finalizer.");
    }
    if (task.finalizes() != null && settings.containsKey("SCHEDULE")) {
      throw ErrorCode.FINALIZER_SCHEDULE.error(
          "Task " + name + " cannot have a schedule and be a finalizer.");
    }
    if (!task.predecessors().isEmpty() && settings.containsKey("SCHEDULE")) {
      throw ErrorCode.SCHEDULE_AND_PREDECESSOR.error(
          "Task " + name + " cannot have both a schedule and a predecessor.");
    }
    for (Setting property : Setting.of(ObjectKind.TASK)) {
      // Below the root Snowflake takes the name of an integration, and ignores it.
      boolean isRootOnly = property.isForWholeGraph() && property.type() != SettingType.NAME;
      boolean saysNoOverlap =
          property == Setting.ALLOW_OVERLAPPING_EXECUTION
              && Objects.equals(settings.get(property.name()), "false");
      if (isRootOnly && !task.isRoot() && settings.containsKey(property.name()) && !saysNoOverlap) {
        throw ErrorCode.INVALID_PROPERTY
            .error("Cannot set " + property + " on non-root task " + name + ".")
            .withHint("Set it on the root task.");
      }
    }
  }

  static SqlException noPredecessorsToAskAbout(String name) {
    return ErrorCode.INVALID_CONDITION.error(
        "Invalid expression for task condition: " + name + " has no predecessors to ask about.");
  }

  private static void checkCompute(String name, Map<String, String> settings, Session session) {
    String warehouse = settings.get("WAREHOUSE");
    String target = settings.get("TARGET_COMPLETION_INTERVAL");
    List<String> sizes = SIZES.stream().filter(settings::containsKey).toList();
    if (warehouse != null) {
      if (target != null) {
        throw ErrorCode.SERVERLESS_ONLY.error(
            "TARGET_COMPLETION_INTERVAL is only allowed for serverless Tasks.");
      }
      if (!sizes.isEmpty()) {
        throw ErrorCode.SERVERLESS_ONLY.error(
            "Cannot set " + sizes.getFirst() + " on a non-serverless task " + name + ".");
      }
      requireWarehouse(warehouse, session);
      return;
    }
    session.names().require("EXECUTE MANAGED TASK", session.catalog().account());
    checkServerless(settings);
  }

  private static void requireWarehouse(String name, Session session) {
    session.names().require(Access.USAGE, session.names().get(ObjectKind.WAREHOUSE, List.of(name)));
  }

  private static void checkServerless(Map<String, String> settings) {
    String target = settings.get("TARGET_COMPLETION_INTERVAL");
    List<String> sizes = SIZES.stream().filter(settings::containsKey).toList();
    if (target != null
        && (Schedule.durationMillis(target) < 10_000
            || Schedule.durationMillis(target) > Duration.ofHours(24).toMillis())) {
      throw ErrorCode.INVALID_VALUE.error(
          "TARGET_COMPLETION_INTERVAL must be from 10 seconds to 24 hours.");
    }
    for (int i = 1; i < sizes.size(); i++) {
      if (WarehouseSize.valueOf(requireNonNull(settings.get(sizes.get(i - 1))))
              .compareTo(WarehouseSize.valueOf(requireNonNull(settings.get(sizes.get(i)))))
          > 0) {
        throw ErrorCode.INVALID_VALUE.error(
            sizes.get(i - 1) + " cannot be larger than " + sizes.get(i) + ".");
      }
    }
  }

  private static void checkIntegration(String name, Session session) {
    CatalogObject integration = session.names().get(ObjectKind.INTEGRATION, List.of(name));
    session.names().require(Access.USAGE, integration);
    if ("EMAIL".equalsIgnoreCase(integration.property(Setting.TYPE))) {
      throw ErrorCode.INVALID_VALUE
          .error("Integration " + name + " is not a valid notification integration for tasks.")
          .withHint("A task needs one of TYPE = QUEUE.");
    }
  }
}
