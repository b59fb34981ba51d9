package dev.freshet.value;

import dev.freshet.diagnostic.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;

/** The ways in which bytes are written as text. */
public enum Encoding {
  HEX,
  BASE64,
  UTF8;

  public static Encoding named(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "HEX" -> HEX;
      case "BASE64" -> BASE64;
      case "UTF-8", "UTF8" -> UTF8;
      default ->
          throw ErrorCode.BAD_BINARY.error(
              "Invalid binary format string '" + name + "': Must be 'HEX', 'BASE64', or 'UTF-8'");
    };
  }

  public String encode(Bytes bytes) {
    return switch (this) {
      case HEX -> bytes.toString();
      case BASE64 -> Base64.getEncoder().encodeToString(bytes.toArray());
      case UTF8 -> utf8(bytes);
    };
  }

  public Bytes decode(String text) {
    return switch (this) {
      case HEX -> Bytes.fromHex(text);
      case BASE64 -> base64(text);
      case UTF8 -> Bytes.utf8(text);
    };
  }

  private static String utf8(Bytes bytes) {
    try {
      return StandardCharsets.UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(bytes.toArray()))
          .toString();
    } catch (CharacterCodingException e) {
      throw ErrorCode.BAD_BINARY.error("Invalid UTF8 detected while decoding '" + bytes + "'");
    }
  }

  private static Bytes base64(String text) {
    try {
      return Bytes.of(Base64.getDecoder().decode(text.replace("\n", "").replace("\r", "")));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.BAD_BINARY.error(
          "The following string is not a legal base64-encoded value: '" + text + "'");
    }
  }
}
