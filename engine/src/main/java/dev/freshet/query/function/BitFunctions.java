package dev.freshet.query.function;

import static dev.freshet.query.function.Parameter.BINARY;
import static dev.freshet.query.function.Scalar.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.value.Bytes;
import dev.freshet.value.Numbers;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;

/** Functions of the bits of binary values, and of whole numbers in two's complement. */
final class BitFunctions {
  private static final int WIDTH = 128;

  private static final Parameter<BigInteger> BITS =
      Parameter.WHOLE.compiled(BigInteger.class, BitFunctions::bits);

  private static final Parameter<Integer> PLACE =
      Parameter.INTEGER.compiled(Integer.class, BitFunctions::place);

  static final List<Scalar> ALL =
      List.of(
          pairwise("AND", "The bits that are set in both.", BigInteger::and),
          pairwise("OR", "The bits that are set in either.", BigInteger::or),
          pairwise("XOR", "The bits that are set in just one.", BigInteger::xor),
          scalar("BITNOT(number)", "Every bit flipped.")
              .alias("BIT_NOT")
              .form(Returns.INTEGER, BITS, BigInteger::not)
              .form(Returns.BINARY, BINARY, bytes -> asWide(bytes, unsigned(bytes).not())),
          scalar("BITSHIFTLEFT(number, places)", "The bits moved up.")
              .alias("BIT_SHIFTLEFT")
              .form(Returns.INTEGER, BITS, PLACE, BigInteger::shiftLeft)
              .form(
                  Returns.BINARY,
                  BINARY,
                  PLACE,
                  (bytes, places) -> asWide(bytes, unsigned(bytes).shiftLeft(places))),
          scalar("BITSHIFTRIGHT(number, places)", "The bits moved down, keeping the sign.")
              .alias("BIT_SHIFTRIGHT")
              .form(Returns.INTEGER, BITS, PLACE, BigInteger::shiftRight)
              .form(
                  Returns.BINARY,
                  BINARY,
                  PLACE,
                  (bytes, places) -> asWide(bytes, unsigned(bytes).shiftRight(places))),
          scalar("GETBIT(number, place)", "One bit, counted from 0 at the lowest.")
              .form(Returns.COUNT, BITS, PLACE, (bits, place) -> bits.testBit(place) ? 1 : 0));

  private BitFunctions() {}

  static BigInteger bits(Object number) {
    return Numbers.decimal((Number) number).toBigInteger();
  }

  private static Scalar pairwise(String name, String doc, BinaryOperator<BigInteger> operator) {
    return scalar("BIT" + name + "(a, b [, padded_side])", doc)
        .alias("BIT_" + name)
        .form(Returns.INTEGER, BITS, BITS, operator::apply)
        .form(
            Returns.BINARY,
            BINARY,
            BINARY,
            Parameter.TEXT.orElse(""),
            (a, b, side) -> {
              if (a.length() != b.length() && !side.matches("(?i)LEFT|RIGHT")) {
                throw ErrorCode.EXECUTION.error(
                    "The lengths of two variable-sized fields do not match: first length %s, second length %s"
                        .formatted(a.length(), b.length()));
              }
              Bytes longer = a.length() > b.length() ? a : b;
              int step = side.equalsIgnoreCase("RIGHT") ? Byte.SIZE : 0;
              return asWide(
                  longer,
                  operator.apply(
                      unsigned(a).shiftLeft(step * (longer.length() - a.length())),
                      unsigned(b).shiftLeft(step * (longer.length() - b.length()))));
            });
  }

  private static BigInteger unsigned(Bytes bytes) {
    return new BigInteger(1, bytes.toArray());
  }

  /** The lowest bits, as many as a model has. */
  private static Bytes asWide(Bytes model, BigInteger bits) {
    byte[] all =
        bits.setBit(model.length() * Byte.SIZE)
            .clearBit(model.length() * Byte.SIZE + 1)
            .toByteArray();
    return Bytes.of(all).slice(all.length - model.length(), all.length);
  }

  private static int place(long place) {
    if (place < 0 || place >= WIDTH) {
      throw Numbers.outOfRange(Long.toString(place));
    }
    return (int) place;
  }
}
