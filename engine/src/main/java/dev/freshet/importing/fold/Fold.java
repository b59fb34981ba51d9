package dev.freshet.importing.fold;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.ScriptOrder;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;

/** Applies CREATE, ALTER and DROP in order, to leave one definition of each object. */
public final class Fold {

  public final SequencedSet<FoldedDefinition> kept;
  public final TestRows testRows = new TestRows();
  public final List<Remark> notes = new ArrayList<>();

  /** The statements that define an object once more, which a DCM project may not. */
  public final List<Remark> redefinitions = new ArrayList<>();

  private final Rewriter rewriter;
  private final Scope home;
  private final boolean oneSession;
  private final FoldedObjects state;
  private final GraphVersions versions;
  private final AlterFold alters;
  private final Map<ObjectId, List<FoldedDefinition>> bin = new HashMap<>();
  private Scope scope;
  private String looseComments = "";
  private int turn;

  /**
   * Folds scripts.
   *
   * @param home where each script starts
   * @param oneSession whether a script goes on where the one before left off instead
   */
  public Fold(
      List<List<ScriptStatement>> scripts, Rewriter rewriter, Scope home, boolean oneSession) {
    this.rewriter = rewriter;
    this.home = home;
    this.oneSession = oneSession;
    this.scope = home;
    this.state = new FoldedObjects(rewriter);
    this.kept = state.kept;
    this.versions = new GraphVersions(state, notes, rewriter);
    this.alters = new AlterFold(state, rewriter, versions, testRows, notes);
    for (int i = 0; i < scripts.size(); i++) {
      script(scripts.get(i), i == scripts.size() - 1);
    }
    state.activations.endScripts();
    versions.endScripts();
    alters.endScripts();
    state.objects.values().forEach(this::unlinkFromDropped);
    kept.removeIf(each ->
        each.id().isEmpty()
            && each.references().stream().anyMatch(use -> state.isGone(use.target())));
  }

  public boolean isOneSession() {
    return oneSession;
  }

  public Scope home() {
    return home;
  }

  public Collection<FoldedDefinition> objects() {
    return state.objects.values();
  }

  /** How many ALTERs found nothing to change. */
  public int foreignAlters() {
    return alters.foreignCount();
  }

  private void script(List<ScriptStatement> passages, boolean last) {
    scope = oneSession ? scope : home;
    looseComments = "";
    int closing = ClosingTeardown.closing(passages);
    int teardown = ClosingTeardown.start(passages);
    for (int i = 0; i < passages.size(); i++) {
      ScriptStatement passage = passages.get(i);
      if (i == closing) {
        state.activations.startClosing();
      }
      List<ScriptStatement> rest = passages.subList(i, passages.size());
      if (i == teardown && ClosingTeardown.spares(rest, scope, state, last)) {
        notes.add(passage.remark("The teardown from here on is left out."));
        rest.stream()
            .filter(each ->
                each.statement() instanceof Command.Use || Activations.isSwitch(each.statement()))
            .forEach(this::apply);
        break;
      }
      if (i == 0 || passage.statement() instanceof Command.Use) {
        // What heads a script is about all of it, so it outlives the first statement.
        looseComments += passage.above();
        passage = passage.withComments("", passage.beside());
      }
      apply(passage);
    }
    passages.stream().findFirst().ifPresent(first -> state.activations.endScript(first.script()));
  }

  private void apply(ScriptStatement passage) {
    turn++;
    if (passage.fault().isPresent()) {
      keep(passage).refusal = "it cannot be read";
      return;
    }
    if (!(passage.statement() instanceof Create)) {
      restoreWhatABlockResumes(passage);
      Trees.walk(passage.statement()).stream()
          .flatMap(each -> Activations.enabledRoots(each).stream())
          .forEach(root ->
              state.activations.resume(
                  scope.resolve(ObjectKind.TASK, root), true, passage.script()));
    }
    if (passage.statement() instanceof Command.ExecuteTask run
        && run.kind() == ObjectKind.TASK_GRAPH) {
      versions.execute(scope.resolve(run.kind(), run.task()), passage);
    }
    switch (passage.statement()) {
      case Command.Use use -> scope = scope.after(use);
      case Create create when !create.header().modifiers().contains(Create.Modifier.TEMPORARY) ->
          create(create, passage);
      case Ddl.Alter alter -> alters.apply(passage, alter, scope);
      case Ddl.Drop drop -> drop(FoldedDefinition.idOf(drop.target(), scope), passage);
      case Ddl.Undrop undrop -> undrop(scope.resolve(undrop.kind(), undrop.name()));
      case Ddl.Grant _, Ddl.GrantRole _ -> keep(passage);
      case Statement.Unsupported other when other.harmless() || other.definesSomething() -> {
        if (!passage.text().matches("(?is)(!|SHOW\\b|DESC).*")) {
          keep(passage);
        }
      }
      case Query _,
          Command.Show _,
          Command.Describe _,
          Command.DescribeResult _,
          Command.Explain _,
          Command.Pipe _ -> {}
      case Command.OnFiles files when files.verb() == Command.FileVerb.LIST -> {}
      case Command.SetVariables _, Command.UnsetVariables _, Command.AlterSession _ -> {}
      case Command.Call call when call.call().function().last().startsWith("SYSTEM$") -> {}
      default -> testRows.add(passage, scope, !state.isWatched());
    }
  }

  /** A careful migration resumes a task only if it was running before it suspended it. */
  private void restoreWhatABlockResumes(ScriptStatement passage) {
    for (Statement inner : Trees.walk(passage.statement())) {
      if (inner != passage.statement()
          && inner instanceof Ddl.Alter alter
          && Activations.resumes(alter).orElse(false)) {
        FoldedDefinition task = state.objects.get(FoldedDefinition.idOf(alter.target(), scope));
        if (task != null && task.state == Activations.State.RETIRED) {
          task.state = Activations.State.RUNNING;
        }
      }
    }
  }

  private FoldedDefinition keep(ScriptStatement passage) {
    FoldedDefinition added = new FoldedDefinition(passage, scope, looseComments);
    added.turn = turn;
    looseComments = "";
    return state.add(added);
  }

  private void create(Create create, ScriptStatement passage) {
    ObjectId id = FoldedDefinition.idOf(create, scope);
    FoldedDefinition old = state.objects.get(id);
    Create.Mode mode = create.header().mode();
    if (old == null || old.tornDown || mode != Create.Mode.IF_NOT_EXISTS) {
      FoldedDefinition added = keep(passage);
      // GET_DDL names a stream in full, but its source as seen from the stream's own schema.
      if (create instanceof Create.ChangeStream stream
          && create.header().name().parts().size() == 3
          && !state.objects.containsKey(scope.resolve(stream.sourceKind(), stream.source()))) {
        added.scope = scope.inside(id);
      }
      if (added.is(ObjectKind.TABLE)
          && added.references().stream()
              .anyMatch(use -> use.target().family() == ObjectKind.TABLE)) {
        added.standalone = rewriter.standalone(added, state.definitionsUnder(added));
        if (added.references().stream().anyMatch(use -> use.target().equals(id))) {
          rewriter.detach(added);
        }
      }
      if (old == null || mode != Create.Mode.OR_ALTER) {
        versions.madeAnew(id);
      }
      boolean copiesGrants =
          mode != Create.Mode.OR_REPLACE
              || create.header().modifiers().contains(Create.Modifier.COPY_GRANTS);
      if (old != null) {
        added.superseded.addAll(old.superseded);
        added.superseded.addAll(old.statements);
        redefinitions.add(passage.remark(id + " is also defined at " + old.origin.place() + "."));
        added.turn = copiesGrants ? old.turn : added.turn;
        added.state = mode == Create.Mode.OR_REPLACE || old.tornDown ? added.state : old.state;
        replace(old, id, passage, mode);
      }
      if (old == null ? state.dropped.contains(id) : mode == Create.Mode.OR_REPLACE) {
        state.attachments.forget(id, old != null && copiesGrants, passage.script());
      }
      define(id, added);
    }
    scope = scope.after(create);
  }

  private void replace(
      FoldedDefinition old, ObjectId id, ScriptStatement passage, Create.Mode mode) {
    if (old.origin.script() != passage.script()
        && !passage.script().ordered()
        && !old.text.equals(passage.text())) {
      notes.add(
          passage.remark(
              id
                  + " is also defined at "
                  + old.origin.place().source().name()
                  + ":"
                  + old.origin.place().line()
                  + ". This one is kept."));
    }
    if (mode == Create.Mode.OR_REPLACE) {
      // A course's lessons each start afresh in a database of one name, and all are wanted.
      state.within(id).stream()
          .filter(each ->
              each.origin.script() == passage.script()
                  || ScriptOrder.isMigration(passage.script().home()))
          .forEach(this::remove);
      testRows.forget(id);
    }
    if (state.objects.get(id) == old) {
      remove(old);
    }
  }

  private void define(ObjectId id, FoldedDefinition definition) {
    state.objects.put(id, definition);
    state.index(definition);
    state.dropped.remove(id);
    alters.catchUp(id, definition.origin.script());
  }

  private void drop(ObjectId id, ScriptStatement passage) {
    if (versions.refusesDrop(id, passage)) {
      return;
    }
    boolean known = passage.script().ordered();
    List<FoldedDefinition> doomed =
        state.within(id).stream()
            .filter(each -> known || each.origin.script() == passage.script())
            .toList();
    // With no order to go by, another script's DROP may be a reset or a retirement.
    if (!known && doomed.isEmpty() && state.activations.stopInDoubt(id)) {
      notes.add(
          passage.remark(
              "Another script defines "
                  + id
                  + ", and may run before or after this DROP. It is kept, but left suspended."));
    }
    bin.put(id, doomed);
    for (FoldedDefinition each : doomed) {
      remove(each);
      state.dropped.add(each.id().orElseThrow());
      testRows.forget(each.id().orElseThrow());
    }
  }

  private void undrop(ObjectId id) {
    for (FoldedDefinition each : bin.getOrDefault(id, List.of())) {
      kept.add(each);
      define(each.id().orElseThrow(), each);
    }
  }

  private void remove(FoldedDefinition object) {
    ObjectId id = object.id().orElseThrow();
    state.detachCopiesOf(id);
    state.objects.remove(id);
    if (kept.remove(object) && !state.keepsAnyOf(object.origin.script())) {
      looseComments =
          object.above.substring(
                  0,
                  object.above.length()
                      - Math.min(object.above.length(), object.origin.above().length()))
              + looseComments;
    }
  }

  private void unlinkFromDropped(FoldedDefinition object) {
    if (object.tree instanceof Create.Task task && task.after() != null) {
      Scope inside = object.scope.inside(object.id().orElseThrow());
      List<Name> gone =
          task.after().value().stream()
              .filter(name -> state.isGone(inside.resolve(ObjectKind.TASK, name)))
              .toList();
      if (!gone.isEmpty()) {
        rewriter.alter(object, List.of(new Alteration.RemoveAfter(gone)), Span::text);
      }
    }
  }
}
