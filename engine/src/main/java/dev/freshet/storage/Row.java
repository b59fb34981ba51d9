package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A row's identity, which lasts through its updates. */
public final class Row {
  static final Comparator<Row> INSERTION_ORDER = Comparator.comparingLong(Row::id);

  /** Given when the insert succeeds, so that a failed statement uses none up. */
  long id;

  /** Null before the insert commits, and after the delete does. */
  @Nullable Object @Nullable [] committed;

  /** Its place among the table's rows, once it is committed. */
  int place;

  Row(long id) {
    this.id = id;
  }

  /** Its stored values as they were last committed. It must exist. */
  public @Nullable Object[] committed() {
    return requireNonNull(committed);
  }

  public long id() {
    return id;
  }
}
