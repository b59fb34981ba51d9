package dev.freshet.query.function.aggregate;

import static dev.freshet.query.function.aggregate.Accumulators.collecting;
import static dev.freshet.query.function.aggregate.AggregateFunctions.over;
import static dev.freshet.query.function.declare.AggregateDeclaration.aggregate;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionDeclaration;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.text.HashFunctions;
import dev.freshet.value.Bytes;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Sets of values that are kept to be counted or compared later. Their bytes are not Snowflake's.
 */
public final class SketchFunctions {
  private static final int BUCKET = 32_768;
  private static final int MOST_HASHES = 1024;
  private static final String MINHASH = "minhash";

  public static final List<FunctionDeclaration> ALL =
      List.of(
          aggregate(
              "HLL_ACCUMULATE(value, ...)",
              "The state from which distinct values can be counted later. Its bytes are not"
                  + " Snowflake's.",
              arguments ->
                  new BoundAggregate(
                      SqlType.BINARY,
                      List.of(hashOf(arguments)),
                      () ->
                          collecting(
                              hashes -> packed(hashes.stream().mapToLong(Long.class::cast))))),
          aggregate(
              "HLL_COMBINE(state)",
              "Several such states as one.",
              arguments ->
                  over(
                      FunctionParameter.BINARY,
                      arguments,
                      SqlType.BINARY,
                      () ->
                          collecting(states ->
                              packed(
                                  states.stream()
                                      .flatMapToLong(state -> unpacked((Bytes) state)))))),
          scalar("HLL_ESTIMATE(state)", "The exact number of distinct values behind a state.")
              .form(ReturnTypes.COUNT, FunctionParameter.BINARY, state -> unpacked(state).count()),
          scalar("BITMAP_BUCKET_NUMBER(number)", "Which bitmap of 32,768 bits holds a number.")
              .form(
                  ReturnTypes.COUNT,
                  FunctionParameter.INTEGER,
                  number -> number > 0 ? (number - 1) / BUCKET + 1 : number / BUCKET),
          scalar("BITMAP_BIT_POSITION(number)", "A number's place in its bitmap.")
              .form(
                  ReturnTypes.COUNT,
                  FunctionParameter.INTEGER,
                  number -> (number > 0 ? number - 1 : -number) % BUCKET),
          aggregate(
              "BITMAP_CONSTRUCT_AGG(position)",
              "A bitmap with the given bits set. Its bytes are not Snowflake's.",
              arguments ->
                  over(
                      FunctionParameter.INTEGER,
                      arguments,
                      SqlType.BINARY,
                      () -> collecting(SketchFunctions::bitmap))),
          aggregate(
              "BITMAP_OR_AGG(bitmap)",
              "The bits that are set in any of the bitmaps.",
              arguments ->
                  over(
                      FunctionParameter.BINARY,
                      arguments,
                      SqlType.BINARY,
                      () -> Accumulators.reducing(SketchFunctions::either))),
          scalar("BITMAP_COUNT(bitmap)", "How many bits of a bitmap are set.")
              .form(
                  ReturnTypes.COUNT,
                  FunctionParameter.BINARY,
                  bitmap -> BitSet.valueOf(bitmap.toArray()).cardinality()),
          aggregate(
              "MINHASH(k, value, ...)",
              "A signature of the values, of k hashes. The numbers are not Snowflake's.",
              SketchFunctions::minhash),
          aggregate(
              "MINHASH_COMBINE(state)",
              "Several such signatures as one.",
              arguments ->
                  over(
                      FunctionParameter.OBJECT,
                      arguments,
                      SqlType.OBJECT,
                      () -> Accumulators.reducing(SketchFunctions::least))),
          aggregate(
                  "APPROXIMATE_SIMILARITY(state)",
                  "An estimate of the share of values that the sets behind some signatures have in"
                      + " common.",
                  arguments ->
                      over(
                          FunctionParameter.OBJECT,
                          arguments,
                          SqlType.FLOAT,
                          () -> collecting(SketchFunctions::similarity)))
              .alias("APPROXIMATE_JACCARD_INDEX"));

  private SketchFunctions() {}

  /** NULL if any argument is, since such a row is not counted. */
  private static Operand hashOf(List<Operand> arguments) {
    return requireNonNull(
        new Overload(
                ReturnTypes.type(HashFunctions.HASH),
                Collections.nCopies(arguments.size(), FunctionParameter.ANY),
                HashFunctions::hash)
            .bind(arguments));
  }

  private static Bytes packed(LongStream hashes) {
    long[] distinct = hashes.distinct().sorted().toArray();
    ByteBuffer bytes = ByteBuffer.allocate(distinct.length * Long.BYTES);
    bytes.asLongBuffer().put(distinct);
    return Bytes.of(bytes.array());
  }

  private static LongStream unpacked(Bytes state) {
    if (state.length() % Long.BYTES != 0) {
      throw SqlException.unsupported("an HLL state that Freshet did not make");
    }
    return LongStream.generate(ByteBuffer.wrap(state.toArray())::getLong)
        .limit(state.length() / Long.BYTES);
  }

  private static Bytes bitmap(List<Object> positions) {
    var bits = new BitSet();
    for (Object position : positions) {
      long bit = (Long) position;
      if (bit < 0 || bit >= BUCKET) {
        throw Numbers.outOfRange(position.toString());
      }
      bits.set((int) bit);
    }
    return Bytes.of(bits.toByteArray());
  }

  private static Bytes either(Object first, Object second) {
    BitSet bits = BitSet.valueOf(((Bytes) first).toArray());
    bits.or(BitSet.valueOf(((Bytes) second).toArray()));
    return Bytes.of(bits.toByteArray());
  }

  private static BoundAggregate minhash(List<Operand> arguments) {
    int k = ConstantArguments.positive("MINHASH", arguments, 0);
    if (k > MOST_HASHES) {
      throw ErrorCode.INVALID_VALUE.error("MINHASH takes at most " + MOST_HASHES + " hashes.");
    }
    Operand signature =
        Operators.strict(
            SqlType.OBJECT,
            hashOf(arguments.subList(1, arguments.size())),
            hash -> signature(new SplittableRandom((Long) hash).longs(k, 0, Long.MAX_VALUE)));
    return new BoundAggregate(
        SqlType.OBJECT, List.of(signature), () -> Accumulators.reducing(SketchFunctions::least));
  }

  private static VariantObject signature(LongStream hashes) {
    return VariantObject.of(
        Map.of("state", VariantArray.of(hashes.boxed().toList()), "type", MINHASH, "version", 1L));
  }

  private static VariantObject least(Object first, Object second) {
    List<long[]> both = hashesOf(List.of(first, second));
    return signature(
        IntStream.range(0, both.getFirst().length)
            .mapToLong(i -> Math.min(both.getFirst()[i], both.getLast()[i])));
  }

  private static @Nullable Double similarity(List<Object> states) {
    if (states.isEmpty()) {
      return null;
    }
    List<long[]> all = hashesOf(states);
    long[] first = all.getFirst();
    return (double)
            IntStream.range(0, first.length)
                .filter(i -> all.stream().allMatch(other -> other[i] == first[i]))
                .count()
        / first.length;
  }

  private static List<long[]> hashesOf(List<Object> states) {
    List<long[]> all = new ArrayList<>();
    for (Object state : states) {
      List<@Nullable Object> entries = EstimateFunctions.entriesOf(state, MINHASH).toList();
      if (!entries.stream().allMatch(Long.class::isInstance)
          || (!all.isEmpty() && all.getFirst().length != entries.size())) {
        throw EstimateFunctions.invalidState(MINHASH);
      }
      all.add(entries.stream().mapToLong(entry -> (Long) requireNonNull(entry)).toArray());
    }
    return all;
  }
}
