package dev.freshet.datafile;

import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A type that holds all the values of a column, down into their fields and elements. */
public sealed interface ValueLayout {
  /** Values of one type. Those that have no type in common are text. */
  record Plain(SqlType type) implements ValueLayout {}

  /** Arrays. */
  record Elements(ValueLayout element) implements ValueLayout {}

  /** Objects. */
  record Fields(SequencedMap<String, ValueLayout> fields) implements ValueLayout {}

  /** The layout of each column of some rows. */
  static SequencedMap<String, ValueLayout> ofRows(
      List<String> names, List<List<@Nullable Object>> rows) {
    SequencedMap<String, ValueLayout> columns = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      List<@Nullable Object> values = new ArrayList<>(rows.size());
      for (List<@Nullable Object> row : rows) {
        values.add(row.get(i));
      }
      columns.put(names.get(i), of(values));
    }
    return columns;
  }

  private static ValueLayout of(List<? extends @Nullable Object> values) {
    List<@Nullable Object> elements = new ArrayList<>();
    SequencedMap<String, List<Object>> fields = new LinkedHashMap<>();
    SqlType type = SqlType.NULL;
    for (Object value : values) {
      if (value instanceof VariantArray array) {
        elements.addAll(array.toList());
      } else if (value instanceof VariantObject object) {
        object
            .toMap()
            .forEach(
                (key, field) -> fields.computeIfAbsent(key, _ -> new ArrayList<>()).add(field));
      }
      type = value == null || value instanceof JsonNull ? type : joined(type, Types.of(value));
    }
    if (type.kind() == SqlType.Kind.OBJECT && !fields.isEmpty()) {
      SequencedMap<String, ValueLayout> layouts = new LinkedHashMap<>();
      fields.forEach((key, inner) -> layouts.put(key, of(inner)));
      return new Fields(layouts);
    }
    return switch (type.kind()) {
      case ARRAY -> new Elements(of(elements));
      case NULL, OBJECT -> new Plain(SqlType.TEXT);
      default -> new Plain(type);
    };
  }

  /** The narrowest type that holds the values of two others. Text holds any. */
  static SqlType joined(SqlType one, SqlType other) {
    boolean meet =
        one.kind() == other.kind()
            || one.kind() == SqlType.Kind.NULL
            || other.kind() == SqlType.Kind.NULL
            || (one.isNumeric() && other.isNumeric());
    return meet ? Types.common(one, other) : SqlType.TEXT;
  }
}
