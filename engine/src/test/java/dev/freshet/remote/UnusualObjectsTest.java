package dev.freshet.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.Outcome;
import dev.freshet.server.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drift, import and deploy, where a spelling hides a difference or looks like one. */
@Tag("slow")
class UnusualObjectsTest {
  @TempDir Path scratch;
  private ServedFixture account;
  private Path workspace;

  @BeforeEach
  void start() throws Exception {
    account = new ServedFixture(scratch);
    workspace = scratch.resolve("design");
    account.run("CREATE DATABASE d; CREATE SCHEMA d.team; CREATE SCHEMA d.s");
  }

  @AfterEach
  void stop() throws Exception {
    account.close();
  }

  private void design(String sql) throws IOException {
    Files.writeString(
        Files.createDirectories(workspace.resolve("pipeline")).resolve("all.sql"), sql);
    Files.writeString(workspace.resolve("freshet.yaml"), "database: D\nschema: S\n");
  }

  private Outcome drift() {
    return account.freshet("drift", workspace, "--connection", "own");
  }

  private Outcome deploy() {
    return account.freshet("deploy", workspace, "--connection", "own", "--yes");
  }

  @Test
  void smallDifferencesOfMeaningAreSeenAndDeployed() throws Exception {
    String shared =
        "CREATE TABLE src (v VARIANT, a INT PRIMARY KEY, b INT); CREATE TABLE other (a INT PRIMARY"
            + " KEY);";
    account.run(
        shared
            + """
            CREATE VIEW path AS SELECT v:user.Name AS n FROM src;
            CREATE VIEW swapped (x, y) AS SELECT a, b FROM src;
            CREATE TABLE kid (a INT REFERENCES src (a), b INT UNIQUE);
            CREATE FILE FORMAT csv TYPE = CSV NULL_IF = ();
            INSERT INTO src SELECT {'user': {'name': 'right', 'Name': 'wrong'}}, 1, 2;
            """);
    design(
        shared
            + """
            CREATE VIEW path AS SELECT v:user.name AS n FROM src;
            CREATE VIEW swapped (y, x) AS SELECT a, b FROM src;
            CREATE TABLE kid (a INT REFERENCES other, b INT);
            CREATE FILE FORMAT csv TYPE = CSV;
            """);

    assertThat(drift().out())
        .contains(
            "v:user.Name",
            "order of columns is Y, X",
            "FOREIGN KEY (A) REFERENCES D.S.OTHER is only in the design",
            "UNIQUE (B) is only in the account",
            "NULL_IF () is only in the account",
            "4 objects differ.");
    Outcome deployed = deploy();
    assertThat(deployed.status()).as(deployed.err()).isZero();
    assertThat(account.rows("SELECT n::STRING, x FROM path, swapped")).containsExactly("right|2");
  }

  @Test
  void otherLineEndsSpellingsAndWhatACloneInheritsAreNoDrift() throws Exception {
    String sql =
        """
        CREATE FILE FORMAT lines TYPE = JSON;
        CREATE STAGE named FILE_FORMAT = lines;
        CREATE STAGE own FILE_FORMAT = (FIELD_DELIMITER = '\\t' NULL_IF = 'x');
        CREATE TABLE t (v VARIANT, id INT UNIQUE) CLUSTER BY LINEAR (id) COMMENT = "In double quotes";
        CREATE TABLE twin CLONE t;
        CREATE PROCEDURE p() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
          var a = 'x';
          return a;
        $$;
        """;
    account.run(sql.replace("\n", "\r\n") + "CREATE VIEW v AS SELECT T.V:Key AS k FROM T");
    design(sql + "CREATE VIEW v AS SELECT t.v : \"Key\" AS k FROM t;");

    assertThat(drift().out()).contains("Nothing differs.");
    assertThat(deploy().out()).startsWith("There is nothing to run");
  }

  @Test
  void whatHasStoppedIsDriftAndNoSuccess() throws Exception {
    String sql =
        """
        CREATE TABLE t (a INT);
        CREATE TABLE gone (a INT);
        CREATE STREAM news ON TABLE gone;
        CREATE STAGE inbox;
        CREATE PIPE loader AS COPY INTO t FROM @inbox;
        CREATE DYNAMIC TABLE copied TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT a FROM t;
        """;
    design(sql);
    account.run(
        sql
            + "CREATE OR REPLACE TABLE gone (a INT); ALTER PIPE loader SET PIPE_EXECUTION_PAUSED ="
            + " TRUE; ALTER DYNAMIC TABLE copied SUSPEND");

    assertThat(drift().out())
        .contains(
            "stale in the account",
            "paused in the account",
            "suspended in the account",
            "3 objects differ.");
    Outcome deployed = deploy();
    assertThat(deployed.status()).isEqualTo(1);
    assertThat(deployed.out())
        .contains("The stream D.S.NEWS is not as the design has it", "drop it, and deploy again");
  }

  @Test
  void oneChangeDoesNotMakeAnObjectAnewForWhatIsNotCompared() throws Exception {
    account.run(
        """
        CREATE TRANSIENT SCHEMA d.brief;
        CREATE TABLE d.brief.u (id INT PRIMARY KEY) CLUSTER BY (id);
        USE SCHEMA d.s;
        CREATE TABLE t (id INT IDENTITY(500, 1) CHECK (id > 0), a INT) DATA_RETENTION_TIME_IN_DAYS = 30;
        CREATE STAGE inbox ENCRYPTION = (TYPE = 'SNOWFLAKE_SSE') COMMENT = 'old';
        CREATE FILE FORMAT csv TYPE = CSV;
        CREATE DYNAMIC TABLE copied TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT a FROM t;
        CREATE STREAM d.team.theirs ON TABLE t;
        INSERT INTO t (a) VALUES (7);
        """);
    design(
        """
        CREATE TABLE t (id INT IDENTITY CHECK (id > 0), a INT, b INT);
        CREATE TABLE d.brief.u (id INT PRIMARY KEY, b INT);
        ALTER TABLE d.brief.u CLUSTER BY (b);
        CREATE STAGE inbox ENCRYPTION = (TYPE = 'SNOWFLAKE_SSE'), COMMENT = 'new';
        CREATE FILE FORMAT csv TYPE = CSV, SKIP_HEADER = 1;
        CREATE DYNAMIC TABLE copied TARGET_LAG = '2 hours' WAREHOUSE = compute_wh CLUSTER BY (a) AS SELECT a FROM t;
        CREATE TRANSIENT SCHEMA d.brief;
        """);

    Outcome deployed = deploy();

    assertThat(deployed.status()).as(deployed.err()).isZero();
    assertThat(deployed.out())
        .doesNotContain(
            "OR REPLACE", "REBUILT", "CONSTRAINT", "UNSET", "OR ALTER DYNAMIC", "NOT NULL");
    assertThat(account.rows("SELECT id, a FROM d.team.theirs")).containsExactly("500|7");
  }

  @Test
  void otherPeoplesStreamsAndTasksAreNotHarmedUnasked() throws Exception {
    String sql =
        """
        CREATE TABLE ledger (id INT);
        CREATE VIEW ids AS SELECT id FROM ledger;
        CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS INSERT INTO ledger VALUES (1);
        """;
    account.run(
        sql
            + """
            CREATE STREAM d.team.on_table ON TABLE ledger;
            CREATE VIEW d.team.far AS SELECT id FROM d.s.ids;
            CREATE STREAM d.team.on_view ON VIEW d.team.far;
            CREATE TASK guest WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS INSERT INTO ledger VALUES (2);
            ALTER TASK guest RESUME;
            INSERT INTO ledger VALUES (3);
            """);

    design(sql.replace("id INT", "id STRING"));
    assertThat(deploy().err())
        .contains(
            "D.TEAM.ON_TABLE breaks", "the task D.S.GUEST writes there", "Nothing was deployed");
    design(sql.replace("SELECT id FROM", "SELECT id, 1 AS one FROM"));
    assertThat(deploy().err())
        .contains("D.TEAM.ON_VIEW may break", "Nothing was deployed")
        .doesNotContain("ON_TABLE");
    assertThat(account.rows("SELECT a.id FROM d.team.on_table a, d.team.on_view"))
        .containsExactly("3");
  }

  @Test
  void aTaskLeavesSomeoneElsesGraphWhole() throws Exception {
    String root =
        "CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS INSERT INTO t VALUES"
            + " (1);";
    String child = "CREATE TASK mine WAREHOUSE = compute_wh AFTER %s AS INSERT INTO t VALUES (2);";
    account.run(
        "CREATE TABLE t (a INT);"
            + root
            + root.replace("root", "boss")
            + child.formatted("boss")
            + """
            CREATE TASK theirs WAREHOUSE = compute_wh AFTER boss AS SELECT 1;
            SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('boss');
            """);
    String states = "SHOW TASKS ->> SELECT \"name\", \"state\" FROM $1";

    design("CREATE TABLE t (a INT);" + root + child.formatted("root"));
    Outcome moved = deploy();
    assertThat(moved.status()).as(moved.err()).isZero();
    assertThat(account.rows(states))
        .containsExactly("BOSS|started", "MINE|started", "ROOT|started", "THEIRS|started");

    design(
        "CREATE TABLE t (a INT);" + root.replace("root", "renamed") + child.formatted("renamed"));
    Outcome renamed = deploy();
    assertThat(renamed.status()).as(renamed.err()).isZero();
    assertThat(account.rows(states))
        .containsExactly("BOSS|started", "MINE|started", "RENAMED|started", "THEIRS|started");
  }

  @Test
  void aRoleThatCannotCreateDatabasesMakesTheFirstDeployment() throws Exception {
    account.run(
        """
        CREATE ROLE etl;
        GRANT USAGE ON DATABASE d TO ROLE etl;
        GRANT ALL ON SCHEMA d.s TO ROLE etl;
        GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
        GRANT EXECUTE TASK ON ACCOUNT TO ROLE etl;
        """);
    account.connectAs("etl");
    design(
        "CREATE TABLE t (a INT); CREATE TASK fill WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS"
            + " INSERT INTO t VALUES (1);");

    Outcome deployed = account.freshet("deploy", workspace, "--connection", "etl", "--yes");

    assertThat(deployed.status()).as(deployed.err()).isZero();
    account.run("CALL SYSTEM$WAIT(6, 'MINUTES')");
    assertThat(account.rows("SELECT a FROM t")).containsExactly("1");
  }

  @Test
  void aCredentialInABodyIsNeitherImportedNorStored() throws Exception {
    String stage = "CREATE OR REPLACE STAGE x URL='s3://b' CREDENTIALS=(AWS_SECRET_KEY='hunter2')";
    String sql =
        """
        CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN EXECUTE IMMEDIATE '%s'; END $$;
        CREATE TASK t WAREHOUSE = compute_wh AS %s;
        CREATE TASK u WAREHOUSE = compute_wh AS CALL p();
        CREATE FUNCTION f() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ var token = "hunter3"; return token; $$;
        EXECUTE TASK t;
        EXECUTE TASK u;
        """
            .formatted(stage.replace("'", "''"), stage);
    account.run(sql);
    Outcome imported =
        account.freshet(
            "import", "--connection", "own", "--schema", "d.s", "--into", scratch.resolve("copy"));
    assertThat(imported.out() + imported.err())
        .contains("--var aws_secret_key=VALUE")
        .doesNotContain("hunter");
    Path copy = scratch.resolve("copy");
    assertThat(account.freshet("drift", copy, "--connection", "own").out())
        .contains("Nothing differs");
    assertThat(Outcome.of("export", copy, "--as=sql").err()).contains("aws_secret_key is made up");
    assertThat(account.freshet("deploy", copy, "--connection", "own", "--yes").status())
        .isEqualTo(1);
    Outcome.of("simulate", copy, "--var=aws_secret_key=hunter2", "--var=token=hunter4");
    Outcome rotated =
        account.freshet(
            "deploy",
            copy,
            "--connection",
            "own",
            "--yes",
            "--var=aws_secret_key=hunter2",
            "--var=token=hunter4");
    assertThat(rotated.out() + rotated.err()).contains("Deployed to").doesNotContain("hunter");
    assertThat(account.rows("SELECT f()")).containsExactly("hunter4");
    try (Stream<Path> files = Files.walk(copy)) {
      assertThat(files.filter(Files::isRegularFile))
          .anyMatch(file -> file.endsWith("runs.db"))
          .allSatisfy(file ->
              assertThat(file).content(StandardCharsets.ISO_8859_1).doesNotContain("hunter"));
    }

    design("CREATE TABLE a (id INT);");
    try (TestServer served = TestServer.of(workspace, "default")) {
      served.run(sql);
    }
    assertThat(Files.readString(workspace.resolve(".freshet/runs.db"), StandardCharsets.ISO_8859_1))
        .contains("AWS_SECRET_KEY")
        .doesNotContain("hunter2");
  }

  @Test
  void aCastInADefaultAndAColumnsCommentAreSeenAndDeployedAndGrantsStay() throws Exception {
    String sql =
        """
        CREATE TABLE t (id INT, at TIMESTAMP_NTZ DEFAULT CURRENT_TIMESTAMP()%s);
        CREATE TABLE same (n INT DEFAULT 1%s);
        CREATE VIEW v (n COMMENT '%3$s') AS SELECT n FROM same;
        CREATE DYNAMIC TABLE d (n COMMENT '%3$s') TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT n FROM same;
        CREATE VIEW w AS SELECT n FROM same;
        COMMENT ON COLUMN w.n IS '%3$s';
        CREATE TASK fill WAREHOUSE = compute_wh SCHEDULE = '5 minutes' AS INSERT INTO same VALUES (1);
        """;
    account.run(
        sql.formatted("::DATE", "::NUMBER(38, 0)", "old")
            + "ALTER TASK fill RESUME; CREATE ROLE reader; GRANT SELECT ON TABLE t TO ROLE"
            + " reader;");
    design(sql.formatted("", "", "new"));

    assertThat(drift().out())
        .contains("AS DATE)", "view D.S.V", "view D.S.W", "table D.S.D", "comment on N")
        .doesNotContain("D.S.SAME");
    Outcome deployed =
        account.freshet("deploy", workspace, "--connection", "own", "--yes", "--allow-loss");
    assertThat(deployed.err()).contains("Deployed to");
    assertThat(drift().out()).contains("Nothing differs");
    assertThat(account.rows("SHOW GRANTS ON TABLE t")).anyMatch(row -> row.contains("READER"));
    assertThat(account.rows("DESCRIBE VIEW v")).anyMatch(row -> row.contains("new"));
  }

  @Test
  void aCollationIsDriftAndNoSuccess() throws Exception {
    account.run("CREATE TABLE t (a STRING); CREATE TABLE u (a STRING, n INT)");
    design(
        "CREATE TABLE t (a STRING COLLATE 'en-CI'); CREATE TABLE u (a STRING, n INT)"
            + " DEFAULT_DDL_COLLATION = 'de';");

    assertThat(drift().out())
        .contains("VARCHAR COLLATE 'en-ci'", "VARCHAR COLLATE 'de'")
        .doesNotContain("column N");
    assertThat(deploy().status()).isEqualTo(1);
  }

  @Test
  void whatWasNotComparedOrRunIsNoPass() throws Exception {
    account.run("CREATE TABLE theirs (id INT)");
    design("-- Nothing yet.");
    assertThat(List.of(drift(), deploy()))
        .allSatisfy(empty -> {
          assertThat(empty.status()).as(empty.out() + empty.err()).isEqualTo(4);
          assertThat(empty.out()).contains("The design has no object");
        });

    design("CREATE TABLE t (id INT); CREATE TABEL u (id INT);");
    assertThat(List.of(drift(), deploy()))
        .allSatisfy(broken -> {
          assertThat(broken.status()).isIn(1, 2);
          assertThat(broken.err()).contains("all.sql:1");
        });

    String python =
        """
        CREATE TABLE t (id INT);
        CREATE PROCEDURE p() RETURNS INT LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'f' AS 'def f(s): return %d';
        CREATE TASK run WAREHOUSE = compute_wh SCHEDULE = '5 minutes' AS CALL p();
        """;
    for (int version = 1; version <= 2; version++) {
      design(python.formatted(version));
      Outcome unrehearsed = deploy();
      assertThat(unrehearsed.status()).as(unrehearsed.out() + unrehearsed.err()).isEqualTo(4);
      assertThat(unrehearsed.err()).contains("not rehearsed");
    }
  }

  @Test
  void aStoredRunKeepsItsKeys() throws Exception {
    design("CREATE TABLE a (id INT PRIMARY KEY);");
    try (TestServer served = TestServer.of(workspace, "default")) {
      served.run(
          "CREATE TABLE b (id INT UNIQUE, a INT REFERENCES a, up INT REFERENCES b (id)) CLUSTER BY"
              + " (id)");
    }
    Path query = Files.writeString(scratch.resolve("ddl.sql"), "SELECT GET_DDL('table', 'b');");

    assertThat(Outcome.of("sql", query, "--workspace", workspace, "--format", "json").out())
        .contains(
            "unique (ID)", "(A) references A (ID)", "(UP) references B (ID)", "cluster by (id)");
  }

  @Test
  void anImportMakesTheSameObjectsElsewhere() throws Exception {
    account.run(
        """
        ALTER SCHEMA s SET DATA_RETENTION_TIME_IN_DAYS = 7 COMMENT = 'ours';
        CREATE TABLE staff (id INT, boss INT, mail STRING UNIQUE, CONSTRAINT pk PRIMARY KEY (id) RELY, FOREIGN KEY (boss) REFERENCES staff (id));
        CREATE TABLE badges (id INT REFERENCES staff (id)) CLUSTER BY (id % 7);
        CREATE FILE FORMAT windows TYPE = CSV RECORD_DELIMITER = '\\r\\n';
        CREATE STAGE named FILE_FORMAT = (FORMAT_NAME = 'WINDOWS');
        CREATE STAGE own FILE_FORMAT = (TYPE = 'CSV' FIELD_DELIMITER = '1' NULL_IF = () ESCAPE = '\\\\' RECORD_DELIMITER = '\\r\\n');
        CREATE DYNAMIC TABLE copied TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT id FROM staff;
        ALTER DYNAMIC TABLE copied SUSPEND;
        CREATE TASK hire WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS INSERT INTO badges VALUES (1);
        ALTER TASK hire RESUME;
        """);
    String everything = "SELECT GET_DDL('schema', 'd.s')";
    List<String> before = account.rows(everything);
    account.freshet("import", "--connection", "own", "--schema", "d.s", "--into", workspace);
    assertThat(drift().out()).contains("Nothing differs.");

    account.run("DROP SCHEMA d.s");
    Outcome deployed = deploy();

    assertThat(deployed.status()).as(deployed.err()).isZero();
    assertThat(account.rows(everything)).isEqualTo(before);
    assertThat(
            account.rows(
                "SHOW DYNAMIC TABLES IN DATABASE d ->> SELECT \"scheduling_state\" FROM $1"))
        .containsExactly("SUSPENDED");
  }
}
