package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.EXACT;
import static dev.freshet.query.function.declare.FunctionParameter.FLOAT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.query.function.declare.TextLimit;
import dev.freshet.query.function.text.HashFunctions;
import dev.freshet.value.Bytes;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Random values and counters. The same seed gives the same values, though not Snowflake's. */
public final class GeneratorFunctions {
  private static final SqlType SIGNED_64_BITS = SqlType.number(19, 0);
  private static final int MOST_ZIPF_VALUES = 1_000_000;
  private static final String LETTERS_AND_DIGITS =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  /** A generator expression, such as RANDOM(). Equal values give equal draws. */
  private static final FunctionParameter<Number> SEED = FunctionParameter.WHOLE;

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar("RANDOM([seed])", "A random 64-bit integer.")
              .volatileResult()
              .binder(arguments ->
                  arguments.isEmpty()
                      ? new Operand(
                          SIGNED_64_BITS, (_, environment) -> environment.random().nextLong())
                      : seededRandom(arguments)),
          scalar(
                  "UNIFORM(least, most, generator)",
                  "A number spread evenly between two bounds, both included.")
              .binder(GeneratorFunctions::uniformBetweenConstants)
              .form(
                  arguments -> Types.common(arguments.get(0).type(), arguments.get(1).type()),
                  EXACT,
                  EXACT,
                  SEED,
                  GeneratorFunctions::uniform)
              .form(
                  ReturnTypes.FLOAT,
                  FLOAT,
                  FLOAT,
                  SEED,
                  (least, most, seed) ->
                      least + (most - least) * new Draws(seed.longValue()).nextDouble()),
          scalar("NORMAL(mean, deviation, generator)", "A number with a normal distribution.")
              .form(
                  ReturnTypes.FLOAT,
                  FLOAT,
                  FLOAT,
                  SEED,
                  (mean, deviation, seed) -> mean + deviation * random(seed).nextGaussian()),
          scalar(
                  "ZIPF(exponent, most, generator)",
                  "A whole number from 1 up, of which the small ones are the likeliest.")
              .binder(GeneratorFunctions::zipf),
          scalar("RANDSTR(length, generator)", "A random text of letters and digits.")
              .form(ReturnTypes.TEXT, INTEGER, SEED, GeneratorFunctions::randomText),
          scalar(
                  "UUID_STRING([namespace, name])",
                  "A random UUID, or the one for a name in a namespace.")
              .volatileResult()
              .form(
                  ReturnTypes.type(SqlType.text(36)),
                  ENVIRONMENT,
                  environment ->
                      uuid(environment.random().nextLong(), environment.random().nextLong(), 4))
              .form(ReturnTypes.type(SqlType.text(36)), TEXT, TEXT, GeneratorFunctions::namedUuid),
          sequence("SEQ1([signed])", Byte.SIZE),
          sequence("SEQ2([signed])", Short.SIZE),
          sequence("SEQ4([signed])", Integer.SIZE),
          sequence("SEQ8([signed])", Long.SIZE));

  private GeneratorFunctions() {}

  private static ScalarDeclaration sequence(String signature, int bits) {
    ScalarDeclaration function =
        scalar(signature, "A counter from 0 that wraps around at " + bits + " bits.")
            .volatileResult();
    return function.binder(arguments -> {
      boolean signed =
          !arguments.isEmpty()
              && ConstantArguments.integer(function.signature().name(), arguments, 0) != 0;
      int unused = Long.SIZE - bits;
      return series(() ->
          LongStream.iterate(0, n -> n + 1)
              .map(n -> signed ? (n << unused) >> unused : n & (Long.MAX_VALUE >>> unused)));
    });
  }

  private static Operand seededRandom(List<Operand> arguments) {
    Number seed = (Number) ConstantArguments.value("RANDOM", arguments, 0, SqlType.INTEGER);
    return series(() -> random(seed).longs());
  }

  /** A call that gives the next of some values each time, starting afresh in each statement. */
  private static Operand series(Supplier<LongStream> values) {
    Supplier<PrimitiveIterator.OfLong> start = () -> values.get().iterator();
    return new Operand(
        SIGNED_64_BITS, (_, environment) -> environment.statementState(start, start).nextLong());
  }

  private static RandomGenerator random(Number seed) {
    return new SplittableRandom(seed.longValue());
  }

  /** The usual call, which feeds make for most values of most rows. */
  private static @Nullable Operand uniformBetweenConstants(List<Operand> arguments) {
    Operand seed = arguments.getLast();
    if (!(arguments.get(0).constantValue() instanceof Long low
            && arguments.get(1).constantValue() instanceof Long high)
        || low > high
        || high - low + 1 <= 0
        || !seed.type().equals(SIGNED_64_BITS)
        || ConstantFolding.isFolded(seed)
        || arguments.stream().anyMatch(argument -> argument.type().kind() != SqlType.Kind.NUMBER)) {
      return null;
    }
    long count = high - low + 1;
    long least = low;
    return new Operand(
        Types.common(arguments.get(0).type(), arguments.get(1).type()),
        (row, environment) ->
            seed.evaluate(row, environment) instanceof Number value
                ? least + new Draws(value.longValue()).nextLong(count)
                : null);
  }

  private static Number uniform(Number least, Number most, Number seed) {
    if (Numbers.compare(least, most) > 0) {
      throw ErrorCode.COMPILATION.error(
          "The lower bound of UNIFORM must not be above the upper bound");
    }
    if (least instanceof Long low && most instanceof Long high) {
      return low + random(seed).nextLong(Math.incrementExact(Math.subtractExact(high, low)));
    }
    BigDecimal from = Numbers.decimal(least);
    BigDecimal width = Numbers.decimal(most).subtract(from);
    long steps = random(seed).nextLong(width.unscaledValue().add(BigInteger.ONE).longValueExact());
    return from.add(BigDecimal.valueOf(steps, width.scale()));
  }

  private static @Nullable Operand zipf(List<Operand> arguments) {
    double exponent = (Double) ConstantArguments.value("ZIPF", arguments, 0, SqlType.FLOAT);
    int most = ConstantArguments.positive("ZIPF", arguments, 1);
    if (most > MOST_ZIPF_VALUES) {
      throw SqlException.unsupported("ZIPF over more than " + MOST_ZIPF_VALUES + " values");
    }
    double[] totals = new double[most];
    for (int i = 0; i < most; i++) {
      totals[i] = (i == 0 ? 0 : totals[i - 1]) + StrictMath.pow(i + 1, -exponent);
    }
    return Overload.of(
            ReturnTypes.INTEGER,
            SEED,
            seed -> {
              int found = Arrays.binarySearch(totals, random(seed).nextDouble() * totals[most - 1]);
              return found < 0 ? -found : found + 1;
            })
        .bind(arguments.subList(2, 3));
  }

  private static String randomText(long length, Number seed) {
    return random(seed)
        .ints(TextLimit.check(length), 0, LETTERS_AND_DIGITS.length())
        .mapToObj(i -> LETTERS_AND_DIGITS.substring(i, i + 1))
        .collect(joining());
  }

  private static String namedUuid(String namespace, String name) {
    Bytes input = Bytes.fromHex(namespace.replace("-", "")).concat(Bytes.utf8(name));
    ByteBuffer digest = ByteBuffer.wrap(HashFunctions.digest("SHA-1", input));
    return uuid(digest.getLong(), digest.getLong(), 5);
  }

  private static String uuid(long high, long low, long version) {
    return new UUID((high & ~0xF000L) | (version << 12), (low & (-1L >>> 2)) | Long.MIN_VALUE)
        .toString();
  }
}
