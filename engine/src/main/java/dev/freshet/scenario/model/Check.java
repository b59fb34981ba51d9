package dev.freshet.scenario.model;

import java.time.Duration;

/** Something that must hold when the run has ended. */
public sealed interface Check extends ScenarioPart {
  String name();

  /** Two queries give the same rows, as often each, in any order. */
  record Same(String name, String first, String second) implements Check {}

  /** A query gives no row. */
  record None(String name, String query) implements Check {}

  /** No change ever waited longer in a stream, and the stream is not stale. */
  record Fresh(String name, String stream, Duration maxLag) implements Check {}

  /**
   * No stream is stale, and nothing that runs or loads is failing or stopped by its failures; or
   * just one of the two.
   */
  record Healthy(String name, boolean streams, boolean tasks) implements Check {}

  /**
   * The scenario's last error, kill or interleave did no harm: each table is as it would be had the
   * struck graph run happened wholly or never, or had the moved batch come before or after it.
   */
  record Harmless(String name) implements Check {}
}
