package dev.freshet.scenario.model;

import java.time.Duration;

/** Something that must hold when the run has ended. */
public sealed interface Check extends ScenarioPart {
  String name();

  /** Two queries return the same rows, in any order. Duplicates count. */
  record Same(String name, String first, String second) implements Check {}

  /** A query gives no row. */
  record None(String name, String query) implements Check {}

  /** No change ever waited in a stream for longer than a limit, and the stream is not stale. */
  record Fresh(String name, String stream, Duration maxLag) implements Check {}

  /**
   * No stream is stale, and nothing that runs or loads is failing or stopped by its failures; or
   * just one of the two.
   */
  record Healthy(String name, boolean streams, boolean tasks) implements Check {}

  /**
   * The scenario's last fault of a kind that a hunt tries did no damage. After an error or a kill,
   * each table must be as if that graph run had succeeded, or had never started. After an
   * interleave, it must be as if the batch had come before that graph run, or after it. After a
   * delay or a rebuild, the same rows must have arrived.
   */
  record Harmless(String name) implements Check {}
}
