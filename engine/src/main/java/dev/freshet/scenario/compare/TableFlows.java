package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The writes that a running pipeline makes to each table, as the analysis has them. */
public final class TableFlows {
  private final Map<ObjectId, List<Flow>> byTable = new LinkedHashMap<>();

  /** One write, and the statement that makes it. */
  public record Flow(AnalysedStatement by, Analysis.Write write) {
    public boolean is(Analysis.Action action) {
      return write.action() == action;
    }

    /** The tables, streams and stages that its rows come from, but for its own target. */
    public List<ObjectId> scans() {
      return write.rows().parts().stream()
          .flatMap(
              part -> part instanceof RowSource.Scan(ObjectId id) ? Stream.of(id) : Stream.empty())
          .filter(id -> !id.equals(write.target()))
          .distinct()
          .toList();
    }

    /** Whether it inserts values of its own, or one row of totals, however many rows there are. */
    public boolean writesOncePerRun() {
      RowSource rows = write.rows();
      while (rows instanceof RowSource.Filter filter) {
        rows = filter.input();
      }
      return by.statement() instanceof Dml.Insert
          && (scans().isEmpty()
              || (rows instanceof RowSource.Group group && group.keys().isEmpty()));
    }

    /** Whether it makes its table anew, as CREATE OR REPLACE and SWAP do. */
    public boolean replaces() {
      return !(by.statement() instanceof Dml) && !(by.statement() instanceof Create.Pipe);
    }
  }

  public TableFlows(DesignAnalysis analysis) {
    for (AnalysedStatement statement : analysis.statements()) {
      if (runsRepeatedly(statement, analysis.design())) {
        for (Analysis.Write write : statement.analysis().writes()) {
          byTable
              .computeIfAbsent(write.target(), _ -> new ArrayList<>())
              .add(new Flow(statement, write));
        }
      }
    }
  }

  public static TableFlows of(Design design) {
    return design.derived(TableFlows.class, same -> new TableFlows(DesignAnalysis.of(same)));
  }

  /** A table that is filled once, during deployment, is the same in every run. */
  static boolean runsRepeatedly(AnalysedStatement statement, Design design) {
    return design
        .find(statement.runner())
        .map(DesignObject::kind)
        .filter(kind -> kind != ObjectKind.TABLE && kind != ObjectKind.PROCEDURE)
        .isPresent();
  }

  public List<Flow> into(ObjectId table) {
    return byTable.getOrDefault(table, List.of());
  }

  public List<Flow> into(ObjectId table, Analysis.Action action) {
    return into(table).stream().filter(flow -> flow.is(action)).toList();
  }

  /** Whether the pipeline ever takes rows out of a table. */
  public boolean losesRows(ObjectId table) {
    return into(table).stream()
        .anyMatch(flow -> flow.is(Analysis.Action.DELETE) || flow.replaces());
  }

  /**
   * Whether the pipeline ever empties the table, as it does a staging table or one that is rebuilt.
   */
  public boolean isCleared(ObjectId table) {
    return into(table).stream()
        .anyMatch(flow ->
            flow.replaces()
                || (flow.is(Analysis.Action.DELETE)
                    && !(flow.by().statement() instanceof Dml.Merge)));
  }
}
