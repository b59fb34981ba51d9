package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.model.Fault;
import java.util.List;

/**
 * One fault to try.
 *
 * @param victim the task, the dynamic table or the pipe that it hits
 * @param place the targeted statement, or empty for the end of the body and outside one
 * @param run for a dynamic table or a pipe, its own name and the time of its work
 * @param time when the targeted attempt starts its body
 * @param withRows whether that attempt has rows to work on
 * @param risk how likely such a fault is to do harm there
 */
record Trial(
    Kind kind,
    ObjectId victim,
    String place,
    GraphRunId run,
    long time,
    boolean withRows,
    Risk risk,
    Fault fault) {

  enum Kind {
    ERROR("error", "fails"),
    KILL("kill", "is killed"),
    INTERLEAVE("interleave", "meets a new batch"),
    /** A statement lasts until another task has used a table that it reads or writes. */
    RACE("race", "is slow"),
    SKIP("dropped run", "misses a run"),
    REBUILD("rebuild", "is rebuilt"),
    REFRESH_ERROR("failed refresh", "misses a refresh"),
    LOAD_ERROR("failed load", "loads a file late");

    private final String noun;

    /** What happens to the victim. */
    final String verb;

    Kind(String noun, String verb) {
      this.noun = noun;
      this.verb = verb;
    }

    String counted(long number) {
      return this == REFRESH_ERROR && number != 1
          ? number + " " + noun + "es"
          : Words.count(number, noun);
    }
  }

  enum Risk {
    /** Part of the graph run's work is done by then, or the design depends on timing. */
    HIGH,
    LOW,
    /** It ends as another trial does, as a kill does where no handler would see an error. */
    REDUNDANT
  }

  /** Whether it changes when things happen, and breaks nothing. */
  boolean isTiming() {
    return kind == Kind.INTERLEAVE || kind == Kind.RACE || kind == Kind.SKIP;
  }

  /** Whether it makes a graph run last, so that the next may be dropped. */
  boolean isSlow() {
    return kind == Kind.RACE;
  }

  /** Whether it acts within an attempt of a task. */
  boolean hitsABody() {
    return fault instanceof Fault.OfTask && kind != Kind.SKIP;
  }

  /** A key that is equal for the same fault at the same statement, in whichever graph run. */
  List<Object> site() {
    return List.of(kind, victim, place);
  }
}
