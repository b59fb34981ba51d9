package dev.freshet.designer;

import static java.util.Objects.requireNonNull;

import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.Version;
import dev.freshet.store.user.BugLog;
import dev.freshet.store.user.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.scene.image.Image;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts the designer. */
public final class Designer {
  private Designer() {}

  /** Opens the window, on a workspace or else the welcome screen, and returns when it closes. */
  public static void launch(@Nullable Path workspace) {
    Application.launch(
        App.class, Stream.ofNullable(workspace).map(Path::toString).toArray(String[]::new));
  }

  public static DesignerWindow show(Stage stage, List<Path> paths) {
    UserFolders folders = UserFolders.usual();
    var window = new DesignerWindow(stage, folders);
    Notices notices = window.services().notices();
    keepLog(new BugLog(folders.logs()), notices);
    Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> notices.report(failure));
    paths.forEach(window::open);
    stage
        .getIcons()
        .add(new Image(requireNonNull(Designer.class.getResource("icon.png")).toExternalForm()));
    stage.show();
    return window;
  }

  private static void keepLog(BugLog log, Notices notices) {
    log.add(
        "%s started on %s %s, Java %s"
            .formatted(
                Version.line(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version()));
    notices
        .current()
        .subscribe(shown ->
            shown.ifPresent(
                notice -> log.add(notice.kind() + " " + notice.text() + "\n" + notice.details())));
  }

  /** What JavaFX starts. */
  public static final class App extends Application {
    @Override
    public void start(Stage stage) {
      show(stage, getParameters().getRaw().stream().map(Path::of).toList());
    }
  }
}
