package dev.freshet.designer.inspector;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardGroup;
import dev.freshet.designer.canvas.model.Navigation;
import dev.freshet.designer.widget.Widgets;
import java.util.Comparator;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The members of a schema or a task graph, by kind. Each leads to its own focus. */
final class GroupPage extends ScrollPane {

  GroupPage(CardGroup group, CanvasModel canvas) {
    Navigation navigation = canvas.navigation();
    var content =
        Widgets.styled(
            new VBox(
                Widgets.button(
                    "toggle-group",
                    "Open or close it on the canvas",
                    () -> navigation.toggleGroup(group.id()),
                    "small")),
            "side-page");
    group.members().stream()
        .flatMap(id -> navigation.whole().card(id).stream())
        .sorted(Comparator.comparing(Card::title))
        .collect(Collectors.groupingBy(Card::kind, TreeMap::new, Collectors.toList()))
        .forEach((kind, cards) -> {
          var links = new FlowPane(14, 2);
          for (Card card : cards) {
            Hyperlink link =
                Widgets.link(
                    "",
                    card.title(),
                    () -> {
                      canvas.selection().select(card.id());
                      canvas.reveal(card.id());
                    });
            link.setMnemonicParsing(false);
            links.getChildren().add(link);
          }
          content.getChildren().addAll(Widgets.heading(Widgets.count(cards.size(), kind)), links);
        });
    setId("group-page");
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    setContent(content);
  }
}
