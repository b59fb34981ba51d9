package dev.freshet.datafile.parquet;

import dev.freshet.value.SqlType;
import org.apache.parquet.example.data.Group;

/** How the values of one field of a Parquet schema are read, and the type that they get. */
record FieldReader(SqlType type, Occurrence occurrence) {
  /** Reads one of the times that a field occurs in a group. */
  @FunctionalInterface
  interface Occurrence {
    Object read(Group group, int field, int index);
  }
}
