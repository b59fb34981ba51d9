package dev.freshet.catalog.setting;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.value.Timestamps;
import java.util.Collection;
import java.util.List;

/** Checks a value against the declaration of its setting. */
final class SettingValues {
  private SettingValues() {}

  static String validated(Setting setting, SettingSpec spec, String value) {
    if (value.equalsIgnoreCase("NULL") && setting == Setting.AUTO_SUSPEND) {
      return "0";
    } else if (value.equalsIgnoreCase("NULL") && setting == Setting.RESOURCE_MONITOR) {
      return "";
    }
    return switch (spec.type) {
      case BOOLEAN -> among(List.of("true", "false"), setting, value, "Use TRUE or FALSE.");
      case NUMBER -> number(setting, spec, value);
      case NAME -> Parser.name(value).last();
      case SIZE -> WarehouseSize.parse(value).name();
      case ZONE ->
          Timestamps.zone(value)
              .map(_ -> value)
              .orElseThrow(() ->
                  invalid(
                      setting,
                      value,
                      "Use an IANA name in its own letter case, such as 'Europe/Oslo'."));
      case WORD ->
          spec.choices.isEmpty()
              ? value
              : among(
                  spec.choices, setting, value, "Use " + String.join(" or ", spec.choices) + ".");
      case TEXT, LAG, LIST -> value;
    };
  }

  private static String number(Setting setting, SettingSpec spec, String value) {
    if (!value.matches("[-+]?\\d{1,18}")
        || Long.parseLong(value) < spec.least
        || Long.parseLong(value) > spec.most) {
      String range = spec.most == Long.MAX_VALUE ? "" : " from " + spec.least + " to " + spec.most;
      throw invalid(setting, value, "Use a whole number" + range + ".");
    }
    return String.valueOf(Long.parseLong(value));
  }

  private static String among(
      Collection<String> choices, Setting setting, String value, String hint) {
    return choices.stream()
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> invalid(setting, value, hint));
  }

  private static SqlException invalid(Setting setting, String value, String hint) {
    return ErrorCode.INVALID_VALUE
        .error("invalid value [" + value + "] for parameter '" + setting + "'")
        .withHint(hint);
  }
}
