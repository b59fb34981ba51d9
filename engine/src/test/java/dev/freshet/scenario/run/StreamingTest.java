package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Journal;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Feed;
import dev.freshet.storage.Commit;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamingTest {
  private static final String RAW =
      "CREATE TABLE raw (record_metadata VARIANT, record_content VARIANT);";
  private static final String IDS =
      "SELECT LISTAGG(record_content:id::INT, ' ') WITHIN GROUP (ORDER BY record_content:id::INT)"
          + " FROM raw";
  private static final String TOKENS =
      "SHOW CHANNELS ->> SELECT \"name\", \"offset_token\", \"parent_name\" FROM $1";

  /** Six messages, one every ten seconds. */
  private static String feed(String route, String more) {
    return "duration: 1m\nfeeds: [{into: raw, every: 10s, rows: 1, key: id, "
        + route
        + "}]\n"
        + more;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          channels: {count: 1}                        | 5 15 25 35 45 55
          channels: {sdk: classic}                    | 1 11 21 31 41 51
          kafka: {topic: t, sdk: classic}             | 30 30 30 60 60 60
          kafka: {topic: t, sdk: classic, flush: 20s} | 20 20 40 40 60 60
          """)
  void rowsShowOnlyOnceTheyAreFlushed(String route, String seconds) {
    List<String> seen = new ArrayList<>();
    Trial.simulation("", RAW, feed(route, ""))
        .run(
            new Journal() {
              @Override
              public void committed(long tableId, Commit commit) {
                long second = (commit.position().time() - AccountSettings.DEFAULT.start()) / 1000;
                commit.changes().forEach(_ -> seen.add(String.valueOf(second)));
              }
            },
            _ -> {});

    assertThat(String.join(" ", seen)).isEqualTo(seconds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {kind: crash, feed: raw, at: 22s, for: 10s}                          | 1 2 3 4 5 6
          {kind: crash, feed: raw, at: 22s}                                    | 1 2 3 4 5 6
          {kind: crash, feed: raw, at: 22s, for: 10s, resume: latest}          | 1 2 5 6
          {kind: crash, feed: raw, at: 22s, for: 10s, resume: rewind, by: 15s} | 1 2 2 3 4 5 6
          {kind: rebalance, feed: raw, at: 22s, for: 30s}                      | 1 2 3 4 5 6
          {kind: duplicate, feed: raw, at: 20s, for: 5s, rate: 1, by: 1s}      | 1 2 3 3 4 5 6
          {kind: malformed, feed: raw, at: 20s, for: 5s, rate: 1}              | 1 2 4 5 6
          {kind: burst, feed: raw, at: 20s, for: 5s, factor: 3}                | 1 2 3 4 5 6 7 8
          """)
  void deliveryIsExactlyOnceOnlyFromTheToken(String fault, String ids) {
    String yaml = feed("kafka: {topic: t, dead_letters: dead}", "faults: [" + fault + "]");
    Trial trial = Trial.of(RAW, yaml, IDS);
    ScenarioFile file = ScenarioFile.read(new Source("s.yaml", yaml));

    assertThat(trial.answers()).containsExactly(ids);
    assertThat(trial.report().verdict().ok()).isTrue();
    assertThat(file.adding(file.scenario().faults().getFirst()).text())
        .contains(fault + ", " + fault);
  }

  @Test
  void withServerSideValidationARefusedRecordIsOnlyInTheErrorTable() {
    String table = "CREATE TABLE raw (id INT, n INT NOT NULL) ERROR_LOGGING = TRUE;";
    String route = "columns: {n: 'NULLIF(id, 3)'}, kafka: {topic: t, validation: %s}";
    String counts = "SELECT COUNT(*), (SELECT COUNT(*) FROM ERROR_TABLE(raw)) FROM raw";

    assertThat(Trial.of(table, feed(route.formatted("server_side"), ""), counts).answers())
        .containsExactly("5 1");
    assertThat(Trial.of(table, feed(route.formatted("client_side"), ""), counts).answers())
        .containsExactly("2 0");
  }

  @Test
  void aNewFieldGetsAColumnIfTheTableEvolves() {
    Trial trial =
        Trial.of(
            "CREATE TABLE raw (id INT) ENABLE_SCHEMA_EVOLUTION = TRUE;",
            feed("columns: {depot: 'IFF(id > 3, id * 10, NULL)'}, kafka: {topic: t}", ""),
            "SELECT COUNT(*), COUNT(depot), SUM(depot) FROM raw");

    assertThat(trial.answers()).containsExactly("6 3 150");
  }

  @Test
  void aMessageComesWithItsPlaceInKafka() {
    Trial trial =
        Trial.of(
            RAW,
            feed(
                "columns: {vanId: 'id % 2'}, kafka: {topic: vans, partitions: 2, by: vanId}",
                "faults: [{kind: rebalance, feed: raw, at: 38s}]"),
            "SELECT TO_JSON(record_content), TO_JSON(record_metadata) FROM raw WHERE"
                + " record_content:id = 5",
            TOKENS);

    assertThat(trial.answers())
        .containsExactly(
            "{\"id\":5,\"vanId\":1}"
                + " {\"CreateTime\":1767571240000,\"SnowflakeConnectorPushTime\":1767571248000,\"key\":\"1\",\"offset\":2,\"partition\":1,\"topic\":\"vans\"}",
            "VANS_0 2 RAW-STREAMING",
            "VANS_1 2 RAW-STREAMING");
  }

  @Test
  void aMessageHoldsWhatThePipelineReadsInIt() {
    Trial trial =
        Trial.of(
            RAW + "CREATE VIEW v AS SELECT record_content:gps.speedKmh::INT AS speed FROM raw;",
            feed("kafka: {topic: t}", ""),
            "SELECT COUNT(speed) FROM v");

    assertThat(trial.answers()).containsExactly("6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kafka: {topic: t}                              | 1 2       | 0 | 1
          kafka: {topic: t, tolerance: all}              | 1 2 4 5 6 | 1 | 5
          channels: {count: 1}                           | 1 2 4 5 6 | 1 | 5
          channels: {sdk: classic, on_error: skip_batch} | 1 2 5 6   | 2 | 5
          channels: {sdk: classic, on_error: abort}      | 1 2       | 0 | 1
          """)
  void fieldsBecomeColumnsAndOneThatDoesNotFitIsABadRecord(
      String route, String ids, long rejected, long token) {
    Trial trial =
        Trial.of(
            "CREATE TABLE raw (record_metadata VARIANT, id INT, litres INT, seen TIMESTAMP_NTZ NOT"
                + " NULL);",
            "duration: 3m\n"
                + "feeds: [{into: raw, every: 1m, rows: 2, columns: {litres: \"IFF(id = 3, 'full',"
                + " '7')\"}, "
                + route
                + "}]",
            "SELECT LISTAGG(id, ' ') FROM raw WHERE litres = 7");

    assertThat(trial.answers()).containsExactly(ids);
    assertThat(trial.report().channels())
        .extracting("rejected", "token", "produced")
        .containsExactly(tuple(rejected, token, 6L));
    assertThat(trial.messages(RunEvent.Kind.WARNING))
        .hasSize(rejected == 0 ? 1 : 0)
        .allMatch(message -> message.contains("stopped channel") && message.contains("full"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"channels: {count: 1} | 1", "channels: {sdk: classic} | 0"})
  void aTableThatLogsErrorsKeepsWhatItRefusesFromAHighPerformanceChannel(
      String route, String logged) {
    Trial trial =
        Trial.of(
            "CREATE TABLE raw (id INT, litres INT) ERROR_LOGGING = TRUE;",
            "duration: 3m\n"
                + "feeds: [{into: raw, every: 1m, rows: 2, columns: {litres: \"IFF(id = 3, 'full',"
                + " '7')\"}, "
                + route
                + "}]",
            "SELECT COUNT(*) FROM ERROR_TABLE(raw)");

    assertThat(trial.answers()).containsExactly(logged);
  }

  @Test
  void theTokenGoesWithItsTableOrAfterThirtyIdleDays() {
    String classic = "kafka: {topic: t, sdk: classic, flush: 1s}";
    String replace = "steps: [{at: %s, sql: 'CREATE OR REPLACE TABLE raw LIKE raw'}]";

    assertThat(Trial.of(RAW, feed(classic, "settle: 29d"), TOKENS).answers())
        .containsExactly("T_0 5 RAW");
    assertThat(Trial.of(RAW, feed(classic, "settle: 31d"), TOKENS).answers()).isEmpty();
    assertThat(Trial.of(RAW, feed(classic, replace.formatted("55s")), TOKENS).answers()).isEmpty();
    assertThat(Trial.of(RAW, feed(classic, replace.formatted("25s")), IDS).answers())
        .containsExactly("4 5 6");
  }

  @Test
  void aRateChangesOverTimeAndIsDividedByTheScale() {
    Trial trial =
        Trial.of(
            RAW,
            "duration: 3m\n"
                + "feeds: [{into: raw, rate: {0s: 500, 1m: 0, 2m: 2500}, scale: 1000, channels:"
                + " {count: 1}}]",
            "SELECT COUNT(*) FROM raw");

    assertThat(trial.answers()).containsExactly("180");
    assertThat(trial.report().channels().getFirst().rows()).isEqualTo(180_000);
    assertThat(trial.report().setup().scale()).isEqualTo(1000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO middle SELECT id FROM changes",
        "CREATE OR REPLACE TABLE middle AS SELECT id FROM changes"
      })
  void scaledRowsTakeAsLongAsTheRealOnesDownTheWholeGraph(String first) {
    String sql =
        """
        CREATE TABLE raw (id INT); CREATE TABLE middle (id INT); CREATE TABLE last (id INT);
        CREATE STREAM changes ON TABLE raw;
        CREATE TASK one WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS %s;
        CREATE TASK two WAREHOUSE = compute_wh AFTER one AS INSERT INTO last SELECT id FROM middle;
        """
            .formatted(first);
    String lengths =
        "SELECT DATEDIFF(ms, query_start_time, completed_time) FROM"
            + " TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state = 'SUCCEEDED' ORDER BY name";
    String yaml = "duration: 1m\nsettle: 30s\nfeeds: [{into: raw, %s}]";

    assertThat(Trial.of(sql, yaml.formatted("rows: 5, scale: 4000"), lengths).answers())
        .isEqualTo(Trial.of(sql, yaml.formatted("rows: 20000"), lengths).answers())
        .hasSize(2)
        .doesNotContainAnyElementsOf(Trial.of(sql, yaml.formatted("rows: 5"), lengths).answers());
  }

  @Test
  void flushesAreStoredWithTheRun(@TempDir Path folder) {
    Simulation simulation =
        Trial.simulation(
            "",
            RAW,
            feed(
                "scale: 10, kafka: {topic: t, dead_letters: dead}",
                "faults: [{kind: malformed, feed: raw, at: 50s, rate: 1}]"));
    List<ChannelFlush> live = new ArrayList<>();
    simulation.run(Journal.NONE, account -> live.addAll(account.history().flushes()));
    var store = RunStore.in(folder);

    assertThat(store.timeline(simulation.runInto(store).run()).history().flushes())
        .isEqualTo(live)
        .hasSize(6);
    assertThat(live.getLast().load())
        .isEqualTo(
            new ChannelFlush.Load(
                0, 0, null, 10, "The record is not valid JSON. It went to dead."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kafka: {topic: 'a b'}                               | | no such name for a topic
          kafka: {topic: t, flush: 1h}                        | | every 1s to 10m
          kafka: {topic: t, tolerance: none, dead_letters: d} | | Only with all
          kafka: {topic: t, by: van}                          | | no field van
          kafka: {topic: t}, channels: {count: 2}             | | only one of
          channels: {on_error: abort}                         | | sdk: classic
          channels: {count: 1}, mix: {update: 1}              | | no use for 'mix'
          rate: 5                                             | | no use for 'rows'
          channels: {count: 1} | faults: [{kind: rebalance, feed: raw}]     | cannot strike
          channels: {count: 1} | faults: [{kind: crash, feed: raw, by: 1m}] | resume: rewind
          """)
  void aMistakeIsPlacedInTheFile(String route, String more, String message) {
    assertThatThrownBy(() -> Trial.of(RAW, feed(route, requireNonNullElse(more, ""))))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("default.yaml:", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{into: t, every: 1s, rate: {0s: 5, 1h: 0}, scale: 10, kafka: {topic: t, partitions: 2,"
            + " sdk: classic, flush: 9s, by: id, dead_letters: d}}",
        "{into: t, every: 1s, rate: 1, kafka: {topic: t, validation: server_side}}",
        "{into: t, every: 1s, rate: 0.5, channels: {count: 2, sdk: classic, on_error: abort}}",
        "{into: t, every: 1m, rows: 3, files: {name: a.csv, like: t, header: true}}",
        "{into: t, every: 1m, replay: {file: a.csv, time: at, speed: 60, dates: day_first, decimal:"
            + " comma}}"
      })
  void aFeedIsWrittenAsItWasRead(String feed) {
    ScenarioFile file =
        ScenarioFile.read(new Source("s.yaml", "duration: 1h\nfeeds: [" + feed + "]"));
    List<Feed> feeds = file.adding(file.scenario().feeds().getFirst()).scenario().feeds();

    assertThat(feeds).hasSize(2).containsOnly(feeds.getFirst());
  }
}
