package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.EXACT;
import static dev.freshet.query.function.declare.FunctionParameter.FLOAT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Arithmetic;
import dev.freshet.query.function.declare.DateArithmetic;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;

/** Rounding, powers and trigonometry. Results of StrictMath are the same on every machine. */
public final class NumericFunctions {
  /** No FLOAT has a digit further from the point than this. */
  private static final int MAX_PLACES = 330;

  private static final double FIRST_FLOAT_WITHOUT_FRACTION = 0x1p52;
  private static final int MAX_FACTORIAL = 33;
  private static final double EARTH_RADIUS_KM = 6371;

  private static final FunctionParameter<Long> PLACES = INTEGER.orElse(0L);
  private static final FunctionParameter<RoundingMode> MODE =
      TEXT.orElse("HALF_AWAY_FROM_ZERO").compiled(RoundingMode.class, NumericFunctions::mode);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar("ABS(number)", "The number without its sign.")
              .form(ReturnTypes.typeOfArgument(0), EXACT, number -> Numbers.decimal(number).abs())
              .form(ReturnTypes.FLOAT, FLOAT, number -> Math.abs(number)),
          scalar("SIGN(number)", "-1, 0 or 1.")
              .form(ReturnTypes.COUNT, EXACT, number -> Numbers.decimal(number).signum())
              .form(ReturnTypes.FLOAT, FLOAT, number -> Math.signum(number)),
          scalar("MOD(dividend, divisor)", "The remainder, with the sign of the dividend.")
              .binder(arguments -> Arithmetic.MODULO.bind(arguments.get(0), arguments.get(1))),
          scalar(
                  "ROUND(number [, places, mode])",
                  "Rounds half away from zero, or with 'HALF_TO_EVEN' to the even neighbour.")
              .named("EXPR", "SCALE", "ROUNDING_MODE")
              .form(NumericFunctions::roundedType, EXACT, PLACES, MODE, NumericFunctions::round)
              .form(
                  ReturnTypes.FLOAT,
                  FLOAT,
                  PLACES,
                  (number, places) -> round(number, places, RoundingMode.HALF_UP)),
          rounding("CEIL(number [, places])", "Rounds up.", RoundingMode.CEILING),
          rounding("FLOOR(number [, places])", "Rounds down.", RoundingMode.FLOOR),
          rounding(
                  "TRUNC(value [, places_or_part])",
                  "Rounds a number towards zero, or a date or time down to a part.",
                  RoundingMode.DOWN)
              .alias("TRUNCATE")
              .binder(arguments ->
                  arguments.size() == 2
                      ? DateArithmetic.truncate(arguments.get(1), arguments.get(0))
                      : null),
          real("SQRT(number)", "The square root.", StrictMath::sqrt),
          real("CBRT(number)", "The cube root.", StrictMath::cbrt),
          real("SQUARE(number)", "The number times itself.", number -> number * number),
          real("EXP(number)", "Euler's number raised to a power.", StrictMath::exp),
          real("LN(number)", "The natural logarithm.", NumericFunctions::logarithm),
          scalar("LOG(base, number)", "The logarithm to a base.")
              .form(ReturnTypes.FLOAT, FLOAT, FLOAT, NumericFunctions::logarithm),
          scalar("POWER(base, exponent)", "A number raised to a power.")
              .alias("POW")
              .form(ReturnTypes.FLOAT, FLOAT, FLOAT, StrictMath::pow),
          scalar(
                  "FACTORIAL(number)",
                  "The product of the whole numbers up to this one, which is at most 33.")
              .form(ReturnTypes.INTEGER, INTEGER, NumericFunctions::factorial),
          scalar(
                  "WIDTH_BUCKET(number, least, most, buckets)",
                  "Which of some equally wide buckets holds the number. 0 is below them all.")
              .form(ReturnTypes.COUNT, FLOAT, FLOAT, FLOAT, INTEGER, NumericFunctions::bucket),
          scalar("PI()", "The ratio of a circle's circumference to its diameter.")
              .binder(_ -> Operand.constant(SqlType.FLOAT, Math.PI)),
          real("DEGREES(radians)", "An angle in degrees.", Math::toDegrees),
          real("RADIANS(degrees)", "An angle in radians.", Math::toRadians),
          real("SIN(radians)", "The sine.", StrictMath::sin),
          real("COS(radians)", "The cosine.", StrictMath::cos),
          real("TAN(radians)", "The tangent.", StrictMath::tan),
          real("COT(radians)", "The cotangent.", angle -> 1 / StrictMath.tan(angle)),
          real("ASIN(number)", "The arc sine.", StrictMath::asin),
          real("ACOS(number)", "The arc cosine.", StrictMath::acos),
          real("ATAN(number)", "The arc tangent.", StrictMath::atan),
          scalar("ATAN2(y, x)", "The angle of a point.")
              .form(ReturnTypes.FLOAT, FLOAT, FLOAT, StrictMath::atan2),
          real("SINH(number)", "The hyperbolic sine.", StrictMath::sinh),
          real("COSH(number)", "The hyperbolic cosine.", StrictMath::cosh),
          real("TANH(number)", "The hyperbolic tangent.", StrictMath::tanh),
          real(
              "ASINH(number)",
              "The inverse hyperbolic sine.",
              x ->
                  Math.copySign(
                      StrictMath.log1p(
                          Math.abs(x) + Math.abs(x) * (Math.abs(x) / (1 + StrictMath.hypot(1, x)))),
                      x)),
          real(
              "ACOSH(number)",
              "The inverse hyperbolic cosine.",
              x -> StrictMath.log(x + StrictMath.sqrt(x + 1) * StrictMath.sqrt(x - 1))),
          real(
              "ATANH(number)",
              "The inverse hyperbolic tangent.",
              x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2),
          scalar(
                  "HAVERSINE(lat1, lon1, lat2, lon2)",
                  "The kilometres between two points of the globe, given in degrees.")
              .form(ReturnTypes.FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, NumericFunctions::greatCircle),
          scalar("REGR_VALX(y, x)", "x, or NULL if y is NULL.")
              .form(ReturnTypes.FLOAT, FLOAT, FLOAT, (_, x) -> x),
          scalar("REGR_VALY(y, x)", "y, or NULL if x is NULL.")
              .form(ReturnTypes.FLOAT, FLOAT, FLOAT, (y, _) -> y));

  private NumericFunctions() {}

  private static ScalarDeclaration real(
      String signature, String doc, DoubleUnaryOperator function) {
    return scalar(signature, doc)
        .form(
            ReturnTypes.FLOAT,
            FLOAT,
            number -> {
              double result = function.applyAsDouble(number);
              if (Double.isNaN(result) && Double.isFinite(number)) {
                throw outsideDomain(number);
              }
              return result;
            });
  }

  private static ScalarDeclaration rounding(String signature, String doc, RoundingMode mode) {
    return scalar(signature, doc)
        .form(
            NumericFunctions::roundedType,
            EXACT,
            PLACES,
            (number, places) -> round(number, places, mode))
        .form(ReturnTypes.FLOAT, FLOAT, PLACES, (number, places) -> round(number, places, mode));
  }

  private static SqlType roundedType(List<Operand> arguments) {
    SqlType type = arguments.getFirst().type();
    int scale =
        arguments.get(1).constantValue() instanceof Long places
            ? Math.clamp(places, 0, type.scale())
            : type.scale();
    return Types.exact(
        scale == type.scale() && scale > 0 ? type.wholeDigits() + 1 : SqlType.MAX_PRECISION, scale);
  }

  private static Number round(Number number, long places, RoundingMode mode) {
    if ((number instanceof Long && places >= 0) || !Double.isFinite(number.doubleValue())) {
      return number;
    }
    int scale = Math.clamp(places, -MAX_PLACES, MAX_PLACES);
    return number instanceof Double real
        ? (Number) roundFloat(real, scale, mode)
        : Numbers.decimal(number).setScale(scale, mode);
  }

  /** Scales in binary, as Snowflake does. So 1.005, which is held as a little less, rounds to 1. */
  private static double roundFloat(double number, int places, RoundingMode mode) {
    double factor = StrictMath.pow(10, Math.abs(places));
    double scaled = places < 0 ? number / factor : number * factor;
    if (!(Math.abs(scaled) < FIRST_FLOAT_WITHOUT_FRACTION)) {
      return number;
    }
    double whole = new BigDecimal(scaled).setScale(0, mode).doubleValue();
    return whole == 0 ? 0 : places < 0 ? whole * factor : whole / factor;
  }

  private static double greatCircle(double lat1, double lon1, double lat2, double lon2) {
    double north = StrictMath.sin(Math.toRadians(lat2 - lat1) / 2);
    double east = StrictMath.sin(Math.toRadians(lon2 - lon1) / 2);
    double chord =
        north * north
            + StrictMath.cos(Math.toRadians(lat1))
                * StrictMath.cos(Math.toRadians(lat2))
                * east
                * east;
    return 2 * EARTH_RADIUS_KM * StrictMath.asin(Math.min(1, StrictMath.sqrt(chord)));
  }

  private static RoundingMode mode(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "HALF_AWAY_FROM_ZERO" -> RoundingMode.HALF_UP;
      case "HALF_TO_EVEN" -> RoundingMode.HALF_EVEN;
      default -> throw ErrorCode.COMPILATION.error("Invalid rounding mode '" + name + "'");
    };
  }

  private static double logarithm(double number) {
    if (number <= 0) {
      throw outsideDomain(number);
    }
    return StrictMath.log(number);
  }

  private static double logarithm(double base, double number) {
    if (base == 1) {
      throw outsideDomain(base);
    }
    return base == 10 && number > 0
        ? StrictMath.log10(number)
        : logarithm(number) / logarithm(base);
  }

  private static BigDecimal factorial(long number) {
    if (number < 0 || number > MAX_FACTORIAL) {
      throw Numbers.outOfRange(Long.toString(number));
    }
    return LongStream.rangeClosed(2, number)
        .mapToObj(BigDecimal::valueOf)
        .reduce(BigDecimal.ONE, BigDecimal::multiply);
  }

  private static long bucket(double number, double least, double most, long buckets) {
    if (buckets < 1 || least >= most) {
      throw ErrorCode.EXECUTION.error(
          "WIDTH_BUCKET needs a positive number of buckets, and a least value below the most");
    }
    return (long)
        Math.clamp(Math.floor((number - least) * buckets / (most - least)) + 1, 0, buckets + 1.0);
  }

  private static SqlException outsideDomain(double number) {
    return ErrorCode.EXECUTION.error(
        "Invalid floating point operation on " + Numbers.floatText(number));
  }
}
