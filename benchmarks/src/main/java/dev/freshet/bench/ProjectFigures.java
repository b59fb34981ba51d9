package dev.freshet.bench;

import dev.freshet.bench.window.ChangedScript;
import dev.freshet.cli.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The figures of a team's project of 25,000 scripts, by the clock and in a 2 GB heap. */
final class ProjectFigures {
  private static final int SCRIPTS = 25_000;
  private static final String HEAP = "-Xmx2g";

  private ProjectFigures() {}

  static void measure(Scoreboard board) {
    board.heading("A project of 25,000 scripts and 2,500 tasks, in 2 GB");
    try (var scratch = new Scratch()) {
      Path large = LargeProject.write(scratch.folder.resolve("large"), SCRIPTS);
      double check = check(large);
      board.secondsAtMost("freshet check", check, 60);
      board.atMost(
          "against a tenth of the scripts",
          check / check(LargeProject.write(scratch.folder.resolve("small"), SCRIPTS / 10)),
          12);
      List<String> times =
          Jvm.run(
              List.of(HEAP, "-Dprism.order=sw"),
              ChangedScript.class,
              scratch.folder.resolve("home").toString(),
              large.toString());
      board.secondsAtMost(
          "until the window shows a changed script",
          Double.parseDouble(times.get(times.size() - 2)),
          2);
      board.figure(
          "until all is folded and checked again", Double.parseDouble(times.getLast()), "s");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static double check(Path project) {
    long start = System.nanoTime();
    Jvm.run(List.of(HEAP), Main.class, "check", project.toString());
    return (System.nanoTime() - start) / 1e9;
  }
}
