package dev.freshet.value;

/**
 * A Snowflake type. SQL NULL is Java's null, and each {@link Kind} says which class holds its
 * values.
 *
 * @param precision the digits of a NUMBER, the length of a VARCHAR or BINARY, or else 0
 * @param scale the decimals of a NUMBER, the fractional digits of a time or timestamp, or else 0
 */
public record SqlType(Kind kind, int precision, int scale) {
  public static final int MAX_PRECISION = 38;
  public static final int MAX_TEXT_LENGTH = 16_777_216;

  public static final SqlType NULL = new SqlType(Kind.NULL, 0, 0);
  public static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, 0, 0);
  public static final SqlType INTEGER = number(MAX_PRECISION, 0);
  public static final SqlType FLOAT = new SqlType(Kind.FLOAT, 0, 0);
  public static final SqlType TEXT = text(MAX_TEXT_LENGTH);
  public static final SqlType BINARY = new SqlType(Kind.BINARY, MAX_TEXT_LENGTH / 2, 0);
  public static final SqlType DATE = new SqlType(Kind.DATE, 0, 0);
  public static final SqlType TIME = new SqlType(Kind.TIME, 0, 9);
  public static final SqlType TIMESTAMP_NTZ = new SqlType(Kind.TIMESTAMP_NTZ, 0, 9);
  public static final SqlType TIMESTAMP_LTZ = new SqlType(Kind.TIMESTAMP_LTZ, 0, 9);
  public static final SqlType TIMESTAMP_TZ = new SqlType(Kind.TIMESTAMP_TZ, 0, 9);
  public static final SqlType VARIANT = new SqlType(Kind.VARIANT, 0, 0);
  public static final SqlType OBJECT = new SqlType(Kind.OBJECT, 0, 0);
  public static final SqlType ARRAY = new SqlType(Kind.ARRAY, 0, 0);

  /** The families of types. */
  public enum Kind {
    /** The type of a bare NULL, which fits any other. */
    NULL,
    /** Held as {@code Boolean}. */
    BOOLEAN,
    /**
     * Held as {@code Long} if the scale is 0 and it fits, else as a {@code BigDecimal} of that
     * scale.
     */
    NUMBER,
    /** Held as {@code Double}. */
    FLOAT,
    /** Held as {@code String}. */
    TEXT,
    /** Held as {@code Bytes}. */
    BINARY,
    /** Held as {@code LocalDate}. */
    DATE,
    /** Held as {@code LocalTime}. */
    TIME,
    /** Held as {@code LocalDateTime}. */
    TIMESTAMP_NTZ,
    /** Held as {@code Instant}. */
    TIMESTAMP_LTZ,
    /** Held as {@code OffsetDateTime}. */
    TIMESTAMP_TZ,
    /** Held unwrapped: as a value of any other kind, or as {@code JsonNull}. */
    VARIANT,
    /** Held as {@code VariantObject}. */
    OBJECT,
    /** Held as {@code VariantArray}. */
    ARRAY
  }

  public static SqlType number(int precision, int scale) {
    return new SqlType(Kind.NUMBER, precision, scale);
  }

  public static SqlType text(int length) {
    return new SqlType(Kind.TEXT, length, 0);
  }

  /** The digits of a NUMBER that come before the point. */
  public int wholeDigits() {
    return precision - scale;
  }

  /** The most bytes that a VARCHAR or a BINARY holds. */
  public long byteLength() {
    return kind == Kind.TEXT
        ? Math.max(precision, Math.min(MAX_TEXT_LENGTH, 4L * precision))
        : precision;
  }

  /** Its kind as Snowflake names it to drivers. */
  public String internalName() {
    return switch (kind) {
      case NUMBER -> "FIXED";
      case FLOAT -> "REAL";
      case NULL -> "TEXT";
      default -> kind.name();
    };
  }

  public boolean isNumeric() {
    return kind == Kind.NUMBER || kind == Kind.FLOAT;
  }

  public boolean isTimestamp() {
    return kind == Kind.TIMESTAMP_NTZ || kind == Kind.TIMESTAMP_LTZ || kind == Kind.TIMESTAMP_TZ;
  }

  public boolean hasTimeOfDay() {
    return kind == Kind.TIME || isTimestamp();
  }

  public boolean isTemporal() {
    return kind == Kind.DATE || hasTimeOfDay();
  }

  public boolean isSemiStructured() {
    return kind == Kind.VARIANT || kind == Kind.OBJECT || kind == Kind.ARRAY;
  }

  /** The type as DESCRIBE prints it, which is also valid SQL. */
  @Override
  public String toString() {
    return switch (kind) {
      case NUMBER -> "NUMBER(" + precision + "," + scale + ")";
      case TEXT -> "VARCHAR(" + precision + ")";
      case BINARY -> "BINARY(" + precision + ")";
      case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> kind + "(" + scale + ")";
      default -> kind.name();
    };
  }
}
