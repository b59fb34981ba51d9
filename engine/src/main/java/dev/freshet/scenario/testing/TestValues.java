package dev.freshet.scenario.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/** The values in a test's rows, from YAML to SQL and back. */
public final class TestValues {
  private static final Pattern JSON_WORD =
      Pattern.compile("(?i:true|false)|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final int DEEPEST_NESTING = 100;
  private static final int LONGEST_JSON = 1_000_000;

  private TestValues() {}

  /** The column that a key of a row names. */
  static Column column(CatalogObject table, YamlNode key) {
    String name = Parser.name(key.text()).last();
    List<Column> columns = table.table().columns();
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            key.error(
                table.name() + " has no column " + name + ".",
                Suggestions.didYouMean(name, columns.stream().map(Column::name).toList())));
  }

  /** People who write SQL spell it in capitals. */
  static boolean isNull(YamlNode value) {
    return value.isEmpty() || (value.isPlain() && value.text().equalsIgnoreCase("null"));
  }

  /** A value as an expression of a type. */
  static String sql(YamlNode value, SqlType type) {
    if (isNull(value)) {
      return "NULL::" + type;
    }
    return (type.isSemiStructured()
            ? "PARSE_JSON(" + Identifiers.literal(json(value, 0)) + ")"
            : Identifiers.literal(value.text()))
        + "::"
        + type;
  }

  /** The same for a value to compare with, which must not be rounded or cut to fit its column. */
  static String exactSql(YamlNode value, SqlType type) {
    if (value.isText()
        && type.kind() == SqlType.Kind.NUMBER
        && value.text().strip().matches("[-+]?\\d*\\.?\\d+([eE][-+]?\\d{1,2})?")) {
      int scale = new BigDecimal(value.text().strip()).scale();
      return sql(
          value,
          SqlType.number(
              SqlType.MAX_PRECISION, Math.clamp(scale, type.scale(), SqlType.MAX_PRECISION - 1)));
    }
    return sql(
        value,
        switch (type.kind()) {
          case TEXT -> SqlType.TEXT;
          case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
              new SqlType(type.kind(), 0, SqlType.TIME.scale());
          default -> type;
        });
  }

  /** YAML's aliases can make a few lines stand for any amount of text. */
  static String json(YamlNode value, int depth) {
    String json = jsonOfParts(value, depth);
    if (json.length() > LONGEST_JSON) {
      throw value.error("This value is too large for a test.", null);
    }
    return json;
  }

  private static String jsonOfParts(YamlNode value, int depth) {
    if (depth > DEEPEST_NESTING) {
      throw value.error("This is nested too deeply.", null);
    } else if (isNull(value)) {
      return "null";
    } else if (value.isList()) {
      return value.items().stream()
          .map(item -> json(item, depth + 1))
          .collect(joining(",", "[", "]"));
    } else if (value.isMapping()) {
      return value.entries().stream()
          .map(entry ->
              StringNode.valueOf(entry.key().text()) + ":" + json(entry.value(), depth + 1))
          .collect(joining(",", "{", "}"));
    }
    return value.isPlain() && JSON_WORD.matcher(value.text()).matches()
        ? value.text().toLowerCase(Locale.ROOT)
        : StringNode.valueOf(value.text()).toString();
  }

  /** A stored value as a test's row would give it. */
  public static String yaml(@Nullable Object value, SqlType type, ZoneId zone) {
    if (value == null) {
      return "null";
    } else if (type.isSemiStructured()) {
      return Json.write(value, zone);
    }
    String text = requireNonNull(Values.display(value, type, zone));
    if (text.equalsIgnoreCase("null")) {
      return StringNode.valueOf(text).toString();
    }
    return type.isNumeric() ? text : YamlEdits.scalar(text);
  }
}
