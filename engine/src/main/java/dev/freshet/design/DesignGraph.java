package dev.freshet.design;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Reference.Use;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.graph.DirectedPseudograph;
import org.jspecify.annotations.Nullable;

/** Works out the graph from the references, following views and calls. */
final class DesignGraph {
  final Graph<ObjectId, Edge> graph = new DirectedPseudograph<>(Edge.class);
  final Map<ObjectId, Ghost> ghosts = new LinkedHashMap<>();

  /** The tables to which the pipeline adds rows. */
  final Set<ObjectId> filled = new HashSet<>();

  private final Definitions definitions;
  private final Map<ObjectId, List<Reference>> observed;
  private final Map<List<String>, List<ObjectId>> procedures;
  private final Set<ObjectId> madeByBodies = new HashSet<>();
  private final Set<ObjectId> tested = new HashSet<>();
  private final Set<Edge> drawn = new HashSet<>();

  /** One object's references, as seen from the object at which the walk began. */
  private record Visit(ObjectId object, @Nullable ObjectId via, boolean inDml) {}

  DesignGraph(Definitions definitions) {
    this(definitions, Map.of());
  }

  /** With more references for some objects than their text shows. */
  DesignGraph(Definitions definitions, Map<ObjectId, List<Reference>> observed) {
    this.definitions = definitions;
    this.observed = observed;
    procedures =
        definitions.objects.keySet().stream()
            .filter(id -> id.family() == ObjectKind.PROCEDURE)
            .collect(Collectors.groupingBy(ObjectId::parts));
    for (DesignObject object : definitions.objects.values()) {
      graph.addVertex(object.id());
      for (Reference reference : referencesOf(object.id())) {
        if (reference.use() == Use.CREATE) {
          madeByBodies.add(reference.target());
        } else if (reference.use() == Use.TEST) {
          tested.add(reference.target());
        }
      }
    }
    for (DesignObject object : definitions.objects.values()) {
      if (object.definition() instanceof Create.Graph) {
        linkThroughRoot(object.id());
      } else if (!(object.definition() instanceof Create.Routine)) {
        link(object);
      }
    }
  }

  /**
   * A graph object is drawn round its tasks, so its WHEN and its finalizer are links of its root.
   */
  private void linkThroughRoot(ObjectId graphObject) {
    List<Reference> references = referencesOf(graphObject);
    ObjectId root = TaskGraph.rootIn(references).orElse(null);
    if (root == null) {
      return;
    }
    for (Reference reference : references) {
      if (reference.use() == Use.FINALIZER) {
        add(root, reference.target(), Edge.Kind.FINALIZER, graphObject);
      } else if (reference.use() == Use.TEST) {
        add(reference.target(), root, Edge.Kind.TRIGGER, graphObject);
      }
    }
  }

  private void link(DesignObject object) {
    boolean runs = object.kind() == ObjectKind.TASK || object.kind() == ObjectKind.ALERT;
    Traverser<Visit> walk = Traverser.forGraph(visit -> runs ? onwardFrom(visit) : List.of());
    for (Visit visit : walk.breadthFirst(new Visit(object.id(), null, false))) {
      boolean inView =
          !visit.object().equals(object.id()) && visit.object().family() == ObjectKind.TABLE;
      for (Reference reference : referencesOf(visit.object())) {
        ObjectId target = reference.target();
        boolean inDml = visit.inDml() || reference.use() == Use.READ_IN_DML;
        if (!inView || isStream(target)) {
          draw(object.id(), reference, visit.via(), inDml && runs);
        }
      }
    }
  }

  private List<Visit> onwardFrom(Visit visit) {
    return referencesOf(visit.object()).stream()
        .flatMap(reference ->
            behind(reference).stream()
                .map(inner ->
                    new Visit(
                        inner,
                        requireNonNullElse(visit.via(), inner),
                        visit.inDml() || reference.use() == Use.READ_IN_DML)))
        .toList();
  }

  /** The view or the procedures whose SQL runs when a reference is used. */
  private List<ObjectId> behind(Reference reference) {
    ObjectId target = reference.target();
    if (reference.use() == Use.CALL) {
      return procedures.getOrDefault(target.parts(), List.of());
    }
    DesignObject object = definitions.objects.get(target);
    boolean reads = reference.use() == Use.READ || reference.use() == Use.READ_IN_DML;
    return reads && object != null && object.kind() == ObjectKind.VIEW
        ? List.of(target)
        : List.of();
  }

  private void draw(ObjectId owner, Reference reference, @Nullable ObjectId via, boolean consumes) {
    ObjectId target = reference.target();
    switch (reference.use()) {
      case AFTER -> add(target, owner, Edge.Kind.AFTER, null);
      case FINALIZE -> add(target, owner, Edge.Kind.FINALIZER, null);
      case TRACK -> add(target, owner, Edge.Kind.SOURCE, null);
      case TEST ->
          add(
              target,
              owner,
              isInCondition(owner, reference) ? Edge.Kind.TRIGGER : Edge.Kind.READ,
              via);
      case READ, READ_IN_DML ->
          add(
              target,
              owner,
              consumes && isStream(target) ? Edge.Kind.CONSUME : Edge.Kind.READ,
              via);
      case CALL -> add(target, owner, Edge.Kind.CALL, via);
      case CHANGE_ROWS -> add(owner, target, Edge.Kind.WRITE, via);
      case ADD_ROWS, CREATE -> {
        if (target.family() == ObjectKind.TABLE
            || (target.family() == ObjectKind.STAGE && reference.use() == Use.ADD_ROWS)) {
          // What a pipe loads comes from outside, so its table is still a source.
          if (owner.family() != ObjectKind.PIPE) {
            filled.add(target);
          }
          add(owner, target, Edge.Kind.WRITE, via);
        }
      }
      case MENTION, ROOT, FINALIZER -> {}
    }
  }

  private boolean isInCondition(ObjectId task, Reference reference) {
    return requireNonNull(definitions.objects.get(task))
        .condition()
        .map(Expr::span)
        .filter(span ->
            span.source() == reference.span().source() && span.contains(reference.span().start()))
        .isPresent();
  }

  private void add(ObjectId from, ObjectId to, Edge.Kind kind, @Nullable ObjectId via) {
    for (ObjectId end : List.of(from, to)) {
      if (graph.addVertex(end)) {
        ghosts.put(
            end,
            new Ghost(
                end,
                tested.contains(end) ? ObjectKind.STREAM : end.family(),
                madeByBodies.contains(end)));
      }
    }
    if (drawn.add(new Edge(from, to, kind))) {
      graph.addEdge(from, to, new Edge(from, to, kind, via));
    }
  }

  private boolean isStream(ObjectId id) {
    DesignObject object = definitions.objects.get(id);
    return object == null ? tested.contains(id) : object.kind() == ObjectKind.STREAM;
  }

  boolean isMadeByBody(ObjectId id) {
    return madeByBodies.contains(id);
  }

  private List<Reference> referencesOf(ObjectId id) {
    List<Reference> written = definitions.references.getOrDefault(id, List.of());
    List<Reference> more = observed.get(id);
    return more == null ? written : Stream.concat(written.stream(), more.stream()).toList();
  }
}
