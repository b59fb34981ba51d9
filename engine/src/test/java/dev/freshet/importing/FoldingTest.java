package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.tree.ObjectKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldingTest {
  @Test
  void versionsRunInOrderAcrossFoldersAndRepeatablesLast() {
    Result result =
        Result.of(
            "a/R__view.sql", "CREATE OR REPLACE VIEW late AS SELECT berth, depth FROM ships;",
            "a/V1_10__depth.sql", "ALTER TABLE ships RENAME COLUMN draught TO depth;",
            "b/V1.2__draught.sql",
                "ALTER TABLE ships ADD COLUMN draught INT NOT NULL DEFAULT 4 UNIQUE;",
            "c/V1.1__ships.sql", "CREATE TABLE ships (berth INT, flag STRING);",
            "c/V2__flag.sql", "ALTER TABLE ships DROP COLUMN flag;");

    assertThat(result.definition("ships"))
        .isEqualTo(
            "CREATE TABLE ships (berth INT, depth INT NOT NULL DEFAULT 4 UNIQUE -- freshet: was"
                + " draught )");
    assertThat(result.design().snapshot().pipelineFiles())
        .containsExactly("pipeline/a/view.sql", "pipeline/c/ships.sql");
  }

  @Test
  void columnChangesAreFoldedIn() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE t (a INT DEFAULT 1, b VARCHAR(5) NOT NULL, c INT, CONSTRAINT old UNIQUE (c));
            ALTER TABLE t ALTER COLUMN a DROP DEFAULT;
            ALTER TABLE t ALTER COLUMN b SET DATA TYPE VARCHAR(50), COLUMN b DROP NOT NULL;
            ALTER TABLE t DROP CONSTRAINT old;
            ALTER TABLE t ADD CONSTRAINT pk PRIMARY KEY (a);
            ALTER TABLE t SET CHANGE_TRACKING = TRUE;
            """);

    assertThat(result.definition("t"))
        .isEqualTo(
            "CREATE TABLE t (a INT, b VARCHAR(50), c INT, CONSTRAINT pk PRIMARY KEY (a))"
                + " CHANGE_TRACKING = TRUE");
  }

  @Test
  void taskChangesAreFoldedInWithTheirComments() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE log (n INT);
            CREATE TASK first SCHEDULE = '5 MINUTE' AS INSERT INTO log VALUES (1);
            CREATE TASK gone AFTER first AS SELECT 1;
            -- Counts on.
            CREATE TASK second USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE = 'SMALL' SCHEDULE = '9 MINUTE' AS SELECT 1;
            ALTER TASK second UNSET SCHEDULE;
            ALTER TASK second ADD AFTER gone, first;
            ALTER TASK second SET WAREHOUSE = compute_wh;
            -- Now it does real work.
            ALTER TASK second MODIFY AS INSERT INTO log /* two */ VALUES (2);
            DROP TASK gone;
            ALTER TASK second MODIFY WHEN 1 = 1;
            """);

    assertThat(result.definition("second"))
        .isEqualTo(
            "CREATE TASK second WAREHOUSE = compute_wh AFTER first WHEN 1 = 1 AS INSERT INTO log /*"
                + " two */ VALUES (2)");
    assertThat(result.text("pipeline/sheet.sql"))
        .contains("-- Counts on.\n-- Now it does real work.\nCREATE TASK second");
    result.runsWell();
  }

  @Test
  void aStreamFollowsItsRenamedTableAndACopyOutlivesItsSource() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE v1 (id INT, note STRING);
            CREATE TABLE v2 CLONE v1;
            DROP TABLE v1;
            CREATE STREAM changes ON TABLE v2;
            ALTER TABLE v2 RENAME TO v1;
            CREATE OR REPLACE TABLE spare AS SELECT id FROM v1;
            ALTER TABLE spare ADD COLUMN extra DATE;
            """);

    assertThat(result.definition("v1")).isEqualTo("CREATE TABLE v1 ( id INT, note STRING )");
    assertThat(result.definition("changes")).endsWith("ON TABLE v1");
    assertThat(result.definition("spare"))
        .isEqualTo("CREATE OR REPLACE TABLE spare ( id INT, extra DATE )");
    assertThat(result.imported().standIns()).isEmpty();
  }

  @Test
  void ifNotExistsKeepsTheFirstAndUndropBringsBack() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE t (a INT);
            CREATE TABLE IF NOT EXISTS t (b INT);
            DROP TABLE t;
            UNDROP TABLE t;
            CREATE TABLE brief (a INT);
            GRANT SELECT ON TABLE brief TO ROLE public;
            DROP TABLE brief;
            CREATE STREAM s ON TABLE t;
            """);

    assertThat(result.text("pipeline/sheet.sql"))
        .isEqualTo("CREATE TABLE t (a INT);\nCREATE STREAM s ON TABLE t;\n");
  }

  private static final String PIPELINE =
      """
      CREATE DATABASE mill;
      CREATE TABLE sacks (id INT);
      CREATE TABLE scratch (id INT);
      CREATE TASK grind SCHEDULE = '5 MINUTE' AS INSERT INTO sacks VALUES (1);
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP DATABASE mill;",
        "USE ROLE sysadmin; DROP SCHEMA mill.public; SHOW TASKS;",
        "ALTER TASK grind SUSPEND; DROP TASK grind;"
      })
  void aClosingTeardownIsIgnored(String teardown) {
    assertThat(Result.ofSheet(PIPELINE + teardown).names())
        .containsExactly("MILL", "SACKS", "SCRATCH", "GRIND");
    assertThat(
            Result.of("01_make.sql", PIPELINE, "99_clean.sql", "USE DATABASE mill;" + teardown)
                .names())
        .contains("GRIND");
  }

  @Test
  void droppingAPartIsNoTeardown() {
    assertThat(Result.ofSheet(PIPELINE + "DROP TABLE scratch;").names())
        .containsExactly("MILL", "SACKS", "GRIND");
    assertThat(
            Result.of(
                    "V1__a.sql",
                    PIPELINE + "CREATE TASK old AFTER grind AS SELECT 1;",
                    "V2__b.sql",
                    "DROP TASK mill.public.old; DROP TABLE mill.public.scratch;")
                .names())
        .containsExactly("MILL", "SACKS", "GRIND");
  }

  @Test
  void filesOfOneObjectEachNeedNoOrder() {
    Result result =
        Result.of(
            "alter/link.sql", "ALTER TASK zoo.pens.tally ADD AFTER zoo.pens.feed;",
            "pens/feed.sql", "CREATE TASK zoo.pens.feed SCHEDULE = '1 HOUR' AS SELECT 1",
            "schema.sql", "CREATE OR REPLACE SCHEMA zoo.pens;",
            "tally.sql", "CREATE TASK zoo.pens.tally AS SELECT 2;");

    assertThat(result.definition("tally")).contains("AFTER zoo.pens.feed");
    assertThat(result.names()).contains("FEED");
    result.runsWell();
  }

  @Test
  void scriptsStartWhereTheirNamesResolve() {
    Result result =
        Result.of(
            "1_setup.sql",
                "CREATE DATABASE dairy; CREATE SCHEMA raw; CREATE TABLE churns (id INT);",
            "2_stream.sql", "CREATE STREAM new_churns ON TABLE churns;");

    assertThat(result.design().objects(ObjectKind.STREAM).getFirst().id())
        .hasToString("DAIRY.RAW.NEW_CHURNS");
    assertThat(result.imported().standIns()).isEmpty();
  }

  @Test
  void ddlInsideExecuteImmediateIsUnwrapped() {
    Result result =
        Result.ofSheet(
            """
            EXECUTE IMMEDIATE 'CREATE TABLE a (note STRING DEFAULT ''it'')';
            EXECUTE IMMEDIATE $$ BEGIN CREATE TABLE {{ b }} (id INT); ALTER TABLE a ADD id INT; END $$;
            """);

    assertThat(result.text("pipeline/sheet.sql"))
        .isEqualTo(
            "CREATE TABLE a (note STRING DEFAULT 'it', id INT);\nCREATE TABLE {{ b }} (id INT);\n");
  }

  @Test
  void testRowsBecomeSetupAndSteps() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE pots (id INT);
            INSERT INTO pots VALUES (1);
            ALTER TABLE pots ADD COLUMN glaze STRING;
            CREATE STREAM fired ON TABLE pots;
            CREATE TABLE shelf (id INT);
            CREATE TASK by_hand AS INSERT INTO shelf SELECT id FROM fired;
            BEGIN; INSERT INTO pots VALUES (7, 'undone'); ROLLBACK;
            INSERT INTO pots VALUES (2, 'celadon');
            INSERT INTO pots VALUES ('no number', 'tenmoku');
            """);

    Scenario scenario = ScenarioFile.of(result.design(), "default").scenario();
    assertThat(scenario.setup()).containsExactly("INSERT INTO pots (id) VALUES (1);\n");
    assertThat(scenario.steps().stream().map(step -> step.sql().strip()))
        .containsExactly("INSERT INTO pots VALUES (2, 'celadon');", "EXECUTE TASK by_hand");
    assertThat(result.notes())
        .singleElement()
        .asString()
        .contains("left out of the scenario", "no number");
    result.runsWell();
  }

  @Test
  void whatSnowflakeWouldNotDeployCostsOnlyItself() {
    Result result =
        Result.ofSheet(
            """
            USE ROLE sysadmin;
            CREATE TABLE t (a INT);
            CREATE TABLE wrong AS SELECT nothing FROM t;
            CREATE TASK fine SCHEDULE = '5 MINUTE' AS INSERT INTO t VALUES (1);
            """);

    assertThat(result.text("pipeline/sheet.sql"))
        .contains("-- CREATE TABLE wrong AS SELECT nothing FROM t");
    assertThat(result.notes()).singleElement().asString().contains("invalid identifier 'NOTHING'");
    assertThat(result.design().settings().lenient()).isTrue();
    result.runsWell();
  }

  @Test
  void addingReplacesStandInsButNoRealDefinition() {
    Result first = Result.ofSheet("CREATE TABLE mine (a INT); CREATE STREAM s ON TABLE theirs;");

    var second =
        new Result(
            Importer.into(
                first.imported().snapshot(),
                OriginalScripts.NONE.withPasted(
                    "CREATE TABLE theirs (b DATE); CREATE TABLE mine (z INT);")));

    assertThat(second.names()).containsExactlyInAnyOrder("MINE", "S", "THEIRS");
    assertThat(second.definition("mine")).contains("a INT");
    assertThat(second.imported().scenario()).isEqualTo("imported");
  }
}
