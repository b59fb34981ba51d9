package dev.freshet.query.analysis;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis.Output;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers an {@link Analysis} while a statement is bound. */
public final class AnalysisRecorder {
  private final List<Analysis.Read> reads = new ArrayList<>();
  private final List<CatalogObject> targets = new ArrayList<>();
  private final List<Analysis.Write> writes = new ArrayList<>();
  private final List<Term> conditions = new ArrayList<>();
  private final List<Term.Call> calls = new ArrayList<>();
  private final List<Analysis.ColumnUse> columnUses = new ArrayList<>();
  private final Map<Expr, Term> terms = new IdentityHashMap<>();
  private final Map<Query, List<Output>> outputs = new IdentityHashMap<>();
  private final List<Analysis.Guess> guesses = new ArrayList<>();
  private final List<SqlException> errors = new ArrayList<>();

  private Analysis.@Nullable Input input;

  public void input(List<Output> columns, RowSource rows, List<Term> matching) {
    input = new Analysis.Input(columns, rows, matching);
  }

  public void read(Analysis.Read read) {
    reads.add(read);
  }

  public List<Analysis.Read> reads() {
    return reads;
  }

  public void target(CatalogObject table) {
    targets.add(table);
  }

  public void write(Analysis.Write write) {
    writes.add(write);
  }

  /** Notes a condition, and gives its parts. */
  public List<Term> condition(Term condition) {
    List<Term> parts = new ArrayList<>();
    Deque<Term> pending = new ArrayDeque<>(List.of(condition));
    while (!pending.isEmpty()) {
      Term next = pending.pop();
      if (next instanceof Term.Call call && call.function().equals(Expr.Operator.AND.name())) {
        call.inputs().reversed().forEach(pending::push);
      } else {
        parts.add(next);
      }
    }
    conditions.addAll(parts);
    return parts;
  }

  public Term.Call call(Term.Call call) {
    calls.add(call);
    return call;
  }

  /** Notes that a name means a value. Only a column that has kept its own name counts. */
  public void columnNamed(Term value, String name, Span place) {
    switch (value) {
      case Term.Column column when column.id().name().equals(name) ->
          columnUses.add(new Analysis.ColumnUse(column.id(), place));
      // The columns of a union are named by its left side.
      case Term.Choice choice when choice.union() != null ->
          columnNamed(choice.inputs().getFirst(), name, place);
      default -> {}
    }
  }

  public void computes(Expr expr, Term term) {
    terms.put(expr, term);
  }

  public @Nullable Term termOf(Expr expr) {
    return terms.get(expr);
  }

  public void gives(Query query, List<Output> columns) {
    outputs.put(query, columns);
  }

  public List<Output> outputsOf(Query query) {
    return outputs.getOrDefault(query, List.of());
  }

  public void guess(Analysis.Guess guess) {
    guesses.add(guess);
  }

  public void error(SqlException error) {
    errors.add(error);
  }

  public Analysis finish(List<Output> columns, RowSource rows) {
    return new Analysis(
        columns,
        rows,
        List.copyOf(reads),
        List.copyOf(targets),
        List.copyOf(writes),
        List.copyOf(conditions),
        List.copyOf(calls),
        columnUses.stream().distinct().toList(),
        Collections.unmodifiableMap(terms),
        List.copyOf(guesses),
        List.copyOf(errors),
        input);
  }
}
