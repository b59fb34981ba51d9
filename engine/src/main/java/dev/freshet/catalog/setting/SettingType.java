package dev.freshet.catalog.setting;

/** What a setting holds, which decides how it is checked, kept and written. */
public enum SettingType {
  BOOLEAN,
  NUMBER,
  /** The name of another object, such as a warehouse. */
  NAME,
  /** A keyword, which needs no quotes. */
  WORD,
  /** The size of a warehouse. */
  SIZE,
  TEXT,
  /** The IANA name of a time zone. */
  ZONE,
  /** A length of time, which is a text, or the word DOWNSTREAM. */
  LAG,
  /** Options or values in brackets. */
  LIST;

  /** Whether a value stands in quotes in SQL. */
  public boolean isQuoted() {
    return this == TEXT || this == ZONE || this == LAG;
  }
}
