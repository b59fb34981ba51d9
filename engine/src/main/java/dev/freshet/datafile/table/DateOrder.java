package dev.freshet.datafile.table;

/** Which comes first in a date such as 01/02/2026. */
public enum DateOrder {
  DAY_FIRST,
  MONTH_FIRST
}
