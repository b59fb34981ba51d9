package dev.freshet.query.function.aggregate;

import static dev.freshet.query.function.aggregate.Accumulators.collecting;
import static dev.freshet.query.function.declare.AggregateDeclaration.aggregate;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.AggregateDeclaration;
import dev.freshet.query.function.declare.Arithmetic;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.storage.Keys;
import dev.freshet.value.Casts;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Aggregates that describe how values are spread. */
public final class StatisticalFunctions {
  private static final int DECIMALS_ADDED_BY_INTERPOLATION = 3;

  private interface Statistic {
    @Nullable Double of(Moments moments);
  }

  /** Running means and sums of products of one or two variables, by Welford's method. */
  private static final class Moments implements Accumulator {
    private final Statistic statistic;
    private final SqlType type;
    private long count;
    private double meanX;
    private double meanY;
    private double squaresX;
    private double squaresY;
    private double products;

    Moments(Statistic statistic, SqlType type) {
      this.type = type;
      this.statistic = statistic;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[0] instanceof Double y && arguments[arguments.length - 1] instanceof Double x) {
        double offX = x - meanX;
        double offY = y - meanY;
        count++;
        meanX += offX / count;
        meanY += offY / count;
        squaresX += offX * (x - meanX);
        squaresY += offY * (y - meanY);
        products += offX * (y - meanY);
      }
    }

    @Override
    public @Nullable Object result() {
      return count == 0
          ? null
          : Casts.cast(statistic.of(this), SqlType.FLOAT, type, ZoneOffset.UTC);
    }

    @Nullable Double sample() {
      return count < 2 ? null : products / (count - 1);
    }

    double population() {
      return products / count;
    }

    @Nullable Double determination() {
      if (squaresX == 0) {
        return null;
      }
      return squaresY == 0 ? 1 : products * products / (squaresX * squaresY);
    }

    @Nullable Double slope() {
      return squaresX == 0 ? null : products / squaresX;
    }
  }

  public static final List<AggregateDeclaration> ALL =
      List.of(
          aggregate(
              "MEDIAN(number)",
              "The middle value, or the mean of the two in the middle.",
              arguments -> interpolated(arguments.getFirst(), new BigDecimal("0.5"), true)),
          aggregate(
              "PERCENTILE_CONT(fraction) WITHIN GROUP (ORDER BY number)",
              "The value at a fraction of the way through the group, between neighbours if need"
                  + " be.",
              arguments ->
                  interpolated(arguments.get(1), fraction("PERCENTILE_CONT", arguments, 0), false)),
          aggregate(
              "PERCENTILE_DISC(fraction) WITHIN GROUP (ORDER BY value)",
              "The first value that reaches a fraction of the way through the group.",
              StatisticalFunctions::discrete),
          aggregate(
              "MODE(value)",
              "The most frequent value.",
              arguments ->
                  new BoundAggregate(
                      arguments.getFirst().type(),
                      arguments,
                      () -> collecting(StatisticalFunctions::mode))),
          moment(
                  "STDDEV(number)",
                  "The standard deviation of a sample.",
                  moments ->
                      moments.count < 2 ? null : Math.sqrt(moments.products / (moments.count - 1)))
              .alias("STDDEV_SAMP"),
          moment(
              "STDDEV_POP(number)",
              "The standard deviation of a population.",
              moments -> Math.sqrt(moments.population())),
          variance("VARIANCE(number)", "The variance of a sample.", Moments::sample)
              .alias("VAR_SAMP", "VARIANCE_SAMP"),
          variance("VARIANCE_POP(number)", "The variance of a population.", Moments::population)
              .alias("VAR_POP"),
          moment("COVAR_SAMP(y, x)", "The covariance of a sample.", Moments::sample),
          moment("COVAR_POP(y, x)", "The covariance of a population.", Moments::population),
          moment(
              "CORR(y, x)",
              "The coefficient of correlation.",
              moments ->
                  moments.squaresX * moments.squaresY == 0
                      ? null
                      : moments.products / Math.sqrt(moments.squaresX * moments.squaresY)),
          aggregate(
              "SKEW(number)",
              "How lopsided a sample is.",
              arguments ->
                  AggregateFunctions.over(
                      FunctionParameter.FLOAT,
                      arguments,
                      SqlType.FLOAT,
                      () -> collecting(values -> shape(values, 3)))),
          aggregate(
              "KURTOSIS(number)",
              "How much heavier a sample's tails are than a normal distribution's.",
              StatisticalFunctions::kurtosis),
          aggregate(
              "REGR_COUNT(y, x)",
              "The number of pairs without a NULL.",
              arguments ->
                  AggregateFunctions.over(
                      FunctionParameter.FLOAT,
                      arguments,
                      SqlType.number(18, 0),
                      () -> Accumulators.counting(Keys::noneIsNull))),
          moment(
              "REGR_AVGX(y, x)",
              "The mean of x, over the pairs without a NULL.",
              moments -> moments.meanX),
          moment(
              "REGR_AVGY(y, x)",
              "The mean of y, over the pairs without a NULL.",
              moments -> moments.meanY),
          moment(
              "REGR_SXX(y, x)",
              "The sum of the squares of x's distances from its mean.",
              moments -> moments.squaresX),
          moment(
              "REGR_SYY(y, x)",
              "The sum of the squares of y's distances from its mean.",
              moments -> moments.squaresY),
          moment(
              "REGR_SXY(y, x)",
              "The sum of the products of the two distances.",
              moments -> moments.products),
          moment(
              "REGR_R2(y, x)",
              "How much of y's spread the line that fits best explains.",
              Moments::determination),
          moment("REGR_SLOPE(y, x)", "The slope of the line that fits best.", Moments::slope),
          moment(
              "REGR_INTERCEPT(y, x)",
              "Where the line that fits best meets x = 0.",
              moments ->
                  moments.squaresX == 0
                      ? null
                      : moments.meanY - moments.products / moments.squaresX * moments.meanX));

  private StatisticalFunctions() {}

  private static AggregateDeclaration moment(String signature, String doc, Statistic statistic) {
    return aggregate(
        signature,
        doc,
        arguments ->
            AggregateFunctions.over(
                FunctionParameter.FLOAT,
                arguments,
                SqlType.FLOAT,
                () -> new Moments(statistic, SqlType.FLOAT)));
  }

  /** Unlike the other moments, the variance of a NUMBER is a NUMBER. */
  private static AggregateDeclaration variance(String signature, String doc, Statistic statistic) {
    return aggregate(
        signature,
        doc,
        arguments -> {
          SqlType given = arguments.getFirst().type();
          SqlType type =
              given.kind() == SqlType.Kind.NUMBER
                  ? SqlType.number(
                      SqlType.MAX_PRECISION,
                      Arithmetic.quotientScale(Math.min(2 * given.scale(), 12)))
                  : SqlType.FLOAT;
          return AggregateFunctions.over(
              FunctionParameter.FLOAT, arguments, type, () -> new Moments(statistic, type));
        });
  }

  private static @Nullable BoundAggregate interpolated(
      Operand argument, BigDecimal fraction, boolean sorts) {
    Operand number = Arithmetic.numeric(argument);
    if (number == null) {
      return null;
    }
    SqlType given = number.type();
    boolean isFloat = given.kind() == SqlType.Kind.FLOAT;
    SqlType type =
        isFloat
            ? given
            : Types.exact(
                given.wholeDigits(),
                Math.min(
                    given.scale() + DECIMALS_ADDED_BY_INTERPOLATION, SqlType.MAX_PRECISION - 1));
    return new BoundAggregate(
        type,
        List.of(number),
        () ->
            collecting(values -> {
              if (values.isEmpty()) {
                return null;
              }
              BigDecimal value =
                  interpolate(
                      sorts ? values.stream().sorted(Values::compare).toList() : values, fraction);
              return isFloat ? (Object) value.doubleValue() : Numbers.fit(value, type);
            }));
  }

  private static BigDecimal interpolate(List<Object> ordered, BigDecimal fraction) {
    BigDecimal place = fraction.multiply(BigDecimal.valueOf(ordered.size() - 1L));
    int index = place.intValue();
    BigDecimal below = Numbers.decimal((Number) ordered.get(index));
    BigDecimal above =
        Numbers.decimal((Number) ordered.get(Math.min(index + 1, ordered.size() - 1)));
    return below.add(above.subtract(below).multiply(place.remainder(BigDecimal.ONE)));
  }

  private static BoundAggregate discrete(List<Operand> arguments) {
    Operand value = arguments.get(1);
    BigDecimal fraction = fraction("PERCENTILE_DISC", arguments, 0);
    return new BoundAggregate(
        value.type(),
        List.of(value),
        () ->
            collecting(values -> {
              int reached =
                  fraction
                      .multiply(BigDecimal.valueOf(values.size()))
                      .setScale(0, RoundingMode.CEILING)
                      .intValue();
              return values.isEmpty() ? null : values.get(Math.max(reached - 1, 0));
            }));
  }

  /** The third or the fourth moment of a sample, corrected for its size. */
  private static @Nullable Double shape(List<Object> values, int power) {
    double n = values.size();
    double mean = values.stream().mapToDouble(Double.class::cast).sum() / n;
    double deviation =
        Math.sqrt(
            values.stream().mapToDouble(value -> StrictMath.pow((Double) value - mean, 2)).sum()
                / (n - 1));
    if (n < power || deviation == 0) {
      return null;
    }
    double sum =
        values.stream()
            .mapToDouble(value -> StrictMath.pow(((Double) value - mean) / deviation, power))
            .sum();
    return power == 3
        ? sum * n / ((n - 1) * (n - 2))
        : (sum * n * (n + 1) / (n - 1) - 3 * (n - 1) * (n - 1)) / ((n - 2) * (n - 3));
  }

  private static @Nullable BoundAggregate kurtosis(List<Operand> arguments) {
    SqlType type =
        arguments.getFirst().type().kind() == SqlType.Kind.NUMBER
            ? SqlType.number(SqlType.MAX_PRECISION, 12)
            : SqlType.FLOAT;
    return AggregateFunctions.over(
        FunctionParameter.FLOAT,
        arguments,
        type,
        () ->
            collecting(
                values -> Casts.cast(shape(values, 4), SqlType.FLOAT, type, ZoneOffset.UTC)));
  }

  static BigDecimal fraction(String name, List<Operand> arguments, int index) {
    double fraction = (Double) ConstantArguments.value(name, arguments, index, SqlType.FLOAT);
    if (!(fraction >= 0 && fraction <= 1)) {
      throw ErrorCode.COMPILATION.error("Percentile value of " + name + " must be between 0 and 1");
    }
    return BigDecimal.valueOf(fraction);
  }

  private static @Nullable Object mode(List<Object> values) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    Object best = null;
    int most = 0;
    for (Object value : values) {
      int count = counts.merge(Values.key(value), 1, Integer::sum);
      if (count > most) {
        best = value;
        most = count;
      }
    }
    return best;
  }
}
