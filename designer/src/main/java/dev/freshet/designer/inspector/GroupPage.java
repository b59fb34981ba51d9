package dev.freshet.designer.inspector;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardGroup;
import dev.freshet.designer.canvas.model.Navigation;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The members of a schema or a task graph, with a filter. Picking one goes to it. */
final class GroupPage extends VBox {

  GroupPage(CardGroup group, CanvasModel canvas) {
    Navigation navigation = canvas.navigation();
    List<Card> members =
        group.members().stream()
            .flatMap(id -> navigation.whole().card(id).stream())
            .sorted(Comparator.comparing(Card::title))
            .toList();
    Consumer<Card> goTo =
        card -> {
          canvas.selection().select(card.id());
          canvas.reveal(card.id());
        };
    var filter = new FilterField("group-filter", "Filter");
    var list = new ListView<Card>();
    list.setId("group-members");
    list.setAccessibleText("Members of " + group.title());
    list.setFixedCellSize(30);
    list.setPlaceholder(filter.noMatch("No object"));
    list.setCellFactory(_ ->
        Widgets.cell(
            card ->
                Widgets.row(
                    card.icon().create(),
                    Widgets.label(card.title()),
                    Widgets.spacer(),
                    Widgets.label(card.kind(), "muted", "small")),
            goTo));
    list.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER) {
        Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(goTo);
      }
    });
    filter
        .textProperty()
        .subscribe(_ ->
            list.getItems()
                .setAll(
                    members.stream()
                        .filter(card -> filter.accepts(card.title(), card.kind()))
                        .toList()));
    HBox.setHgrow(filter, Priority.ALWAYS);
    setVgrow(list, Priority.ALWAYS);
    getStyleClass().add("side-page");
    getChildren()
        .addAll(
            Widgets.row(
                filter,
                Widgets.button(
                    "toggle-group",
                    "Open or close",
                    () -> navigation.toggleGroup(group.id()),
                    "small")),
            list);
  }
}
