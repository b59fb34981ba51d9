package dev.freshet.designer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.Diagram;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.widget.Notices;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import dev.freshet.remote.connection.ConnectionsFile;
import dev.freshet.store.user.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.PathElement;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import org.assertj.core.util.Files;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * A real designer window for one test, worked by real mouse and keys. Declare it as a field with
 * {@code @RegisterExtension}. Every gesture returns once the window has caught up with it.
 */
public final class Driver implements BeforeEachCallback, AfterEachCallback {
  private final FxRobot robot = new FxRobot();
  private Path home;
  private Stage stage;
  private DesignerWindow window;

  @Override
  public void beforeEach(ExtensionContext context) throws TimeoutException {
    home = Files.newTemporaryFolder().toPath();
    FxToolkit.registerPrimaryStage();
    start();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    Optional<Notices.Notice> last = get(() -> window.services().notices().current().getValue());
    robot.release(new KeyCode[0]).release(new MouseButton[0]);
    run(stage::hide);
    Files.delete(home.toFile());
    assertThatCode(WaitForAsyncUtils::checkException).doesNotThrowAnyException();
    assertThat(last.map(Notices.Notice::details).orElse("")).as("a bug").isEmpty();
  }

  private void start() {
    run(() -> {
      stage = new Stage();
      window = new DesignerWindow(stage, UserFolders.under(home), connections());
      window.services().settings().motion().set(false);
      stage.setX(0);
      stage.setY(0);
      stage.show();
    });
    focusWindow();
  }

  /** With no window manager, nothing else gives a new window the keyboard. */
  private void focusWindow() {
    await(() -> {
      stage.requestFocus();
      return stage.isFocused();
    });
  }

  /** Ends the application without a word, as a crash would, and starts it again. */
  public void restart() {
    run(stage::hide);
    start();
  }

  /** Opens a new workspace whose one file holds this SQL. */
  public Driver open(String sql) {
    Path folder = UserFolders.under(home).freshFolder("test");
    Workspace made = Workspace.create(folder, "Test");
    made.replace("write", Snapshot.MAIN_FILE, sql);
    made.save();
    return open(folder);
  }

  public Driver open(Path folder) {
    run(() -> window.open(folder));
    return this;
  }

  public ConnectionsFile connections() {
    return new ConnectionsFile(home.resolve("connections.toml"));
  }

  public FxRobot robot() {
    return robot;
  }

  public DesignerWindow window() {
    return window;
  }

  public Workbench workbench() {
    return window.workbench().orElseThrow();
  }

  public Path folder() {
    return workbench().document().workspace().root();
  }

  public Design design() {
    return get(() -> workbench().document().design().getValue());
  }

  /** The text of pipeline/main.sql, saved or not. */
  public String sql() {
    return get(() -> workbench().document().workspace().text(Snapshot.MAIN_FILE));
  }

  public Diagram diagram() {
    return get(() -> workbench().canvasModel().diagram().getValue());
  }

  public List<String> cards() {
    return diagram().cards().stream().map(Card::title).toList();
  }

  /** Every link in words, such as "orders is tracked by changes". */
  public List<String> links() {
    return diagram().links().stream().map(diagram()::describe).toList();
  }

  /** The titles of the selected cards. */
  public List<String> selected() {
    Set<String> ids = get(() -> workbench().document().selection().ids());
    return diagram().cards().stream()
        .filter(card -> ids.contains(card.id()))
        .map(Card::title)
        .toList();
  }

  /** The text of the notice on show, or nothing. */
  public String notice() {
    return get(() ->
        window.services().notices().current().getValue().map(Notices.Notice::text).orElse(""));
  }

  /** Where a card is on the plane. */
  public Box box(String title) {
    String id = idOf(title);
    return get(() -> workbench().canvasModel().boxOf(id).orElseThrow());
  }

  public Node card(String title) {
    return byId("card-" + idOf(title));
  }

  /** The names on the canvas that are drawn with a part left out. */
  public List<String> cutNames() {
    return get(() ->
        robot.lookup(".node-card .name").queryAllAs(Label.class).stream()
            .filter(Label::isTextTruncated)
            .map(Label::getText)
            .toList());
  }

  /** A point of the screen on a link, which is named as {@link #links} names it. */
  public Point2D onLink(String words, double fractionOfTheWay) {
    Link link = diagram().links().get(links().indexOf(words));
    Node line = byId("link-" + link.id()).lookup(".line");
    return get(() -> {
      List<PathElement> elements = ((javafx.scene.shape.Path) line).getElements();
      MoveTo start = (MoveTo) elements.getFirst();
      CubicCurveTo curve = (CubicCurveTo) elements.get(1);
      Point at =
          new Route.Curve(
                  new Point(start.getX(), start.getY()),
                  new Point(curve.getControlX1(), curve.getControlY1()),
                  new Point(curve.getControlX2(), curve.getControlY2()),
                  new Point(curve.getX(), curve.getY()))
              .at(fractionOfTheWay);
      return line.localToScreen(at.x(), at.y());
    });
  }

  /** The node that a CSS selector or a text finds, once there is one. */
  public <T extends Node> T find(String query) {
    await(() -> shows(query));
    return get(() -> robot.lookup(query).match(Driver::isShowing).query());
  }

  public boolean shows(String query) {
    return get(() -> robot.lookup(query).match(Driver::isShowing).tryQuery().isPresent());
  }

  /** What a label, button, field, editor or tooltip says. */
  public String text(String query) {
    Node node = find(query);
    return get(() ->
        switch (node) {
          case Labeled labeled -> labeled.getText();
          case TextInputControl field -> field.getText();
          case CodeArea editor -> editor.getText();
          default -> ((Labeled) ((Parent) node).getChildrenUnmodifiable().getFirst()).getText();
        });
  }

  public Point2D centre(Node node) {
    return get(() ->
        node.localToScreen(
            node.getLayoutBounds().getCenterX(), node.getLayoutBounds().getCenterY()));
  }

  public Bounds onScreen(Node node) {
    return get(() -> node.localToScreen(node.getLayoutBounds()));
  }

  /** A point of the screen, some pixels from the top left of the canvas. */
  public Point2D onCanvas(double x, double y) {
    return get(() -> workbench().canvas().localToScreen(x, y));
  }

  /** A point of the screen, on the first letter of some words in an editor. */
  public Point2D onText(String editor, String words) {
    CodeArea area = find(editor);
    return get(() -> {
      int at = area.getText().indexOf(words);
      Bounds letter = area.getCharacterBoundsOnScreen(at, at + 1).orElseThrow();
      return new Point2D(letter.getCenterX(), letter.getCenterY());
    });
  }

  public Point2D outPort(String title) {
    return centre(card(title).lookup(".port.out"));
  }

  public Driver click(String query) {
    Node node = find(query);
    // The system puts a menu on the screen some time after JavaFX calls it showing.
    if (get(() -> node.getScene().getWindow() instanceof PopupWindow)) {
      await(() -> {
        new Robot().mouseMove(centre(node).add(1, 0));
        new Robot().mouseMove(centre(node));
        return node.getScene().getRoot().isHover();
      });
    }
    return click(centre(node));
  }

  public Driver click(Point2D point) {
    return pointAt(point).then(() -> robot.clickOn(MouseButton.PRIMARY));
  }

  /** Both clicks are sent at once, since a frame between them may outlast a double click. */
  public Driver doubleClick(Point2D point) {
    pointAt(point)
        .run(() -> {
          var mouse = new Robot();
          mouse.mouseClick(MouseButton.PRIMARY);
          mouse.mouseClick(MouseButton.PRIMARY);
        });
    return this;
  }

  public Driver select(String title) {
    return click(centre(card(title)));
  }

  public Driver rightClick(String title) {
    return pointAt(centre(card(title))).then(() -> robot.clickOn(MouseButton.SECONDARY));
  }

  /** Jumps the pointer, which is much quicker than letting it travel. */
  public Driver pointAt(Point2D point) {
    return then(() -> robot.robotContext().getBaseRobot().moveMouse(point));
  }

  /** Presses and drags, and keeps the button down. */
  public Driver hold(Point2D from, Point2D to) {
    return pointAt(from)
        .then(() -> robot.press(MouseButton.PRIMARY))
        .pointAt(from.midpoint(to))
        .pointAt(to);
  }

  public Driver letGo() {
    return then(() -> robot.release(MouseButton.PRIMARY));
  }

  public Driver drag(Point2D from, Point2D to) {
    return hold(from, to).letGo();
  }

  /** Drags "table", "stream" or the like from the palette to a point of the canvas. */
  public Driver add(String kind, double x, double y) {
    return drag(centre(find("#palette-" + kind)), onCanvas(x, y));
  }

  public Driver connect(String from, String to) {
    return drag(outPort(from), centre(card(to)));
  }

  /** Presses keys together, as in {@code press(SHORTCUT, Z)}. */
  public Driver press(KeyCode... keys) {
    return then(() -> robot.push(keys));
  }

  public Driver write(String text) {
    return then(() -> robot.write(text, 0));
  }

  /** Replaces the text of a field, and presses Enter. */
  public Driver fill(String query, String text) {
    return click(query)
        .press(KeyCode.SHORTCUT, KeyCode.A)
        .press(KeyCode.DELETE)
        .write(text)
        .press(KeyCode.ENTER);
  }

  /** Takes the best match in the type-ahead list that is open. */
  public Driver pick(String typed) {
    find("#picker-query");
    return write(typed).press(KeyCode.ENTER);
  }

  /** Runs a command from the command palette. */
  public Driver command(String title) {
    return press(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.P).pick(title);
  }

  /** Does something with the robot, then lets the window catch up. */
  public Driver then(Runnable input) {
    input.run();
    WaitForAsyncUtils.waitForFxEvents(2);
    await(() ->
        window.services().background().jobs().isEmpty()
            && window.workbench().map(open -> open.document().isSettled()).orElse(true));
    get(() -> {
      stage.getScene().getRoot().applyCss();
      stage.getScene().getRoot().layout();
      return stage;
    });
    return this;
  }

  /** Does something on the window's thread. */
  public void run(Runnable action) {
    then(() -> WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(action)));
  }

  /** Reads something on the window's thread. */
  public <T> T get(Callable<T> reading) {
    if (Platform.isFxApplicationThread()) {
      var now = new FutureTask<>(reading);
      now.run();
      return WaitForAsyncUtils.waitFor(now);
    }
    return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(reading));
  }

  /** Waits until something holds on the window's thread. */
  public void await(Callable<Boolean> condition) {
    try {
      WaitForAsyncUtils.waitFor(30, TimeUnit.SECONDS, () -> get(condition));
    } catch (TimeoutException e) {
      throw new AssertionError("The window never got there. Its notice: " + notice(), e);
    }
  }

  private String idOf(String title) {
    assertThat(cards()).contains(title);
    return diagram().cards().stream()
        .filter(card -> card.title().equals(title))
        .findFirst()
        .orElseThrow()
        .id();
  }

  private Node byId(String id) {
    return get(() -> robot.lookup((Node node) -> id.equals(node.getId())).query());
  }

  private static boolean isShowing(Node node) {
    return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
  }
}
