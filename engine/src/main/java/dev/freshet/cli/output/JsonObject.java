package dev.freshet.cli.output;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * JSON to print, with its keys in order. It does without Jackson's mapper, which is slow to start.
 */
public final class JsonObject {

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public JsonObject put(String key, @Nullable Object value) {
    fields.put(key, value);
    return this;
  }

  public void printLine(PrintWriter out) {
    var text = new StringWriter();
    try (JsonGenerator json = Lazy.FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      write(json, this);
    }
    // Some readers split lines at these characters too.
    out.println(
        text.toString()
            .replace("\u2028", "\\u2028")
            .replace("\u2029", "\\u2029")
            .replace("\u0085", "\\u0085"));
  }

  private static void write(JsonGenerator json, @Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case Boolean truth -> json.writeBoolean(truth);
      case BigDecimal decimal -> json.writeNumber(decimal.toPlainString());
      case Number number -> json.writeNumber(number.toString());
      case JsonObject object -> {
        json.writeStartObject();
        object.fields.forEach((key, field) -> write(json.writeName(key), field));
        json.writeEndObject();
      }
      case List<?> list -> {
        json.writeStartArray();
        list.forEach(item -> write(json, item));
        json.writeEndArray();
      }
      default -> json.writeString(value.toString());
    }
  }

  /** Loads Jackson only when JSON is printed, which shortens the start of every other command. */
  private static final class Lazy {
    static final JsonFactory FACTORY = new JsonFactory();
  }
}
