package dev.freshet.account.task;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a TASK GRAPH object asks of its members. */
final class GraphRules {
  private final Session session;
  private final GraphMembers members;
  private final TaskLinks links;

  GraphRules(Session session) {
    this.session = session;
    this.members = new GraphMembers(session.catalog());
    this.links = new TaskLinks(session.catalog());
  }

  /** Checks a task as a statement would leave it, against the graph that it is in or would join. */
  void checkTask(
      TaskLinkRules.Subject subject,
      TaskDefinition task,
      Map<String, String> settings,
      @Nullable CatalogObject previous) {
    if (session.catalog().graphObjects().isEmpty()) {
      return;
    }
    List<CatalogObject> above =
        Stream.concat(task.predecessors().stream(), Stream.ofNullable(task.finalizes()))
            .map(session.catalog()::get)
            .toList();
    List<CatalogObject> graphs =
        Stream.concat(Stream.ofNullable(previous), above.stream())
            .flatMap(linked -> members.graphOf(linked).stream())
            .distinct()
            .toList();
    if (graphs.isEmpty()) {
      return;
    } else if (graphs.size() > 1) {
      throw taken(subject.fullName(), graphs.getFirst());
    }
    CatalogObject graph = graphs.getFirst();
    requireFitToJoin(subject.fullName(), task, settings, graph);
    if (previous != null) {
      links.from(previous).stream().skip(1).forEach(below -> requireFitToJoin(below, graph));
    }
    members
        .finalizerOf(graph.graph())
        .filter(above::contains)
        .ifPresent(last -> {
          throw TaskLinkRules.childrenOfFinalizer(last.fullName());
        });
  }

  /** Checks the root and the finalizer that a statement gives a graph. The graph may be new. */
  void checkEnds(
      TaskLinkRules.Subject graph, GraphDefinition definition, @Nullable CatalogObject previous) {
    Optional<CatalogObject> root = members.rootOf(definition);
    Optional<CatalogObject> finalizer = members.finalizerOf(definition);
    for (CatalogObject end : Stream.concat(root.stream(), finalizer.stream()).toList()) {
      if (end.parent() != graph.schema()) {
        throw ErrorCode.PREDECESSOR_SCHEMA.error(
            "Task "
                + end.fullName()
                + " must exist in the same schema as the task graph "
                + graph.fullName()
                + ".");
      } else if (!end.owner().equals(graph.owner())) {
        session
            .account()
            .rules()
            .refuse(
                ErrorCode.INVALID_PREDECESSOR.error(
                    "Task "
                        + end.fullName()
                        + " must have the same owner as the task graph "
                        + graph.fullName()
                        + "."));
      }
      if (!end.task().predecessors().isEmpty()) {
        throw ErrorCode.NOT_A_ROOT.error(
            "Task "
                + end.fullName()
                + " has predecessors, so it cannot be the root or the finalizer of a task graph.");
      } else if (end.task().activation().started() && members.runnerOf(end).isEmpty()) {
        throw ErrorCode.GRAPH_NOT_SUSPENDED.error(
            "Task "
                + end.fullName()
                + " must be suspended to join the task graph "
                + graph.fullName()
                + ".");
      }
    }
    if (finalizer.isPresent() && finalizer.equals(root)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Task " + finalizer.get().fullName() + " cannot be both the root and the finalizer.");
    } else if (finalizer.isPresent() && !links.childrenOf(finalizer.get()).isEmpty()) {
      throw TaskLinkRules.childrenOfFinalizer(finalizer.get().fullName());
    }
    for (CatalogObject member : members.of(definition)) {
      requireFitToJoin(
          member.fullName(), member.task(), member.state().properties(), graph.fullName());
      members
          .graphOf(member)
          .filter(other -> other != previous)
          .ifPresent(other -> {
            throw taken(member.fullName(), other);
          });
    }
  }

  /** What COMMIT checks. */
  void requireSound(CatalogObject graph) {
    GraphDefinition definition = graph.graph();
    CatalogObject root =
        members
            .rootOf(definition)
            .orElseThrow(() ->
                ErrorCode.INVALID_STATE
                    .error("Task graph " + graph.fullName() + " has no root task.")
                    .withHint("Give it one with ALTER TASK GRAPH ... SET ROOTS = (task)."));
    checkEnds(TaskLinkRules.Subject.of(graph), definition, graph);
    links.requireRunnable(root);
    if (TaskCondition.branches(definition.condition())) {
      throw TaskSettingRules.noPredecessorsToAskAbout(graph.fullName());
    } else if (TaskCondition.branches(root.task().condition())) {
      throw TaskSettingRules.noPredecessorsToAskAbout(root.fullName());
    }
    members
        .finalizerOf(definition)
        .filter(last -> TaskCondition.asksAboutParents(last.task().condition()))
        .ifPresent(last -> {
          throw TaskSettingRules.noPredecessorsToAskAbout(last.fullName());
        });
  }

  /** Fails if a committed version has the task. */
  void requireUncommitted(CatalogObject task, String verb, String hint) {
    members
        .runnerOf(task)
        .ifPresent(graph -> {
          throw ErrorCode.INVALID_STATE
              .error(
                  "Cannot "
                      + verb
                      + " task "
                      + task.fullName()
                      + ": it is a committed member of the task graph "
                      + graph.fullName()
                      + ".")
              .withHint(hint);
        });
  }

  private static void requireFitToJoin(CatalogObject task, CatalogObject graph) {
    requireFitToJoin(task.fullName(), task.task(), task.state().properties(), graph);
  }

  private static void requireFitToJoin(
      String name, TaskDefinition task, Map<String, String> settings, CatalogObject graph) {
    requireFitToJoin(name, task, settings, graph.fullName());
  }

  private static void requireFitToJoin(
      String name, TaskDefinition task, Map<String, String> settings, String graph) {
    Optional<Setting> refused =
        task.finalizes() != null
            ? Optional.of(Setting.FINALIZE)
            : Setting.of(ObjectKind.TASK).stream()
                .filter(
                    setting -> setting.isForWholeGraph() && settings.containsKey(setting.name()))
                .findFirst();
    if (refused.isPresent()) {
      throw ErrorCode.INVALID_PROPERTY
          .error(
              "Task "
                  + name
                  + " cannot have "
                  + refused.get()
                  + " as a member of the task graph "
                  + graph
                  + ".")
          .withHint(
              refused.get() == Setting.FINALIZE
                  ? "Name it as the graph's FINALIZER."
                  : "Set it on the graph.");
    }
  }

  private static SqlException taken(String task, CatalogObject graph) {
    return ErrorCode.INVALID_STATE
        .error("Task " + task + " belongs to the task graph " + graph.fullName() + " already.")
        .withHint("Unlink it there, and COMMIT that graph first.");
  }
}
