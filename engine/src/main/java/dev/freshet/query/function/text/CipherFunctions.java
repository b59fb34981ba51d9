package dev.freshet.query.function.text;

import static dev.freshet.query.function.declare.FunctionParameter.BINARY;
import static dev.freshet.query.function.declare.FunctionParameter.BYTES;
import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.datafile.Compression;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.query.function.declare.TextLimit;
import dev.freshet.value.Bytes;
import dev.freshet.value.Encoding;
import dev.freshet.value.VariantObject;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that encrypt and compress. */
public final class CipherFunctions {
  private static final Bytes NO_BYTES = Bytes.utf8("");
  private static final FunctionParameter<Bytes> AUTHENTICATED = BYTES.nullAs(NO_BYTES);
  private static final FunctionParameter<Bytes> OPTIONAL_BINARY = BINARY.nullAs(NO_BYTES);
  private static final FunctionParameter<Aes> METHOD =
      TEXT.orElse("AES-GCM").compiled(Aes.class, Aes::named);

  private static final List<ScalarDeclaration> DECRYPTERS =
      List.of(
          scalar(
                  "DECRYPT(binary, passphrase [, authenticated_data, method])",
                  "The bytes that ENCRYPT was given.")
              .form(
                  ReturnTypes.BINARY,
                  BINARY,
                  TEXT,
                  AUTHENTICATED,
                  METHOD,
                  CipherFunctions::decrypt),
          scalar(
                  "DECRYPT_RAW(binary, key, iv [, authenticated_data, method, tag])",
                  "The bytes that ENCRYPT_RAW was given.")
              .form(
                  ReturnTypes.BINARY,
                  BINARY,
                  BINARY,
                  OPTIONAL_BINARY,
                  OPTIONAL_BINARY,
                  METHOD,
                  OPTIONAL_BINARY,
                  (sealed, key, iv, authenticated, aes, tag) ->
                      aes.decrypt(sealed.concat(tag), key, iv, authenticated)));

  private static final List<ScalarDeclaration> OTHERS =
      List.of(
          scalar(
                  "ENCRYPT(value, passphrase [, authenticated_data, method])",
                  "Encrypts with AES, differently each time. Snowflake makes its key in another"
                      + " way, so only Freshet's DECRYPT reads the result.")
              .volatileResult()
              .form(
                  ReturnTypes.BINARY,
                  BYTES,
                  TEXT,
                  AUTHENTICATED,
                  METHOD,
                  ENVIRONMENT,
                  CipherFunctions::encrypt),
          scalar(
                  "ENCRYPT_RAW(binary, key, iv [, authenticated_data, method])",
                  "Encrypts with AES, and gives an object of the iv, the ciphertext and the tag. A"
                      + " NULL iv is drawn at random.")
              .volatileResult()
              .form(
                  ReturnTypes.VARIANT,
                  BINARY,
                  BINARY,
                  OPTIONAL_BINARY,
                  OPTIONAL_BINARY,
                  METHOD,
                  ENVIRONMENT,
                  CipherFunctions::encryptRaw),
          scalar(
                  "COMPRESS(value, method)",
                  "Packs with 'SNAPPY', 'ZLIB', 'ZSTD' or 'BZ2'. A level is ignored, and the bytes"
                      + " may differ from Snowflake's.")
              .form(ReturnTypes.BINARY, BYTES, TEXT, CipherFunctions::compress),
          scalar("DECOMPRESS_BINARY(binary, method)", "The bytes that COMPRESS was given.")
              .form(ReturnTypes.BINARY, BINARY, TEXT, CipherFunctions::decompress),
          scalar("DECOMPRESS_STRING(binary, method)", "The text that COMPRESS was given.")
              .form(
                  ReturnTypes.TEXT,
                  BINARY,
                  TEXT,
                  (packed, method) -> Encoding.UTF8.encode(decompress(packed, method))));

  public static final List<ScalarDeclaration> ALL =
      Stream.of(OTHERS, DECRYPTERS, DECRYPTERS.stream().map(ScalarDeclaration::tryForm).toList())
          .flatMap(List::stream)
          .toList();

  private CipherFunctions() {}

  private static Bytes encrypt(
      Bytes value, String passphrase, Bytes authenticated, Aes aes, Environment environment) {
    Bytes iv = aes.newIv(environment.random());
    return iv.concat(aes.encrypt(value, keyOf(passphrase), iv, authenticated));
  }

  private static Bytes decrypt(Bytes sealed, String passphrase, Bytes authenticated, Aes aes) {
    int split = Math.min(aes.ivLength(), sealed.length());
    return aes.decrypt(
        sealed.slice(split, sealed.length()),
        keyOf(passphrase),
        sealed.slice(0, split),
        authenticated);
  }

  private static Bytes keyOf(String passphrase) {
    return Bytes.of(HashFunctions.digest("SHA-256", Bytes.utf8(passphrase)));
  }

  private static VariantObject encryptRaw(
      Bytes value,
      Bytes key,
      Bytes givenIv,
      Bytes authenticated,
      Aes aes,
      Environment environment) {
    Bytes iv = givenIv.length() == 0 ? aes.newIv(environment.random()) : givenIv;
    Bytes sealed = aes.encrypt(value, key, iv, authenticated);
    int split = sealed.length() - aes.tagLength();
    Map<String, Object> parts =
        new HashMap<>(Map.of("iv", iv, "ciphertext", sealed.slice(0, split)));
    if (aes.tagLength() > 0) {
      parts.put("tag", sealed.slice(split, sealed.length()));
    }
    return VariantObject.of(parts);
  }

  private static Bytes compress(Bytes value, String method) {
    Compression stream = streamOf(method);
    if (stream != null) {
      return Bytes.of(stream.pack(value.toArray()));
    }
    var snappy = new SnappyCompressor();
    byte[] packed = new byte[snappy.maxCompressedLength(value.length())];
    int length = snappy.compress(value.toArray(), 0, value.length(), packed, 0, packed.length);
    return Bytes.of(packed).slice(0, length);
  }

  private static Bytes decompress(Bytes packed, String method) {
    Compression stream = streamOf(method);
    if (stream != null) {
      return Bytes.of(stream.unpack(packed.toArray()));
    }
    try {
      byte[] value =
          new byte[TextLimit.check(SnappyDecompressor.getUncompressedLength(packed.toArray(), 0))];
      new SnappyDecompressor()
          .decompress(packed.toArray(), 0, packed.length(), value, 0, value.length);
      return Bytes.of(value);
    } catch (MalformedInputException | IllegalArgumentException _) {
      throw ErrorCode.BAD_BINARY.error(
          "Invalid data encountered during decompression with SNAPPY.");
    }
  }

  /** Null for SNAPPY, which packs a block and not a stream. */
  private static @Nullable Compression streamOf(String method) {
    return switch (method.toUpperCase(Locale.ROOT).replaceFirst("\\(\\d+\\)$", "")) {
      case "SNAPPY" -> null;
      case "ZLIB" -> Compression.DEFLATE;
      case "ZSTD" -> Compression.ZSTD;
      case "BZ2" -> Compression.BZ2;
      default -> throw ErrorCode.INVALID_VALUE.error("Unknown compression method '" + method + "'");
    };
  }
}
