package dev.freshet.training;

import dev.freshet.cli.Main;
import dev.freshet.designer.Designer;
import dev.freshet.designer.DesignerWindow;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.welcome.Sample;
import dev.freshet.store.user.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.util.Duration;

/**
 * Uses the {@code commands} or the {@code window} once, so that Java can cache what they load. The
 * launcher and the installers' build run it, with {@code FRESHET_HOME} set to a scratch folder.
 */
public final class Training {
  private static final String USUAL_SAMPLE = "orders-cdc";

  private Training() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = copyOfSample(USUAL_SAMPLE);
    if (arguments[0].equals("window")) {
      Application.launch(App.class);
    } else {
      useCommands(folder);
    }
  }

  private static void useCommands(Path folder) throws IOException {
    Path query =
        Files.writeString(folder.resolve("query.sql"), "SELECT * FROM sales.daily_totals;");
    run("check", folder);
    run("simulate", folder);
    run("runs", folder, "--format=json");
    run("sql", query, "--workspace", folder);
    run("explore", folder, "--budget=40");
    run("export", folder, "--as=sql");
    run("import", folder.resolve("pipeline"), "--into", folder.resolveSibling("imported"));
    run("export", folder.resolveSibling("imported"), "--as=svg");
    simulateFor("4d", folder);
    simulateFor("4h", copyOfSample("fleet-telemetry"));
  }

  /**
   * The cache also holds which code was busy, and Java compiles that first. A short run has none.
   */
  private static void simulateFor(String duration, Path folder) throws IOException {
    Path scenario = folder.resolve("scenarios/default.yaml");
    Files.writeString(
        scenario,
        Files.readString(scenario).replaceFirst("(?m)^duration: .*", "duration: " + duration));
    run("simulate", folder);
  }

  private static Path copyOfSample(String name) {
    return Sample.in(name).copyTo(workspace(name));
  }

  private static Path workspace(String name) {
    return UserFolders.usual().workspaces().resolve(name);
  }

  private static void run(Object... arguments) {
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    if (Main.run(words) != 0) {
      throw new IllegalStateException("This failed: freshet " + String.join(" ", words));
    }
  }

  /** Opens the workspace and simulates it. */
  public static final class App extends Application {
    @Override
    public void start(Stage stage) {
      DesignerWindow window = Designer.show(stage, List.of(workspace(USUAL_SAMPLE)));
      Workbench workbench = window.workbench().orElseThrow();
      afterAWhile(() -> {
        afterAWhile(Platform::exit);
        workbench.commands().get("simulate").run();
      });
    }

    private static void afterAWhile(Runnable action) {
      var pause = new PauseTransition(Duration.seconds(3));
      pause.setOnFinished(_ -> action.run());
      pause.play();
    }
  }
}
