package dev.freshet.store.codec;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Code;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being built or read. A field that is null is left out. */
public final class Fields {
  private final Map<String, Object> fields;

  public Fields() {
    this(new LinkedHashMap<>());
  }

  private Fields(Map<String, Object> fields) {
    this.fields = fields;
  }

  public static Fields parse(String json) {
    return of(Json.parse(json));
  }

  private static Fields of(@Nullable Object object) {
    return new Fields(((VariantObject) requireNonNull(object)).toMap());
  }

  public Fields with(String key, @Nullable Object value) {
    if (value != null) {
      fields.put(key, variant(value));
    }
    return this;
  }

  private static Object variant(@Nullable Object value) {
    return switch (value) {
      case null -> JsonNull.INSTANCE;
      case Fields nested -> VariantObject.of(nested.fields);
      case List<?> list -> VariantArray.of(list.stream().map(Fields::variant).toList());
      case Integer number -> number.longValue();
      case Enum<?> constant -> constant.name();
      // What a client sent to the server has not been through WorkspaceCredentials.
      case Code code -> Credentials.hide(code.text());
      default -> value;
    };
  }

  public Set<String> keys() {
    return fields.keySet();
  }

  public String text(String key) {
    return (String) required(key);
  }

  public long number(String key) {
    return (Long) required(key);
  }

  public int count(String key) {
    return Math.toIntExact(number(key));
  }

  public boolean flag(String key) {
    return (Boolean) required(key);
  }

  public Fields object(String key) {
    return of(required(key));
  }

  /** What a reader makes of a field, or null if it was left out. */
  public <T> @Nullable T optional(String key, BiFunction<Fields, String, T> reader) {
    return fields.containsKey(key) ? reader.apply(this, key) : null;
  }

  public <T> List<T> list(String key, Class<T> type) {
    return elements(key).stream().map(element -> type.cast(requireNonNull(element))).toList();
  }

  public <T> List<T> objects(String key, Function<Fields, T> reader) {
    return elements(key).stream().map(Fields::of).map(reader).toList();
  }

  public List<@Nullable String> cells(String key) {
    List<@Nullable String> cells = new ArrayList<>();
    for (Object element : elements(key)) {
      cells.add(element instanceof String text ? text : null);
    }
    return cells;
  }

  private List<@Nullable Object> elements(String key) {
    return ((VariantArray) required(key)).toList();
  }

  private Object required(String key) {
    return requireNonNull(fields.get(key), key);
  }

  public String toJson() {
    return Json.write(variant(this), ZoneOffset.UTC);
  }
}
