package dev.freshet.designer.editor;

import dev.freshet.design.workspace.TextDiff;
import dev.freshet.designer.widget.Widgets;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Shows which lines were removed and added, each with its sign and its numbers. */
public final class DiffView extends ListView<TextDiff.Line> {
  public DiffView(String id, String whenSame) {
    setId(id);
    setAccessibleText("Lines that differ");
    getStyleClass().add("diff");
    setMinHeight(0);
    setFixedCellSize(20);
    setPlaceholder(Widgets.label(whenSame, "muted"));
    setCellFactory(_ -> new LineCell());
  }

  private static final class LineCell extends ListCell<TextDiff.Line> {
    @Override
    protected void updateItem(TextDiff.@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      Stream.of(TextDiff.Kind.values())
          .forEach(kind ->
              Widgets.setState(this, Widgets.styleOf(kind), line != null && line.kind() == kind));
      setText(line == null ? null : signOf(line) + line.text().replace("\t", "    "));
      setGraphic(
          line == null || line.kind() == TextDiff.Kind.HEADING
              ? null
              : new HBox(number(line.before()), number(line.after())));
    }

    private static String signOf(TextDiff.Line line) {
      return switch (line.kind()) {
        case HEADING -> "";
        case SAME -> "  ";
        case REMOVED -> "- ";
        case ADDED -> "+ ";
      };
    }

    private static Node number(int number) {
      return Widgets.label(number == 0 ? "" : String.valueOf(number), "diff-number");
    }
  }
}
