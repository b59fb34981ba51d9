package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.store.RunStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectCommandsTest {
  private static final String START =
      """
      CREATE TABLE sales (id INT NOT NULL, amount INT);
      CREATE TABLE ledger (id INT NOT NULL, amount INT);
      CREATE STREAM new_sales ON TABLE sales APPEND_ONLY = TRUE;
      CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
        INSERT INTO ledger (id, amount) SELECT id, amount FROM new_sales;
      ALTER TASK post RESUME;
      """;

  @TempDir Path root;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  private void edit(String file, String old, String replacement) throws IOException {
    write(file, Files.readString(root.resolve(file)).replace(old, replacement));
  }

  private void commit() throws Exception {
    try (Git git = Git.init().setDirectory(root.toFile()).call()) {
      git.add().addFilepattern(".").call();
      git.commit().setMessage("Go live").setSign(false).call();
    }
  }

  private void schemachange() throws Exception {
    write("schemachange-config.yml", "root-folder: .\nvars: {db: demo, tier: live}\n");
    write("V1__start.sql", START);
    commit();
  }

  private void dcm() throws Exception {
    for (String file :
        List.of(
            "manifest.yml",
            "sources/macros/columns.sql",
            "sources/definitions/tables.sql",
            "sources/definitions/tasks.sql")) {
      write(file, Files.readString(Path.of("../sample-workspaces/dcm-project", file)));
    }
    commit();
  }

  private Outcome rehearse(String... more) {
    return Outcome.of(
        Stream.concat(Stream.of("rehearse", root, "--from-git", "HEAD"), Stream.of(more))
            .toArray());
  }

  @Test
  void aChangeThatOnlyAnotherTargetSeesDoesNotPassUnrehearsed() throws Exception {
    write(
        "manifest.yml",
        """
        manifest_version: 2
        type: DCM_PROJECT
        default_target: dev
        targets: {dev: {templating_config: dev}, prod: {templating_config: prod}}
        templating:
          configurations: {dev: {db: d, keeps: true}, prod: {db: p, keeps: true}}
        """);
    write(
        "sources/definitions/all.sql",
        """
        DEFINE TABLE {{ db }}.s.sales (id INT);
        DEFINE TABLE {{ db }}.s.ledger (id INT);
        {% if keeps %}
        DEFINE TABLE {{ db }}.s.archive (id INT);
        {% endif %}
        DEFINE STREAM {{ db }}.s.fresh ON TABLE {{ db }}.s.sales APPEND_ONLY = TRUE;
        DEFINE TASK {{ db }}.s.post SCHEDULE = '1 MINUTE' STARTED AS
          INSERT INTO {{ db }}.s.ledger SELECT id FROM {{ db }}.s.fresh;
        """);
    commit();
    edit("sources/definitions/all.sql", "1 MINUTE", "2 MINUTES");
    assertThat(rehearse("--format", "json").json().get("verdict").asString()).isEqualTo("passed");

    edit("manifest.yml", "p, keeps: true", "p, keeps: false");
    assertThat(rehearse("--format", "json").json().get("verdict").asString())
        .isEqualTo("inconclusive");
    assertThat(kinds(rehearse("--format", "json", "--env", "prod"))).contains("dropped-object");
  }

  @Test
  void aVersionMayHoldLettersAndDashes() throws Exception {
    schemachange();
    write("V2-hotfix__tidy.sql", "DELETE FROM ledger;");

    assertThat(kinds(rehearse("--format", "json"))).contains("lost-rows");
  }

  @Test
  void aNewScriptThatIsMisnamedDoesNotPass() throws Exception {
    schemachange();
    write("V2_tidy.sql", "DELETE FROM ledger;");

    assertThat(rehearse("--format", "json").json().get("verdict").asString())
        .isEqualTo("inconclusive");
    commit();
    assertThat(rehearse("--format", "json").json().get("verdict").asString()).isEqualTo("passed");
  }

  private static List<String> kinds(Outcome outcome) {
    return outcome
        .json()
        .get("findings")
        .valueStream()
        .map(finding -> finding.get("kind").asString())
        .toList();
  }

  @Test
  void commandsLeaveTheRepositoryClean() throws Exception {
    schemachange();

    for (String command : List.of("check", "simulate", "runs")) {
      assertThat(Outcome.of(command, root).status()).as(command).isZero();
    }
    assertThat(Outcome.of("lineage", root, "ledger").out()).contains("SALES");
    assertThat(Outcome.of("follow", root, "sales", "id=1").out()).contains("LEDGER");
    assertThat(
            Outcome.piping("SELECT COUNT(*) > 0 AS filled FROM ledger;", "sql", "--workspace", root)
                .out())
        .containsIgnoringCase("true");
    try (Git git = Git.open(root.toFile())) {
      assertThat(git.status().call().isClean()).isTrue();
    }
  }

  @Test
  void aFindingNamesTheLineThatPeopleEdit() throws Exception {
    schemachange();
    write(
        "lib.j2",
        "{% macro total(name) %}\n"
            + "CREATE VIEW {{ name }} AS\n"
            + "  SELECT SUM(amuont) AS total FROM ledger;\n"
            + "{% endmacro %}\n");
    write("V2__totals.sql", "{% import 'lib.j2' as lib %}\n{{ lib.total('totals') }}\n");
    write(
        "V3__body.sql",
        "{# one\n"
            + " two #}\n"
            + "ALTER TASK post SUSPEND;\n"
            + "ALTER TASK post MODIFY AS\n"
            + "  INSERT INTO {{ db }}.public.ledger (id, amount) SELECT id, amonut FROM"
            + " new_sales;\n");

    Outcome outcome = Outcome.of("check", root);

    assertThat(outcome.status()).isOne();
    assertThat(outcome.out()).contains("lib.j2:3:14: error", "V3__body.sql:5:62: error");
  }

  @Test
  void whatOnlyTheOrderOfScriptsShowsIsFound() throws Exception {
    schemachange();
    write(
        "V2__child.sql",
        "{% if tier == 'live' %}\n"
            + "CREATE TASK child WAREHOUSE = compute_wh AFTER post AS SELECT 1;\n"
            + "{% endif %}\n");

    assertThat(Outcome.of("check", root).out())
        .containsPattern("V2__child.sql:2:1: error: .*graph-not-suspended");
  }

  @Test
  void aFirstScriptAndAnEmptyChangeEndInAVerdict() throws Exception {
    write("README.md", "Nothing yet.");
    commit();
    write("V1__start.sql", START);
    assertThat(rehearse().status()).isIn(0, 4);

    commit();
    assertThat(rehearse().status()).isZero();
  }

  @Test
  void aTaskThatCannotBeDeployedKeepsARunFromPassing() throws Exception {
    schemachange();
    write("V2__more.sql", "CREATE TASK other SCHEDULE = '1 MINUTE' AS SELEC 1;\n");

    Outcome outcome = Outcome.of("simulate", root);

    assertThat(outcome.status()).isEqualTo(4);
    assertThat(outcome.out()).contains("V2__more.sql:1:1", "OTHER was left out");
    assertThat(Outcome.of("check", root).status()).isOne();
  }

  @Test
  void onlyTheNewScriptsAreRehearsed() throws Exception {
    schemachange();
    write("V2__change.sql", "ALTER TABLE {{ db }}.public.ledger ADD COLUMN tax INT;\n");
    assertThat(rehearse().status()).isZero();

    write("V2__change.sql", "{# @team #}\n\nCREATE OR REPLACE STREAM new_sales ON TABLE sales;\n");
    Outcome outcome = rehearse("--format", "markdown");

    assertThat(outcome.status()).isOne();
    assertThat(outcome.out())
        .contains(
            "## Freshet: the rehearsal failed",
            "`V2__change.sql:3:1`",
            "changed stream `DEMO.PUBLIC.NEW_SALES`",
            "```mermaid",
            "### Downstream",
            "`DEMO.PUBLIC.LEDGER`");
  }

  @Test
  void whatTheToolWouldNeverRunFails() throws Exception {
    schemachange();
    edit("V1__start.sql", "1 MINUTE", "2 MINUTES");
    write("V0.5__late.sql", "CREATE TABLE late (id INT);\n");

    Outcome outcome = rehearse("--format", "json");

    assertThat(kinds(outcome)).contains("edited-script", "skipped-script");
    assertThat(outcome.json().at("/findings/0/place").asString()).isEqualTo("V1__start.sql:4:1");
  }

  @Test
  void aCheckSinceARevisionReportsOnlyWhatIsNew() throws Exception {
    write("R__views.sql", "CREATE TABLE t (a INT);\nCREATE VIEW old AS SELECT wrong FROM t;\n");
    commit();
    edit("R__views.sql", "CREATE VIEW", "\n\nCREATE VIEW");
    assertThat(Outcome.of("check", root, "--from-git", "HEAD").status()).isZero();

    write("R__more.sql", "CREATE VIEW fresh AS SELECT worse FROM t;\n");
    Outcome outcome = Outcome.of("check", root, "--from-git", "HEAD", "--format", "markdown");

    assertThat(outcome.status()).isOne();
    assertThat(outcome.out()).contains("WORSE").doesNotContain("WRONG");
  }

  @Test
  void aDcmDeploymentSaysWhatItDropsAndWhatItCannotChange() throws Exception {
    dcm();
    edit("sources/definitions/tasks.sql", "{{ minutes }} MINUTES", "3 MINUTES");
    assertThat(rehearse().status()).isZero();

    edit("sources/definitions/tasks.sql", "core.depot_loads", "core.loads");
    edit("sources/definitions/tasks.sql", " APPEND_ONLY = TRUE", "");
    edit(
        "sources/definitions/tables.sql",
        "DEFINE TABLE parcels.core.depot_loads",
        "-- freshet: was depot_loads\nDEFINE TABLE parcels.core.loads");

    assertThat(kinds(rehearse("--format", "json"))).contains("dropped-object", "refused-change");
  }

  @Test
  void rawTextIsNeverFilledIn() throws Exception {
    schemachange();
    write(
        "R__note.sql",
        "CREATE VIEW note AS SELECT '{{ tier }} {% raw %}{{ tier }}{% endraw %}' AS words;\n");

    assertThat(Outcome.of("export", root, "--as", "sql").out()).contains("'live {{ tier }}'");
  }

  @Test
  void anExportNeverBecomesOneOfTheProjectsScripts() throws Exception {
    write("start.sql", START);

    assertThat(
            Outcome.of("export", root, "--as", "sql", "--out", root.resolve("deploy.sql")).status())
        .isEqualTo(2);
    assertThat(
            Outcome.of("export", root, "--as", "sql", "--out", root.resolve("start.sql")).status())
        .isEqualTo(2);
    assertThat(root.resolve("start.sql")).hasContent(START);
  }

  @Test
  void eachTargetIsAnEnvironment() throws Exception {
    dcm();

    assertThat(Outcome.of("export", root, "--as", "sql", "--env", "prod").out())
        .contains("'1 MINUTES'");
    assertThat(Outcome.of("export", root, "--as", "sql", "--var", "minutes=7").out())
        .contains("'7 MINUTES'");
    assertThat(Outcome.of("check", root, "--env", "test").err()).contains("It has dev, prod");
  }

  @Test
  void initWritesDownWhatWasAssumed() throws Exception {
    write(
        "V1__start.sql",
        START
            .replace("CREATE TABLE sales (id INT NOT NULL, amount INT);", "")
            .replace("compute_wh", "{{ wh }}"));
    String before =
        Outcome.of("simulate", root, "--format", "json").json().get("digest").asString();

    assertThat(Outcome.of("init", root).status()).isZero();

    assertThat(root.resolve("freshet.yaml")).content().contains("kind: schemachange", "wh: my_wh");
    assertThat(root.resolve("freshet/stand-ins/imported.sql"))
        .content()
        .containsIgnoringCase("sales");
    assertThat(Outcome.of("simulate", root, "--format", "json").json().get("digest").asString())
        .isEqualTo(before);
    assertThat(Outcome.of("export", root, "--as", "sql").err()).contains("wh is made up");
    assertThat(Outcome.of("init", root).status()).isEqualTo(2);
  }

  @Test
  void terraformIsNeverPassedOver() throws Exception {
    write("main.tf", "resource \"snowflake_task\" \"sort\" {}\n");
    write("sql/start.sql", START);

    for (String command : List.of("check", "simulate")) {
      Outcome outcome = Outcome.of(command, root);
      assertThat(outcome.status()).isEqualTo(4);
      assertThat(outcome.out() + outcome.err()).contains("does not read Terraform");
    }
    write("freshet.yaml", "format: 1\nproject: {folders: [sql]}\n");
    assertThat(Outcome.of("simulate", root).status()).isZero();
  }

  @Test
  void aToolsPasswordIsNotStoredWithARun() throws Exception {
    write("flyway.conf", "flyway.password=hunter2-login\nflyway.placeholders.key=hunter2-bucket\n");
    write(
        "V1__start.sql",
        START
            + "CREATE STAGE s URL = 's3://b/' CREDENTIALS = (AWS_KEY_ID = 'a' AWS_SECRET_KEY ="
            + " '${key}');\n");

    assertThat(Outcome.of("simulate", root).status()).isZero();

    RunStore store = RunStore.in(root);
    assertThat(store.files(store.get(1)).toString())
        .contains("flyway.password")
        .doesNotContain("hunter2");
  }

  @Test
  void anExportToDcmIsTheSameDesign() {
    Path sample = Path.of("../sample-workspaces/orders-cdc");

    assertThat(Outcome.of("export", sample, "--as", "dcm", "--out", root).status()).isZero();

    Design before = Workspace.open(sample).design();
    Design after = Workspace.open(root).design();
    assertThat(after.edges()).containsExactlyInAnyOrderElementsOf(before.edges());
    assertThat(after.settings().suspended()).isEmpty();
    assertThat(root.resolve("sources/definitions/pipeline.sql"))
        .content()
        .contains("STARTED")
        .doesNotContain("CREATE ");
    assertThat(Outcome.of("simulate", root).status()).isZero();
  }
}
