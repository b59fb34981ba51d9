package dev.freshet.bench;

import static java.util.Objects.requireNonNull;

import dev.freshet.bench.window.WindowWorker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The figures of the window, by the clock. */
final class WindowFigures {
  private final Scoreboard board;

  WindowFigures(Scoreboard board) {
    this.board = board;
  }

  void canvas() {
    board.heading("The window, on 1,000 tasks in one file");
    ToDoubleFunction<String> time = times("canvas", true);
    compare(
        "panning with all in view",
        time.applyAsDouble("pan-all"),
        "60 in view",
        time.applyAsDouble("pan-some"),
        2);
    compare(
        "a keystroke",
        time.applyAsDouble("type-large"),
        "5 tasks",
        time.applyAsDouble("type-small"),
        1.5);
    time = times("gestures", false);
    compare(
        "painting a focus",
        time.applyAsDouble("focus-large"),
        "50 tasks",
        time.applyAsDouble("focus-medium"),
        3);
    for (String gesture : List.of("add", "set", "rename", "delete", "undo")) {
      compare(
          "the window's thread, held by " + gesture,
          time.applyAsDouble(gesture + "-large"),
          "50 tasks",
          time.applyAsDouble(gesture + "-medium"),
          3);
    }
    time = times("stalls", false);
    for (String work : List.of("opening", "panning", "arranging")) {
      for (String round : List.of("first", "second")) {
        board.figure(
            "the longest stall while " + work + ", the " + round + " time",
            time.applyAsDouble(work + "-" + round),
            "ms");
      }
    }
  }

  void timeline() {
    board.heading("The timeline of a month");
    ToDoubleFunction<String> time = times("timeline", true);
    for (String move : List.of("pan", "zoom", "scrub")) {
      compare(
          "a frame of a " + move,
          time.applyAsDouble(move + "-month"),
          "an hour",
          time.applyAsDouble(move + "-hour"),
          2);
    }
    time = times("reopen", false);
    compare(
        "reopening it",
        time.applyAsDouble("reopen"),
        "simulating it",
        time.applyAsDouble("simulate"),
        0.1);
  }

  private void compare(
      String what, double millis, String other, double otherMillis, double target) {
    board.figure(what, millis, "ms");
    board.atMost(
        String.format(Locale.ROOT, "against %s (%.1f ms)", other, otherMillis),
        millis / otherMillis,
        target);
  }

  /** At full speed frames do not wait for the screen, and so take a core from all else. */
  private static ToDoubleFunction<String> times(String part, boolean fullSpeed) {
    List<String> options = List.of("-Dprism.order=sw", "-Djavafx.animation.fullspeed=" + fullSpeed);
    try (var scratch = new Scratch()) {
      Map<String, Double> times =
          Jvm.run(options, WindowWorker.class, scratch.folder.toString(), part).stream()
              .map(line -> line.split(" ", -1))
              .collect(Collectors.toMap(words -> words[0], words -> Double.valueOf(words[1])));
      return name -> requireNonNull(times.get(name), name);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
