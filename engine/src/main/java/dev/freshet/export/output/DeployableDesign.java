package dev.freshet.export.output;

import static java.util.stream.Collectors.toCollection;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.MaskSubgraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** The part of a design that goes to a real account: all but its stand-ins. */
public final class DeployableDesign {
  private final Design design;
  private final Deployment deployment;
  private final List<Deployment.Step> steps;
  private final Graph<ObjectId, DefaultEdge> uses = new DefaultDirectedGraph<>(DefaultEdge.class);

  /** Throws an {@link InputException} if the design has an error that leaves it unclear. */
  public DeployableDesign(Design design) {
    requireClear(design);
    this.design = design;
    deployment = design.deployment();
    List<Deployment.Step> real =
        deployment.steps().stream()
            .filter(step -> !step.statement().span().source().name().startsWith(Snapshot.STAND_INS))
            .toList();
    List<ObjectId> homes =
        design.objects().stream()
            .filter(object -> !object.standIn())
            .map(DesignObject::id)
            .toList();
    List<Deployment.Step> placed = real.stream().map(step -> atHome(step, homes)).toList();
    steps =
        placed.stream()
            .filter(step -> !step.implied() || isUsed(createdBy(step), homes, placed))
            .toList();
  }

  /**
   * Moves a statement that does not depend on where it runs out of a schema in which nothing lives,
   * so that no such schema has to be made for it.
   */
  private Deployment.Step atHome(Deployment.Step step, List<ObjectId> homes) {
    Scope scope = step.scope();
    ObjectId place = placeOf(step);
    DesignObject object = step.object();
    boolean isDefault =
        scope.database().equals(design.settings().database())
            && scope.schema().equals(design.settings().schema());
    if (step.implied()
        || !step.needsDatabase()
        || !isDefault
        || homes.stream().anyMatch(id -> id.isWithin(place))) {
      return step;
    }
    List<Reference> uses = Reference.in(step.statement(), scope);
    Stream<ObjectId> near =
        object != null
            ? Stream.of(object.id())
            : Stream.concat(
                uses.stream().map(Reference::target),
                step.statement() instanceof Statement.Unsupported
                    ? homes.stream()
                    : Stream.empty());
    return near.filter(id -> id.parts().size() > 1)
        .map(id -> new Scope(id.parts().get(0), id.parts().get(1), scope.role(), scope.warehouse()))
        .filter(home -> meansTheSame(step, home))
        .findFirst()
        .map(home -> new Deployment.Step(step.statement(), home, object, false))
        .orElse(step);
  }

  private boolean meansTheSame(Deployment.Step step, Scope elsewhere) {
    Function<Scope, List<ObjectId>> meanings =
        scope ->
            Stream.concat(
                    Stream.of(step.statement())
                        .flatMap(statement ->
                            statement instanceof Create create
                                ? Stream.of(
                                    scope.resolve(create.header().kind(), create.header().name()))
                                : Stream.empty()),
                    Reference.in(step.statement(), scope).stream()
                        .map(Reference::target)
                        .filter(id ->
                            id.family() != ObjectKind.FUNCTION || design.find(id).isPresent()))
                .toList();
    return meanings.apply(step.scope()).equals(meanings.apply(elsewhere));
  }

  /** The schema, or if that is enough the database, that must be current for a step. */
  private static ObjectId placeOf(Deployment.Step step) {
    ObjectId schema =
        ObjectId.of(ObjectKind.SCHEMA, List.of(step.scope().database(), step.scope().schema()));
    return step.needsNoSchema() ? schema.container().orElseThrow() : schema;
  }

  public static void requireClear(Design design) {
    if (!design.blockers().isEmpty()) {
      throw new InputException(design.blockers().getFirst());
    }
  }

  private static boolean isUsed(
      ObjectId container, List<ObjectId> homes, List<Deployment.Step> steps) {
    return Stream.concat(
            homes.stream(),
            steps.stream()
                .filter(step -> step.needsDatabase() && !step.implied())
                .map(DeployableDesign::placeOf))
        .anyMatch(id -> id.isWithin(container));
  }

  /** What a step that is a CREATE makes. */
  public static ObjectId createdBy(Deployment.Step step) {
    Create.Header header = ((Create) step.statement()).header();
    return step.scope().resolve(header.kind(), header.name());
  }

  public Design design() {
    return design;
  }

  public List<Deployment.Step> steps() {
    return steps;
  }

  /** Each after all that it needs. */
  public List<DesignObject> objects() {
    return steps.stream().map(Deployment.Step::object).filter(Objects::nonNull).toList();
  }

  public List<DesignObject> objects(ObjectKind kind) {
    return objects().stream().filter(object -> object.kind() == kind).toList();
  }

  public boolean has(ObjectId id) {
    return design.find(id).filter(object -> !object.standIn()).isPresent();
  }

  /** The tasks and alerts to resume, children before their roots. */
  public List<DesignObject> resumes() {
    return deployment.resumes().stream().filter(object -> !object.standIn()).toList();
  }

  public List<DesignObject> commits() {
    return deployment.commits().stream().filter(object -> !object.standIn()).toList();
  }

  /** What starts runs: the graph objects, the roots of the other graphs, and the alerts. */
  public List<DesignObject> roots() {
    return objects().stream()
        .filter(this::hasOwnState)
        .filter(object -> parents(object.id()).isEmpty())
        .toList();
  }

  /**
   * Whether an object is resumed and suspended by itself, which a member of a graph object is not.
   */
  public boolean hasOwnState(DesignObject object) {
    return object.kind() == ObjectKind.ALERT
        || object.kind() == ObjectKind.TASK_GRAPH
        || (object.kind() == ObjectKind.TASK && design.graphObjectOf(object.id()).isEmpty());
  }

  /** A task's predecessors, or the root that it finalizes. */
  public List<ObjectId> parents(ObjectId task) {
    return Stream.of(Edge.Kind.AFTER, Edge.Kind.FINALIZER)
        .flatMap(kind -> design.before(task, kind).stream())
        .toList();
  }

  /** The source of a stream and, through views, everything that it reads. */
  public Set<ObjectId> under(DesignObject stream) {
    return throughViews(design.before(stream.id(), Edge.Kind.SOURCE));
  }

  private Set<ObjectId> throughViews(List<ObjectId> relations) {
    return reached(
        new MaskSubgraph<>(
            uses(),
            id -> id.family() != ObjectKind.TABLE,
            use -> !isView(uses().getEdgeSource(use))),
        relations);
  }

  /** Some objects, and all that their texts name, however indirectly. */
  public Set<ObjectId> needs(Collection<ObjectId> objects) {
    return reached(uses(), objects);
  }

  private static Set<ObjectId> reached(
      Graph<ObjectId, DefaultEdge> graph, Collection<ObjectId> starts) {
    Set<ObjectId> found = new LinkedHashSet<>(starts);
    starts.stream()
        .filter(graph::containsVertex)
        .forEach(start -> new BreadthFirstIterator<>(graph, start).forEachRemaining(found::add));
    return found;
  }

  /** From each object to those that its text names. */
  private Graph<ObjectId, DefaultEdge> uses() {
    if (uses.vertexSet().isEmpty()) {
      design
          .objects()
          .forEach(object ->
              design
                  .references(object.id())
                  .forEach(use -> Graphs.addEdgeWithVertices(uses, object.id(), use.target())));
    }
    return uses;
  }

  /** Whether a stream or a dynamic table relies on the recorded changes of a table. */
  public boolean needsChangeTracking(ObjectId table) {
    return tracked().contains(table)
        || objects(ObjectKind.DYNAMIC_TABLE).stream()
            .anyMatch(reader ->
                throughViews(
                        design.references(reader.id()).stream().map(Reference::target).toList())
                    .contains(table));
  }

  public boolean isView(ObjectId id) {
    return design.find(id).filter(object -> object.kind() == ObjectKind.VIEW).isPresent();
  }

  /** Everything that some stream lies over. */
  public Set<ObjectId> tracked() {
    return objects(ObjectKind.STREAM).stream()
        .flatMap(stream -> under(stream).stream())
        .collect(toCollection(LinkedHashSet::new));
  }

  /** What the account must have already, each as in "warehouse ETL". */
  public List<String> prerequisites() {
    return Stream.concat(
            deployment.assumedWarehouses().stream()
                .map(name -> "warehouse " + Identifiers.quote(name)),
            design.objects().stream().filter(DesignObject::standIn).map(DeployableDesign::describe))
        .toList();
  }

  /** An object in a sentence, as in "stream DEMO.PUBLIC.CHANGES". */
  public static String describe(DesignObject object) {
    return object.noun() + " " + object.id();
  }

  /** What to know before deploying it in any way. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (Diagnostic problem : design.problems()) {
      if (problem.severity() != Diagnostic.Severity.HINT) {
        warnings.add(problem.span() + ": " + problem.message());
      }
    }
    List<String> suspended =
        objects().stream()
            .filter(object -> hasOwnState(object) && design.isSuspended(object.id()))
            .map(DesignObject::name)
            .toList();
    if (!suspended.isEmpty()) {
      warnings.add(
          Words.list(suspended)
              + (suspended.size() == 1 ? " is" : " are")
              + " left suspended, as freshet.yaml asks.");
    }
    for (DesignObject task : roots()) {
      if (task.kind() != ObjectKind.ALERT && !design.isSuspended(task.id()) && !task.canStart()) {
        warnings.add(task.name() + " is left suspended, since nothing could start it.");
      }
    }
    if (!design.settings().timezone().normalized().equals(ZoneOffset.UTC)) {
      warnings.add(
          "The design assumes that the account's TIMEZONE is %s."
              .formatted(design.settings().timezone()));
    }
    return warnings;
  }
}
