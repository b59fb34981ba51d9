package dev.freshet.datafile.parquet;

import static java.util.Objects.requireNonNull;

import dev.freshet.datafile.FileColumn;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns Parquet's groups, lists and maps into objects and arrays, as Snowflake's scanners do. */
final class ParquetFields {
  private final ParquetOptions options;
  private final ParquetScalars scalars;
  private final VariantObject.Shapes shapes = new VariantObject.Shapes();

  ParquetFields(ParquetScalars scalars) {
    this.options = scalars.options();
    this.scalars = scalars;
  }

  List<FileColumn> columnsOf(MessageType schema) {
    return schema.getFields().stream()
        .map(field ->
            new FileColumn(
                field.getName(),
                field.isRepetition(Type.Repetition.REPEATED)
                    ? SqlType.VARIANT
                    : readerOf(field).type(),
                !field.isRepetition(Type.Repetition.REQUIRED)))
        .toList();
  }

  Function<Group, Object> objectOf(GroupType type) {
    List<Function<Group, @Nullable Object>> fields = new ArrayList<>();
    while (fields.size() < type.getFieldCount()) {
      fields.add(valueOf(type, fields.size()));
    }
    return group -> {
      List<String> keys = new ArrayList<>(fields.size());
      List<Object> values = new ArrayList<>(fields.size());
      for (int i = 0; i < fields.size(); i++) {
        Object value = fields.get(i).apply(group);
        if (value != null) {
          keys.add(type.getFieldName(i));
          values.add(value);
        }
      }
      return shapes.object(keys, values);
    };
  }

  /** Only the vectorized scanner shows a null. The other leaves it out. */
  private Function<Group, @Nullable Object> valueOf(GroupType parent, int field) {
    FieldReader.Occurrence occurrence = readerOf(parent.getType(field)).occurrence();
    if (parent.getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return group -> {
        List<Object> elements = new ArrayList<>();
        while (elements.size() < group.getFieldRepetitionCount(field)) {
          elements.add(occurrence.read(group, field, elements.size()));
        }
        return VariantArray.of(elements);
      };
    }
    Object absent = options.vectorized() ? JsonNull.INSTANCE : null;
    return group ->
        group.getFieldRepetitionCount(field) == 0 ? absent : occurrence.read(group, field, 0);
  }

  private FieldReader readerOf(Type field) {
    if (field.isPrimitive()) {
      return scalars.readerOf(field.asPrimitiveType());
    }
    Function<Group, Object> nested = nestedOf(field.asGroupType());
    return new FieldReader(
        SqlType.VARIANT, (group, index, at) -> nested.apply(group.getGroup(index, at)));
  }

  private Function<Group, Object> nestedOf(GroupType type) {
    boolean wraps =
        type.getFieldCount() == 1 && type.getType(0).isRepetition(Type.Repetition.REPEATED);
    return switch (type.getLogicalTypeAnnotation()) {
      case LogicalTypeAnnotation.ListLogicalTypeAnnotation _
          when wraps && (options.logicalTypes() || isStandardList(type)) ->
          listOf(type);
      case LogicalTypeAnnotation.MapLogicalTypeAnnotation _,
          LogicalTypeAnnotation.MapKeyValueTypeAnnotation _
          when wraps
              && options.vectorized()
              && !type.getType(0).isPrimitive()
              && type.getType(0).asGroupType().getFieldCount() == 2 ->
          mapOf(type.getType(0).asGroupType());
      case LogicalTypeAnnotation.VariantLogicalTypeAnnotation _ ->
          throw SqlException.unsupported("Parquet's logical type VARIANT");
      case null, default -> objectOf(type);
    };
  }

  /** Without logical types, a list with other names shows its wrappers, as Hive's "bag" does. */
  private static boolean isStandardList(GroupType list) {
    Type repeated = list.getType(0);
    return repeated.getName().equals("list")
        && !repeated.isPrimitive()
        && repeated.asGroupType().containsField("element");
  }

  private Function<Group, Object> listOf(GroupType list) {
    Type repeated = list.getType(0);
    // Old writers repeat the element itself, which the format's rules tell by these signs.
    if (repeated.isPrimitive()
        || repeated.asGroupType().getFieldCount() > 1
        || repeated.getName().equals("array")
        || repeated.getName().equals(list.getName() + "_tuple")) {
      Function<Group, @Nullable Object> elements = valueOf(list, 0);
      return group -> requireNonNull(elements.apply(group));
    }
    Function<Group, @Nullable Object> element = valueOf(repeated.asGroupType(), 0);
    return group -> {
      List<Object> elements = new ArrayList<>();
      for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
        Object value = element.apply(group.getGroup(0, i));
        if (value != null) {
          elements.add(value);
        }
      }
      return VariantArray.of(elements);
    };
  }

  private Function<Group, Object> mapOf(GroupType entry) {
    Function<Group, @Nullable Object> key = valueOf(entry, 0);
    Function<Group, @Nullable Object> value = valueOf(entry, 1);
    return group -> {
      Map<String, Object> entries = new HashMap<>();
      for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
        Group pair = group.getGroup(0, i);
        entries.put(
            Variants.text(requireNonNull(key.apply(pair)), ZoneOffset.UTC),
            requireNonNull(value.apply(pair)));
      }
      return VariantObject.of(entries);
    };
  }
}
