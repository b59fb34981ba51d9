package dev.freshet.store;

import org.jspecify.annotations.Nullable;

/**
 * Something that the scenario did, or that went wrong with it. An instant ends when it starts.
 *
 * @param subject the full name of the object that it concerns, or else a word such as "step"
 * @param place file, line and column, where known
 */
public record RunEvent(
    Kind kind, long from, long to, String subject, String message, @Nullable String place) {
  /** The kinds of event. */
  public enum Kind {
    /** A fault struck, or lasted. */
    FAULT,
    /** A step ran. */
    STEP,
    /** A step, a feed or a fault could not do its work, so the run is not what was asked for. */
    PROBLEM,
    /** Something ran that Freshet cannot simulate. It says nothing of what Snowflake would do. */
    UNSUPPORTED,
    WARNING,
    /** The run rested on a rule that Snowflake does not document. Its place is in the manual. */
    ASSUMPTION;

    /** Whether the scenario acts on the pipeline by it. */
    public boolean interferes() {
      return this == FAULT || this == STEP;
    }
  }
}
