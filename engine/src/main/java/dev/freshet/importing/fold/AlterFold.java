package dev.freshet.importing.fold;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.OriginalScript;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes each ALTER into its object's definition, or else keeps it as a statement of its own. */
final class AlterFold {
  private record Change(ScriptStatement passage, Ddl.Alter alter, Scope scope, ObjectId id) {}

  private final FoldedObjects state;
  private final Rewriter rewriter;
  private final GraphVersions versions;
  private final TestRows testRows;
  private final List<Remark> notes;

  /** Those that found nothing to change. */
  private final List<Change> waiting = new ArrayList<>();

  AlterFold(
      FoldedObjects state,
      Rewriter rewriter,
      GraphVersions versions,
      TestRows testRows,
      List<Remark> notes) {
    this.state = state;
    this.rewriter = rewriter;
    this.versions = versions;
    this.testRows = testRows;
    this.notes = notes;
  }

  int foreignCount() {
    return waiting.size();
  }

  void apply(ScriptStatement passage, Ddl.Alter alter, Scope scope) {
    apply(new Change(passage, alter, scope, FoldedDefinition.idOf(alter.target(), scope)));
  }

  /** With one object to a file, an ALTER may well be read before its CREATE. */
  void catchUp(ObjectId id, OriginalScript definedIn) {
    List<Change> due =
        waiting.stream()
            .filter(each -> each.id().equals(id) && each.passage().script() != definedIn)
            .toList();
    waiting.removeIf(each -> each.id().equals(id));
    due.stream().filter(each -> !each.passage().script().ordered()).forEach(this::apply);
  }

  void endScripts() {
    List.copyOf(waiting).forEach(this::alterForeign);
  }

  private void apply(Change change) {
    FoldedDefinition object = state.objects.get(change.id());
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
          Alteration.Clustering _,
          Alteration.ExecuteAs _,
          Alteration.DropKey _ ->
          keepAlter(change);
      case Alteration.SetProperties _, Alteration.UnsetProperties _ ->
          changeSettings(object, change);
      case Alteration.AddConstraint _
          when !CreateOptions.takesConstraints((Create) object.tree)
              || state.attachments.hasAlters(change.id()) ->
          keepAlter(change);
      case Alteration.DropConstraint drop -> {
        if (!state.attachments.removeAlters(change.id(), earlier -> adds(earlier, drop.name()))) {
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
  private void switchOver(Change change, boolean resumes) {
    ObjectKind kind = change.alter().target().kind();
    if ((kind == ObjectKind.DYNAMIC_TABLE || kind == ObjectKind.PIPE)
        && state.objects.containsKey(change.id())) {
      state.attachments.of(change.id()).stream()
          .filter(each -> Activations.isSwitch(each.tree))
          .forEach(state.kept::remove);
      if (!resumes) {
        keepAlter(change);
      }
    }
    if (resumes) {
      state.activations.resume(change.id(), false, change.passage().script());
      if (kind == ObjectKind.TASK_GRAPH) {
        versions.resume(change.id(), change.passage());
      }
    } else {
      state.activations.suspend(change.id());
    }
  }

  /** Each setting goes into the CREATE if that takes it, and else stays an ALTER of its own. */
  private void changeSettings(FoldedDefinition object, Change change) {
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
    state.attachments.removeAlters(
        id,
        earlier ->
            earlier instanceof Alteration.SetProperties set
                && set.properties().stream()
                    .allMatch(property -> property.name().text().equals(name)));
  }

  private void amend(FoldedDefinition object, Change change) {
    state.detachCopiesOf(change.id());
    rewriter.detach(object);
    if (object.tree instanceof Create.Table table) {
      testRows.pinColumns(change.id(), table.columns());
    }
    for (Alteration each : change.alter().alterations()) {
      if (each instanceof Alteration.RenameColumn rename) {
        state.attachments.followColumn(
            change.id(), rename.from(), change.passage().written(rename.to().span()));
      } else if (each instanceof Alteration.DropColumn drop) {
        state.attachments.followColumn(change.id(), drop.column(), null);
      }
    }
    fold(object, change, change.alter().alterations());
  }

  private void fold(FoldedDefinition object, Change change, List<Alteration> alterations) {
    object.guess = object.guess == null ? change.passage().guess() : object.guess;
    object.statements.add(change.passage());
    rewriter
        .alter(object, alterations, change.passage()::written)
        .ifPresentOrElse(
            reason -> setAside(change, "it cannot be folded into the definition. " + reason),
            () -> object.above += change.passage().comments());
    state.index(object);
  }

  private FoldedDefinition keepAlter(Change change) {
    return state.add(new FoldedDefinition(change.passage(), change.scope(), ""));
  }

  private void setAside(Change change, String reason) {
    FoldedDefinition comment = keepAlter(change);
    comment.refusal = reason;
    comment.ofForeignObject = !state.objects.containsKey(change.id());
    notes.add(change.passage().remark("This ALTER is kept as a comment: " + reason));
  }

  /**
   * An ALTER of what the scripts never create. Its settings and policies can be part of a design.
   */
  private void alterForeign(Change change) {
    if (state.dropped.contains(change.id())) {
      return;
    } else if (change.id().family() != ObjectKind.TASK
        && change.alter().alterations().stream()
            .allMatch(each ->
                each instanceof Alteration.SetProperties
                    || each instanceof Alteration.Tags
                    || each instanceof Alteration.Other
                    || each instanceof Alteration.Clustering
                    || each instanceof Alteration.ColumnComment
                    || each instanceof Alteration.DropKey)) {
      keepAlter(change);
    } else {
      setAside(change, "no script creates " + change.id() + ".");
    }
  }

  private void move(Map<ObjectId, ObjectId> names) {
    names.keySet().forEach(testRows::forget);
    state.move(names);
  }
}
