package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.Ghost;
import dev.freshet.design.Scope;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.merge.MergeWriter;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that can be done to a design by hand. Nothing is changed here: give an allowed
 * outcome's label and edits to {@link Workspace#perform}.
 *
 * <p>Text for a new name is read as SQL reads it, so it may be quoted. Existing columns and
 * properties are named in upper case, as the design gives them.
 */
public record Gestures(Design design) {
  /** On a project the edits are those of its folded texts, and have yet to be carried over. */
  public Gestures {
    design = design.folded();
  }

  /** Adds an object of a kind that the palette has, under a name that is free. */
  public GestureResult add(ObjectKind kind) {
    return add(kind, null);
  }

  /** Adds one that is about to be linked to a neighbour. */
  public GestureResult add(ObjectKind kind, @Nullable ObjectId neighbour) {
    return attempt(
        "add a " + kind.keyword().toLowerCase(Locale.ROOT),
        draft -> Additions.add(draft, kind, neighbour));
  }

  public GestureResult define(Ghost ghost) {
    return attempt(
        "define " + ghost.id().name(), draft -> Additions.define(draft, ghost.kind(), ghost.id()));
  }

  /** Defines a table that is only used so far, with a list of columns in brackets. */
  public GestureResult defineTable(ObjectId table, String columns) {
    return attempt(
        "define " + table.name(),
        draft -> Additions.create(draft, ObjectKind.TABLE, table, " " + columns));
  }

  /** Makes the link that the kinds of the two objects call for. */
  public GestureResult connect(ObjectId from, ObjectId to) {
    return attempt(
        "connect " + from.name() + " to " + to.name(), draft -> Links.plan(draft, from, to).run());
  }

  /** Why {@link #connect} would refuse. It is quick enough to ask of every node during a drag. */
  public Optional<String> whyNotConnect(ObjectId from, ObjectId to) {
    return attempt("", draft -> Links.plan(draft, from, to))
            instanceof GestureResult.Refused(String reason)
        ? Optional.of(reason)
        : Optional.empty();
  }

  /** A better name for a new object that is about to get its first source, as text to rename by. */
  public Optional<String> nameAfter(ObjectId source, ObjectId added) {
    return Additions.nameAfter(design, source, added).map(id -> Scope.spell(id.name()));
  }

  /** Makes a task the finalizer of the graph that {@code member} belongs to. */
  public GestureResult setFinalizer(ObjectId member, ObjectId finalizer) {
    return attempt(
        "make " + finalizer.name() + " a finalizer",
        draft -> TaskLinkEdits.finalizer(draft, member, finalizer));
  }

  public GestureResult disconnect(Edge edge) {
    return attempt(
        "disconnect " + edge.from().name() + " from " + edge.to().name(),
        draft -> Links.disconnect(draft, edge));
  }

  /** Moves a link so that it joins two other ends, or one old and one new. */
  public GestureResult reconnect(Edge edge, ObjectId from, ObjectId to) {
    return attempt(
        "reconnect " + from.name() + " to " + to.name(),
        draft -> {
          Links.disconnect(draft, edge);
          if (edge.kind() == Edge.Kind.FINALIZER) {
            TaskLinkEdits.finalizer(draft, from, to);
          } else {
            Links.plan(draft, from, to).run();
          }
        });
  }

  /** Puts a task between the two tasks of an AFTER link. */
  public GestureResult splice(Edge edge, ObjectId task) {
    return attempt(
        "put " + task.name() + " before " + edge.to().name(),
        draft -> TaskLinkEdits.splice(draft, edge, task));
  }

  /** Deletes objects with their links, grants, feeds and faults. */
  public GestureResult delete(Collection<ObjectId> ids) {
    return attempt("delete " + names(ids), draft -> Deletion.delete(draft, ids, false));
  }

  /** Deletes objects, and has the children of a deleted task follow its parents. */
  public GestureResult deleteAndRejoin(Collection<ObjectId> ids) {
    return attempt("delete " + names(ids), draft -> Deletion.delete(draft, ids, true));
  }

  /** Renames an object in the pipeline, the scenarios, freshet.yaml and the layout. */
  public GestureResult rename(ObjectId id, String newName) {
    return attempt("rename " + id.name(), draft -> Renaming.rename(draft, id, newName));
  }

  /**
   * Moves an object to a schema of its database, and mends every name that means it or that it
   * uses.
   */
  public GestureResult moveToSchema(ObjectId id, String schema) {
    return attempt("move " + id.name(), draft -> Moving.toSchema(draft, id, schema));
  }

  /** Moves an object's definition to a pipeline file, which need not exist yet. */
  public GestureResult moveToFile(ObjectId id, String file) {
    return attempt("move " + id.name(), draft -> Moving.toFile(draft, id, file));
  }

  /** Sets a property to a value written as SQL; see {@link Identifiers#literal}. */
  public GestureResult setProperty(ObjectId id, String name, String value) {
    return attempt(
        "set " + name + " of " + id.name(),
        draft -> {
          design
              .graphObjectOf(id)
              .ifPresent(graph ->
                  Refusal.when(
                      TaskGraph.SETTINGS.contains(name),
                      name + " holds for the whole graph. Set it on " + graph.name() + "."));
          Refusal.when(
              TaskGraph.SETTINGS.contains(name) && TaskLinkEdits.isLinkedBelow(design, id),
              name + " holds for the whole graph. Set it on the root task.");
          Clauses clauses = new Clauses(draft, id);
          Wiring.keepUpWith(draft, () -> clauses.set(name, SqlText.embeddable(value)));
          rival(name).ifPresent(clauses::unset);
        });
  }

  /** The property that Snowflake does not allow together with this one. */
  static Optional<String> rival(String name) {
    return Stream.of(
            List.of("WAREHOUSE", "USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE"),
            List.of("OVERLAP_POLICY", "ALLOW_OVERLAPPING_EXECUTION"))
        .filter(pair -> pair.contains(name))
        .map(pair -> pair.get(1 - pair.indexOf(name)))
        .findFirst();
  }

  public GestureResult unsetProperty(ObjectId id, String name) {
    return changeTables(
        "unset " + name + " of " + id.name(), draft -> new Clauses(draft, id).unset(name));
  }

  /** Sets one of the settings in a property's brackets, or with no value removes it. */
  public GestureResult setOption(
      ObjectId id, String property, String name, @Nullable String value) {
    return changeTables(
        "set " + name + " of " + id.name(),
        draft -> new Clauses(draft, id).setOption(property, name, value));
  }

  /** Sets one of a graph object's TASK_DEFAULTS, or with no value removes it. */
  public GestureResult setTaskDefault(ObjectId graph, String name, @Nullable String value) {
    return attempt(
        "set the default " + name + " of " + graph.name(),
        draft ->
            new Clauses(draft, graph)
                .setDefault(name, value == null ? null : SqlText.embeddable(value)));
  }

  /** Makes a TASK GRAPH object of the graph that a task is in. It runs as the graph did. */
  public GestureResult convertToGraphObject(ObjectId task) {
    return attempt(
        "make a graph object for " + task.name(), draft -> GraphConversion.convert(draft, task));
  }

  /** Changes when the graph of a root task, or a dynamic table, runs and on what. */
  public GestureResult tune(ObjectId subject, Tuning tuning) {
    return attempt(
        "run " + subject.name() + " " + tuning.label(subject.family()),
        draft -> tuning.applyTo(draft, subject));
  }

  /** Sets the WHEN of a task or a graph object, or with a blank condition removes it. */
  public GestureResult setCondition(ObjectId task, String condition) {
    return attempt(
        "set WHEN of " + task.name(),
        draft ->
            new Clauses(draft, task)
                .setCondition(condition.isBlank() ? null : SqlText.embeddable(condition)));
  }

  /** Says in freshet.yaml whether runs and exports leave a task suspended. */
  public GestureResult setSuspended(ObjectId task, boolean suspended) {
    return attempt(
        (suspended ? "suspend " : "resume ") + task.name(),
        draft -> YamlLinks.setSuspended(draft, task, suspended));
  }

  /** Makes a MERGE the task's body, whatever that was, and adds the columns that it keeps up. */
  public GestureResult writeMerge(
      ObjectId task, ObjectId stream, ObjectId target, MergeOptions options) {
    return attempt(
        "write the MERGE of " + task.name(),
        draft -> {
          ColumnEdits columns = new ColumnEdits(draft, target);
          options.bookkeeping().stream()
              .filter(column -> !columns.has(column.name()))
              .forEach(column -> columns.add(column.name(), column.type()));
          if (options.history() && options.keys().equals(DesignColumns.keyOf(design, target))) {
            columns.setKey(
                Stream.concat(options.keys().stream(), Stream.of(MergeOptions.VALID_FROM))
                    .toList());
          }
          Clauses clauses = new Clauses(draft, task);
          clauses.writeBody(
              MergeWriter.write(design, draft.object(task).innerScope(), stream, target, options));
          clauses.addTrigger(stream);
        });
  }

  public GestureResult addColumn(ObjectId table, String name, String type) {
    return changeColumns(table, columns -> columns.add(SqlText.identifier(name), type));
  }

  public GestureResult removeColumn(ObjectId table, String column) {
    return changeColumns(table, columns -> columns.remove(column));
  }

  /** Renames a column in its table, and in every body, view, feed and check that names it. */
  public GestureResult renameColumn(ObjectId table, String column, String newName) {
    return attempt(
        "rename " + column + " of " + table.name(),
        draft ->
            ColumnRenaming.rename(draft, new ColumnId(table, column), SqlText.identifier(newName)));
  }

  /**
   * The objects that may name a column where {@link #renameColumn} cannot see, as built SQL does.
   */
  public List<ObjectId> mayAlsoName(ObjectId table, String column) {
    return ColumnRenaming.unseen(design, new ColumnId(table, column));
  }

  /** Whether a column still has the name that it was added under. */
  public static boolean isUnnamedColumn(String column) {
    return column.matches(ColumnEdits.UNNAMED);
  }

  public GestureResult setColumnType(ObjectId table, String column, String type) {
    return changeColumns(table, columns -> columns.setType(column, type));
  }

  public GestureResult setNotNull(ObjectId table, String column, boolean notNull) {
    return changeColumns(table, columns -> columns.setNotNull(column, notNull));
  }

  /** Sets the primary key, or with no columns removes it. */
  public GestureResult setKey(ObjectId table, List<String> key) {
    return changeColumns(table, columns -> columns.setKey(key));
  }

  /** The DDL of some objects, for the clipboard. */
  public String copy(Collection<ObjectId> ids) {
    return Additions.copy(design, ids);
  }

  /** Adds the objects that some DDL defines, renaming those whose names are taken. */
  public GestureResult paste(String sql) {
    return attempt("paste", draft -> Additions.paste(draft, sql));
  }

  private GestureResult changeColumns(ObjectId table, Consumer<ColumnEdits> change) {
    return changeTables(
        "change the columns of " + table.name(),
        draft -> change.accept(new ColumnEdits(draft, table)));
  }

  private GestureResult changeTables(String label, Consumer<Draft> change) {
    return attempt(label, draft -> Wiring.keepUpWith(draft, () -> change.accept(draft)));
  }

  private GestureResult attempt(String label, Consumer<Draft> gesture) {
    return Draft.attempt(design, label, gesture);
  }

  private static String names(Collection<ObjectId> ids) {
    return ids.size() == 1 ? ids.iterator().next().name() : ids.size() + " objects";
  }
}
