package dev.freshet.bench;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The figures of whole commands, each in a new JVM, by the clock. */
final class CommandFigures {
  private static final int RUNS = 3;
  private static final Set<Integer> VERDICTS = Set.of(0, 1, 4);
  private static final String LAUNCHER = Path.of("freshet").toAbsolutePath().toString();

  private final Scoreboard board;

  CommandFigures(Scoreboard board) {
    this.board = board;
  }

  void growth() {
    board.heading("Tables that only grow: 40 days against 4, in 512 MB");
    try (Stream<Path> workspaces = Files.list(FreshetWork.WORKSPACES.resolve("growth"))) {
      for (Path workspace : workspaces.sorted().toList()) {
        board.atMost(
            workspace.getFileName().toString(),
            simulate(workspace, "ten-times-longer", "512m")
                / simulate(workspace, "default", "512m"),
            4);
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  void firstRuns() {
    board.heading("First runs, from the start of the process to its end");
    firstRun("month", Job.MONTH_ON_SQLITE);
    firstRun("firehose", Job.FIREHOSE_ON_SQLITE);
  }

  /**
   * Of the largest sample, and of any workspaces that FRESHET_BENCH_WORKSPACES lists as a path
   * does.
   */
  void hunt() {
    board.heading("A default hunt, from the start of the process to its end");
    String more = System.getenv().getOrDefault("FRESHET_BENCH_WORKSPACES", "");
    Stream.concat(
            Stream.of("sample-workspaces/retail-warehouse"),
            Stream.of(more.split(File.pathSeparator)).filter(path -> !path.isEmpty()))
        .map(Path::of)
        .forEach(workspace -> {
          double explore = command("explore", workspace, "default", "1g", VERDICTS);
          board.atMost(workspace.getFileName() + ", in seconds", explore, 120);
          board.atMost(
              "time against its simulate",
              explore / command("simulate", workspace, "default", "1g", VERDICTS),
              10);
        });
  }

  private void firstRun(String workspace, Job baseline) {
    double freshet = simulate(FreshetWork.WORKSPACES.resolve(workspace), "default", baseline.heap);
    double sqlite =
        median(() ->
            seconds(() ->
                Jvm.run(List.of("-Xmx" + baseline.heap), Worker.Once.class, baseline.name())));
    board.figure("the " + workspace + ", by freshet simulate", freshet, "s");
    board.figure("the " + workspace + ", on SQLite", sqlite, "s");
    board.atLeast("speed against SQLite", sqlite / freshet, 1.5);
  }

  private static double simulate(Path workspace, String scenario, String heap) {
    return command("simulate", workspace, scenario, heap, Set.of(0));
  }

  /** Each run has a copy of the workspace, so that it stores into an empty file. */
  private static double command(
      String name, Path workspace, String scenario, String heap, Set<Integer> statuses) {
    // The launcher first builds what is out of date.
    Jvm.output(List.of(LAUNCHER, "--version"));
    return median(() -> {
      try (var scratch = new Scratch()) {
        scratch.fillFrom(workspace);
        return seconds(() ->
            Jvm.output(
                List.of(
                    "env",
                    "FRESHET_JAVA_OPTIONS=-Xmx" + heap,
                    LAUNCHER,
                    name,
                    scratch.folder.toString(),
                    "--scenario",
                    scenario),
                statuses));
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    });
  }

  private static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  private static double median(DoubleSupplier run) {
    return DoubleStream.generate(run).limit(RUNS).sorted().toArray()[RUNS / 2];
  }
}
