package dev.freshet.diagnostic;

import java.util.Locale;

/**
 * A rule that can decide how a run ends, and on which Snowflake is silent or its sources conflict.
 * A run notes each one at the moment that it applies.
 */
public enum Assumption {
  FIRST_SOURCE_ROW(false, "Of several source rows for one target row, the first was taken."),
  FAILED_CALL(true, "A CALL that failed in a transaction left its earlier writes there."),
  DDL_IN_TRANSACTION(true, "A CREATE or a rename inside a transaction did not commit it."),
  STALE_AT_ONCE(false, "A stream went stale at the instant of its stale_after."),
  REPLACED_PARENT(true, "A task that was replaced kept its children and its finalizer."),
  STARTED_TASK_ALTERED(true, "A started task that stands alone was altered."),
  OVERLAPPED_TIME(false, "A scheduled time that met an earlier run was dropped."),
  TRIGGER_DELAY(false, "A triggered run started a second after its change."),
  GRAPH_TRIGGER(false, "The WHEN of a graph object with no schedule started its run."),
  RETRY_TIMING(
      false, "An automatic retry started a second after the failure, and after the finalizer."),
  OPEN_TRANSACTION(false, "A run failed because it left a transaction open."),
  PIPE_DELAY(false, "A pipe loaded a file exactly 30 seconds after it arrived."),
  SKIP_FILE_SHARE(true, "SKIP_FILE_n% dropped only files with more than that share of bad rows."),
  FLUSH_BEAT(false, "A streaming client flushed all its channels together, on a steady beat."),
  REFRESH_TIMES(
      false, "Dynamic tables refreshed at multiples of 48 seconds, doubled to suit the lag.");

  public static final String PAGE = "docs/assumptions.md";

  private final boolean contested;
  private final String sentence;

  Assumption(boolean contested, String sentence) {
    this.contested = contested;
    this.sentence = sentence;
  }

  /** As in "pipe-delay". It is also the anchor of its line in the manual. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String link() {
    return PAGE + "#" + id();
  }

  public String message() {
    return (contested ? "Contested: " : "Assumed: ") + sentence;
  }
}
