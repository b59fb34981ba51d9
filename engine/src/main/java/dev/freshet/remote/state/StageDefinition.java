package dev.freshet.remote.state;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.SettingType;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.token.Identifiers;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** GET_DDL does not take a stage, so its CREATE is put together from SHOW and DESCRIBE. */
final class StageDefinition {
  private StageDefinition() {}

  /** It has no credentials, which an account never tells. */
  static String of(LiveObject stage, AccountSession account) {
    ResultRow shown = stage.shown();
    List<ResultRow> described =
        account.attempt("DESCRIBE STAGE " + stage.id(), _ -> {}).orElse(List.of());
    var sql = new StringJoiner("\n  ").add("CREATE STAGE " + stage.id());
    BiConsumer<String, String> set =
        (name, value) -> {
          if (!value.isEmpty() && !value.equals("''") && !value.equals("()")) {
            sql.add(name + " = " + value);
          }
        };
    set.accept("URL", Identifiers.literal(shown.text("url")));
    set.accept(
        "STORAGE_INTEGRATION",
        shown.text("storage_integration").isEmpty()
            ? ""
            : Identifiers.quote(shown.text("storage_integration")));
    set.accept(
        "DIRECTORY", options(described, "DIRECTORY", Set.of("ENABLE", "AUTO_REFRESH")::contains));
    // The options of a named format are its own, and not the stage's.
    String named = options(described, "STAGE_FILE_FORMAT", "FORMAT_NAME"::equals);
    set.accept(
        "FILE_FORMAT",
        named.equals("()") ? options(described, "STAGE_FILE_FORMAT", _ -> true) : named);
    set.accept("COPY_OPTIONS", options(described, "STAGE_COPY_OPTIONS", _ -> true));
    set.accept("COMMENT", Identifiers.literal(shown.text("comment")));
    return sql.toString();
  }

  private static String options(List<ResultRow> described, String group, Predicate<String> wanted) {
    return described.stream()
        .filter(
            row -> row.text("parent_property").equals(group) && wanted.test(row.text("property")))
        .filter(row -> !row.text("property_value").equals(row.text("property_default")))
        .map(row -> row.text("property") + " = " + valueOf(row))
        .collect(joining(" ", "(", ")"));
  }

  private static String valueOf(ResultRow row) {
    String value = row.text("property_value");
    SettingType type = Setting.named(row.text("property")).map(Setting::type).orElse(null);
    if (row.text("property").equals("NULL_IF") || row.text("property_type").equals("List")) {
      return value.startsWith("(")
          ? value
          : Splitter.on(",")
              .trimResults(CharMatcher.anyOf(" \""))
              .splitToStream(value.replaceAll("^\\[|]$", ""))
              .filter(_ -> !value.equals("[]"))
              .map(StageDefinition::literal)
              .collect(joining(", ", "(", ")"));
    }
    return type != SettingType.TEXT && value.matches("(?i)true|false|\\d+")
        ? value
        : literal(value);
  }

  /** DESCRIBE shows a text with its escapes, as in \t for a tab. */
  private static String literal(String shown) {
    return "'" + shown.replaceAll("(?s)(\\\\.)|(['\\\\])", "$1$2$2") + "'";
  }
}
