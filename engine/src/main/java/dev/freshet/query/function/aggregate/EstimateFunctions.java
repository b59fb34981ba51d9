package dev.freshet.query.function.aggregate;

import static dev.freshet.query.function.aggregate.Accumulators.collecting;
import static dev.freshet.query.function.aggregate.AggregateFunctions.over;
import static dev.freshet.query.function.declare.AggregateDeclaration.aggregate;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionDeclaration;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.variant.ArrayFunctions;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The estimates of percentiles and of frequent values, and their states. A state here keeps every
 * value with its count, so the answers are exact.
 */
public final class EstimateFunctions {
  private static final String DIGEST = "tdigest";
  private static final String TOP_K = "approx_top_k";

  public static final List<FunctionDeclaration> ALL =
      List.of(
          aggregate(
              "APPROX_PERCENTILE(number, fraction)",
              "As PERCENTILE_CONT. Freshet is exact, where Snowflake estimates.",
              arguments -> {
                double fraction =
                    StatisticalFunctions.fraction("APPROX_PERCENTILE", arguments, 1).doubleValue();
                return over(
                    FunctionParameter.FLOAT,
                    arguments.subList(0, 1),
                    SqlType.FLOAT,
                    () -> collecting(values -> percentile(counted(values), fraction)));
              }),
          aggregate(
              "APPROX_PERCENTILE_ACCUMULATE(number)",
              "The state from which percentiles can be had later.",
              arguments ->
                  over(
                      FunctionParameter.FLOAT,
                      arguments,
                      SqlType.OBJECT,
                      () -> collecting(values -> state(DIGEST, counted(values))))),
          aggregate(
              "APPROX_PERCENTILE_COMBINE(state)",
              "Several such states as one.",
              arguments -> combining(DIGEST, arguments)),
          scalar(
                  "APPROX_PERCENTILE_ESTIMATE(state, fraction)",
                  "A percentile of the values behind a state.")
              .form(
                  ReturnTypes.FLOAT,
                  FunctionParameter.OBJECT,
                  FunctionParameter.FLOAT,
                  (state, fraction) -> percentile(merged(DIGEST, List.of(state)), fraction)),
          aggregate(
              "APPROX_TOP_K(value [, k, counters])",
              "An array of the most frequent values, each with its exact count.",
              arguments -> {
                int k =
                    arguments.size() > 1
                        ? ConstantArguments.positive("APPROX_TOP_K", arguments, 1)
                        : 1;
                return new BoundAggregate(
                    SqlType.ARRAY,
                    arguments.subList(0, 1),
                    () -> collecting(values -> top(counted(values), k)));
              }),
          aggregate(
              "APPROX_TOP_K_ACCUMULATE(value, counters)",
              "The state from which frequent values can be had later.",
              arguments ->
                  new BoundAggregate(
                      SqlType.OBJECT,
                      arguments.subList(0, 1),
                      () -> collecting(values -> state(TOP_K, counted(values))))),
          aggregate(
              "APPROX_TOP_K_COMBINE(state [, counters])",
              "Several such states as one.",
              arguments -> combining(TOP_K, arguments)),
          scalar("APPROX_TOP_K_ESTIMATE(state [, k])", "The most frequent values behind a state.")
              .form(
                  ReturnTypes.ARRAY,
                  FunctionParameter.OBJECT,
                  FunctionParameter.INTEGER.orElse(1L),
                  (state, k) -> top(merged(TOP_K, List.of(state)), k)));

  private EstimateFunctions() {}

  private static @Nullable BoundAggregate combining(String type, List<Operand> arguments) {
    return over(
        FunctionParameter.OBJECT,
        arguments.subList(0, 1),
        SqlType.OBJECT,
        () -> collecting(states -> state(type, merged(type, states))));
  }

  private static SortedMap<Object, Long> counted(List<Object> values) {
    SortedMap<Object, Long> counts = new TreeMap<>(Values::compare);
    values.forEach(value -> counts.merge(value, 1L, Long::sum));
    return counts;
  }

  /** A digest lists each value and its weight in turn, and the other state lists pairs. */
  private static VariantObject state(String type, SortedMap<Object, Long> counts) {
    List<Object> entries = new ArrayList<>();
    counts.forEach((value, count) ->
        entries.addAll(
            type.equals(DIGEST)
                ? List.of(value, count.doubleValue())
                : List.of(VariantArray.of(List.of(value, count)))));
    return VariantObject.of(Map.of("state", VariantArray.of(entries), "type", type, "version", 1L));
  }

  private static SortedMap<Object, Long> merged(String type, List<Object> states) {
    SortedMap<Object, Long> counts = new TreeMap<>(Values::compare);
    for (Object state : states) {
      VariantArray entries = entriesOf(state, type);
      VariantArray flat = type.equals(DIGEST) ? entries : ArrayFunctions.flatten(entries);
      for (int i = 0; flat != null && i < flat.size(); i += 2) {
        Object value = flat.get(i);
        if (value == null
            || !(flat.get(i + 1) instanceof Number count)
            || (type.equals(DIGEST) && !(value instanceof Number))) {
          throw invalidState(type);
        }
        counts.merge(value, count.longValue(), Long::sum);
      }
    }
    return counts;
  }

  static VariantArray entriesOf(Object state, String type) {
    if (state instanceof VariantObject object
        && type.equals(object.get("type"))
        && object.get("state") instanceof VariantArray entries) {
      return entries;
    }
    throw invalidState(type);
  }

  static SqlException invalidState(String type) {
    return ErrorCode.INVALID_VALUE.error(
        "The argument is not a valid state of the type '" + type + "'.");
  }

  private static @Nullable Double percentile(SortedMap<Object, Long> counts, double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw ErrorCode.INVALID_VALUE.error("A percentile must be between 0 and 1.");
    }
    double place =
        fraction * (double) (counts.values().stream().mapToLong(Long::longValue).sum() - 1);
    Double below = valueAt(counts, Math.floor(place));
    Double above = valueAt(counts, Math.ceil(place));
    return below == null || above == null
        ? null
        : below + (above - below) * (place - Math.floor(place));
  }

  private static @Nullable Double valueAt(SortedMap<Object, Long> counts, double place) {
    double passed = 0;
    for (Map.Entry<Object, Long> entry : counts.entrySet()) {
      passed += entry.getValue().doubleValue();
      if (passed > place) {
        return ((Number) entry.getKey()).doubleValue();
      }
    }
    return null;
  }

  private static VariantArray top(SortedMap<Object, Long> counts, long k) {
    return VariantArray.of(
        counts.entrySet().stream()
            .sorted(Map.Entry.<Object, Long>comparingByValue().reversed())
            .limit(Math.max(k, 0))
            .map(entry -> VariantArray.of(List.of(entry.getKey(), entry.getValue())))
            .toList());
  }
}
