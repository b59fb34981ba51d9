package dev.freshet.datafile.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Bytes;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Gives Parquet's plain values the types that Snowflake documents for its two scanners.
 *
 * @param converted the fields that also have a converted type, the older way to say what they are
 */
record ParquetScalars(ParquetOptions options, Set<PrimitiveType> converted) {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  static boolean dependsOnConvertedType(PrimitiveType field) {
    return field.getLogicalTypeAnnotation() instanceof TimeLogicalTypeAnnotation
        || (field.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
            && !time.isAdjustedToUTC());
  }

  FieldReader readerOf(PrimitiveType field) {
    return switch (field.getPrimitiveTypeName()) {
      case BOOLEAN ->
          new FieldReader(SqlType.BOOLEAN, (group, index, at) -> group.getBoolean(index, at));
      case FLOAT ->
          new FieldReader(SqlType.FLOAT, (group, index, at) -> (double) group.getFloat(index, at));
      case DOUBLE ->
          new FieldReader(SqlType.FLOAT, (group, index, at) -> group.getDouble(index, at));
      case INT32, INT64 -> integerOf(field);
      case INT96 -> {
        SqlType type = options.vectorized() ? SqlType.TIMESTAMP_LTZ : SqlType.TIMESTAMP_NTZ;
        yield new FieldReader(
            type, (group, index, at) -> timestamp(int96(group.getInt96(index, at)), type));
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> binaryOf(field);
    };
  }

  private FieldReader integerOf(PrimitiveType field) {
    return switch (field.getLogicalTypeAnnotation()) {
      case DecimalLogicalTypeAnnotation decimal ->
          fromInteger(
              field,
              typeOf(decimal),
              value -> Numbers.shortest(BigDecimal.valueOf(value, decimal.getScale())));
      case LogicalTypeAnnotation.DateLogicalTypeAnnotation _ ->
          fromInteger(field, SqlType.DATE, LocalDate::ofEpochDay);
      case TimeLogicalTypeAnnotation time
          when options.logicalTypes() || converted.contains(field) ->
          fromInteger(
              field, SqlType.TIME, value -> LocalTime.MIDNIGHT.plus(value, unitOf(time.getUnit())));
      case TimestampLogicalTypeAnnotation time
          when options.logicalTypes() || time.getUnit() != TimeUnit.NANOS -> {
        // Without logical types Snowflake reads the two kinds the other way round.
        SqlType type =
            time.isAdjustedToUTC() == options.logicalTypes()
                ? SqlType.TIMESTAMP_LTZ
                : SqlType.TIMESTAMP_NTZ;
        yield options.logicalTypes() || time.isAdjustedToUTC() || converted.contains(field)
            ? fromInteger(
                field,
                type,
                value -> timestamp(Instant.EPOCH.plus(value, unitOf(time.getUnit())), type))
            : fromInteger(field, SqlType.INTEGER, value -> value);
      }
      case IntLogicalTypeAnnotation integer when !integer.isSigned() ->
          fromInteger(
              field,
              SqlType.INTEGER,
              value ->
                  integer.getBitWidth() < Long.SIZE
                      ? Long.valueOf(Integer.toUnsignedLong((int) value))
                      : Numbers.shortest(new BigDecimal(Long.toUnsignedString(value))));
      case null, default -> fromInteger(field, SqlType.INTEGER, value -> value);
    };
  }

  private FieldReader binaryOf(PrimitiveType field) {
    return switch (field.getLogicalTypeAnnotation()) {
      case DecimalLogicalTypeAnnotation decimal ->
          fromBytes(
              typeOf(decimal),
              bytes -> Numbers.shortest(new BigDecimal(new BigInteger(bytes), decimal.getScale())));
      case LogicalTypeAnnotation.StringLogicalTypeAnnotation _,
          LogicalTypeAnnotation.EnumLogicalTypeAnnotation _,
          LogicalTypeAnnotation.JsonLogicalTypeAnnotation _ ->
          fromBytes(SqlType.TEXT, this::text);
      case LogicalTypeAnnotation.Float16LogicalTypeAnnotation _ ->
          fromBytes(
              SqlType.FLOAT,
              bytes ->
                  (double)
                      Float.float16ToFloat(
                          ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getShort()));
      case LogicalTypeAnnotation.IntervalLogicalTypeAnnotation _ ->
          throw SqlException.unsupported("Parquet's logical type INTERVAL");
      case null ->
          options.binaryAsText()
              ? fromBytes(SqlType.TEXT, this::text)
              : fromBytes(SqlType.BINARY, Bytes::of);
      default -> fromBytes(SqlType.BINARY, Bytes::of);
    };
  }

  private static FieldReader fromInteger(
      PrimitiveType field, SqlType type, LongFunction<Object> convert) {
    return new FieldReader(
        type,
        field.getPrimitiveTypeName() == PrimitiveTypeName.INT32
            ? (group, index, at) -> convert.apply(group.getInteger(index, at))
            : (group, index, at) -> convert.apply(group.getLong(index, at)));
  }

  private static FieldReader fromBytes(SqlType type, Function<byte[], Object> convert) {
    return new FieldReader(
        type, (group, index, at) -> convert.apply(group.getBinary(index, at).getBytes()));
  }

  private static SqlType typeOf(DecimalLogicalTypeAnnotation decimal) {
    if (decimal.getPrecision() > SqlType.MAX_PRECISION) {
      throw SqlException.unsupported(
          "Parquet decimals of more than " + SqlType.MAX_PRECISION + " digits");
    }
    return SqlType.number(decimal.getPrecision(), decimal.getScale());
  }

  private static ChronoUnit unitOf(TimeUnit unit) {
    return ChronoUnit.valueOf(unit.name());
  }

  private static Object timestamp(Instant instant, SqlType type) {
    return type.equals(SqlType.TIMESTAMP_LTZ)
        ? instant
        : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  /** The nanoseconds of a day, and then its Julian number. */
  private static Instant int96(Binary value) {
    ByteBuffer bytes = ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    return Instant.EPOCH
        .plus(bytes.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
        .plusNanos(nanos);
  }

  private String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (text.indexOf(0xFFFD) >= 0
        && !options.replacesInvalidText()
        && !Arrays.equals(bytes, text.getBytes(UTF_8))) {
      throw ErrorCode.BAD_ENCODING
          .error("Invalid UTF8 detected while decoding '0x" + Bytes.of(bytes) + "'")
          .withHint("For a column of bytes, set BINARY_AS_TEXT = FALSE.");
    }
    return text;
  }
}
