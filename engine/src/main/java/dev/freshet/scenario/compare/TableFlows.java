package dev.freshet.scenario.compare;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** The writes that a running pipeline makes to each table, as the analysis has them. */
public final class TableFlows {
  private final Design design;
  private final Map<ObjectId, List<Flow>> byTable = new LinkedHashMap<>();
  private final Map<ObjectId, SequencedSet<ObjectId>> readers = new HashMap<>();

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

    /** What its rows must pass, in filters and in joins. */
    public List<Term> conditions() {
      return write.rows().parts().stream()
          .flatMap(part ->
              switch (part) {
                case RowSource.Filter filter -> filter.conditions().stream();
                case RowSource.Join join -> join.conditions().stream();
                default -> Stream.empty();
              })
          .toList();
    }

    /** Whether it looks at what its target already has, as a watermark or an anti-join does. */
    public boolean readsItsTarget() {
      return by.analysis().reads().stream().anyMatch(read -> read.id().equals(write.target()));
    }

    /** The tables that it reads with a CHANGES clause. */
    public List<Relation.Table> changesRead() {
      return Trees.tablesRead(by.statement()).stream()
          .filter(table -> table.changes() != null)
          .toList();
    }

    /** Whether it makes one row of several, or picks rows by how they stand among the others. */
    public boolean summarizes() {
      return write.rows().parts().stream()
          .anyMatch(part ->
              part instanceof RowSource.Group
                  || (part instanceof RowSource.Pick pick && !pick.byLimit()));
    }

    /** Whether it takes only some of its rows, as with LIMIT, whatever they hold. */
    public boolean isLimited() {
      return write.rows().parts().stream()
          .anyMatch(part -> part instanceof RowSource.Pick pick && pick.byLimit());
    }

    /** Whether it removes all that its table had. */
    boolean empties() {
      return replaces()
          || (is(Analysis.Action.DELETE)
              && switch (by.statement()) {
                case Dml.Delete delete -> delete.where() == null;
                case Dml.Merge _ -> false;
                default -> true;
              });
    }

    /** Whether it makes its table anew, as CREATE OR REPLACE and SWAP do. */
    public boolean replaces() {
      return !(by.statement() instanceof Dml) && !(by.statement() instanceof Create.Pipe);
    }
  }

  public TableFlows(DesignAnalysis analysis) {
    this.design = analysis.design();
    for (AnalysedStatement statement : analysis.statements()) {
      if (runsRepeatedly(statement, analysis.design())) {
        for (Analysis.Write write : statement.analysis().writes()) {
          byTable
              .computeIfAbsent(write.target(), _ -> new ArrayList<>())
              .add(new Flow(statement, write));
          new Flow(statement, write)
              .scans()
              .forEach(source ->
                  readers
                      .computeIfAbsent(source, _ -> new LinkedHashSet<>())
                      .add(statement.runner()));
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

  /** The writes that rows pass through on their way into a table, the nearest first. */
  public List<Flow> pathTo(ObjectId table) {
    Traverser<ObjectId> upstream =
        Traverser.forGraph(each ->
            feeding(each).stream()
                .flatMap(flow -> flow.scans().stream())
                .flatMap(source -> behind(source).stream())
                .toList());
    return Streams.stream(upstream.breadthFirst(table))
        .flatMap(each -> feeding(each).stream())
        .toList();
  }

  private List<Flow> feeding(ObjectId table) {
    return into(table).stream().filter(flow -> !flow.is(Analysis.Action.DELETE)).toList();
  }

  /** The source of a stream, or else the object itself. */
  public List<ObjectId> behind(ObjectId id) {
    return isStream(id) ? design.before(id, Edge.Kind.SOURCE) : List.of(id);
  }

  public boolean isStream(ObjectId id) {
    return design.find(id).filter(object -> object.kind() == ObjectKind.STREAM).isPresent();
  }

  /** Whether it is a stream that shows updates and deletes too. */
  public boolean isStandardStream(ObjectId id) {
    return isStream(id) && design.find(id).filter(DesignObject::appendOnly).isEmpty();
  }

  /** Whether a write is a MERGE's DELETE that the old half of an update can reach. */
  public boolean deletesOldHalves(Flow flow) {
    return flow.is(Analysis.Action.DELETE)
        && flow.by().statement() instanceof Dml.Merge
        && flow.scans().stream().anyMatch(this::isStandardStream)
        && flow.conditions().stream().noneMatch(StreamRow.OLD_HALF.evaluator()::isFalse);
  }

  /** The tasks that write what they read from a stream. */
  public List<ObjectId> consumersOf(ObjectId stream) {
    return isStream(stream)
        ? List.copyOf(readers.getOrDefault(stream, new LinkedHashSet<>()))
        : List.of();
  }

  /** Whether the pipeline ever removes all the rows of a table at once. */
  public boolean isEmptied(ObjectId table) {
    return into(table).stream().anyMatch(Flow::empties);
  }

  /** Whether a table is emptied, and then filled again from tables that keep their rows. */
  public boolean isRebuilt(ObjectId table) {
    return isEmptied(table)
        && !into(table, Analysis.Action.INSERT).isEmpty()
        && isMadeOfLastingRows(table, new HashSet<>());
  }

  private boolean isMadeOfLastingRows(ObjectId table, Set<ObjectId> seen) {
    return !seen.add(table)
        || into(table, Analysis.Action.INSERT).stream()
            .flatMap(flow -> flow.scans().stream())
            .allMatch(source ->
                source.family() == ObjectKind.TABLE
                    && !isStream(source)
                    && (!isEmptied(source)
                        || (!into(source, Analysis.Action.INSERT).isEmpty()
                            && isMadeOfLastingRows(source, seen))));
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
