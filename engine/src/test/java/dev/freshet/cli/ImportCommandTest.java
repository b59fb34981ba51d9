package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
  private static final String SCRIPT =
      "-- Café\r\n"
          + "CREATE TABLE cups (id INT);\r\n"
          + "CREATE TASK pour SCHEDULE = '5 M' AS INSERT INTO cups VALUES ({{ n }});\r\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
  void aFolderBecomesAWorkspaceThatSimulates(String charset) throws IOException {
    Path scripts = Files.createDirectories(folder.resolve("scripts"));
    byte[] original = SCRIPT.getBytes(Charset.forName(charset));
    Files.write(scripts.resolve("V1__cafe.sql"), original);
    Files.writeString(scripts.resolve("README.md"), "CREATE TABLE not_sql (a INT);");
    Files.writeString(
        scripts.resolve("schemachange-config.yml"), "user: {{ env_var('U') }}\nvars:\n  n: 3\n");
    Path workspace = folder.resolve("cafe");

    Outcome outcome = Outcome.of("import", scripts, "--into", workspace, "--format", "json");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.json().get("objects")).hasToString("{\"table\":1,\"task\":1}");
    assertThat(outcome.json().get("passed_over")).hasSize(1);
    assertThat(scripts.resolve("V1__cafe.sql")).hasBinaryContent(original);
    assertThat(Files.readString(workspace.resolve("pipeline/cafe.sql"))).startsWith("-- Café\n");
    assertThat(Files.readString(workspace.resolve("freshet.yaml"))).contains("n: 3");
    assertThat(
            Outcome.of("simulate", workspace, "--format", "json")
                .json()
                .at("/tasks/DEMO.PUBLIC.POUR/succeeded")
                .asInt())
        .isPositive();
  }

  @Test
  void whatCannotBeReadIsNamedByFileAndLine() throws IOException {
    Path script =
        Files.writeString(folder.resolve("notes.txt"), "CREATE TABLE a (id INT);\nand so on\n");

    Outcome outcome = Outcome.of("import", script, "--into", folder);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).contains("Imported 1 table", script + ":2: ");
    assertThat(folder.resolve("pipeline/notes.sql")).content().contains("-- and so on");
  }

  @Test
  void aFolderWithoutScriptsOrWithAPipelineOfItsOwnIsRefused() throws IOException {
    Path own = Files.createDirectories(folder.resolve("pipeline"));
    assertThat(Outcome.of("import", own, "--into", folder.resolve("new")).err())
        .contains("There is no .sql file");

    Files.writeString(own.resolve("a.sql"), "CREATE TABLE a (id INT);");
    Outcome outcome = Outcome.of("import", own, "--into", folder);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactly("pipeline");
  }
}
