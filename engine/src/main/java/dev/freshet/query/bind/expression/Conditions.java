package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.ExpressionInputs;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Probe;
import dev.freshet.query.plan.SemiJoin;
import dev.freshet.query.plan.Threshold;
import dev.freshet.query.plan.scan.AllRows;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Splits conditions at AND, so that planners can place each part and use its equalities. */
public final class Conditions {
  private Conditions() {}

  public static List<Conjunct> split(@Nullable Expr condition, ExpressionBinder binder) {
    List<Conjunct> conjuncts = new ArrayList<>();
    Deque<Expr> pending = new ArrayDeque<>();
    if (condition != null) {
      pending.push(condition);
    }
    boolean mayNarrow = !binder.context().binding().isTolerant();
    while (!pending.isEmpty()) {
      Expr next = pending.pop();
      if (next instanceof Expr.Binary binary && binary.operator() == Expr.Operator.AND) {
        pending.push(binary.right());
        pending.push(binary.left());
      } else {
        Conjunct test = mayNarrow ? narrowing(next, binder) : conjunct(next, binder);
        if (test.countsRows()) {
          // It must see every row that the tests before it let through.
          mayNarrow = false;
          test = new Conjunct(test.test(), test.usage(), test.sides());
        }
        conjuncts.add(test);
        binder.context().binding().recorder().condition(conjuncts.getLast().test().term());
      }
    }
    return conjuncts;
  }

  public static List<Term> termsOf(List<Conjunct> tests) {
    return tests.stream().map(test -> test.test().term()).toList();
  }

  /**
   * A plan with only the rows that pass. Where a test equates a column with a fixed value, the rows
   * are looked up, provided that the plan is {@code stable}: the same throughout an execution.
   */
  public static Plan filter(Plan plan, List<Conjunct> tests, boolean stable, Binding binding) {
    for (int i = 0; i < tests.size(); i++) {
      if (tests.get(i).countsRows()) {
        return new AllRows(
            filter(plan, tests.subList(0, i), stable, binding)
                .where(tests.subList(i, tests.size())));
      }
    }
    List<Operand> keys = new ArrayList<>();
    List<Operand> values = new ArrayList<>();
    List<Conjunct> others = new ArrayList<>();
    for (Conjunct test : tests) {
      List<Conjunct.Side> sides =
          test.oriented(
              usage -> usage.isWithin(0, Integer.MAX_VALUE) && !usage.usesOuter(),
              ExpressionInputs::isFixed);
      if (stable
          && !sides.isEmpty()
          && (test.usage().usesOuter() || plan.isIndexedBy(List.of(sides.getFirst().value())))) {
        keys.add(sides.getFirst().value());
        values.add(sides.getLast().value());
      } else {
        others.add(test);
      }
    }
    if (keys.isEmpty()) {
      return plan.where(tests);
    }
    Map<Boolean, List<Conjunct>> byCorrelation =
        others.stream().collect(Collectors.partitioningBy(test -> test.usage().usesOuter()));
    Plan probed = plan.where(byCorrelation.getOrDefault(false, List.of()));
    return new Probe(probed, keys, values, binding.newCell())
        .where(byCorrelation.getOrDefault(true, List.of()));
  }

  public static Conjunct equality(Conjunct.Side left, Conjunct.Side right, Binding binding) {
    List<Term> sides = List.of(left.value().term(), right.value().term());
    Term term =
        binding.recorder().call(Term.Call.of(Expr.Operator.EQUAL.name(), sides, SqlType.BOOLEAN));
    List<Operand> both = Coercions.comparable(left.value(), right.value());
    var usage = new ExpressionInputs();
    usage.add(left.usage());
    usage.add(right.usage());
    return new Conjunct(
        Operators.binary(Expr.Operator.EQUAL, left.value(), right.value()).withTerm(term),
        usage,
        List.of(
            new Conjunct.Side(both.getFirst(), left.usage()),
            new Conjunct.Side(both.getLast(), right.usage())));
  }

  /** A test, with what it lets a scan leave out. */
  private static Conjunct narrowing(Expr expr, ExpressionBinder binder) {
    Map<Expr, Conjunct.Side> parts = binder.watch(Thresholds.comparedIn(expr));
    Conjunct test = conjunct(expr, binder);
    List<Threshold> thresholds = Thresholds.of(expr, parts, binder);
    List<Narrowing> narrowings = new ArrayList<>();
    thresholds.forEach(threshold -> threshold.narrowing().ifPresent(narrowings::add));
    if (test.test().evaluator() instanceof SemiJoin semiJoin) {
      narrowings.add(semiJoin.narrowing());
    }
    // A join has a better use for an equality.
    return new Conjunct(
        test.test(),
        test.usage(),
        test.sides(),
        test.sides().isEmpty() ? thresholds : List.of(),
        narrowings);
  }

  private static Conjunct conjunct(Expr expr, ExpressionBinder binder) {
    if (expr instanceof Expr.Binary(var operator, Expr left, Expr right, _)
        && operator == Expr.Operator.EQUAL
        && !(left instanceof Expr.Tuple)) {
      Expr.Binary both = (Expr.Binary) expr;
      try {
        Conjunct.Side first = binder.measured(() -> Collations.side(left, both, binder));
        Conjunct.Side second = binder.measured(() -> Collations.side(right, both, binder));

        Conjunct test = equality(first, second, binder.context().binding());
        binder.context().binding().recorder().computes(expr, test.test().term());
        return test;
      } catch (SqlException error) {
        return new Conjunct(binder.unknown(expr, error), new ExpressionInputs(), List.of());
      }
    }
    Conjunct.Side whole = binder.measured(() -> binder.condition(expr));
    return new Conjunct(whole.value(), whole.usage(), List.of());
  }
}
