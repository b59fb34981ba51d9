package dev.freshet.importing;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ScriptOrder;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** Applies CREATE, ALTER and DROP in order, to leave one definition of each object. */
final class Fold {
  private record Waiting(ScriptStatement passage, Ddl.Alter alter, Scope scope, ObjectId id) {}

  final SequencedSet<FoldedDefinition> kept = new LinkedHashSet<>();
  final TestRows testRows = new TestRows();
  final List<Remark> notes = new ArrayList<>();

  /** The statements that define an object once more, which a DCM project may not. */
  final List<Remark> redefinitions = new ArrayList<>();

  private final Rewriter rewriter;
  private final Scope home;
  private final boolean oneSession;
  private final Map<ObjectId, FoldedDefinition> objects = new LinkedHashMap<>();
  private final Activations activations = new Activations(objects);
  private final Attachments attachments;
  private final GraphVersions versions;
  private final List<Waiting> waiting = new ArrayList<>();
  private final Set<ObjectId> dropped = new HashSet<>();
  private final Map<ObjectId, List<FoldedDefinition>> bin = new HashMap<>();
  private final Index<List<String>, ObjectId> byName = new Index<>();
  private final Index<String, FoldedDefinition> byScript = new Index<>();

  /** The streams and the copies of each table. */
  private final Index<ObjectId, FoldedDefinition> bySource = new Index<>();

  private final Set<FoldedDefinition> watchers = new LinkedHashSet<>();
  private Scope scope;
  private String looseComments = "";
  private int turn;

  /**
   * Folds scripts.
   *
   * @param home where each script starts
   * @param oneSession whether a script goes on where the one before left off instead
   */
  Fold(List<List<ScriptStatement>> scripts, Rewriter rewriter, Scope home, boolean oneSession) {
    this.rewriter = rewriter;
    this.home = home;
    this.oneSession = oneSession;
    this.scope = home;
    this.attachments = new Attachments(kept, rewriter);
    this.versions = new GraphVersions(this, objects, activations, attachments, rewriter);
    for (int i = 0; i < scripts.size(); i++) {
      script(scripts.get(i), i == scripts.size() - 1);
    }
    activations.endScripts();
    versions.endScripts();
    List.copyOf(waiting).forEach(this::alterForeign);
    objects.values().forEach(this::unlinkFromDropped);
    kept.removeIf(each ->
        each.id().isEmpty() && each.references().stream().anyMatch(use -> isGone(use.target())));
  }

  Scope home() {
    return home;
  }

  Collection<FoldedDefinition> objects() {
    return objects.values();
  }

  List<FoldedDefinition> definedBy(OriginalScript script) {
    return byScript.find(script.name(), this::isDefined).toList();
  }

  /** How many ALTERs found nothing to change. */
  int foreignAlters() {
    return waiting.size();
  }

  private void script(List<ScriptStatement> passages, boolean last) {
    scope = oneSession ? scope : home;
    looseComments = "";
    int closing = ClosingTeardown.closing(passages);
    int teardown = ClosingTeardown.start(passages);
    for (int i = 0; i < passages.size(); i++) {
      ScriptStatement passage = passages.get(i);
      if (i == closing) {
        activations.startClosing();
      }
      List<ScriptStatement> rest = passages.subList(i, passages.size());
      if (i == teardown && ClosingTeardown.spares(rest, scope, this, last)) {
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
    passages.stream().findFirst().ifPresent(first -> activations.endScript(first.script()));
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
              activations.resume(scope.resolve(ObjectKind.TASK, root), true, passage.script()));
    }
    if (passage.statement() instanceof Command.ExecuteTask run
        && run.kind() == ObjectKind.TASK_GRAPH) {
      versions.execute(scope.resolve(run.kind(), run.task()), passage);
    }
    switch (passage.statement()) {
      case Command.Use use -> scope = scope.after(use);
      case Create create when !create.header().modifiers().contains(Create.Modifier.TEMPORARY) ->
          create(create, passage);
      case Ddl.Alter alter ->
          alter(new Waiting(passage, alter, scope, FoldedDefinition.idOf(alter.target(), scope)));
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
      default -> testRows.add(passage, scope, watchers.stream().noneMatch(this::isDefined));
    }
  }

  /** A careful migration resumes a task only if it was running before it suspended it. */
  private void restoreWhatABlockResumes(ScriptStatement passage) {
    for (Statement inner : Trees.walk(passage.statement())) {
      if (inner != passage.statement()
          && inner instanceof Ddl.Alter alter
          && Activations.resumes(alter).orElse(false)) {
        FoldedDefinition task = objects.get(FoldedDefinition.idOf(alter.target(), scope));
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
    return add(added);
  }

  private FoldedDefinition add(FoldedDefinition statement) {
    kept.add(statement);
    byScript.add(statement.origin.script().name(), statement);
    attachments.note(statement);
    return statement;
  }

  private boolean isDefined(FoldedDefinition object) {
    return object.id().map(objects::get).orElse(null) == object;
  }

  /** Makes an object one that can be found under its present name and links. */
  private void index(FoldedDefinition object) {
    ObjectId id = object.id().orElseThrow();
    byName.add(id.parts(), id);
    activations.note(object);
    if (object.is(ObjectKind.STREAM) || object.is(ObjectKind.TASK)) {
      watchers.add(object);
    }
    if (object.tree instanceof Create.ChangeStream stream) {
      bySource.add(object.scope.resolve(stream.sourceKind(), stream.source()), object);
    } else if (object.standalone != null) {
      object.references().forEach(use -> bySource.add(use.target(), object));
    }
  }

  private void create(Create create, ScriptStatement passage) {
    ObjectId id = FoldedDefinition.idOf(create, scope);
    FoldedDefinition old = objects.get(id);
    Create.Mode mode = create.header().mode();
    if (old == null || old.tornDown || mode != Create.Mode.IF_NOT_EXISTS) {
      FoldedDefinition added = keep(passage);
      // GET_DDL names a stream in full, but its source as seen from the stream's own schema.
      if (create instanceof Create.ChangeStream stream
          && create.header().name().parts().size() == 3
          && !objects.containsKey(scope.resolve(stream.sourceKind(), stream.source()))) {
        added.scope = scope.inside(id);
      }
      if (added.is(ObjectKind.TABLE)
          && added.references().stream()
              .anyMatch(use -> use.target().family() == ObjectKind.TABLE)) {
        added.standalone = rewriter.standalone(added, definitionsUnder(added));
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
      if (old == null ? dropped.contains(id) : mode == Create.Mode.OR_REPLACE) {
        attachments.forget(id, old != null && copiesGrants, passage.script());
      }
      define(id, added);
    }
    scope = scope.after(create);
  }

  /** The definitions that a statement leans on, however indirectly. */
  private List<FoldedDefinition> definitionsUnder(FoldedDefinition statement) {
    return ImmutableList.copyOf(
        Traverser.forGraph(this::definitionsUsedBy).breadthFirst(definitionsUsedBy(statement)));
  }

  private List<FoldedDefinition> definitionsUsedBy(FoldedDefinition statement) {
    return statement.references().stream()
        .flatMap(use ->
            use.target().family() == ObjectKind.FUNCTION
                ? within(use.target()).stream()
                : Stream.ofNullable(objects.get(use.target())))
        .toList();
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
      within(id).stream()
          .filter(each ->
              each.origin.script() == passage.script()
                  || ScriptOrder.isMigration(passage.script().home()))
          .forEach(this::remove);
      testRows.forget(id);
    }
    if (objects.get(id) == old) {
      remove(old);
    }
  }

  private void define(ObjectId id, FoldedDefinition definition) {
    objects.put(id, definition);
    index(definition);
    dropped.remove(id);
    // With one object to a file, an ALTER may well be read before its CREATE.
    List<Waiting> due =
        waiting.stream()
            .filter(each ->
                each.id().equals(id) && each.passage().script() != definition.origin.script())
            .toList();
    waiting.removeIf(each -> each.id().equals(id));
    due.stream().filter(each -> !each.passage().script().ordered()).forEach(this::alter);
  }

  private void drop(ObjectId id, ScriptStatement passage) {
    if (versions.refusesDrop(id, passage)) {
      return;
    }
    boolean known = passage.script().ordered();
    List<FoldedDefinition> doomed =
        within(id).stream()
            .filter(each -> known || each.origin.script() == passage.script())
            .toList();
    // With no order to go by, another script's DROP may be a reset or a retirement.
    if (!known && doomed.isEmpty() && activations.stopInDoubt(id)) {
      notes.add(
          passage.remark(
              "Another script defines "
                  + id
                  + ", and may run before or after this DROP. It is kept, but left suspended."));
    }
    bin.put(id, doomed);
    for (FoldedDefinition each : doomed) {
      remove(each);
      dropped.add(each.id().orElseThrow());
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
    detachCopiesOf(id);
    objects.remove(id);
    if (kept.remove(object)
        && byScript.find(object.origin.script().name(), kept::contains).findAny().isEmpty()) {
      looseComments =
          object.above.substring(
                  0,
                  object.above.length()
                      - Math.min(object.above.length(), object.origin.above().length()))
              + looseComments;
    }
  }

  /** A copy keeps the columns that its source had then, whatever becomes of the source. */
  private void detachCopiesOf(ObjectId source) {
    bySource
        .find(source, this::isDefined)
        .filter(each -> each.standalone != null)
        .filter(each -> each.references().stream().anyMatch(use -> use.target().equals(source)))
        .forEach(rewriter::detach);
  }

  /** The object, with every overload of it and all that it holds. */
  List<FoldedDefinition> within(ObjectId id) {
    Stream<ObjectId> candidates =
        id.family().livesInSchema()
            ? byName.find(id.parts(), objects::containsKey)
            : objects.keySet().stream();
    return candidates
        .filter(each -> id.overload().isEmpty() ? each.isWithin(id) : each.equals(id))
        .flatMap(each -> Stream.ofNullable(objects.get(each)))
        .toList();
  }

  private void alter(Waiting change) {
    FoldedDefinition object = objects.get(change.id());
    Alteration first = change.alter().alterations().getFirst();
    Optional<Boolean> resumes = Activations.resumes(change.alter());
    if (resumes.isPresent()) {
      switchOver(change, resumes.get());
      return;
    } else if (first instanceof Alteration.CommitGraph) {
      versions.commit(change.id(), change.passage());
      return;
    } else if (first instanceof Alteration.RevertGraph) {
      if (!versions.revert(change.id())) {
        setAside(change, "the scripts have committed no version to go back to.");
      }
      return;
    } else if (first instanceof Alteration.Refresh) {
      testRows.add(change.passage(), change.scope(), false);
      return;
    } else if (object == null) {
      waiting.add(change);
      return;
    }
    if (first instanceof Alteration.Rename || first instanceof Alteration.Swap) {
      object.statements.add(change.passage());
    }
    ObjectKind kind = change.alter().target().kind();
    switch (first) {
      case Alteration.Rename rename ->
          move(Map.of(change.id(), change.scope().resolve(kind, rename.to())));
      case Alteration.Swap swap -> {
        ObjectId other = change.scope().resolve(kind, swap.with());
        move(Map.of(change.id(), other, other, change.id()));
      }
      case Alteration.Tags _,
          Alteration.Other _,
          Alteration.ColumnComment _,
          Alteration.Frozen _,
          Alteration.ExecuteAs _,
          Alteration.DropPrimaryKey _ ->
          keepAlter(change);
      case Alteration.SetProperties _, Alteration.UnsetProperties _ ->
          changeSettings(object, change);
      case Alteration.AddConstraint _
          when !CreateOptions.takesConstraints((Create) object.tree)
              || attachments.hasAlters(change.id()) ->
          keepAlter(change);
      case Alteration.DropConstraint drop -> {
        if (!attachments.removeAlters(change.id(), earlier -> adds(earlier, drop.name()))) {
          amend(object, change);
        }
      }
      default -> amend(object, change);
    }
  }

  private static boolean adds(Alteration alteration, Identifier name) {
    return alteration instanceof Alteration.AddConstraint(Constraint added)
        && added.name() != null
        && added.name().text().equals(name.text());
  }

  /** A dynamic table or a pipe runs from the start, so it takes a statement to stop it. */
  private void switchOver(Waiting change, boolean resumes) {
    ObjectKind kind = change.alter().target().kind();
    if ((kind == ObjectKind.DYNAMIC_TABLE || kind == ObjectKind.PIPE)
        && objects.containsKey(change.id())) {
      attachments.of(change.id()).stream()
          .filter(each -> Activations.isSwitch(each.tree))
          .forEach(kept::remove);
      if (!resumes) {
        keepAlter(change);
      }
    }
    if (resumes) {
      activations.resume(change.id(), false, change.passage().script());
      if (kind == ObjectKind.TASK_GRAPH) {
        versions.resume(change.id(), change.passage());
      }
    } else {
      activations.suspend(change.id());
    }
  }

  /** Each setting goes into the CREATE if that takes it, and else stays an ALTER of its own. */
  private void changeSettings(FoldedDefinition object, Waiting change) {
    List<Alteration> folded = new ArrayList<>();
    Alteration alteration = change.alter().alterations().getFirst();
    if (alteration instanceof Alteration.UnsetProperties unset) {
      folded.add(unset);
      unset.names().forEach(name -> forgetSetting(change.id(), name.text()));
    }
    for (Property property :
        alteration instanceof Alteration.SetProperties set
            ? set.properties()
            : List.<Property>of()) {
      String name = property.name().text();
      forgetSetting(change.id(), name);
      if (!CreateOptions.takes((Create) object.tree, name)) {
        rewriter.narrow(keepAlter(change), property);
      } else if (!CreateOptions.isPassing(name)) {
        folded.add(new Alteration.SetProperties(List.of(property)));
      }
    }
    if (!folded.isEmpty()) {
      fold(object, change, folded);
    }
  }

  private void forgetSetting(ObjectId id, String name) {
    attachments.removeAlters(
        id,
        earlier ->
            earlier instanceof Alteration.SetProperties set
                && set.properties().stream()
                    .allMatch(property -> property.name().text().equals(name)));
  }

  private void amend(FoldedDefinition object, Waiting change) {
    detachCopiesOf(change.id());
    rewriter.detach(object);
    if (object.tree instanceof Create.Table table) {
      testRows.pinColumns(change.id(), table.columns());
    }
    for (Alteration each : change.alter().alterations()) {
      if (each instanceof Alteration.RenameColumn rename) {
        attachments.followColumn(
            change.id(), rename.from(), change.passage().written(rename.to().span()));
      } else if (each instanceof Alteration.DropColumn drop) {
        attachments.followColumn(change.id(), drop.column(), null);
      }
    }
    fold(object, change, change.alter().alterations());
  }

  private void fold(FoldedDefinition object, Waiting change, List<Alteration> alterations) {
    object.guess = object.guess == null ? change.passage().guess() : object.guess;
    object.statements.add(change.passage());
    rewriter
        .alter(object, alterations, change.passage()::written)
        .ifPresentOrElse(
            reason -> setAside(change, "it cannot be folded into the definition. " + reason),
            () -> object.above += change.passage().comments());
    index(object);
  }

  /** Streams follow their table to its new name. Bodies do not, in Snowflake either. */
  private void move(Map<ObjectId, ObjectId> names) {
    names.keySet().forEach(this::detachCopiesOf);
    for (FoldedDefinition each :
        names.keySet().stream()
            .flatMap(id -> bySource.find(id, this::isDefined))
            .distinct()
            .toList()) {
      if (each.tree instanceof Create.ChangeStream stream) {
        ObjectId source = names.get(each.scope.resolve(stream.sourceKind(), stream.source()));
        if (source != null) {
          rewriter.repoint(each, source);
          index(each);
        }
      }
    }
    names.keySet().forEach(testRows::forget);
    attachments.follow(names);
    Map<FoldedDefinition, ObjectId> moved = new LinkedHashMap<>();
    names.entrySet().stream()
        .sorted(Comparator.comparing(name -> name.getKey().toString()))
        .forEach(name ->
            Optional.ofNullable(objects.remove(name.getKey()))
                .ifPresent(each -> moved.put(each, name.getValue())));
    moved.forEach((each, name) -> {
      rewriter.detach(each);
      rewriter.rename(each, name);
      kept.remove(objects.put(each.id().orElseThrow(), each));
      index(each);
    });
  }

  private FoldedDefinition keepAlter(Waiting change) {
    return add(new FoldedDefinition(change.passage(), change.scope(), ""));
  }

  private void setAside(Waiting change, String reason) {
    FoldedDefinition comment = keepAlter(change);
    comment.refusal = reason;
    comment.ofForeignObject = !objects.containsKey(change.id());
    notes.add(change.passage().remark("This ALTER is kept as a comment: " + reason));
  }

  /**
   * An ALTER of what the scripts never create. Its settings and policies can be part of a design.
   */
  private void alterForeign(Waiting change) {
    if (dropped.contains(change.id())) {
      return;
    } else if (change.id().family() != ObjectKind.TASK
        && change.alter().alterations().stream()
            .allMatch(each ->
                each instanceof Alteration.SetProperties
                    || each instanceof Alteration.Tags
                    || each instanceof Alteration.Other
                    || each instanceof Alteration.ColumnComment
                    || each instanceof Alteration.DropPrimaryKey)) {
      keepAlter(change);
    } else {
      setAside(change, "no script creates " + change.id() + ".");
    }
  }

  private void unlinkFromDropped(FoldedDefinition object) {
    if (object.tree instanceof Create.Task task && task.after() != null) {
      Scope inside = object.scope.inside(object.id().orElseThrow());
      List<Name> gone =
          task.after().value().stream()
              .filter(name -> isGone(inside.resolve(ObjectKind.TASK, name)))
              .toList();
      if (!gone.isEmpty()) {
        rewriter.alter(object, List.of(new Alteration.RemoveAfter(gone)), Span::text);
      }
    }
  }

  private boolean isGone(ObjectId id) {
    return dropped.contains(id) && !objects.containsKey(id);
  }
}
