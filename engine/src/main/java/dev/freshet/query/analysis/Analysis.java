package dev.freshet.query.analysis;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Expr;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one statement reads, computes and writes, through views, CTEs and SQL functions.
 *
 * @param outputs the columns of a query
 * @param targets the tables that DML names as those to change
 * @param conditions all that filters, joins or routes rows, at any depth, split at AND
 * @param calls every function and operator that is applied
 * @param terms what each expression of the tree computes, where it was last bound
 * @param guesses what the statement takes for granted about open relations
 * @param errors those that tolerant binding went past
 * @param input what an INSERT, a MERGE or a CREATE TABLE AS takes its rows from
 */
public record Analysis(
    List<Output> outputs,
    RowSource rows,
    List<Read> reads,
    List<CatalogObject> targets,
    List<Write> writes,
    List<Term> conditions,
    List<Term.Call> calls,
    List<ColumnUse> columnUses,
    Map<Expr, Term> terms,
    List<Guess> guesses,
    List<SqlException> errors,
    @Nullable Input input) {
  /** A named value: a column of a result, or one that a write fills. */
  public record Output(String name, Term value) {
    public boolean standsForUnlisted() {
      return name.equals(ColumnId.UNLISTED);
    }
  }

  /**
   * A table, view, stream or SQL function whose rows or text the statement needs.
   *
   * @param place where it is named, unless it is read as the source of a stream
   * @param through the views and functions that lead to it, outermost first
   * @param behindBoundary whether DYNAMIC_TABLE_REFRESH_BOUNDARY stands on the way
   */
  public record Read(
      CatalogObject object,
      @Nullable Span place,
      List<CatalogObject> through,
      boolean behindBoundary) {
    public ObjectId id() {
      return ObjectId.of(object);
    }
  }

  /**
   * One way in which a statement changes a table or a stage. A MERGE has one for each clause.
   *
   * @param values for an insert those of every column, defaults included
   */
  public record Write(ObjectId target, Action action, List<Output> values, RowSource rows) {}

  /**
   * The query or the USING clause of a statement that writes.
   *
   * @param matching the parts of a MERGE's ON
   */
  public record Input(List<Output> columns, RowSource rows, List<Term> matching) {}

  /** What a write does to rows. */
  public enum Action {
    INSERT,
    UPDATE,
    DELETE
  }

  /** A place where the text names a column. The span is that of the name's last part. */
  public record ColumnUse(ColumnId column, Span place) {}

  /** Something that must be true of an open relation for the statement to be valid. */
  public sealed interface Guess {}

  /** One of some open relations has a column of this name. */
  public record HasColumn(String name, List<ObjectId> candidates) implements Guess {}

  /** An open relation's columns line up with these, in number and order. */
  public record LinesUpWith(ObjectId relation, List<Output> others, boolean isRead)
      implements Guess {}

  /** That of a statement which reads and writes nothing. */
  public static Analysis empty() {
    return new AnalysisRecorder().finish(List.of(), RowSource.made());
  }

  /** That of a statement of which nothing can be told. */
  public static Analysis failed(SqlException reason) {
    var recorder = new AnalysisRecorder();
    recorder.error(reason);
    return recorder.finish(List.of(), RowSource.made());
  }

  /** This analysis of a query as that of a statement which fills a new table from it. */
  public Analysis writing(ObjectId table, List<Output> columns) {
    var write = new Write(table, Action.INSERT, columns, rows);
    return new Analysis(
        outputs,
        rows,
        reads,
        targets,
        List.of(write),
        conditions,
        calls,
        columnUses,
        terms,
        guesses,
        errors,
        new Input(outputs, rows, List.of()));
  }

  /** The part of this statement that makes one of its writes. */
  public Analysis only(Write write) {
    return new Analysis(
        List.of(),
        rows,
        reads,
        targets,
        List.of(write),
        conditions,
        List.of(),
        columnUses,
        terms,
        guesses,
        errors,
        input);
  }

  /** What two parts of one statement do together. The result is the first's. */
  public Analysis and(Analysis other) {
    Map<Expr, Term> both = new IdentityHashMap<>(terms);
    both.putAll(other.terms);
    return new Analysis(
        outputs,
        rows,
        both(reads, other.reads),
        both(targets, other.targets),
        both(writes, other.writes),
        both(conditions, other.conditions),
        both(calls, other.calls),
        both(columnUses, other.columnUses),
        both,
        both(guesses, other.guesses),
        both(errors, other.errors),
        input);
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Every value that the statement gives, writes or tests. */
  public List<Term> roots() {
    return Stream.of(
            outputs.stream().map(Output::value),
            writes.stream().flatMap(write -> write.values().stream()).map(Output::value),
            conditions.stream(),
            calls.stream())
        .<Term>flatMap(terms -> terms)
        .toList();
  }
}
