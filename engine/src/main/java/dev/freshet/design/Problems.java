package dev.freshet.design;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Reference.Use;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** What is wrong with how a design's objects fit together. */
final class Problems {
  private static final Set<Use> NEEDED_TO_CREATE =
      EnumSet.of(Use.AFTER, Use.FINALIZE, Use.ROOT, Use.FINALIZER, Use.TRACK);

  private static final Set<ObjectKind> CHECKED_AT_CREATION =
      EnumSet.of(ObjectKind.TABLE, ObjectKind.PIPE, ObjectKind.STAGE);

  /** A huge design that lacks many names gets guesses only for the first. */
  private static final int MOST_COMPARED = 200_000;

  private final Map<ObjectKind, Map<String, ObjectId>> byFamily = new EnumMap<>(ObjectKind.class);
  private long compared;
  private final Design design;
  private final DesignGraph lineage;
  private final List<Diagnostic> found = new ArrayList<>();

  Problems(Design design, DesignGraph lineage) {
    this.design = design;
    this.lineage = lineage;
  }

  /** Objects that each need another to exist first. */
  static List<Diagnostic> cycles(Definitions definitions) {
    Graph<ObjectId, DefaultEdge> needs = new DefaultDirectedGraph<>(DefaultEdge.class);
    Map<ObjectId, List<ObjectId>> prerequisites = new LinkedHashMap<>();
    for (DesignObject object : definitions.objects.values()) {
      List<ObjectId> needed = DeploymentPlanner.prerequisites(object, definitions);
      if (!needed.isEmpty()) {
        prerequisites.put(object.id(), needed);
      }
    }
    // What needs nothing is in no cycle, and leaving it out makes the search far smaller.
    prerequisites.forEach((id, needed) ->
        needed.stream()
            .filter(prerequisites::containsKey)
            .forEach(other -> Graphs.addEdgeWithVertices(needs, id, other)));
    List<Diagnostic> found = new ArrayList<>();
    for (Set<ObjectId> loop :
        new KosarajuStrongConnectivityInspector<>(needs).stronglyConnectedSets()) {
      if (loop.size() > 1 || loop.stream().anyMatch(id -> needs.containsEdge(id, id))) {
        List<DesignObject> members =
            definitions.objects.values().stream()
                .filter(object -> loop.contains(object.id()))
                .toList();
        String names = members.stream().map(DesignObject::name).collect(joining(", "));
        found.add(
            Diagnostic.error(placeOf(members.getFirst()), "There is a cycle through " + names + ".")
                .withHint("Remove one of its links."));
      }
    }
    return found;
  }

  List<Diagnostic> find() {
    for (DesignObject object : design.objects()) {
      if (!object.broken()) {
        unknownNames(object);
        if (object.lacksSource()) {
          add(
              Severity.WARNING,
              placeOf(object),
              object.name()
                  + (object.kind() == ObjectKind.PIPE
                      ? " lacks its stage or its table"
                      : " has no source yet")
                  + ", so it is not deployed.",
              switch (object.kind()) {
                case PIPE -> "Connect a stage to it, and it to a table.";
                case EXTERNAL_TABLE -> "Connect an external stage to it.";
                default -> "Connect a table or a view to it.";
              });
        } else if (object.definition() instanceof Create.Task task) {
          task(object, task);
        } else if (object.kind() == ObjectKind.TASK_GRAPH) {
          graphObject(object);
        }
      }
    }
    for (TaskGraph graph : design.taskGraphs()) {
      for (ObjectId extra : graph.roots().stream().skip(1).toList()) {
        add(
            Severity.ERROR,
            placeOf(design.find(extra).orElseThrow()),
            extra.name()
                + " and "
                + graph.root().name()
                + " are both roots of one graph, which may have only one.",
            "Run one after the other.");
      }
    }
    for (YamlNode key : CostSettings.strayFactors(design)) {
      add(
          Severity.WARNING,
          key.span(),
          "There is no task " + key.text() + ", so this factor does nothing.",
          "Give its schema too, if that is not the default one.");
    }
    for (Name name : design.settings().suspended()) {
      design
          .startedByResume(name)
          .flatMap(task -> design.graphObjectOf(task.id()))
          .ifPresent(graph ->
              add(
                  Severity.WARNING,
                  name.span(),
                  "A member of a graph object cannot be suspended by itself, so all of "
                      + graph.name()
                      + " is left suspended.",
                  "Name the graph here, or take the task out of it."));
      if (design.startedByResume(name).isEmpty()) {
        add(
            Severity.WARNING,
            name.span(),
            "There is no task " + name + " to leave suspended.",
            suggestion(name.last(), ObjectKind.TASK));
      }
    }
    return found;
  }

  private void graphObject(DesignObject graph) {
    if (graph.property(Setting.ROOTS).isEmpty()) {
      add(
          Severity.WARNING,
          placeOf(graph),
          graph.name() + " has no root, so it is never committed or run.",
          "Give it ROOTS = (task).");
    } else if (!graph.canStart()) {
      add(
          Severity.HINT,
          placeOf(graph),
          "Nothing starts " + graph.name() + ", so it runs only by EXECUTE TASK GRAPH.",
          "Give it a schedule or a stream.");
    }
  }

  private void task(DesignObject object, Create.Task task) {
    if (!object.canStart() && design.graphObjectOf(object.id()).isEmpty()) {
      add(
          Severity.HINT,
          placeOf(object),
          "Nothing starts " + object.name() + ", so it runs only by EXECUTE TASK.",
          "Give it a schedule, a stream or a task to follow.");
    }
    for (Property property : task.header().properties()) {
      if (Stream.of(task.after(), task.when())
          .anyMatch(clause -> clause != null && clause.span().start() < property.span().start())) {
        add(
            Severity.WARNING,
            property.span(),
            "Snowflake may refuse a property after AFTER or WHEN.",
            "Move it before them.");
      }
    }
  }

  private void unknownNames(DesignObject object) {
    Set<ObjectId> reported = new HashSet<>();
    for (Reference reference : design.references(object.id())) {
      ObjectId target = reference.target();
      if (reference.use() != Use.MENTION
          && design.find(target).isEmpty()
          && !lineage.isMadeByBody(target)
          && reported.add(target)) {
        boolean needed =
            NEEDED_TO_CREATE.contains(reference.use())
                || CHECKED_AT_CREATION.contains(object.id().family());
        add(
            needed ? Severity.ERROR : Severity.WARNING,
            reference.span(),
            target + " is not defined in the pipeline.",
            suggestion(target.name(), target.family()));
      }
    }
  }

  private String suggestion(String name, ObjectKind family) {
    Map<String, ObjectId> kin =
        byFamily.computeIfAbsent(
            family,
            _ -> {
              Map<String, ObjectId> names = new LinkedHashMap<>();
              design.objects().stream()
                  .map(DesignObject::id)
                  .filter(id -> id.family() == family)
                  .forEach(id -> names.putIfAbsent(id.name(), id));
              return names;
            });
    if (kin.containsKey(name)) {
      return "Did you mean " + kin.get(name) + "?";
    }
    compared += kin.size();
    return requireNonNullElse(
        compared > MOST_COMPARED ? null : Suggestions.didYouMean(name, kin.keySet()),
        "Define it, or correct the name.");
  }

  private static Span placeOf(DesignObject object) {
    return object.broken() ? object.span() : object.definition().header().name().span();
  }

  private void add(Severity severity, Span span, String message, String hint) {
    found.add(new Diagnostic(severity, span, message, hint));
  }
}
