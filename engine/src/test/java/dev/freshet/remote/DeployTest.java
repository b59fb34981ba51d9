package dev.freshet.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.cli.Outcome;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.deploy.AccountDeployment;
import dev.freshet.remote.deploy.DeploymentPlan;
import dev.freshet.remote.deploy.UnfinishedScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Import, drift and deploy, with Snowflake's own driver against a served account. */
@Tag("slow")
class DeployTest {
  private static final String PIPELINE =
      """
      CREATE DATABASE shop;
      CREATE SCHEMA shop.sales;
      CREATE TABLE orders (id INT, amount DECIMAL(10, 2), note TEXT DEFAULT '{{ x }} &y ${z}');
      CREATE TABLE ledger (id INT, amount DECIMAL(10, 2));
      CREATE STREAM news ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' WHEN SYSTEM$STREAM_HAS_DATA('news') AS
        INSERT INTO ledger (id, amount) SELECT id, amount FROM news;
      CREATE TASK resting WAREHOUSE = compute_wh SCHEDULE = '9 MINUTES' AS DELETE FROM ledger WHERE id < 0;
      ALTER TASK post RESUME;
      """;

  @TempDir Path scratch;
  private ServedFixture account;
  private Path workspace;

  @BeforeEach
  void importThePipeline() throws Exception {
    account = new ServedFixture(scratch);
    workspace = scratch.resolve("shop");
    account.run(PIPELINE);
    Outcome imported =
        account.freshet(
            "import", "--connection", "own", "--schema", "shop.sales", "--into", workspace);
    assertThat(imported.status()).as(imported.out() + imported.err()).isZero();
  }

  @AfterEach
  void stop() throws Exception {
    account.close();
  }

  private void edit(String file, String old, String text) throws IOException {
    Path path = workspace.resolve("pipeline/shop/sales/" + file + ".sql");
    assertThat(Files.readString(path)).contains(old);
    Files.writeString(path, Files.readString(path).replace(old, text));
  }

  private Outcome drift(String connection) {
    return account.freshet("drift", workspace, "--connection", connection);
  }

  private Outcome deploy(String connection, String... more) {
    return account.freshet(
        Stream.concat(
                Stream.of("deploy", workspace, "--connection", connection, "--yes"),
                Stream.of(more))
            .toArray());
  }

  private List<String> states() throws Exception {
    return account.rows("SHOW TASKS IN SCHEMA shop.sales ->> SELECT \"name\", \"state\" FROM $1");
  }

  private void addTax() throws IOException {
    edit("tables/ledger", "AMOUNT NUMBER(10,2)", "AMOUNT NUMBER(10,2), tax NUMBER(10,2)");
    edit(
        "tasks/post",
        "(id, amount) SELECT id, amount",
        "(id, amount, tax) SELECT id, amount, amount / 5");
  }

  @Test
  void driftIsSeenAndDeployedOverPendingRows() throws Exception {
    assertThat(Files.readString(workspace.resolve("freshet.yaml"))).containsIgnoringCase("resting");
    assertThat(drift("own").status()).isZero();
    account.run(
        """
        INSERT INTO orders (id, amount) VALUES (1, 10), (2, 20);
        CALL SYSTEM$WAIT(6, 'MINUTES');
        ALTER TASK post SUSPEND;
        ALTER TASK post SET SCHEDULE = '1 HOUR';
        ALTER TABLE ledger ALTER COLUMN amount SET DATA TYPE NUMBER(12, 2);
        CREATE VIEW theirs AS SELECT id FROM ledger;
        INSERT INTO orders (id, amount) VALUES (3, 30), (4, 40);
        """);

    Outcome seen = drift("own");
    assertThat(seen.status()).isEqualTo(1);
    assertThat(seen.out())
        .contains(
            "SCHEDULE is 5 minutes in the design, and 60 minutes in the account",
            "state is started in the design, and suspended in the account",
            "column AMOUNT is NUMBER(10,2) in the design, and NUMBER(12,2) in the account",
            "view SHOP.SALES.THEIRS\n  It is only in the account.",
            "3 objects differ.");

    addTax();
    Outcome deployed = deploy("own");
    assertThat(deployed.status()).as(deployed.err()).isZero();
    assertThat(deployed.err())
        .contains("the account FRESHET-FRESHET", "[1/", "left there: view SHOP.SALES.THEIRS");
    account.run("CALL SYSTEM$WAIT(6, 'MINUTES')");
    assertThat(account.rows("SELECT * FROM ledger ORDER BY id"))
        .containsExactly("1|10.00|null", "2|20.00|null", "3|30.00|6.00", "4|40.00|8.00");
    assertThat(states()).containsExactly("POST|started", "RESTING|suspended");
    assertThat(drift("own").out()).contains("1 object differs.");

    assertThat(deploy("own", "--prune").status()).isZero();
    assertThat(drift("own").status()).isZero();
    assertThat(deploy("own").out()).startsWith("There is nothing to run");
  }

  @Test
  void anotherSpellingIsNoDrift() throws Exception {
    edit("tables/ledger", "ID NUMBER(38,0)", "id integer /* the order's */");
    edit("tasks/post", "'5 MINUTES'", "'300 seconds' SUSPEND_TASK_AFTER_NUM_FAILURES = 10");
    edit("tasks/post", "INSERT INTO ledger", "insert   into \"LEDGER\"");

    assertThat(drift("own").out()).contains("Nothing differs.");
    assertThat(deploy("own").out()).startsWith("There is nothing to run");
  }

  @Test
  void nothingRunsWithoutAYes() throws Exception {
    addTax();

    Outcome silent = account.freshet("deploy", workspace, "--connection", "own");
    assertThat(silent.status()).isEqualTo(1);
    assertThat(silent.out()).contains("ADD COLUMN");
    assertThat(drift("own").status()).isEqualTo(1);
    assertThat(account.answering("yes\n", "deploy", workspace, "--connection", "own").status())
        .isZero();
    assertThat(drift("own").status()).isZero();
  }

  @Test
  void aHarmfulDesignIsNotDeployed() throws Exception {
    edit("streams/news", "SHOP.SALES.ORDERS", "SHOP.SALES.LEDGER");

    assertThat(deploy("own").err()).contains("Nothing was deployed");
    assertThat(account.rows("SHOW STREAMS ->> SELECT \"table_name\" FROM $1"))
        .containsExactly("SHOP.SALES.ORDERS");
  }

  @Test
  void aTaskThatLeavesTheDesignLeavesItsStream() throws Exception {
    edit("tasks/post", "SHOP.SALES.POST", "SHOP.SALES.BOOK");

    assertThat(deploy("own").err()).contains("The design does not have the task SHOP.SALES.POST");
    assertThat(states()).containsExactly("BOOK|started", "RESTING|suspended");
  }

  @Test
  void anEmptyAccountGetsTheWholeDesign() throws Exception {
    account.run("DROP SCHEMA shop.sales");

    assertThat(drift("own").out()).contains("The account does not have it.");
    Outcome deployed = deploy("own");
    assertThat(deployed.status()).as(deployed.err()).isZero();
    assertThat(drift("own").status()).isZero();
  }

  private void ownedBy(String role, String... objects) throws Exception {
    account.run(
        """
        CREATE ROLE IF NOT EXISTS R;
        GRANT USAGE ON DATABASE shop TO ROLE R;
        GRANT ALL ON SCHEMA shop.sales TO ROLE R;
        GRANT USAGE ON WAREHOUSE compute_wh TO ROLE R;
        GRANT EXECUTE TASK ON ACCOUNT TO ROLE R;
        ALTER TASK post SUSPEND;
        """
            .replace(" R;", " " + role + ";"));
    for (String object : objects) {
      account.run("GRANT OWNERSHIP ON " + object + " TO ROLE " + role + " COPY CURRENT GRANTS");
    }
    account.run("ALTER TASK post RESUME");
    account.connectAs(role);
  }

  @Test
  void whatARoleCannotSeeDoesNotLookDropped() throws Exception {
    ownedBy("reader", "TABLE orders");

    Outcome seen = drift("reader");
    assertThat(seen.status()).as(seen.out()).isEqualTo(4);
    assertThat(seen.out())
        .contains("is not shown it. It may be there all the same.")
        .doesNotContain("does not have");
  }

  @Test
  void aRefusalBeforeAnyChangePutsTheTasksBack() throws Exception {
    ownedBy("etl", "TABLE orders", "STREAM news", "TASK post", "TASK resting");
    account.run("GRANT SELECT, INSERT, DELETE ON TABLE ledger TO ROLE etl");
    addTax();

    Outcome stopped = deploy("etl");
    assertThat(stopped.status()).isEqualTo(1);
    assertThat(stopped.err())
        .contains(
            "ADD COLUMN",
            "Insufficient privileges",
            "Resumed, since nothing that they use has changed: SHOP.SALES.POST",
            "deploy again");
    assertThat(states()).contains("POST|started");

    account.run("GRANT OWNERSHIP ON TABLE ledger TO ROLE etl COPY CURRENT GRANTS");
    assertThat(deploy("etl").status()).isZero();
  }

  @Test
  void aHalfMadeChangeStaysSuspendedUntilItIsResumed() throws Exception {
    ownedBy("etl", "TABLE orders", "TABLE ledger", "STREAM news", "TASK post", "TASK resting");
    account.run(
        "REVOKE CREATE VIEW ON SCHEMA shop.sales FROM ROLE etl; INSERT INTO orders (id, amount)"
            + " VALUES (1, 10)");
    addTax();
    Files.writeString(
        workspace.resolve("pipeline/view.sql"),
        "CREATE VIEW shop.sales.taxes AS SELECT tax FROM shop.sales.ledger;");

    assertThat(deploy("etl").err())
        .contains("Left suspended, since the change is half made: SHOP.SALES.POST", "--resume");
    assertThat(states()).contains("POST|suspended");
    assertThat(deploy("etl").err()).contains("An earlier deployment stopped halfway");

    account.run("GRANT CREATE VIEW ON SCHEMA shop.sales TO ROLE etl");
    assertThat(deploy("etl", "--resume").status()).isZero();
    account.run("CALL SYSTEM$WAIT(6, 'MINUTES')");
    assertThat(account.rows("SELECT * FROM taxes")).containsExactly("2.00");
    assertThat(drift("etl").status()).isZero();
  }

  @Test
  void aResumedDeploymentIsAsInconclusiveAsItsRehearsal() throws Exception {
    ownedBy("etl", "TABLE orders", "TABLE ledger", "STREAM news", "TASK post", "TASK resting");
    account.run("REVOKE CREATE VIEW ON SCHEMA shop.sales FROM ROLE etl");
    addTax();
    edit("tasks/post", "amount / 5", "COLLATION(amount::STRING)");
    Files.writeString(
        workspace.resolve("pipeline/view.sql"),
        "CREATE VIEW shop.sales.taxes AS SELECT tax FROM shop.sales.ledger;");
    assertThat(deploy("etl").err()).contains("--resume", "not rehearsed");
    assertThat(deploy("etl", "--resume").status()).isEqualTo(1);

    account.run("GRANT CREATE VIEW ON SCHEMA shop.sales TO ROLE etl");
    Outcome resumed = deploy("etl", "--resume");
    assertThat(resumed.err()).contains("Deployed to", "not rehearsed", "COLLATION");
    assertThat(resumed.status()).isEqualTo(4);
  }

  @Test
  void aLostConnectionIsToldApartAndCanBeResumed() throws Exception {
    addTax();
    UnfinishedScript unfinished = UnfinishedScript.of(workspace, "own");
    AccountDeployment.Report report;
    try (AccountSession live = account.connector.open("own")) {
      DeploymentPlan plan =
          DeploymentPlan.of(
              live,
              Design.of(Workspace.read(workspace), null),
              new DeploymentPlan.Choices(false, false, null));
      report =
          new AccountDeployment(
                  account.connector, live, unfinished, plan.rehearse().export().text())
              .run(
                  plan,
                  (_, _, summary) -> {
                    if (summary.contains("CREATE OR ALTER TASK")) {
                      live.close();
                    }
                  });
    }

    assertThat(String.join("\n", report.sentences()))
        .contains("The connection was lost, so this one may have run too.", "Left suspended");
    assertThat(deploy("own", "--resume").status()).isZero();
    assertThat(states()).contains("POST|started");
    assertThat(unfinished.file()).doesNotExist();
  }

  @Test
  void anAccountThatChangesAfterTheRehearsalIsLeftAlone() throws Exception {
    addTax();
    try (AccountSession live = account.connector.open("own")) {
      DeploymentPlan plan =
          DeploymentPlan.of(
              live,
              Design.of(Workspace.read(workspace), null),
              new DeploymentPlan.Choices(false, false, null));
      var deployment =
          new AccountDeployment(
              account.connector,
              live,
              UnfinishedScript.of(workspace, "own"),
              plan.rehearse().export().text());
      account.run("ALTER TABLE ledger ADD COLUMN tax STRING");

      assertThatThrownBy(() -> deployment.run(plan, (_, _, _) -> {}))
          .hasMessageContaining("has changed after the rehearsal");
    }
  }
}
