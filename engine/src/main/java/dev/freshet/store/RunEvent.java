package dev.freshet.store;

import org.jspecify.annotations.Nullable;

/**
 * Something that the scenario did, or that went wrong with it. An instantaneous event has the same
 * start and end.
 *
 * @param subject the full name of the object that it concerns, or else a word such as "step"
 * @param place file, line and column, where known
 */
public record RunEvent(
    Kind kind, long from, long to, String subject, String message, @Nullable String place) {
  /** The kinds of event. */
  public enum Kind {
    /** A fault hit, or was in effect for a period. */
    FAULT,
    /** A step ran. */
    STEP,
    /** A step, a feed or a fault could not do its work, so the run is not what was asked for. */
    PROBLEM,
    /** Something ran that Freshet cannot simulate. It says nothing of what Snowflake would do. */
    UNSUPPORTED,
    WARNING,
    /**
     * The run depended on a rule that Snowflake does not document. The event's place is a link into
     * the manual.
     */
    ASSUMPTION;

    /** Whether this kind of event is the scenario acting on the pipeline. */
    public boolean interferes() {
      return this == FAULT || this == STEP;
    }
  }
}
