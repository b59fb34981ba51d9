package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Create;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns whose values can change what a pipeline does, and are not only carried along. */
final class SteeringColumns {
  private final Set<ColumnId> columns = new HashSet<>();

  private SteeringColumns(Design design) {
    Set<ColumnId> tested = new HashSet<>();
    for (AnalysedStatement statement : DesignAnalysis.of(design).statements()) {
      Analysis analysis = statement.analysis();
      List<Term> terms = new ArrayList<>(analysis.conditions());
      if (analysis.writes().isEmpty() && !(statement.statement() instanceof Create)) {
        terms.addAll(analysis.roots());
      }
      analysis.calls().stream().filter(call -> call.kind() == Term.Kind.WINDOW).forEach(terms::add);
      for (Analysis.Write write : analysis.writes()) {
        for (RowSource rows : write.rows().parts()) {
          if (rows instanceof RowSource.Group group) {
            terms.addAll(group.keys());
          } else if (rows instanceof RowSource.Pick) {
            analysis.columnUses().forEach(use -> tested.add(use.column()));
          }
        }
      }
      Term.partsOf(terms).forEach(part -> statement.placeOf(part).ifPresent(tested::add));
    }
    DataLineage lineage = DataLineage.of(design);
    for (ColumnId column : tested) {
      if (columns.add(column)) {
        columns.addAll(lineage.upstream(column));
      }
    }
  }

  static SteeringColumns of(Design design) {
    return design.derived(SteeringColumns.class, SteeringColumns::new);
  }

  boolean contains(ObjectId table, String column) {
    return columns.contains(new ColumnId(table, column));
  }
}
