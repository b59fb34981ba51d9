package dev.freshet.designer.verdict;

import dev.freshet.designer.data.GridView;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.verdict.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * A list of the reasons and checks behind a verdict, and beside it the selected entry with its
 * place and rows.
 */
public final class VerdictView extends BorderPane {
  private static final Comparator<VerdictEntry> WORST_FIRST =
      Comparator.comparing((VerdictEntry entry) -> entry.outcome().isPresent())
          .thenComparing(entry -> entry.outcome().orElse(Outcome.PASSED))
          .reversed();

  private final ListView<VerdictEntry> list = Widgets.styled(new ListView<>(), "side-list", "wide");
  private final Label message = Widgets.paragraph("");
  private final GridView rows;
  private final HBox places = Widgets.row();
  private final Consumer<String> reveal;

  /**
   * The message, its place and the rows get ids that start with {@code name}.
   *
   * @param tools gives what can be done with the rows
   */
  public VerdictView(
      String name, String rowsId, Consumer<String> reveal, Function<GridView, List<Node>> tools) {
    this.reveal = reveal;
    this.rows = new GridView(rowsId, false);
    setId(name + "-entries");
    setMinHeight(0);
    message.setId(name + "-message");
    list.setAccessibleText("What the verdict rests on");
    list.setCellFactory(_ -> Widgets.cell(VerdictView::rowOf, _ -> {}));
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, entry) -> {
          if (entry != null) {
            show(entry, name);
          }
        });
    HBox actions = Widgets.row(places, Widgets.spacer());
    actions.getChildren().addAll(tools.apply(rows));
    var detail = new BorderPane(rows);
    detail.setTop(Widgets.styled(new VBox(4, message, actions), "check-detail"));
    setLeft(list);
    setCenter(detail);
  }

  public void show(Stream<VerdictEntry> entries) {
    list.getItems().setAll(entries.sorted(WORST_FIRST).toList());
    list.getSelectionModel().clearSelection();
    list.getSelectionModel().selectFirst();
  }

  public boolean isEmpty() {
    return list.getItems().isEmpty();
  }

  private void show(VerdictEntry entry, String name) {
    message.setText(entry.message());
    places
        .getChildren()
        .setAll(
            entry.place().stream()
                .map(place -> Widgets.link(name + "-place", place, () -> reveal.accept(place)))
                .toList());
    entry.rows().ifPresentOrElse(grid -> rows.show(grid, ""), () -> rows.say(""));
    rows.setVisible(entry.rows().isPresent());
  }

  private static Node rowOf(VerdictEntry entry) {
    Label title = Widgets.label(entry.title().replaceAll("\\s+", " "));
    title.setAccessibleText(
        entry.title() + entry.outcome().map(outcome -> ", " + outcome.word()).orElse(""));
    return Widgets.row(
        entry
            .outcome()
            .map(Outcomes::icon)
            .orElseGet(() -> Widgets.severityIcon(Diagnostic.Severity.HINT)),
        title);
  }
}
