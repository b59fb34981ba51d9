package dev.freshet.scenario.compare;

import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.AnalysedStatement.Assignment;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.function.Functions;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * Finds the columns that get their values from the clock, a sequence or a random function while the
 * pipeline runs, and all the columns that are computed from those.
 */
final class VaryingColumns {
  private static final Pattern VARYING_SESSION_VALUE =
      Pattern.compile(
          "CURRENT_(SESSION|TRANSACTION)|LAST_(QUERY_ID|TRANSACTION)"
              + "|SYSTEM\\$(TASK_RUNTIME_INFO|STREAM_GET_TABLE_TIMESTAMP|LAST_CHANGE_COMMIT_TIME)");
  private static final Set<String> VARYING_NAMES =
      Set.of("SQLID", "METADATA$ROW_ID", "METADATA$FILE_LAST_MODIFIED", "METADATA$START_SCAN_TIME");

  private final Graph<ColumnId, DefaultEdge> flows = new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Set<ColumnId> varying = new HashSet<>();

  /**
   * The tables are those at the end of a run. Whatever feeds and steps write to a fed table counts
   * as data, and not as varying.
   */
  VaryingColumns(DesignAnalysis analysis, Map<ObjectId, TableContents> tables, Set<ObjectId> fed) {
    List<ColumnId> first = new ArrayList<>();
    Set<ObjectId> filled = new HashSet<>(fed);
    for (AnalysedStatement statement : analysis.statements()) {
      for (Assignment assignment :
          TableFlows.runsRepeatedly(statement, analysis.design())
              ? statement.assignments()
              : List.<Assignment>of()) {
        filled.add(assignment.target().object());
        if (link(assignment, statement)) {
          first.add(assignment.target());
        }
      }
    }
    // Rows that came by a way that the analysis did not see may have taken any default.
    tables.forEach((id, table) ->
        table.definition().columns().stream()
            .filter(column -> !filled.contains(id) && defaultVaries(column))
            .forEach(column -> first.add(new ColumnId(id, column.name()))));
    first.forEach(column -> add(column.object(), column.name()));
  }

  boolean varies(ObjectId table, String column) {
    return varying.contains(new ColumnId(table, column));
  }

  /** Marks a column as varying, along with every column that is computed from it. */
  void add(ObjectId table, String column) {
    var start = new ColumnId(table, column);
    if (varying.add(start) && flows.containsVertex(start)) {
      new BreadthFirstIterator<>(flows, start).forEachRemaining(varying::add);
    }
  }

  /**
   * Links a column to those that it is computed from, and returns whether its own expression
   * varies.
   */
  private boolean link(Assignment assignment, AnalysedStatement statement) {
    boolean varies = false;
    // A count is the same whatever the values are.
    for (Term part :
        assignment
            .value()
            .partsAbove(
                term -> term instanceof Term.Call call && call.function().equals("COUNT"))) {
      Optional<ColumnId> source = statement.placeOf(part);
      source.ifPresent(place -> Graphs.addEdgeWithVertices(flows, place, assignment.target()));
      varies |=
          source.map(ColumnId::name).filter(VARYING_NAMES::contains).isPresent()
              || (part instanceof Term.Call call && varies(call));
    }
    return varies;
  }

  private static boolean varies(Term.Call call) {
    return call.kind() == Term.Kind.CLOCK
        || call.kind() == Term.Kind.CHANCE
        || (call.kind() == Term.Kind.SESSION
            && VARYING_SESSION_VALUE.matcher(call.function()).matches());
  }

  private static boolean defaultVaries(Column column) {
    Code value = column.defaultValue();
    return column.identity() != null
        || (value != null
            && Trees.expressions(value.expression()).stream()
                .anyMatch(part ->
                    part instanceof Expr.Call call
                        ? Functions.kindOf(call.function().toString(), call.arguments().size())
                            != Term.Kind.PLAIN
                        : part instanceof Expr.Column name
                            && name.name().last().equals("NEXTVAL")));
  }
}
