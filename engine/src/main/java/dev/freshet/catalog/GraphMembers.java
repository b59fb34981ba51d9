package dev.freshet.catalog;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.setting.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which tasks belong to which TASK GRAPH object, and how that differs from what was committed. */
public final class GraphMembers {
  private final Catalog catalog;
  private final TaskLinks links;

  /**
   * A pending edit of a graph or of a task. One that joins has no before, one that leaves no after.
   */
  public record Edit(
      CatalogObject object, @Nullable ObjectState before, @Nullable ObjectState after) {}

  public GraphMembers(Catalog catalog) {
    this.catalog = catalog;
    this.links = new TaskLinks(catalog);
  }

  public Optional<CatalogObject> rootOf(GraphDefinition graph) {
    return live(graph.root());
  }

  public Optional<CatalogObject> finalizerOf(GraphDefinition graph) {
    return live(graph.finalizer());
  }

  /** The members with all pending edits: the root first, and the finalizer last. */
  public List<CatalogObject> of(GraphDefinition graph) {
    return Stream.concat(rootOf(graph).stream(), finalizerOf(graph).stream())
        .flatMap(top -> links.from(top).stream())
        .distinct()
        .toList();
  }

  /** The members of the version that runs. */
  public List<CatalogObject> committed(GraphDefinition graph) {
    return Optional.ofNullable(graph.committed()).stream()
        .flatMap(version -> version.tasks().stream())
        .map(task -> catalog.get(task.id()))
        .toList();
  }

  /** The graph whose committed version has a task. */
  public Optional<CatalogObject> runnerOf(CatalogObject task) {
    return catalog.graphObjects().stream()
        .filter(graph ->
            graph.graph().committed() != null
                && graph.graph().committed().task(task.id()).isPresent())
        .findFirst();
  }

  /** The graph that has a task, committed or not. */
  public Optional<CatalogObject> graphOf(CatalogObject task) {
    return runnerOf(task)
        .or(() ->
            catalog.graphObjects().stream()
                .filter(graph -> of(graph.graph()).contains(task))
                .findFirst());
  }

  /** The warehouse of an object, which a member may get from its graph's defaults. */
  public @Nullable String warehouseOf(CatalogObject object) {
    return runnerOf(object)
        .map(graph -> requireNonNull(graph.graph().committed()))
        .map(version -> version.definition().propertiesOf(version.task(object.id()).orElseThrow()))
        .orElse(object.state().properties())
        .get(Setting.WAREHOUSE.name());
  }

  /** What a COMMIT would change. Before the first, that is everything. */
  public List<Edit> pending(CatalogObject graph) {
    GraphDefinition.Committed version = graph.graph().committed();
    Map<Long, ObjectState> before = new LinkedHashMap<>();
    if (version != null) {
      before.put(graph.id(), version.graph());
      version.tasks().forEach(task -> before.put(task.id(), task));
    }
    List<Edit> edits = new ArrayList<>();
    for (CatalogObject object :
        Stream.concat(Stream.of(graph), of(graph.graph()).stream()).toList()) {
      ObjectState old = before.remove(object.id());
      ObjectState now = frozen(object);
      if (old == null
          || !old.properties().equals(now.properties())
          || !old.definition().equals(now.definition())) {
        edits.add(new Edit(object, old, now));
      }
    }
    before.forEach((id, old) -> edits.add(new Edit(catalog.get(id), old, null)));
    return edits;
  }

  /** A graph or a task as a version keeps it. */
  public static ObjectState frozen(CatalogObject object) {
    return object
        .state()
        .withDefinition(
            object.definition() instanceof GraphDefinition graph
                ? graph.withState(Activation.NEW, null)
                : object.task().withActivation(Activation.NEW).withVersion(null));
  }

  private Optional<CatalogObject> live(@Nullable Long id) {
    return Optional.ofNullable(id)
        .filter(catalog::holds)
        .map(catalog::get)
        .filter(task -> !task.isDropped());
  }
}
