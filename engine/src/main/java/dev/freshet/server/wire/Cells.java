package dev.freshet.server.wire;

import static java.util.Objects.requireNonNull;

import dev.freshet.value.Bytes;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;

/** Writes the values of a result as drivers read them. */
final class Cells {
  /** Is added to an offset in minutes, so that none is negative. */
  static final int OFFSET_BIAS = 1440;

  private static final int NANO_DIGITS = 9;

  private Cells() {}

  static String text(Object value, SqlType type, ZoneId zone) {
    if (type.isSemiStructured()) {
      return requireNonNull(Values.display(value, type, zone));
    }
    return switch (value) {
      case BigDecimal number -> number.toPlainString();
      case Double real -> real.toString().replace("Infinity", "inf");
      case Boolean truth -> truth ? "1" : "0";
      case Bytes bytes -> HexFormat.of().withUpperCase().formatHex(bytes.toArray());
      case LocalDate date -> String.valueOf(date.toEpochDay());
      case LocalTime time -> seconds(Instant.EPOCH.plusNanos(time.toNanoOfDay()), type);
      case LocalDateTime wall -> seconds(wall.toInstant(ZoneOffset.UTC), type);
      case Instant instant -> seconds(instant, type);
      case OffsetDateTime time ->
          seconds(time.toInstant(), type)
              + " "
              + (time.getOffset().getTotalSeconds() / 60 + OFFSET_BIAS);
      default -> value.toString();
    };
  }

  private static String seconds(Instant instant, SqlType type) {
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), NANO_DIGITS))
        .setScale(type.scale(), RoundingMode.FLOOR)
        .toPlainString();
  }
}
