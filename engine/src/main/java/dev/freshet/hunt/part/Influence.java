package dev.freshet.hunt.part;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.ObservedSql;
import dev.freshet.design.Scope;
import dev.freshet.design.TaskGraph;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.Step;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jspecify.annotations.Nullable;

/**
 * What can change what, in a design under a scenario. A node is an {@link ObjectId}, or the {@link
 * Item} of a feed or of a statement in a step.
 */
final class Influence {
  /** The kinds of object that a part can do without. The others are few, and cheap to create. */
  private static final Set<ObjectKind> OPTIONAL =
      Set.of(
          ObjectKind.TABLE,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT,
          ObjectKind.PIPE,
          ObjectKind.PROCEDURE,
          ObjectKind.FUNCTION,
          ObjectKind.STAGE);

  private static final Pattern READS_OUTCOMES =
      Pattern.compile(
          "TASK_HISTORY|COMPLETE_TASK_GRAPHS|LAST_SUCCESSFUL_TASK_GRAPH", Pattern.CASE_INSENSITIVE);
  private static final Pattern NOT_A_WORD = Pattern.compile("\\W+");

  private final Design design;
  private final Footprint.Finder finder;
  private final Graph<Object, DefaultEdge> changes = new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Graph<Object, DefaultEdge> uses = new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Map<Deployment.Step, List<ObjectId>> usedByExtras = new IdentityHashMap<>();
  private final Map<ScenarioPart, Item> items = new IdentityHashMap<>();
  private final Map<Step, List<Line>> lines = new IdentityHashMap<>();
  private final Set<Object> usedBySetup = new HashSet<>();
  private final Set<ObjectId> readUnseen = new HashSet<>();
  private int itemCount;

  /** A feed, or a statement of a step. Two equal ones are still two. */
  private record Item(int number) {}

  /** A statement of a step. It has no item if it changes no object, as with USE and COMMIT. */
  private record Line(String sql, @Nullable Item item) {}

  /** The test tells which tasks fail now and then with no fault added. */
  Influence(Design design, Scenario scenario, ObservedSql observed, Predicate<ObjectId> unsteady) {
    this.design = design;
    this.finder = new Footprint.Finder(design, observed);
    design.objects().stream().filter(object -> isOptional(object.id())).forEach(this::link);
    design.taskGraphs().forEach(graph -> link(graph, unsteady));
    joinOverlappingStages();
    design.deployment().steps().stream().filter(step -> step.object() == null).forEach(this::link);
    scenario.feeds().forEach(this::link);
    scenario.steps().forEach(this::link);
    footprintOf(String.join("\n;\n", scenario.setup())).all().forEach(usedBySetup::add);
  }

  static boolean isOptional(ObjectId id) {
    return OPTIONAL.contains(id.family());
  }

  Footprint footprintOf(String sql) {
    return finder.of(EmbeddedSql.script(sql), design.settings().scope());
  }

  Object itemOf(ScenarioPart part) {
    return items.computeIfAbsent(part, _ -> new Item(++itemCount));
  }

  /** A step with only the statements that a part needs, unless it needs none. */
  Optional<Step> cutDown(Step step, Set<Object> needed) {
    List<Line> all = requireNonNull(lines.get(step));
    List<Line> kept =
        all.stream().filter(line -> line.item() == null || needed.contains(line.item())).toList();
    return kept.stream().allMatch(line -> line.item() == null)
        ? Optional.empty()
        : Optional.of(
            kept.size() == all.size()
                ? step
                : new Step(
                    step.at(),
                    kept.stream().map(line -> line.sql() + ";\n").collect(Collectors.joining())));
  }

  /** What some nodes can change directly. */
  Set<Object> writtenBy(Set<Object> nodes) {
    return nodes.stream()
        .filter(changes::containsVertex)
        .filter(node ->
            node instanceof Item
                || (node instanceof ObjectId id
                    && id.family() != ObjectKind.STAGE
                    && id.family() != ObjectKind.TABLE))
        .flatMap(node -> Graphs.successorListOf(changes, node).stream())
        .collect(Collectors.toSet());
  }

  /**
   * What steps and built SQL read out of the analysis's sight. Nothing tells which of its columns
   * steer a run.
   */
  Set<ObjectId> readUnseen() {
    return readUnseen;
  }

  /** All that something can change, directly or not, and itself. */
  Set<Object> reachedFrom(ObjectId start) {
    return closure(changes, List.of(start));
  }

  /** All that can change some nodes, and those. */
  Set<Object> behind(Collection<?> nodes) {
    return closure(new EdgeReversedGraph<>(changes), nodes);
  }

  /** All that must exist for some nodes to run, and for the scenario's setup. */
  Set<Object> usedBy(Set<Object> nodes) {
    return closure(uses, Sets.union(nodes, usedBySetup));
  }

  /** The objects that a part must have for a statement of the deployment to belong to it. */
  Set<ObjectId> neededBy(Deployment.Step step) {
    DesignObject object = step.object();
    if (object == null) {
      return Set.copyOf(usedByExtras.getOrDefault(step, List.of()));
    }
    return isOptional(object.id()) ? Set.of(object.id()) : Set.of();
  }

  private static Set<Object> closure(Graph<Object, DefaultEdge> graph, Collection<?> starts) {
    Set<Object> found = new HashSet<>(starts);
    List<Object> known = found.stream().filter(graph::containsVertex).toList();
    Traverser.<Object>forGraph(node -> Graphs.successorListOf(graph, node))
        .breadthFirst(known)
        .forEach(found::add);
    return found;
  }

  private void link(DesignObject object) {
    ObjectId id = object.id();
    Footprint footprint = finder.of(id);
    switch (object.kind()) {
      case TASK, TASK_GRAPH, ALERT, PIPE -> {
        link(id, footprint);
        linkOutcomes(id, footprint);
        readUnseen.addAll(finder.readOnlyByBuiltSql(id));
      }
      case TABLE, PROCEDURE, FUNCTION -> footprint.all().forEach(used -> add(uses, id, used));
      default -> link(id, new Footprint(footprint.all().collect(Collectors.toSet()), Set.of()));
    }
  }

  /** SQL that asks how runs ended depends on the tasks of its own graph, and on those it names. */
  private void linkOutcomes(ObjectId reader, Footprint footprint) {
    List<String> texts =
        Stream.concat(Stream.of(reader), footprint.reads().stream())
            .flatMap(id -> design.find(id).stream())
            .filter(object -> object.id().equals(reader) || object.kind() != ObjectKind.TASK)
            .map(object -> object.span().text())
            .toList();
    if (texts.stream().noneMatch(text -> READS_OUTCOMES.matcher(text).find())) {
      return;
    }
    Set<String> words =
        texts.stream()
            .flatMap(text -> NOT_A_WORD.splitAsStream(text.toUpperCase(Locale.ROOT)))
            .collect(Collectors.toSet());
    Stream.concat(
            Stream.of(reader),
            design.objects(ObjectKind.TASK).stream()
                .filter(task ->
                    words.containsAll(
                        List.of(NOT_A_WORD.split(task.name().toUpperCase(Locale.ROOT)))))
                .map(DesignObject::id))
        .flatMap(task -> design.graphOf(task).stream())
        .flatMap(graph -> graph.tasks().stream())
        .forEach(task -> {
          add(changes, task, reader);
          add(uses, reader, task);
        });
  }

  /** A statement that fills or alters an object as it is deployed comes with that object. */
  private void link(Deployment.Step extra) {
    Footprint footprint = finder.of(List.of(extra.statement()), extra.scope());
    List<ObjectId> used =
        footprint.all().filter(id -> isOptional(id) && design.find(id).isPresent()).toList();
    usedByExtras.put(extra, used);
    footprint.writes().forEach(written -> used.forEach(each -> add(uses, written, each)));
  }

  /**
   * A child depends on its parents by its own text. A failure holds up the rest of its graph only
   * if it suspends that, and the members of a graph object run only together.
   */
  private void link(TaskGraph graph, Predicate<ObjectId> unsteady) {
    boolean isOne =
        graph.object().isPresent()
            || graph.tasks().stream().anyMatch(unsteady)
            || graph
                .setting(Setting.SUSPEND_TASK_AFTER_NUM_FAILURES)
                .filter("1"::equals)
                .isPresent();
    for (ObjectId task : graph.tasks()) {
      if (isOne) {
        join(task, graph.carrier().id());
      } else if (graph.finalizer() != null) {
        add(changes, task, graph.finalizer());
      }
    }
  }

  private void link(Step step) {
    List<Line> found = new ArrayList<>();
    Scope scope = design.settings().scope();
    for (Statement statement : EmbeddedSql.script(step.sql())) {
      Footprint footprint = finder.of(List.of(statement), scope);
      readUnseen.addAll(footprint.reads());
      Item item =
          footprint.writes().stream().anyMatch(Influence::isOptional)
              ? new Item(++itemCount)
              : null;
      if (item != null) {
        link(item, footprint);
      } else {
        footprint.all().forEach(usedBySetup::add);
      }
      found.add(new Line(statement.span().text(), item));
      scope = statement instanceof Command.Use use ? scope.after(use) : scope;
    }
    lines.put(step, found);
  }

  private void link(Feed feed) {
    Footprint footprint =
        footprintOf(
            feed.columns().values().stream()
                .map(sql -> "SELECT " + sql + "\n;")
                .collect(Collectors.joining()));
    footprint
        .writes()
        .add(ObjectId.of(feed.kindFed(), RunContext.resolve(design, feed.kindFed(), feed.into())));
    link(itemOf(feed), footprint);
  }

  private void link(Object actor, Footprint footprint) {
    footprint.reads().forEach(read -> add(changes, read, actor));
    footprint.writes().forEach(written -> add(changes, actor, written));
    footprint.all().forEach(used -> add(uses, actor, used));
  }

  /** External stages are views of one store, so two with a common folder have the same files. */
  private void joinOverlappingStages() {
    List<DesignObject> stages = design.objects(ObjectKind.STAGE);
    for (DesignObject outer : stages) {
      outer
          .property(Setting.URL)
          .ifPresent(url ->
              stages.stream()
                  .filter(inner ->
                      inner
                          .property(Setting.URL)
                          .filter(other -> other.startsWith(url))
                          .isPresent())
                  .forEach(inner -> join(outer.id(), inner.id())));
    }
  }

  private void join(ObjectId one, ObjectId other) {
    for (Graph<Object, DefaultEdge> graph : List.of(changes, uses)) {
      add(graph, one, other);
      add(graph, other, one);
    }
  }

  private static void add(Graph<Object, DefaultEdge> graph, Object from, Object to) {
    if (Stream.of(from, to).allMatch(node -> !(node instanceof ObjectId id) || isOptional(id))) {
      Graphs.addEdgeWithVertices(graph, from, to);
    }
  }
}
