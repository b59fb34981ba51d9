package dev.freshet.designer.shell;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.Design;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.sql.tree.ObjectKind;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.controlsfx.control.StatusBar;

/** The bottom line of the window: what the design holds, and any work under way. */
final class StatusLine extends StatusBar {
  private final HBox slot = Widgets.row();
  private final Subscription jobs;

  StatusLine(Document document, Background background) {
    setId("status");
    setFocusTraversable(false);
    textProperty().bind(document.design().map(StatusLine::summary));
    var work = Widgets.row();
    jobs = background.jobs().subscribe(() -> showWork(work, background));
    showWork(work, background);
    getRightItems().addAll(work, slot);
  }

  HBox slot() {
    return slot;
  }

  void close() {
    jobs.unsubscribe();
  }

  private static void showWork(HBox work, Background background) {
    work.getChildren().clear();
    for (Background.Job job : background.jobs()) {
      work.getChildren()
          .addAll(
              Widgets.label(job.label() + "…", "muted"),
              Widgets.link("cancel-job", "Cancel", job::cancel));
    }
  }

  private static String summary(Design design) {
    return Stream.of(
            ObjectKind.STAGE,
            ObjectKind.PIPE,
            ObjectKind.TABLE,
            ObjectKind.DYNAMIC_TABLE,
            ObjectKind.STREAM,
            ObjectKind.TASK)
        .filter(kind -> !design.objects(kind).isEmpty())
        .map(kind -> Widgets.count(design.objects(kind).size(), Labels.noun(kind)))
        .collect(joining(" · "));
  }
}
