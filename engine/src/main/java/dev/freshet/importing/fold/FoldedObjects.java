package dev.freshet.importing.fold;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.project.OriginalScript;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** The statements and objects that the scripts have left so far, and the ways to find them. */
final class FoldedObjects {
  final SequencedSet<FoldedDefinition> kept = new LinkedHashSet<>();
  final Map<ObjectId, FoldedDefinition> objects = new LinkedHashMap<>();
  final Set<ObjectId> dropped = new HashSet<>();
  final Activations activations = new Activations(objects);
  final Attachments attachments;
  private final Rewriter rewriter;
  private final Index<List<String>, ObjectId> byName = new Index<>();
  private final Index<String, FoldedDefinition> byScript = new Index<>();

  /** The streams and the copies of each table. */
  private final Index<ObjectId, FoldedDefinition> bySource = new Index<>();

  private final Set<FoldedDefinition> watchers = new LinkedHashSet<>();

  FoldedObjects(Rewriter rewriter) {
    this.rewriter = rewriter;
    this.attachments = new Attachments(kept, rewriter);
  }

  /** Whether a stream or a task exists, which would see rows that are written now. */
  boolean isWatched() {
    return watchers.stream().anyMatch(this::isDefined);
  }

  boolean keepsAnyOf(OriginalScript script) {
    return byScript.find(script.name(), kept::contains).findAny().isPresent();
  }

  boolean isGone(ObjectId id) {
    return dropped.contains(id) && !objects.containsKey(id);
  }

  List<FoldedDefinition> definedBy(OriginalScript script) {
    return byScript.find(script.name(), this::isDefined).toList();
  }

  FoldedDefinition add(FoldedDefinition statement) {
    kept.add(statement);
    byScript.add(statement.origin.script().name(), statement);
    attachments.note(statement);
    return statement;
  }

  private boolean isDefined(FoldedDefinition object) {
    return object.id().map(objects::get).orElse(null) == object;
  }

  /** Makes an object one that can be found under its present name and links. */
  void index(FoldedDefinition object) {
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

  /** The definitions that a statement leans on, however indirectly. */
  List<FoldedDefinition> definitionsUnder(FoldedDefinition statement) {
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

  /** A copy keeps the columns that its source had then, whatever becomes of the source. */
  void detachCopiesOf(ObjectId source) {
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

  /** Streams follow their table to its new name. Bodies do not, in Snowflake either. */
  void move(Map<ObjectId, ObjectId> names) {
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
}
