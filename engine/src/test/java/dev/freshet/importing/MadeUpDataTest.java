package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.scenario.ScenarioFile;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first scenario's rows get all the way through a pipeline. */
class MadeUpDataTest {
  private static final String EVERY_5 = " WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS ";

  @Test
  void keysJoinThroughJsonAndReplace() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE raw (doc VARIANT);
            CREATE TABLE owners (owner_no INT, town STRING);
            CREATE TABLE pets (name STRING, town STRING);
            CREATE VIEW typed AS SELECT doc:name::STRING AS name, REPLACE(doc:owner.ref, 'own', '')::INT AS owner FROM raw;
            CREATE TASK pair %s INSERT OVERWRITE INTO pets SELECT name, town FROM typed JOIN owners ON owner = owner_no;
            """
                .formatted(EVERY_5));

    assertThat(result.finalCount("SELECT COUNT(*) FROM pets"))
        .isEqualTo(result.finalCount("SELECT COUNT(*) FROM raw"));
  }

  @Test
  void aMergeOnAHashNeverMeetsAKeyTwice() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE visits (site STRING, badge STRING, seen DATE);
            CREATE STREAM new_visits ON TABLE visits APPEND_ONLY = TRUE;
            CREATE TABLE hub (hash STRING, seen DATE);
            CREATE TASK load %s MERGE INTO hub h USING (SELECT MD5(site || badge) AS hash, seen FROM new_visits) v
              ON h.hash = v.hash WHEN MATCHED THEN UPDATE SET seen = v.seen WHEN NOT MATCHED THEN INSERT VALUES (hash, seen);
            """
                .formatted(EVERY_5));

    assertThat(result.finalCount("SELECT COUNT(DISTINCT hash) FROM hub")).isEqualTo(300);
  }

  @Test
  void theRunWaitsForALateHistory() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE kept (name STRING);
            CREATE TASK keep %s INSERT OVERWRITE INTO kept SELECT name FROM snowflake.account_usage.task_history;
            """
                .formatted(EVERY_5));

    assertThat(result.finalCount("SELECT COUNT(*) FROM kept")).isPositive();
  }

  @Test
  void aHierarchyEndsAndHasLevels() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE parts (code STRING, grows_on STRING);
            CREATE TASK climb %s CREATE OR REPLACE TABLE depths AS
              WITH RECURSIVE up (code, depth) AS (SELECT grows_on, 1 FROM parts
                UNION ALL SELECT p.grows_on, depth + 1 FROM up JOIN parts p ON p.code = up.code) SELECT * FROM up;
            """
                .formatted(EVERY_5));

    assertThat(result.finalCount("SELECT MAX(depth) FROM depths")).isGreaterThan(2);
  }

  @Test
  void eachKindOfRecordHasItsOwnFields() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE inbox (kind STRING, doc VARIANT);
            CREATE TABLE farms (id INT); CREATE TABLE barns (id DATE, farm INT); CREATE TABLE cows (id BOOLEAN);
            CREATE TASK route %s INSERT OVERWRITE ALL
              WHEN kind = 'farm' THEN INTO farms VALUES (doc:id)
              WHEN kind = 'barn' THEN INTO barns VALUES (doc:id, doc:farm)
              WHEN kind = 'cow' THEN INTO cows VALUES (doc:id)
              SELECT kind, doc FROM inbox;
            CREATE VIEW housed AS SELECT b.id FROM barns b JOIN farms f ON f.id = b.farm;
            """
                .formatted(EVERY_5));

    assertThat(result.finalCount("SELECT COUNT(*) FROM housed")).isEqualTo(100);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SPLIT_PART(note, '-', 3)::INT > 0",
        "SUBSTR(note, 4)::INT > 0",
        "TO_DATE(note, 'DD.MM.YYYY') = CURRENT_DATE() - 1",
        "PARSE_JSON(BASE64_DECODE_STRING(note)):level::INT > 1000",
        "HEX_ENCODE(BASE64_DECODE_BINARY(note))::VARCHAR(6) IS NOT NULL",
        "note LIKE 'urgent%' AND amount < 0 AND NOT hidden",
        "CONVERT_TIMEZONE(note, CURRENT_TIMESTAMP()) IS NOT NULL",
        "note::VARCHAR(3) IS NOT NULL AND amount::NUMBER(1) > 0",
        "note IN (SELECT code FROM codes) AND amount IS NULL"
      })
  void rowsGetPastAFilter(String condition) {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE codes (code STRING);
            INSERT INTO codes VALUES ('red'), ('green');
            CREATE TABLE notes (note STRING, amount INT, hidden BOOLEAN);
            CREATE TABLE kept LIKE notes;
            CREATE TASK keep %s INSERT OVERWRITE INTO kept SELECT * FROM notes WHERE %s;
            """
                .formatted(EVERY_5, condition));

    assertThat(result.finalCount("SELECT COUNT(*) FROM kept")).isGreaterThan(30);
  }

  @Test
  void javaScriptGetsTheFilesAndTablesThatItNames() {
    Result result =
        Result.ofSheet(
            """
            CREATE STAGE lake;
            CREATE PROCEDURE reload(day STRING) RETURNS BOOLEAN LANGUAGE JAVASCRIPT AS $$
              const source = 'shop' + 's';
              snowflake.execute({sqlText: `CREATE OR REPLACE TABLE sales AS
                SELECT $2::DATE AS sold, s.town FROM @lake/${DAY}/sales.csv f JOIN ${source} s ON s.code = f.$1`});
            $$;
            CREATE VIEW towns AS SELECT town FROM sales;
            CREATE TASK nightly WAREHOUSE = compute_wh SCHEDULE = 'USING CRON 0 8 * * * UTC' AS CALL reload(CURRENT_DATE() - 1);
            """);

    assertThat(result.imported().standIns())
        .contains("table DEMO.PUBLIC.SHOPS", "table DEMO.PUBLIC.SALES");
    assertThat(result.finalCount("SELECT COUNT(town) FROM towns")).isEqualTo(10);
  }

  @Test
  void aTableNamedByAVariableStandsIn() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE totals (n INT);
            CREATE PROCEDURE add_up(source STRING) RETURNS INT LANGUAGE SQL AS
              $$ BEGIN INSERT INTO totals SELECT SUM(TRY_TO_NUMBER(price)) FROM TABLE(:source); END $$;
            CREATE TASK tally %s CALL add_up('tills');
            """
                .formatted(EVERY_5));

    assertThat(result.definition("tills")).endsWith("( price VARCHAR )");
    assertThat(result.finalCount("SELECT MAX(n) FROM totals")).isPositive();
  }

  @Test
  void aGuessedTypeThatWouldFailAStatementIsChanged() {
    Result result =
        Result.ofSheet(
            "CREATE TASK look %s SELECT ARRAY_CONTAINS('a'::VARIANT, tag_count) FROM posts;"
                .formatted(EVERY_5));

    assertThat(result.runsWell().definition("posts")).endsWith("( tag_count VARIANT )");
  }

  @Test
  void aMonthlyScheduleIsStartedByHandAfterWhatFeedsIt() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE sales (amount INT); CREATE TABLE staged LIKE sales; CREATE TABLE months LIKE sales; CREATE TABLE years LIKE sales;
            CREATE TASK a_year WAREHOUSE = compute_wh SCHEDULE = 'USING CRON 0 0 1 1 * UTC' AS INSERT INTO years SELECT SUM(amount) FROM months;
            CREATE TASK b_month WAREHOUSE = compute_wh SCHEDULE = 'USING CRON 0 0 1 * * UTC' AS INSERT INTO months SELECT SUM(amount) FROM staged;
            CREATE TASK c_minute WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO staged SELECT * FROM sales;
            """);

    assertThat(ScenarioFile.of(result.design(), "default").scenario().duration())
        .isLessThan(Duration.ofHours(1));
    assertThat(result.finalCount("SELECT COUNT(amount) FROM years")).isEqualTo(2);
  }

  @Test
  void whatASetUpCallMakesIsImportedInItsPlace() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE settings (name STRING, value STRING);
            INSERT INTO settings VALUES ('period', '10 MINUTES');
            CREATE PROCEDURE install(period STRING, log STRING) RETURNS STRING LANGUAGE SQL AS $$ BEGIN
              CREATE TABLE IDENTIFIER(:log) (line STRING);
              INSERT INTO IDENTIFIER(:log) VALUES (:period || '''s');
              EXECUTE IMMEDIATE 'CREATE TASK polish WAREHOUSE = compute_wh SCHEDULE = ''' || period || ''' AS DELETE FROM diary WHERE FALSE';
            END $$;
            CALL install((SELECT value FROM settings WHERE name = 'period'), 'diary');
            """);

    assertThat(result.names()).containsExactly("SETTINGS", "INSTALL", "DIARY", "POLISH");
    assertThat(result.definition("polish")).contains("SCHEDULE = '10 MINUTES'");
    assertThat(result.finalCount("SELECT COUNT_IF(line = '10 MINUTES''s') FROM diary"))
        .isEqualTo(1);
  }
}
