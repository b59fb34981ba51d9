package dev.freshet.export.rehearsal;

import dev.freshet.account.Account;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.migration.DesignRenames;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes how an account stands before a script, and afterwards tells what the script did to it. */
final class Inspection {
  private final Account account;
  private final RunWatcher watcher;
  private final DesignRenames told;
  private final Map<CatalogObject, ObjectId> tableNames = new LinkedHashMap<>();
  private final Map<ObjectId, TaskDefinition> tasks = new HashMap<>();
  private final Map<ObjectId, TableContents> tablesBefore;
  private final Blueprints blueprints;
  private final StreamInspection streams;
  private final UnreadableViews views;
  private final GraphMembers members;
  private final Set<GraphMembers.Edit> pendingBefore;

  /**
   * What a script did at once.
   *
   * @param after the tables just after it, under their old names
   * @param changed the objects that it made, dropped or gave another form
   * @param losses the tables and columns that it dropped with rows in them
   * @param unseen the tables that it would take rows from, had they ever had any
   */
  record Findings(
      Map<ObjectId, TableContents> before,
      Map<ObjectId, TableContents> after,
      RenamedObjects renames,
      Set<ObjectId> changed,
      List<ScriptHarm> losses,
      List<ScriptHarm> ofTasks,
      List<ScriptHarm> ofViews,
      StreamInspection.Findings ofStreams,
      Set<ObjectId> unseen) {}

  Inspection(Account account, RunWatcher watcher, DesignRenames told) {
    this.told = told;
    this.account = account;
    this.watcher = watcher;
    this.tablesBefore = TableContents.allOf(account);
    this.blueprints = Blueprints.of(account.catalog());
    this.streams = new StreamInspection(account, watcher);
    this.views = UnreadableViews.of(account);
    this.members = new GraphMembers(account.catalog());
    this.pendingBefore = pendingEdits().keySet();
    account.catalog().everything().stream()
        .filter(table -> TableContents.isTable(table) && !table.isDropped())
        .forEach(table -> tableNames.put(table, ObjectId.of(table)));
    account
        .catalog()
        .live(ObjectKind.TASK)
        .forEach(task -> tasks.put(ObjectId.of(task), task.task()));
  }

  long pending() {
    return streams.pending();
  }

  /** {@code meantToRest} are the tasks that are to be suspended. */
  Findings findings(List<Effect> effects, Set<ObjectId> meantToRest) {
    Map<ObjectId, TableContents> now = TableContents.allOf(account);
    var renames = new RenamedObjects(tableNames, tablesBefore, now, told);
    Map<ObjectId, TableContents> after = renames.undoIn(now);
    List<ScriptHarm> losses = new ArrayList<>();
    Set<ObjectId> unseen = new LinkedHashSet<>();
    tableNames.forEach((table, name) -> {
      TableContents old = tablesBefore.get(name);
      TableContents kept = after.get(name);
      boolean aimedAt = effects.stream().anyMatch(effect -> effect.aimedAt().contains(table));
      if (old == null || !watcher.wasEverFilled(table.id())) {
        boolean narrowed = old != null && kept != null && !droppedColumns(old, kept).isEmpty();
        if (table.kind() == ObjectKind.TABLE && (table.isDropped() || aimedAt || narrowed)) {
          unseen.add(name);
        }
      } else if (table.kind() == ObjectKind.TABLE) {
        lossOf(name, old, kept).ifPresent(losses::add);
      }
    });
    Map<ObjectId, ScriptHarm> uncommitted = uncommittedEdits();
    List<ScriptHarm> ofTasks =
        Stream.concat(
                uncommitted.values().stream(),
                account.catalog().live(ObjectKind.TASK).stream()
                    .filter(task -> !meantToRest.contains(ObjectId.of(task)))
                    .filter(task ->
                        tasks.containsKey(ObjectId.of(task))
                            || !uncommitted.containsKey(ObjectId.of(task)))
                    .flatMap(task -> inspectTask(task).stream()))
            .toList();
    return new Findings(
        tablesBefore,
        after,
        renames,
        blueprints.changedIn(Blueprints.of(account.catalog())),
        losses,
        ofTasks,
        UnreadableViews.of(account).brokenSince(views),
        streams.findings(effects),
        unseen);
  }

  private Optional<ScriptHarm> lossOf(
      ObjectId name, TableContents old, @Nullable TableContents kept) {
    List<String> columns = kept == null ? old.rows().columnNames() : droppedColumns(old, kept);
    String message =
        kept == null
            ? "It was dropped, with " + Words.count(old.size(), "row") + "."
            : "It lost " + Words.list(columns) + ", in " + Words.count(old.size(), "row") + ".";
    return columns.isEmpty()
        ? Optional.empty()
        : Difference.between(name, old.rows(), old.emptied().rows(), columns, account.zone())
            .map(found ->
                new ScriptHarm(
                    ScriptHarm.Kind.LOST_ROWS,
                    name.toString(),
                    name,
                    message,
                    null,
                    columns,
                    found.rows()));
  }

  private static List<String> droppedColumns(TableContents old, TableContents kept) {
    return old.definition().columns().stream()
        .filter(column -> !column.virtual() && !kept.rows().columnNames().contains(column.name()))
        .map(Column::name)
        .toList();
  }

  /** The graph runs on without such an edit, so no table can show what it would do. */
  private Map<ObjectId, ScriptHarm> uncommittedEdits() {
    Map<ObjectId, ScriptHarm> harms = new LinkedHashMap<>();
    pendingEdits()
        .forEach((edit, graph) -> {
          if (!pendingBefore.contains(edit)) {
            ObjectId name = ObjectId.of(edit.object());
            harms.put(
                name,
                ScriptHarm.to(
                    name,
                    ScriptHarm.Kind.UNCOMMITTED_EDIT,
                    "Its edit has no effect, since no COMMIT of " + graph.name() + " follows it."));
          }
        });
    return harms;
  }

  /** Each with its graph. One that has no version is left to the check on suspended tasks. */
  private Map<GraphMembers.Edit, CatalogObject> pendingEdits() {
    Map<GraphMembers.Edit, CatalogObject> edits = new LinkedHashMap<>();
    for (CatalogObject graph : account.catalog().live(ObjectKind.TASK_GRAPH)) {
      if (graph.graph().committed() != null) {
        members.pending(graph).forEach(edit -> edits.put(edit, graph));
      }
    }
    return edits;
  }

  private static boolean startsByItself(CatalogObject graph) {
    return graph.property(Setting.SCHEDULE) != null || graph.graph().condition() != null;
  }

  private Optional<ScriptHarm> inspectTask(CatalogObject task) {
    ObjectId name = ObjectId.of(task);
    TaskDefinition before = tasks.get(name);
    TaskDefinition now = task.task();
    boolean canStart =
        !now.isRoot()
            || task.property(Setting.SCHEDULE) != null
            || now.condition() != null
            || members.graphOf(task).filter(Inspection::startsByItself).isPresent();
    if (now.activation().started()) {
      return Optional.empty();
    } else if (before != null
        && !before.isRoot()
        && now.isRoot()
        && members.runnerOf(task).isEmpty()
        && task.property(Setting.SCHEDULE) == null) {
      return Optional.of(
          ScriptHarm.to(
              name,
              ScriptHarm.Kind.ORPHANED_TASK,
              "It lost its link to its graph, and no longer runs."));
    } else if (before == null ? canStart : before.activation().started()) {
      return Optional.of(
          ScriptHarm.to(
              name,
              ScriptHarm.Kind.SUSPENDED_TASK,
              before == null
                  ? "It is new, and was never resumed."
                  : "It was running, and is left suspended."));
    }
    return Optional.empty();
  }
}
