package dev.freshet.designer.assist;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.merge.MergeLookup;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.merge.MergeOptions.Deletes;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** The MERGE builder: choices on the left, and on the right the SQL that they give. */
final class MergeSheet {
  private static final double CHOICES_WIDTH = 460;
  private static final String ANY_ROW = "";

  private final MergeDraft draft;
  private final GridPane mapping = new GridPane(10, 6);
  private final SqlEditor sql = Widgets.styled(new SqlEditor("merge-sql"), "boxed");
  private final Label problem = Widgets.paragraph("", "callout", "warning");
  private final CheckBox deduplicate = new CheckBox("Take one row for each key");
  private final ComboBox<String> latestBy = new ComboBox<>();
  private final SegmentedButton deletes = new SegmentedButton();
  private final ComboBox<Optional<ObjectId>> lookup = new ComboBox<>();
  private final TextField joinCondition = new TextField();
  private final Label lookupColumns = Widgets.spellOutWhenCut(Widgets.label("", "muted", "small"));
  private final ComboBox<Optional<String>> businessTime = new ComboBox<>();
  private boolean filling;
  private final Button apply;

  private MergeSheet(MergeDraft draft, Runnable write) {
    this.draft = draft;
    this.apply = Widgets.button("merge-apply", "Write the body", write, "accent");
  }

  static void open(ObjectId task, Document document, WindowServices services) {
    services
        .notices()
        .attempt(() -> {
          var draft = new MergeDraft(document.current(), task);
          Overlay overlay = services.overlay();
          var sheet =
              new MergeSheet(
                  draft,
                  () ->
                      document
                          .perform(gestures ->
                              gestures.writeMerge(
                                  task, draft.stream(), draft.target(), draft.options()))
                          .ifPresent(_ -> overlay.close()));
          HBox content = sheet.content();
          content.setPrefSize(
              Math.min(1200, overlay.getWidth() - 120), Math.min(640, overlay.getHeight() - 170));
          overlay.showSheet(
              "merge-sheet", "Build the MERGE of " + Labels.name(task), content, sheet.apply);
        });
  }

  private HBox content() {
    var columns = new ScrollPane(mapping);
    columns.setFitToWidth(true);
    VBox.setVgrow(columns, Priority.ALWAYS);
    var choices =
        new VBox(
            10,
            ends(),
            secondInput(),
            columns,
            pair(field("Keep", versions()), field("A deleted row", deletes())),
            timeAndKey(),
            duplicates());
    choices.setMinWidth(CHOICES_WIDTH);
    choices.setPrefWidth(CHOICES_WIDTH);
    sql.area().setEditable(false);
    problem.setId("merge-problem");
    problem.setMaxWidth(Double.MAX_VALUE);
    VBox.setVgrow(sql, Priority.ALWAYS);
    var result = new VBox(8, sql, problem);
    HBox.setHgrow(result, Priority.ALWAYS);
    showEnds();
    return new HBox(20, choices, result);
  }

  private Node ends() {
    return pair(
        field(
            "From stream",
            chooser(
                "merge-stream",
                draft.streams(),
                draft.stream(),
                stream -> draft.choose(stream, draft.target()))),
        field(
            "Into table",
            chooser(
                "merge-target",
                draft.targets(),
                draft.target(),
                target -> draft.choose(draft.stream(), target))));
  }

  private Node secondInput() {
    lookup.setId("merge-lookup");
    lookup.setPrefWidth(180);
    lookup.setConverter(naming(relation -> relation.map(Labels::name).orElse("nothing")));
    lookup
        .valueProperty()
        .subscribe((_, relation) -> choose(() -> draft.setLookup(relation.orElse(null))));
    joinCondition.setId("merge-join-on");
    joinCondition.setPrefWidth(270);
    joinCondition
        .textProperty()
        .subscribe((_, sql) -> {
          if (!filling) {
            change(() -> draft.setJoinCondition(sql));
          }
        });
    return new VBox(
        3, pair(field("Join to it", lookup), field("On", joinCondition)), lookupColumns);
  }

  private Node timeAndKey() {
    businessTime.setId("merge-business-time");
    businessTime.setConverter(
        naming(column -> column.map(Labels::name).orElse("the time of loading")));
    businessTime
        .valueProperty()
        .subscribe((_, column) -> choose(() -> draft.setBusinessTime(column.orElse(null))));
    var surrogate = new TextField(draft.surrogateKey());
    surrogate.setId("merge-surrogate-key");
    surrogate.setPromptText("none, or a column's name");
    surrogate.textProperty().subscribe((_, name) -> choose(() -> draft.setSurrogateKey(name)));
    return pair(field("A version starts at", businessTime), field("Surrogate key", surrogate));
  }

  /** For a choice that changes what the columns show. */
  private void choose(Runnable choice) {
    if (!filling) {
      choice.run();
      showColumns();
    }
  }

  private ComboBox<ObjectId> chooser(
      String id, List<ObjectId> items, ObjectId chosen, Consumer<ObjectId> choose) {
    var box = new ComboBox<ObjectId>();
    box.setId(id);
    box.setConverter(naming(Labels::name));
    box.getItems().setAll(items);
    box.setValue(chosen);
    box.setOnAction(_ -> {
      choose.accept(box.getValue());
      showEnds();
    });
    return box;
  }

  private SegmentedButton versions() {
    boolean history = draft.options().history();
    var versions =
        new SegmentedButton(
            option("merge-latest", "Latest", !history, () -> draft.setHistory(false)),
            option("merge-history", "History (SCD 2)", history, () -> draft.setHistory(true)));
    Widgets.keepOneSelected(versions.getToggleGroup());
    return versions;
  }

  private SegmentedButton deletes() {
    Map<Deletes, String> titles =
        Map.of(Deletes.HARD, "Goes", Deletes.SOFT, "Is flagged", Deletes.IGNORE, "Stays");
    for (Deletes effect : Deletes.values()) {
      deletes
          .getButtons()
          .add(
              option(
                  "merge-" + Widgets.styleOf(effect),
                  requireNonNull(titles.get(effect)),
                  draft.options().deletes() == effect,
                  () -> draft.setDeletes(effect)));
    }
    Widgets.keepOneSelected(deletes.getToggleGroup());
    return deletes;
  }

  private Node duplicates() {
    deduplicate.setId("merge-deduplicate");
    deduplicate.setMinWidth(Control.USE_PREF_SIZE);
    deduplicate.setOnAction(_ -> change(() -> draft.setDeduplicate(deduplicate.isSelected())));
    latestBy.setId("merge-latest-by");
    latestBy.setAccessibleText("Which row of a key wins");
    latestBy.setConverter(
        naming(column ->
            column.equals(ANY_ROW) ? "any of them" : "the highest " + Labels.name(column)));
    latestBy.setOnAction(_ ->
        change(() ->
            draft.setLatestBy(
                Optional.ofNullable(latestBy.getValue())
                    .filter(column -> !column.equals(ANY_ROW))
                    .orElse(null))));
    latestBy.disableProperty().bind(deduplicate.selectedProperty().not());
    latestBy.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(latestBy, Priority.ALWAYS);
    return Widgets.row(deduplicate, latestBy);
  }

  /**
   * A standard stream can always return a key twice, and an append-only stream never returns a
   * delete.
   */
  private void showEnds() {
    deletes.setDisable(draft.isAppendOnly());
    deduplicate.setDisable(!draft.isAppendOnly());
    deduplicate.setSelected(!draft.isAppendOnly() || draft.options().deduplicate());
    latestBy
        .getItems()
        .setAll(Stream.concat(Stream.of(ANY_ROW), draft.streamColumns().stream()).toList());
    latestBy.setValue(ANY_ROW);
    filling = true;
    lookup.getItems().setAll(orNone(draft.lookups()));
    lookup.setValue(Optional.ofNullable(draft.options().lookup()).map(MergeLookup::relation));
    businessTime.getItems().setAll(orNone(draft.timeColumns()));
    businessTime.setValue(Optional.ofNullable(draft.options().businessTime()));
    filling = false;
    showColumns();
  }

  private static <T> List<Optional<T>> orNone(List<T> choices) {
    return Stream.concat(Stream.of(Optional.<T>empty()), choices.stream().map(Optional::of))
        .toList();
  }

  private void showColumns() {
    MergeOptions options = draft.options();
    filling = true;
    joinCondition.setText(options.lookup() == null ? "" : options.lookup().condition());
    filling = false;
    joinCondition.setDisable(options.lookup() == null);
    lookupColumns.setText(
        draft.lookupColumns().stream().map(Scope::spell).collect(joining(", ", "It brings ", ".")));
    Widgets.show(lookupColumns, options.lookup() != null);
    businessTime.setDisable(!options.history());
    mapping.getChildren().clear();
    mapping.addRow(
        0,
        Widgets.label("Key", "caption"),
        Widgets.label("Column", "caption"),
        Widgets.label("Gets", "caption"));
    if (options.history()) {
      mapping.addRow(0, Widgets.label("Tracked", "caption"));
    }
    for (String column : draft.columns()) {
      String name = Labels.name(column);
      var key = new CheckBox();
      key.setId("merge-key-" + name);
      key.setAccessibleText(name + " is part of the key");
      key.setSelected(draft.isKey(column));
      key.setOnAction(_ -> change(() -> draft.setKey(column, key.isSelected())));
      var value = new TextField(draft.valueOf(column));
      value.setId("merge-value-" + name);
      value.setAccessibleText("Value of " + name);
      value.setPromptText("left out");
      value.textProperty().subscribe(() -> change(() -> draft.setValue(column, value.getText())));
      GridPane.setHgrow(value, Priority.ALWAYS);
      mapping.addRow(mapping.getRowCount(), key, Widgets.label(name), value);
      if (options.history()) {
        mapping.addRow(mapping.getRowCount() - 1, tracking(column, key));
      }
    }
    showSql();
  }

  private CheckBox tracking(String column, CheckBox isKey) {
    var tracked = new CheckBox();
    tracked.setId("merge-tracked-" + Labels.name(column));
    tracked.setAccessibleText("A change of " + Labels.name(column) + " starts a version");
    tracked.setTooltip(
        new Tooltip("A change starts a new version. Otherwise it overwrites the current one."));
    tracked.setSelected(draft.isTracked(column));
    tracked.visibleProperty().bind(isKey.selectedProperty().not());
    tracked.setOnAction(_ -> change(() -> draft.setTracked(column, tracked.isSelected())));
    return tracked;
  }

  private void change(Runnable choice) {
    choice.run();
    showSql();
  }

  private void showSql() {
    try {
      if (sql.text().isEmpty()) {
        sql.load(draft.sql());
      } else {
        sql.update(draft.sql());
      }
      problem.setText("");
    } catch (InputException missing) {
      problem.setText(missing.getMessage());
    }
    Widgets.show(problem, !problem.getText().isEmpty());
    apply.setDisable(problem.isVisible());
  }

  private ToggleButton option(String id, String title, boolean chosen, Runnable choose) {
    var button = new ToggleButton(title);
    button.setId(id);
    button.setSelected(chosen);
    button.setOnAction(_ -> {
      choose.run();
      showColumns();
    });
    return button;
  }

  private static VBox field(String caption, Control control) {
    Label label = Widgets.label(caption, "caption");
    label.setLabelFor(control);
    control.setMaxWidth(Double.MAX_VALUE);
    var field = new VBox(3, label, control);
    HBox.setHgrow(field, Priority.ALWAYS);
    return field;
  }

  private static HBox pair(Node left, Node right) {
    return new HBox(12, left, right);
  }

  private static <T> StringConverter<T> naming(Function<T, String> name) {
    return new StringConverter<>() {
      @Override
      public String toString(@Nullable T item) {
        return item == null ? "" : name.apply(item);
      }

      @Override
      public T fromString(String text) {
        throw new UnsupportedOperationException("these boxes are not editable");
      }
    };
  }
}
