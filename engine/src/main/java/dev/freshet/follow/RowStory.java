package dev.freshet.follow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.history.TaskRun;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * What became of some rows.
 *
 * @param entries in order of time; none if no such row was ever written
 * @param ending where they are when the run ends, in a sentence
 * @param notes what the reader must know about how the rows were chosen
 */
public record RowStory(
    RowSelector selector, List<Entry> entries, String ending, List<String> notes) {
  /** The things that can happen to a row. */
  public enum Kind {
    /** It came from outside, or from no row that is followed. */
    WRITTEN,
    SHOWN,
    CONSUMED,
    LANDED,
    /** A statement consumed or read it, and wrote no row from it. */
    NOWHERE,
    /** A query of a task read it, beyond which it cannot be followed. */
    QUERIED,
    /** What a statement did with it failed, or was rolled back. */
    UNDONE,
    /** It was in a table when a task that reads the table failed, and it got no further. */
    MISSED,
    OVERWRITTEN,
    REMOVED,
    /** No statement ever consumed it from a stream. */
    UNCONSUMED
  }

  /**
   * One thing that happened.
   *
   * @param object the full name of the table or the stream
   * @param attempt that of the task which did it, if one did
   * @param place the statement, if it stands in the pipeline's files
   * @param row its values in that table, by column
   * @param repeats how many more like it were left out after it
   */
  public record Entry(
      long time,
      Kind kind,
      String object,
      String message,
      @Nullable TaskRun attempt,
      @Nullable Span place,
      SequencedMap<String, @Nullable String> row,
      int repeats) {
    /** The message, with the count of its repeats. */
    public String sentence() {
      return message + (repeats == 0 ? "" : " The like happens " + repeats + " more times.");
    }

    /** The row on one line. */
    public String values() {
      return row.values().stream()
          .map(value -> requireNonNullElse(value, "NULL").replaceAll("\\s+", " "))
          .collect(joining(", "));
    }

    Entry repeated(int times) {
      return new Entry(time, kind, object, message, attempt, place, row, times);
    }
  }
}
