package dev.freshet.sql;

import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Property;
import java.util.List;
import java.util.StringJoiner;

/** The properties and triggers of a resource monitor. */
final class MonitorParser {
  private MonitorParser() {}

  /** What follows the name in an ALTER, where triggers need no SET. */
  static Alteration alteration(TokenCursor in) {
    in.accept("SET");
    List<Property> properties = read(in, new PropertyParser(in).read()).properties();
    if (properties.isEmpty()) {
      throw in.expected("NAME = value or TRIGGERS");
    }
    return new Alteration.SetProperties(properties);
  }

  /** Adds the triggers that come next as one property, and reads the properties after them. */
  static PropertyParser read(TokenCursor in, PropertyParser settings) {
    in.accept("WITH");
    if (in.atAny("TRIGGERS", "NOTRIGGERS")) {
      int first = in.position();
      Token keyword = in.next();
      var triggers = new StringJoiner(",");
      while (keyword.is("TRIGGERS") && (triggers.length() == 0 || in.at("ON"))) {
        in.expect("ON");
        String percent = in.expect(Token.Kind.NUMBER, "a percentage").text();
        in.expect("PERCENT", "DO");
        triggers.add(percent + " " + in.expectAny("NOTIFY", "SUSPEND", "SUSPEND_IMMEDIATE"));
        in.accept(",");
      }
      settings.add(
          new Property(
              new Identifier(Property.TRIGGERS, keyword.span()),
              new Property.Text(triggers.toString(), in.since(first)),
              in.since(first)));
    }
    return settings.read();
  }
}
