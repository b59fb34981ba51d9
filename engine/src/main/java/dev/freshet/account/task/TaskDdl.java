package dev.freshet.account.task;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementRunner;
import dev.freshet.account.task.TaskLinkRules.Subject;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, alters and unlinks tasks. */
public final class TaskDdl {
  private static final String FINALIZE = "FINALIZE";
  static final String EXECUTE_AS_USER = Property.EXECUTE_AS_USER;

  private static final String UNLINK_FIRST = "Unlink it and COMMIT the graph first.";

  private final Session session;
  private final TaskLinkRules rules;

  public TaskDdl(Session session) {
    this.session = session;
    this.rules = new TaskLinkRules(session);
  }

  public Result create(Create.Task tree) {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      CatalogObject altered = creation.altered();
      Subject subject = altered != null ? Subject.of(altered) : subjectOf(creation);
      Map<String, String> settings = creation.settings();
      if (tree.executeAs() != null) {
        settings.put(EXECUTE_AS_USER, tree.executeAs().value().last());
      }
      String finalized = settings.remove(FINALIZE);
      TaskDefinition task =
          new TaskDefinition(
              body(tree.body()),
              condition(tree.when() == null ? null : tree.when().value()),
              tree.after() == null ? List.of() : predecessors(tree.after().value(), subject),
              finalized == null ? null : rules.finalized(finalized, subject),
              Activation.NEW,
              null);
      if (altered == null) {
        finish(creation, task, settings);
      } else {
        update(
            altered,
            task.withActivation(altered.task().activation()).withVersion(altered.task().version()),
            settings);
      }
    });
  }

  /** A clone made by the source's owner keeps its predecessors. */
  public void cloneOf(CatalogObject source, Creation creation, Map<String, String> settings) {
    TaskDefinition task = source.task();
    List<Long> predecessors =
        source.owner().equals(session.context().role()) ? task.predecessors() : List.of();
    finish(
        creation,
        new TaskDefinition(task.body(), task.condition(), predecessors, null, Activation.NEW, null),
        settings);
  }

  public void alter(CatalogObject object, Alteration alteration) {
    requireAloneOrUnlocked(object);
    Subject subject = Subject.of(object);
    TaskDefinition task = object.task();
    Map<String, String> settings =
        PropertyReader.altered(object.state().properties(), alteration, session, ObjectKind.TASK);
    if (alteration instanceof Alteration.ExecuteAs(Name user)) {
      settings.compute(EXECUTE_AS_USER, (_, _) -> user == null ? null : user.last());
    }
    String finalized = settings.remove(FINALIZE);
    if (PropertyReader.touches(alteration, Setting.ALLOW_OVERLAPPING_EXECUTION)
        != PropertyReader.touches(alteration, Setting.OVERLAP_POLICY)) {
      settings.remove(
          PropertyReader.touches(alteration, Setting.OVERLAP_POLICY)
              ? "ALLOW_OVERLAPPING_EXECUTION"
              : "OVERLAP_POLICY");
    }
    update(
        object,
        switch (alteration) {
          case Alteration.SetProperties _, Alteration.UnsetProperties _ ->
              PropertyReader.touches(alteration, Setting.FINALIZE)
                  ? task.withLinks(
                      task.predecessors(),
                      finalized == null ? null : rules.finalized(finalized, subject))
                  : task;
          case Alteration.AddAfter add ->
              task.withLinks(
                  Stream.concat(
                          task.predecessors().stream(), predecessors(add.tasks(), subject).stream())
                      .distinct()
                      .toList(),
                  task.finalizes());
          case Alteration.RemoveAfter remove ->
              task.withLinks(
                  without(predecessors(remove.tasks(), subject), object), task.finalizes());
          case Alteration.ModifyBody modify -> task.withCode(body(modify.body()), task.condition());
          case Alteration.ModifyWhen modify ->
              task.withCode(task.body(), condition(modify.condition()));
          case Alteration.ExecuteAs _ -> task;
          default -> throw ErrorCode.COMPILATION.error("This ALTER does not apply to a task.");
        },
        settings);
  }

  public void requireDroppable(CatalogObject task) {
    new GraphRules(session).requireUncommitted(task, "drop", UNLINK_FIRST);
    requireAloneOrUnlocked(task);
  }

  /** A started task may be dropped or altered only if it stands alone. */
  private void requireAloneOrUnlocked(CatalogObject task) {
    if (rules.links().graphOf(task).size() > 1) {
      rules.requireUnlocked(task);
    }
  }

  /** A task that changes its owner alone leaves its graph. */
  public void beforeTransfer(CatalogObject task) {
    rules.requireUnlocked(task);
    if (task.task().activation().started()) {
      throw ErrorCode.GRAPH_NOT_SUSPENDED.error(
          "Unable to transfer ownership of task "
              + task.fullName()
              + " since it is not suspended.");
    }
    rules.links().cutBelow(task, session.clock().now());
    store(task, task.task().withLinks(List.of(), null), task.state().properties());
  }

  private Subject subjectOf(Creation creation) {
    return new Subject(creation.name(), creation.container(), session.context().role(), null);
  }

  private void finish(Creation creation, TaskDefinition task, Map<String, String> settings) {
    CatalogObject replaced = creation.existing();
    if (replaced != null && !replaced.task().isRoot()) {
      rules.requireUnlocked(replaced);
    }
    Subject subject = subjectOf(creation);
    TaskSettingRules.check(subject.fullName(), settings, task, session);
    rules.check(subject, task, replaced);
    new GraphRules(session).checkTask(subject, task, settings, replaced);
    Optional<CatalogObject> graph =
        Optional.ofNullable(replaced).flatMap(new GraphMembers(session.catalog())::graphOf);
    if (replaced != null
        && graph.filter(found -> found.graph().activation().started()).isPresent()) {
      new GraphRules(session)
          .requireUncommitted(
              replaced, "replace", "Use CREATE OR ALTER TASK, and then COMMIT the graph.");
    }
    Map<CatalogObject, TaskDefinition> followers = new LinkedHashMap<>();
    if (replaced != null) {
      rules.checkReplacement(replaced, task);
      rules
          .links()
          .dependentsOf(replaced)
          .forEach(follower -> followers.put(follower, follower.task()));
    }
    if (!followers.isEmpty()) {
      session.assume(Assumption.REPLACED_PARENT);
    }
    CatalogObject created = creation.finish(task, settings);
    graph.ifPresent(found -> follow(found, requireNonNull(replaced), created));
    followers.forEach((follower, links) ->
        session
            .catalog()
            .redefine(follower, links.following(requireNonNull(replaced).id(), created.id())));
  }

  /** A graph keeps a replaced root or finalizer, but loses a version that had the task. */
  private void follow(CatalogObject object, CatalogObject replaced, CatalogObject replacement) {
    GraphDefinition graph =
        object.graph().following(id -> id == replaced.id() ? replacement.id() : id);
    boolean wipes = graph.committed() != null && graph.committed().task(replaced.id()).isPresent();
    session.catalog().redefine(object, wipes ? graph.withState(graph.activation(), null) : graph);
  }

  private void update(CatalogObject object, TaskDefinition task, Map<String, String> settings) {
    if (object.task().isRoot()
        && object.task().activation().started()
        && new GraphMembers(session.catalog()).runnerOf(object).isEmpty()) {
      session.assume(Assumption.STARTED_TASK_ALTERED);
    }
    requireAloneOrUnlocked(object);
    String schedule = settings.get("SCHEDULE");
    if (!task.isRoot() || (schedule == null && task.condition() == null)) {
      rules.requireUnlocked(object);
    }
    TaskSettingRules.check(object.fullName(), settings, task, session);
    rules.check(Subject.of(object), task, object);
    new GraphRules(session).checkTask(Subject.of(object), task, settings, object);
    boolean restarts =
        task.activation().started() && !Objects.equals(schedule, object.property(Setting.SCHEDULE));
    store(
        object,
        restarts ? task.withActivation(task.activation().resumed(session.clock().now())) : task,
        settings);
  }

  private void store(CatalogObject object, TaskDefinition task, Map<String, String> settings) {
    TaskDefinition stored = task.replacing(object.task(), session.clock().now());
    session
        .catalog()
        .update(object, object.state().withDefinition(stored).withProperties(settings));
  }

  private List<Long> predecessors(List<Name> names, Subject subject) {
    Set<Long> ids = new LinkedHashSet<>();
    for (Name name : names) {
      try {
        ids.add(rules.predecessor(session.name(name), subject).id());
      } catch (SqlException error) {
        throw error.at(name.span());
      }
    }
    return List.copyOf(ids);
  }

  private List<Long> without(List<Long> removed, CatalogObject task) {
    List<Long> kept = new ArrayList<>(task.task().predecessors());
    for (Long id : removed) {
      if (!kept.remove(id)) {
        throw ErrorCode.NOT_A_PREDECESSOR.error(
            "Task "
                + task.fullName()
                + " does not have predecessor "
                + session.catalog().get(id).fullName()
                + ".");
      }
    }
    return kept;
  }

  /** A body is parsed when it is defined, but its names are resolved only when it runs. */
  public static Code body(Statement body) {
    if (body instanceof Statement.Unreadable unreadable) {
      throw StatementRunner.syntaxError(unreadable);
    }
    return Code.of(body);
  }

  static @Nullable Code condition(@Nullable Expr condition) {
    if (condition == null) {
      return null;
    }
    TaskCondition.validate(condition);
    return Code.of(condition);
  }
}
