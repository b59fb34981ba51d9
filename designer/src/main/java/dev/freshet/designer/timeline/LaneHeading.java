package dev.freshet.designer.timeline;

import dev.freshet.designer.timeline.lane.Lane;
import dev.freshet.designer.timeline.lane.Lanes;
import dev.freshet.designer.widget.Widgets;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** What stands at the left of a lane, with its buttons to fold and to pin. */
final class LaneHeading extends HBox {
  private static final double INDENT = 10;

  LaneHeading(Lanes.Row row, Lanes lanes) {
    Lane lane = row.lane();
    Lane.Heading heading = lane.heading();
    Label title = Widgets.label(heading.title());
    title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    var words = new VBox(title);
    words.setAlignment(Pos.CENTER_LEFT);
    heading.note().lines().forEach(line -> words.getChildren().add(Widgets.label(line, "caption")));
    setHgrow(words, Priority.ALWAYS);
    Node mark =
        lane.children().isEmpty()
            ? heading.icon().create()
            : button(
                "fold",
                row.folded() ? Feather.CHEVRON_RIGHT : Feather.CHEVRON_DOWN,
                row.folded() ? "Show its tasks" : "Fold its tasks away",
                () -> lanes.toggleFold(lane));
    setMargin(mark, new Insets(0, 0, 0, INDENT * row.depth()));
    getChildren().addAll(mark, words);
    if (row.depth() == 0 || heading.subject().isPresent()) {
      Node pin =
          button(
              "pin",
              Feather.BOOKMARK,
              row.pinned() ? "Unpin" : "Pin to the top",
              () -> lanes.togglePin(lane));
      hoverProperty().subscribe(hover -> Widgets.show(pin, hover || row.pinned()));
      getChildren().add(pin);
    }
    getStyleClass().add("lane-heading");
    setAlignment(Pos.CENTER_LEFT);
    setManaged(false);
  }

  private static Node button(String verb, Ikon icon, String name, Runnable action) {
    Button button = Widgets.iconButton(verb + "-lane", icon, name, action);
    button.setFocusTraversable(false);
    return button;
  }
}
