package dev.freshet.value;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * XML as Snowflake holds it. An element is an object with its name under "@", its content under
 * "$", each attribute under "@name", and the place of each child in the content under its name.
 */
public final class Xml {
  public static final String NAME = "@";
  public static final String CONTENT = "$";

  private Xml() {}

  public static boolean isElement(@Nullable Object value) {
    return value instanceof VariantObject object
        && object.get(NAME) instanceof String
        && object.get(CONTENT) != null;
  }

  public static VariantObject element(
      String name,
      Map<String, Object> attributes,
      List<Object> content,
      VariantObject.Shapes shapes) {
    Map<String, List<Long>> places = new HashMap<>();
    for (int i = 0; i < content.size(); i++) {
      if (content.get(i) instanceof VariantObject child) {
        places
            .computeIfAbsent(String.valueOf(child.get(NAME)), _ -> new ArrayList<>())
            .add((long) i);
      }
    }
    Map<String, Object> fields = new TreeMap<>();
    fields.put(NAME, name);
    fields.put(CONTENT, content.isEmpty() ? "" : oneOrAll(content));
    attributes.forEach((attribute, value) -> fields.put(NAME + attribute, value));
    places.forEach((child, indexes) -> fields.put(child, oneOrAll(indexes)));
    return shapes.object(List.copyOf(fields.keySet()), List.copyOf(fields.values()));
  }

  private static Object oneOrAll(List<?> values) {
    return values.size() == 1 ? values.getFirst() : VariantArray.of(values);
  }

  /** One of the children of a name, counted from 0. */
  public static @Nullable Object child(Object parent, String name, long instance) {
    long seen = 0;
    for (Object each : contentOf(parent)) {
      if (each instanceof VariantObject child
          && name.equals(child.get(NAME))
          && seen++ == instance) {
        return child;
      }
    }
    return null;
  }

  private static List<@Nullable Object> contentOf(Object element) {
    Object content = element instanceof VariantObject object ? object.get(CONTENT) : null;
    return content instanceof VariantArray array
        ? array.toList()
        : Collections.singletonList(content);
  }

  /** Any value as XML on one line. One that is no element gets tags that name its types. */
  public static String write(Object value, ZoneId zone) {
    var out = new StringBuilder();
    write("SnowflakeData", value, zone, out);
    return out.toString();
  }

  private static void write(String tag, @Nullable Object value, ZoneId zone, StringBuilder out) {
    if (value instanceof VariantObject element && isElement(element)) {
      writeElement(element, zone, out);
      return;
    }
    out.append('<')
        .append(tag)
        .append(" type=\"")
        .append(Variants.typeOf(requireNonNullElse(value, JsonNull.INSTANCE)))
        .append("\">");
    switch (value) {
      case VariantObject object ->
          object.toMap().forEach((key, field) -> write(key, field, zone, out));
      case VariantArray array -> array.toList().forEach(element -> write("e", element, zone, out));
      case null, default -> writeText(value, zone, out);
    }
    out.append("</").append(tag).append('>');
  }

  private static void writeElement(VariantObject element, ZoneId zone, StringBuilder out) {
    out.append('<').append(element.get(NAME));
    element
        .toMap()
        .forEach((key, value) -> {
          if (key.startsWith(NAME) && !key.equals(NAME)) {
            writeText(value, zone, out.append(' ').append(key, 1, key.length()).append("=\""));
            out.append('"');
          }
        });
    out.append('>');
    for (Object part : contentOf(element)) {
      if (part instanceof VariantObject child && isElement(child)) {
        writeElement(child, zone, out);
      } else {
        writeText(part, zone, out);
      }
    }
    out.append("</").append(element.get(NAME)).append('>');
  }

  private static void writeText(@Nullable Object value, ZoneId zone, StringBuilder out) {
    if (value != null && !(value instanceof JsonNull)) {
      String text = value instanceof Double ? Json.write(value, zone) : Variants.text(value, zone);
      out.append(
          text.replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;")
              .replace("\"", "&quot;"));
    }
  }
}
