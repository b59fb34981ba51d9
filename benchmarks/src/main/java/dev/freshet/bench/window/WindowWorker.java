package dev.freshet.bench.window;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.application.Platform;

/** Uses the window, and prints each time that it takes as a name and milliseconds. */
public final class WindowWorker {
  private static final int LARGE = 1000;
  private static final int MEDIUM = 50;
  private static final int SMALL = 5;
  private static final int IN_VIEW = 60;
  private static final int ROUNDS = 6;

  private WindowWorker() {}

  /**
   * Takes an empty folder to work in, and then "canvas", "gestures", "stalls", "timeline" or
   * "reopen".
   */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Platform.startup(() -> {});
    try {
      var desk = new Desk(folder.resolve("home"));
      switch (arguments[1]) {
        case "canvas" -> canvas(desk, folder);
        case "gestures" -> gestures(desk, folder);
        case "stalls" -> stalls(desk, folder);
        case "timeline" -> timeline(desk, folder);
        default -> reopen(desk, folder);
      }
    } finally {
      Platform.exit();
    }
  }

  private static void canvas(Desk desk, Path folder) throws IOException {
    desk.open(Workspaces.ofTasks(folder.resolve("warm-up"), SMALL));
    desk.type("step_2");
    desk.open(Workspaces.ofTasks(folder.resolve("large"), LARGE));
    desk.show(LARGE);
    print("pan-all", desk.panCanvas());
    desk.show(IN_VIEW);
    print("pan-some", desk.panCanvas());
    print("type-large", desk.type("step_" + (LARGE / 2 + 2)));
    desk.open(Workspaces.ofTasks(folder.resolve("small"), SMALL));
    print("type-small", desk.type("step_2"));
  }

  private static void gestures(Desk desk, Path folder) throws IOException {
    // The first round only lets the compiler warm up.
    for (String size : List.of("warm-up", "large", "medium")) {
      desk.open(Workspaces.ofTasks(folder.resolve(size), size.equals("large") ? LARGE : MEDIUM));
      print("focus-" + size, desk.focus());
      desk.gestures("step_12").forEach((gesture, stall) -> print(gesture + "-" + size, stall));
      desk.save();
    }
  }

  private static void stalls(Desk desk, Path folder) throws IOException {
    for (String round : List.of("first", "second")) {
      Path large = Workspaces.ofTasks(folder.resolve(round), LARGE);
      print("opening-" + round, Frames.longestStall(() -> desk.open(large)));
      print("panning-" + round, Frames.longestStall(desk::panCanvas));
      print("arranging-" + round, Frames.longestStall(desk::arrange));
      desk.save();
    }
  }

  private static void reopen(Desk desk, Path folder) throws IOException {
    desk.open(Workspaces.month(folder.resolve("month"), "30d"));
    print(
        "simulate",
        IntStream.range(0, ROUNDS).mapToDouble(_ -> desk.simulate()).min().orElseThrow());
    print(
        "reopen",
        IntStream.range(0, 3 * ROUNDS)
            .mapToDouble(round -> desk.reopen(ROUNDS - 1 + round % 2))
            .min()
            .orElseThrow());
  }

  private static void timeline(Desk desk, Path folder) throws IOException {
    desk.open(Workspaces.month(folder.resolve("month"), "30d"));
    desk.simulate();
    move(desk, "month");
    desk.open(Workspaces.month(folder.resolve("hour"), "1h"));
    desk.simulate();
    move(desk, "hour");
  }

  private static void move(Desk desk, String length) {
    print("pan-" + length, desk.panTimeline());
    print("zoom-" + length, desk.zoomTimeline());
    print("scrub-" + length, desk.scrub());
  }

  private static void print(String name, double millis) {
    System.out.println(name + " " + millis);
  }
}
