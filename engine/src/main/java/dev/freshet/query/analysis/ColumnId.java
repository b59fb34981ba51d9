package dev.freshet.query.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.token.Identifiers;

/** A column of a table, view or stream, or a field of a stage's files, such as {@code $1}. */
public record ColumnId(ObjectId object, String name) {
  /** The name of the column that stands for all the unlisted ones of an open relation. */
  public static final String UNLISTED = "*";

  public boolean standsForUnlisted() {
    return name.equals(UNLISTED);
  }

  @Override
  public String toString() {
    return object + "." + Identifiers.quote(name);
  }
}
