package dev.freshet.sql.clause;

import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.TypeName;
import java.util.List;
import java.util.Set;

/** The names of data types. */
public final class TypeParser {
  private static final Set<String> STRUCTURED = Keywords.words("ARRAY OBJECT MAP VECTOR");

  private static final Set<String> INTERVAL_UNITS =
      Keywords.words(
          """
          YEAR YEARS QUARTER QUARTERS MONTH MONTHS WEEK WEEKS DAY DAYS HOUR HOURS MINUTE MINUTES
          SECOND SECONDS
          """);

  private TypeParser() {}

  public static TypeName type(TokenCursor in) {
    int first = in.position();
    if (!in.at(Token.Kind.WORD) || !in.peek().isName()) {
      throw in.expected("a data type");
    }
    String name = in.next().text();
    if (in.atAny("PRECISION", "VARYING")) {
      name += " " + in.next().text();
    }
    if (name.equals("INTERVAL")) {
      skipIntervalUnits(in);
    }
    List<Integer> arguments = List.of();
    if (in.at("(") && STRUCTURED.contains(name)) {
      in.skipBrackets();
    } else if (in.at("(")) {
      arguments = in.bracketedListOrNone(TokenCursor::smallNumber);
    }
    for (String zone : List.of("WITH TIME ZONE", "WITH LOCAL TIME ZONE", "WITHOUT TIME ZONE")) {
      if (name.equals("TIMESTAMP") && in.accept(zone.split(" ", -1))) {
        name += " " + zone;
      }
    }
    return new TypeName(name, arguments, in.since(first));
  }

  /** Passes over units such as {@code DAY(3) TO SECOND}. */
  static void skipIntervalUnits(TokenCursor in) {
    while (in.peek().isAny(INTERVAL_UNITS)) {
      in.next();
      if (in.at("(")) {
        in.skipBrackets();
      }
      if (!in.peek(1).isAny(INTERVAL_UNITS) || !in.accept("TO")) {
        break;
      }
    }
  }
}
