package dev.freshet.store;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads the rows that a {@link PageWriter} wrote. Each must be read to its last column. */
final class PageReader implements RowColumns {
  private final byte[] bytes;
  private int at;
  private int lastTextStart;
  private int lastTextEnd;
  private String lastText = "";

  PageReader(byte[] bytes, long checksum) {
    if (checksum(bytes) != checksum) {
      throw new IllegalArgumentException("a page does not match its checksum");
    }
    this.bytes = bytes;
  }

  static long checksum(byte[] page) {
    var crc = new CRC32C();
    crc.update(page);
    return crc.getValue();
  }

  <T> List<T> rows(Database.RowReader<T> reader) throws SQLException {
    List<T> rows = new ArrayList<>();
    while (at < bytes.length - 1) {
      at += 2;
      rows.add(reader.read(this));
    }
    return rows;
  }

  @Override
  public long number() {
    boolean negative = bytes[at] == '-';
    int next = negative ? at + 1 : at;
    long value = 0;
    // Times have thirteen digits, and they are most of a page.
    if (next + Long.BYTES <= bytes.length) {
      long eight = (long) PageWriter.EIGHT_BYTES.get(bytes, next) ^ PageWriter.ZEROS;
      if (((eight | (eight + 0x0606060606060606L)) & 0xf0f0f0f0f0f0f0f0L) == 0) {
        value = valueOf(eight);
        next += Long.BYTES;
      }
    }
    for (int digit; (digit = bytes[next++] - '0') >= 0 && digit <= 9; ) {
      value = 10 * value + digit;
    }
    at = next;
    return negative ? -value : value;
  }

  /** Joins eight digits, the first lowest, into pairs, then fours, then one number. */
  private static long valueOf(long digits) {
    long twos = (10 * digits + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
    long fours = (100 * twos + (twos >>> 16)) & 0x0000ffff0000ffffL;
    return (10_000 * fours + (fours >>> 32)) & 0xffffffffL;
  }

  @Override
  public @Nullable Long optionalNumber() {
    return skipsNull() ? null : Long.valueOf(number());
  }

  @Override
  public @Nullable String optionalText() {
    if (skipsNull()) {
      return null;
    }
    int start = at + 1;
    int end = start;
    while (bytes[end] != '"') {
      end++;
    }
    at = end + 2;
    if (!Arrays.equals(bytes, start, end, bytes, lastTextStart, lastTextEnd)) {
      lastText = unescaped(start, end);
      lastTextStart = start;
      lastTextEnd = end;
    }
    return lastText;
  }

  private String unescaped(int start, int end) {
    StringBuilder text = new StringBuilder(end - start);
    for (int i = start; i < end; i++) {
      if (bytes[i] == '\\') {
        text.append(
            (char) HexFormat.fromHexDigits(new String(bytes, i + 2, 4, StandardCharsets.US_ASCII)));
        i += 5;
      } else {
        text.append((char) bytes[i]);
      }
    }
    return text.toString();
  }

  private boolean skipsNull() {
    boolean isNull = bytes[at] == 'n';
    at += isNull ? "null,".length() : 0;
    return isNull;
  }

  @Override
  public double real() {
    return number();
  }

  @Override
  public byte[] blob() throws SQLException {
    return text().getBytes(StandardCharsets.UTF_8);
  }
}
