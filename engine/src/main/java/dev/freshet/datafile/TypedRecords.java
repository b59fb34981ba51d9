package dev.freshet.datafile;

import dev.freshet.diagnostic.SqlException;
import java.util.List;

/**
 * What a Parquet, Avro or ORC file holds: the columns that it declares, and a value for each row.
 */
public record TypedRecords(List<FileColumn> columns, List<FileRecord> records) {
  /** A few bytes can claim any number of values. */
  static final long MOST_VALUES = 50_000_000;

  /** Refuses a file that has more values than the memory is likely to hold. */
  public static void requireRoomFor(long values) {
    if (values > MOST_VALUES) {
      throw SqlException.unsupported(
              "a file of more than " + MOST_VALUES / 1_000_000 + " million values")
          .withHint("Use a sample of its rows.");
    }
  }
}
