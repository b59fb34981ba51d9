package dev.freshet.store;

/** The tables that hold a run's rows. Each starts with the columns run and seq. */
enum Table {
  FILES,
  OBJECTS,
  SEGMENTS,
  COUNTERS,
  STREAM_SAMPLES,
  RUNNERS,
  FAILURES,
  GRAPH_ATTEMPTS,
  GRAPH_OBJECT_RUNS,
  GRAPH_RUNS,
  ATTEMPTS,
  STATEMENTS,
  BUILT_STATEMENTS,
  EMPTY_STAND_INS,
  ALERT_RUNS,
  FILE_LOADS,
  REFRESHES,
  CHANNELS,
  FLUSHES,
  NOTIFICATIONS,
  COMPUTE,
  PAGES,
  CHARGES,
  LAGS,
  BACKLOGS,
  EVENTS,
  CHECKS,
  REASONS,
  WORKERS,
  DATA_FILES;

  /** Whether its rows are kept in {@link #PAGES}. */
  boolean isPaged() {
    return switch (this) {
      case STREAM_SAMPLES,
          GRAPH_OBJECT_RUNS,
          GRAPH_ATTEMPTS,
          GRAPH_RUNS,
          ATTEMPTS,
          STATEMENTS,
          BUILT_STATEMENTS,
          EMPTY_STAND_INS,
          FLUSHES,
          REASONS,
          WORKERS,
          DATA_FILES ->
          true;
      default -> false;
    };
  }
}
