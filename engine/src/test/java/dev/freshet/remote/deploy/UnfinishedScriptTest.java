package dev.freshet.remote.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnfinishedScriptTest {
  @TempDir Path folder;

  @Test
  void doubtsAreKeptApartFromTheStatements() {
    String script = "SELECT '\n-- freshet: not rehearsed: text\n';";
    UnfinishedScript unfinished = UnfinishedScript.of(folder, "own");
    unfinished.write(script, List.of("One's\nDROP TABLE t;", "Two"));

    assertThat(unfinished.read()).isEqualTo(script);
    assertThat(unfinished.doubts()).containsExactly("One's DROP TABLE t;", "Two");
  }

  @Test
  void starsAreNeverDeployedInPlaceOfACredential() throws IOException {
    String script = "ALTER STAGE s SET CREDENTIALS = (AWS_TOKEN = 'Zq9Zq9');";
    UnfinishedScript unfinished = UnfinishedScript.of(folder, "own");
    unfinished.write(script, List.of());

    assertThat(unfinished.file()).content().doesNotContain("Zq9");
    assertThatThrownBy(unfinished::read).hasMessageContaining("stars in place of a credential");
    Files.writeString(unfinished.file(), script);
    assertThat(unfinished.read()).isEqualTo(script);
  }
}
