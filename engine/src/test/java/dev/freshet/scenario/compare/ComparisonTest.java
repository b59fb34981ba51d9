package dev.freshet.scenario.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.history.Journal;
import dev.freshet.catalog.ObjectId;
import dev.freshet.clock.Phase;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.run.Replay;
import dev.freshet.scenario.run.Replays;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ComparisonTest {
  private static final String SOURCE =
      """
      CREATE TABLE src (id INT, tier INT, amount INT);
      CREATE STREAM changes ON TABLE src;
      """;
  private static final ScenarioFile SCENARIO =
      ScenarioFile.read(
          new Source(
              "default.yaml",
              """
              duration: 12m
              feeds:
                - into: src
                  every: 20s
                  rows: 4
                  mix: {insert: 2, update: 7, delete: 1}
                  columns: {tier: "UNIFORM(1, 3, RANDOM())", amount: "UNIFORM(1, 999, RANDOM())"}
              """));
  private static final ObjectId DST =
      ObjectId.of(ObjectKind.TABLE, List.of("DEMO", "PUBLIC", "DST"));
  private static final String MIRROR =
      """
      MERGE INTO dst t USING (SELECT * FROM changes QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1) c
      ON t.id = c.id WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
      WHEN MATCHED THEN UPDATE SET amount = %1$s
      WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT (id, amount) VALUES (c.id, %1$s)\
      """;

  private final Replays replays = new Replays(1, false);
  private final FeedRecording recording = new FeedRecording(List.of());

  private static Design design(String columns, int minutes, String body) {
    return Design.ofSql(
        SOURCE
            + "CREATE TABLE dst (%s); CREATE TASK t SCHEDULE = '%d MINUTE' AS %s;"
                .formatted(columns, minutes, body));
  }

  private Replay run(Design design, String... steps) {
    ScenarioFile file = SCENARIO;
    for (String step : steps) {
      file =
          file.adding(
              new Step(
                  Duration.ofSeconds(Integer.parseInt(step.split(" ")[0])), step.split(" ", 2)[1]));
    }
    Replay replay = replays.run(design, file, recording, Journal.NONE, _ -> {}, _ -> {});
    assertThat(replay.report().events(RunEvent.Kind.PROBLEM)).isEmpty();
    assertThat(replay.report().result().failedAttempts()).isZero();
    return replay;
  }

  static Stream<Arguments> tablesThatVaryWithTheBatches() {
    return Stream.of(
        Arguments.of(
            "id INT, amount INT, action STRING, is_update BOOLEAN",
            "INSERT INTO dst SELECT id, amount, METADATA$ACTION, METADATA$ISUPDATE FROM changes"),
        Arguments.of(
            "id INT, amount INT, is_current BOOLEAN",
            """
            MERGE INTO dst t USING changes c ON t.id = c.id AND t.is_current AND c.METADATA$ACTION = 'DELETE'
            WHEN MATCHED THEN UPDATE SET is_current = FALSE
            WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.amount, TRUE)\
            """),
        Arguments.of(
            "id INT, tier INT, amount INT, is_current BOOLEAN",
            """
            BEGIN BEGIN TRANSACTION;
              UPDATE dst t SET is_current = FALSE FROM changes c WHERE t.id = c.id AND t.is_current AND c.METADATA$ACTION = 'INSERT' AND t.tier <> c.tier;
              INSERT INTO dst SELECT id, tier, amount, TRUE FROM changes
              WHERE METADATA$ACTION = 'INSERT' AND id NOT IN (SELECT id FROM dst WHERE is_current);
            COMMIT; END\
            """),
        Arguments.of(
            "tier INT, amount INT",
            """
            INSERT INTO dst SELECT tier, SUM(IFF(METADATA$ACTION = 'INSERT', amount, -amount)) FROM changes GROUP BY tier\
            """),
        Arguments.of(
            "batch INT, id INT, amount INT",
            """
            INSERT INTO dst SELECT (SELECT COALESCE(MAX(batch), 0) + 1 FROM dst), id, amount FROM changes WHERE METADATA$ACTION = 'INSERT'\
            """));
  }

  @ParameterizedTest
  @MethodSource("tablesThatVaryWithTheBatches")
  void otherBatchesAreNoDifferenceButALostOrDoubledBatchIs(String columns, String body) {
    Design design = design(columns, 1, body);
    Replay calm = run(design);
    Comparison comparison = replays.comparison(design, SCENARIO, calm);
    Replay slower = run(design(columns, 3, body));
    Replay losing = run(design, "710 CREATE TEMPORARY TABLE peek AS SELECT * FROM changes");
    Replay doubling = run(design, "710 INSERT INTO dst SELECT * FROM dst");

    assertThat(comparison.inSameBatches(DST, calm.tables(), slower.tables())).isPresent();
    assertThat(comparison.of(DST, calm.tables(), slower.tables())).isEmpty();
    assertThat(comparison.of(DST, slower.tables(), calm.tables())).isEmpty();
    assertThat(comparison.of(DST, calm.tables(), losing.tables())).isPresent();
    assertThat(comparison.of(DST, calm.tables(), doubling.tables())).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INSERT INTO dst SELECT COUNT(*) FROM changes                                                      | true
          BEGIN LET n INT := (SELECT COUNT(*) FROM src); INSERT INTO dst VALUES (:n); END                   | true
          INSERT INTO dst SELECT id FROM src                                                                | true
          INSERT INTO dst SELECT id FROM src WHERE id NOT IN (SELECT n FROM dst)                            | false
          DECLARE c CURSOR FOR SELECT id FROM src WHERE id > 900; BEGIN FOR r IN c DO LET i INT := r.id; INSERT INTO dst VALUES (:i); END FOR; END | false
          """)
  void aLogIsToldFromATableThatCarriesRows(String body, boolean log) {
    Design design = design("n INT", 1, body);

    assertThat(replays.comparison(design, SCENARIO, run(design)).isWrittenPerRun(DST))
        .isEqualTo(log);
  }

  @Test
  void theFeedsGiveTheSameRowsWhateverIsDoneToTheirColumns() {
    Design design = design("id INT, amount INT", 1, MIRROR.formatted("c.amount"));
    Replay calm = run(design);
    Replay widened =
        run(
            design,
            "100 ALTER TABLE src ADD COLUMN note STRING",
            "200 ALTER TABLE src RENAME COLUMN note TO remark");

    assertThat(
            replays
                .comparison(design, SCENARIO, calm)
                .inSameBatches(DST, calm.tables(), widened.tables()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c.amount * 2 | SELECT 1                           |
          c.amount * 3 | SELECT 1                           | WRONG
          c.amount * 2 | DELETE FROM dst                    | LOST
          c.amount * 2 | UPDATE dst SET amount = -1         | WRONG
          """)
  void aMigratedTableHasTheValuesOfOneDesignOrTheOther(
      String value, String also, Difference.@Nullable Effect effect) {
    Design old = design("id INT, amount INT", 1, MIRROR.formatted("c.amount"));
    Design wanted = design("id INT, amount INT", 1, MIRROR.formatted("c.amount * 2"));
    Map<ObjectId, TableContents> before = new HashMap<>();
    Replay oldRun =
        replays.run(
            old,
            SCENARIO,
            recording,
            Journal.NONE,
            account ->
                account
                    .clock()
                    .start(
                        account.clock().now() + 630_000,
                        Phase.STEP,
                        "look",
                        () -> before.putAll(TableContents.allOf(account))),
            _ -> {});
    Replay fresh = run(wanted);
    Replay migrated =
        run(
            old,
            "630 ALTER TASK t SUSPEND; "
                + also
                + "; ALTER TASK t MODIFY AS "
                + MIRROR.formatted(value)
                + "; ALTER TASK t RESUME");

    assertThat(
            replays
                .comparison(wanted, SCENARIO, fresh)
                .afterMigration(
                    DST,
                    new MigrationRuns(oldRun.tables(), before, fresh.tables()),
                    migrated.tables())
                .map(Difference::effect))
        .isEqualTo(Optional.ofNullable(effect));
  }
}
