package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows of one table into a page, which is a JSON array of arrays in ASCII. A run has
 * several rows for each tick, and inserting them into SQLite one by one is many times slower. Views
 * expand the pages back into rows.
 */
final class PageWriter {
  private static final int LONGEST_NUMBER = 24;

  private static final long EIGHT_DIGITS = 100_000_000;
  static final long ZEROS = 0x3030303030303030L;
  static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /**
   * Caches quoted texts, since most of them repeat: states, and the place and first words of a
   * statement.
   */
  private final Map<String, byte[]> quoted = new HashMap<>();

  private long firstSeq;
  private byte[] bytes = new byte[1024];
  private int size;
  private long least = Long.MAX_VALUE;
  private long most = Long.MIN_VALUE;

  int size() {
    return size;
  }

  /** The first column must be a number, which lets a reader skip whole pages. */
  void add(long seq, @Nullable Object[] row) {
    firstSeq = size == 0 ? seq : firstSeq;
    long key = ((Number) requireNonNull(row[0])).longValue();
    least = Math.min(least, key);
    most = Math.max(most, key);
    reserve(2);
    bytes[size] = (byte) (size == 0 ? '[' : ',');
    bytes[++size] = '[';
    size++;
    for (Object value : row) {
      reserve(LONGEST_NUMBER + 1);
      value(value);
      bytes[size++] = ',';
    }
    bytes[size - 1] = ']';
  }

  /**
   * Returns this page as the columns that follow run and seq in the table of pages, and starts a
   * new page.
   */
  @Nullable Object[] drain(Table table) {
    byte[] page = Arrays.copyOf(bytes, size + 1);
    page[size] = ']';
    @Nullable Object[] row = {table, firstSeq, least, most, PageReader.checksum(page), page};
    size = 0;
    least = Long.MAX_VALUE;
    most = Long.MIN_VALUE;
    quoted.clear();
    return row;
  }

  private void value(@Nullable Object value) {
    if (value instanceof Long whole) {
      number(whole);
      return;
    }
    switch (value) {
      case null -> ascii("null");
      case Boolean truth -> number(truth ? 1 : 0);
      case Integer small -> number(small);
      case Enum<?> constant -> text(constant.name());
      default -> text((String) value);
    }
  }

  private void number(long value) {
    if (value < 0 || value >= EIGHT_DIGITS * EIGHT_DIGITS) {
      ascii(Long.toString(value));
    } else if (value < EIGHT_DIGITS) {
      leadingDigits(value);
    } else {
      leadingDigits(value / EIGHT_DIGITS);
      EIGHT_BYTES.set(bytes, size, digitsOf(value % EIGHT_DIGITS) | ZEROS);
      size += Long.BYTES;
    }
  }

  private void leadingDigits(long value) {
    long digits = digitsOf(value);
    int zeros = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, Long.BYTES - 1);
    EIGHT_BYTES.set(bytes, size, (digits | ZEROS) >>> (Byte.SIZE * zeros));
    size += Long.BYTES - zeros;
  }

  /**
   * Eight decimal digits, one to a byte and the first lowest. Halves, then quarters, are divided
   * side by side: 10486 / 2^20 stands for a hundredth, and 103 / 2^10 for a tenth.
   */
  private static long digitsOf(long value) {
    long fours = (value / 10_000) | ((value % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long twos = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((twos * 103) >>> 10) & 0x000f000f000f000fL;
    return tens | ((twos - 10 * tens) << 8);
  }

  private void text(String text) {
    byte[] json = quoted.computeIfAbsent(text, PageWriter::quote);
    reserve(json.length + 1);
    System.arraycopy(json, 0, bytes, size, json.length);
    size += json.length;
  }

  private static byte[] quote(String text) {
    var json = new StringBuilder().append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
        json.append(c);
      } else {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return json.append('"').toString().getBytes(StandardCharsets.US_ASCII);
  }

  private void ascii(String text) {
    for (int i = 0; i < text.length(); i++) {
      bytes[size++] = (byte) text.charAt(i);
    }
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 4 * bytes.length));
    }
  }
}
