package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.Signature;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Expr.Operator;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Binds the forms that compare one value, or one row, with several others. */
final class Predicates {
  private static final Pattern TESTS =
      Pattern.compile("[IR]?LIKE|REGEXP_LIKE|STARTSWITH|ENDSWITH|CONTAINS|EQUAL_NULL");

  private Predicates() {}

  /** Snowflake joins a BOOLEAN value to a text, but not the outcome of a test. */
  static void requireNoTests(String function, List<Expr> written, List<Operand> values) {
    if (written.stream().anyMatch(Predicates::isTest)) {
      throw Signature.wrongTypes(function, values).withHint("Cast the condition to VARCHAR.");
    }
  }

  private static boolean isTest(Expr expr) {
    return switch (expr) {
      case Expr.Binary binary ->
          switch (binary.operator()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, CONCAT -> false;
            default -> true;
          };
      case Expr.Call call -> TESTS.matcher(call.function().toString()).matches();
      case Expr.Not _,
          Expr.IsNull _,
          Expr.Between _,
          Expr.InList _,
          Expr.Quantified _,
          Expr.Exists _ ->
          true;
      default -> false;
    };
  }

  /** Applies an operator to two values, or an equality to two rows. */
  static Operand compare(Operator operator, List<Operand> left, List<Operand> right) {
    if (left.size() != right.size()) {
      throw ErrorCode.ARGUMENT_TYPES.error(
          "Invalid argument types: a row of "
              + left.size()
              + " is compared with one of "
              + right.size()
              + ".");
    }
    List<Operand> pairs = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      pairs.add(Operators.binary(operator, left.get(i), right.get(i)));
    }
    if (pairs.size() == 1) {
      return pairs.getFirst();
    }
    return switch (operator) {
      case EQUAL, NOT_DISTINCT -> connect(pairs, false);
      case NOT_EQUAL, DISTINCT -> connect(pairs, true);
      default -> throw SqlException.unsupported("rows compared by anything but equality");
    };
  }

  static Operand between(Expr.Between between, ExpressionBinder binder) {
    return evaluatedOnce(
        binder.bind(between.operand()),
        binder,
        value ->
            connect(
                List.of(
                    Operators.binary(Operator.GREATER_OR_EQUAL, value, binder.bind(between.low())),
                    Operators.binary(Operator.LESS_OR_EQUAL, value, binder.bind(between.high()))),
                false));
  }

  static Operand inList(Expr.InList in, ExpressionBinder binder) {
    Function<List<Operand>, Operand> anyEqual =
        row ->
            connect(
                in.items().stream()
                    .flatMap(item ->
                        Spreads.isSpread(item)
                            ? Spreads.bind(item, binder).stream().map(List::of)
                            : Stream.of(binder.bindRow(item)))
                    .map(item -> compare(Operator.EQUAL, row, item))
                    .toList(),
                true);
    List<Operand> row = binder.bindRow(in.operand());
    return row.size() > 1
        ? anyEqual.apply(row)
        : evaluatedOnce(row.getFirst(), binder, value -> anyEqual.apply(List.of(value)));
  }

  static Operand choice(Expr.Case choice, ExpressionBinder binder) {
    if (choice.operand() == null) {
      return branches(choice, binder::condition, binder);
    }
    return evaluatedOnce(
        binder.bind(choice.operand()),
        binder,
        value ->
            branches(
                choice,
                test -> Operators.binary(Operator.EQUAL, value, binder.bind(test)),
                binder));
  }

  private static Operand branches(
      Expr.Case choice, Function<Expr, Operand> test, ExpressionBinder binder) {
    return Operators.caseWhen(
        choice.whens().stream().map(when -> test.apply(when.test())).toList(),
        choice.whens().stream().map(when -> binder.bind(when.result())).toList(),
        choice.otherwise() == null ? null : binder.bind(choice.otherwise()));
  }

  /** OR of the tests if true decides, and AND if false does. A loop, since lists can be long. */
  private static Operand connect(List<Operand> tests, boolean decisive) {
    return new Operand(
        SqlType.BOOLEAN,
        (row, environment) -> {
          boolean unknown = false;
          for (Operand test : tests) {
            Object truth = test.evaluate(row, environment);
            if (truth == null) {
              unknown = true;
            } else if (truth.equals(decisive)) {
              return decisive;
            }
          }
          return unknown ? null : !decisive;
        });
  }

  /** Lets a body use a value many times, though computing it again might give another. */
  private static Operand evaluatedOnce(
      Operand value, ExpressionBinder binder, UnaryOperator<Operand> body) {
    if (value.evaluator() instanceof Operand.Slot
        || value.evaluator() instanceof Operand.Constant) {
      return body.apply(value);
    }
    Execution.Cell<Object> cell = binder.context().binding().newCell();
    Operand result =
        body.apply(
            new Operand(value.type(), (_, environment) -> Execution.of(environment).get(cell)));
    return new Operand(
        result.type(),
        (row, environment) -> {
          Execution.of(environment).set(cell, value.evaluate(row, environment));
          return result.evaluate(row, environment);
        });
  }
}
