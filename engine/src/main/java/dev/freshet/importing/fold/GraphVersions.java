package dev.freshet.importing.fold;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.DcmStatements;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the versions of TASK GRAPH objects. Only a committed one runs, so that is the one which
 * goes into the design.
 */
final class GraphVersions {
  private final SequencedSet<FoldedDefinition> kept;
  private final List<Remark> notes;
  private final Map<ObjectId, FoldedDefinition> objects;
  private final Activations activations;
  private final Attachments attachments;
  private final Rewriter rewriter;
  private final Map<ObjectId, Version> versions = new LinkedHashMap<>();

  /** The graphs whose COMMIT comes after all edits, wherever it stands in the scripts. */
  private final Set<ObjectId> committedLast = new HashSet<>();

  /** The latest RESUME of each graph, if it found no version. */
  private final Map<ObjectId, ScriptStatement> failedResumes = new HashMap<>();

  private record Version(ScriptStatement commit, Map<ObjectId, Frozen> parts) {}

  /** A graph or a member as it was committed. */
  private record Frozen(
      FoldedDefinition object,
      String text,
      Statement tree,
      String above,
      @Nullable String guess,
      List<ScriptStatement> statements,
      List<FoldedDefinition> alters) {}

  GraphVersions(FoldedObjects state, List<Remark> notes, Rewriter rewriter) {
    this.kept = state.kept;
    this.notes = notes;
    this.objects = state.objects;
    this.activations = state.activations;
    this.attachments = state.attachments;
    this.rewriter = rewriter;
  }

  void commit(ObjectId graph, ScriptStatement passage) {
    if (DcmStatements.endsDeployment(passage.text())
        || (!objects.containsKey(graph) && !passage.script().ordered())) {
      committedLast.add(graph);
    }
    ScriptStatement resume = failedResumes.get(graph);
    if (resume != null && !isInOrder(resume, passage)) {
      failedResumes.remove(graph);
    }
    FoldedDefinition object = objects.get(graph);
    if (object == null) {
      return;
    }
    Map<ObjectId, Frozen> parts = new LinkedHashMap<>(Map.of(graph, frozen(object)));
    for (Reference end : object.references()) {
      if (end.target().family() == ObjectKind.TASK) {
        for (FoldedDefinition member : activations.reached(end.target(), true)) {
          // A member that leaves, or whose graph is dropped, is suspended whatever it was before.
          member.state = Activations.State.NEVER_RESUMED;
          parts.put(member.id().orElseThrow(), frozen(member));
        }
      }
    }
    versions.put(graph, new Version(passage, parts));
  }

  /** A graph that has never been committed is committed by its first run. */
  void execute(ObjectId graph, ScriptStatement passage) {
    if (objects.containsKey(graph) && !versions.containsKey(graph)) {
      commit(graph, passage);
    }
  }

  void resume(ObjectId graph, ScriptStatement passage) {
    if (versions.containsKey(graph)) {
      failedResumes.remove(graph);
    } else {
      failedResumes.put(graph, passage);
    }
  }

  /** Gives whether there was a version to go back to. */
  boolean revert(ObjectId graph) {
    Version version = objects.containsKey(graph) ? versions.get(graph) : null;
    if (version == null) {
      return false;
    }
    version.parts().forEach(this::restore);
    for (FoldedDefinition newcomer : newcomers(version)) {
      if (newcomer.tree instanceof Create.Task task && task.after() != null) {
        Scope inside = newcomer.scope.inside(newcomer.id().orElseThrow());
        List<Name> members =
            task.after().value().stream()
                .filter(name -> version.parts().containsKey(inside.resolve(ObjectKind.TASK, name)))
                .toList();
        if (!members.isEmpty()) {
          rewriter.alter(newcomer, List.of(new Alteration.RemoveAfter(members)), Span::text);
        }
      }
    }
    return true;
  }

  /** A graph loses its version if it is made anew, or if a member is while it is suspended. */
  void madeAnew(ObjectId id) {
    versions.remove(id);
    holderOf(id)
        .filter(graph -> requireNonNull(objects.get(graph)).state != Activations.State.RUNNING)
        .ifPresent(versions::remove);
  }

  /** Whether a DROP fails because a version has the task. If so, it is noted. */
  boolean refusesDrop(ObjectId task, ScriptStatement drop) {
    Optional<ObjectId> holder =
        holderOf(task)
            .filter(graph -> !graph.equals(task) && !committedLast.contains(graph))
            .filter(graph -> isInOrder(requireNonNull(versions.get(graph)).commit(), drop));
    holder.ifPresent(graph ->
        notes.add(
            drop.remark(
                "This DROP fails, since %s is a committed member of %s. The task is kept."
                    .formatted(task.name(), graph.name()))));
    return holder.isPresent();
  }

  void endScripts() {
    for (FoldedDefinition graph : List.copyOf(objects.values())) {
      ObjectId id = graph.id().orElseThrow();
      if (!graph.is(ObjectKind.TASK_GRAPH) || committedLast.contains(id)) {
        continue;
      }
      Version version = versions.get(id);
      if (graph.state == Activations.State.RUNNING
          && (version == null || failedResumes.containsKey(id))) {
        graph.state = Activations.State.NEVER_RESUMED;
        notes.add(
            failedResumes
                .getOrDefault(id, graph.origin)
                .remark(id.name() + " is left suspended. It cannot be resumed before a COMMIT."));
      }
      if (version != null) {
        leaveOutPending(id, version);
      }
    }
  }

  private void leaveOutPending(ObjectId graph, Version version) {
    String reason = "no COMMIT of " + graph.name() + " follows it, so it never takes effect.";
    List<FoldedDefinition> pending = new ArrayList<>();
    version
        .parts()
        .forEach((id, frozen) -> {
          List<FoldedDefinition> edits = editsSince(id, frozen);
          if (!edits.isEmpty()
              && follow(version, edits.stream().flatMap(edit -> edit.statements.stream()))) {
            restore(id, frozen);
            pending.addAll(edits);
          }
        });
    newcomers(version).stream()
        .filter(task -> follow(version, Stream.of(task.statements.getLast())))
        .forEach(pending::add);
    for (FoldedDefinition edit : pending) {
      edit.refusal = reason;
      edit.uncommitted = true;
      kept.add(edit);
      notes.add(edit.statements.getLast().remark("This edit is kept as a comment: " + reason));
    }
  }

  /** Whether edits surely come after a COMMIT. If that is not known, it is noted. */
  private boolean follow(Version version, Stream<ScriptStatement> edits) {
    boolean sure = edits.allMatch(edit -> isInOrder(version.commit(), edit));
    if (!sure) {
      notes.add(
          version
              .commit()
              .remark(
                  "Another script changes this graph, and may run before or after this statement."
                      + " Its changes are taken as committed."));
    }
    return sure;
  }

  /** The statements by which a graph or a member differs from its version. */
  private List<FoldedDefinition> editsSince(ObjectId id, Frozen frozen) {
    List<FoldedDefinition> edits = new ArrayList<>();
    FoldedDefinition now = objects.get(id);
    if (now != null && !meaningOf(now.tree).equals(meaningOf(frozen.tree()))) {
      if (now == frozen.object()) {
        now.statements.stream()
            .skip(frozen.statements().size())
            .forEach(alter -> edits.add(new FoldedDefinition(alter, now.scope, "")));
      } else {
        edits.add(now);
      }
    }
    altersOf(id).stream().filter(alter -> !frozen.alters().contains(alter)).forEach(edits::add);
    return edits;
  }

  /** A definition without its opening, which may differ in OR ALTER alone. */
  private static List<String> meaningOf(Statement definition) {
    Span whole = definition.span();
    return Token.essence(
        Lexer.tokens(whole.source().span(((Create) definition).header().span().end(), whole.end()))
            .stream()
            .filter(token -> token.kind() != Token.Kind.COMMENT)
            .toList());
  }

  private void restore(ObjectId id, Frozen frozen) {
    FoldedDefinition now = objects.get(id);
    if (now == null) {
      return;
    }
    FoldedDefinition object = frozen.object();
    object.text = frozen.text();
    object.tree = frozen.tree();
    object.above = frozen.above();
    object.guess = frozen.guess();
    object.state = now.state;
    object.statements.clear();
    object.statements.addAll(frozen.statements());
    if (now != object) {
      kept.remove(now);
      kept.add(object);
      objects.put(id, object);
    }
    activations.note(object);
    altersOf(id).forEach(kept::remove);
    kept.addAll(frozen.alters());
  }

  /** The tasks below a version's members that it does not have. */
  private List<FoldedDefinition> newcomers(Version version) {
    return version.parts().keySet().stream()
        .flatMap(id -> activations.reached(id, true).stream())
        .distinct()
        .filter(task -> !version.parts().containsKey(task.id().orElseThrow()))
        .toList();
  }

  private Frozen frozen(FoldedDefinition object) {
    return new Frozen(
        object,
        object.text,
        object.tree,
        object.above,
        object.guess,
        List.copyOf(object.statements),
        altersOf(object.id().orElseThrow()));
  }

  /** The ALTERs that stay statements of their own. Tags are no part of a version. */
  private List<FoldedDefinition> altersOf(ObjectId id) {
    return attachments.of(id).stream()
        .filter(each ->
            each.tree instanceof Ddl.Alter alter
                && !(alter.alterations().getFirst() instanceof Alteration.Tags))
        .toList();
  }

  private Optional<ObjectId> holderOf(ObjectId task) {
    return versions.entrySet().stream()
        .filter(each -> objects.containsKey(each.getKey()))
        .filter(each -> each.getValue().parts().containsKey(task))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Whether two statements are known to run in the order in which they were read. */
  private static boolean isInOrder(ScriptStatement first, ScriptStatement second) {
    return first.script() == second.script()
        || (first.script().ordered() && second.script().ordered());
  }
}
