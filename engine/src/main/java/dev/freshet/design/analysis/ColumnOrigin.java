package dev.freshet.design.analysis;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Expr;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One expression that gives a column its value.
 *
 * @param sources the columns that it reads, directly or by way of variables
 * @param by the object whose SQL holds or builds the expression
 */
public record ColumnOrigin(ColumnId target, List<ColumnId> sources, ObjectId by, Span expression) {

  /** The steps that lead to a column, and then those that lead on from it, the nearest first. */
  public static List<ColumnOrigin> pathThrough(Design design, ColumnId column) {
    DataLineage lineage = DataLineage.of(design);
    List<ColumnId> later = lineage.downstream(column);
    Set<ColumnId> carriers = new HashSet<>(later);
    carriers.add(column);
    return Stream.concat(
            Stream.concat(Stream.of(column), lineage.upstream(column).stream())
                .flatMap(each -> into(each, lineage)),
            later.stream()
                .flatMap(each -> into(each, lineage))
                .map(origin -> origin.from(carriers))
                .filter(origin -> !origin.sources.isEmpty()))
        .distinct()
        .toList();
  }

  private ColumnOrigin from(Set<ColumnId> wanted) {
    return new ColumnOrigin(
        target, sources.stream().filter(wanted::contains).toList(), by, expression);
  }

  private static Stream<ColumnOrigin> into(ColumnId column, DataLineage lineage) {
    return lineage.hopsInto(column).stream()
        .map(hop ->
            new ColumnOrigin(
                column, columnsBehind(hop, lineage), hop.by().owner(), expressionOf(hop)));
  }

  private static List<ColumnId> columnsBehind(DataLineage.Hop hop, DataLineage lineage) {
    Traverser<ColumnId> throughVariables =
        Traverser.forGraph(place ->
            VariableIds.isVariable(place)
                ? lineage.hopsInto(place).stream()
                    .flatMap(earlier -> earlier.sources().stream())
                    .toList()
                : List.of());
    return Streams.stream(throughVariables.breadthFirst(hop.sources()))
        .filter(place -> !VariableIds.isVariable(place) && !place.standsForUnlisted())
        .toList();
  }

  /**
   * The first text that does more than pass the value on, else one that does, else the statement.
   */
  private static Span expressionOf(DataLineage.Hop hop) {
    Span statement = hop.by().statement().span();
    List<Term> parts = hop.value().partsAbove(Term.Column.class::isInstance);
    Map<Term, Integer> depth = new IdentityHashMap<>();
    parts.forEach(part -> depth.put(part, depth.size()));
    return hop.by().analysis().terms().entrySet().stream()
        .filter(written -> depth.containsKey(written.getValue()))
        .filter(written ->
            written.getKey().span().source() == statement.source()
                && statement.contains(written.getKey().span().start()))
        .min(
            Comparator.comparing(
                    (Map.Entry<Expr, Term> written) -> written.getKey() instanceof Expr.Column)
                .thenComparingInt(written -> depth.getOrDefault(written.getValue(), 0))
                .thenComparingInt(written -> written.getKey().span().start()))
        .map(written -> written.getKey().span())
        .orElse(statement);
  }
}
