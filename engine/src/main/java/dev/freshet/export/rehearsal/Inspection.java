package dev.freshet.export.rehearsal;

import dev.freshet.account.Account;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Setting;
import dev.freshet.catalog.TaskDefinition;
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
    List<ScriptHarm> ofTasks =
        account.catalog().live(ObjectKind.TASK).stream()
            .filter(task -> !meantToRest.contains(ObjectId.of(task)))
            .flatMap(task -> inspectTask(task).stream())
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

  private Optional<ScriptHarm> inspectTask(CatalogObject task) {
    ObjectId name = ObjectId.of(task);
    TaskDefinition before = tasks.get(name);
    TaskDefinition now = task.task();
    boolean canStart =
        !now.isRoot() || task.property(Setting.SCHEDULE) != null || now.condition() != null;
    if (now.activation().started()) {
      return Optional.empty();
    } else if (before != null
        && !before.isRoot()
        && now.isRoot()
        && new GraphMembers(account.catalog()).runnerOf(task).isEmpty()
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
