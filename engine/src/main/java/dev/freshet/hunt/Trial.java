package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.model.Fault;
import java.util.List;

/**
 * One fault to try.
 *
 * @param time when the attempt that it is meant for begins its body
 * @param place the statement that it is meant for, or empty for the body's end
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
    INTERLEAVE
  }

  /** The same for the same fault in any graph run. */
  List<Object> site() {
    return List.of(kind, task, place);
  }
}
