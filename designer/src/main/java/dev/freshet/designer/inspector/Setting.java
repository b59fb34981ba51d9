package dev.freshet.designer.inspector;

import dev.freshet.account.dynamic.TargetLag;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.gesture.GestureResult;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Property;

/**
 * A property that a form offers.
 *
 * @param whenUnset what to show if it has no value and inherits none
 */
record Setting(String name, String caption, Type type, String whenUnset) {
  static final Setting COMMENT = new Setting("COMMENT", "Comment", Type.TEXT, "");

  /** How what is typed becomes SQL. */
  enum Type {
    NUMBER,
    NAME,
    TEXT,
    /** A length of time, which is a text, or the word DOWNSTREAM. */
    LAG
  }

  static Setting number(String name, String caption) {
    return new Setting(name, caption, Type.NUMBER, "");
  }

  /** A value as its file has it, so that a variable stays one, but without the quotes of a text. */
  String shown(Design design, Property.Value value) {
    String written = design.inFile(value.span()).text();
    if (!(value instanceof Property.Text)) {
      return written;
    }
    return written.equals(value.span().text()) ? value.text() : written.replaceAll("^'|'$", "");
  }

  GestureResult set(Gestures gestures, ObjectId id, String typed) {
    String value = typed.strip();
    boolean variable = value.matches("\\{\\{\\s*\\w+\\s*}}");
    if (type == Type.NUMBER && !variable && !value.matches("\\d{1,18}")) {
      return new GestureResult.Refused(name + " takes a whole number, such as 3.");
    } else if (type == Type.NAME && !variable && !value.matches("[\\w$]+|\"[^\"]+\"")) {
      return new GestureResult.Refused(name + " takes one word, or a name in double quotes.");
    }
    if (type == Type.LAG && !variable) {
      try {
        if (TargetLag.parse(value).equals(TargetLag.DOWNSTREAM)) {
          return gestures.setProperty(id, name, "DOWNSTREAM");
        }
      } catch (SqlException _) {
        return new GestureResult.Refused(
            name + " takes a minute or more, such as 5 minutes, or DOWNSTREAM.");
      }
    }
    return gestures.setProperty(
        id, name, type == Type.TEXT || type == Type.LAG ? Identifiers.literal(typed) : value);
  }
}
