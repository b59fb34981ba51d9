package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.Bytes;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds SQL's operators. */
public final class Operators {
  private Operators() {}

  public static Operand binary(Expr.Operator operator, Operand left, Operand right) {
    return switch (operator) {
      case OR -> logical(true, left, right);
      case AND -> logical(false, left, right);
      case EQUAL -> Comparisons.of(left, right, order -> order == 0);
      case NOT_EQUAL -> Comparisons.of(left, right, order -> order != 0);
      case LESS -> Comparisons.of(left, right, order -> order < 0);
      case LESS_OR_EQUAL -> Comparisons.of(left, right, order -> order <= 0);
      case GREATER -> Comparisons.of(left, right, order -> order > 0);
      case GREATER_OR_EQUAL -> Comparisons.of(left, right, order -> order >= 0);
      case DISTINCT -> not(Comparisons.notDistinct(left, right));
      case NOT_DISTINCT -> Comparisons.notDistinct(left, right);
      case ADD -> Arithmetic.ADD.bind(left, right);
      case SUBTRACT -> Arithmetic.SUBTRACT.bind(left, right);
      case MULTIPLY -> Arithmetic.MULTIPLY.bind(left, right);
      case DIVIDE -> Arithmetic.DIVIDE.bind(left, right);
      case MODULO -> Arithmetic.MODULO.bind(left, right);
      case CONCAT -> concat(left, right);
    };
  }

  public static Operand not(Operand operand) {
    Operand truth = Coercions.condition(operand);
    return ConstantFolding.foldOver(
        List.of(truth),
        new Operand(
            SqlType.BOOLEAN,
            (row, environment) ->
                truth.evaluate(row, environment) instanceof Boolean value ? !value : null));
  }

  public static Operand negate(Operand operand) {
    Operand number = Arithmetic.numeric(operand);
    if (number == null) {
      throw Signature.wrongTypes("NEGATE", List.of(operand));
    }
    SqlType type = number.type();
    return strict(
        type,
        number,
        value ->
            switch (value) {
              case Double real -> -real;
              case Long whole when whole != Long.MIN_VALUE -> -whole;
              default -> Numbers.fit(Numbers.decimal((Number) value).negate(), type);
            });
  }

  public static Operand isNull(Operand operand) {
    return new Operand(
        SqlType.BOOLEAN, (row, environment) -> operand.evaluate(row, environment) == null);
  }

  /** Adds or subtracts the text of an INTERVAL, such as {@code 1 day, 2 hours}, part by part. */
  public static Operand addInterval(Operand operand, String intervalText, boolean subtract) {
    return DateArithmetic.addInterval(operand, intervalText, subtract);
  }

  /** CASE, which evaluates only the result that it chooses. */
  public static Operand caseWhen(
      List<Operand> conditions, List<Operand> results, @Nullable Operand otherwise) {
    List<Operand> branches = branches(results, otherwise);
    Evaluator[] tests = evaluators(conditions.stream().map(Coercions::condition).toList());
    Operand[] outcomes = branches.toArray(Operand[]::new);
    return new Operand(
        branches.getFirst().type(),
        (row, environment) -> {
          int chosen = 0;
          while (chosen < tests.length
              && !Boolean.TRUE.equals(tests[chosen].evaluate(row, environment))) {
            chosen++;
          }
          return outcomes[chosen].evaluate(row, environment);
        });
  }

  /** A choice by what a subject matches. The subject is evaluated once, since it may be random. */
  public static Operand decode(
      Operand subject, List<Operand> searches, List<Operand> results, @Nullable Operand otherwise) {
    List<Operand> branches = branches(results, otherwise);
    Operand[] candidates = searches.toArray(Operand[]::new);
    Comparisons.NotDistinct[] tests =
        searches.stream()
            .map(search -> Comparisons.NotDistinct.of(inSlot(subject, 0), inSlot(search, 1)))
            .toArray(Comparisons.NotDistinct[]::new);
    Operand[] outcomes = branches.toArray(Operand[]::new);
    return new Operand(
        branches.getFirst().type(),
        (row, environment) -> {
          @Nullable Object[] pair = {subject.evaluate(row, environment), null};
          for (int i = 0; i < tests.length; i++) {
            pair[1] = candidates[i].evaluate(row, environment);
            if (tests[i].evaluate(pair, environment)) {
              return outcomes[i].evaluate(row, environment);
            }
          }
          return outcomes[tests.length].evaluate(row, environment);
        });
  }

  private static Operand inSlot(Operand operand, int slot) {
    return operand.isConstant() ? operand : Operand.slot(operand.type(), slot);
  }

  private static List<Operand> branches(List<Operand> results, @Nullable Operand otherwise) {
    List<Operand> branches = new ArrayList<>(results);
    branches.add(otherwise == null ? Operand.constant(SqlType.NULL, null) : otherwise);
    return Coercions.unify(branches);
  }

  public static Evaluator[] evaluators(List<Operand> operands) {
    return operands.stream().map(Operand::evaluator).toArray(Evaluator[]::new);
  }

  public static @Nullable Object[] evaluateAll(
      Evaluator[] sources, @Nullable Object[] row, Environment environment) {
    @Nullable Object[] values = new Object[sources.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = sources[i].evaluate(row, environment);
    }
    return values;
  }

  /** An operation on one value that passes NULL on. */
  public static Operand strict(SqlType type, Operand operand, UnaryOperator<Object> operation) {
    return ConstantFolding.foldOver(
        List.of(operand),
        new Operand(
            type,
            (row, environment) -> {
              Object value = operand.evaluate(row, environment);
              return value == null ? null : operation.apply(value);
            }));
  }

  /** An operation on two values that passes NULL on. */
  public static Operand strict(
      SqlType type, Operand left, Operand right, BinaryOperator<Object> operation) {

    return ConstantFolding.foldOver(
        List.of(left, right),
        new Operand(
            type,
            (row, environment) -> {
              Object a = left.evaluate(row, environment);
              if (a == null) {
                return null;
              }
              Object b = right.evaluate(row, environment);
              return b == null ? null : operation.apply(a, b);
            }));
  }

  /** OR if TRUE decides the result, and AND if FALSE does. */
  private static Operand logical(Boolean decisive, Operand left, Operand right) {
    Operand first = Coercions.condition(left);
    Operand second = Coercions.condition(right);
    return new Operand(
        SqlType.BOOLEAN,
        (row, environment) -> {
          Object a = first.evaluate(row, environment);
          if (decisive.equals(a)) {
            return decisive;
          }
          Object b = second.evaluate(row, environment);
          return a != null || decisive.equals(b) ? b : null;
        });
  }

  private static Operand concat(Operand left, Operand right) {
    List<Operand> sides = List.of(left, right);
    if (sides.stream().allMatch(side -> Coercions.isImplicit(side.type(), SqlType.TEXT))) {
      long length = textLength(left.type()) + textLength(right.type());
      return strict(
          SqlType.text((int) Math.min(length, SqlType.MAX_TEXT_LENGTH)),
          Coercions.cast(left, SqlType.TEXT),
          Coercions.cast(right, SqlType.TEXT),
          (a, b) -> {
            TextLimit.check((long) ((String) a).length() + ((String) b).length());
            return (String) a + b;
          });
    }
    if (sides.stream().allMatch(side -> FunctionParameter.BINARY.accepts().test(side.type()))) {
      return strict(SqlType.BINARY, left, right, (a, b) -> ((Bytes) a).concat((Bytes) b));
    }
    throw Signature.wrongTypes("||", sides);
  }

  private static long textLength(SqlType type) {
    return type.kind() == Kind.TEXT ? type.precision() : SqlType.MAX_TEXT_LENGTH;
  }
}
