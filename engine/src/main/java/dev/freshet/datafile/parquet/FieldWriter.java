package dev.freshet.datafile.parquet;

import dev.freshet.datafile.ValueLayout;
import dev.freshet.value.Bytes;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A field of a Parquet schema, and how a value is written to it. */
record FieldWriter(Type type, BiConsumer<RecordConsumer, Object> content) {
  private static final int DIGITS_OF_A_LONG = 18;
  private static final int BYTES_OF_A_DECIMAL = 16;

  void write(RecordConsumer out, int index, @Nullable Object value) {
    if (value != null && !(value instanceof JsonNull)) {
      out.startField(type.getName(), index);
      content.accept(out, value);
      out.endField(type.getName(), index);
    }
  }

  static FieldWriter of(String name, ValueLayout layout, ChronoUnit precision, ZoneId zone) {
    return switch (layout) {
      case ValueLayout.Plain(SqlType type) -> plain(name, type, precision, zone);
      case ValueLayout.Elements(ValueLayout element) ->
          list(name, of("element", element, precision, zone));
      case ValueLayout.Fields(SequencedMap<String, ValueLayout> fields) ->
          group(
              name,
              fields.entrySet().stream()
                  .map(field -> of(field.getKey(), field.getValue(), precision, zone))
                  .toList());
    };
  }

  private static FieldWriter group(String name, List<FieldWriter> fields) {
    return new FieldWriter(
        new GroupType(
            Type.Repetition.OPTIONAL, name, fields.stream().map(FieldWriter::type).toList()),
        (out, value) -> {
          out.startGroup();
          for (int i = 0; i < fields.size(); i++) {
            fields.get(i).write(out, i, ((VariantObject) value).get(fields.get(i).type.getName()));
          }
          out.endGroup();
        });
  }

  private static FieldWriter list(String name, FieldWriter element) {
    var repeated =
        new FieldWriter(
            new GroupType(Type.Repetition.REPEATED, "list", element.type),
            (out, value) -> {
              for (Object each : ((VariantArray) value).toList()) {
                out.startGroup();
                element.write(out, 0, each);
                out.endGroup();
              }
            });
    return new FieldWriter(
        Types.optionalGroup()
            .as(LogicalTypeAnnotation.listType())
            .addField(repeated.type)
            .named(name),
        (out, value) -> {
          out.startGroup();
          repeated.write(out, 0, ((VariantArray) value).size() == 0 ? null : value);
          out.endGroup();
        });
  }

  private static FieldWriter plain(String name, SqlType type, ChronoUnit precision, ZoneId zone) {
    var unit = LogicalTypeAnnotation.TimeUnit.valueOf(precision.name());
    return switch (type.kind()) {
      case BOOLEAN ->
          new FieldWriter(
              field(name, PrimitiveTypeName.BOOLEAN, null),
              (out, value) -> out.addBoolean((Boolean) value));
      case FLOAT ->
          new FieldWriter(
              field(name, PrimitiveTypeName.DOUBLE, null),
              (out, value) -> out.addDouble(((Number) value).doubleValue()));
      case NUMBER -> number(name, type);
      case BINARY ->
          new FieldWriter(
              field(name, PrimitiveTypeName.BINARY, null),
              (out, value) ->
                  out.addBinary(Binary.fromConstantByteArray(((Bytes) value).toArray())));
      case DATE ->
          new FieldWriter(
              field(name, PrimitiveTypeName.INT32, LogicalTypeAnnotation.dateType()),
              (out, value) -> out.addInteger((int) ((LocalDate) value).toEpochDay()));
      case TIME ->
          precision == ChronoUnit.MILLIS
              ? new FieldWriter(
                  field(name, PrimitiveTypeName.INT32, LogicalTypeAnnotation.timeType(true, unit)),
                  (out, value) ->
                      out.addInteger(
                          (int) precision.between(LocalTime.MIDNIGHT, (LocalTime) value)))
              : new FieldWriter(
                  field(name, PrimitiveTypeName.INT64, LogicalTypeAnnotation.timeType(true, unit)),
                  (out, value) ->
                      out.addLong(precision.between(LocalTime.MIDNIGHT, (LocalTime) value)));
      // A wall clock is written as if it were UTC, which the default scanner reads back unchanged.
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          new FieldWriter(
              field(name, PrimitiveTypeName.INT64, LogicalTypeAnnotation.timestampType(true, unit)),
              (out, value) ->
                  out.addLong(
                      precision.between(
                          Instant.EPOCH,
                          Timestamps.instant((Temporal) value, ZoneOffset.UTC)
                              .truncatedTo(precision))));
      case NULL, TEXT ->
          new FieldWriter(
              field(name, PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType()),
              (out, value) -> out.addBinary(Binary.fromString(Variants.text(value, zone))));
      case VARIANT, OBJECT, ARRAY ->
          new FieldWriter(
              field(name, PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType()),
              (out, value) -> out.addBinary(Binary.fromString(Json.write(value, zone))));
    };
  }

  /** A decimal has all the digits that its storage holds, so that files of one feed agree. */
  private static FieldWriter number(String name, SqlType type) {
    Function<Object, BigInteger> unscaled =
        value -> Numbers.decimal((Number) value).movePointRight(type.scale()).toBigInteger();
    if (type.precision() <= DIGITS_OF_A_LONG) {
      return new FieldWriter(
          field(
              name,
              PrimitiveTypeName.INT64,
              type.scale() == 0
                  ? null
                  : LogicalTypeAnnotation.decimalType(type.scale(), DIGITS_OF_A_LONG)),
          (out, value) -> out.addLong(unscaled.apply(value).longValueExact()));
    }
    return new FieldWriter(
        Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
            .length(BYTES_OF_A_DECIMAL)
            .as(LogicalTypeAnnotation.decimalType(type.scale(), SqlType.MAX_PRECISION))
            .named(name),
        (out, value) -> {
          byte[] digits = unscaled.apply(value).toByteArray();
          byte[] padded = new byte[BYTES_OF_A_DECIMAL];
          Arrays.fill(padded, (byte) (digits[0] < 0 ? -1 : 0));
          System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
          out.addBinary(Binary.fromConstantByteArray(padded));
        });
  }

  private static Type field(
      String name, PrimitiveTypeName storage, @Nullable LogicalTypeAnnotation meaning) {
    return Types.optional(storage).as(meaning).named(name);
  }
}
