package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRefusal;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.LiveAccount;
import dev.freshet.scenario.ScenarioFile;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An export of an import does what the scripts did, or is refused. */
class MeaningTest {
  private static final String TWO_TASKS =
      """
      CREATE TABLE log (n INT);
      CREATE TASK post SCHEDULE = '1 MINUTE' AS INSERT INTO log VALUES (1);
      CREATE TASK purge SCHEDULE = '1 MINUTE' AS DELETE FROM log;
      """;
  private static final String BOTH_RESUMED =
      TWO_TASKS + "ALTER TASK post RESUME; ALTER TASK purge RESUME;\n";
  private static final String GRAPH =
      """
      CREATE TASK root SCHEDULE = '1 MINUTE' AS SELECT 1;
      CREATE TASK child AFTER root AS SELECT 2;
      CREATE TASK last FINALIZE = root AS SELECT 3;
      """;

  static Stream<Arguments> activations() {
    return Stream.of(
        Arguments.of(List.of("a.sql", TWO_TASKS), "POST PURGE", "post purge"),
        Arguments.of(List.of("a.sql", BOTH_RESUMED), "", ""),
        Arguments.of(
            List.of("a.sql", BOTH_RESUMED, "b.sql", "DROP TASK purge; CREATE TABLE t (a INT);"),
            "PURGE",
            "purge"),
        Arguments.of(List.of("a.sql", BOTH_RESUMED + "ALTER TASK purge SUSPEND;"), "PURGE", ""),
        Arguments.of(
            List.of("a.sql", BOTH_RESUMED + "ALTER TASK purge SUSPEND; ALTER TASK post SUSPEND;"),
            "POST PURGE",
            "post purge"),
        Arguments.of(
            List.of(
                "a.sql",
                BOTH_RESUMED
                    + "ALTER TASK purge SUSPEND; CREATE TABLE t (a INT); ALTER TASK post SUSPEND;"),
            "POST PURGE",
            "post"),
        Arguments.of(
            List.of(
                "V1__a.sql",
                BOTH_RESUMED,
                "V2__b.sql",
                "ALTER TASK post SUSPEND; ALTER TASK purge SUSPEND;"),
            "POST PURGE",
            ""),
        Arguments.of(
            List.of(
                "V1__a.sql",
                BOTH_RESUMED,
                "V2__b.sql",
                "CREATE OR REPLACE TASK purge SCHEDULE = '2 MINUTES' AS SELECT 1;"),
            "PURGE",
            "purge"),
        Arguments.of(
            List.of("a_start.sql", "ALTER TASK post RESUME;", "tasks.sql", TWO_TASKS),
            "PURGE",
            "purge"),
        Arguments.of(
            List.of(
                "a.sql",
                GRAPH
                    + "SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root'); CREATE TASK late AFTER child"
                    + " AS SELECT 4;"),
            "LATE",
            "late"),
        Arguments.of(
            List.of(
                "a.sql",
                TWO_TASKS
                    + """
                    CREATE PROCEDURE start_up(name STRING) RETURNS STRING AS
                      $$ BEGIN EXECUTE IMMEDIATE 'ALTER TASK ' || name || ' RESUME'; END $$;
                    CALL start_up('post');\
                    """),
            "PURGE",
            "purge"));
  }

  @Test
  void whatABlockDropsOrAltersStaysSo() {
    String script =
        """
        CREATE TABLE t (a INT);
        CREATE TASK purge SCHEDULE = '5 MINUTE' AS DELETE FROM t;
        ALTER TASK purge RESUME;
        BEGIN IF (TRUE) THEN DROP TASK purge; END IF; END;
        DECLARE n INT; BEGIN ALTER TABLE t ADD COLUMN b INT; EXCEPTION WHEN OTHER THEN NULL; END;
        DECLARE n INT; BEGIN ALTER TABLE t ADD COLUMN a INT; EXCEPTION WHEN OTHER THEN NULL; END;
        """;

    try (var account = new LiveAccount().run(exported(Result.ofSheet(script).design()))) {
      assertThat(account.shown("TASKS", "\"name\"")).isEmpty();
      assertThat(account.rows("INSERT INTO t VALUES (1, 2); SELECT a, b FROM t")).isEqualTo("1 2");
    }
  }

  @ParameterizedTest
  @MethodSource("activations")
  void tasksAreLeftAsTheScriptsLeaveThem(
      List<String> scripts, String suspended, String resumedByScenario) {
    Design design = Result.of(scripts.toArray(String[]::new)).design();

    assertThat(String.join(" ", ScenarioFile.of(design, "default").scenario().resume()))
        .isEqualTo(resumedByScenario);
    try (var account = new LiveAccount().run(exported(design))) {
      assertThat(
              account.rows(
                  """
                  SHOW TASKS; SELECT LISTAGG("name", ' ') WITHIN GROUP (ORDER BY "name")
                  FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())) WHERE "state" = 'suspended'\
                  """))
          .isEqualTo(suspended);
    }
  }

  @Test
  void aRetiredTaskStaysSuspendedOnceItsVariablesHaveRealValues() {
    Result result =
        Result.ofSheet(
            "CREATE TASK {{ db }}.public.{{ env }}_purge SCHEDULE = '1 MINUTE' AS SELECT 1;");

    assertThat(
            exported(
                withSettings(
                    result,
                    text ->
                        text.replaceFirst("my_db", "shop").replaceFirst("env: dev", "env: prod"))))
        .contains("shop.public.prod_purge")
        .doesNotContain("RESUME", "DEMO");
  }

  @Test
  void aSlipInTheNameOfASuspendedTaskStopsTheExport() {
    Result result = Result.ofSheet(BOTH_RESUMED + "ALTER TASK purge SUSPEND;");

    assertRefused(
        withSettings(result, text -> text.replace("purge", "prge")), "Did you mean PURGE?");
  }

  @Test
  void aStoppedDynamicTableOrPipeIsExportedStopped() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE t (a INT);
            CREATE STAGE inbox;
            CREATE PIPE loader AS COPY INTO t FROM @inbox;
            CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT a FROM t;
            ALTER PIPE loader SET PIPE_EXECUTION_PAUSED = TRUE;
            ALTER PIPE loader SET PIPE_EXECUTION_PAUSED = FALSE;
            ALTER DYNAMIC TABLE d SUSPEND;
            """);

    assertThat(exported(result.design()))
        .contains("ALTER DYNAMIC TABLE d SUSPEND")
        .doesNotContain("PAUSED");
    assertThat(ScenarioFile.of(result.design(), "default").scenario().setup())
        .containsExactly("ALTER DYNAMIC TABLE d RESUME;\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET at = (SELECT MAX(cron) FROM elsewhere);",
        "CREATE TABLE crons (cron STRING); SET own = (SELECT MAX(cron) FROM crons); SET at ="
            + " COALESCE($own, '5 MINUTES');",
        "SET at = '5 MINUTES'; SET at = (SELECT MAX(cron) FROM elsewhere);",
        "SET at = (1 + HOUR(CURRENT_TIMESTAMP())) || ' MINUTES';",
        "SET at = LENGTH(CURRENT_USER()) || ' MINUTES';",
        "SET at = '{{ minutes }} MINUTES';",
        ""
      })
  void aValueThatTheScriptsDoNotSettleIsNeverExported(String setting) {
    Result result =
        Result.ofSheet(setting + "CREATE TASK t SCHEDULE = $at AS SELECT 1;").runsWell();

    assertRefused(result.design(), "variable at is made up");
  }

  @Test
  void eachGuessHasAVariableOfItsOwn() {
    Result result =
        Result.ofSheet(
            """
            SET at = (SELECT dawn FROM crons); CREATE TASK a SCHEDULE = $at AS SELECT 1;
            SET at = (SELECT dusk FROM crons); CREATE TASK b SCHEDULE = $at AS SELECT 1;
            """);

    assertThat(result.design().settings().madeUp()).containsExactly("at", "at_2");
  }

  @Test
  void aRealValueEndsTheRefusalWhereverItIsGiven() {
    Result result =
        Result.ofSheet("CREATE TABLE t (a INT) DATA_RETENTION_TIME_IN_DAYS = {{ days }};");
    String settings = result.text(Snapshot.SETTINGS);
    Snapshot withProd =
        result
            .imported()
            .snapshot()
            .with(Snapshot.SETTINGS, settings + "environments:\n  prod: {variables: {days: 1}}\n");

    assertRefused(Design.of(withProd, null), "variable days is made up");
    assertThat(exported(Design.of(withProd, "prod"))).contains("DAYS = 1");
    assertThat(exported(withSettings(result, text -> text.replaceFirst("days: 1", "days: 7"))))
        .contains("DAYS = 7");
  }

  @ParameterizedTest
  @EnumSource(
      value = ExportKind.class,
      names = {"TEARDOWN", "GRANTS", "KAFKA", "MERMAID"})
  void otherKindsAreRefusedOnlyIfTheyWouldHoldTheGuess(ExportKind kind) {
    Design hidden = Result.ofSheet("CREATE TABLE t (a INT) COMMENT = '{{ why }}';").design();
    Design shown = Result.ofSheet("CREATE TABLE {{ db }}.public.{{ name }} (a INT);").design();

    assertThat(
            new ExportJob(kind, new ExportRequest(hidden, null, false), null).run().export().text())
        .doesNotContainIgnoringCase("my_why");
    assertThatThrownBy(
            () -> new ExportJob(kind, new ExportRequest(shown, null, false), null).run().export())
        .isInstanceOf(ExportRefusal.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BEGIN EXECUTE IMMEDIATE 'CREATE TABLE t_' || TO_CHAR(CURRENT_DATE(), 'YYYYMMDD') || ' (a"
            + " INT)'; END;",
        "BEGIN LET n INT := (SELECT COUNT(*) FROM elsewhere); EXECUTE IMMEDIATE 'CREATE TABLE t_'"
            + " || n || ' (a INT)'; END;",
        "BEGIN LET e := '{{ env }}'; EXECUTE IMMEDIATE 'CREATE TABLE t_' || e || ' (a INT)'; END;",
        "CREATE TABLE t AS SELECT a FROM elsewhere; ALTER TABLE t ADD COLUMN b INT;"
      })
  void aStatementThatHoldsAGuessIsNeverExported(String script) {
    assertRefused(Result.ofSheet(script).design(), "holds a guess");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"CREATE TABLE wrong AS SELECT nothing FROM t;", "CREATE TABLE wrong (a INT,);"})
  void anObjectThatCouldNotBeImportedStopsTheExportUntilItsNoteIsDeleted(String wrong) {
    Result result = Result.ofSheet("CREATE TABLE t (a INT);\n" + wrong + "\nThis is only prose.");
    String file = "pipeline/sheet.sql";

    assertRefused(result.design(), "would lack");
    assertThat(
            exported(
                Design.of(
                    result
                        .imported()
                        .snapshot()
                        .with(file, result.text(file).replaceFirst("-- freshet: left out.*", "")),
                    null)))
        .contains("CREATE TABLE IF NOT EXISTS t");
  }

  @Test
  void whatCannotBeSimulatedIsExportedInItsPlace() {
    Result result =
        Result.ofSheet(
                """
                CREATE DATABASE weather FROM SHARE met.office;
                CREATE DATABASE shop;
                CREATE OR REPLACE SHARE outlet;
                CREATE VIEW rain AS SELECT mm FROM weather.public.days;
                CREATE TABLE old (a INT, b INT);
                ALTER TABLE old ALTER COLUMN a SET MASKING POLICY hide;
                ALTER TABLE old ALTER COLUMN b COMMENT 'gone';
                ALTER TABLE old RENAME COLUMN a TO c;
                ALTER TABLE old DROP COLUMN b;
                ALTER TABLE old RENAME TO people;
                CREATE TASK t SCHEDULE = '1 MINUTE' AS SELECT 1;
                """)
            .runsWell();

    assertThat(exported(result.design()))
        .containsSubsequence("CREATE DATABASE IF NOT EXISTS weather FROM SHARE", "VIEW rain")
        .contains(
            "CREATE SHARE IF NOT EXISTS outlet",
            "-- FIRST RUN ONLY\nALTER TABLE people ALTER COLUMN c SET MASKING POLICY hide")
        .doesNotContain("safe to run again", "gone");
  }

  @Test
  void aDynamicTablesKeyStaysAnAlter() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE picks (orchard STRING, kilos INT);
            CREATE DYNAMIC TABLE totals (orchard STRING, kilos INT) TARGET_LAG = '1 hour' WAREHOUSE = compute_wh
              AS SELECT orchard, SUM(kilos) FROM picks GROUP BY ROLLUP (orchard);
            ALTER TABLE totals ADD CONSTRAINT own PRIMARY KEY (orchard);
            COMMENT ON COLUMN totals.kilos IS 'all of them';
            """);

    assertThat(exported(result.design()))
        .contains(
            "kilos INT) TARGET_LAG",
            "\nALTER TABLE totals ADD CONSTRAINT own",
            "\nCOMMENT ON COLUMN totals.kilos");
  }

  @Test
  void grantsToADatabaseRoleKeepTheirPlaceToo() {
    Result result =
        Result.ofSheet(
            """
            CREATE DATABASE farm; CREATE TABLE early (a INT); CREATE TABLE brief (a INT); CREATE DATABASE ROLE reader;
            GRANT SELECT ON TABLE brief TO DATABASE ROLE reader; COMMENT ON COLUMN brief.a IS 'x'; DROP TABLE brief;
            GRANT SELECT ON FUTURE TABLES IN SCHEMA public TO DATABASE ROLE reader; CREATE TABLE late (a INT);
            """);

    assertThat(exported(result.design()))
        .containsSubsequence("EXISTS early", "EXISTS reader", "ON FUTURE TABLES", "EXISTS late")
        .doesNotContain("brief");
  }

  @Test
  void optionsThatOnlyAlterTakesStayAlters() {
    Result result =
        Result.ofSheet(
            """
            CREATE WAREHOUSE wh;
            ALTER WAREHOUSE wh SET WAREHOUSE_SIZE = SMALL WAIT_FOR_COMPLETION = TRUE;
            CREATE TABLE t (a INT);
            ALTER TABLE t SET DATA_METRIC_SCHEDULE = '5 MINUTE';
            ALTER TABLE t SET DATA_METRIC_SCHEDULE = '9 MINUTE' CHANGE_TRACKING = TRUE;
            CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN RETURN 1; END $$;
            ALTER PROCEDURE p() SET LOG_LEVEL = 'INFO';
            """);

    assertThat(result.text("pipeline/sheet.sql"))
        .isEqualTo(
            """
            CREATE WAREHOUSE wh WAREHOUSE_SIZE = SMALL;
            CREATE TABLE t (a INT) CHANGE_TRACKING = TRUE;
            ALTER TABLE t SET DATA_METRIC_SCHEDULE = '9 MINUTE';
            CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN RETURN 1; END $$;
            ALTER PROCEDURE p() SET LOG_LEVEL = 'INFO';
            """);
  }

  static Stream<List<String>> grants() {
    String start =
        "CREATE ROLE keeper; CREATE ROLE reader; CREATE DATABASE farm; CREATE TABLE early (a"
            + " INT);\n";
    return Stream.of(
        List.of(
            start
                + """
                GRANT ROLE keeper TO ROLE sysadmin; GRANT EXECUTE MANAGED TASK ON ACCOUNT TO ROLE keeper;
                GRANT OWNERSHIP ON DATABASE farm TO ROLE keeper; USE ROLE keeper; CREATE SCHEMA hives;
                CREATE TABLE frames (a INT); CREATE TASK look SCHEDULE = '1 HOUR' AS SELECT 1;\
                """),
        List.of(
            start
                + """
                GRANT USAGE ON DATABASE farm TO ROLE keeper; GRANT USAGE, CREATE TABLE ON SCHEMA public TO ROLE keeper;
                GRANT SELECT ON ALL TABLES IN SCHEMA public TO ROLE keeper; USE ROLE keeper;
                CREATE TABLE copied AS SELECT a FROM early; GRANT SELECT ON TABLE copied TO ROLE reader;\
                """),
        List.of(
            start,
            "GRANT SELECT, INSERT ON TABLE farm.public.early TO ROLE reader;",
            "REVOKE INSERT ON TABLE farm.public.early FROM ROLE reader;"),
        List.of(
            start + "GRANT SELECT ON ALL TABLES IN SCHEMA public TO ROLE reader;",
            "REVOKE SELECT ON TABLE farm.public.early FROM ROLE reader;"),
        List.of(
            start,
            "GRANT SELECT ON ALL TABLES IN DATABASE farm TO ROLE reader;",
            "CREATE TABLE farm.public.private (a INT);"),
        List.of(
            start,
            "GRANT SELECT ON FUTURE TABLES IN SCHEMA farm.public TO ROLE reader;",
            "CREATE TABLE farm.public.late (a INT);"),
        List.of(
            start
                + "GRANT SELECT ON TABLE early TO ROLE reader; ALTER TABLE early RENAME TO"
                + " renamed;"),
        List.of(
            start
                + "GRANT SELECT ON TABLE early TO ROLE reader; CREATE OR REPLACE TABLE early (b"
                + " INT);"));
  }

  @ParameterizedTest
  @MethodSource("grants")
  void rolesEndWithTheRightsThatTheScriptsGiveThem(List<String> scripts) {
    // The names of the files sort against their versions.
    String[] files =
        IntStream.range(0, scripts.size())
            .boxed()
            .flatMap(i -> Stream.of("V" + i + "__" + (9 - i) + ".sql", scripts.get(i)))
            .toArray(String[]::new);
    String script = exported(Result.of(files).design());

    try (var original = new LiveAccount().run(String.join("\n", scripts));
        var copy = new LiveAccount().run(script)) {
      assertThat(rights(copy)).as(script).isEqualTo(rights(original));
    }
    assertThat(script).doesNotContain("DEMO");
  }

  private static List<String> rights(LiveAccount account) {
    return Stream.of("keeper", "reader")
        .map(role ->
            account.rows(
                """
                USE ROLE accountadmin; SHOW GRANTS TO ROLE %s;
                SELECT "privilege", "name" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())) ORDER BY 1, 2\
                """
                    .formatted(role)))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE {{ db }}.raw.t (a INT); GRANT SELECT ON TABLE {{ db }}.raw.t TO ROLE public;",
        "CREATE SCHEMA {{ db }}.raw; USE SCHEMA {{ db }}.raw; CREATE TABLE t (a INT); CREATE"
            + " NETWORK RULE r TYPE = IPV4;",
        "CREATE STREAM {{ db }}.raw.s ON TABLE theirs;",
        "CREATE ROLE {{ db }};"
      })
  void noDatabaseIsMadeThatNoScriptAsksFor(String script) {
    assertThat(
            exported(
                withSettings(Result.ofSheet(script), text -> text.replaceFirst("my_db", "shop"))))
        .contains("shop")
        .doesNotContainIgnoringCase("demo");
  }

  @Test
  void aNameThatLacksItsSchemaGetsNoStandIn() {
    Result result =
        Result.ofSheet(
            """
            CREATE DATABASE nursery; CREATE SCHEMA beds; CREATE TABLE roses (id INT); CREATE TABLE lilies (id INT);
            CREATE SCHEMA intake;
            CREATE TASK plant SCHEDULE = '5 MINUTES' AS
              INSERT INTO roses SELECT id FROM intake.lilies UNION ALL SELECT id FROM tulips;
            """);

    assertThat(result.imported().standIns())
        .containsExactly("table NURSERY.INTAKE.LILIES", "table NURSERY.INTAKE.TULIPS");
  }

  private static Design withSettings(Result result, UnaryOperator<String> change) {
    return Design.of(
        result
            .imported()
            .snapshot()
            .with(Snapshot.SETTINGS, change.apply(result.text(Snapshot.SETTINGS))),
        null);
  }

  private static String exported(Design design) {
    return new ExportJob(ExportKind.SQL, new ExportRequest(design, null, false), null)
        .run()
        .export()
        .text();
  }

  private static void assertRefused(Design design, String words) {
    assertThatThrownBy(() -> exported(design))
        .isInstanceOf(ExportRefusal.class)
        .hasMessageContaining(words);
  }
}
