package dev.freshet.export.output;

import static java.util.stream.Collectors.toCollection;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.sql.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The part of a design that goes to a real account: all but its stand-ins. */
public final class Shipment {
  private final Design design;
  private final Deployment deployment;
  private final List<Deployment.Step> steps;

  /** Throws an {@link InputException} if the design has an error that leaves it unclear. */
  public Shipment(Design design) {
    requireClear(design);
    this.design = design;
    deployment = design.deployment();
    steps =
        deployment.steps().stream()
            .filter(step -> !step.statement().span().source().name().startsWith(Snapshot.STAND_INS))
            .filter(step -> !step.implied() || isUsed(createdBy(step)))
            .toList();
  }

  public static void requireClear(Design design) {
    if (!design.blockers().isEmpty()) {
      throw new InputException(design.blockers().getFirst());
    }
  }

  private boolean isUsed(ObjectId container) {
    List<String> parts = container.parts();
    return design.objects().stream()
        .filter(object -> !object.standIn())
        .flatMap(object ->
            object.id().container().isEmpty()
                ? Stream.of(object.id().parts())
                : Stream.of(
                    object.id().parts(),
                    List.of(object.scope().database(), object.scope().schema())))
        .anyMatch(name -> Collections.indexOfSubList(name, parts) == 0);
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

  /** What must be suspended for anything to change: the roots of graphs, and the alerts. */
  public List<DesignObject> roots() {
    return objects().stream()
        .filter(object -> object.kind() == ObjectKind.TASK || object.kind() == ObjectKind.ALERT)
        .filter(object -> parents(object.id()).isEmpty())
        .toList();
  }

  /** A task's predecessors, or the root that it finalizes. */
  public List<ObjectId> parents(ObjectId task) {
    return Stream.of(Edge.Kind.AFTER, Edge.Kind.FINALIZER)
        .flatMap(kind -> design.before(task, kind).stream())
        .toList();
  }

  /** The source of a stream and, through views, everything that it reads. */
  public Set<ObjectId> under(DesignObject stream) {
    Set<ObjectId> found = new LinkedHashSet<>(design.before(stream.id(), Edge.Kind.SOURCE));
    Deque<ObjectId> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      ObjectId next = pending.remove();
      if (isView(next)) {
        design.references(next).stream()
            .map(Reference::target)
            .filter(target -> target.family() == ObjectKind.TABLE && found.add(target))
            .forEach(pending::add);
      }
    }
    return found;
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
            design.objects().stream().filter(DesignObject::standIn).map(Shipment::describe))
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
    for (DesignObject task : objects(ObjectKind.TASK)) {
      if (design.isSuspended(task.id())) {
        warnings.add(task.name() + " is left suspended, as freshet.yaml asks.");
      } else if (!task.canStart()) {
        warnings.add(task.name() + " is left suspended, since nothing could start it.");
      }
    }
    for (Deployment.Step step : steps) {
      if (step.statement() instanceof Statement.Unsupported other) {
        warnings.add(
            "%s: %s is copied as it is, and may not be safe to run twice."
                .formatted(design.inFile(other.span()), other.feature()));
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
