package dev.freshet.query.stage;

import dev.freshet.datafile.FileRecord;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the JSON values of a file, one after another. A bad one costs the rest of its line. */
final class JsonReader {
  private final String text;
  private final List<String> nulls;
  private final boolean stripsArray;
  private final boolean stripsNulls;
  private final boolean allowsDuplicates;
  private final VariantObject.Shapes shapes = new VariantObject.Shapes();

  JsonReader(String text, Options options, List<String> nulls) {
    this.text = text;
    this.nulls = nulls;
    this.stripsArray = options.flag("STRIP_OUTER_ARRAY", false);
    this.stripsNulls = options.flag("STRIP_NULL_VALUES", false);
    this.allowsDuplicates = options.flag("ALLOW_DUPLICATE", false);
  }

  List<FileRecord> records() {
    List<FileRecord> records = new ArrayList<>();
    int line = 1;
    int next = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (at >= next && !Character.isWhitespace(c) && c != ',') {
        next = read(at, line, records);
      }
      line += c == '\n' ? 1 : 0;
    }
    return records;
  }

  /** Adds the records of the value that starts at a place, and gives where to go on. */
  private int read(int start, int line, List<FileRecord> records) {
    try {
      Json.Part part = Json.parseAt(text, start, shapes);
      List<@Nullable Object> values =
          stripsArray && part.value() instanceof VariantArray array
              ? array.toList()
              : Collections.singletonList(part.value());
      values.forEach(value -> records.add(FileRecord.of(line, cleaned(value))));
      return part.end();
    } catch (SqlException problem) {
      problem.requireSnowflakes();
      if (allowsDuplicates && problem.detail(SqlException.DuplicateKey.class).isPresent()) {
        throw SqlException.unsupported("duplicate keys under ALLOW_DUPLICATE");
      }
      records.add(FileRecord.unreadable(line, problem));
      int lineEnd = text.indexOf('\n', start);
      return lineEnd < 0 ? text.length() : lineEnd;
    }
  }

  private @Nullable Object cleaned(@Nullable Object value) {
    if (!stripsNulls && nulls.isEmpty()) {
      return value;
    }
    return switch (value) {
      case String string when nulls.contains(string) -> stripsNulls ? null : JsonNull.INSTANCE;
      case JsonNull _ when stripsNulls -> null;
      case VariantArray array -> {
        List<@Nullable Object> elements = new ArrayList<>();
        array.toList().forEach(element -> elements.add(cleaned(element)));
        while (!elements.isEmpty() && elements.getLast() == null) {
          elements.removeLast();
        }
        yield VariantArray.of(elements);
      }
      case VariantObject object -> {
        Map<String, Object> fields = object.toMap();
        object.keys().forEach(key -> fields.compute(key, (_, field) -> cleaned(field)));
        yield VariantObject.of(fields);
      }
      case null, default -> value;
    };
  }
}
