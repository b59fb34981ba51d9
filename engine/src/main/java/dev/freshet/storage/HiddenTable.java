package dev.freshet.storage;

/**
 * Rows that an object keeps out of sight. They are stored as a table's are, so that they take part
 * in transactions and can be read back from any moment of a run.
 */
public enum HiddenTable {
  /** The files of an internal stage or of a table's stage. The account's are those of the user. */
  FILES(1),
  /** The account's stand-in for cloud storage, which all external stages share. */
  CLOUD(2),
  /** The files that a table or a pipe has loaded, or an external table knows. */
  LOADED(3),
  /** The files that wait in a pipe. */
  QUEUE(4),
  /** The rows that a table with ERROR_LOGGING has refused. */
  ERRORS(5);

  private static final int OBJECT_BITS = 24;

  private final long number;

  HiddenTable(long number) {
    this.number = number;
  }

  /** The id under which this hidden table of an object is stored. */
  public long of(long objectId) {
    return objectId | (number << OBJECT_BITS);
  }

  /** The object that a table, hidden or not, belongs to. */
  public static long ownerOf(long tableId) {
    return tableId & ((1L << OBJECT_BITS) - 1);
  }

  public boolean includes(long tableId) {
    return tableId >> OBJECT_BITS == number;
  }
}
