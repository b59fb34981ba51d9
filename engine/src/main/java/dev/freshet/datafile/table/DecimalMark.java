package dev.freshet.datafile.table;

/** What stands between a number's whole part and its fraction. */
public enum DecimalMark {
  POINT,
  COMMA
}
