package dev.freshet.export.migration;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.DeployScript;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.export.script.Waits;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * Suspends the graphs and alerts that a migration affects, and afterwards leaves each task as it
 * found it. The other graphs run on.
 */
final class GraphPause {
  private static final String STARTED = "started";

  private final DesignDifference difference;
  private final DeployableDesign before;
  private final DeployableDesign after;
  private final StateTables states;

  /** Whether the tasks are taken to be as the old design says, with no look at the account. */
  private final boolean plain;

  private final Set<ObjectId> affected = new HashSet<>();

  /** The live graph objects that run on, since a COMMIT is all that they need. */
  private final Set<ObjectId> runningOn = new HashSet<>();

  private final List<DesignObject> toStart = new ArrayList<>();

  /** The tasks that are resumed only if they were running, each with its live self. */
  private final Map<DesignObject, DesignObject> toRestore = new LinkedHashMap<>();

  /** {@code touched} are the objects that some statement creates, changes or drops. */
  GraphPause(
      DesignDifference difference, Set<ObjectId> touched, StateTables states, boolean plain) {
    this.plain = plain;
    this.difference = difference;
    this.states = states;
    before = difference.before();
    after = difference.after();
    Graph<ObjectId, DefaultEdge> disturbs = disturbances();
    List<ObjectId> starts =
        Stream.concat(
                touched.stream(),
                difference.changed().stream().filter(GraphPause::isScheduled).map(DesignObject::id))
            .filter(id -> id.family().livesInSchema() && disturbs.containsVertex(id))
            .toList();
    if (!starts.isEmpty()) {
      new BreadthFirstIterator<>(disturbs, starts).forEachRemaining(affected::add);
    }
    var commits = new GraphCommits(difference);
    for (DesignObject graph : before.objects(ObjectKind.TASK_GRAPH)) {
      if (commits.mustRest(graph, touched)) {
        affected.addAll(List.of(graph.id(), difference.renames().newIdOf(graph.id())));
      } else {
        runningOn.add(graph.id());
      }
    }
    after.objects().stream()
        .filter(object -> after.hasOwnState(object) && affected.contains(object.id()))
        .sorted(Comparator.comparing(this::isRoot))
        .forEach(this::planResume);
  }

  /** A task is disturbed by a change to its graph, or to anything that it uses. */
  private Graph<ObjectId, DefaultEdge> disturbances() {
    Graph<ObjectId, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (DeployableDesign side : List.of(before, after)) {
      for (DesignObject object : side.objects()) {
        graph.addVertex(object.id());
        side.design()
            .references(object.id())
            .forEach(use -> Graphs.addEdgeWithVertices(graph, use.target(), object.id()));
        side.design()
            .graphObjectOf(object.id())
            .ifPresent(own -> Graphs.addEdgeWithVertices(graph, own.id(), object.id()));
        side.parents(object.id())
            .forEach(parent -> Graphs.addEdgeWithVertices(graph, object.id(), parent));
      }
    }
    for (DesignObject object : after.objects()) {
      difference
          .was(object)
          .ifPresent(old -> {
            graph.addEdge(old.id(), object.id());
            graph.addEdge(object.id(), old.id());
          });
    }
    return graph;
  }

  /** What the two designs say of a task counts only where they disagree. */
  private void planResume(DesignObject task) {
    DesignObject old = liveSelfOf(task).orElse(null);
    boolean wanted = after.resumes().contains(task);
    if (old == null
        || wanted != before.resumes().contains(old)
        || (plain && !keepsItsState(old, task))) {
      if (wanted) {
        toStart.add(task);
      }
    } else if ((task.canStart() || task.kind() == ObjectKind.ALERT) && !keepsItsState(old, task)) {
      toRestore.put(task, old);
    }
  }

  /**
   * What has the state now that a task or a graph object is to have. That passes between a root and
   * its graph object.
   */
  private Optional<DesignObject> liveSelfOf(DesignObject task) {
    if (task.kind() == ObjectKind.TASK_GRAPH) {
      return difference
          .was(task)
          .or(() ->
              after
                  .design()
                  .graphOf(task.id())
                  .flatMap(graph -> after.design().find(graph.root()))
                  .flatMap(this::liveSelfOf)
                  .filter(old -> before.parents(old.id()).isEmpty()));
    }
    return difference
        .was(task)
        .or(() -> forerunnerOf(task))
        .flatMap(old ->
            before.hasOwnState(old)
                ? Optional.of(old)
                : before.design().graphObjectOf(old.id()).filter(_ -> isRoot(task)));
  }

  /** Tells of the children that lose a state of their own. */
  void noteWokenChildren(LossReport losses) {
    for (DesignObject graph : after.commits()) {
      List<String> names =
          after.design().graphOf(graph.id()).stream()
              .flatMap(found -> found.tasks().stream())
              .flatMap(id -> after.design().find(id).flatMap(difference::was).stream())
              .filter(old -> before.hasOwnState(old) && !before.parents(old.id()).isEmpty())
              .map(DesignObject::name)
              .toList();
      if (!names.isEmpty()) {
        losses.note(
            "From now on %s runs %s, even if suspended by hand."
                .formatted(graph.name(), Words.list(names)));
      }
    }
  }

  /** A task cannot be renamed, so it takes the state of the one whose work it goes on with. */
  private Optional<DesignObject> forerunnerOf(DesignObject task) {
    return difference
        .renames()
        .forerunnerOf(task)
        .or(() ->
            difference.removed().stream()
                .filter(old -> old.kind() == task.kind() && bodyOf(old).equals(bodyOf(task)))
                .findFirst());
  }

  private static Optional<List<String>> bodyOf(DesignObject task) {
    return task.body().map(body -> Tokens.essence(body.span()));
  }

  /** Nothing suspends a child whose links stay, or a graph object that runs on. */
  private boolean keepsItsState(DesignObject old, DesignObject task) {
    if (runningOn.contains(old.id())) {
      return true;
    }
    return difference.was(task).isPresent()
        && !isRoot(task)
        && Stream.of(Edge.Kind.AFTER, Edge.Kind.FINALIZER)
            .allMatch(kind -> keepsLinks(old, task, kind));
  }

  private boolean keepsLinks(DesignObject old, DesignObject task, Edge.Kind kind) {
    return before.design().before(old.id(), kind).stream()
        .map(difference.renames()::newIdOf)
        .collect(toSet())
        .equals(Set.copyOf(after.design().before(task.id(), kind)));
  }

  void suspend(ScriptWriter script) {
    noteStates(script);
    List<DesignObject> roots =
        before.roots().stream()
            .filter(root -> affected.contains(root.id()) && !runningOn.contains(root.id()))
            .toList();
    // A new root is there already if the script has been run before.
    Stream<DesignObject> added =
        after.roots().stream()
            .filter(root ->
                difference.was(root).isEmpty()
                    && before.objects().stream()
                        .anyMatch(old -> old.id().container().equals(root.id().container())));
    DeployScript.pause(
        Stream.of(added, roots.stream(), halted()).flatMap(part -> part).distinct().toList(),
        script);
    if (!plain) {
      Waits.forGraphs(roots, script);
    }
  }

  /** The live tasks that only the new design says to suspend. */
  private Stream<DesignObject> halted() {
    return after.objects().stream()
        .filter(task -> after.hasOwnState(task) && after.design().isSuspended(task.id()))
        .flatMap(task -> difference.was(task).stream())
        .filter(before.resumes()::contains);
  }

  private void noteStates(ScriptWriter script) {
    script.heading("Note what is running, so that only that is resumed.");
    toRestore.entrySet().stream()
        .flatMap(pair ->
            difference.was(pair.getKey()).isEmpty()
                    && pair.getKey().id().container().equals(pair.getValue().id().container())
                ? Stream.of(pair.getValue(), pair.getKey())
                : Stream.of(pair.getValue()))
        .distinct()
        .collect(
            groupingBy(
                old -> List.of(StateTables.prefixOf(old), old.scope().role()),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(olds -> {
          DesignObject first = olds.getFirst();
          ObjectId table = states.open(first, script);
          script.asOwnerOf(
              first,
              Spelling.immediate(
                  """
                  BEGIN
                    SHOW %sS IN SCHEMA %s;
                    INSERT INTO %s (name, state)
                    SELECT %s || "name", LOWER("state") FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))
                    WHERE "name" IN (%s);
                  END\
                  """
                      .formatted(
                          first.kind().keyword(),
                          first.id().container().orElseThrow(),
                          table,
                          Identifiers.literal(StateTables.prefixOf(first)),
                          olds.stream()
                              .map(old -> Identifiers.literal(old.name()))
                              .collect(joining(", ")))));
        });
    script.gap();
  }

  /** A root has one finalizer, and a child none, so old ties go before new ones are made. */
  void releaseFinalizers(ScriptWriter script) {
    for (DesignObject task : after.objects(ObjectKind.TASK)) {
      difference
          .was(task)
          .filter(old ->
              old.property(Setting.FINALIZE).isPresent()
                  && (!keepsLinks(old, task, Edge.Kind.FINALIZER) || !after.hasOwnState(task)))
          .ifPresent(old -> script.asOwnerOf(old, "ALTER TASK " + old.id() + " UNSET FINALIZE"));
    }
  }

  void resume(ScriptWriter script) {
    script.heading(
        "Resume what is new or was running. Children go first, since a resumed root locks its"
            + " graph.");
    for (boolean roots : List.of(false, true)) {
      toStart.stream().filter(task -> isRoot(task) == roots).forEach(script::resume);
      toRestore.forEach((task, old) -> {
        if (isRoot(task) == roots) {
          String resume = "ALTER " + Spelling.target(task) + " RESUME";
          script.asOwnerOf(
              old,
              Spelling.immediate("BEGIN\n" + states.ifWas(old, task, STARTED, resume) + "END"));
        }
      });
    }
    script.gap();
  }

  /** What the script's opening says of the tasks that exist. */
  String promise() {
    List<String> switched =
        Stream.concat(toStart.stream().filter(task -> difference.was(task).isPresent()), halted())
            .map(DesignObject::name)
            .toList();
    return "It leaves each task and alert started or suspended as it finds it"
        + (switched.isEmpty()
            ? "."
            : ", but for " + Words.list(switched) + ", where the design has changed that.");
  }

  private boolean isRoot(DesignObject task) {
    return after.parents(task.id()).isEmpty();
  }

  private static boolean isScheduled(DesignObject object) {
    return object.kind() == ObjectKind.TASK
        || object.kind() == ObjectKind.TASK_GRAPH
        || object.kind() == ObjectKind.ALERT;
  }
}
