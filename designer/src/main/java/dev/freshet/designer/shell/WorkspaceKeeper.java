package dev.freshet.designer.shell;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.FolderWatcher;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.diagnostic.InputException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Saves the user's work, keeps drafts of it, and takes in edits made by other programs. */
public final class WorkspaceKeeper {
  private final Document document;
  private final Workspace workspace;
  private final Overlay overlay;
  private final Notices notices;
  private final PauseTransition draftDue = new PauseTransition(Duration.seconds(1));

  /** Another program may write several files, so the reload waits for a pause. */
  private final PauseTransition lookDue = new PauseTransition(Duration.millis(200));

  private @Nullable FolderWatcher watcher;
  private final Subscription edits;
  private String lastTrouble = "";

  WorkspaceKeeper(Document document, WindowServices services) {
    this.document = document;
    workspace = document.workspace();
    overlay = services.overlay();
    notices = services.notices();
    if (workspace.hasDrafts() && notices.attempt(workspace::restoreDrafts) && workspace.isDirty()) {
      notices.tell("Your unsaved work from last time is back. Undo takes it away.");
    }
    draftDue.setOnFinished(_ -> notices.attempt(workspace::saveDrafts));
    edits = document.snapshot().subscribe((_, _) -> draftDue.playFromStart());
    lookDue.setOnFinished(_ -> lookAtDisk());
    notices.attempt(() ->
        watcher =
            new FolderWatcher(workspace.root(), () -> Platform.runLater(lookDue::playFromStart)));
    // Something may have changed since the workspace was read.
    lookDue.play();
  }

  /** Saves, then does something else once everything is on disk. */
  public void saveThen(Runnable next) {
    boolean changesScripts = !workspace.unsavedFiles().stream().allMatch(Snapshot::isOwn);
    Runnable saved =
        () -> {
          if (changesScripts) {
            document.project().rehearse(document.current());
          }
          next.run();
        };
    notices.attempt(() ->
        workspace.save().stream()
            .findFirst()
            .ifPresentOrElse(file -> settle(file, () -> saveThen(next)), saved));
  }

  /** Does something that closes the workspace, first asking about unsaved work. */
  public void beforeLeaving(Runnable leave) {
    if (!workspace.isDirty()) {
      notices.attempt(workspace::saveDrafts);
      leave.run();
      return;
    }
    overlay.ask(
        "Save your changes?",
        "Not saved yet: " + String.join(", ", workspace.unsavedFiles()) + ".",
        new Overlay.Answer("answer-cancel", "Cancel", () -> {}),
        new Overlay.Answer(
            "answer-discard",
            "Discard changes",
            () -> {
              notices.attempt(workspace::discardDrafts);
              leave.run();
            }),
        new Overlay.Answer("answer-save", "Save", () -> saveThen(leave)));
  }

  /**
   * Loads edits that other programs have made. A problem is reported once, and again only when the
   * user saves.
   */
  void lookAtDisk() {
    if (overlay.isVisible()) {
      lookDue.playFromStart();
      return;
    }
    try {
      List<String> conflicts = workspace.refresh();
      if (isNews(String.join("\n", conflicts))) {
        settle(conflicts.getFirst(), this::lookAtDisk);
      }
    } catch (InputException e) {
      if (isNews(String.valueOf(e.getMessage()))) {
        notices.report(e);
      }
    }
  }

  private boolean isNews(String trouble) {
    boolean news = !trouble.isEmpty() && !trouble.equals(lastTrouble);
    lastTrouble = trouble;
    return news;
  }

  private void settle(String file, Runnable afterwards) {
    Function<Consumer<String>, Runnable> by =
        choice ->
            () -> {
              if (notices.attempt(() -> choice.accept(file))) {
                afterwards.run();
              }
            };
    overlay.ask(
        file + " was changed by another program",
        "You have changed it here too. If you keep yours, saving overwrites the other version. If"
            + " you take the other, Undo brings yours back.",
        new Overlay.Answer("answer-later", "Decide later", () -> {}),
        new Overlay.Answer("answer-mine", "Keep mine", by.apply(workspace::keepMine)),
        new Overlay.Answer("answer-theirs", "Take the other", by.apply(workspace::takeTheirs)));
  }

  void close() {
    edits.unsubscribe();
    draftDue.stop();
    lookDue.setOnFinished(null);
    if (watcher != null) {
      watcher.close();
    }
  }
}
