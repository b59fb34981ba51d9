package dev.freshet.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.cost.CostModel;
import dev.freshet.account.history.History;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.InputException;
import dev.freshet.query.run.Result;
import dev.freshet.verdict.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunStoreTest {
  private static final long START = AccountSettings.DEFAULT.start();
  private static final long MINUTE = 60_000;
  private static final RunSetup SETUP =
      new RunSetup(
          "default",
          null,
          1,
          ZoneId.of("UTC"),
          false,
          "DEMO",
          "PUBLIC",
          START,
          START + 10 * MINUTE,
          1,
          CostModel.USUAL);
  private static final List<String> STORY =
      List.of(
          """
          CREATE SEQUENCE tickets;
          CREATE TABLE orders (id INT AUTOINCREMENT PRIMARY KEY, doc VARIANT, amount NUMBER(8, 2) DEFAULT 1.5, CHECK (amount > 0));
          CREATE TABLE copies (id INT, ticket INT);
          CREATE VIEW large AS SELECT id FROM orders WHERE amount > 2;
          CREATE STREAM changes ON TABLE orders;
          CREATE STREAM unread ON TABLE orders;
          CREATE PROCEDURE noop() RETURNS INT AS BEGIN RETURN 1; END;
          CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('changes')
            AS INSERT INTO copies SELECT id, tickets.NEXTVAL FROM changes;
          CREATE TASK broken WAREHOUSE = compute_wh AFTER keep AS SELECT 1 / 0;
          CREATE ALERT watch WAREHOUSE = compute_wh SCHEDULE = '2 MINUTES' IF (EXISTS (SELECT * FROM copies)) THEN CALL noop();
          CREATE ROLE reader;
          GRANT SELECT ON FUTURE TABLES IN SCHEMA public TO ROLE reader;
          ALTER ALERT watch RESUME;
          ALTER TASK broken RESUME;
          ALTER TASK keep RESUME;
          INSERT INTO orders (doc) SELECT PARSE_JSON(column1) FROM VALUES ('{"a": 1}'), ('[2]'), ('null');
          CALL SYSTEM$WAIT(90);
          """,
          """
          UPDATE orders SET amount = 3 WHERE id = 1;
          DELETE FROM orders WHERE id = 2;
          ALTER TABLE orders ADD COLUMN note STRING DEFAULT 'old';
          ALTER TABLE orders ADD COLUMN twice NUMBER(9, 2) AS (amount * 2);
          CALL SYSTEM$WAIT(120);
          """,
          """
          CREATE TABLE spare CLONE copies;
          INSERT INTO spare VALUES (0, 0);
          ALTER TABLE copies SWAP WITH spare;
          DROP TABLE spare;
          INSERT INTO orders (note) VALUES ('new');
          CALL SYSTEM$WAIT(300);
          """);

  @TempDir Path folder;

  @Test
  void eachStoredMomentEqualsTheLiveAccountAtThatMoment() {
    Map<Long, List<Object>> live = new LinkedHashMap<>();
    StoredRun run = tellStory(account -> live.put(account.clock().now(), stateOf(account)));

    assertThat(live).hasSize(STORY.size());
    live.forEach((time, expected) -> {
      try (Account restored = Account.restore(AccountSettings.DEFAULT, store().image(run, time))) {
        assertThat(stateOf(restored)).isEqualTo(expected);
      }
    });
  }

  @Test
  void aStoredMomentHasItsFilesItsLoadMemoryItsQueuesAndItsDynamicTables() {
    List<History> live = new ArrayList<>();
    StoredRun run =
        record(
            List.of(
                """
                CREATE STAGE dock;
                CREATE TABLE t (n INT);
                CREATE DYNAMIC TABLE total TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT SUM(n) AS n FROM t;
                COPY INTO @dock/copied FROM (SELECT '1' UNION ALL SELECT 'x');
                COPY INTO t FROM @dock ON_ERROR = CONTINUE;
                CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @dock/piped;
                CALL SYSTEM$WAIT(50);
                COPY INTO @dock/piped FROM (SELECT 2);
                CALL SYSTEM$WAIT(60);
                REMOVE @dock;
                """),
            account -> live.add(account.history()));

    assertThat(store().timeline(run).history().loads())
        .hasSize(2)
        .isEqualTo(live.getFirst().loads());
    assertThat(store().timeline(run).history().refreshes())
        .hasSize(3)
        .isEqualTo(live.getFirst().refreshes());
    try (Account account =
        Account.restore(AccountSettings.DEFAULT, store().image(run, START + MINUTE))) {
      Session session = account.connect();
      assertThat(rowsOf(session.execute("SELECT COUNT($1), (SELECT n FROM total) FROM @dock")))
          .containsExactly("[3, 1]");
      assertThat(rowsOf(session.execute("COPY INTO t FROM @dock/copied")))
          .containsExactly("[Copy executed with 0 files processed.]");
      assertThat(rowsOf(session.execute("CALL SYSTEM$WAIT(60); SELECT n FROM total")))
          .containsExactly("[3]");
    }
  }

  @Test
  void aRestoredAccountCarriesOnAndChangesNothingStored() {
    StoredRun run = tellStory(_ -> {});

    for (int time = 0; time < 2; time++) {
      try (Account account =
          Account.restore(AccountSettings.DEFAULT, store().image(run, START + 90 * 1000))) {
        Result result =
            account
                .connect()
                .execute(
                    """
                    INSERT INTO orders (amount) VALUES (9);
                    CALL SYSTEM$WAIT(60);
                    SELECT MAX(id), MAX(ticket) FROM copies
                    """);
        assertThat(result.rows().getFirst()).containsExactly(4L, 4L);
      }
    }
  }

  @Test
  void theTimelineShowsAttemptsOffsetsAndRowCounts() {
    StoredRun run = tellStory(_ -> {});
    Timeline timeline = store().timeline(run);

    TaskRun first = timeline.task("DEMO.PUBLIC.KEEP").orElseThrow().attempts().getFirst();
    assertThat(timeline.offsetsAround(first))
        .map(o ->
            o.stream()
                + " "
                + o.before().pending()
                + " "
                + o.after().pending()
                + " "
                + o.consumed())
        .containsExactly("DEMO.PUBLIC.CHANGES 3 0 true", "DEMO.PUBLIC.UNREAD 3 3 false");
    assertThat(store().statements(run, first)).map(StatementRun::rows).containsExactly(3L);
    assertThat(
            timeline
                .task("DEMO.PUBLIC.BROKEN")
                .orElseThrow()
                .attempts()
                .getFirst()
                .failure()
                .message())
        .contains("Division by zero");
    Timeline.TableLane copies = timeline.table("DEMO.PUBLIC.COPIES").orElseThrow();
    assertThat(LongStream.of(0, 2, 3, 9).map(minute -> copies.rowsAt(START + minute * MINUTE)))
        .containsExactly(0L, 3L, 6L, 8L);
    assertThat(timeline.table("DEMO.PUBLIC.SPARE").orElseThrow().rowsAt(timeline.end())).isZero();
  }

  @Test
  void aTableLargerThanOneSegmentComesBackWhole() {
    StoredRun run =
        record(
            List.of(
                "CREATE TABLE t (n INT, pad STRING)",
                "INSERT INTO t SELECT SEQ4(), REPEAT('x', 100) FROM TABLE(GENERATOR(ROWCOUNT =>"
                    + " 5000))",
                "UPDATE t SET n = n + 1",
                "DELETE FROM t WHERE n > 4000"),
            _ -> {});

    try (Account account =
        Account.restore(AccountSettings.DEFAULT, store().image(run, run.result().end()))) {
      assertThat(account.connect().execute("SELECT COUNT(*), SUM(n) FROM t").rows().getFirst())
          .containsExactly(4000L, 8_002_000L);
    }
  }

  @Test
  void pruningSparesPinnedRunsAndTheNewest() {
    List<StoredRun> runs = Stream.generate(this::emptyRun).limit(4).toList();
    store().pin(runs.get(1), true);
    store().rename(runs.get(1), "the good one");

    try (RunWriter writer = store().begin(runs.getFirst().setup(), Map.of())) {
      assertThat(writer.prune()).isEmpty();
    }
    try (RunWriter writer = store().limitedTo(0).begin(runs.getFirst().setup(), Map.of())) {
      assertThat(writer.prune()).containsExactly(1L, 3L);
    }
    assertThat(store().list())
        .map(run -> run.number() + " " + run.name())
        .containsExactly("2 the good one", "4 null");
  }

  @Test
  void aDeletedRunIsGoneAndItsNumberIsNotGivenAgain() {
    StoredRun run = emptyRun();
    store().delete(run);

    assertThatThrownBy(() -> store().timeline(run))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("There is no run 1");
    assertThat(emptyRun().number()).isEqualTo(2);
  }

  @Test
  void aRunUnderWayIsUnlistedAndBlocksNoOther() throws SQLException {
    try (RunWriter _ = store().begin(SETUP, Map.of())) {
      assertThat(store().list()).isEmpty();
      assertThat(emptyRun().number()).isEqualTo(2);
    }

    assertThat(sql("SELECT COUNT(*) FROM runs")).isEqualTo("1");
  }

  @Test
  void aPersonCanQueryTheAttempts() throws SQLException {
    tellStory(_ -> {});

    assertThat(
            sql(
                "SELECT name || ' ' || substr(scheduled_utc, 1, 16) FROM task_history WHERE state ="
                    + " 'FAILED'"))
        .isEqualTo("BROKEN 2026-01-05 00:01");
    assertThat(folder.resolve(".freshet/.gitignore")).hasContent("*");
  }

  @ParameterizedTest
  @CsvSource({
    "PRAGMA user_version = 2, Upgrade Freshet",
    "PRAGMA application_id = 7, is not a file of Freshet's runs"
  })
  void aFileOfAnotherFormatIsRefusedUntouched(String change, String message) throws Exception {
    emptyRun();
    sql(change);

    assertRefusedUntouched(message);
  }

  @Test
  void aDamagedFileIsRefusedUntouched() throws IOException {
    emptyRun();
    Files.write(file(), Arrays.copyOf(Files.readAllBytes(file()), 6000));
    assertRefusedUntouched("is damaged");

    Files.writeString(file(), "These are notes, and no database at all.");
    assertRefusedUntouched("is damaged");
  }

  @Test
  void aFileWithOneDamagedPageIsNeverWrittenTo() throws IOException {
    StoredRun run = tellStory(_ -> {});
    byte[] bytes = Files.readAllBytes(file());
    Arrays.fill(bytes, bytes.length - 16384, bytes.length, (byte) 7);
    Files.write(file(), bytes);

    assertThatThrownBy(this::emptyRun).hasMessageContaining("is damaged");
    assertThatThrownBy(() -> store().pin(run, true)).hasMessageContaining("is damaged");
    assertThat(file()).hasBinaryContent(bytes);
  }

  @Test
  void damageInsideASegmentIsNoticed() throws SQLException {
    StoredRun run = tellStory(_ -> {});
    sql("UPDATE segments SET versions = zeroblob(length(versions))");

    assertThatThrownBy(() -> store().image(run, run.result().end()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("is damaged");
  }

  /**
   * The file holds {@link #STORY} as the first release stored it. It must never be written again.
   */
  @Test
  void formatOneStaysReadable() throws IOException {
    Files.createDirectories(file().getParent());
    try (InputStream kept = getClass().getResourceAsStream("format-1.db")) {
      Files.copy(kept, file());
    }
    StoredRun run = store().get(1);

    assertThat(store().files(run)).containsKey("pipeline/main.sql");
    assertThat(store().timeline(run).task("DEMO.PUBLIC.KEEP").orElseThrow().attempts()).hasSize(8);
    try (Account account =
        Account.restore(AccountSettings.DEFAULT, store().image(run, run.result().end()))) {
      assertThat(rowsOf(account.connect().execute("SELECT * FROM orders ORDER BY id")))
          .containsExactly(
              "[1, {\"a\":1}, 3.00, old]", "[3, null, 1.50, old]", "[4, null, 1.50, new]");
    }
  }

  @Test
  void aLargeTableIsReadBackWhole() {
    String load =
        "INSERT INTO t SELECT SEQ4(), {'k': 'é' || SEQ4() % 99, 'x': 0.5::FLOAT} FROM"
            + " TABLE(GENERATOR(ROWCOUNT => 20000));";
    StoredRun run =
        record(
            List.of(
                "CREATE TABLE t (n INT, doc VARIANT);"
                    + load
                    + load
                    + "INSERT INTO t (n) VALUES (1); DELETE FROM t WHERE n = 0"),
            _ -> {});

    try (Account account =
        Account.restore(AccountSettings.DEFAULT, store().image(run, run.result().end()))) {
      assertThat(
              rowsOf(
                  account
                      .connect()
                      .execute("SELECT COUNT(*), COUNT(DISTINCT doc), MAX(doc:k::STRING) FROM t")))
          .containsExactly("[39999, 99, é98]");
    }
  }

  @Test
  void pagedRowsKeepTheirTextForFreshetAndForSqlite() throws SQLException {
    String awkward = "a \"b\" \\ ], é\n😀";
    StoredRun run =
        record(
            List.of(
                "CREATE TASK t SCHEDULE = '10 SECONDS' AS CALL SYSTEM$SET_RETURN_VALUE($$"
                    + awkward
                    + "$$); ALTER TASK t RESUME; CALL SYSTEM$WAIT(1, 'DAYS')"),
            _ -> {});

    List<TaskRun> attempts = store().timeline(run).task("DEMO.PUBLIC.T").orElseThrow().attempts();
    assertThat(attempts)
        .hasSizeGreaterThan(8000)
        .allMatch(attempt -> awkward.equals(attempt.returnValue()));
    assertThat(store().statements(run, attempts.getLast())).hasSize(1);
    assertThat(sql("SELECT DISTINCT return_value FROM attempts")).isEqualTo(awkward);
    assertThat(sql("SELECT COUNT(*) FROM task_history")).isEqualTo(String.valueOf(attempts.size()));
  }

  private void assertRefusedUntouched(String message) throws IOException {
    byte[] before = Files.readAllBytes(file());
    assertThatThrownBy(store()::list)
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
    assertThatThrownBy(this::emptyRun)
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
    assertThat(file()).hasBinaryContent(before);
  }

  private static List<Object> stateOf(Account account) {
    List<Object> state =
        new ArrayList<>(account.catalog().everything().stream().map(CatalogObject::state).toList());
    try (Session session = account.connect(Pace.INSTANT, "test")) {
      for (String relation :
          List.of("orders", "copies", "large", "changes", "unread", "orders AT (OFFSET => -45)")) {
        state.add(rowsOf(session.execute("SELECT * FROM " + relation)));
      }
    }
    History history = account.history();
    Stream.of(history.taskRuns(), history.graphRuns(), history.alertRuns(), history.compute())
        .forEach(state::addAll);
    state.add(Digest.of(account));
    return state;
  }

  private static List<String> rowsOf(Result result) {
    return IntStream.range(0, result.rows().size())
        .mapToObj(row -> result.display(row, ZoneOffset.UTC).toString())
        .toList();
  }

  private StoredRun tellStory(Consumer<Account> afterEachScript) {
    return record(STORY, afterEachScript);
  }

  private StoredRun emptyRun() {
    return record(List.of("-- " + "a comment to take up room ".repeat(400)), _ -> {});
  }

  private StoredRun record(List<String> scripts, Consumer<Account> afterEachScript) {
    try (RunWriter writer =
            store().begin(SETUP, Map.of("pipeline/main.sql", String.join("", scripts)));
        Account account = Account.create(AccountSettings.DEFAULT, writer)) {
      for (String script : scripts) {
        account.connect().execute(script);
        account.clock().runUntil(account.clock().now() + 1);
        afterEachScript.accept(account);
        account.clock().runUntil(account.clock().now() + 1);
      }
      account.windDown();
      return writer.finish(
          new RunResult(
              account.clock().now(), Verdict.of(), Digest.of(account), 0, 0, 0, new TreeMap<>()),
          List.of(),
          List.of());
    }
  }

  private String sql(String text) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file());
        var statement = connection.createStatement()) {
      return statement.execute(text)
              && statement.getResultSet() instanceof java.sql.ResultSet rows
              && rows.next()
          ? rows.getString(1)
          : null;
    }
  }

  private RunStore store() {
    return RunStore.in(folder);
  }

  private Path file() {
    return folder.resolve(".freshet/runs.db");
  }
}
