package dev.freshet.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Order, equality and display of values. */
public final class Values {
  /** Stands in for JSON's null as a key, since an enum's hash code differs between processes. */
  private record JsonNullKey() {}

  private record Exact(Object value) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Exact(Object its) && identical(value, its);
    }

    @Override
    public int hashCode() {
      return value.hashCode();
    }
  }

  private Values() {}

  /** Orders two values of one type, or any two inside VARIANT. */
  public static int compare(Object left, Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    }
    if (left instanceof String a && right instanceof String b) {
      return compareText(a, b);
    }
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b);
    }
    int byFamily =
        left.getClass() == right.getClass() ? 0 : Integer.compare(rank(left), rank(right));
    if (byFamily != 0) {
      return byFamily;
    }
    return switch (left) {
      case Number a -> Numbers.compare(a, (Number) right);
      case LocalDateTime a -> a.compareTo((LocalDateTime) right);
      case Instant a -> a.compareTo((Instant) right);
      case LocalDate a -> a.compareTo((LocalDate) right);
      case Boolean a -> a.compareTo((Boolean) right);
      case OffsetDateTime a -> OffsetDateTime.timeLineOrder().compare(a, (OffsetDateTime) right);
      case LocalTime a -> a.compareTo((LocalTime) right);
      case Bytes a -> a.compareTo((Bytes) right);
      case VariantArray a -> compareArrays(a, (VariantArray) right);
      case VariantObject a -> compareObjects(a, (VariantObject) right);
      default -> 0;
    };
  }

  /** Orders text by code point, which is also the order of its UTF-8 bytes. */
  public static int compareText(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  /**
   * A form of a value whose {@code equals} is SQL's, and whose hash code is the same in every run.
   */
  public static @Nullable Object key(@Nullable Object value) {
    if (value == null || value instanceof Long || value instanceof String) {
      return value;
    }
    return switch (value) {
      case BigDecimal decimal -> Numbers.shortest(decimal);
      case Double real when Double.isFinite(real) -> Numbers.shortest(BigDecimal.valueOf(real));
      case OffsetDateTime time -> time.withOffsetSameInstant(ZoneOffset.UTC);
      case JsonNull _ -> new JsonNullKey();
      default -> value;
    };
  }

  /** Whether two values are one and the same. Equal ones can differ in an offset from UTC. */
  public static boolean identical(@Nullable Object left, @Nullable Object right) {
    return left == right || (left != null && left.equals(right) && hasSameOffsets(left, right));
  }

  /** The same for each of the first values of two rows. */
  public static boolean identicalRows(
      @Nullable Object[] left, @Nullable Object[] right, int width) {
    for (int i = 0; i < width; i++) {
      if (!identical(left[i], right[i])) {
        return false;
      }
    }
    return true;
  }

  /** A form of a value whose {@code equals} is {@link #identical}. */
  public static @Nullable Object exactKey(@Nullable Object value) {
    return value instanceof VariantObject || value instanceof VariantArray
        ? new Exact(value)
        : value;
  }

  /** Of two values that are equal, and so have one shape. */
  private static boolean hasSameOffsets(@Nullable Object left, @Nullable Object right) {
    if (left instanceof VariantObject a && right instanceof VariantObject b) {
      return IntStream.range(0, a.size()).allMatch(i -> hasSameOffsets(a.valueAt(i), b.valueAt(i)));
    } else if (left instanceof VariantArray a && right instanceof VariantArray b) {
      return IntStream.range(0, a.size()).allMatch(i -> hasSameOffsets(a.get(i), b.get(i)));
    }
    return !(left instanceof OffsetDateTime) || left.equals(right);
  }

  /** A value as a result shows it. Semi-structured values are JSON on one line. */
  public static @Nullable String display(@Nullable Object value, SqlType type, ZoneId zone) {
    if (value == null) {
      return null;
    }
    if (type.isSemiStructured()) {
      return Xml.isElement(value) ? Xml.write(value, zone) : Json.write(value, zone);
    }
    return switch (value) {
      case Boolean truth -> truth ? "TRUE" : "FALSE";
      case Double real -> Numbers.floatDisplay(real);
      case Instant _, OffsetDateTime _ -> Casts.text(value, zone).replace("Z", "+0000");
      default -> Variants.text(value, zone);
    };
  }

  private static int compareArrays(VariantArray left, VariantArray right) {
    for (int i = 0; i < left.size() && i < right.size(); i++) {
      Object a = left.get(i);
      Object b = right.get(i);
      int order = a == null || b == null ? Boolean.compare(a == null, b == null) : compare(a, b);
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  private static int compareObjects(VariantObject left, VariantObject right) {
    for (int i = 0; i < left.size() && i < right.size(); i++) {
      int byKey = compareText(left.keyAt(i), right.keyAt(i));
      int order = byKey != 0 ? byKey : compare(left.valueAt(i), right.valueAt(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  private static int rank(Object value) {
    return switch (value) {
      case Boolean _ -> 0;
      case Number _ -> 1;
      case String _ -> 2;
      case Bytes _ -> 3;
      case LocalDate _ -> 4;
      case LocalTime _ -> 5;
      case LocalDateTime _ -> 6;
      case Instant _ -> 7;
      case OffsetDateTime _ -> 8;
      case VariantObject _ -> 9;
      case VariantArray _ -> 10;
      default -> 11;
    };
  }
}
