package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.geometry.VPos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** What an object reads, what writes it and what uses it, each a link that goes there. */
final class Neighbours extends GridPane {
  private final Consumer<ObjectId> goTo;
  private List<List<ObjectId>> shown = List.of();

  Neighbours(Form form, Consumer<ObjectId> goTo) {
    this.goTo = goTo;
    getStyleClass().add("neighbours");
    var captions = new ColumnConstraints();
    captions.setMinWidth(USE_PREF_SIZE);
    var names = new ColumnConstraints();
    names.setHgrow(Priority.ALWAYS);
    getColumnConstraints().addAll(captions, names);
    form.onRefresh(object -> show(form.design(), object.id()));
  }

  private void show(Design design, ObjectId id) {
    List<Edge> arriving =
        design.graph().incomingEdgesOf(id).stream().filter(edge -> !edge.ordersTasks()).toList();
    List<Edge> leaving =
        design.graph().outgoingEdgesOf(id).stream().filter(edge -> !edge.ordersTasks()).toList();
    Predicate<Edge> writes = edge -> edge.kind() == Edge.Kind.WRITE;
    List<List<ObjectId>> rows =
        List.of(
            ends(arriving, writes.negate(), Edge::from),
            ends(arriving, writes, Edge::from),
            ends(leaving, writes, Edge::to),
            ends(leaving, writes.negate(), Edge::to));
    if (!rows.equals(shown)) {
      shown = rows;
      getChildren().clear();
      List<String> captions = List.of("Reads", "Written by", "Writes", "Used by");
      for (int i = 0; i < rows.size(); i++) {
        addLinks(captions.get(i), rows.get(i), design);
      }
    }
  }

  private static List<ObjectId> ends(
      List<Edge> edges, Predicate<Edge> wanted, Function<Edge, ObjectId> end) {
    return edges.stream().filter(wanted).map(end).distinct().toList();
  }

  private void addLinks(String caption, List<ObjectId> ids, Design design) {
    if (ids.isEmpty()) {
      return;
    }
    var links = new FlowPane(10, 2);
    links.setId(caption.toLowerCase(Locale.ROOT).replace(' ', '-'));
    links.setPrefWrapLength(200);
    for (ObjectId id : ids) {
      Hyperlink link = Widgets.link("", Labels.name(id), () -> goTo.accept(id));
      link.setMnemonicParsing(false);
      link.setTooltip(new Tooltip(design.shortName(id)));
      links.getChildren().add(link);
    }
    Label label = Widgets.label(caption, "caption");
    setValignment(label, VPos.TOP);
    addRow(getRowCount(), label, links);
  }
}
