package dev.freshet.designer.widget;

import dev.freshet.diagnostic.InputException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The layer over the window that holds one sheet, picker or question at a time. */
public final class Overlay extends StackPane {
  private static final double MARGIN = 24;

  /** One answer to a question. */
  public record Answer(String id, String label, Runnable action) {}

  private final Node beneath;
  private @Nullable Node focusedBefore;

  /** An overlay that keeps the Tab key away from {@code beneath} while it shows something. */
  public Overlay(Node beneath) {
    this.beneath = beneath;
    getStyleClass().add("overlay");
    setVisible(false);
    setPadding(new Insets(MARGIN));
    setOnMousePressed(event -> {
      if (event.getTarget() == this) {
        close();
      }
    });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            event.consume();
            close();
          }
        });
    // Keys that nothing here wants must not reach the menus, which act on what is beneath.
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() != KeyCode.TAB) {
            event.consume();
          }
        });
    beneath.focusWithinProperty().subscribe(this::takeFocusBack);
  }

  /** Shows a titled sheet in the middle, with a Close button after the given ones. */
  public void showSheet(String id, String title, Node content, Button... buttons) {
    HBox footer =
        Widgets.row(Widgets.spacer(), Widgets.button("close-sheet", "Close", this::close));
    footer.getChildren().addAll(buttons);
    show(sheet(id, title, content, footer), Pos.CENTER, true);
  }

  /** Asks about something that could lose work. The last answer is the usual one. */
  public void ask(String title, String text, Answer... answers) {
    HBox footer = Widgets.row(Widgets.spacer());
    for (Answer answer : answers) {
      footer
          .getChildren()
          .add(
              Widgets.button(
                  answer.id(),
                  answer.label(),
                  () -> {
                    close();
                    answer.action().run();
                  }));
    }
    Node usual = Widgets.styled(footer.getChildren().getLast(), "accent");
    show(
        Widgets.styled(sheet("question", title, Widgets.paragraph(text), footer), "question"),
        Pos.CENTER,
        true);
    usual.requestFocus();
  }

  /**
   * Asks for one line of text. The sheet stays while the action throws an {@link InputException}.
   */
  public void askText(
      String title,
      String help,
      String initial,
      String verb,
      Consumer<String> action,
      Function<TextField, List<Node>> beside) {
    var field = new TextField(initial);
    field.setId("answer-text");
    field.setAccessibleText(title);
    HBox.setHgrow(field, Priority.ALWAYS);
    Label problem = Widgets.paragraph("", "callout", "warning");
    problem.setId("answer-problem");
    problem.setMaxWidth(Double.MAX_VALUE);
    Widgets.show(problem, false);
    Runnable confirm =
        () -> {
          // The action may move the focus, or show something else here.
          Node sheet = getChildren().getFirst();
          close();
          try {
            action.accept(field.getText().strip());
          } catch (InputException refusal) {
            problem.setText(refusal.getMessage());
            Widgets.show(problem, true);
            show((Region) sheet, Pos.CENTER, true);
          }
        };
    field.setOnAction(_ -> confirm.run());
    HBox line = Widgets.row(field);
    line.getChildren().addAll(beside.apply(field));
    HBox footer =
        Widgets.row(
            Widgets.spacer(),
            Widgets.button("answer-cancel", "Cancel", this::close),
            Widgets.button("answer-ok", verb, confirm, "accent"));
    show(
        Widgets.styled(
            sheet(
                "question",
                title,
                new VBox(8, Widgets.paragraph(help, "muted"), line, problem),
                footer),
            "question"),
        Pos.CENTER,
        true);
  }

  public void askText(
      String title, String help, String initial, String verb, Consumer<String> action) {
    askText(title, help, initial, verb, action, _ -> List.of());
  }

  /** Shows something over the whole window. */
  public void cover(Region content) {
    setMargin(content, new Insets(-MARGIN));
    show(content, Pos.CENTER, false);
  }

  public void showAtTop(Region content) {
    setMargin(content, new Insets(2 * MARGIN, 0, 0, 0));
    show(content, Pos.TOP_CENTER, false);
  }

  /** Shows something with its corner at a point of the scene, or as near as fits. */
  public void showAt(Region content, Point2D point) {
    show(content, Pos.TOP_LEFT, false);
    double roomRight = getWidth() - content.prefWidth(-1) - 2 * MARGIN;
    double roomBelow = getHeight() - content.prefHeight(-1) - 2 * MARGIN;
    content.setTranslateX(Math.max(0, Math.min(point.getX() - MARGIN, roomRight)));
    content.setTranslateY(Math.max(0, Math.min(point.getY() - MARGIN, roomBelow)));
  }

  /** Takes away what is shown, and gives the focus back. */
  public void close() {
    setVisible(false);
    if (focusedBefore != null) {
      focusedBefore.requestFocus();
      focusedBefore = null;
    }
    getChildren().clear();
  }

  private static VBox sheet(String id, String title, Node content, Node footer) {
    var sheet =
        Widgets.styled(new VBox(14, Widgets.label(title, "title"), content, footer), "floating");
    VBox.setVgrow(content, Priority.ALWAYS);
    sheet.setId(id);
    sheet.setAccessibleRole(AccessibleRole.DIALOG);
    sheet.setAccessibleText(title);
    sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    return sheet;
  }

  private void show(Region content, Pos position, boolean dimmed) {
    if (!isVisible()) {
      focusedBefore = getScene().getFocusOwner();
    }
    Widgets.setState(this, "dimmed", dimmed);
    setAlignment(content, position);
    getChildren().setAll(content);
    setVisible(true);
    applyCss();
    takeFocus();
  }

  private void takeFocusBack() {
    if (isVisible() && beneath.isFocusWithin()) {
      Platform.runLater(this::takeFocus);
    }
  }

  private void takeFocus() {
    Stream.of(".text-field", ".button")
        .flatMap(selector -> lookupAll(selector).stream())
        .filter(Overlay::canTakeFocus)
        .findFirst()
        .ifPresent(Node::requestFocus);
  }

  private static boolean canTakeFocus(Node node) {
    return !node.isDisabled()
        && Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
  }
}
