package dev.freshet.designer.data;

import dev.freshet.catalog.ObjectId;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Data tab: any table, stream or view, at the moment that the window shows. */
public final class DataView extends BorderPane {
  private record Request(Moment moment, String id, String filter) {}

  private final ObservableValue<Moment> moment;
  private final Background background;
  private final ListView<Contents.Listed> relations = Widgets.styled(new ListView<>(), "side-list");
  private final GridView grid = new GridView("rows", true);
  private final Label caption = Widgets.label("", "muted", "small");
  private final FilterField relationFilter =
      new FilterField("filter-relations", "Filter the tables");
  private final FilterField rowFilter = new FilterField("filter-rows", "Filter the rows");
  private List<Contents.Listed> listed = List.of();
  private Optional<Contents.Listed> chosen = Optional.empty();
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
        .subscribe((_, picked) -> {
          if (picked != null && !filling) {
            open(picked.id());
            document.object(picked.id()).ifPresent(_ -> document.selection().select(picked.id()));
          }
        });
    relations.setPlaceholder(relationFilter.noMatch("Nothing"));
    relationFilter.textProperty().subscribe(this::list);
    relationFilter.setOnAction(_ -> relations.getSelectionModel().selectFirst());
    rowFilter.textProperty().subscribe(this::refresh);
    VBox.setVgrow(relations, Priority.ALWAYS);
    relations.setPrefHeight(0);
    setLeft(Widgets.styled(new VBox(relationFilter, relations), "filtered-list"));
    setCenter(
        new BorderPane(
            grid,
            null,
            null,
            Widgets.styled(
                Widgets.row(
                    rowFilter,
                    caption,
                    Widgets.spacer(),
                    grid.following(row -> follower.accept(chosen.orElseThrow().relation(), row)),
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
    if (!id.equals(wanted)) {
      wanted = id;
      rowFilter.clear();
    }
    refresh();
  }

  /**
   * Only one read runs at a time, so dragging the playhead skips the moments that it has already
   * passed.
   */
  private void refresh() {
    var request = new Request(moment.getValue(), wanted, rowFilter.getText());
    if (getScene() == null || request.equals(requested) || background.jobs().contains(reading)) {
      return;
    }
    requested = request;
    reading =
        background.run(
            "Reading rows",
            () -> Contents.read(request.moment(), request.id()).filtered(request.filter()),
            contents -> {
              show(contents, request.moment());
              refresh();
            });
  }

  private void list() {
    filling = true;
    List<Contents.Listed> matching =
        listed.stream().filter(relation -> relationFilter.accepts(relation.id())).toList();
    if (!matching.equals(List.copyOf(relations.getItems()))) {
      relations.getItems().setAll(matching);
    }
    relations.getSelectionModel().select(chosen.map(matching::indexOf).orElse(-1));
    filling = false;
  }

  private void show(Contents contents, Moment shown) {
    listed = contents.relations();
    chosen = contents.chosen();
    list();
    contents
        .rows()
        .ifPresentOrElse(
            rows ->
                grid.show(
                    rows,
                    rowFilter.isActive()
                        ? "No row matches the filter."
                        : shown instanceof Moment.Deployed
                            ? "No rows yet. Simulate to fill it."
                            : "No rows at this moment."),
            () -> grid.say(contents.note()));
    caption.setText(
        contents
            .chosen()
            .filter(_ -> contents.rows().isPresent())
            .map(relation ->
                relation.title() + " · " + contents.note() + " · " + shown.description())
            .orElse(""));
  }

  private static Node rowOf(Contents.Listed relation) {
    return Widgets.row(
        Labels.icon(relation.kind()).create(),
        Widgets.label(relation.title()),
        Widgets.label(relation.schema(), "caption"));
  }
}
