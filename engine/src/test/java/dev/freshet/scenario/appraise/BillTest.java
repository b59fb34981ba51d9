package dev.freshet.scenario.appraise;

import static dev.freshet.scenario.appraise.Pipelines.COPY;
import static dev.freshet.scenario.appraise.Pipelines.HAS_DATA;
import static dev.freshet.scenario.appraise.Pipelines.TABLES;
import static dev.freshet.scenario.appraise.Pipelines.appraise;
import static dev.freshet.scenario.appraise.Pipelines.design;
import static dev.freshet.scenario.appraise.Pipelines.simulation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.freshet.account.Account;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.Appraisal;
import dev.freshet.store.Appraisal.Kind;
import dev.freshet.store.RunStore;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BillTest {
  private static final double HOUR = 3600;
  private static final double GIGABYTE = 1L << 30;
  private static final String HOURLY_FEED =
      "duration: 1h\nsettle: 5m\nfeeds: [{into: orders, every: 1m, rows: 1}]";

  @Test
  void eachResumeCostsAMinuteOfWhichMostIsIdle() {
    Appraisal bill =
        appraise(
            "prices: {credit: 2.5}\ndurations: {data_statement_ms: 6000}",
            TABLES
                + "CREATE WAREHOUSE wh WAREHOUSE_SIZE = SMALL AUTO_SUSPEND = 30 GENERATION = '1';"
                + "CREATE TASK keep WAREHOUSE = wh SCHEDULE = '10 MINUTES'"
                + COPY,
            HOURLY_FEED);

    double minute = 2 * 60 / HOUR;
    assertClose(credits(bill, Kind.WAREHOUSE), 6 * 2 * 6 / HOUR);
    assertClose(bill.total().credits(), minute + 6 * minute);
    assertClose(bill.total().money(), 2.5 * 7 * minute);
    assertClose(bill.idleShare().orElseThrow(), 1 - 36.0 / 420);
    // The minute for which CREATE started the warehouse does not come again.
    assertClose(bill.month().credits(), 6 * minute * 24 * 30);
    assertThat(bill.generations()).containsExactly(1);
  }

  @Test
  void aTaskThatRunsMoreOftenThanAutoSuspendKeepsItsWarehouseUpAllMonth() {
    Appraisal bill =
        appraise(
            "prices: {generation_2_factor: 1.25}",
            TABLES
                + "CREATE WAREHOUSE wh GENERATION = '2'; CREATE TASK keep WAREHOUSE = wh SCHEDULE ="
                + " '5 MINUTES'"
                + COPY,
            HOURLY_FEED);

    assertClose(bill.month().credits(), 1.25 * 24 * 30);
    assertThat(bill.generations()).containsExactly(2);
  }

  @Test
  void tasksThatRunTogetherShareTheWarehouseAtNoExtraCost() {
    Appraisal bill =
        appraise(
            "durations: {data_statement_ms: 30000}",
            """
            CREATE WAREHOUSE wh AUTO_SUSPEND = 60 INITIALLY_SUSPENDED = TRUE GENERATION = '1';
            CREATE TASK one WAREHOUSE = wh SCHEDULE = '1 HOUR' AS SELECT 1;
            CREATE TASK two WAREHOUSE = wh SCHEDULE = '1 HOUR' AS SELECT 2;
            """,
            "duration: 1h\nsettle: 5m");

    assertThat(bill.charges())
        .extracting(charge -> charge.object() + " " + Math.round(charge.run().credits() * HOUR))
        .containsExactly("WH 60", "DEMO.PUBLIC.ONE 15", "DEMO.PUBLIC.TWO 15");
  }

  @Test
  void serverlessRunsPayByTheSecondAndTheirConditionsInFull() {
    Appraisal bill =
        appraise(
            "",
            TABLES
                + "CREATE TASK keep SCHEDULE = '1 MINUTE' USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE"
                + " = XSMALL"
                + HAS_DATA
                + COPY,
            HOURLY_FEED);

    assertClose(credits(bill, Kind.SERVERLESS), 59 * 0.9 / HOUR);
    assertClose(credits(bill, Kind.CLOUD_SERVICES), 65 * 0.00002);
    assertClose(credits(bill, Kind.CLOUD_ALLOWANCE), 0);
    assertThat(bill.idleShare()).isEmpty();
  }

  @Test
  void aDynamicTablePaysForItsRefreshesAndItsWarehouseCoversItsChecks() {
    Appraisal bill =
        appraise(
            "",
            TABLES
                + "CREATE DYNAMIC TABLE copy TARGET_LAG = '15 minutes' WAREHOUSE = compute_wh AS"
                + " SELECT id FROM orders;",
            "duration: 1h\nsettle: 0s\nsteps: [{at: 20m, sql: INSERT INTO orders VALUES (1)}]");

    assertClose(credits(bill, Kind.WAREHOUSE), 1.35 * 0.2 / HOUR);
    assertClose(credits(bill, Kind.IDLE), 1.35 * (601 - 0.2) / HOUR);
    assertThat(credits(bill, Kind.CLOUD_SERVICES)).isPositive();
    assertClose(credits(bill, Kind.CLOUD_ALLOWANCE), -credits(bill, Kind.CLOUD_SERVICES));
  }

  @Test
  void anUnreadStreamKeepsReplacedRowsBeyondTheRetention() {
    Appraisal bill =
        appraise(
            "prices: {stored_row_bytes: 1_000_000}",
            TABLES,
            """
            duration: 11d
            settle: 0s
            setup: INSERT INTO orders VALUES (1), (2), (3)
            steps: [{at: 4d, sql: DELETE FROM orders WHERE id < 3}]
            """);

    assertThat(bill.charges()).extracting(Appraisal.Charge::kind).containsExactly(Kind.STORAGE);
    assertClose(bill.total().money(), 2e6 / (1024 * GIGABYTE) * (11 - 4 - 1) / 30 * 23);
  }

  @Test
  void aPipePaysByTheByteAndNothingForAFile() {
    try (Account account = Account.create()) {
      Session session = account.connect();
      Stream.of(
              "CREATE TABLE t (n INT)",
              "CREATE STAGE s",
              "COPY INTO @s/a FROM (SELECT 123456789 FROM TABLE(GENERATOR(ROWCOUNT => 50000)))",
              "CREATE PIPE p AS COPY INTO t FROM @s",
              "ALTER PIPE p REFRESH",
              "CALL SYSTEM$WAIT(5, 'MINUTES')")
          .forEach(session::execute);

      assertThat(
              rows(
                  session,
                  "SELECT pipe_name, files_inserted, bytes_billed, bytes_inserted < bytes_billed,"
                      + " credits_used FROM TABLE(INFORMATION_SCHEMA.PIPE_USAGE_HISTORY())"))
          .containsExactly(
              String.format(Locale.ROOT, "P 1 500000 TRUE %.9f", 0.0037 * 500_000 / GIGABYTE));
    }
  }

  @Test
  void classicStreamingPaysForEachClientAndTheNewerKindByTheByte() {
    try (Account account = Account.create()) {
      long start = account.clock().now();
      var load = new ChannelFlush.Load(250_000, 1L << 29, start, 0, null);
      for (int minute = 1; minute <= 30; minute++) {
        for (String name : List.of("a", "b", "fast")) {
          boolean fast = name.equals("fast");
          var channel =
              new ChannelFlush.Channel(
                  name,
                  fast ? "new" : "old",
                  fast ? ChannelFlush.Sdk.HIGH_PERFORMANCE : ChannelFlush.Sdk.CLASSIC,
                  9,
                  fast ? "D.S.FAST" : "D.S.SLOW",
                  start);
          boolean down = minute > 24;
          account
              .recorder()
              .flushed(
                  new ChannelFlush(
                      start + minute * 60_000L,
                      channel,
                      minute,
                      0L,
                      down,
                      down ? ChannelFlush.Load.NONE : load));
        }
      }
      Session session = account.connect();
      session.execute("CALL SYSTEM$WAIT(1, 'DAYS')");

      assertThat(account.warehouses().metering().hours())
          .extracting(usage -> usage.key().name(), usage -> Math.round(usage.credits() * 1e9))
          .containsExactly(
              tuple("\"old\"", Math.round(0.01 * 24 / 60 * 1e9)),
              tuple("D.S.FAST", Math.round(0.0037 * 12 * 1e9)),
              tuple("D.S.SLOW", Math.round(48 * 0.5 / HOUR * 1e9)));
      assertThat(
              rows(
                  session,
                  """
                  SELECT client_name, COUNT(*) FROM snowflake.account_usage.snowpipe_streaming_client_history GROUP BY 1
                  UNION ALL SELECT pipe_name, SUM(rows_inserted) FROM snowflake.account_usage.snowpipe_streaming_channel_history GROUP BY 1
                  UNION ALL SELECT table_name, num_rows_migrated FROM snowflake.account_usage.snowpipe_streaming_file_migration_history
                  """))
          .containsExactly("old 48", "FAST-STREAMING 6000000", "SLOW 12000000");
    }
  }

  @Test
  void theBillAndItsPricesAreStoredWithTheRun(@TempDir Path folder) {
    Design design =
        design(
            "prices: {currency: EUR, credit: 2.6}\ndurations: {tasks: {keep: 4}}",
            TABLES + "CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES'" + COPY,
            HOURLY_FEED);
    RunStore store = RunStore.in(folder);

    Simulation.Stored stored = simulation(design).runInto(store);

    assertThat(store.appraisal(stored.run())).isEqualTo(stored.appraisal());
    assertThat(stored.run().setup().costs()).isEqualTo(design.settings().costs());
    assertClose(credits(stored.appraisal(), Kind.WAREHOUSE), 1.35 * 13 * 0.8 / HOUR);
  }

  private static List<String> rows(Session session, String query) {
    Result result = session.execute(query);
    return IntStream.range(0, result.rows().size())
        .mapToObj(row -> String.join(" ", result.display(row, ZoneOffset.UTC)))
        .toList();
  }

  private static double credits(Appraisal bill, Kind kind) {
    return bill.charges().stream()
        .filter(charge -> charge.kind() == kind)
        .mapToDouble(charge -> charge.run().credits())
        .sum();
  }

  private static void assertClose(double actual, double expected) {
    assertThat(actual).isCloseTo(expected, within(1e-9));
  }
}
