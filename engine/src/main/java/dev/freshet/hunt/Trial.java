package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.model.Fault;
import java.util.List;

/**
 * One fault to try.
 *
 * @param time when the targeted attempt starts its body
 * @param place the targeted statement, or empty for the end of the body
 * @param withRows whether that attempt has rows to work on
 */
record Trial(
    Kind kind,
    ObjectId task,
    String place,
    GraphRunId run,
    long time,
    boolean withRows,
    Fault fault) {

  enum Kind {
    ERROR,
    KILL,
    INTERLEAVE,
    /** A statement lasts until another graph has written to a table that it read. */
    RACE
  }

  /** Whether it changes when things happen, and breaks nothing. */
  boolean isTiming() {
    return kind == Kind.INTERLEAVE || kind == Kind.RACE;
  }

  /** A key that is equal for the same fault at the same statement, in whichever graph run. */
  List<Object> site() {
    return List.of(kind, task, place);
  }
}
