package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlCommandTest {
  @TempDir Path folder;

  @Test
  void jsonHasALineForEachStatement() {
    Outcome outcome =
        Outcome.piping(
            """
            -- A comment is no statement.
            SELECT 1.50 AS n, NULL AS nothing, 'blåbær' AS berry;
            SELECT *
              FROM nowhere;
            SELECT * FROM @~ (FILE_FORMAT => (MULTI_LINE = FALSE));
            """,
            "sql",
            "--keep-going",
            "--format=json");

    assertThat(outcome.out().lines().findFirst())
        .contains(
            """
            {"file":"stdin","line":2,"ok":true,"columns":["N","NOTHING","BERRY"],"rows":[["1.5",null,"blåbær"]]}\
            """);
    assertThat(
            outcome.jsonLines().stream()
                .skip(1)
                .map(line -> line.get("line") + " " + line.at("/error/kind").asString()))
        .containsExactly("3 snowflake", "5 unsupported");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void textIsATableAndTheFirstErrorEndsTheScript() {
    Outcome outcome =
        Outcome.piping(
            "SELECT * FROM VALUES (1, '東京'), (200, 'a\\nb\\x1b') v (n, place);\n"
                + "SELECT nope;\n"
                + "SELECT 3;",
            "sql");

    assertThat(outcome.out())
        .isEqualToNormalizingNewlines(
            """
              N  PLACE
            ---  --------
              1  東京
            200  a\\nb\\x1b
            (2 rows)

            """);
    assertThat(outcome.err()).startsWith("stdin:2:8: ").contains("invalid identifier 'NOPE'");
  }

  @Test
  void filesShareAnAccountUnlessIsolated() throws IOException {
    Path script = Files.writeString(folder.resolve("a script.sql"), "CREATE TABLE t (n INT);");

    assertThat(Outcome.of("sql", script, script).err()).contains("already exists");
    assertThat(Outcome.of("sql", script, script, "--isolate").status()).isZero();
  }

  @Test
  void lenientTurnsARuleIntoAWarning() {
    String script = "CREATE ROLE guest; USE ROLE guest; CREATE TABLE demo.public.t (n INT);";

    assertThat(Outcome.piping(script, "sql").status()).isEqualTo(1);
    Outcome lenient = Outcome.piping(script, "sql", "--lenient");
    assertThat(lenient.status()).isZero();
    assertThat(lenient.err()).startsWith("warning: ");
  }

  @ParameterizedTest
  @CsvSource({
    "sql no-such.sql, no such file",
    "sql --at 5m, need --workspace",
    "sql --format xml, --format",
    "simulat, simulate",
    "runs no-such, not a workspace",
    "export . --as pdf, --as",
    "open no-such, no folder"
  })
  void badUsageEndsWithStatusTwoAndNoStackTrace(String command, String message) {
    Outcome outcome = Outcome.of((Object[]) command.split(" "));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"open", "simulate", "runs", "sql", "export"})
  void everyCommandHasHelp(String command) {
    assertThat(Outcome.of(command, "--help").out()).startsWith("Usage: freshet " + command);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1                                   | false
          SELECT 1; -- done                          | true
          SELECT 1 -- not yet;                       | false
          SELECT ';                                  | false
          SELEKT 1;                                  | true
          BEGIN;                                     | true
          BEGIN SELECT 1;                            | false
          BEGIN SELECT 1; END;                       | true
          DECLARE n INT;                             | false
          CREATE TASK t AS BEGIN DELETE FROM a;      | false
          CREATE TASK t AS BEGIN DELETE FROM a; END; | true
          EXECUTE IMMEDIATE $$ BEGIN RETURN 1;       | false
          quit                                       | true
          """)
  void thePromptWaitsForAWholeStatement(String typed, boolean complete) {
    assertThat(Prompt.isComplete(typed)).isEqualTo(complete);
  }
}
