package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ExportCommandTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT);
      CREATE TABLE dst (id INT);
      CREATE STREAM s ON TABLE src;
      CREATE TASK load SCHEDULE = '1 MINUTE' AS INSERT INTO dst (id) SELECT id FROM s;
      """;

  @TempDir Path temporary;
  private Path workspace;

  @BeforeEach
  void writeWorkspace() throws IOException {
    workspace = temporary.resolve("pipelines/café");
    Files.createDirectories(workspace.resolve("pipeline"));
    Files.writeString(
        workspace.resolve("freshet.yaml"), "format: 1\nenvironments: {prod: {database: shop}}");
    edit(PIPELINE);
  }

  private void edit(String sql) throws IOException {
    Files.writeString(workspace.resolve("pipeline/main.sql"), sql);
  }

  private void addColumn() throws IOException {
    edit(PIPELINE.replace("dst (id INT", "dst (id INT, more INT"));
  }

  private Outcome migration(Object... options) {
    return Outcome.of(
        Stream.concat(Stream.of("export", workspace, "--as", "migration"), Stream.of(options))
            .toArray());
  }

  @Test
  void readingARevisionLeavesNothingInTheUsersHome(@TempDir Path home) throws Exception {
    Path plain = Files.move(workspace, temporary.resolve("plain"));
    try (Git git = Git.init().setDirectory(plain.toFile()).call()) {
      git.add().addFilepattern(".").call();
      git.commit().setMessage("First").setSign(false).call();
    }

    try (Program freshet =
        Program.start(home, Main.class, "export", plain, "--as=migration", "--from-git=HEAD")) {
      assertThat(freshet.finish().status()).isZero();
    }
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void migratesFromAGitRevisionInAnEnvironment() throws Exception {
    try (Git git = Git.init().setDirectory(temporary.toFile()).call()) {
      git.commit().setMessage("Empty").setAllowEmpty(true).setSign(false).call();
      git.add().addFilepattern(".").call();
      git.commit().setMessage("First").setSign(false).call();
    }
    addColumn();

    assertThat(migration("--from-git", "HEAD", "--env", "prod").out())
        .contains("ALTER TABLE SHOP.PUBLIC.DST ADD COLUMN");
    assertThat(migration("--from-git", "HEAD~1").err()).contains("git has no workspace");
    assertThat(Stream.of("nowhere", "HEAD~9", "a..b", "", "@{"))
        .allSatisfy(revision ->
            assertThat(migration("--from-git", revision).err()).contains("Git has no revision"));
  }

  @Test
  void migratesFromAStoredRunAndRehearsesThat() throws IOException {
    Outcome.of("simulate", workspace);
    addColumn();

    Outcome rehearsal = Outcome.of("rehearse", workspace, "--from-run", "1");

    assertThat(migration("--from-run", "1").out()).contains("ADD COLUMN IF NOT EXISTS MORE INT");
    assertThat(migration("--from-run", "2").status()).isEqualTo(2);
    assertThat(rehearsal.status()).isZero();
    assertThat(rehearsal.out()).contains("Nothing was lost");
  }

  @Test
  void aMigrationNeedsItsOldSideAndLeaveToLoseData() throws IOException {
    Outcome.of("simulate", workspace);
    edit(PIPELINE.replace("src (id INT", "src (id STRING"));
    Path file = temporary.resolve("migrate.sql");

    Outcome withheld = migration("--from-run", "1", "--out", file);

    assertThat(migration().err()).contains("--from");
    assertThat(withheld.status()).isEqualTo(1);
    assertThat(withheld.err()).contains("DEMO.PUBLIC.S is made anew", "--allow-loss");
    assertThat(file).doesNotExist();
    assertThat(migration("--from-run", "1", "--allow-loss").out()).contains("SWAP WITH");
  }

  @Test
  void theRehearsalOfAMigrationDecidesWhetherItIsWrittenAndTheStatus() throws IOException {
    Outcome.of("simulate", workspace);
    Path file = temporary.resolve("migrate.sql");

    edit(PIPELINE.replace("dst (id INT", "dst (id NUMBER(1)"));
    Outcome harmful = migration("--from-run", "1", "--out", file);

    assertThat(harmful.status()).isEqualTo(1);
    assertThat(harmful.err()).contains("[failed-statement]", "Nothing was written");
    assertThat(file).doesNotExist();

    edit(
        PIPELINE
            + "CREATE PROCEDURE p() RETURNS INT LANGUAGE PYTHON HANDLER = 'f' AS 'pass'; CREATE"
            + " TASK more AFTER load AS CALL p();");
    Outcome unseen = migration("--from-run", "1", "--out", file);

    assertThat(unseen.status()).isEqualTo(4);
    assertThat(unseen.err()).contains("not rehearsed:", "DEMO.PUBLIC.MORE");
    assertThat(file).content().contains("NOT FULLY REHEARSED", "CREATE OR ALTER TASK more");
  }

  @Test
  void aSchemachangeProjectGrowsByOneScriptAndKeepsTheRest() throws IOException {
    Path project = temporary.resolve("project");
    Outcome.of("simulate", workspace);
    Outcome.of("export", workspace, "--as", "schemachange", "--out", project);
    Path settings = Files.writeString(project.resolve("schemachange-config.yml"), "mine");
    addColumn();

    Outcome.of("export", workspace, "--as", "schemachange", "--out", project, "--from-run", "1");

    assertThat(project.resolve("V1__deploy_pipeline.sql"))
        .content()
        .contains("CREATE TABLE")
        .doesNotContain("more");
    assertThat(project.resolve("V2__deploy_pipeline.sql"))
        .content()
        .contains("ADD COLUMN")
        .endsWith(";\n");
    assertThat(settings).hasContent("mine");
    assertThat(
            Outcome.of(
                    "export",
                    workspace,
                    "--as",
                    "schemachange",
                    "--out",
                    workspace.resolve("pipeline"))
                .status())
        .isEqualTo(2);
  }

  @Test
  void rehearsePrintsItsFindingsAsJson() throws IOException {
    Path script =
        Files.writeString(
            temporary.resolve("mine.sql"), "CREATE OR REPLACE STREAM s ON TABLE src;");

    Outcome outcome = Outcome.of("rehearse", workspace, "--script", script, "--format", "json");

    JsonNode json = outcome.json();
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(json.get("pending").asInt()).isPositive();
    assertThat(json.at("/findings/0").toString())
        .startsWith("{\"kind\":\"lost-backlog\",\"subject\":\"DEMO.PUBLIC.S\"");
    assertThat(Outcome.of("rehearse", workspace, "--as", "svg").err()).contains("Only SQL");
    assertThat(Outcome.of("rehearse", workspace, "--at", "90d").err()).contains("lasts only");
  }
}
