package dev.freshet.importing.fold;

import dev.freshet.account.ingest.Pipe;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Reference;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ScriptOrder;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows what the scripts resume and suspend, to tell how they leave each thing that runs. */
public final class Activations {
  /** How the scripts leave a task, an alert, a dynamic table or a pipe. */
  public enum State {
    NEVER_RESUMED,
    RUNNING,
    /** Stopped while the rest of the pipeline goes on. */
    RETIRED,
    /** Stopped when its author had finished, with all others of its kind. */
    CLEANED_UP
  }

  /** A resume in a script that has no fixed turn, and so may be meant for a later script's task. */
  private record EarlyResume(OriginalScript script, ObjectId id, boolean withDependents) {}

  private final Map<ObjectId, FoldedDefinition> objects;
  private final List<EarlyResume> early = new ArrayList<>();
  private final Set<FoldedDefinition> stoppedInClosing = new HashSet<>();
  private final Index<ObjectId, FoldedDefinition> byParent = new Index<>();
  private boolean closing;

  Activations(Map<ObjectId, FoldedDefinition> objects) {
    this.objects = objects;
  }

  /** Whether an ALTER resumes (true) or suspends (false) what it names, if it does either. */
  static Optional<Boolean> resumes(Ddl.Alter alter) {
    return switch (alter.alterations().getFirst()) {
      case Alteration.Resume _ -> Optional.of(true);
      case Alteration.Suspend _ -> Optional.of(false);
      case Alteration.SetProperties set when alter.target().kind() == ObjectKind.PIPE ->
          set.properties().stream()
              .filter(property -> property.name().text().equals(Pipe.PAUSED))
              .findFirst()
              .map(paused -> !Boolean.parseBoolean(paused.value().text()));
      case Alteration.UnsetProperties unset when alter.target().kind() == ObjectKind.PIPE ->
          unset.names().stream()
              .filter(name -> name.text().equals(Pipe.PAUSED))
              .findFirst()
              .map(_ -> true);
      default -> Optional.empty();
    };
  }

  /** The names of the roots that a statement gives to SYSTEM$TASK_DEPENDENTS_ENABLE. */
  static List<Name> enabledRoots(Statement statement) {
    return Trees.expressions(statement).stream()
        .flatMap(expr ->
            expr instanceof Expr.Call call
                    && call.function().last().equals("SYSTEM$TASK_DEPENDENTS_ENABLE")
                ? call.arguments().stream().limit(1).flatMap(root -> nameIn(root.value()).stream())
                : Stream.empty())
        .toList();
  }

  /** Of a name that is put together, the last piece is taken. */
  private static Optional<Name> nameIn(Expr expr) {
    return expr instanceof Expr.Literal literal
        ? Parser.nameInString(literal.text().replaceFirst("^\\.", ""), literal.span())
        : Trees.children(expr).reversed().stream().findFirst().flatMap(Activations::nameIn);
  }

  /** Whether a statement does nothing but resume or suspend. */
  public static boolean isSwitch(Statement statement) {
    return statement instanceof Ddl.Alter alter
        ? alter.target().kind().livesInSchema() && resumes(alter).isPresent()
        : !enabledRoots(statement).isEmpty();
  }

  /** Must be told of each definition, and again once it has changed. */
  void note(FoldedDefinition object) {
    parentsOf(object).forEach(parent -> byParent.add(parent, object));
  }

  /** Says that the script defines and resumes nothing from here on. */
  void startClosing() {
    closing = true;
  }

  void resume(ObjectId id, boolean withDependents, OriginalScript script) {
    FoldedDefinition object = objects.get(id);
    if (!script.ordered() && (object == null || withDependents)) {
      early.add(new EarlyResume(script, id, withDependents));
    }
    reached(id, withDependents).forEach(each -> each.state = State.RUNNING);
  }

  void suspend(ObjectId id) {
    FoldedDefinition object = objects.get(id);
    if (object != null && object.state == State.RUNNING) {
      object.state = State.RETIRED;
      if (closing) {
        stoppedInClosing.add(object);
      }
    }
  }

  /** Keeps exports from starting what runs by itself, though the first scenario still runs it. */
  boolean stopInDoubt(ObjectId id) {
    FoldedDefinition object = objects.get(id);
    if (object == null
        || object.state != State.RUNNING
        || Stream.of(ObjectKind.TASK, ObjectKind.TASK_GRAPH, ObjectKind.ALERT)
            .noneMatch(object::is)) {
      return false;
    }
    object.state = State.CLEANED_UP;
    return true;
  }

  /** A migration is written for the live account, so what it stops is meant to stay so. */
  void endScript(OriginalScript script) {
    for (FoldedDefinition stopped :
        ScriptOrder.isMigration(script.home()) ? Set.<FoldedDefinition>of() : stoppedInClosing) {
      ObjectKind kind = stopped.definition().orElseThrow().header().kind();
      List<FoldedDefinition> all = objects.values().stream().filter(each -> each.is(kind)).toList();
      List<FoldedDefinition> own =
          all.stream().filter(each -> each.origin.script() == script).toList();
      if ((own.isEmpty() ? all : own)
          .stream().noneMatch(each -> each.state == State.RUNNING && parentsOf(each).isEmpty())) {
        stopped.state = State.CLEANED_UP;
      }
    }
    stoppedInClosing.clear();
    closing = false;
  }

  void endScripts() {
    for (EarlyResume resume : early) {
      reached(resume.id(), resume.withDependents()).stream()
          .filter(
              each -> each.state == State.NEVER_RESUMED && each.origin.script() != resume.script())
          .forEach(each -> each.state = State.RUNNING);
    }
  }

  List<FoldedDefinition> reached(ObjectId root, boolean withDependents) {
    if (!withDependents) {
      return Optional.ofNullable(objects.get(root)).stream().toList();
    }
    // The graph changes with every statement, so it is followed from the root and never built
    // whole.
    List<ObjectId> reached = new ArrayList<>(List.of(root));
    Set<ObjectId> seen = new HashSet<>(reached);
    for (int i = 0; i < reached.size(); i++) {
      ObjectId parent = reached.get(i);
      byParent
          .find(
              parent,
              child ->
                  child.id().map(objects::get).orElse(null) == child
                      && parentsOf(child).contains(parent))
          .flatMap(child -> child.id().stream())
          .filter(seen::add)
          .forEach(reached::add);
    }
    return reached.stream().flatMap(id -> Stream.ofNullable(objects.get(id))).toList();
  }

  private static List<ObjectId> parentsOf(FoldedDefinition task) {
    return task.is(ObjectKind.TASK)
        ? task.references().stream()
            .filter(use -> use.use() == Reference.Use.AFTER || use.use() == Reference.Use.FINALIZE)
            .map(Reference::target)
            .toList()
        : List.of();
  }
}
