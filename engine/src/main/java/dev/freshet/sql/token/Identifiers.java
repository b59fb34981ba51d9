package dev.freshet.sql.token;

/** Writes names and text so that SQL reads them back unchanged. */
public final class Identifiers {

  private Identifiers() {}

  /** One part of a name, as the catalog holds it: bare if it can be, else in double quotes. */
  public static String quote(String name) {
    return isBare(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  public static boolean isBare(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean mayStart = (c >= 'A' && c <= 'Z') || c == '_';
      if (!mayStart && (i == 0 || !((c >= '0' && c <= '9') || c == '$'))) {
        return false;
      }
    }
    return !name.isEmpty() && !Keywords.needsQuotes(name);
  }

  /** A string literal in single quotes. A carriage return would not outlive a file as it is. */
  public static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''").replace("\r", "\\r") + "'";
  }
}
