package dev.freshet.scenario.compare;

import dev.freshet.design.analysis.DataLineage;
import dev.freshet.design.analysis.VariableIds;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that a column's values pass through on their way into it.
 *
 * @param origins the columns that the values come from, and that the pipeline does not fill itself
 * @param terms the parts of every expression on the way
 * @param accumulates whether a value is computed from an earlier one of the same column
 */
record ColumnHistory(List<ColumnId> origins, List<Term> terms, boolean accumulates) {
  private static final Set<String> ABOUT_A_CHANGE = Set.of("METADATA$ACTION", "METADATA$ISUPDATE");
  private static final Set<String> ADDITIVE = Set.of("SUM", "COUNT", "COUNT_IF");

  static ColumnHistory of(ColumnId column, DataLineage lineage) {
    return behind(column, lineage.hopsInto(column), lineage);
  }

  /** The same, but only for some of the writes to the column. */
  static ColumnHistory behind(ColumnId column, List<DataLineage.Hop> last, DataLineage lineage) {
    List<DataLineage.Hop> hops = new ArrayList<>(last);
    List<ColumnId> origins = new ArrayList<>();
    Set<ColumnId> seen = new HashSet<>();
    for (int i = 0; i < hops.size(); i++) {
      for (ColumnId source : hops.get(i).sources()) {
        if (seen.add(source) && !source.equals(column)) {
          hops.addAll(lineage.hopsInto(source));
          if (lineage.hopsInto(source).isEmpty()
              && !VariableIds.isVariable(source)
              && !ABOUT_A_CHANGE.contains(source.name())) {
            origins.add(source);
          }
        }
      }
    }
    return new ColumnHistory(
        origins,
        Term.partsOf(hops.stream().map(DataLineage.Hop::value).toList()),
        seen.contains(column));
  }

  /** Code that the analysis cannot see into is assumed to read from a source. */
  boolean comesFromSource() {
    return !origins.isEmpty() || terms.stream().anyMatch(Term.Unknown.class::isInstance);
  }

  /** Whether its value depends only on constants and on the kind of change, as for IS_CURRENT. */
  boolean isFlag() {
    return !comesFromSource()
        && !accumulates
        && !spansRows()
        && terms.stream().noneMatch(Term.Variable.class::isInstance);
  }

  boolean isCopy() {
    return terms.stream()
        .noneMatch(
            term -> term instanceof Term.Call call && !call.function().equals(Term.Call.CAST));
  }

  /** Whether each value is computed from the source's values in one row. */
  boolean isRowByRow() {
    return !accumulates && !spansRows();
  }

  /** Whether it could be a number, a size or a total of one batch. Only a run can tell. */
  boolean mayDescribeABatch() {
    return !isFlag() && (!comesFromSource() || (spansRows() && !accumulates));
  }

  boolean spansRows() {
    return !callsAcrossRows().isEmpty();
  }

  /** Whether its values for two batches add up to the value for both. */
  boolean isAdditive() {
    return spansRows() && ADDITIVE.containsAll(callsAcrossRows());
  }

  /** Whether a counter or a random function gives each row its own value, as for a key. */
  boolean isDrawnForEachRow() {
    return terms.isEmpty()
        || (terms.stream().noneMatch(Term.Variable.class::isInstance)
            && terms.stream()
                .anyMatch(term ->
                    term instanceof Term.Call call
                        && call.kind() == Term.Kind.CHANCE
                        && !call.function().equals("RANDOM")));
  }

  boolean tellsUpdatesFromInserts() {
    return terms.stream()
        .anyMatch(term ->
            term instanceof Term.Column column && column.id().name().equals("METADATA$ISUPDATE"));
  }

  private List<String> callsAcrossRows() {
    return terms.stream()
        .flatMap(term ->
            term instanceof Term.Call call
                    && (call.kind() == Term.Kind.AGGREGATE || call.kind() == Term.Kind.WINDOW)
                ? Stream.of(call.function())
                : Stream.empty())
        .toList();
  }
}
