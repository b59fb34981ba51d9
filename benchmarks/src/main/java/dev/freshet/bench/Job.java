package dev.freshet.bench;

import dev.freshet.bench.baseline.DuckOrders;
import dev.freshet.bench.baseline.Firehose;
import dev.freshet.bench.baseline.Jdbc;
import dev.freshet.bench.baseline.SqliteOrders;
import java.sql.SQLException;
import java.util.Optional;

/** Each piece of work that is timed, with the heap that it gets and how often it is repeated. */
enum Job {
  MONTH("512m", 16),
  MONTH_ON_SQLITE("512m", 5),
  TEN_HOURS("512m", 1),
  TEN_HOURS_ON_DUCKDB("512m", 2),
  MONTH_TEN_TIMES_LONGER("512m", 4),
  MONTH_TEN_TIMES_THE_ROWS("512m", 12),
  IDLE_MONTH("512m", 15),
  FIREHOSE("768m", 4),
  FIREHOSE_ON_SQLITE("768m", 2),
  FIREHOSE_ON_DUCKDB("768m", 2),
  FIREHOSE_TEN_TIMES_LONGER("2g", 1),
  REPLAYS("512m", 30),
  REPLAYS_ON_SQLITE("512m", 3),
  HUNT_OF_100_TASKS("512m", 25),
  HUNT_OF_1000_TASKS("512m", 4),
  HUNT_ON_ONE_CORE("512m", 80),
  HUNT_ON_TWO_CORES("512m", 80);

  static final int MONTH_TICKS = 43_200;
  static final int TEN_HOURS_TICKS = 600;
  static final int REPLAY_COUNT = 300;
  static final int HUNT_BUDGET = 300;

  private static final int ORDERS = 10_000;
  private static final int GRAPH_ORDERS = 100;
  private static final int GRAPH_TICKS = 60;
  private static final String MIRROR =
      "SELECT id || ' ' || status || ' ' || (amount * 100)::INT FROM orders_now";
  private static final String LOG = "SELECT orders || ' ' || large FROM run_log";
  private static final String VEHICLES =
      """
      SELECT vehicle || ' ' || TO_CHAR(seen_at, 'YYYY-MM-DD HH24:MI:SS') || ' ' || ROUND(lat * 1000)::INT
        || ' ' || (celsius * 100)::INT
      FROM vehicles\
      """;

  final String heap;
  final int runs;

  /** What is done on a connection. */
  private interface Baseline {
    void run(Jdbc db) throws SQLException;
  }

  Job(String heap, int runs) {
    this.heap = heap;
    this.runs = runs;
  }

  /**
   * A long job has few runs, so the code is first compiled on the short one that it is set against.
   */
  Optional<Job> warmUp() {
    return this == MONTH_TEN_TIMES_LONGER ? Optional.of(MONTH) : Optional.empty();
  }

  Work work() {
    return switch (this) {
      case MONTH -> FreshetWork.stored("month", "default", MIRROR);
      case TEN_HOURS -> FreshetWork.stored("month", "ten-hours", MIRROR);
      case MONTH_TEN_TIMES_LONGER -> FreshetWork.stored("month", "ten-times-longer", "");
      case MONTH_TEN_TIMES_THE_ROWS -> FreshetWork.stored("month", "ten-times-the-rows", "");
      case IDLE_MONTH -> FreshetWork.idle("month", "idle");
      case FIREHOSE -> FreshetWork.stored("firehose", "default", VEHICLES);
      case FIREHOSE_TEN_TIMES_LONGER -> FreshetWork.stored("firehose", "ten-times-longer", "");
      case REPLAYS -> FreshetWork.replays("graph", REPLAY_COUNT, LOG);
      case HUNT_OF_100_TASKS -> FreshetWork.hunt(new ManyGraphs(100));
      case HUNT_OF_1000_TASKS -> FreshetWork.hunt(new ManyGraphs(1000));
      case HUNT_ON_ONE_CORE -> FreshetWork.hunt("graph", HUNT_BUDGET, 1);
      case HUNT_ON_TWO_CORES -> FreshetWork.hunt("graph", HUNT_BUDGET, 2);
      case MONTH_ON_SQLITE ->
          folder ->
              on(
                  Jdbc.sqlite(folder.resolve("db")),
                  db -> SqliteOrders.mirror(db, ORDERS, MONTH_TICKS),
                  SqliteOrders.MIRROR_ROWS);
      case TEN_HOURS_ON_DUCKDB ->
          folder ->
              on(
                  Jdbc.duckDb(folder.resolve("db")),
                  db -> DuckOrders.mirror(db, ORDERS, TEN_HOURS_TICKS),
                  SqliteOrders.MIRROR_ROWS);
      case FIREHOSE_ON_SQLITE ->
          folder ->
              on(Jdbc.sqlite(folder.resolve("db")), Firehose::onSqlite, Firehose.VEHICLE_ROWS);
      case FIREHOSE_ON_DUCKDB ->
          folder ->
              on(Jdbc.duckDb(folder.resolve("db")), Firehose::onDuckDb, Firehose.VEHICLE_ROWS);
      case REPLAYS_ON_SQLITE -> _ -> replaysOnSqlite();
    };
  }

  private static Work.Rows replaysOnSqlite() throws SQLException {
    Baseline replay = db -> SqliteOrders.graph(db, GRAPH_ORDERS, GRAPH_TICKS);
    for (int i = 1; i < REPLAY_COUNT; i++) {
      try (Jdbc db = Jdbc.sqlite(null)) {
        replay.run(db);
      }
    }
    return on(Jdbc.sqlite(null), replay, LOG);
  }

  private static Work.Rows on(Jdbc db, Baseline baseline, String query) throws SQLException {
    baseline.run(db);
    return () -> {
      try (db) {
        return db.rows(query);
      }
    };
  }
}
