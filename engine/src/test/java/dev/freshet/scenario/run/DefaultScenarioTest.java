package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.run.RunReport.LoadTotals;
import dev.freshet.store.RunEvent;
import dev.freshet.verdict.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefaultScenarioTest {
  private static final String BIRDS =
      "CREATE STAGE s URL = 's3://b/'; CREATE TABLE birds (ring INT, seen DATE, name VARCHAR(4));";

  private static Trial run(String sql, String... queries) {
    Design design = Design.ofSql(sql);
    Trial trial = Trial.of(new Simulation(design, ScenarioFile.of(design, "default")), queries);
    assertThat(trial.report().verdict().reasons(Outcome.FAILED)).isEmpty();
    assertThat(trial.report().tasks()).allMatch(task -> task.failed() == 0);
    return trial;
  }

  private static String task(String body) {
    return "CREATE TASK t SCHEDULE = '5 MINUTES' AS " + body + ";";
  }

  private static List<String> fed(String sql) {
    return ScenarioFile.of(Design.ofSql(sql), "default").scenario().feeds().stream()
        .map(Feed::into)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"status, TRUE", "'status, shop', FALSE"})
  void theKeyOfMergedTotalsRepeatsUnlessTheMergeWouldSeeItTwice(String groups, boolean repeats) {
    Trial trial =
        run(
            "CREATE TABLE sales (id INT, status TEXT, shop INT, amount INT); CREATE TABLE totals"
                + " (status TEXT, amount INT);"
                + task(
                    "MERGE INTO totals t USING (SELECT status, SUM(amount) AS amount FROM sales"
                        + " GROUP BY "
                        + groups
                        + ") s ON t.status = s.status WHEN MATCHED THEN UPDATE SET amount ="
                        + " s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.status, s.amount)"),
            "SELECT COUNT(*) FROM totals");

    assertThat(trial.answers()).containsExactly(repeats ? "3" : "300");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COPY INTO codes FROM @s",
        "COPY INTO codes FROM (SELECT $1, $2 FROM @s)",
        "COPY INTO codes FROM (SELECT $1:id, $1:name FROM @s) FILE_FORMAT = (TYPE = JSON)",
        "INSERT OVERWRITE INTO codes SELECT id, name FROM wide"
      })
  void aFeedStopsBeforeItsKeyOutgrowsAColumn(String body) {
    Trial trial =
        run(
            "CREATE STAGE s; CREATE TABLE codes (id VARCHAR(2), name TEXT); CREATE TABLE wide (id"
                + " TEXT, name TEXT);"
                + task(body),
            "SELECT COUNT(*), COUNT(DISTINCT id) FROM codes");

    assertThat(trial.answers()).containsExactly("90 90");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "birds FROM @s",
        "birds FROM @s/in/2026 FILE_FORMAT = (SKIP_HEADER = 1 FIELD_DELIMITER = '\\t')",
        "birds FROM @s FILE_FORMAT = (FIELD_DELIMITER = '|' COMPRESSION = GZIP DATE_FORMAT ="
            + " 'DD.MM.YY')",
        "birds (name, seen) FROM @s PATTERN = '.*/sight(ing)?s_[0-9]{8}_.*[.](txt|dat)'",
        "birds FROM @s/in/ PATTERN = '^in/day-\\\\d+\\\\.csv\\\\.gz$'",
        "birds FROM @s FILE_FORMAT = (PARSE_HEADER = TRUE) MATCH_BY_COLUMN_NAME = CASE_SENSITIVE",
        "birds FROM @s FILE_FORMAT = (TYPE = JSON) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE",
        "birds FROM (SELECT $4, TO_DATE($2, 'MON DD YYYY'), TRIM($7) FROM @s)",
        "birds FROM (SELECT $1:bird.ring, $1:\"first seen\", $1:names[0] FROM @s) FILE_FORMAT ="
            + " (TYPE = JSON)",
        "birds FROM (SELECT $1[0]::INT, CURRENT_DATE, 'x' FROM @s) FILE_FORMAT = (TYPE = JSON)",
        "birds FROM (SELECT $1::INT AS n, $2, (n % 9)::STRING FROM @s)",
        "birds FROM @s FILE_FORMAT = (COMPRESSION = ZSTD)",
        "birds FROM @s FILE_FORMAT = (TYPE = PARQUET) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE",
        "birds FROM @s FILE_FORMAT = (TYPE = AVRO) MATCH_BY_COLUMN_NAME = CASE_SENSITIVE",
        "birds FROM @s FILE_FORMAT = (TYPE = ORC) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE PATTERN ="
            + " '.*part-[0-9]+'",
        "birds FROM (SELECT $1:bird.ring, $1:seen, $1:names[0] FROM @s) FILE_FORMAT = (TYPE ="
            + " PARQUET)",
        "birds FROM (SELECT $1:\"@ring\", XMLGET($1, 'seen'):\"$\"::DATE, XMLGET(XMLGET($1, 'a'),"
            + " 'b'):\"$\" FROM @s) FILE_FORMAT = (TYPE = XML STRIP_OUTER_ELEMENT = TRUE)"
      })
  void aCopyLoadsEveryRowOfItsFiles(String copy) {
    Trial trial =
        run(BIRDS + task("COPY INTO " + copy), "SELECT COUNT(seen), COUNT(name) FROM birds");

    assertThat(trial.answers()).containsExactly("300 300");
    assertThat(trial.report().loads())
        .extracting(LoadTotals::files, LoadTotals::failed, LoadTotals::rows)
        .containsExactly(tuple(30L, 0L, 300L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "REGEXP_REPLACE(METADATA$FILENAME, '.*day\\\\=(.*)\\\\/.*', '\\\\1'), 'x' FROM @s/in f)"
            + " PATTERN = '.*in/day=.*/.*'",
        "SPLIT_PART(f.METADATA$FILENAME, '/', 4), SPLIT_PART(METADATA$FILENAME, '/', 3)::INT FROM"
            + " @s/in f)",
        "SPLIT_PART(METADATA$FILENAME, '/', 4)::DATE, 'x' FROM @s/in/) PATTERN ="
            + " '.*/[0-9]+/[0-9]{4}-\\\\d{2}-\\\\d{2}/.*[.]gz[.]parquet'",
        "TO_DATE(REGEXP_SUBSTR(METADATA$FILENAME, 'sales_(\\\\d{8})', 1, 1, 'e'), 'YYYYMMDD'), 'x'"
            + " FROM @s)",
        "SPLIT_PART(SPLIT_PART(METADATA$FILENAME, 'dt=', 2), '/', 1), 'x' FROM @s)",
        "TO_DATE(SUBSTR(METADATA$FILENAME, 6, 10), 'YYYY/MM/DD'), 'x' FROM @s)",
        "TO_DATE(SPLIT_PART(METADATA$FILENAME, '_', 2), 'YYYYMMDD'), 'x' FROM @s)"
      })
  void aPathHoldsTheDateThatIsTakenFromIt(String rest) {
    Trial trial =
        run(
            "CREATE STAGE s URL = 's3://b/lake/' FILE_FORMAT = (TYPE = PARQUET); CREATE TABLE t (n"
                + " INT, day DATE, note STRING);"
                + task("BEGIN COPY INTO t FROM (SELECT $1:n, " + rest + "; END"),
            "SELECT COUNT_IF(day BETWEEN CURRENT_DATE - 1 AND CURRENT_DATE) FROM t");

    assertThat(trial.answers()).containsExactly("300");
  }

  @Test
  void aFileThatIsNamedIsDroppedUnderThatName() {
    assertThat(
            run(
                    BIRDS + task("COPY INTO birds FROM @s/in FILES = ('a.csv')"),
                    "SELECT COUNT(*) > 0 FROM birds")
                .answers())
        .containsExactly("TRUE");
  }

  @Test
  void whatAPipeLoadsHasWhatIsReadFurtherDown() {
    String sql =
        """
        CREATE FILE FORMAT j TYPE = JSON;
        CREATE STAGE s URL = 's3://b/' FILE_FORMAT = (FORMAT_NAME = 'j');
        CREATE TABLE raw (doc VARIANT, file STRING);
        CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO raw FROM (SELECT $1, METADATA$FILENAME FROM @s/nests);
        CREATE VIEW nests AS SELECT doc:nest AS nest FROM raw;
        CREATE DYNAMIC TABLE eggs TARGET_LAG = '2 MINUTES' WAREHOUSE = compute_wh AS
          SELECT nest:laid::DATE AS laid, c.value:by::STRING AS hen, e.value:grams::INT AS grams
          FROM nests, LATERAL FLATTEN(nest:clutches) c, LATERAL FLATTEN(c.value, path => 'eggs') e;
        """;

    Trial trial = run(sql, "SELECT COUNT(laid), COUNT(hen), COUNT(grams) FROM eggs");

    assertThat(fed(sql)).containsExactly("s");
    assertThat(trial.answers()).containsExactly("600 600 600");
    assertThat(trial.report().refreshes())
        .singleElement()
        .matches(each -> each.succeeded() > 1 && each.failed() == 0);
  }

  @Test
  void anExternalTableAndADirectoryAreToldOfTheirFiles() {
    String sql =
        """
        CREATE STAGE s URL = 's3://b/';
        CREATE EXTERNAL TABLE e (day DATE AS (VALUE:c3::DATE)) LOCATION = @s/x FILE_FORMAT = (TYPE = CSV);
        CREATE STAGE photos DIRECTORY = (ENABLE = TRUE);
        CREATE STREAM new_photos ON STAGE photos;
        """;

    assertThat(run(sql, "SELECT COUNT(day) FROM e", "SELECT COUNT(*) FROM new_photos").answers())
        .containsExactly("300", "30");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE PIPE p AS COPY INTO birds FROM @s",
        "CREATE TASK t AS COPY INTO birds FROM @%birds",
        "CREATE TASK t AS COPY INTO birds FROM @s PATTERN = '.*[.]zip'"
      })
  void theTableIsFedWhereItsFilesCannotBe(String reader) {
    assertThat(fed(BIRDS + reader)).containsExactly("birds");
  }

  @Test
  void aBadFileIsCountedWithItsError() {
    Trial trial =
        Trial.of(
            BIRDS + "CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO birds FROM @s;",
            "{duration: 2m, feeds: [{into: s, files: {like: birds, delimiter: ';'}}]}");

    assertThat(trial.report().loads())
        .singleElement()
        .matches(load -> load.failed() == 2 && load.rows() == 0)
        .extracting(LoadTotals::lastError)
        .asString()
        .startsWith("batch-000002.csv:1: Number of columns in file (1)");
  }

  @Test
  void noFilesAreMadeThatAnotherReaderWouldChokeOn() {
    String sql =
        BIRDS
            + "CREATE TABLE nests (eggs INT);"
            + task("BEGIN COPY INTO birds FROM @s; COPY INTO nests FROM @s/nests; END");

    assertThat(fed(sql)).containsExactly("s", "nests");
    assertThat(run(sql, "SELECT COUNT(*) FROM birds").answers()).containsExactly("300");
  }

  @Test
  void aTableThatTheTaskMakesTellsTheFields() {
    String body =
        "BEGIN CREATE OR REPLACE TEMP TABLE fresh (ring INT, seen DATE); COPY INTO fresh FROM @s"
            + " PURGE = TRUE; INSERT INTO birds SELECT *, 'x' FROM fresh; END";

    assertThat(run(BIRDS + task(body), "SELECT COUNT(seen) FROM birds").answers())
        .containsExactly("300");
  }

  @Test
  void aStageThatThePipelineWritesIsNotFed() {
    assertThat(
            fed(
                BIRDS
                    + "CREATE TABLE copy LIKE birds;"
                    + task("BEGIN COPY INTO @s FROM birds; COPY INTO copy FROM @s; END")))
        .containsExactly("birds");
  }

  @Test
  void textIsWhatThePipelineTakesItFor() {
    Trial trial =
        run(
            "CREATE TABLE raw (a STRING, b STRING, c STRING, d STRING, e STRING, kind STRING);"
                + "CREATE TABLE clean (a DATE, b NUMBER(1), c INT, d INT, e INT);"
                + task(
                    """
                    INSERT OVERWRITE INTO clean
                    SELECT TO_DATE(a, 'DD/MM/YYYY'), NULLIF(b, ''), PARSE_JSON(c):n, DATEDIFF(day, d, CURRENT_DATE), e * 2
                    FROM raw WHERE kind = 'wader'
                    """),
            "SELECT COUNT(c) BETWEEN 150 AND 299 FROM clean");

    assertThat(trial.answers()).containsExactly("TRUE");
  }

  @Test
  void theRunTellsOfAViewWithoutRowsOnlyOnceItIsRead() {
    Trial trial =
        run(
            "CREATE VIEW unread AS SELECT * FROM snowflake.account_usage.sessions;"
                + task("SELECT * FROM snowflake.account_usage.login_history"));

    assertThat(trial.messages(RunEvent.Kind.WARNING))
        .containsExactly(
            "A statement read ACCOUNT_USAGE.LOGIN_HISTORY, for which Freshet has no rows.");
  }

  @Test
  void aTableThatCannotBeComputedHoldsUpOnlyItsReaders() {
    Trial trial =
        run(
            BIRDS
                + "CREATE TABLE logins AS SELECT * FROM snowflake.account_usage.unheard_of;"
                + " CREATE STREAM new_logins ON TABLE logins; CREATE DYNAMIC TABLE moods TARGET_LAG"
                + " = '1 HOUR' WAREHOUSE = compute_wh AS SELECT snowflake.cortex.sentiment(name) m"
                + " FROM birds;"
                + task("SELECT * FROM birds"));

    assertThat(trial.task("T").succeeded()).isPositive();
    assertThat(trial.messages(RunEvent.Kind.UNSUPPORTED))
        .containsExactlyInAnyOrder(
            "Freshet cannot simulate ACCOUNT_USAGE.UNHEARD_OF, whose columns it does not know.",
            "The feed could not be simulated: Freshet cannot simulate ACCOUNT_USAGE.UNHEARD_OF,"
                + " whose columns it does not know, which DEMO.PUBLIC.LOGINS needs.",
            "Freshet cannot simulate the function SNOWFLAKE.CORTEX.SENTIMENT.");
  }
}
