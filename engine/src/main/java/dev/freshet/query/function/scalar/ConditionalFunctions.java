package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Arithmetic;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.sql.tree.Expr.Operator;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that choose among their arguments, and evaluate only those that they need. */
public final class ConditionalFunctions {
  private static final Operand NULL = Operand.constant(SqlType.NULL, null);
  private static final Operand ZERO = Operand.constant(SqlType.number(1, 0), 0L);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "IFF(condition, then, otherwise)",
                  "One value if the condition is TRUE, and else the other.")
              .binder(arguments -> iff(arguments.get(0), arguments.get(1), arguments.get(2))),
          scalar("COALESCE(value, ...)", "The first argument that is not NULL.")
              .binder(ConditionalFunctions::coalesce),
          scalar("NVL(value, fallback)", "The value, or the fallback if it is NULL.")
              .alias("IFNULL")
              .binder(ConditionalFunctions::coalesce),
          scalar("NVL2(value, if_set, if_null)", "Chooses by whether the value is NULL.")
              .binder(arguments ->
                  iff(Operators.isNull(arguments.get(0)), arguments.get(2), arguments.get(1))),
          scalar("NULLIF(value, other)", "NULL if the two are equal, and else the first.")
              .binder(arguments -> nullIf(arguments.get(0), arguments.get(1))),
          scalar("NULLIFZERO(number)", "NULL if the number is zero, and else the number.")
              .binder(arguments -> nullIf(arguments.get(0), ZERO)),
          scalar("ZEROIFNULL(number)", "Zero if the number is NULL, and else the number.")
              .binder(arguments -> zeroIfNull(arguments.get(0))),
          scalar("EQUAL_NULL(a, b)", "Whether two values are equal, where NULL equals NULL.")
              .binder(arguments ->
                  Operators.binary(Operator.NOT_DISTINCT, arguments.get(0), arguments.get(1))),
          scalar(
                  "DECODE(value, search, result, ... [, otherwise])",
                  "The result after the first search value that matches. NULL matches NULL.")
              .binder(ConditionalFunctions::decode),
          scalar("GREATEST(value, ...)", "The largest argument, or NULL if any is NULL.")
              .binder(arguments -> extreme(arguments, 1, false)),
          scalar("LEAST(value, ...)", "The smallest argument, or NULL if any is NULL.")
              .binder(arguments -> extreme(arguments, -1, false)),
          scalar("GREATEST_IGNORE_NULLS(value, ...)", "The largest argument that is not NULL.")
              .binder(arguments -> extreme(arguments, 1, true)),
          scalar("LEAST_IGNORE_NULLS(value, ...)", "The smallest argument that is not NULL.")
              .binder(arguments -> extreme(arguments, -1, true)),
          scalar("DIV0(dividend, divisor)", "Divides, but gives 0 if the divisor is 0.")
              .binder(arguments -> divideOrZero(arguments.get(0), arguments.get(1))),
          scalar("DIV0NULL(dividend, divisor)", "Divides, but gives 0 if the divisor is 0 or NULL.")
              .binder(arguments ->
                  divideOrZero(arguments.get(0), coalesce(List.of(arguments.get(1), ZERO)))),
          scalar("BOOLAND(a, b)", "AND of two numbers, where zero is FALSE.")
              .binder(
                  arguments -> Operators.binary(Operator.AND, arguments.get(0), arguments.get(1))),
          scalar("BOOLOR(a, b)", "OR of two numbers, where zero is FALSE.")
              .binder(
                  arguments -> Operators.binary(Operator.OR, arguments.get(0), arguments.get(1))),
          scalar("BOOLXOR(a, b)", "Whether exactly one of two numbers is not zero.")
              .form(
                  ReturnTypes.BOOLEAN,
                  FunctionParameter.BOOLEAN,
                  FunctionParameter.BOOLEAN,
                  Boolean::logicalXor),
          scalar("BOOLNOT(number)", "Whether a number is zero.")
              .binder(arguments -> Operators.not(arguments.get(0))));

  private ConditionalFunctions() {}

  private static Operand iff(Operand condition, Operand then, Operand otherwise) {
    return Operators.caseWhen(List.of(condition), List.of(then), otherwise);
  }

  private static Operand nullIf(Operand value, Operand other) {
    if (ConstantFolding.isFolded(value)) {
      return iff(Operators.binary(Operator.EQUAL, value, other), NULL, value);
    }
    // The value may be another each time that it is computed, so the one that is tested is given.
    Operand first = Operand.slot(value.type(), 0);
    Operand second = ConstantFolding.isFolded(other) ? other : Operand.slot(other.type(), 1);
    Operand result = iff(Operators.binary(Operator.EQUAL, first, second), NULL, first);
    return new Operand(
        result.type(),
        (row, environment) -> {
          Object given = value.evaluate(row, environment);
          return given == null
              ? null
              : result.evaluate(
                  new Object[] {given, other.evaluate(row, environment)}, environment);
        });
  }

  private static @Nullable Operand zeroIfNull(Operand value) {
    Operand number = Arithmetic.numeric(value);
    return number == null ? null : coalesce(List.of(number, ZERO));
  }

  private static Operand divideOrZero(Operand dividend, Operand divisor) {
    Operand byZero = Operators.binary(Operator.EQUAL, divisor, ZERO);
    return Operators.caseWhen(
        List.of(Operators.isNull(dividend), byZero),
        List.of(NULL, ZERO),
        Arithmetic.DIVIDE.bind(dividend, divisor));
  }

  private static Operand coalesce(List<Operand> arguments) {
    List<Operand> unified = Coercions.unify(arguments);
    Evaluator[] choices = Operators.evaluators(unified);
    return new Operand(
        unified.getFirst().type(),
        (row, environment) -> {
          for (Evaluator choice : choices) {
            Object value = choice.evaluate(row, environment);
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }

  private static Operand decode(List<Operand> arguments) {
    List<Operand> searches = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    for (int i = 1; i + 1 < arguments.size(); i += 2) {
      searches.add(arguments.get(i));
      results.add(arguments.get(i + 1));
    }
    return Operators.decode(
        arguments.getFirst(),
        searches,
        results,
        arguments.size() % 2 == 0 ? arguments.getLast() : null);
  }

  private static Operand extreme(List<Operand> arguments, int direction, boolean ignoreNulls) {
    List<Operand> unified = Coercions.unify(arguments);
    Evaluator[] candidates = Operators.evaluators(unified);
    return new Operand(
        unified.getFirst().type(),
        (row, environment) -> {
          Object best = null;
          for (Evaluator candidate : candidates) {
            Object value = candidate.evaluate(row, environment);
            if (value == null && !ignoreNulls) {
              return null;
            }
            if (value != null && (best == null || direction * Values.compare(value, best) > 0)) {
              best = value;
            }
          }
          return best;
        });
  }
}
