package dev.freshet.account.javascript;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.value.Bytes;
import dev.freshet.value.Casts;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Gives SQL values to a script. */
final class ToJavaScript {
  private final ScriptContext sandbox;

  ToJavaScript(ScriptContext sandbox) {
    this.sandbox = sandbox;
  }

  /** Snowflake passes NULL as undefined, and a BOOLEAN as 1 or 0. */
  Object argument(TypedValue argument) {
    return argument.value() instanceof Boolean truth
            && argument.type().kind() == SqlType.Kind.BOOLEAN
        ? (truth ? 1 : 0)
        : value(argument.value());
  }

  /** In a result NULL is null, and a date or a timestamp is an SfDate. */
  Object column(TypedValue cell) {
    if (cell.value() instanceof Temporal time
        && (cell.type().isTimestamp() || time instanceof LocalDate)) {
      Instant instant = Timestamps.instant(time, sandbox.zone());
      int offset =
          switch (time) {
            case OffsetDateTime zoned -> zoned.getOffset().getTotalSeconds();
            case Instant _ -> sandbox.zone().getRules().getOffset(instant).getTotalSeconds();
            default -> 0;
          };
      return sandbox.helper(
          "sfDate",
          (double) instant.toEpochMilli(),
          instant.get(ChronoField.NANO_OF_SECOND),
          cell.type().scale(),
          offset / 60,
          cell);
    }
    return cell.value() == null ? sandbox.helper("null") : value(cell.value());
  }

  /** What getColumnValueAsString gives. A number keeps all its digits. */
  String text(TypedValue cell) {
    return switch (cell.value()) {
      case null -> "null";
      case Double real -> sandbox.helper("text", real).asString();
      case Object value when cell.type().isSemiStructured() -> Json.write(value, sandbox.zone());
      case Temporal time -> text(Timestamps.local(time, sandbox.zone()), cell.type());
      case Object value -> Casts.text(value, sandbox.zone());
    };
  }

  private static String text(Temporal time, SqlType type) {
    String pattern =
        (time instanceof LocalTime ? "" : "uuuu-MM-dd ")
            + "HH:mm:ss"
            + (type.scale() == 0 ? "" : "." + "S".repeat(type.scale()))
            + (time.isSupported(ChronoField.OFFSET_SECONDS) ? " xxx" : "");
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
        .format(time instanceof LocalDate date ? date.atStartOfDay() : time);
  }

  Value object(List<String> keys, List<Object> values) {
    return sandbox.helper("object", array(keys), array(values));
  }

  Value array(List<?> items) {
    return sandbox.helper("array", items.toArray());
  }

  private Object value(@Nullable Object value) {
    return switch (value) {
      case null -> sandbox.helper("undefined");
      case JsonNull _ -> sandbox.helper("null");
      case String _, Boolean _ -> value;
      case Number number -> number.doubleValue();
      case LocalTime time -> Casts.text(time, sandbox.zone());
      case Temporal time ->
          sandbox.helper("date", (double) Timestamps.instant(time, sandbox.zone()).toEpochMilli());
      case Bytes bytes -> {
        byte[] content = bytes.toArray();
        yield sandbox.helper(
            "bytes",
            array(IntStream.range(0, content.length).map(i -> content[i]).boxed().toList()));
      }
      case VariantArray array -> array(array.toList().stream().map(this::value).toList());
      case VariantObject object ->
          object(object.keys(), object.toMap().values().stream().map(this::value).toList());
      default -> throw SqlException.unsupported("a value of this type in JavaScript");
    };
  }
}
