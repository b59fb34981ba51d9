package dev.freshet.catalog.setting;

import dev.freshet.diagnostic.ErrorCode;
import java.util.Locale;

/** The sizes of compute. Each is twice as fast, and twice as dear, as the one before. */
public enum WarehouseSize {
  XSMALL("X-Small", 1),
  SMALL("Small", 2),
  MEDIUM("Medium", 4),
  LARGE("Large", 8),
  XLARGE("X-Large", 16),
  XXLARGE("2X-Large", 32),
  XXXLARGE("3X-Large", 64),
  X4LARGE("4X-Large", 128),
  X5LARGE("5X-Large", 256),
  X6LARGE("6X-Large", 512);

  private final String label;
  private final int creditsPerHour;

  WarehouseSize(String label, int creditsPerHour) {
    this.label = label;
    this.creditsPerHour = creditsPerHour;
  }

  /** Reads any of Snowflake's spellings, such as XXLARGE, X2LARGE and '2X-Large'. */
  public static WarehouseSize parse(String text) {
    String wanted = squeezed(text).replaceFirst("^X(\\d)", "$1X");
    for (WarehouseSize size : values()) {
      if (size.name().equals(wanted) || squeezed(size.label).equals(wanted)) {
        return size;
      }
    }
    throw ErrorCode.INVALID_VALUE
        .error("invalid warehouse size '" + text + "'")
        .withHint("Use XSMALL, SMALL, MEDIUM, LARGE, XLARGE or a larger size.");
  }

  private static String squeezed(String text) {
    return text.replace("-", "").toUpperCase(Locale.ROOT);
  }

  public String label() {
    return label;
  }

  public int creditsPerHour() {
    return creditsPerHour;
  }
}
