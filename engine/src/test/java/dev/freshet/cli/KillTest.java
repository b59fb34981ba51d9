package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Kills real programs at random points of their work. {@code ./dev soak} does so many more times.
 */
@Tag("slow")
class KillTest {
  private static final int KILLS = Integer.getInteger("kills", 2);

  @TempDir Path scratch;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, KILLS);
  }

  /**
   * Lets a worker finish two rounds, kills it in those that follow, and gives the last reported.
   */
  private int killDuring(String work, Path folder, int seed) throws Exception {
    try (Program worker = Program.start(scratch, Worker.class, work, folder, Integer.MAX_VALUE)) {
      assertThat(worker.nextLine()).isEqualTo("1");
      long start = System.nanoTime();
      assertThat(worker.nextLine()).isEqualTo("2");
      LockSupport.parkNanos(
          new SplittableRandom(seed).nextLong(2 * (System.nanoTime() - start) + 1));
      List<String> later = worker.kill();
      return later.isEmpty() ? 2 : Integer.parseInt(later.getLast());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSaveIsFinishedOrUndone(int seed) throws Exception {
    Path folder = scratch.resolve("shop");
    Workspace.create(folder, Worker.edition(0));

    int reported = killDuring("save", folder, seed);

    assertEachFileIsOneOf(
        folder, Worker.edition(reported).texts(), Worker.edition(reported + 1).texts());
    int number = Worker.numberOf(Workspace.open(folder));
    assertThat(number).isBetween(reported, reported + 1);
    assertThat(Folders.filesIn(folder)).isEqualTo(Worker.edition(number).texts());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anImportIsFinishedOrUndoneAndCanBeRepeated(int seed) throws Exception {
    writeScripts();
    Path folder = scratch.resolve("killed");

    int round = killDuring("import", folder, seed) + 1;

    Path undisturbed = scratch.resolve("undisturbed");
    if (round % 2 == 0) {
      Worker.importScripts(undisturbed, round - 1);
    }
    Map<String, String> before = Folders.filesIn(Worker.workspaceOf(undisturbed, round));
    Worker.importScripts(undisturbed, round);
    Map<String, String> after = Folders.filesIn(Worker.workspaceOf(undisturbed, round));
    Path workspace = Worker.workspaceOf(folder, round);
    assertEachFileIsOneOf(workspace, before, after);
    Map<String, String> found =
        Workspace.isWorkspace(workspace) ? Workspace.open(workspace).snapshot().texts() : Map.of();
    if (!found.equals(after)) {
      assertThat(found).isEqualTo(before);
      Worker.importScripts(folder, round);
    }
    assertThat(Folders.filesIn(workspace)).isEqualTo(after);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyReportedRunIsThereAndAPartialOneIsMarked(int seed) throws Exception {
    Path folder = Folders.busyWorkspace(scratch.resolve("shop"));

    int reported = killDuring("run", folder, seed);

    JsonNode listed = Outcome.of("runs", folder, "--format=json").json();
    int complete = listed.get("runs").size();
    assertThat(complete).isBetween(reported, reported + 1);
    assertThat(Folders.ask(folder, "PRAGMA integrity_check")).containsExactly("ok");
    assertThat(Folders.ask(folder, "SELECT id FROM runs WHERE id > " + complete))
        .isEqualTo(listed.get("incomplete").valueStream().map(JsonNode::asString).toList());
    for (int run = 1; run <= complete; run++) {
      Outcome count =
          Outcome.piping(
              "SELECT COUNT(*) FROM archive",
              "sql",
              "--workspace",
              folder,
              "--run",
              run,
              "--format=json");
      assertThat(count.json().at("/rows/0/0").asString()).isEqualTo("500");
    }
    assertThat(Outcome.of("simulate", folder).status()).isZero();
  }

  private void writeScripts() throws IOException {
    for (int set = 0; set < 2; set++) {
      Path scripts = Files.createDirectory(scratch.resolve("scripts-" + set));
      for (int i = 0; i < 8; i++) {
        String name = "part_" + set + "_" + i;
        Files.writeString(
            scripts.resolve(name + ".sql"),
            "CREATE SCHEMA " + name + ";\nCREATE TABLE " + name + ".t (id INT);\n");
      }
    }
  }

  /** As any other program finds them, before Freshet has opened the folder again. */
  private static void assertEachFileIsOneOf(
      Path folder, Map<String, String> before, Map<String, String> after) throws IOException {
    Folders.filesIn(folder)
        .forEach((file, text) -> {
          if (Snapshot.isDocument(file)) {
            assertThat(text).as(file).isIn(before.get(file), after.get(file));
          }
        });
  }
}
