package dev.freshet.designer.data;

import dev.freshet.catalog.ObjectId;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The Data tab: any table, stream or view, at the moment that the window shows. */
public final class DataView extends BorderPane {
  private record Request(Moment moment, String id) {}

  private final ObservableValue<Moment> moment;
  private final Background background;
  private final ListView<Contents.Listed> relations = Widgets.styled(new ListView<>(), "side-list");
  private final GridView grid = new GridView("rows", true);
  private final Label caption = Widgets.label("", "muted", "small");
  private String wanted = "";
  private @Nullable Request requested;
  private Background.@Nullable Job reading;
  private boolean filling;

  public DataView(
      ObservableValue<Moment> moment,
      Document document,
      WindowServices services,
      BiConsumer<ObjectId, GridView.Picked> follower) {
    this.moment = moment;
    background = services.background();
    setId("data");
    setMinHeight(0);
    caption.setId("data-caption");
    relations.setId("relations");
    relations.setAccessibleText("Tables, streams and views");
    relations.setCellFactory(_ -> Widgets.cell(DataView::rowOf, _ -> {}));
    relations
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, chosen) -> {
          if (chosen != null && !filling) {
            open(chosen.id());
            document.object(chosen.id()).ifPresent(_ -> document.selection().select(chosen.id()));
          }
        });
    setLeft(relations);
    setCenter(
        new BorderPane(
            grid,
            null,
            null,
            Widgets.styled(
                Widgets.row(
                    caption,
                    Widgets.spacer(),
                    grid.following(row ->
                        follower.accept(
                            relations.getSelectionModel().getSelectedItem().relation(), row)),
                    grid.copyLink(services.notices())),
                "grid-footer"),
            null));
    document
        .selection()
        .changes()
        .subscribe(_ ->
            document
                .selection()
                .single()
                .flatMap(document::object)
                .filter(object -> object.id().family() == ObjectKind.TABLE)
                .ifPresent(object -> open(object.id().key())));
    moment.subscribe(this::refresh);
    sceneProperty().subscribe(this::refresh);
  }

  /** Shows the rows of the card that has this id. */
  public void open(String id) {
    wanted = id;
    refresh();
  }

  /**
   * Only one read runs at a time, so dragging the playhead skips the moments that it has already
   * passed.
   */
  private void refresh() {
    var request = new Request(moment.getValue(), wanted);
    if (getScene() == null || request.equals(requested) || background.jobs().contains(reading)) {
      return;
    }
    requested = request;
    reading =
        background.run(
            "Reading rows",
            () -> Contents.read(request.moment(), request.id()),
            contents -> {
              show(contents, request.moment());
              refresh();
            });
  }

  private void show(Contents contents, Moment shown) {
    filling = true;
    if (!contents.relations().equals(List.copyOf(relations.getItems()))) {
      relations.getItems().setAll(contents.relations());
    }
    contents.chosen().ifPresent(relations.getSelectionModel()::select);
    filling = false;
    contents
        .rows()
        .ifPresentOrElse(
            rows ->
                grid.show(
                    rows,
                    shown instanceof Moment.Deployed
                        ? "No rows yet. Simulate to fill it."
                        : "No rows at this moment."),
            () -> grid.say(contents.note()));
    caption.setText(
        contents
            .chosen()
            .filter(_ -> contents.rows().isPresent())
            .map(chosen -> chosen.title() + " · " + contents.note() + " · " + shown.description())
            .orElse(""));
  }

  private static Node rowOf(Contents.Listed relation) {
    return Widgets.row(
        Labels.icon(relation.kind()).create(),
        Widgets.label(relation.title()),
        Widgets.label(relation.schema(), "caption"));
  }
}
