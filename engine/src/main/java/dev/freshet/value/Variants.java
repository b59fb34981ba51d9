package dev.freshet.value;

import java.math.BigDecimal;
import java.time.ZoneId;

/** What a VARIANT holds. */
public final class Variants {
  private Variants() {}

  /** A value as a VARIANT holds it: an exact number loses its trailing zeros. */
  public static Object wrap(Object value) {
    return value instanceof BigDecimal decimal ? Numbers.shortest(decimal) : value;
  }

  /** The name that TYPEOF gives. */
  public static String typeOf(Object value) {
    return switch (value) {
      case JsonNull _ -> "NULL_VALUE";
      case String _ -> "VARCHAR";
      case Double _ -> "DOUBLE";
      case Long _ -> "INTEGER";
      case BigDecimal decimal -> decimal.scale() == 0 ? "INTEGER" : "DECIMAL";
      default -> Types.of(value).kind().name();
    };
  }

  /**
   * A string without its quotes, a date or time in its usual format, XML as it is, and the rest as
   * JSON.
   */
  public static String text(Object value, ZoneId zone) {
    return switch (value) {
      case String text -> text;
      case VariantObject element when Xml.isElement(element) -> Xml.write(element, zone);
      case VariantObject _, VariantArray _, JsonNull _ -> Json.write(value, zone);
      default -> Casts.text(value, zone);
    };
  }
}
