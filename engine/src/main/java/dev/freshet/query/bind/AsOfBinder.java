package dev.freshet.query.bind;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.ExpressionInputs;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.join.AsOfJoin;
import dev.freshet.sql.tree.Expr;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Binds the MATCH_CONDITION of an ASOF join. */
final class AsOfBinder {
  private static final Set<Expr.Operator> ORDERINGS =
      EnumSet.of(
          Expr.Operator.LESS,
          Expr.Operator.LESS_OR_EQUAL,
          Expr.Operator.GREATER,
          Expr.Operator.GREATER_OR_EQUAL);

  private AsOfBinder() {}

  /** The binder and the conditions of ON or USING are those of the joined row. */
  static Plan bind(
      Expr match,
      BoundRelation left,
      BoundRelation right,
      List<Conjunct> conditions,
      ExpressionBinder binder) {
    Predicate<ExpressionInputs> ofLeft = usage -> usage.isWithin(0, left.scope().width());
    Predicate<ExpressionInputs> ofRight =
        usage -> usage.isWithin(left.scope().width(), Integer.MAX_VALUE);
    if (!(match instanceof Expr.Binary test) || !ORDERINGS.contains(test.operator())) {
      throw ErrorCode.COMPILATION.at(
          match.span(),
          "MATCH_CONDITION clause is invalid: Only comparison operators '>=', '>', '<=' and '<' are"
              + " allowed.");
    }
    binder.filter(match);
    if (binder.scope().isOpen()) {
      // A column that is not listed is of neither side, and such a plan never runs.
      return left.plan();
    }
    Conjunct.Side first = binder.measured(() -> binder.bind(test.left()));
    Conjunct.Side second = binder.measured(() -> binder.bind(test.right()));
    if (!ofLeft.test(first.usage()) || !ofRight.test(second.usage())) {
      throw ErrorCode.COMPILATION.at(
          match.span(),
          "MATCH_CONDITION clause is invalid: The left side must contain only column references"
              + " from the left table, and the right side only those from the right table.");
    }
    List<Operand> leftKeys = new ArrayList<>();
    List<Operand> rightKeys = new ArrayList<>();
    for (Conjunct condition : conditions) {
      List<Conjunct.Side> sides = condition.oriented(ofLeft, ofRight);
      if (sides.isEmpty()) {
        throw ErrorCode.COMPILATION
            .error("ON clause for ASOF JOIN must contain conjunctions of equality conditions only.")
            .withHint(
                "Each side of an equality must read one of the two tables. Move other tests to"
                    + " WHERE.");
      }
      leftKeys.add(sides.getFirst().value());
      rightKeys.add(sides.getLast().value());
    }
    List<Operand> times = Coercions.comparable(first.value(), second.value());
    return new AsOfJoin(
        new AsOfJoin.Input(left.asInput(), leftKeys, times.getFirst()),
        new AsOfJoin.Input(right.asInput(), rightKeys, times.getLast()),
        test.operator());
  }
}
