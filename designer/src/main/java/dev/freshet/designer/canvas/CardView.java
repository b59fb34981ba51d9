package dev.freshet.designer.canvas;

import dev.freshet.design.TableColumn;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.CardStatus;
import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.document.Selection;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.export.diagram.CardName;
import dev.freshet.layout.Box;
import java.util.stream.IntStream;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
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
  private static final double LARGEST_NAME = 17;
  private static final double LARGEST_GROUP_NAME = 22;

  private static final double PORT_TARGET = 24;
  private static final int RUNS_SHOWN = 8;

  /** Marks a port, so that a press on it starts a wire. */
  record Port(String card, boolean forwards) {}

  /** Marks what opens or closes a group, or a card's columns. */
  record Opener(String id) {}

  private record Look(Card card, @Nullable CardStatus status, Viewport.Detail detail) {}

  private @Nullable Look look;

  CardView(String id) {
    setId("card-" + id);
    setManaged(false);

    setAccessibleRole(AccessibleRole.LIST_ITEM);
  }

  void show(Card card, @Nullable CardStatus status, Viewport.Detail detail) {
    var next = new Look(card, status, detail);
    if (next.equals(look)) {
      return;
    }
    look = next;
    setUserData(card);
    resize(card.width(), card.height());
    getStyleClass().setAll("node-card", Widgets.styleOf(card.shape()), Widgets.styleOf(detail));
    Widgets.setState(this, "open", !card.columns().isEmpty());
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
      fill(card, note(card));
      return;
    }
    fill(card, detail == Viewport.Detail.FULL ? fullFace(card, status) : nameFace(card, status));
    IntStream.range(0, card.columns().size()).forEach(index -> getChildren().add(row(card, index)));
    if (card.hasPorts()) {
      getChildren().addAll(port(card, false), port(card, true));
    }
    if (problem != null) {
      getChildren().add(badge(card, problem));
    }
  }

  void markColumns(Selection selection) {
    for (Node row : getChildren()) {
      if (row.getUserData() instanceof CardColumn column) {
        Widgets.setState(row, "selected", selection.contains(column.id()));
      }
    }
  }

  static Node opener(String id, boolean open, String words) {
    var opener =
        Widgets.styled(
            new StackPane(new FontIcon(open ? Feather.CHEVRON_UP : Feather.CHEVRON_DOWN)),
            "opener");
    opener.setUserData(new Opener(id));
    opener.setAccessibleText(words);
    opener.setOnMouseEntered(_ -> {
      Tooltip.install(opener, new Tooltip(words));
      opener.setOnMouseEntered(null);
    });
    return opener;
  }

  private static Node row(Card card, int index) {
    TableColumn column = card.columns().get(index);
    Label name = Widgets.label(Labels.name(column.name()), "column-name");
    name.setMinWidth(USE_PREF_SIZE);
    var row =
        Widgets.styled(
            new HBox(name, Widgets.spacer(), Widgets.label(Card.typeOf(column), "column-type")),
            "column-row");
    Box place = card.row(index, new Box(0, 0, card.width(), card.height()));
    row.setUserData(new CardColumn(card.id(), column.name()));
    row.setPrefSize(place.width() - 2, place.height());
    row.relocate(place.x() + 1, place.y());
    return row;
  }

  private void fill(Card card, Region face) {
    face.setPrefSize(card.width(), Card.HEIGHT);
    face.getStyleClass().add("face");
    getChildren().add(face);
  }

  private static Region note(Card card) {
    Label text = Widgets.label(card.title(), "note-text");
    text.setWrapText(true);
    return Widgets.spellOutWhenCut(text);
  }

  private static Label title(CardName name) {
    return Widgets.spellOutWhenCut(Widgets.label(String.join("\n", name.lines()), "name"));
  }

  /** From afar the name is as large as its card allows. */
  private static Region nameFace(Card card, @Nullable CardStatus status) {
    double room = card.width() - CardName.BESIDE_THE_NAME + 4;
    double largest = card.shape() == Card.Shape.STACK ? LARGEST_GROUP_NAME : LARGEST_NAME;
    CardName name = CardName.within(card.title(), room * CardName.FONT_SIZE / LARGEST_NAME);
    Label title = title(name);
    title.setStyle(
        "-fx-font-size: "
            + Math.floor(
                Math.min(
                    name.lines().size() > 1 ? LARGEST_NAME : largest,
                    CardName.FONT_SIZE * room / name.width()))
            + "px");
    title.setGraphic(card.icon().create());
    if (status != null) {
      return new VBox(title, statusRow(status));
    }
    return card.shape() == Card.Shape.STACK
        ? new VBox(title, Widgets.label(card.subtitle(), "status"))
        : new VBox(title);
  }

  /** A name on two lines sends the subtitle down to the footer. */
  private static Region fullFace(Card card, @Nullable CardStatus status) {
    CardName name = CardName.within(card.title(), card.width() - CardName.BESIDE_THE_NAME);
    boolean twoLines = name.lines().size() > 1;
    HBox header =
        Widgets.row(
            card.icon().create(),
            twoLines
                ? new VBox(Widgets.styled(title(name), "long"))
                : new VBox(
                    title(name),
                    Widgets.spellOutWhenCut(Widgets.label(card.subtitle(), "subtitle"))));
    HBox footer =
        status != null
            ? statusRow(status)
            : Widgets.row(
                Widgets.spellOutWhenCut(
                    Widgets.label(
                        twoLines && card.shape() != Card.Shape.GHOST
                            ? card.subtitle()
                            : card.footer(),
                        "status")),
                Widgets.spacer());
    if (card.shape() == Card.Shape.STACK) {
      footer.getChildren().add(opener(card.id(), false, "Open this group"));
    } else if (card.hasColumns()) {
      footer
          .getChildren()
          .add(opener(card.id(), !card.columns().isEmpty(), "Show or hide its columns"));
    }
    VBox.setVgrow(footer, Priority.ALWAYS);
    return new VBox(Widgets.styled(header, "header"), Widgets.styled(footer, "footer"));
  }

  private static HBox statusRow(CardStatus status) {
    Label text = Widgets.label(status.text(), "status", Widgets.styleOf(status.tone()));
    switch (status.tone()) {
      case FAILED -> text.setGraphic(new FontIcon(Feather.X));
      case WARNING -> text.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
      case UNSIMULATED -> text.setGraphic(new FontIcon(Feather.HELP_CIRCLE));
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
    port.relocate(
        (forwards ? card.width() : 0) - PORT_TARGET / 2, (card.height() - PORT_TARGET) / 2);
    return port;
  }

  private static Node badge(Card card, Diagnostic problem) {
    var badge = Widgets.styled(new StackPane(Widgets.severityIcon(problem.severity())), "badge");
    badge.relocate(card.width() - 14, -8);
    Tooltip.install(badge, new Tooltip(problem.message()));
    return badge;
  }
}
