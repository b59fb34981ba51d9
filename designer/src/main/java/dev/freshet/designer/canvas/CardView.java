package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardStatus;
import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws a card, in as much detail as the zoom deserves. */
final class CardView extends Pane {
  /** A longer name takes the line of the subtitle too. */
  private static final int LONGEST_ON_ONE_LINE = 18;

  private static final int LONGEST_IN_LARGE_LETTERS = 13;

  private static final double PORT_TARGET = 24;
  private static final int RUNS_SHOWN = 8;

  /** Marks a port, so that a press on it starts a wire. */
  record Port(String card, boolean forwards) {}

  private record Look(Card card, @Nullable CardStatus status, Viewport.Detail detail) {}

  private @Nullable Look look;

  CardView(String id) {
    setId("card-" + id);
    setManaged(false);
    resize(Card.WIDTH, Card.HEIGHT);
    setAccessibleRole(AccessibleRole.LIST_ITEM);
  }

  void show(Card card, @Nullable CardStatus status, Viewport.Detail detail) {
    var next = new Look(card, status, detail);
    if (next.equals(look)) {
      return;
    }
    look = next;
    setUserData(card);
    getStyleClass().setAll("node-card", Widgets.styleOf(card.shape()), Widgets.styleOf(detail));
    setAccessibleText(card.description() + (status == null ? "" : ", " + status.text()));
    boolean failed = status != null && status.tone() == CardStatus.Tone.FAILED;
    Diagnostic problem = card.problem();
    Widgets.setState(
        this,
        "failed",
        failed || (problem != null && problem.severity() == Diagnostic.Severity.ERROR));
    getChildren().clear();
    if (detail == Viewport.Detail.BLOCKS) {
      return;
    }
    if (card.shape() == Card.Shape.NOTE) {
      fill(note(card));
      return;
    }
    fill(detail == Viewport.Detail.FULL ? fullFace(card, status) : nameFace(card, status));
    getChildren().addAll(port(card, false), port(card, true));
    if (problem != null) {
      getChildren().add(badge(problem));
    }
  }

  private void fill(Region face) {
    face.setPrefSize(Card.WIDTH, Card.HEIGHT);
    face.getStyleClass().add("face");
    getChildren().add(face);
  }

  private static Region note(Card card) {
    Label text = Widgets.label(card.title(), "note-text");
    text.setWrapText(true);
    return Widgets.spellOutWhenCut(text);
  }

  private static Label title(Card card, int longestOnOneLine) {
    Label title = Widgets.label(card.title(), "name");
    title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    if (card.title().length() > longestOnOneLine) {
      List<String> lines = linesOf(card.title());
      title.setText(String.join("\n", lines));
      title.getStyleClass().add(lines.size() > 2 ? "longer" : "long");
    }
    return Widgets.spellOutWhenCut(title);
  }

  /** A name broken after underscores and spaces. The last of three lines takes all that is left. */
  private static List<String> linesOf(String name) {
    List<String> lines = new ArrayList<>(List.of(""));
    for (String word : name.split("(?<=[_ ])", -1)) {
      boolean fits =
          lines.getLast().isEmpty()
              || lines.size() == 3
              || lines.getLast().length() + word.length() <= LONGEST_ON_ONE_LINE;
      lines.add(fits ? lines.removeLast() + word : word);
    }
    return lines;
  }

  private static Region nameFace(Card card, @Nullable CardStatus status) {
    Label title = title(card, LONGEST_IN_LARGE_LETTERS);
    title.setGraphic(card.icon().create());
    return status == null ? new VBox(title) : new VBox(title, statusRow(status));
  }

  private static Region fullFace(Card card, @Nullable CardStatus status) {
    HBox header =
        Widgets.row(
            card.icon().create(),
            card.title().length() > LONGEST_ON_ONE_LINE
                ? new VBox(title(card, LONGEST_ON_ONE_LINE))
                : new VBox(
                    title(card, LONGEST_ON_ONE_LINE),
                    Widgets.spellOutWhenCut(Widgets.label(card.subtitle(), "subtitle"))));
    HBox footer =
        status == null ? Widgets.row(Widgets.label(card.footer(), "status")) : statusRow(status);
    VBox.setVgrow(footer, Priority.ALWAYS);
    return new VBox(Widgets.styled(header, "header"), Widgets.styled(footer, "footer"));
  }

  private static HBox statusRow(CardStatus status) {
    Label text = Widgets.label(status.text(), "status", Widgets.styleOf(status.tone()));
    switch (status.tone()) {
      case FAILED -> text.setGraphic(new FontIcon(Feather.X));
      case WARNING -> text.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
      case RUNNING -> text.setGraphic(new FontIcon(Feather.PLAY));
      case SUSPENDED -> text.setGraphic(new FontIcon(Feather.PAUSE));
      case PLAIN -> {}
    }
    Runnable onClick = status.onClick();
    if (onClick != null) {
      text.setCursor(Cursor.HAND);
      text.setOnMouseClicked(event -> {
        if (event.isStillSincePress()) {
          onClick.run();
        }
      });
    }
    var runs = Widgets.styled(new HBox(), "runs");
    runs.setMinWidth(USE_PREF_SIZE);
    status.lastRuns().stream()
        .skip(Math.max(0, status.lastRuns().size() - RUNS_SHOWN))
        .forEach(mark ->
            runs.getChildren().add(Widgets.styled(new Region(), "run", Widgets.styleOf(mark))));
    HBox.setHgrow(runs, Priority.ALWAYS);
    return Widgets.row(text, runs);
  }

  private static Node port(Card card, boolean forwards) {
    var port = new StackPane(Widgets.styled(new Circle(5), "socket"), new FontIcon(Feather.PLUS));
    port.getStyleClass().addAll("port", forwards ? "out" : "in");
    port.setUserData(new Port(card.id(), forwards));
    port.setPrefSize(PORT_TARGET, PORT_TARGET);
    port.relocate((forwards ? Card.WIDTH : 0) - PORT_TARGET / 2, (Card.HEIGHT - PORT_TARGET) / 2);
    return port;
  }

  private static Node badge(Diagnostic problem) {
    var badge = Widgets.styled(new StackPane(Widgets.severityIcon(problem.severity())), "badge");
    badge.relocate(Card.WIDTH - 14, -8);
    Tooltip.install(badge, new Tooltip(problem.message()));
    return badge;
  }
}
