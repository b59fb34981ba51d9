package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.FoldedProject;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;

/** The scripts of a project that made an object what it is, the first one first. */
final class ObjectHistory extends FlowPane {
  private final Consumer<Span> reveal;

  ObjectHistory(Consumer<Span> reveal) {
    super(8, 0);
    this.reveal = reveal;
    setId("object-history");
    getStyleClass().add("object-history");
  }

  void show(FoldedProject project, ObjectId object) {
    List<FoldedProject.ScriptPlace> history = project.historyOf(object);
    getChildren()
        .setAll(
            Widgets.label(
                history.isEmpty() ? "No script creates this, so it is a stand-in." : "Made by",
                "muted",
                "small"));
    for (FoldedProject.ScriptPlace statement :
        Stream.concat(project.earlierOf(object).stream(), history.stream()).toList()) {
      Span place = statement.written();
      Hyperlink link =
          Widgets.styled(
              Widgets.link(
                  "history-" + getChildren().size(),
                  Labels.place(place),
                  () -> reveal.accept(place.firstLine())),
              "small");
      link.setMnemonicParsing(false);
      getChildren().add(link);
    }
    if (!history.isEmpty() && history.getFirst().isComputed()) {
      getChildren()
          .add(Widgets.label("A template makes it, so edit it as text.", "muted", "small"));
    }
  }
}
