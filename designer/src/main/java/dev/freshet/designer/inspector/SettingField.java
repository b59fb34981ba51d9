package dev.freshet.designer.inspector;

import dev.freshet.account.dynamic.TargetLag;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.SettingType;
import dev.freshet.design.Design;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Property;
import java.util.function.Function;

/** Carries a setting between its field and the SQL. */
record SettingField(Setting setting) {
  /** A value as its file has it, so that a variable stays one, but without the quotes of a text. */
  String shown(Design design, Property.Value value) {
    String written = design.inFile(value.span()).text();
    if (!(value instanceof Property.Text)) {
      return written;
    }
    return written.equals(value.span().text()) ? value.text() : written.replaceAll("^'|'$", "");
  }

  /** Checks what was typed, and gives it as SQL to the edit. */
  GestureResult set(String typed, Function<String, GestureResult> edit) {
    String value = typed.strip();
    SettingType type = setting.type();
    if (value.matches("\\{\\{\\s*\\w+\\s*}}")) {
      return edit.apply(type.isQuoted() ? Identifiers.literal(typed) : value);
    } else if (type == SettingType.NUMBER && !value.matches("\\d{1,18}")) {
      return new GestureResult.Refused(setting + " takes a whole number, such as 3.");
    } else if (!type.isQuoted() && !value.matches("[\\w$]+|\"[^\"]+\"")) {
      return new GestureResult.Refused(setting + " takes one word, or a name in double quotes.");
    }
    if (type == SettingType.LAG) {
      try {
        if (TargetLag.parse(value).equals(TargetLag.DOWNSTREAM)) {
          return edit.apply("DOWNSTREAM");
        }
      } catch (SqlException _) {
        return new GestureResult.Refused(
            setting + " takes a minute or more, such as 5 minutes, or DOWNSTREAM.");
      }
    }
    return edit.apply(type.isQuoted() ? Identifiers.literal(typed) : value);
  }
}
