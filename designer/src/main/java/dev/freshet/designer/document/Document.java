package dev.freshet.designer.document;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.InputException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A workspace that views can observe. A gesture shows at once; typing shows after a short pause,
 * with the design worked out off the window's thread.
 */
public final class Document {
  private static final Duration TYPING_PAUSE = Duration.millis(200);

  /** A smaller project is folded again before anyone would miss the change. */
  private static final int FILES_WORTH_A_SKETCH = 300;

  /** An edit among more objects than this takes longer than a frame or two. */
  private static final int OBJECTS_EDITED_AT_ONCE = 200;

  private final Workspace workspace;
  private final Notices notices;
  private final Background background;
  private final Selection selection = new Selection();
  private final ObjectProperty<Design> design;
  private final ObjectProperty<Snapshot> snapshot;
  private final BooleanProperty dirty = new SimpleBooleanProperty();
  private final ObjectProperty<Optional<String>> undoLabel =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<String>> redoLabel =
      new SimpleObjectProperty<>(Optional.empty());
  private final PauseTransition typingPause = new PauseTransition(TYPING_PAUSE);
  private final Findings findings;
  private final PendingEdit pending;
  private final List<Consumer<Design>> viewWork = new CopyOnWriteArrayList<>();
  private final ProjectEditing project;

  /** The latest design that is no sketch. */
  private Design exact;

  private Background.@Nullable Job sketching;
  private @Nullable Snapshot sketched;
  private boolean holdingBack;
  private Background.@Nullable Job checking;

  public Document(Workspace workspace, Notices notices, Background background) {
    this.workspace = workspace;
    this.notices = notices;
    this.background = background;
    exact = workspace.design();
    design =
        new SimpleObjectProperty<>(exact) {
          // This runs before any listener, each of which may ask for the current design.
          @Override
          protected void invalidated() {
            exact = get().isSketch() ? exact : get();
          }
        };
    snapshot = new SimpleObjectProperty<>(workspace.snapshot());
    pending = new PendingEdit(workspace, background, this::current);
    project = new ProjectEditing(workspace, notices, background);
    findings = new Findings(this, background);
    typingPause.setOnFinished(_ -> checkInBackground());
    workspace.listen(_ -> {
      if (holdingBack) {
        return;
      } else if ((design.get().project().isPresent() || isLarge())
          && !exact.snapshot().hasPipelineOf(workspace.snapshot())) {
        // Folding a project or reading a large design again takes too long for the window's thread.
        publishTexts();
        checkInBackground();
      } else {
        publish();
      }
    });
  }

  /** The workspace itself. Views hear of whatever is done to it. */
  public Workspace workspace() {
    return workspace;
  }

  public Findings findings() {
    return findings;
  }

  public Selection selection() {
    return selection;
  }

  /** The design that the window shows, which lags a moment behind typing. */
  public ObservableValue<Design> design() {
    return design;
  }

  /** The design of the text as it is now, for whatever edits, runs or exports it. */
  public Design current() {
    pending.finish();
    if (!isSettled()) {
      design.set(exact.after(workspace.snapshot()));
    }
    return design.get();
  }

  /** The texts, which change with every keystroke. */
  public ObservableValue<Snapshot> snapshot() {
    return snapshot;
  }

  /** Whether the design shown has caught up with the text. */
  public boolean isSettled() {
    return design.get() == exact && exact.snapshot() == workspace.snapshot();
  }

  /** The object of the design shown that has this id in the selection. */
  public Optional<DesignObject> object(String id) {
    return design.get().idOf(id).flatMap(design.get()::find);
  }

  public ObservableValue<String> title() {
    return design
        .map(Design::settings)
        .map(Settings::name)
        .map(name -> name.isEmpty() ? String.valueOf(workspace.root().getFileName()) : name);
  }

  public ObservableValue<Boolean> dirty() {
    return dirty;
  }

  public ObservableValue<Optional<String>> undoLabel() {
    return undoLabel;
  }

  public ObservableValue<Optional<String>> redoLabel() {
    return redoLabel;
  }

  /**
   * Makes all that an action does to the workspace one step of undo. If bad input stops it, the
   * user is told why.
   *
   * @param label follows the word "Undo", as in "move orders"
   * @return whether the action ran to its end
   */
  public boolean edit(String label, Runnable action) {
    pending.finish();
    boolean nested = holdingBack;
    if (!nested) {
      notices.dismissRefusal();
    }
    holdingBack = true;
    try {
      return notices.attempt(() -> workspace.together(label, action));
    } finally {
      holdingBack = nested;
      if (!nested) {
        publish();
      }
    }
  }

  /** Carries out one of the engine's gestures, or tells the user why it is refused. */
  public Optional<GestureResult.Allowed> perform(Function<Gestures, GestureResult> gesture) {
    return switch (gesture.apply(new Gestures(current()))) {
      case GestureResult.Refused(String reason) -> {
        notices.refuse(reason);
        yield Optional.empty();
      }
      case GestureResult.Allowed allowed -> {
        boolean done =
            edit(allowed.label(), () -> apply(allowed.label(), allowed.edits(), allowed.result()));
        yield Optional.of(allowed).filter(_ -> done);
      }
    };
  }

  /**
   * Hands on the result of a gesture, for {@link #perform}. In a large design it is worked out off
   * the window's thread, and so comes a moment later.
   */
  public void prepare(Function<Gestures, GestureResult> gesture, Consumer<GestureResult> use) {
    workOut(
        from -> {
          GestureResult result = gesture.apply(new Gestures(from));
          try {
            if (result instanceof GestureResult.Allowed allowed) {
              readyToShow(
                  from.project().isPresent()
                      ? project.prepare(from, allowed.result())
                      : allowed.result());
            }
          } catch (InputException refusal) {
            return new GestureResult.Refused(String.valueOf(refusal.getMessage()));
          }
          return result;
        },
        use);
  }

  /** The same for anything else that an edit needs to know of the design first. */
  public <T> void workOut(Function<Design, T> work, Consumer<T> use) {
    if (isLarge() && !holdingBack) {
      pending.start(work, use);
    } else {
      use.accept(work.apply(current()));
    }
  }

  /** Makes the edit that is being worked out, if there is one, before going on. */
  public void finishEditing() {
    pending.finish();
  }

  /**
   * Adds work that a view wants done on a design before it is shown, on the thread that made it.
   */
  public void prepareViewsWith(Consumer<Design> work) {
    viewWork.add(work);
  }

  private Design readyToShow(Design next) {
    viewWork.forEach(work -> work.accept(next));
    return next;
  }

  private boolean isLarge() {
    return exact.graph().vertexSet().size() > OBJECTS_EDITED_AT_ONCE;
  }

  /** Applies edits that were worked out on the folded design, as those of a checker's fix are. */
  void apply(String label, List<TextEdit> edits) {
    Design folded = current().folded();
    apply(label, edits, folded.after(folded.snapshot().edited(edits)));
  }

  private void apply(String label, List<TextEdit> edits, Design result) {
    if (current().project().isPresent()) {
      design.set(project.carryOver(label, current(), result).after(workspace.snapshot()));
    } else {
      workspace.perform(label, edits);
      design.set(result.after(workspace.snapshot()));
    }
  }

  public ProjectEditing project() {
    return project;
  }

  /** The text of a file. That of a project's guessed stand-ins is not among its documents. */
  public String text(String file) {
    Design shown = design.get();
    boolean guessed =
        shown.project().isPresent()
            && file.startsWith(Snapshot.OWN_STAND_INS)
            && shown.snapshot().text(file).equals(workspace.text(file));
    return guessed
        ? shown
            .file(Snapshot.STAND_INS + file.substring(Snapshot.OWN_STAND_INS.length()))
            .map(standIns -> standIns.written().text())
            .orElse("")
        : workspace.text(file);
  }

  /** Applies a keystroke. */
  public void type(TextEdit edit) {
    notices.dismissRefusal();
    project.warnOfTypingIn(edit.file(), design.get());
    holdingBack = true;
    try {
      if (!text(edit.file()).equals(workspace.text(edit.file()))) {
        workspace.replace("keep the stand-ins", edit.file(), text(edit.file()));
      }
      workspace.type(edit);
    } finally {
      holdingBack = false;
    }
    publishTexts();
    typingPause.playFromStart();
  }

  private void checkInBackground() {
    if (exact.snapshot().texts().size() < FILES_WORTH_A_SKETCH
        || exact.project().isEmpty()
        || sketched == workspace.snapshot()) {
      checkExactly();
    } else if (background.jobs().contains(sketching)) {
      typingPause.playFromStart();
    } else {
      sketchFirst();
    }
  }

  private void sketchFirst() {
    Design before = exact;
    Snapshot typed = workspace.snapshot();
    sketching =
        background.run(
            "Reading",
            () -> before.sketchAfter(typed).map(this::readyToShow),
            sketch -> {
              if (workspace.snapshot() == typed && !isSettled()) {
                sketched = typed;
                sketch.ifPresent(design::set);
                typingPause.playFromStart();
              }
            });
  }

  private void checkExactly() {
    if (exact.project().isPresent() && background.jobs().contains(checking)) {
      // One fold of a large project at a time is all that fits in memory.
      typingPause.playFromStart();
      return;
    }
    Design before = exact;
    Snapshot typed = workspace.snapshot();
    checking =
        background.run(
            "Checking",
            () -> readyToShow(before.after(typed)),
            checked -> {
              if (workspace.snapshot() == typed) {
                design.set(checked);
              }
            });
  }

  private void publish() {
    typingPause.stop();
    current();
    publishTexts();
  }

  private void publishTexts() {
    dirty.set(workspace.isDirty());
    undoLabel.set(workspace.undoLabel());
    redoLabel.set(workspace.redoLabel());
    snapshot.set(workspace.snapshot());
  }
}
