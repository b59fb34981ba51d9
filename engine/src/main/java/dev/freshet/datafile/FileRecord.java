package dev.freshet.datafile;

import dev.freshet.diagnostic.SqlException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of CSV, or one value of any other type of file.
 *
 * @param line where it starts in the file, from 1; in a binary file, its number
 * @param starts where each field starts in its line, from 1
 * @param problem why it could not be read
 */
public record FileRecord(
    int line, List<@Nullable Object> fields, List<Integer> starts, @Nullable SqlException problem) {
  public static FileRecord of(int line, @Nullable Object value) {
    return new FileRecord(line, Collections.singletonList(value), List.of(1), null);
  }

  public static FileRecord unreadable(int line, SqlException problem) {
    return new FileRecord(line, List.of(), List.of(), problem);
  }

  public @Nullable Object field(int index) {
    return index >= 0 && index < fields.size() ? fields.get(index) : null;
  }
}
