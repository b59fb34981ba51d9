package dev.freshet.bench.window;

import static dev.freshet.bench.window.Frames.onWindowThread;
import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.DesignerWindow;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.store.user.UserFolders;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.event.ActionEvent;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;

/** The designer's window, and what a user does in it. Each method gives milliseconds. */
final class Desk {
  private static final String TYPED =
      " AND amount > 10 AND status <> 'void' AND id NOT IN (3, 5, 8)";
  private static final int FRAMES_EACH_WAY = 25;
  private static final double PAN_STEP = 4;
  private static final double RULER = 8;
  private static final int REPEATS = 5;

  private final DesignerWindow window;

  Desk(Path home) {
    window =
        onWindowThread(() -> {
          var stage = new Stage();
          var opened = new DesignerWindow(stage, UserFolders.under(home));
          opened.services().settings().motion().set(false);
          stage.show();
          return opened;
        });
  }

  /** Until the workspace's canvas and its latest run are on show. */
  void open(Path folder) {
    Frames.untilPainted(
        () -> window.open(folder),
        () ->
            window
                    .workbench()
                    .filter(open -> open.document().workspace().root().equals(folder))
                    .isPresent()
                && isIdle());
  }

  double untilShown(ObjectId object) {
    return Frames.untilPainted(
        () -> {}, () -> workbench().document().design().getValue().find(object).isPresent());
  }

  double untilIdle() {
    return Frames.untilPainted(() -> {}, this::isIdle);
  }

  private Workbench workbench() {
    return window.workbench().orElseThrow();
  }

  private boolean isIdle() {
    return window.services().background().jobs().isEmpty() && workbench().document().isSettled();
  }

  private Node find(String id) {
    return requireNonNull(workbench().lookup("#" + id), id);
  }

  private Node surface() {
    return ((Parent) find("canvas")).getChildrenUnmodifiable().getFirst();
  }

  /** Shows everything, then zooms in until at most so many tasks are in view. */
  void show(int tasks) {
    Frames.untilPainted(
        () -> workbench().canvasModel().navigation().showGroups(false), this::isIdle);
    Frames.untilPainted(() -> ((Button) find("zoom-fit")).fire(), this::isIdle);
    while (onWindowThread(this::tasksInView) > tasks) {
      Frames.untilPainted(() -> Input.scroll(surface(), 0, 10, true));
    }
  }

  private long tasksInView() {
    Bounds view = find("canvas").localToScene(find("canvas").getLayoutBounds());
    return surface().lookupAll(".node-card.rounded").stream()
        .filter(card -> view.intersects(card.localToScene(card.getLayoutBounds())))
        .count();
  }

  void arrange() {
    Frames.untilPainted(workbench().commands().get("arrange")::run, this::isIdle);
  }

  double panCanvas() {
    return Frames.mean(frame -> Input.scroll(surface(), PAN_STEP * way(frame), 0, false));
  }

  /** The median of the keystrokes of a clause that is typed at the end of a task's body. */
  double type(String task) {
    pick(task);
    CodeArea area = workbench().inspector().sql().editor().area();
    Frames.untilPainted(() -> {
      area.requestFocus();
      area.moveTo(area.getLength());
    });
    double[] times = new double[TYPED.length()];
    for (int i = 0; i < times.length; i++) {
      char key = TYPED.charAt(i);
      times[i] = Frames.untilPainted(() -> Input.type(area, key));
      if (key == ' ') {
        Frames.await(this::isIdle);
      }
    }
    save();
    return median(times);
  }

  private static double median(double[] times) {
    Arrays.sort(times);
    return times[times.length / 2];
  }

  private void pick(String task) {
    Frames.untilPainted(() -> workbench().pick(idOf(task)), this::isIdle);
  }

  private String idOf(String task) {
    return workbench().document().current().objects().stream()
        .filter(object -> object.name().equalsIgnoreCase(task))
        .findFirst()
        .orElseThrow()
        .id()
        .key();
  }

  /** The median time from asking for a focus on one task after another until it is painted. */
  double focus() {
    return median(
        IntStream.range(0, REPEATS)
            .mapToDouble(round -> {
              Frames.untilPainted(
                  () -> {
                    workbench().canvasModel().navigation().returnTo(0);
                    workbench().document().selection().select(idOf("step_" + round));
                  },
                  this::isIdle);
              return Frames.untilPainted(workbench().commands().get("focus")::run, this::isIdle);
            })
            .toArray());
  }

  /** For how long each gesture on a task holds the window's thread at a stretch, by its name. */
  Map<String, Double> gestures(String task) {
    Map<String, Runnable> gestures = new LinkedHashMap<>();
    gestures.put("add", () -> ((Button) find("palette-task")).fire());
    gestures.put("set", () -> enter("warehouse", "other_wh"));
    gestures.put("rename", () -> enter("object-name", "renamed"));
    gestures.put("delete", () -> workbench().commands().get("delete").run());
    Map<String, Double> stalls = new LinkedHashMap<>();
    gestures.forEach((name, gesture) -> {
      double[] times = new double[REPEATS];
      double[] undoing = new double[REPEATS];
      for (int round = 0; round < REPEATS; round++) {
        pick(task);
        times[round] = stallOfEdit(gesture);
        undoing[round] = stallOfEdit(() -> workbench().commands().get("undo").run());
      }
      stalls.put(name, median(times));
      stalls.merge("undo", median(undoing), Math::max);
    });
    return stalls;
  }

  private double stallOfEdit(Runnable gesture) {
    Supplier<String> sql = () -> workbench().document().workspace().text(Snapshot.MAIN_FILE);
    String before = onWindowThread(sql::get);
    return Frames.longestHold(
        () -> Frames.untilPainted(gesture, () -> isIdle() && !sql.get().equals(before)));
  }

  private void enter(String field, String text) {
    var control = (TextField) find(field);
    control.setText(text);
    control.fireEvent(new ActionEvent());
  }

  void save() {
    Frames.untilPainted(workbench().document().workspace()::save, this::isIdle);
  }

  /** Until the run is stored and its timeline painted. */
  double simulate() {
    return Frames.untilPainted(workbench().commands().get("simulate")::run, this::isIdle);
  }

  /** Opens a run from the list, as a click on its row does, until its timeline is painted. */
  double reopen(int run) {
    Frames.untilPainted(() -> workbench().dock().show("runs"), this::isIdle);
    return Frames.untilPainted(
        () -> {
          Input.mouse(find("run-" + run), MouseEvent.MOUSE_CLICKED, 1, 1);
          workbench().dock().show("timeline");
        },
        this::isIdle);
  }

  /** With a half of the run in view. */
  double panTimeline() {
    Frames.untilPainted(() -> Input.scroll(find("plot"), 0, 120, true));
    double time = Frames.mean(frame -> Input.scroll(find("plot"), PAN_STEP * way(frame), 0, false));
    Frames.untilPainted(() -> Input.scroll(find("plot"), 0, -120, true));
    return time;
  }

  double zoomTimeline() {
    return Frames.mean(frame -> Input.scroll(find("plot"), 0, 10 * way(frame), true));
  }

  double scrub() {
    Node plot = onWindowThread(() -> find("plot"));
    double middle = plot.getLayoutBounds().getCenterX();
    Frames.untilPainted(() -> Input.mouse(plot, MouseEvent.MOUSE_PRESSED, middle, RULER));
    double time =
        Frames.mean(
            frame -> Input.mouse(plot, MouseEvent.MOUSE_DRAGGED, middle + 2 * frame, RULER));
    Frames.untilPainted(() -> Input.mouse(plot, MouseEvent.MOUSE_RELEASED, middle, RULER));
    return time;
  }

  private static int way(int frame) {
    return frame / FRAMES_EACH_WAY % 2 == 0 ? 1 : -1;
  }
}
