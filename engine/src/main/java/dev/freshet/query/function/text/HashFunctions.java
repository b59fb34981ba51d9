package dev.freshet.query.function.text;

import static dev.freshet.query.function.declare.FunctionParameter.BYTES;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.CodePoints;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Bytes;
import dev.freshet.value.Encoding;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Digests and encodings. */
public final class HashFunctions {
  public static final SqlType HASH = SqlType.number(19, 0);

  private static final FunctionParameter<String> SHA2_SIZE =
      INTEGER.orElse(256L).compiled(String.class, HashFunctions::sha2);

  private static final String BASE64_SIGNS = "+/=";
  private static final FunctionParameter<String> ALPHABET =
      TEXT.orElse("").compiled(String.class, HashFunctions::alphabet);

  private static final List<ScalarDeclaration> ENCODERS =
      List.of(
          scalar("MD5(text)", "The MD5 digest, in hex.")
              .alias("MD5_HEX")
              .form(ReturnTypes.type(SqlType.text(32)), BYTES, bytes -> hex("MD5", bytes)),
          scalar("MD5_BINARY(text)", "The MD5 digest.")
              .form(ReturnTypes.BINARY, BYTES, bytes -> Bytes.of(digest("MD5", bytes))),
          scalar("MD5_NUMBER_UPPER64(text)", "The first half of the MD5 digest, as a number.")
              .form(
                  ReturnTypes.INTEGER,
                  BYTES,
                  bytes -> new BigInteger(1, digest("MD5", bytes), 0, 8)),
          scalar("MD5_NUMBER_LOWER64(text)", "The second half of the MD5 digest, as a number.")
              .form(
                  ReturnTypes.INTEGER,
                  BYTES,
                  bytes -> new BigInteger(1, digest("MD5", bytes), 8, 8)),
          scalar("SHA1(text)", "The SHA-1 digest, in hex.")
              .alias("SHA1_HEX")
              .form(ReturnTypes.type(SqlType.text(40)), BYTES, bytes -> hex("SHA-1", bytes)),
          scalar("SHA1_BINARY(text)", "The SHA-1 digest.")
              .form(ReturnTypes.BINARY, BYTES, bytes -> Bytes.of(digest("SHA-1", bytes))),
          scalar("SHA2(text [, bits])", "The SHA-2 digest of 224, 256, 384 or 512 bits, in hex.")
              .alias("SHA2_HEX")
              .form(
                  ReturnTypes.type(SqlType.text(128)),
                  BYTES,
                  SHA2_SIZE,
                  (bytes, algorithm) -> hex(algorithm, bytes)),
          scalar("SHA2_BINARY(text [, bits])", "The SHA-2 digest.")
              .form(
                  ReturnTypes.BINARY,
                  BYTES,
                  SHA2_SIZE,
                  (bytes, algorithm) -> Bytes.of(digest(algorithm, bytes))),
          scalar(
                  "HASH(value, ...)",
                  "A 64-bit hash that is never NULL. Equal values hash alike, but the numbers are"
                      + " not Snowflake's.")
              .binder(HashFunctions::hashOf),
          scalar(
                  "HEX_ENCODE(text [, upper_case])",
                  "The bytes in hex, with lower-case letters if the second argument is 0.")
              .form(
                  ReturnTypes.TEXT,
                  BYTES,
                  INTEGER.orElse(1L),
                  (bytes, upperCase) ->
                      upperCase == 0
                          ? bytes.toString().toLowerCase(Locale.ROOT)
                          : bytes.toString()),
          scalar(
                  "BASE64_ENCODE(text [, line_length, alphabet])",
                  "The bytes in Base64. An alphabet's characters stand in for `+`, `/` and `=`.")
              .form(
                  ReturnTypes.TEXT,
                  BYTES,
                  INTEGER.orElse(0L),
                  ALPHABET,
                  (bytes, lineLength, alphabet) ->
                      lines(
                          CodePoints.translate(
                              Encoding.BASE64.encode(bytes), BASE64_SIGNS, alphabet),
                          lineLength)));

  private static final List<ScalarDeclaration> DECODERS =
      List.of(
          scalar("HEX_DECODE_STRING(hex)", "The text that hex digits spell.")
              .form(
                  ReturnTypes.TEXT, TEXT, text -> Encoding.UTF8.encode(Encoding.HEX.decode(text))),
          scalar("HEX_DECODE_BINARY(hex)", "The bytes that hex digits spell.")
              .form(ReturnTypes.BINARY, TEXT, Encoding.HEX::decode),
          scalar("BASE64_DECODE_STRING(base64 [, alphabet])", "The text that Base64 spells.")
              .form(
                  ReturnTypes.TEXT,
                  TEXT,
                  ALPHABET,
                  (text, alphabet) -> Encoding.UTF8.encode(fromBase64(text, alphabet))),
          scalar("BASE64_DECODE_BINARY(base64 [, alphabet])", "The bytes that Base64 spells.")
              .form(ReturnTypes.BINARY, TEXT, ALPHABET, HashFunctions::fromBase64));

  public static final List<ScalarDeclaration> ALL =
      Stream.of(ENCODERS, DECODERS, DECODERS.stream().map(ScalarDeclaration::tryForm).toList())
          .flatMap(List::stream)
          .toList();

  private HashFunctions() {}

  public static long hash(@Nullable Object[] values) {
    List<@Nullable Object> keys = new ArrayList<>();
    for (Object value : values) {
      keys.add(value == JsonNull.INSTANCE ? value : Values.key(value));
    }
    return ByteBuffer.wrap(digest("MD5", Bytes.utf8(spelling(keys)))).getLong();
  }

  public static byte[] digest(String algorithm, Bytes bytes) {
    try {
      return MessageDigest.getInstance(algorithm).digest(bytes.toArray());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime has " + algorithm, e);
    }
  }

  /** Times are spelled in full, since JSON shows only their milliseconds. */
  private static String spelling(List<@Nullable Object> keys) {
    return keys.stream()
        .map(key -> key instanceof String text ? text.length() + "'" + text : String.valueOf(key))
        .collect(joining(","));
  }

  private static Operand hashOf(List<Operand> arguments) {
    Evaluator[] sources = Operators.evaluators(arguments);
    return new Operand(
        HASH, (row, environment) -> hash(Operators.evaluateAll(sources, row, environment)));
  }

  private static String hex(String algorithm, Bytes bytes) {
    return HexFormat.of().formatHex(digest(algorithm, bytes));
  }

  private static String sha2(long bits) {
    if (!List.of(224L, 256L, 384L, 512L).contains(bits)) {
      throw ErrorCode.COMPILATION.error(
          "Invalid digest size " + bits + ": must be 224, 256, 384 or 512");
    }
    return "SHA-" + bits;
  }

  private static String alphabet(String given) {
    String all = given + BASE64_SIGNS.substring(Math.min(given.length(), BASE64_SIGNS.length()));
    if (!all.matches("[\\p{ASCII}&&[^\\p{Alnum}]]{3}")
        || all.chars().distinct().count() < all.length()) {
      throw ErrorCode.INVALID_VALUE.error(
          "Invalid Base64 alphabet '" + given + "': it takes up to three different signs.");
    }
    return all;
  }

  private static Bytes fromBase64(String text, String alphabet) {
    return Encoding.BASE64.decode(CodePoints.translate(text, alphabet, BASE64_SIGNS));
  }

  private static String lines(String text, long length) {
    return length <= 0 || length >= text.length()
        ? text
        : text.replaceAll("(.{" + length + "})(?!$)", "$1\n");
  }
}
