package dev.freshet.datafile.table;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects, one after another or in one array, as rows. Their keys are the columns. */
final class JsonRows {
  private JsonRows() {}

  static UserTable read(Source source) {
    String text = source.text();
    var shapes = new VariantObject.Shapes();
    SequencedMap<String, Integer> columns = new LinkedHashMap<>();
    List<UserTable.Row> rows = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (Character.isWhitespace(text.charAt(at)) || "[,]".indexOf(text.charAt(at)) >= 0) {
        at++;
        continue;
      }
      String place = source.name() + ":" + source.lineOf(at) + ": ";
      try {
        Json.Part part = Json.parseAt(text, at, shapes);
        if (!(part.value() instanceof VariantObject object)) {
          throw new InputException(
              place + "Expected an object here. Write each row as {\"column\": value}.");
        }
        rows.add(new UserTable.Row(source.lineOf(at), cells(object, columns)));
        at = part.end();
      } catch (SqlException error) {
        throw new InputException(place + error.getMessage(), error);
      }
    }
    return new UserTable(source.name(), List.copyOf(columns.keySet()), rows);
  }

  private static List<@Nullable Object> cells(VariantObject object, Map<String, Integer> columns) {
    object.keys().forEach(key -> columns.putIfAbsent(key, columns.size()));
    List<@Nullable Object> cells = new ArrayList<>();
    for (String column : columns.keySet()) {
      Object value = object.get(column);
      cells.add(value instanceof JsonNull ? null : value);
    }
    return cells;
  }
}
