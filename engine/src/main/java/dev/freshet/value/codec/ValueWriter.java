package dev.freshet.value.codec;

import dev.freshet.value.Bytes;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as compact bytes. The keys of objects are written once for each shape, and recent
 * texts are referred to.
 */
public final class ValueWriter {
  private static final int DIGITS_OF_A_LONG = 18;
  private static final int LONGEST_NUMBER = 10;

  private final Map<List<String>, Integer> shapes = new HashMap<>();
  private byte[] bytes = new byte[64];
  private int size;
  private final @Nullable String[] recentTexts = new String[ValueTag.TEXT_SLOTS];
  private @Nullable List<String> lastKeys;
  private int lastShape;

  public int size() {
    return size;
  }

  /** Gives all that was written, and starts afresh. */
  public byte[] drain() {
    byte[] written = Arrays.copyOf(bytes, size);
    size = 0;
    shapes.clear();
    lastKeys = null;
    Arrays.fill(recentTexts, null);
    return written;
  }

  /** Writes a whole number in as few bytes as its size allows: zigzag, seven bits at a time. */
  public void number(long value) {
    reserve(LONGEST_NUMBER);
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  /** Writes a row, or with null the absence of one. */
  public void row(@Nullable Object @Nullable [] values) {
    number(values == null ? -1 : values.length);
    if (values != null) {
      for (Object value : values) {
        value(value);
      }
    }
  }

  /** The two commonest kinds are told apart first, since a switch on types costs a call. */
  public void value(@Nullable Object value) {
    if (value instanceof Long integer) {
      tagged(ValueTag.INTEGER, integer);
    } else if (value instanceof String text) {
      textValue(text);
    } else {
      otherValue(value);
    }
  }

  private void otherValue(@Nullable Object value) {
    switch (value) {
      case null -> number(ValueTag.NULL);
      case BigDecimal decimal -> decimal(decimal);
      case Double real -> real(real);
      case VariantObject object -> object(object);
      case Boolean truth -> number(truth ? ValueTag.TRUE : ValueTag.FALSE);
      case LocalDateTime time -> timestamp(ValueTag.TIMESTAMP_NTZ, time.toInstant(ZoneOffset.UTC));
      case Instant time -> timestamp(ValueTag.TIMESTAMP_LTZ, time);
      case OffsetDateTime time -> {
        timestamp(ValueTag.TIMESTAMP_TZ, time.toInstant());
        number(time.getOffset().getTotalSeconds());
      }
      case LocalDate date -> tagged(ValueTag.DATE, date.toEpochDay());
      case LocalTime time -> tagged(ValueTag.TIME, time.toNanoOfDay());
      case VariantArray array -> {
        tagged(ValueTag.ARRAY, array.size());
        for (int i = 0; i < array.size(); i++) {
          value(array.get(i));
        }
      }
      case JsonNull _ -> number(ValueTag.JSON_NULL);
      case Bytes binary -> {
        number(ValueTag.BINARY);
        block(binary.toArray());
      }
      default -> throw new IllegalArgumentException("no SQL value is a " + value.getClass());
    }
  }

  private void textValue(String text) {
    int slot = Math.floorMod(text.hashCode(), ValueTag.TEXT_SLOTS);
    if (text.equals(recentTexts[slot])) {
      tagged(ValueTag.TEXT_AGAIN, slot);
    } else {
      recentTexts[slot] = text;
      tagged(ValueTag.TEXT, slot);
      text(text);
    }
  }

  private void real(double real) {
    number(ValueTag.FLOAT);
    reserve(Double.BYTES);
    ValueReader.DOUBLES.set(bytes, size, real);
    size += Double.BYTES;
  }

  private void decimal(BigDecimal decimal) {
    if (decimal.precision() <= DIGITS_OF_A_LONG) {
      tagged(ValueTag.DECIMAL, decimal.scale());
      number(decimal.scaleByPowerOfTen(decimal.scale()).longValue());
    } else {
      tagged(ValueTag.WIDE_DECIMAL, decimal.scale());
      block(decimal.unscaledValue().toByteArray());
    }
  }

  private void object(VariantObject object) {
    boolean known = object.keys() == lastKeys;
    if (!known) {
      int count = shapes.size();
      lastKeys = object.keys();
      lastShape = shapes.computeIfAbsent(lastKeys, _ -> count);
      known = lastShape < count;
    }
    tagged(ValueTag.OBJECT, lastShape);
    if (!known) {
      number(object.size());
      object.keys().forEach(this::text);
    }
    for (int i = 0; i < object.size(); i++) {
      value(object.valueAt(i));
    }
  }

  private void timestamp(int tag, Instant time) {
    tagged(tag, time.getEpochSecond());
    number(time.getNano());
  }

  private void tagged(int tag, long value) {
    number(tag);
    number(value);
  }

  private void text(String text) {
    block(text.getBytes(StandardCharsets.UTF_8));
  }

  private void block(byte[] content) {
    number(content.length);
    reserve(content.length);
    System.arraycopy(content, 0, bytes, size, content.length);
    size += content.length;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }
}
