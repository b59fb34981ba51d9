package dev.freshet.query.plan;

import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Operand;
import java.util.List;
import java.util.function.Predicate;

/**
 * One of the tests that a condition joins with AND.
 *
 * @param sides for an equality its two sides, made comparable, and otherwise none
 * @param narrowings what it asks of columns whatever the rest of their row holds
 */
public record Conjunct(
    Operand test,
    ExpressionInputs usage,
    List<Side> sides,
    List<Threshold> thresholds,
    List<Narrowing> narrowings) {
  public Conjunct(Operand test, ExpressionInputs usage, List<Side> sides) {
    this(test, usage, sides, List.of(), List.of());
  }

  /** Whether it calls something such as SEQ4, whose values depend on which rows reach it. */
  public boolean countsRows() {
    return usage.isVolatile() && test.term().calls(Term.Kind.CHANCE);
  }

  /** One side of an equality. */
  public record Side(Operand value, ExpressionInputs usage) {}

  /**
   * The sides of an equality, in the order in which they satisfy two tests. Empty if they cannot.
   */
  public List<Side> oriented(
      Predicate<ExpressionInputs> first, Predicate<ExpressionInputs> second) {
    for (List<Side> order : List.of(sides, sides.reversed())) {
      if (!order.isEmpty()
          && first.test(order.getFirst().usage())
          && second.test(order.getLast().usage())) {
        return order;
      }
    }
    return List.of();
  }
}
