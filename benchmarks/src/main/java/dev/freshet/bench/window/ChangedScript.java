package dev.freshet.bench.window;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.ObjectKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import javafx.application.Platform;

/**
 * Changes a script of an open project from outside, three times. It prints the median seconds until
 * the change is painted, and then those until the window has no work left.
 */
public final class ChangedScript {
  private static final int ROUNDS = 3;

  private ChangedScript() {}

  /** Takes an empty folder for the settings, and a project that {@code LargeProject} wrote. */
  public static void main(String[] arguments) throws IOException {
    Platform.startup(() -> {});
    try {
      var desk = new Desk(Path.of(arguments[0]));
      desk.open(Path.of(arguments[1]));
      double[] shown = new double[ROUNDS];
      double[] settled = new double[ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        String view = "SHOP.S0.ADDED" + round;
        Files.writeString(
            Path.of(arguments[1], "s0", "R__step7.sql"),
            "CREATE OR REPLACE VIEW " + view + " AS SELECT id FROM shop.s0.dst0;\n",
            StandardOpenOption.APPEND);
        shown[round] = desk.untilShown(ObjectId.of(ObjectKind.VIEW, List.of(view.split("\\."))));
        settled[round] = shown[round] + desk.untilIdle();
      }
      for (double[] millis : List.of(shown, settled)) {
        Arrays.sort(millis);
        System.out.println(millis[ROUNDS / 2] / 1000);
      }
    } finally {
      Platform.exit();
    }
  }
}
