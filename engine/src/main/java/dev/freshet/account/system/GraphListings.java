package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.freshet.account.ddl.CreateStatements;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.GraphDdl;
import dev.freshet.account.task.OverlapPolicy;
import dev.freshet.account.task.TaskIds;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns in which TASK GRAPH objects, their versions and their pending edits are listed. */
final class GraphListings {
  private GraphListings() {}

  /** A task as the last version of its graph has it. */
  record CommittedTask(
      CatalogObject graph,
      GraphDefinition.Committed version,
      CatalogObject task,
      ObjectState state) {
    TaskDefinition definition() {
      return (TaskDefinition) state.definition();
    }

    Map<String, String> properties() {
      return version.definition().propertiesOf(state);
    }
  }

  static Listing<CatalogObject> graphs(Catalog catalog) {
    var members = new GraphMembers(catalog);
    return ObjectListings.named()
        .text("id", graph -> TaskIds.task(graph.id()))
        .including(ObjectListings.place(ObjectKind.TASK_GRAPH), Function.identity())
        .text("comment", graph -> requireNonNullElse(graph.property(Setting.COMMENT), ""))
        .text("owner", CatalogObject::owner)
        .text("owner_role_type", _ -> "ROLE")
        .text("schedule", graph -> graph.property(Setting.SCHEDULE))
        .text("state", graph -> graph.graph().activation().state().toUpperCase(Locale.ROOT))
        .text("task_defaults", graph -> json(graph.graph().defaults()))
        .flag("has_pending_changes", graph -> !members.pending(graph).isEmpty())
        .text("overlap_policy", graph -> OverlapPolicy.of(graph.state().properties()).name())
        .text("config", graph -> graph.property(Setting.CONFIG))
        .text("success_integration", graph -> graph.property(Setting.SUCCESS_INTEGRATION))
        .text("error_integration", graph -> graph.property(Setting.ERROR_INTEGRATION))
        .time("last_suspended_on", graph -> graph.graph().activation().suspendedAt())
        .text("last_suspended_reason", graph -> graph.graph().activation().suspendedReason())
        .text("condition", graph -> Objects.toString(graph.graph().condition(), null))
        .text("created_by_user", _ -> Session.USER);
  }

  /** The members of a graph's last version, by name. */
  static List<CommittedTask> committedIn(CatalogObject graph, Catalog catalog) {
    return Optional.ofNullable(graph.graph().committed()).stream()
        .flatMap(version ->
            version.tasks().stream()
                .map(state -> new CommittedTask(graph, version, catalog.get(state.id()), state)))
        .sorted(Comparator.comparing(item -> item.task().name()))
        .toList();
  }

  static Listing<CommittedTask> committedTasks(Catalog catalog) {
    return new Listing<CommittedTask>()
        .including(ObjectListings.named(), CommittedTask::task)
        .text("id", item -> TaskIds.task(item.task().id()))
        .including(ObjectListings.place(ObjectKind.TASK), CommittedTask::task)
        .text("owner", item -> item.state().owner())
        .text("comment", item -> item.properties().getOrDefault("COMMENT", ""))
        .text("warehouse", item -> item.properties().get("WAREHOUSE"))
        .column(
            "predecessors",
            SqlType.VARIANT,
            item ->
                TaskListings.names(
                    item.definition().predecessors().stream().map(catalog::get).toList()))
        .text("definition", item -> item.definition().body().text())
        .text("condition", item -> Objects.toString(item.definition().condition(), null))
        .text("graph_id", item -> TaskIds.task(item.graph().id()))
        .text("graph_name", item -> item.graph().name())
        .number("version", item -> (long) item.version().number())
        .text(
            "task_parameters",
            item ->
                json(
                    Maps.filterKeys(
                        item.properties(),
                        name -> Setting.named(name).map(Setting::isParameter).orElse(true))));
  }

  /** TASK_GRAPH_CHANGES. */
  static Result changes(Arguments arguments, Session session) {
    String name =
        new HistoryFunctions(session, arguments.byParameter("TASK_GRAPH_NAME"))
            .text("TASK_GRAPH_NAME")
            .orElseThrow(
                () -> ErrorCode.INVALID_VALUE.error("TASK_GRAPH_CHANGES needs a TASK_GRAPH_NAME."));
    CatalogObject graph = session.names().get(ObjectKind.TASK_GRAPH, Parser.name(name).texts());
    GraphDdl.version(graph, "list the changes of");
    var ddl = new CreateStatements(session.catalog(), false);
    return new Listing<GraphMembers.Edit>()
        .text("ENTITY_TYPE", edit -> edit.object().kind().name())
        .text("ENTITY_NAME", edit -> edit.object().name())
        .text("BEFORE", edit -> edit.before() == null ? null : ddl.of(edit.object(), edit.before()))
        .text("AFTER", edit -> edit.after() == null ? null : ddl.of(edit.object(), edit.after()))
        .of(new GraphMembers(session.catalog()).pending(graph));
  }

  private static @Nullable String json(Map<String, String> settings) {
    return settings.isEmpty()
        ? null
        : Json.write(VariantObject.of(new HashMap<String, Object>(settings)), ZoneOffset.UTC);
  }
}
