package dev.freshet.query.function.aggregate;

import static dev.freshet.query.function.aggregate.Accumulators.collecting;
import static dev.freshet.query.function.aggregate.Accumulators.counting;
import static dev.freshet.query.function.aggregate.Accumulators.reducing;
import static dev.freshet.query.function.declare.AggregateDeclaration.aggregate;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.AggregateDeclaration;
import dev.freshet.query.function.declare.Arithmetic;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.scalar.BitFunctions;
import dev.freshet.query.function.text.HashFunctions;
import dev.freshet.query.function.variant.ArrayFunctions;
import dev.freshet.query.function.variant.VariantFunctions;
import dev.freshet.storage.Keys;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Types;
import dev.freshet.value.Values;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aggregates that count, add up, choose and gather. */
public final class AggregateFunctions {
  private static final SqlType COUNT = SqlType.number(18, 0);
  private static final int DIGITS_ADDED_BY_SUM = 12;

  public static final List<AggregateDeclaration> ALL =
      List.of(
          aggregate(
              "COUNT([value, ...])",
              "The number of rows, or of those in which no argument is NULL or JSON's null.",
              arguments ->
                  new BoundAggregate(
                      COUNT,
                      arguments.stream().map(AggregateFunctions::withoutJsonNull).toList(),
                      () -> counting(Keys::noneIsNull))),
          aggregate(
              "COUNT_IF(condition)",
              "The number of rows in which the condition is TRUE.",
              arguments ->
                  over(
                      FunctionParameter.BOOLEAN,
                      arguments,
                      COUNT,
                      () -> counting(values -> Boolean.TRUE.equals(values[0])))),
          aggregate("SUM(number)", "The total.", arguments -> total(arguments.getFirst(), false)),
          aggregate("AVG(number)", "The mean.", arguments -> total(arguments.getFirst(), true)),
          aggregate("MIN(value)", "The smallest value.", MinMax::least),
          aggregate("MAX(value)", "The largest value.", MinMax::greatest),
          aggregate(
              "ANY_VALUE(value)",
              "Some value of the group.",
              arguments ->
                  new BoundAggregate(
                      arguments.getFirst().type(), arguments, () -> reducing((first, _) -> first))),
          aggregate(
              "LISTAGG(text [, delimiter])",
              "The values joined into one text.",
              AggregateFunctions::listAgg),
          aggregate(
                  "ARRAY_AGG(value)",
                  "An array of the values that are not NULL.",
                  arguments ->
                      new BoundAggregate(
                          SqlType.ARRAY, arguments, () -> collecting(VariantArray::of)))
              .alias("ARRAYAGG"),
          aggregate(
              "ARRAY_UNIQUE_AGG(value)",
              "An array of the distinct values that are not NULL.",
              arguments ->
                  new BoundAggregate(
                      SqlType.ARRAY,
                      arguments,
                      () ->
                          collecting(values -> ArrayFunctions.distinct(VariantArray.of(values))))),
          aggregate(
              "ARRAY_UNION_AGG(array)",
              "The elements of the arrays, each as often as any one array has it.",
              arguments ->
                  over(
                      FunctionParameter.ARRAY,
                      arguments,
                      SqlType.ARRAY,
                      () -> collecting(AggregateFunctions::union))),
          aggregate(
                  "OBJECT_AGG(key, value)",
                  "An object of the pairs in which neither side is NULL.",
                  AggregateFunctions::objectAgg)
              .alias("OBJECTAGG"),
          aggregate(
              "MIN_BY(value, order [, count])",
              "The value of the row that comes first in an order, or an array of several.",
              arguments -> BestRows.bind("MIN_BY", arguments, Values::compare)),
          aggregate(
              "MAX_BY(value, order [, count])",
              "The value of the row that comes last in an order, or an array of several.",
              arguments -> BestRows.bind("MAX_BY", arguments, (a, b) -> Values.compare(b, a))),
          aggregate(
              "BOOLAND_AGG(condition)",
              "Whether every value is TRUE.",
              arguments ->
                  over(
                      FunctionParameter.BOOLEAN,
                      arguments,
                      SqlType.BOOLEAN,
                      () -> reducing((a, b) -> (Boolean) a && (Boolean) b))),
          aggregate(
              "BOOLOR_AGG(condition)",
              "Whether any value is TRUE.",
              arguments ->
                  over(
                      FunctionParameter.BOOLEAN,
                      arguments,
                      SqlType.BOOLEAN,
                      () -> reducing((a, b) -> (Boolean) a || (Boolean) b))),
          aggregate(
              "BOOLXOR_AGG(condition)",
              "Whether exactly one value is TRUE.",
              arguments ->
                  over(
                      FunctionParameter.BOOLEAN,
                      arguments,
                      SqlType.BOOLEAN,
                      () ->
                          collecting(values ->
                              values.isEmpty() ? null : Collections.frequency(values, true) == 1))),
          aggregate(
                  "BITAND_AGG(number)",
                  "The bits that are set in every value.",
                  arguments -> bitwise(arguments, BigInteger::and))
              .alias("BITANDAGG", "BIT_AND_AGG", "BIT_ANDAGG"),
          aggregate(
                  "BITOR_AGG(number)",
                  "The bits that are set in any value.",
                  arguments -> bitwise(arguments, BigInteger::or))
              .alias("BITORAGG", "BIT_OR_AGG", "BIT_ORAGG"),
          aggregate(
                  "BITXOR_AGG(number)",
                  "The bits that are set in an odd number of values.",
                  arguments -> bitwise(arguments, BigInteger::xor))
              .alias("BITXORAGG", "BIT_XOR_AGG", "BIT_XORAGG"),
          aggregate(
                  "APPROX_COUNT_DISTINCT(value, ...)",
                  "The number of distinct values. Freshet counts exactly, where Snowflake"
                      + " estimates.",
                  arguments ->
                      new BoundAggregate(COUNT, arguments, AggregateFunctions::countingDistinct))
              .alias("HLL", "APPROXIMATE_COUNT_DISTINCT"),
          aggregate(
              "HASH_AGG(value, ...)",
              "A hash of all the rows, in any order. The numbers are not Snowflake's.",
              arguments ->
                  new BoundAggregate(
                      HashFunctions.HASH,
                      arguments,
                      () -> Accumulators.summing(HashFunctions::hash))));

  private AggregateFunctions() {}

  /** An aggregate whose arguments are all cast as one parameter says, or null if one cannot be. */
  static @Nullable BoundAggregate over(
      FunctionParameter<?> parameter,
      List<Operand> arguments,
      SqlType type,
      Supplier<Accumulator> accumulator) {
    return arguments.stream().map(Operand::type).allMatch(parameter.accepts())
        ? new BoundAggregate(
            type, arguments.stream().map(parameter.coercion()).toList(), accumulator)
        : null;
  }

  private static Operand withoutJsonNull(Operand value) {
    return value.type().kind() == Kind.VARIANT
        ? VariantFunctions.STRIP_NULL_VALUE.bind(List.of(value))
        : value;
  }

  private static @Nullable BoundAggregate total(Operand argument, boolean averaged) {
    Operand number = Arithmetic.numeric(argument);
    if (number == null) {
      return null;
    }
    SqlType type = number.type();
    if (type.kind() == Kind.FLOAT) {
      return new BoundAggregate(
          type,
          List.of(number),
          () ->
              reducing(
                  (a, b) -> (Double) a + (Double) b,
                  (sum, count) -> (Double) sum / (averaged ? count : 1)));
    }
    SqlType sumType = Types.exact(type.wholeDigits() + DIGITS_ADDED_BY_SUM, type.scale());
    SqlType meanType = Types.exact(sumType.wholeDigits(), Arithmetic.quotientScale(type.scale()));
    return new BoundAggregate(
        averaged ? meanType : sumType,
        List.of(number),
        () ->
            new ExactSum(
                sumType,
                averaged
                    ? (sum, count) -> Arithmetic.DIVIDE.onExact(sum, count, meanType)
                    : (sum, _) -> sum));
  }

  private static @Nullable BoundAggregate listAgg(List<Operand> arguments) {
    String delimiter = arguments.size() == 1 ? "" : ConstantArguments.text("LISTAGG", arguments, 1);
    return over(
        FunctionParameter.TEXT,
        arguments.subList(0, 1),
        SqlType.TEXT,
        () ->
            collecting(
                values -> values.stream().map(String.class::cast).collect(joining(delimiter))));
  }

  private static Accumulator countingDistinct() {
    Set<Long> seen = new HashSet<>();
    return new Accumulator() {
      @Override
      public void add(@Nullable Object[] values) {
        if (Keys.noneIsNull(values)) {
          seen.add(HashFunctions.hash(values));
        }
      }

      @Override
      public Object result() {
        return (long) seen.size();
      }
    };
  }

  private static @Nullable BoundAggregate bitwise(
      List<Operand> arguments, BinaryOperator<BigInteger> operation) {
    return over(
        FunctionParameter.WHOLE,
        arguments,
        SqlType.INTEGER,
        () ->
            reducing((a, b) ->
                Numbers.fit(
                    operation.apply(BitFunctions.bits(a), BitFunctions.bits(b)), SqlType.INTEGER)));
  }

  private static VariantArray union(List<Object> arrays) {
    return arrays.stream()
        .map(VariantArray.class::cast)
        .reduce(
            VariantArray.of(List.of()),
            (all, next) -> ArrayFunctions.concat(all, ArrayFunctions.matched(next, all, false)));
  }

  private static @Nullable BoundAggregate objectAgg(List<Operand> arguments) {
    if (!FunctionParameter.TEXT.accepts().test(arguments.getFirst().type())) {
      return null;
    }
    Operand pair =
        Operators.strict(
            SqlType.ARRAY,
            Coercions.cast(arguments.get(0), SqlType.TEXT),
            arguments.get(1),
            (key, value) -> VariantArray.of(List.of(key, value)));
    return new BoundAggregate(
        SqlType.OBJECT,
        List.of(pair),
        () ->
            collecting(pairs ->
                new VariantObject.Shapes()
                    .object(
                        side(pairs, 0).map(String.class::cast).toList(), side(pairs, 1).toList())));
  }

  private static Stream<Object> side(List<Object> pairs, int index) {
    return pairs.stream().map(pair -> requireNonNull(((VariantArray) pair).get(index)));
  }
}
