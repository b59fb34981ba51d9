package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.BINARY;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Bytes;
import dev.freshet.value.Numbers;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;

/** Functions of the bits of binary values, and of whole numbers in two's complement. */
public final class BitFunctions {
  private static final int WIDTH = 128;

  private static final FunctionParameter<BigInteger> BITS =
      FunctionParameter.WHOLE.compiled(BigInteger.class, BitFunctions::bits);

  private static final FunctionParameter<Integer> PLACE =
      FunctionParameter.INTEGER.compiled(Integer.class, BitFunctions::place);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          pairwise("AND", "The bits that are set in both.", BigInteger::and),
          pairwise("OR", "The bits that are set in either.", BigInteger::or),
          pairwise("XOR", "The bits that are set in just one.", BigInteger::xor),
          scalar("BITNOT(number)", "Every bit flipped.")
              .alias("BIT_NOT")
              .form(ReturnTypes.INTEGER, BITS, BigInteger::not)
              .form(ReturnTypes.BINARY, BINARY, bytes -> asWide(bytes, unsigned(bytes).not())),
          scalar("BITSHIFTLEFT(number, places)", "The bits moved up.")
              .alias("BIT_SHIFTLEFT")
              .form(ReturnTypes.INTEGER, BITS, PLACE, BigInteger::shiftLeft)
              .form(
                  ReturnTypes.BINARY,
                  BINARY,
                  PLACE,
                  (bytes, places) -> asWide(bytes, unsigned(bytes).shiftLeft(places))),
          scalar("BITSHIFTRIGHT(number, places)", "The bits moved down, keeping the sign.")
              .alias("BIT_SHIFTRIGHT")
              .form(ReturnTypes.INTEGER, BITS, PLACE, BigInteger::shiftRight)
              .form(
                  ReturnTypes.BINARY,
                  BINARY,
                  PLACE,
                  (bytes, places) -> asWide(bytes, unsigned(bytes).shiftRight(places))),
          scalar("GETBIT(number, place)", "One bit, counted from 0 at the lowest.")
              .form(ReturnTypes.COUNT, BITS, PLACE, (bits, place) -> bits.testBit(place) ? 1 : 0));

  private BitFunctions() {}

  public static BigInteger bits(Object number) {
    return Numbers.decimal((Number) number).toBigInteger();
  }

  private static ScalarDeclaration pairwise(
      String name, String doc, BinaryOperator<BigInteger> operator) {
    return scalar("BIT" + name + "(a, b [, padded_side])", doc)
        .alias("BIT_" + name)
        .form(ReturnTypes.INTEGER, BITS, BITS, operator::apply)
        .form(
            ReturnTypes.BINARY,
            BINARY,
            BINARY,
            FunctionParameter.TEXT.orElse(""),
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
