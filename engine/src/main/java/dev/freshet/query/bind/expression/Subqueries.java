package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Filter;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Probe;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.SemiJoin;
import dev.freshet.query.run.Execution;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.RowTracer;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds queries that stand in expressions. One that is not correlated runs once in an execution.
 */
final class Subqueries {
  private Subqueries() {}

  private record Inner(
      BoundRelation bound, Correlation correlation, boolean stable, Binding binding) {
    static Inner of(Query query, ExpressionBinder binder) {
      binder.context().requireUntracked("subqueries outside FROM");
      binder.context().binding().unsteadyValues++;
      var correlation = new Correlation(binder);
      QueryContext context = binder.context().within(correlation);
      int before = context.instability();
      BoundRelation bound = context.bind(query);
      boolean stable = context.instability() == before;
      if (!stable) {
        binder.usage().addOuter();
      }
      return new Inner(bound, correlation, stable, context.binding());
    }

    /** Digests the query's rows for an outer row. */
    <T> BiFunction<@Nullable Object[], Execution, T> digest(
        BiFunction<List<@Nullable Object[]>, Execution, T> digestion) {
      Execution.Cell<T> cell = binding.newCell();
      if (stable) {
        return (_, execution) ->
            execution.once(cell, () -> digestion.apply(bound.plan().rows(execution), execution));
      }
      return (row, execution) -> {
        execution.checkSize(0);
        execution.set(correlation.cell(), row);
        return digestion.apply(bound.plan().rows(execution), execution);
      };
    }
  }

  private record Answer(List<@Nullable Object[]> rows) {}

  /** A subquery's rows: the keys of those without a NULL, and the rest. */
  private record Members(
      List<@Nullable Object[]> all, Set<Object> keys, List<@Nullable Object[]> withNulls) {}

  static Operand exists(Query query, ExpressionBinder binder) {
    Inner inner = Inner.of(query, binder);
    var any = inner.digest((rows, _) -> !rows.isEmpty());
    return SemiJoin.of(
        (row, environment) -> any.apply(row, Execution.of(environment)),
        matchedKeys(inner.bound().plan(), inner.correlation()));
  }

  /**
   * To the outer rows whose keys the subquery's table has, if it looks them up and is the smaller.
   */
  private static Optional<Narrowing> matchedKeys(Plan plan, Correlation correlation) {
    if (plan instanceof Project(Plan input, _)) {
      return matchedKeys(input, correlation);
    } else if (plan instanceof Filter(Plan input, _)) {
      return matchedKeys(input, correlation);
    }
    if (!(plan instanceof Probe probe)) {
      return Optional.empty();
    }
    List<Operand> outer = new ArrayList<>();
    List<Operand> own = new ArrayList<>();
    for (int i = 0; i < probe.keys().size(); i++) {
      if (probe.values().get(i).evaluator()
              instanceof Correlation.OuterColumn(Operand column, var cell)
          && cell.equals(correlation.cell())) {
        outer.add(column);
        own.add(probe.keys().get(i));
      }
    }
    return Narrowing.toKeys(
        outer,
        false,
        (table, execution) ->
            probe.input().indexedRows() < table.rowCount()
                ? Optional.of(Narrowing.keysOf(probe.input().rows(execution), own, execution))
                : Optional.empty());
  }

  static Operand scalar(Query query, ExpressionBinder binder) {
    Inner inner = Inner.of(query, binder);
    List<Field> fields = inner.bound().scope().visible();
    if (fields.size() != 1) {
      throw ErrorCode.COMPILATION.error(
          "Unsupported: Scalar subquery with multi-column SELECT clause.");
    }
    var all = inner.digest((rows, _) -> new Answer(rows));
    return new Operand(
        fields.getFirst().type(),
        (row, environment) -> {
          Execution execution = Execution.of(environment);
          List<@Nullable Object[]> answer = all.apply(row, execution).rows();
          RowTracer tracer = execution.tracer();
          if (tracer != null) {
            answer.forEach(tracer::consulted);
          }
          return only(answer);
        });
  }

  static @Nullable Object only(List<@Nullable Object[]> rows) {
    if (rows.size() > 1) {
      throw ErrorCode.SUBQUERY_ROWS.error("Single-row subquery returns more than one row.");
    }
    return rows.isEmpty() ? null : rows.getFirst()[0];
  }

  static Operand quantified(Expr.Quantified quantified, ExpressionBinder binder) {
    List<Operand> values = binder.bindRow(quantified.operand());
    Inner inner = Inner.of(quantified.query(), binder);
    List<Operand> left =
        IntStream.range(0, values.size())
            .mapToObj(i -> Operand.slot(values.get(i).type(), i))
            .toList();
    List<Field> fields = inner.bound().scope().visible();
    Operand test =
        Predicates.compare(
            quantified.operator(),
            left,
            fields.stream()
                .map(field -> Operand.slot(field.type(), left.size() + field.slot()))
                .toList());
    boolean all = quantified.all();
    if (quantified.operator() != (all ? Expr.Operator.NOT_EQUAL : Expr.Operator.EQUAL)) {
      var candidates = inner.digest((rows, _) -> new Answer(rows));
      return new Operand(
          SqlType.BOOLEAN,
          (row, environment) -> {
            Execution execution = Execution.of(environment);
            return compareWithEach(
                RowOperations.evaluate(values, row, execution),
                candidates.apply(row, execution).rows(),
                test,
                all,
                execution);
          });
    }
    List<Operand> leftKeys = new ArrayList<>();
    List<Operand> rightKeys = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      List<Operand> pair = Coercions.comparable(left.get(i), fields.get(i).operand());
      leftKeys.add(pair.getFirst());
      rightKeys.add(pair.getLast());
    }
    var digest = inner.digest((rows, execution) -> members(rows, rightKeys, execution));
    Evaluator isMember =
        (row, environment) -> {
          Execution execution = Execution.of(environment);
          @Nullable Object[] wanted = RowOperations.evaluate(values, row, execution);
          Members members = digest.apply(row, execution);
          Object key = RowOperations.matchKey(leftKeys, wanted, execution);
          if (key != null && members.keys().contains(key)) {
            return !all;
          }
          return compareWithEach(
              wanted, key == null ? members.all() : members.withNulls(), test, all, execution);
        };
    boolean narrows =
        !all
            && inner.stable()
            && leftKeys.stream().allMatch(key -> key.evaluator() instanceof Operand.Slot);
    return SemiJoin.of(
        isMember,
        Narrowing.toKeys(
                values,
                false,
                (_, execution) -> Optional.of(digest.apply(Execution.NO_ROW, execution).keys()))
            .filter(_ -> narrows));
  }

  private static Members members(
      List<@Nullable Object[]> rows, List<Operand> keys, Execution execution) {
    var members = new Members(rows, new HashSet<>(), new ArrayList<>());
    for (@Nullable Object[] row : rows) {
      Object key = RowOperations.matchKey(keys, row, execution);
      if (key == null) {
        members.withNulls().add(row);
      } else {
        members.keys().add(key);
      }
    }
    return members;
  }

  private static @Nullable Boolean compareWithEach(
      @Nullable Object[] values,
      List<@Nullable Object[]> rows,
      Operand test,
      boolean all,
      Execution execution) {
    boolean unknown = false;
    for (@Nullable Object[] row : rows) {
      Object truth = test.evaluate(RowOperations.concat(values, row), execution);
      if (truth == null) {
        unknown = true;
      } else if (!truth.equals(all)) {
        return !all;
      }
    }
    return unknown ? null : all;
  }
}
