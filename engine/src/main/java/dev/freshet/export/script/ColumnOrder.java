package dev.freshet.export.script;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/** The tables whose columns a design uses by position, so that their order decides its results. */
public final class ColumnOrder {
  private final Design design;
  private final Set<ObjectId> positional = new HashSet<>();
  private final Set<ObjectId> reshaped = new HashSet<>();

  /** From a stream, or what is made by a star, to the relation whose order it has. */
  private final Graph<ObjectId, DefaultEdge> inherits =
      new DefaultDirectedGraph<>(DefaultEdge.class);

  private ColumnOrder(Design design) {
    this.design = design;
    design.edges().stream()
        .filter(edge -> edge.kind() == Edge.Kind.SOURCE)
        .forEach(edge -> Graphs.addEdgeWithVertices(inherits, edge.to(), edge.from()));
    DesignAnalysis.of(design).statements().forEach(this::add);
    Graphs.addAllVertices(inherits, positional);
    if (!positional.isEmpty()) {
      new BreadthFirstIterator<>(inherits, List.copyOf(positional))
          .forEachRemaining(positional::add);
    }
  }

  public static ColumnOrder of(Design design) {
    return design.derived(ColumnOrder.class, ColumnOrder::new);
  }

  public boolean matters(ObjectId table) {
    return positional.contains(table);
  }

  /** Whether loads or bodies may give a table other columns than its statement does. */
  public boolean changesAsItRuns(DesignObject table) {
    return reshaped.contains(table.id())
        || table.property("ENABLE_SCHEMA_EVOLUTION").filter("TRUE"::equalsIgnoreCase).isPresent();
  }

  private void add(AnalysedStatement each) {
    Statement statement = each.statement();
    filledByPosition(statement)
        .forEach(name -> positional.add(each.scope().resolve(ObjectKind.TABLE, name)));
    if (statement instanceof Create.Table create
        && !each.owner().equals(each.scope().resolve(ObjectKind.TABLE, create.header().name()))) {
      reshaped.add(each.scope().resolve(ObjectKind.TABLE, create.header().name()));
    } else if (statement instanceof Ddl.Alter alter && alter.target().kind() == ObjectKind.TABLE) {
      reshaped.add(each.scope().resolve(alter.target()));
    }
    if (joinsStarsByPosition(statement)) {
      each.analysis().reads().forEach(read -> positional.add(read.id()));
    }
    if (!hasStar(statement)) {
      return;
    }
    if (each.owner().family() == ObjectKind.TABLE) {
      each.analysis().reads().stream()
          .filter(read -> read.through().isEmpty())
          .forEach(read -> Graphs.addEdgeWithVertices(inherits, each.owner(), read.id()));
    }
    Set<String> named = namedColumns(each);
    for (AnalysedStatement.Assignment assignment : each.assignments()) {
      List<ColumnId> sources = each.sourcesOf(assignment.value());
      if (!sources.isEmpty()
          && !sources.getFirst().object().equals(assignment.target().object())
          && !named.contains(sources.getFirst().name())) {
        ColumnId source = sources.getFirst();
        if (statement instanceof Dml.Insert
            || statement instanceof Dml.MultiInsert
            || listsItsColumns(each.owner())
            || !source.name().equals(assignment.target().name())) {
          positional.add(source.object());
        } else {
          Graphs.addEdgeWithVertices(inherits, assignment.target().object(), source.object());
        }
      }
    }
  }

  /** The columns that a statement, or a view that it reads, reads by name. */
  private Set<String> namedColumns(AnalysedStatement each) {
    Set<ObjectId> read = each.analysis().reads().stream().map(Analysis.Read::id).collect(toSet());
    return Stream.concat(
            each.analysis().columnUses().stream()
                .filter(use ->
                    each.analysis().writes().stream()
                        .noneMatch(write -> write.target().equals(use.column().object()))),
            read.stream()
                .filter(id ->
                    design
                        .find(id)
                        .filter(object -> object.definition() instanceof Create.View)
                        .isPresent())
                .flatMap(view -> DesignAnalysis.of(design).runBy(view).stream())
                .flatMap(view ->
                    view.analysis().columnUses().stream()
                        .filter(use -> !use.column().object().equals(view.owner()))))
        .map(use -> use.column().name())
        .collect(toSet());
  }

  private boolean listsItsColumns(ObjectId owner) {
    return switch (design.find(owner).map(DesignObject::definition).orElse(null)) {
      case Create.View view -> !view.columns().isEmpty();
      case Create.Table table -> !table.columns().isEmpty();
      case null, default -> false;
    };
  }

  private static boolean joinsStarsByPosition(Statement statement) {
    return Trees.queries(statement).stream()
        .anyMatch(
            query -> query instanceof Query.SetOperation set && !set.byName() && hasStar(set));
  }

  /** One that stands for columns, as that of COUNT does not, or a column by its number. */
  private static boolean hasStar(Statement statement) {
    List<Expr> parts = Trees.expressions(statement);
    List<Expr> arguments =
        parts.stream()
            .filter(Expr.Call.class::isInstance)
            .flatMap(call -> Trees.children(call).stream())
            .toList();
    return parts.stream()
        .anyMatch(part ->
            part instanceof Expr.Positional
                || (part instanceof Expr.Star && !arguments.contains(part)));
  }

  private static Stream<Name> filledByPosition(Statement statement) {
    return switch (statement) {
      case Dml.Insert insert when insert.columns().isEmpty() -> Stream.of(insert.table());
      case Dml.Load load when load.columns().isEmpty() && !matchesByName(load) ->
          Stream.of(load.table());
      case Dml.Merge merge ->
          merge.clauses().stream()
              .filter(clause ->
                  clause instanceof Dml.MergeInsert insert
                      && insert.columns().isEmpty()
                      && !insert.values().isEmpty())
              .map(_ -> merge.target().name());
      case Dml.MultiInsert multi ->
          Stream.concat(
                  multi.branches().stream().flatMap(branch -> branch.targets().stream()),
                  multi.otherwise().stream())
              .filter(into -> into.columns().isEmpty())
              .map(Dml.Into::table);
      default -> Stream.empty();
    };
  }

  private static boolean matchesByName(Dml.Load load) {
    return load.options().stream()
        .anyMatch(option ->
            option.name().text().equals("MATCH_BY_COLUMN_NAME")
                && !Tokens.of(option.value().span()).getFirst().text().equalsIgnoreCase("NONE"));
  }
}
