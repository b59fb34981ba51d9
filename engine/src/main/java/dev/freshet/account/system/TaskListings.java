package dev.freshet.account.system;

import dev.freshet.account.history.Runner;
import dev.freshet.account.session.Listing;
import dev.freshet.account.task.OverlapPolicy;
import dev.freshet.account.task.TaskIds;
import dev.freshet.account.task.TaskScheduler;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns in which the definitions of tasks are listed. */
final class TaskListings {
  private TaskListings() {}

  /** A property that has no column of its own gets one at the end. */
  static Listing<CatalogObject> tasks(TaskLinks links, Catalog catalog) {
    Listing<CatalogObject> listing = documentedColumns(links, catalog);
    for (Setting setting : Setting.of(ObjectKind.TASK)) {
      if (!setting.isParameter() && setting != Setting.FINALIZE && !listing.has(setting.name())) {
        listing.text(setting.name().toLowerCase(Locale.ROOT), task -> task.property(setting));
      }
    }
    return listing;
  }

  private static Listing<CatalogObject> documentedColumns(TaskLinks links, Catalog catalog) {
    return ObjectListings.named()
        .text("id", task -> TaskIds.task(task.id()))
        .including(ObjectListings.place(ObjectKind.TASK), Function.identity())
        .including(ObjectListings.ownership(), Function.identity())
        .text("warehouse", task -> task.property(Setting.WAREHOUSE))
        .text("schedule", task -> task.property(Setting.SCHEDULE))
        .column("predecessors", SqlType.VARIANT, task -> names(links.predecessorsOf(task)))
        .text("state", task -> task.task().activation().state())
        .text("definition", task -> task.task().body().text())
        .text("condition", task -> Objects.toString(task.task().condition(), null))
        .text(
            "allow_overlapping_execution",
            task ->
                task.task().isRoot()
                    ? String.valueOf(policy(task) != OverlapPolicy.NO_OVERLAP)
                    : "null")
        .text("error_integration", task -> task.property(Setting.ERROR_INTEGRATION))
        .time(
            "last_committed_on",
            task ->
                Optional.ofNullable(task.task().version())
                    .map(TaskDefinition.Version::committedAt)
                    .orElse(null))
        .time("last_suspended_on", task -> task.task().activation().suspendedAt())
        .text("owner_role_type", _ -> "ROLE")
        .text("config", task -> task.property(Setting.CONFIG))
        .column("task_relations", SqlType.VARIANT, task -> relations(task, links, catalog))
        .text("last_suspended_reason", task -> task.task().activation().suspendedReason())
        .text("success_integration", task -> task.property(Setting.SUCCESS_INTEGRATION))
        .text("scheduling_mode", _ -> null)
        .text(
            "target_completion_interval", task -> task.property(Setting.TARGET_COMPLETION_INTERVAL))
        .text("execute_as_user", task -> task.property("EXECUTE_AS_USER"))
        .text("overlap_policy", task -> task.task().isRoot() ? policy(task).name() : null);
  }

  static Listing<CatalogObject> dependents(TaskLinks links) {
    return new Listing<CatalogObject>()
        .time("CREATED_ON", task -> task.state().createdOn())
        .including(RunListings.names("NAME"), task -> Runner.of(task, task.task().body(), null))
        .including(settings(), CatalogObject::state)
        .column("PREDECESSORS", SqlType.VARIANT, task -> names(links.predecessorsOf(task)))
        .including(code(), CatalogObject::task);
  }

  static Listing<TaskScheduler.TaskVersion> versions(Catalog catalog) {
    return new Listing<TaskScheduler.TaskVersion>()
        .text("ROOT_TASK_ID", item -> TaskIds.task(item.rootId()))
        .number("GRAPH_VERSION", item -> (long) item.version().number())
        .time("GRAPH_VERSION_CREATED_ON", item -> item.version().committedAt())
        .alsoAs("LAST_COMMITTED_ON")
        .column(
            "ALLOW_OVERLAPPING_EXECUTION",
            SqlType.BOOLEAN,
            item ->
                definition(item).isRoot()
                    ? Boolean.valueOf(
                        OverlapPolicy.of(item.state().properties()) != OverlapPolicy.NO_OVERLAP)
                    : null)
        .including(RunListings.names("NAME"), TaskScheduler.TaskVersion::task)
        .text("ID", item -> TaskIds.task(item.task().id()))
        .including(settings(), TaskScheduler.TaskVersion::state)
        .column(
            "PREDECESSORS",
            SqlType.VARIANT,
            item -> names(definition(item).predecessors().stream().map(catalog::get).toList()))
        .including(code(), TaskListings::definition);
  }

  private static TaskDefinition definition(TaskScheduler.TaskVersion item) {
    return (TaskDefinition) item.state().definition();
  }

  private static Listing<ObjectState> settings() {
    return new Listing<ObjectState>()
        .text("OWNER", ObjectState::owner)
        .text("COMMENT", task -> task.properties().getOrDefault("COMMENT", ""))
        .text("WAREHOUSE", task -> task.properties().get("WAREHOUSE"))
        .alsoAs("WAREHOUSE_NAME")
        .text("ERROR_INTEGRATION", task -> task.properties().get("ERROR_INTEGRATION"))
        .text(
            "TARGET_COMPLETION_INTERVAL",
            task -> task.properties().get("TARGET_COMPLETION_INTERVAL"))
        .text("SCHEDULE", task -> task.properties().get("SCHEDULE"));
  }

  private static Listing<TaskDefinition> code() {
    return new Listing<TaskDefinition>()
        .text("STATE", task -> task.activation().state())
        .text("DEFINITION", task -> task.body().text())
        .text("CONDITION", task -> Objects.toString(task.condition(), null))
        .alsoAs("CONDITION_TEXT")
        .time("LAST_SUSPENDED_ON", task -> task.activation().suspendedAt());
  }

  private static OverlapPolicy policy(CatalogObject task) {
    return OverlapPolicy.of(task.state().properties());
  }

  static VariantArray names(List<CatalogObject> tasks) {
    return VariantArray.of(tasks.stream().<@Nullable Object>map(CatalogObject::fullName).toList());
  }

  private static VariantObject relations(CatalogObject task, TaskLinks links, Catalog catalog) {
    Map<String, Object> relations =
        new HashMap<>(Map.of("Predecessors", names(links.predecessorsOf(task))));
    links
        .finalizerOf(task)
        .ifPresent(finalizer -> relations.put("FinalizerTask", finalizer.fullName()));
    Optional.ofNullable(task.task().finalizes())
        .ifPresent(root -> relations.put("FinalizedRootTask", catalog.get(root).fullName()));
    return VariantObject.of(relations);
  }
}
