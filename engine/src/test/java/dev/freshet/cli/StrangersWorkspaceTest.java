package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.output.ExitStatus;
import dev.freshet.design.Snapshot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A workspace from elsewhere reads and writes nothing outside its folder. */
class StrangersWorkspaceTest {
  private static final String SECRET = "not for strangers";

  @TempDir Path scratch;
  private Path workspace;
  private Path outside;

  @BeforeEach
  void aWorkspaceAndAFolderBesideIt() throws IOException {
    workspace = Folders.busyWorkspace(scratch.resolve("workspace"));
    outside = Files.createDirectory(scratch.resolve("outside"));
    Files.writeString(outside.resolve("private.sql"), SECRET);
  }

  private void link(String name, Path target) throws IOException {
    Path link = workspace.resolve(name);
    Files.createDirectories(link.getParent());
    if (Files.exists(link)) {
      Files.move(link, scratch.resolve("displaced"));
    }
    Files.createSymbolicLink(link, target);
  }

  private void assertUntouched(Outcome outcome) throws IOException {
    assertThat(outcome.out() + outcome.err()).doesNotContain(SECRET);
    assertThat(Folders.filesIn(outside)).isEqualTo(Map.of("private.sql", SECRET));
  }

  @ParameterizedTest
  @CsvSource({
    "freshet.yaml, private.sql",
    "layout.json, private.sql",
    "pipeline/more.sql, private.sql",
    "pipeline/more, .",
    "scenarios, .",
    "scenarios/default.yaml, private.sql",
    ".freshet, .",
    ".freshet/runs.db, new.db",
    ".freshet/.gitignore, new.txt",
    ".freshet/findings, ."
  })
  void aLinkThatLeadsOutIsRefused(String name, String target) throws IOException {
    link(name, outside.resolve(target));

    for (String command : List.of("simulate", "check", "explore")) {
      Outcome outcome = Outcome.of(command, workspace);

      assertThat(outcome.status()).isEqualTo(ExitStatus.BAD_INPUT);
      assertThat(outcome.err()).contains(workspace.resolve(name).toString());
      assertUntouched(outcome);
    }
    assertUntouched(Outcome.of("runs", workspace));
  }

  @Test
  void aLinkToNothingIsReplacedAndNotFollowed() throws IOException {
    link("scenarios/default.yaml", outside.resolve("new.yaml"));

    assertUntouched(Outcome.of("simulate", workspace));
  }

  @Test
  void aLinkWithinTheWorkspaceIsFollowed() throws IOException {
    Files.move(workspace.resolve(Snapshot.MAIN_FILE), workspace.resolve("kept.sql"));
    link(Snapshot.MAIN_FILE, Path.of("../kept.sql"));

    assertThat(Outcome.of("simulate", workspace).status()).isEqualTo(ExitStatus.OK);
  }

  @Test
  void aPlantedSaveIsNotFinishedThroughALink() throws IOException {
    link("pipeline/more", outside);
    Files.writeString(
        Files.createDirectories(workspace.resolve(".freshet")).resolve("save-committed.json"),
        """
        {"format": 1, "files": {"pipeline/more/private.sql": {"before": "%1$s", "deletes": true},
          "../outside/private.sql": {"before": "%1$s", "deletes": true}}}
        """
            .formatted(UUID.nameUUIDFromBytes(SECRET.getBytes(StandardCharsets.UTF_8))));

    assertUntouched(Outcome.of("simulate", workspace));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PUT 'file://OUTSIDE/private.sql' @s; INSERT INTO orders SELECT $1, '' FROM @s",
        "COPY INTO @s FROM (SELECT 1); GET @s 'file://OUTSIDE'",
        "COPY INTO '@s/../../../outside/x' FROM (SELECT 1); REMOVE '@s/../../../outside'",
        "COPY INTO 'file://OUTSIDE/x' FROM (SELECT 1)",
        "CREATE STAGE e URL = 'file://OUTSIDE/'; COPY INTO @e FROM (SELECT 1); COPY INTO orders"
            + " FROM @e",
        "EXECUTE IMMEDIATE FROM 'OUTSIDE/private.sql'",
        "!source OUTSIDE/private.sql",
        "!system touch OUTSIDE/ran"
      })
  void sqlReachesNoOtherFile(String sql) throws IOException {
    Files.writeString(
        workspace.resolve("scenarios/default.yaml"),
        "duration: 1m\nsetup: |\n  CREATE STAGE s;\n  "
            + sql.replace("OUTSIDE", outside.toString()));

    Outcome outcome = Outcome.of("simulate", workspace);

    assertThat(outcome.status()).isNotEqualTo(ExitStatus.BUG);
    assertUntouched(outcome);
  }
}
