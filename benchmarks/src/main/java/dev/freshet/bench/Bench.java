package dev.freshet.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** Prints each figure beside its target. It exits with 1 if one is missed. */
public final class Bench {
  private Bench() {}

  public static void main(String[] arguments) {
    var board = new Scoreboard();
    var engine = new EngineFigures(board);
    SequencedMap<String, Runnable> parts = new LinkedHashMap<>();
    parts.put("month", engine::month);
    parts.put("firehose", engine::firehose);
    var commands = new CommandFigures(board);
    parts.put("first-runs", commands::firstRuns);
    parts.put("growth", commands::growth);
    parts.put("replays", engine::replays);
    parts.put(
        "hunts",
        () -> {
          engine.largeHunts();
          commands.hunt();
        });
    var window = new WindowFigures(board);
    parts.put("canvas", window::canvas);
    parts.put("timeline", window::timeline);
    parts.put("project", () -> ProjectFigures.measure(board));
    parts.put("serving", () -> ServingFigures.measure(board));
    parts.put("start-up", new StartUpFigures(board)::measure);
    parts.put("loops", () -> InnerLoops.measure(board));
    List<String> wanted = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
    if (!parts.keySet().containsAll(wanted)) {
      System.err.println("The parts are " + String.join(", ", parts.keySet()) + ".");
      System.exit(2);
    }
    System.out.printf(
        "Java %s on %s, %d cores%n",
        Runtime.version(),
        System.getProperty("os.name"),
        Runtime.getRuntime().availableProcessors());
    wanted.forEach(part -> requireNonNull(parts.get(part)).run());
    System.exit(board.allMet() ? 0 : 1);
  }
}
