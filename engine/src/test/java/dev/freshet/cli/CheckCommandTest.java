package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CheckCommandTest {
  private static final String MISSPELT = "CREATE TABLE t (amount INT);\nSELECT amuont FROM t;\n";

  @TempDir Path folder;

  @Test
  void anErrorIsShownInItsLineAndFailsTheCommand() throws IOException {
    Path file = Files.writeString(folder.resolve("a.sql"), MISSPELT);

    Outcome outcome = Outcome.of("check", file);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out().lines())
        .containsExactly(
            file + ":2:8: error: invalid identifier 'AMUONT' [unknown-name]",
            "  2 | SELECT amuont FROM t;",
            "    |        ^^^^^^",
            "  Did you mean AMOUNT?",
            "",
            "1 error, 0 warnings, 0 hints.");
  }

  @Test
  void aWarningInAWorkspaceLeavesTheStatusAlone() throws IOException {
    Files.writeString(
        folder.resolve("freshet.yaml"),
        "format: 1\nenvironments: {prod: {variables: {name: s}}}\n");
    Path file = Files.createDirectory(folder.resolve("pipeline")).resolve("main.sql");
    Files.writeString(file, "CREATE TABLE t (id INT);\nCREATE STREAM {{ name }} ON TABLE t;\n");

    Outcome outcome = Outcome.of("check", folder, "--env", "prod", "--format", "json");

    JsonNode finding = outcome.json().at("/findings/0");
    assertThat(outcome.status()).isZero();
    assertThat(
            Stream.of("rule", "severity", "file", "line", "column")
                .map(key -> finding.get(key).asString()))
        .containsExactly("stale-stream", "warning", file.toString(), "2", "15");
  }

  @Test
  void sarifPointsAtTheRuleAndTheRegion() throws IOException {
    Files.writeString(folder.resolve("a b.sql"), MISSPELT);

    JsonNode run = Outcome.of("check", folder, "--format", "sarif").json().at("/runs/0");

    JsonNode place = run.at("/results/0/locations/0/physicalLocation");
    assertThat(run.at("/tool/driver/rules/" + run.at("/results/0/ruleIndex") + "/id").asString())
        .isEqualTo("unknown-name");
    assertThat(place.at("/artifactLocation/uri").asString()).endsWith("/a%20b.sql");
    assertThat(place.at("/region/endColumn").asInt()).isEqualTo(14);
  }

  @Test
  void numberedFilesRunInTheOrderOfTheirNumbers() throws IOException {
    Files.writeString(
        folder.resolve("V2.sql"), "CREATE TABLE t (a INT);\nCREATE TASK k AS SELECT b FROM t;");
    Files.writeString(folder.resolve("V10.sql"), "ALTER TABLE t ADD COLUMN b INT;");

    assertThat(Outcome.of("check", folder).out()).isEqualToIgnoringNewLines("No findings.");
  }

  @Test
  void whereNothingCanBeReadNothingPasses() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path comments = Files.writeString(folder.resolve("comments.sql"), "-- to be written\n");
    Path foreign = Files.writeString(folder.resolve("foreign.sql"), "EXECUTE NOTEBOOK report();\n");

    for (Path path : List.of(empty, comments, foreign)) {
      Outcome outcome = Outcome.of("check", path, "--format", "json");

      assertThat(outcome.status()).isEqualTo(4);
      assertThat(outcome.json().get("verdict").asString()).isEqualTo("inconclusive");
      assertThat(outcome.err()).contains(path.toString());
    }
  }

  @Test
  void aWarningFailsOnlyOnRequest() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("shared.sql"),
            """
            CREATE TABLE a (id INT);
            CREATE TABLE b (id INT);
            CREATE TABLE c (id INT);
            CREATE STREAM s ON TABLE a APPEND_ONLY = TRUE;
            CREATE TASK one SCHEDULE = '1 MINUTE' AS INSERT INTO b SELECT id FROM s;
            CREATE TASK two SCHEDULE = '1 MINUTE' AS INSERT INTO c SELECT id FROM s;
            """);

    assertThat(Outcome.of("check", script).status()).isZero();
    assertThat(Outcome.of("check", script, "--fail-on", "warning").status()).isEqualTo(1);
  }

  @Test
  void inputThatCannotBeCheckedIsRefused() throws IOException {
    Path binary = Files.write(folder.resolve("a.zip"), new byte[] {'P', 'K', 3, 4, 0, 0});

    for (Path path : List.of(folder.resolve("missing.sql"), binary)) {
      Outcome outcome = Outcome.of("check", path);

      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.err()).contains(path.toString());
    }
  }
}
