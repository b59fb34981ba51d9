package dev.freshet.bench.window;

import dev.freshet.designer.DesignerWindow;
import dev.freshet.store.user.UserFolders;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.stage.Stage;

/**
 * Opens the window on a workspace, prints the time by the wall clock once it is painted, and ends.
 */
public final class FirstFrame {
  private FirstFrame() {}

  /** Takes a folder for the settings, and the workspace. */
  public static void main(String[] arguments) {
    Platform.startup(() -> {
      var stage = new Stage();
      new DesignerWindow(stage, UserFolders.under(Path.of(arguments[0])))
          .open(Path.of(arguments[1]));
      stage.show();
    });
    Frames.untilPainted(() -> {});
    System.out.println(System.currentTimeMillis());
    Platform.exit();
  }
}
