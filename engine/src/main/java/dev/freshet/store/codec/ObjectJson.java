package dev.freshet.store.codec;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.Activation;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.Grant;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Position;
import dev.freshet.value.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A catalog object as JSON. Every key is spelt out here, so that renaming code changes no file. */
public final class ObjectJson {
  private ObjectJson() {}

  public static String write(ObjectState state) {
    return fields(state).toJson();
  }

  private static Fields fields(Map<String, String> settings) {
    var fields = new Fields();
    settings.forEach(fields::with);
    return fields;
  }

  private static Fields fields(ObjectState state) {
    return new Fields()
        .with("id", state.id())
        .with("kind", state.kind())
        .with("parent", state.parent())
        .with("name", state.name())
        .with("owner", state.owner())
        .with("created_on", state.createdOn())
        .with("dropped_on", state.droppedOn())
        .with("properties", fields(state.properties()))
        .with("grants", state.grants().stream().map(ObjectJson::write).toList())
        .with("definition", write(state.definition()));
  }

  private static Fields write(Grant grant) {
    return new Fields()
        .with("privilege", grant.privilege())
        .with("role", grant.role())
        .with("future", grant.future());
  }

  private static Fields write(Definition definition) {
    return switch (definition) {
      case Definition.Plain _ -> typed("plain");
      case Definition.Unsupported other -> typed("unsupported").with("feature", other.feature());
      case Definition.View view ->
          typed("view")
              .with("query", view.query())
              .with("columns", view.columns())
              .with(
                  "comments",
                  view.columnComments().isEmpty() ? null : fields(view.columnComments()))
              .with("secure", view.secure());
      case Definition.Routine routine ->
          typed("routine")
              .with("declaration", routine.declaration())
              .with("signature", routine.signature().text());
      case Definition.Alert alert ->
          typed("alert")
              .with("condition", alert.condition())
              .with("action", alert.action())
              .with("activation", write(alert.activation()));
      case Definition.Pipe pipe ->
          typed("pipe")
              .with("copy", pipe.copy())
              .with("paused_at", pipe.pausedAt())
              .with("transferred", pipe.transferred() ? true : null)
              .with(
                  "stage",
                  pipe.stage() == null
                      ? null
                      : new Fields()
                          .with("id", pipe.stage().id())
                          .with("name", pipe.stage().name())
                          .with("url", pipe.stage().url()));
      case StreamDefinition stream ->
          typed("stream")
              .with("source", stream.source())
              .with("append_only", stream.appendOnly())
              .with("dependencies", stream.dependencies());
      case GraphDefinition graph ->
          typed("task_graph")
              .with("root", graph.root())
              .with("finalizer", graph.finalizer())
              .with("defaults", fields(graph.defaults()))
              .with("condition", graph.condition())
              .with("activation", write(graph.activation()))
              .with("committed", graph.committed() == null ? null : write(graph.committed()));
      case TaskDefinition task ->
          typed("task")
              .with("body", task.body())
              .with("condition", task.condition())
              .with("predecessors", task.predecessors())
              .with("finalizes", task.finalizes())
              .with("activation", write(task.activation()))
              .with("version", task.version() == null ? null : write(task.version()));
      case TableDefinition table ->
          typed("table")
              .with("columns", table.columns().stream().map(ObjectJson::write).toList())
              .with("slots", table.slots())
              .with("checks", table.checks().stream().map(ObjectJson::write).toList())
              .with("primary_key", table.primaryKey())
              .with("key_name", table.key().name())
              .with("key_relied_on", table.key().rely() ? true : null)
              .with(
                  "other_keys",
                  table.otherKeys().isEmpty()
                      ? null
                      : table.otherKeys().stream().map(ObjectJson::write).toList())
              .with("persistence", table.persistence())
              .with(
                  "tracked_since",
                  table.trackedSince() == null ? null : write(table.trackedSince()))
              .with("history_from", table.historyFrom())
              .with(
                  "stamp_slot", table.stampSlot() == null ? null : Long.valueOf(table.stampSlot()))
              .with("dynamic", table.dynamic() == null ? null : write(table.dynamic()));
    };
  }

  private static Fields write(DynamicDefinition dynamic) {
    return new Fields()
        .with("query", dynamic.query())
        .with("mode", dynamic.mode())
        .with("reason", dynamic.reason())
        .with("follows_columns", dynamic.followsColumns() ? true : null)
        .with("keyed", dynamic.keyed() ? true : null)
        .with("frozen", dynamic.frozen())
        .with("activation", write(dynamic.activation()));
  }

  private static Fields write(Activation activation) {
    return new Fields()
        .with("started", activation.started())
        .with("resumed_at", activation.resumedAt())
        .with("suspended_at", activation.suspendedAt())
        .with("suspended_reason", activation.suspendedReason());
  }

  private static Fields write(TaskDefinition.Version version) {
    return new Fields()
        .with("number", version.number())
        .with("fingerprint", version.fingerprint())
        .with("committed_at", version.committedAt());
  }

  private static Fields write(GraphDefinition.Committed version) {
    return new Fields()
        .with("number", version.number())
        .with("at", version.at())
        .with("graph", fields(version.graph()))
        .with("tasks", version.tasks().stream().map(ObjectJson::fields).toList());
  }

  private static Fields write(TableDefinition.Check check) {
    return new Fields().with("name", check.name()).with("condition", check.condition());
  }

  private static Fields write(TableDefinition.Key key) {
    TableDefinition.KeyTarget target = key.target();
    return new Fields()
        .with("columns", key.columns())
        .with("name", key.name())
        .with("relied_on", key.rely())
        .with(
            "target",
            target == null
                ? null
                : new Fields().with("table", target.table()).with("columns", target.columns()));
  }

  private static Fields write(Position position) {
    return new Fields().with("commit", position.commit()).with("time", position.time());
  }

  private static Fields write(Column column) {
    ColumnDefinition.Identity identity = column.identity();
    return new Fields()
        .with("name", column.name())
        .with("type", column.type().kind())
        .with("precision", column.type().precision())
        .with("scale", column.type().scale())
        .with("not_null", column.notNull())
        .with("default", column.defaultValue())
        .with(
            "identity",
            identity == null
                ? null
                : new Fields().with("start", identity.start()).with("step", identity.step()))
        .with("comment", column.comment())
        .with("slot", column.slot())
        .with("backfill", column.backfill())
        .with("unsupported", column.unsupported())
        .with("virtual", column.virtual() ? true : null);
  }

  private static Fields typed(String type) {
    return new Fields().with("type", type);
  }

  public static ObjectState read(String json) {
    return state(Fields.parse(json));
  }

  private static SortedMap<String, String> settings(Fields stored) {
    SortedMap<String, String> settings = new TreeMap<>();
    stored.keys().forEach(key -> settings.put(key, stored.text(key)));
    return Collections.unmodifiableSortedMap(settings);
  }

  private static ObjectState state(Fields in) {
    return new ObjectState(
        in.number("id"),
        kind(in, "kind"),
        in.number("parent"),
        in.text("name"),
        in.text("owner"),
        in.number("created_on"),
        in.optional("dropped_on", Fields::number),
        settings(in.object("properties")),
        in.objects(
            "grants",
            grant ->
                new Grant(
                    grant.text("privilege"),
                    grant.text("role"),
                    grant.optional("future", ObjectJson::kind))),
        definition(in.object("definition")));
  }

  private static Definition definition(Fields in) {
    return switch (in.text("type")) {
      case "plain" -> new Definition.Plain();
      case "unsupported" -> new Definition.Unsupported(in.text("feature"));
      case "view" ->
          new Definition.View(
              code(in, "query"),
              in.list("columns", String.class),
              in.keys().contains("comments") ? settings(in.object("comments")) : Map.of(),
              in.flag("secure"));
      case "routine" ->
          new Definition.Routine(
              code(in, "declaration"), new RoutineSignature(in.text("signature")));
      case "alert" ->
          new Definition.Alert(
              code(in, "condition"), code(in, "action"), activation(in.object("activation")));
      case "pipe" ->
          new Definition.Pipe(
              code(in, "copy"),
              in.optional("stage", ObjectJson::stageLink),
              in.optional("paused_at", Fields::number),
              in.optional("transferred", Fields::flag) != null);
      case "stream" ->
          new StreamDefinition(
              in.number("source"), in.flag("append_only"), in.list("dependencies", Long.class));
      case "task_graph" ->
          new GraphDefinition(
              in.optional("root", Fields::number),
              in.optional("finalizer", Fields::number),
              settings(in.object("defaults")),
              in.optional("condition", ObjectJson::code),
              activation(in.object("activation")),
              in.optional("committed", ObjectJson::committed));
      case "task" ->
          new TaskDefinition(
              code(in, "body"),
              in.optional("condition", ObjectJson::code),
              in.list("predecessors", Long.class),
              in.optional("finalizes", Fields::number),
              activation(in.object("activation")),
              in.optional("version", ObjectJson::version));
      case "table" ->
          new TableDefinition(
              in.objects("columns", ObjectJson::column),
              in.count("slots"),
              in.objects(
                  "checks",
                  check -> new TableDefinition.Check(check.text("name"), code(check, "condition"))),
              new TableDefinition.Key(
                  in.list("primary_key", String.class),
                  in.optional("key_name", Fields::text),
                  in.optional("key_relied_on", Fields::flag) != null,
                  null),
              requireNonNullElse(
                  in.optional(
                      "other_keys", (fields, name) -> fields.objects(name, ObjectJson::key)),
                  List.of()),
              TableDefinition.Persistence.valueOf(in.text("persistence")),
              in.optional("tracked_since", ObjectJson::position),
              in.number("history_from"),
              in.optional("stamp_slot", Fields::count),
              in.optional("dynamic", ObjectJson::dynamic));
      default ->
          throw new IllegalArgumentException("no definition has the type " + in.text("type"));
    };
  }

  private static Definition.StageLink stageLink(Fields holder, String key) {
    Fields in = holder.object(key);
    return new Definition.StageLink(in.number("id"), in.text("name"), in.text("url"));
  }

  private static DynamicDefinition dynamic(Fields holder, String key) {
    Fields in = holder.object(key);
    return new DynamicDefinition(
        code(in, "query"),
        DynamicDefinition.Mode.valueOf(in.text("mode")),
        in.optional("reason", Fields::text),
        in.optional("follows_columns", Fields::flag) != null,
        in.optional("keyed", Fields::flag) != null,
        in.optional("frozen", ObjectJson::code),
        activation(in.object("activation")));
  }

  private static Column column(Fields in) {
    var type =
        new SqlType(
            SqlType.Kind.valueOf(in.text("type")), in.count("precision"), in.count("scale"));
    return new Column(
        in.text("name"),
        type,
        in.flag("not_null"),
        in.optional("default", ObjectJson::code),
        in.optional("identity", ObjectJson::identity),
        in.optional("comment", Fields::text),
        in.count("slot"),
        in.optional("backfill", ObjectJson::code),
        in.optional("unsupported", Fields::text),
        in.optional("virtual", Fields::flag) != null);
  }

  private static Activation activation(Fields in) {
    return new Activation(
        in.flag("started"),
        in.optional("resumed_at", Fields::number),
        in.optional("suspended_at", Fields::number),
        in.optional("suspended_reason", Fields::text));
  }

  private static ColumnDefinition.Identity identity(Fields holder, String key) {
    Fields in = holder.object(key);
    return new ColumnDefinition.Identity(in.number("start"), in.number("step"));
  }

  private static TaskDefinition.Version version(Fields holder, String key) {
    Fields in = holder.object(key);
    return new TaskDefinition.Version(
        in.count("number"), in.text("fingerprint"), in.number("committed_at"));
  }

  private static GraphDefinition.Committed committed(Fields holder, String key) {
    Fields in = holder.object(key);
    return new GraphDefinition.Committed(
        in.count("number"),
        in.number("at"),
        state(in.object("graph")),
        in.objects("tasks", ObjectJson::state));
  }

  private static TableDefinition.Key key(Fields in) {
    Fields target = in.optional("target", Fields::object);
    return new TableDefinition.Key(
        in.list("columns", String.class),
        in.optional("name", Fields::text),
        in.flag("relied_on"),
        target == null
            ? null
            : new TableDefinition.KeyTarget(
                target.optional("table", Fields::number), target.list("columns", String.class)));
  }

  private static Position position(Fields holder, String key) {
    Fields in = holder.object(key);
    return new Position(in.number("commit"), in.number("time"));
  }

  private static ObjectKind kind(Fields holder, String key) {
    return ObjectKind.valueOf(holder.text(key));
  }

  private static Code code(Fields holder, String key) {
    return new Code(holder.text(key));
  }
}
