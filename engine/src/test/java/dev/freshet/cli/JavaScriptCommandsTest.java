package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class JavaScriptCommandsTest {
  @TempDir Path folder;

  private Path script(String code) throws IOException {
    return Files.writeString(
        folder.resolve("script.sql"),
        "CREATE PROCEDURE p() RETURNS STRING LANGUAGE JAVASCRIPT AS $$\n"
            + code
            + "\n$$;\nCALL p();");
  }

  /** Runs the command in a program of its own, whose Java has an option. */
  private Outcome runWith(String option, Object... arguments) throws Exception {
    try (Program program = Program.startWith(option, folder, Main.class, arguments)) {
      return program.finish();
    }
  }

  @Test
  void aRunThatCallsNoJavaScriptNeverLoadsItsEngine() throws Exception {
    Path workspace = Files.createDirectories(folder.resolve("workspace/pipeline")).getParent();
    Files.writeString(workspace.resolve("freshet.yaml"), "format: 1\n");
    Files.writeString(
        workspace.resolve("pipeline/main.sql"),
        """
        CREATE PROCEDURE unused() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ snowflake.execute({sqlText: 'SELECT 1'}) $$;
        CREATE TASK work SCHEDULE = '1 MINUTE' AS SELECT CURRENT_DATE();
        """);

    Outcome outcome = runWith("-verbose:class", "simulate", workspace);

    assertThat(outcome.status()).isZero();
    assertThat(
            outcome
                .out()
                .lines()
                .filter(line ->
                    line.matches(
                        ".*] (org.graalvm|com.oracle.truffle|dev.freshet.sql.JavaScriptReader"
                            + " ).*")))
        .singleElement()
        .asString()
        .contains("JavaScriptReader");
  }

  @Test
  void anEndlessScriptEndsAtItsLoop() throws IOException {
    Outcome outcome =
        Outcome.of("sql", script("try {\n  while (true) {}\n} finally { return 'out'; }"));

    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.err())
        .contains("script.sql:3:", "20 million steps", "Check that this loop ends");
  }

  @Test
  void aScriptThatFillsTheHeapEndsAtItsLine() throws Exception {
    Path script =
        script(
            "const all = [];\n"
                + "try { while (true) all.push(new Array(5000).fill(all)); }\n"
                + "catch (error) { return 'caught'; }");

    Outcome outcome = runWith("-Xmx160m", "sql", script);

    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out())
        .contains("script.sql:3:", "needs more memory")
        .doesNotContain("\tat ");
  }
}
