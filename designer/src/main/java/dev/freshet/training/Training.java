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
 * installers' build runs it, with {@code FRESHET_HOME} set to a scratch folder.
 */
public final class Training {
  private Training() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = workspace();
    Sample.all().stream()
        .filter(sample -> folder.endsWith(sample.folder()))
        .forEach(sample -> sample.copyTo(folder));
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
    run("explore", folder, "--budget=2");
    run("export", folder, "--as=sql");
    run("import", folder.resolve("pipeline"), "--into", folder.resolveSibling("imported"));
    run("export", folder.resolveSibling("imported"), "--as=svg");
  }

  private static Path workspace() {
    return UserFolders.usual().workspaces().resolve("orders-cdc");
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
      DesignerWindow window = Designer.show(stage, List.of(workspace()));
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
