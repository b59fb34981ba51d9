package dev.freshet.design.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** Where the rows of each object and the values of each column come from, and where they go. */
public final class DataLineage {
  private final Graph<ObjectId, DefaultEdge> objects =
      new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Graph<ColumnId, DefaultEdge> columns =
      new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Map<ColumnId, List<Hop>> hops = new HashMap<>();
  private final Map<AnalysedStatement, Set<ColumnId>> deciders = new IdentityHashMap<>();
  private final List<AnalysedStatement> statements;

  /**
   * One way in which a column or a variable gets a value.
   *
   * @param sources the columns and variables that the statement names for it
   */
  public record Hop(List<ColumnId> sources, Term value, AnalysedStatement by) {}

  private DataLineage(DesignAnalysis analysis) {
    this.statements = analysis.statements();
    for (AnalysedStatement statement : statements) {
      linkObjects(statement);
      statement
          .assignments()
          .forEach(assignment -> link(assignment.target(), assignment.value(), statement));
      // A stream's columns, and an external table's, are defined by no write.
      for (Analysis.Output output : statement.analysis().outputs()) {
        if (output.value() instanceof Term.Column(ColumnId id, _, Term definition)
            && definition != null
            && id.object().equals(statement.runner())) {
          link(id, definition, statement);
        }
      }
    }
  }

  public static DataLineage of(Design design) {
    return design.derived(DataLineage.class, same -> new DataLineage(DesignAnalysis.of(same)));
  }

  /** The objects that rows come to an object from, or through, the nearest first. */
  public List<ObjectId> upstream(ObjectId object) {
    return reached(new EdgeReversedGraph<>(objects), object);
  }

  public List<ObjectId> downstream(ObjectId object) {
    return reached(objects, object);
  }

  /** The columns that supply a column's value, the nearest first. */
  public List<ColumnId> upstream(ColumnId column) {
    return withoutVariables(reached(new EdgeReversedGraph<>(columns), column));
  }

  public List<ColumnId> downstream(ColumnId column) {
    return withoutVariables(reached(columns, column));
  }

  /** The last step of each way into a column. */
  public List<Hop> hopsInto(ColumnId column) {
    return hops.getOrDefault(column, List.of());
  }

  /** The columns that only filter, join, group or route the rows on their way to a column. */
  public List<ColumnId> decidedBy(ColumnId column) {
    List<ColumnId> path = new ArrayList<>(reached(new EdgeReversedGraph<>(columns), column));
    path.addFirst(column);
    Set<ColumnId> onPath = Set.copyOf(path);
    return withoutVariables(
        path.stream()
            .flatMap(step -> hopsInto(step).stream())
            .flatMap(hop -> decidersIn(hop.by()).stream())
            .filter(decider -> !onPath.contains(decider))
            .distinct()
            .toList());
  }

  /** The tables and views whose rows a column, or a copy of it, helps to choose. */
  public List<ObjectId> decides(ColumnId column) {
    Set<ColumnId> copies = new HashSet<>(reached(columns, column));
    copies.add(column);
    return statements.stream()
        .filter(statement -> !Collections.disjoint(decidersIn(statement), copies))
        .flatMap(statement -> statement.analysis().writes().stream())
        .map(Analysis.Write::target)
        .distinct()
        .toList();
  }

  /**
   * The statements that could not be seen into whole, so that a link through them may be missing.
   */
  public List<AnalysedStatement> unclear() {
    return statements.stream()
        .filter(statement -> !statement.analysis().errors().isEmpty())
        .toList();
  }

  private synchronized Set<ColumnId> decidersIn(AnalysedStatement statement) {
    return deciders.computeIfAbsent(
        statement,
        _ -> {
          Analysis analysis = statement.analysis();
          Stream<Term> keys =
              analysis.writes().stream()
                  .flatMap(write -> write.rows().parts().stream())
                  .flatMap(rows ->
                      rows instanceof RowSource.Group group
                          ? group.keys().stream()
                          : Stream.empty());
          return Term.partsOf(Stream.concat(analysis.conditions().stream(), keys).toList()).stream()
              .flatMap(part -> statement.placeOf(part).stream())
              .collect(Collectors.toCollection(LinkedHashSet::new));
        });
  }

  private void linkObjects(AnalysedStatement statement) {
    ObjectId runner = statement.runner();
    for (Analysis.Read read : statement.analysis().reads()) {
      // What lies under a view or a stream is linked by that object's own definition.
      boolean isOwn = read.through().stream().allMatch(way -> way.kind() == ObjectKind.FUNCTION);
      if (isOwn
          && (read.place() != null
              || runner.family() == ObjectKind.TABLE
              || !namesStream(statement))) {
        link(objects, read.id(), runner);
      }
    }
    for (Analysis.Write write : statement.analysis().writes()) {
      link(objects, runner, write.target());
      write
          .rows()
          .parts()
          .forEach(rows -> {
            if (rows instanceof RowSource.Scan(ObjectId stage)
                && stage.family() == ObjectKind.STAGE) {
              link(objects, stage, runner);
            }
          });
    }
    link(objects, statement.owner(), runner);
  }

  private static boolean namesStream(AnalysedStatement statement) {
    return statement.analysis().reads().stream()
        .anyMatch(read -> read.object().kind() == ObjectKind.STREAM);
  }

  private void link(ColumnId target, Term value, AnalysedStatement statement) {
    List<ColumnId> sources =
        value.partsAbove(Term.Column.class::isInstance).stream()
            .flatMap(part -> statement.placeOf(part).stream())
            .distinct()
            .toList();
    hops.computeIfAbsent(target, _ -> new ArrayList<>()).add(new Hop(sources, value, statement));
    sources.forEach(source -> link(columns, source, target));
  }

  private static <V> void link(Graph<V, DefaultEdge> graph, V from, V to) {
    if (!from.equals(to)) {
      Graphs.addEdgeWithVertices(graph, from, to);
    }
  }

  private static <V> List<V> reached(Graph<V, DefaultEdge> graph, V start) {
    List<V> found = new ArrayList<>();
    if (graph.containsVertex(start)) {
      new BreadthFirstIterator<>(graph, start).forEachRemaining(found::add);
      found.removeFirst();
    }
    return found;
  }

  private static List<ColumnId> withoutVariables(List<ColumnId> places) {
    return places.stream()
        .filter(place -> !VariableIds.isVariable(place) && !place.standsForUnlisted())
        .toList();
  }
}
