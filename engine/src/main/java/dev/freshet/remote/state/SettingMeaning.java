package dev.freshet.remote.state;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.SettingType;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One spelling for all the ways to write the value of a setting. */
final class SettingMeaning {
  /**
   * These count only when an object is made, are secret, or are set by Snowflake as it sees fit.
   */
  private static final Set<String> NOT_COMPARED =
      Set.of(
          "INITIALLY_SUSPENDED",
          "INITIALIZE",
          "START",
          "ORDER",
          "NOORDER",
          "REFRESH_ON_CREATE",
          "SHOW_INITIAL_ROWS",
          "CREDENTIALS",
          "ENCRYPTION",
          "CHANGE_TRACKING",
          "PIPE_EXECUTION_PAUSED",
          "DATA_RETENTION_TIME_IN_DAYS");

  private SettingMeaning() {}

  /** The settings by name, without those that say what goes without saying. */
  static SortedMap<String, String> of(List<Property> properties, Scope scope) {
    SortedMap<String, String> settings = new TreeMap<>();
    for (Property property : properties) {
      String name = nameOf(property);
      Setting setting = Setting.named(name).orElse(null);
      String value = valueOf(name, property.value(), scope);
      String usual = setting == null ? "" : plain(setting, setting.defaultValue());
      boolean isUsual =
          value.equals(usual)
              || (value.equals("()") && !name.equals("NULL_IF"))
              || (usual.isEmpty() && setting != null && value.equals("FALSE"));
      if (isUsual || NOT_COMPARED.contains(name)) {
        settings.remove(name);
      } else {
        settings.put(name, value);
      }
    }
    return settings;
  }

  static String nameOf(Property property) {
    return property.name().text().equals("LAG") ? "TARGET_LAG" : property.name().text();
  }

  private static String valueOf(String name, Property.Value value, Scope scope) {
    if (value instanceof Property.Group group) {
      if (group.properties().size() == 1
          && group.properties().getFirst().name().text().equals("FORMAT_NAME")) {
        return valueOf("FORMAT_NAME", group.properties().getFirst().value(), scope);
      }
      return Stream.concat(
              group.items().stream()
                  .map(item ->
                      name.equals("NULL_IF")
                          ? Identifiers.literal(item.text())
                          : valueOf(name, item, scope)),
              of(group.properties(), scope).entrySet().stream()
                  .filter(option -> !isOff(option))
                  .map(option -> option.getKey() + " = " + option.getValue()))
          .collect(joining(", ", "(", ")"));
    }
    try {
      return switch (name) {
        case "FINALIZE", "FINALIZER", "ROOTS", "FORMAT_NAME", "FILE_FORMAT" ->
            scope.resolve(ObjectKind.TASK, Parser.name(value.text())).toString();
        case "SCHEDULE" ->
            value.text().strip().toUpperCase(Locale.ROOT).startsWith("USING")
                ? value.text().strip().toUpperCase(Locale.ROOT).replaceAll("\\s+", " ")
                : length(value.text());
        case "NULL_IF" -> "(" + Identifiers.literal(value.text()) + ")";
        case "TARGET_LAG", "TARGET_COMPLETION_INTERVAL" -> length(value.text());
        case "LOCATION" ->
            Optional.ofNullable(Parser.location(value.text()).name())
                    .map(stage -> "@" + scope.resolve(ObjectKind.STAGE, stage) + "/")
                    .orElse("")
                + Parser.location(value.text()).path();
        default ->
            Setting.named(name)
                .map(setting -> plain(setting, value.text()))
                .orElseGet(() ->
                    value.text().matches("\\w+")
                        ? value.text().toUpperCase(Locale.ROOT)
                        : value.text());
      };
    } catch (SqlException _) {
      return value.text();
    }
  }

  /** Of the options in brackets, these are off unless they are stated. */
  private static boolean isOff(Map.Entry<String, String> option) {
    return Set.of("ENABLE", "AUTO_REFRESH").contains(option.getKey())
        && option.getValue().equals("FALSE");
  }

  static String plain(Setting setting, String value) {
    String valid = value.isEmpty() ? value : setting.validated(value);
    return setting.type() == SettingType.BOOLEAN
            || setting.type() == SettingType.WORD
            || valid.equalsIgnoreCase(setting.defaultValue())
            || valid.equalsIgnoreCase("NONE")
        ? valid.toUpperCase(Locale.ROOT)
        : valid;
  }

  /** As in "5 minutes", in seconds. Snowflake knows each unit by its first letter. */
  private static String length(String text) {
    Matcher found = Pattern.compile("(?i)\\s*(\\d{1,9})\\s*([smhd])\\w*\\s*").matcher(text);
    if (!found.matches()) {
      return text.toUpperCase(Locale.ROOT);
    }
    long seconds =
        Long.parseLong(found.group(1))
            * List.of(1, 60, 3600, 86_400)
                .get("smhd".indexOf(found.group(2).toLowerCase(Locale.ROOT)));
    return seconds % 60 == 0 ? Words.count(seconds / 60, "minute") : Words.count(seconds, "second");
  }
}
