package dev.freshet.account.task;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the links that a statement would give a task, and that its graph may be changed at all.
 */
final class TaskLinkRules {
  private static final int MAX_NEIGHBOURS = 100;
  private static final int MAX_GRAPH_SIZE = 1000;

  private final Session session;
  private final TaskLinks links;

  /** The task that a statement is about. It has no object yet if it is new. */
  record Subject(String name, CatalogObject schema, String owner, @Nullable CatalogObject object) {
    static Subject of(CatalogObject task) {
      return new Subject(task.name(), task.parent(), task.owner(), task);
    }

    String fullName() {
      return schema.fullName() + "." + Identifiers.quote(name);
    }
  }

  TaskLinkRules(Session session) {
    this.session = session;
    this.links = new TaskLinks(session.catalog());
  }

  TaskLinks links() {
    return links;
  }

  /** A graph object locks nothing: its edits wait for a COMMIT. */
  void requireUnlocked(CatalogObject task) {
    for (CatalogObject root : links.rootsOf(task)) {
      if (root.task().activation().started()
          && new GraphMembers(session.catalog()).runnerOf(root).isEmpty()) {
        throw ErrorCode.GRAPH_NOT_SUSPENDED
            .error(
                "Unable to update graph with root task "
                    + root.fullName()
                    + " since that root task is not suspended.")
            .withHint("Suspend the root first, and resume it last.");
      }
    }
  }

  CatalogObject predecessor(List<String> name, Subject task) {
    Optional<CatalogObject> found = find(name, task);
    if (found
        .map(parent -> parent.parent() == task.schema() && parent.name().equals(task.name()))
        .orElse(name.getLast().equals(task.name()))) {
      throw ErrorCode.OWN_PREDECESSOR.error(
          "Task " + task.fullName() + " cannot use itself as its predecessor.");
    }
    return found.orElseThrow(() ->
        ErrorCode.INVALID_PREDECESSOR
            .error("Invalid predecessor " + String.join(".", name) + " was specified.")
            .withHint("Create a parent before its children."));
  }

  long finalized(String name, Subject task) {
    return find(Parser.name(name).texts(), task)
        .filter(root -> root.parent() != task.schema() || !root.name().equals(task.name()))
        .orElseThrow(() ->
            ErrorCode.INVALID_FINALIZED_ROOT.error(
                "Invalid finalized root task " + name + " was specified."))
        .id();
  }

  /**
   * The task takes the place of {@code previous}: itself as it was, or the one that it replaces.
   */
  void check(Subject task, TaskDefinition definition, @Nullable CatalogObject previous) {
    List<CatalogObject> parents =
        definition.predecessors().stream().map(session.catalog()::get).toList();
    requireAtMost(parents.size(), MAX_NEIGHBOURS, "predecessors of task " + task.fullName());
    Set<CatalogObject> others = new HashSet<>();
    for (CatalogObject parent : parents) {
      if (parent.task().finalizes() != null) {
        throw childrenOfFinalizer(parent.fullName());
      }
      checkNeighbour(
          task,
          parent,
          ErrorCode.PREDECESSOR_SCHEMA.error(
              "Cannot have predecessor "
                  + parent.fullName()
                  + " for task "
                  + task.fullName()
                  + " from a different schema."),
          others);
      requireAtMost(
          links.childrenOf(parent).stream().filter(child -> child != previous).count() + 1,
          MAX_NEIGHBOURS,
          "children of task " + parent.fullName());
    }
    if (definition.finalizes() != null) {
      checkFinalizer(task, session.catalog().get(definition.finalizes()), previous, others);
    }
    CatalogObject object = task.object();
    if (object != null) {
      if (!definition.isRoot() && links.finalizerOf(object).isPresent()) {
        throw ErrorCode.FINALIZED_CHILD.error(
            "A finalizer cannot finalize a non-root task, which "
                + task.fullName()
                + " would become.");
      }
      others.addAll(links.from(object));
    }
    others.remove(previous);
    requireAtMost(others.size() + 1, MAX_GRAPH_SIZE, "tasks in the graph");
  }

  /** A replacement keeps the children and the finalizer, so it must be able to have them. */
  void checkReplacement(CatalogObject replaced, TaskDefinition replacement) {
    if (!replacement.isRoot() && links.finalizerOf(replaced).isPresent()) {
      throw ErrorCode.FINALIZED_CHILD.error(
          "Cannot replace task "
              + replaced.fullName()
              + " with a non-root task because it has a finalizer task.");
    } else if (replacement.finalizes() != null && !links.childrenOf(replaced).isEmpty()) {
      throw childrenOfFinalizer(replaced.fullName());
    }
  }

  private void checkFinalizer(
      Subject task,
      CatalogObject root,
      @Nullable CatalogObject previous,
      Set<CatalogObject> others) {
    if (!root.task().isRoot()) {
      throw ErrorCode.FINALIZED_CHILD.error(
          "Task " + task.fullName() + " cannot finalize a non-root task " + root.fullName() + ".");
    }
    if (links.finalizerOf(root).filter(finalizer -> finalizer != previous).isPresent()) {
      throw ErrorCode.SECOND_FINALIZER.error(
          "Cannot add a finalizer to root task "
              + root.fullName()
              + ": its graph would already have finalizer "
              + links.finalizerOf(root).orElseThrow().fullName()
              + ".");
    }
    if (task.object() != null && !links.childrenOf(task.object()).isEmpty()) {
      throw childrenOfFinalizer(task.fullName());
    }
    checkNeighbour(
        task,
        root,
        ErrorCode.FINALIZER_SCHEMA.error(
            "Cannot finalize root task " + root.fullName() + " in a different schema."),
        others);
  }

  private void checkNeighbour(
      Subject task, CatalogObject neighbour, SqlException ifElsewhere, Set<CatalogObject> others) {
    if (neighbour.parent() != task.schema()) {
      session.account().rules().refuse(ifElsewhere);
    }
    if (!neighbour.owner().equals(task.owner())) {
      session
          .account()
          .rules()
          .refuse(
              ErrorCode.INVALID_PREDECESSOR.error(
                  "Cannot link task "
                      + task.fullName()
                      + " to "
                      + neighbour.fullName()
                      + ", which has a different owner."));
    }
    requireUnlocked(neighbour);
    if (!others.contains(neighbour)) {
      others.addAll(links.graphOf(neighbour));
    }
  }

  /** A bare name means a task of the subject's own schema, or failing that of the current one. */
  private Optional<CatalogObject> find(List<String> name, Subject task) {
    Optional<CatalogObject> sibling =
        name.size() > 1
            ? Optional.empty()
            : session.catalog().find(task.schema(), ObjectKind.TASK, name.getFirst(), 0).stream()
                .findFirst();
    boolean nowhereElse = name.size() == 1 && session.context().schema() == null;
    return sibling.isPresent() || nowhereElse
        ? sibling
        : session.names().find(ObjectKind.TASK, name);
  }

  static SqlException childrenOfFinalizer(String name) {
    return ErrorCode.FINALIZER_PREDECESSOR.error(
        "Task " + name + " cannot have children as a finalizer.");
  }

  static void requireAtMost(long count, int most, String what) {
    if (count > most) {
      throw ErrorCode.INVALID_VALUE.error(
          "The number of " + what + " exceeds the maximum of " + most + ".");
    }
  }
}
