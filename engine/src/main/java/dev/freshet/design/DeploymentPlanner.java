package dev.freshet.design;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Deployment.Step;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.jgrapht.graph.GraphCycleProhibitedException;
import org.jgrapht.traverse.TopologicalOrderIterator;

/** Orders a design's statements: by what each needs, then by kind, then as the files have them. */
final class DeploymentPlanner {
  private static final List<ObjectKind> ORDER =
      List.of(
          ObjectKind.ACCOUNT,
          ObjectKind.ROLE,
          ObjectKind.USER,
          ObjectKind.RESOURCE_MONITOR,
          ObjectKind.INTEGRATION,
          ObjectKind.WAREHOUSE,
          ObjectKind.DATABASE,
          ObjectKind.SCHEMA,
          ObjectKind.TAG,
          ObjectKind.MASKING_POLICY,
          ObjectKind.ROW_ACCESS_POLICY,
          ObjectKind.FILE_FORMAT,
          ObjectKind.STAGE,
          ObjectKind.SEQUENCE,
          ObjectKind.TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.FUNCTION,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.STREAM,
          ObjectKind.PROCEDURE,
          ObjectKind.PIPE,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT);
  private static final int AT_ONCE = -1;
  private static final int LAST = 2 * ORDER.size();

  private final Design design;
  private final Definitions definitions;
  private final List<Step> steps = new ArrayList<>();
  private final List<Integer> ranks = new ArrayList<>();
  private final Map<ObjectId, Integer> stepOf = new HashMap<>();
  private final DirectedAcyclicGraph<Integer, DefaultEdge> order =
      new DirectedAcyclicGraph<>(DefaultEdge.class);

  DeploymentPlanner(Design design, Definitions definitions) {
    this.design = design;
    this.definitions = definitions;
  }

  /** The defined objects that must exist before this one can be created. */
  static List<ObjectId> prerequisites(DesignObject object, Definitions definitions) {
    boolean bodyWaits =
        object.kind() == ObjectKind.TASK_GRAPH
            || object.kind() == ObjectKind.TASK
            || object.kind() == ObjectKind.ALERT
            || object.kind() == ObjectKind.PROCEDURE;
    boolean mayNameItself =
        object.kind() == ObjectKind.FUNCTION
            || object.definition().header().modifiers().contains(Create.Modifier.RECURSIVE);
    return definitions.references.getOrDefault(object.id(), List.of()).stream()
        .filter(r ->
            !bodyWaits
                || object.definition() instanceof Create.Clone
                || r.use() == Reference.Use.AFTER
                || r.use() == Reference.Use.FINALIZE
                || r.use() == Reference.Use.ROOT
                || r.use() == Reference.Use.FINALIZER)
        .filter(r ->
            !r.target().equals(object.id()) || !(mayNameItself || r.use() == Reference.Use.MENTION))
        .map(Reference::target)
        .filter(definitions.objects::containsKey)
        .toList();
  }

  Deployment plan() {
    List<DesignObject> objects =
        design.objects().stream()
            .filter(object -> !object.broken() && !object.lacksSource())
            .sorted(Comparator.comparing(object -> !object.standIn()))
            .toList();
    for (DesignObject object : objects) {
      // A task's predecessors are in its own schema, wherever its statement stands.
      Scope scope = object.kind() == ObjectKind.TASK ? object.innerScope() : object.scope();
      int rank = rank(object.kind()) + (object.property(Setting.FINALIZE).isPresent() ? 1 : 0);
      stepOf.put(object.id(), add(new Step(object.definition(), scope, object, false), rank));
    }
    ensure(schemaOf(design.settings().scope()));
    for (DesignObject object : objects) {
      int step = requireNonNull(stepOf.get(object.id()));
      prerequisites(object, definitions).forEach(needed -> require(needed, step));
      object.id().container().ifPresent(container -> require(ensure(container), step));
      design
          .graphObjectOf(object.id())
          .map(graph -> stepOf.get(graph.id()))
          .ifPresent(graph -> link(step, graph));
      requireScope(step);
    }
    for (PipelineFile.Entry entry : definitions.extras) {
      int step =
          add(
              new Step(entry.statement(), entry.scope(), null, false),
              StatementOrder.waitsForAll(entry.statement()) ? LAST : AT_ONCE);
      entry.references().forEach(reference -> require(reference.target(), step));
      requireScope(step);
    }
    new StatementOrder(design, List.copyOf(steps), this::link).apply();
    // Last, since tables may refer to each other, and no simulation needs these links.
    IntStream.range(0, steps.size()).forEach(this::requireKeyTargets);
    List<Step> sorted = new ArrayList<>();
    new TopologicalOrderIterator<>(
            order,
            Comparator.<Integer>comparingInt(ranks::get).thenComparing(Comparator.naturalOrder()))
        .forEachRemaining(step -> sorted.add(steps.get(step)));
    return new Deployment(List.copyOf(sorted), resumes(design, sorted), assumedWarehouses(objects));
  }

  private static int rank(ObjectKind kind) {
    return 2 * ORDER.indexOf(kind);
  }

  private int add(Step step, int rank) {
    steps.add(step);
    ranks.add(rank);
    order.addVertex(steps.size() - 1);
    return steps.size() - 1;
  }

  private void requireKeyTargets(int index) {
    Step step = steps.get(index);
    Stream<Constraint> constraints =
        switch (step.statement()) {
          case Create.Table table -> table.constraints().stream();
          case Ddl.Alter alter ->
              alter.alterations().stream()
                  .flatMap(each ->
                      each instanceof Alteration.AddConstraint(Constraint added)
                          ? Stream.of(added)
                          : Stream.empty());
          default -> Stream.empty();
        };
    constraints
        .flatMap(constraint -> Stream.ofNullable(constraint.target()))
        .filter(target -> target.table().computed() == null)
        .forEach(target -> require(step.scope().resolve(ObjectKind.TABLE, target.table()), index));
  }

  private void requireScope(int index) {
    Step step = steps.get(index);
    if (step.needsDatabase()) {
      ObjectId schema = schemaOf(step.scope());
      require(ensure(step.needsNoSchema() ? schema.container().orElseThrow() : schema), index);
    }
    require(ObjectId.of(ObjectKind.ROLE, List.of(step.scope().role())), index);
  }

  private static ObjectId schemaOf(Scope scope) {
    return ObjectId.of(ObjectKind.SCHEMA, List.of(scope.database(), scope.schema()));
  }

  /** Adds a step for a database or schema that nothing defines. PUBLIC comes with its database. */
  private ObjectId ensure(ObjectId container) {
    if (stepOf.containsKey(container)) {
      return container;
    }
    Optional<ObjectId> parent = container.container().map(this::ensure);
    if (parent.isPresent() && container.name().equals("PUBLIC")) {
      return parent.get();
    }
    String sql = "CREATE " + container.family().keyword() + " IF NOT EXISTS " + container;
    Statement statement = Parser.statement(new Source("the deployment", sql));
    int step =
        add(new Step(statement, design.settings().scope(), null, true), rank(container.family()));
    stepOf.put(container, step);
    parent.ifPresent(database -> require(database, step));
    return container;
  }

  private void require(ObjectId needed, int step) {
    Integer first = stepOf.get(needed);
    if (first != null) {
      link(first, step);
    }
  }

  private void link(int first, int then) {
    try {
      if (first != then) {
        order.addEdge(first, then);
      }
    } catch (GraphCycleProhibitedException _) {
      // Earlier links take priority. A cycle of objects is reported among the design's blockers.
    }
  }

  static List<DesignObject> resumes(Design design, List<Step> sorted) {
    List<DesignObject> startable =
        sorted.stream()
            .map(Step::object)
            .filter(Objects::nonNull)
            .filter(object ->
                object.kind() == ObjectKind.ALERT
                    || (design.graphOf(object.id()).isPresent()
                        && design.graphObjectOf(object.id()).isEmpty()
                        && object.canStart()))
            .filter(object -> !design.isSuspended(object.id()))
            .toList();
    Predicate<DesignObject> linked =
        object -> design.graph().incomingEdgesOf(object.id()).stream().anyMatch(Edge::ordersTasks);
    return Stream.concat(
            startable.reversed().stream().filter(linked),
            startable.stream().filter(linked.negate()))
        .toList();
  }

  private List<String> assumedWarehouses(List<DesignObject> objects) {
    return objects.stream()
        .flatMap(object -> design.references(object.id()).stream())
        .map(Reference::target)
        .filter(id -> id.family() == ObjectKind.WAREHOUSE && design.find(id).isEmpty())
        .map(ObjectId::name)
        .distinct()
        .toList();
  }
}
