package dev.freshet.designer.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.data.Grid;
import dev.freshet.designer.data.GridView;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.editor.DiffView;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.compare.PairedRows;
import dev.freshet.scenario.compare.RunComparison;
import dev.freshet.store.CheckResult;
import dev.freshet.store.StoredRun;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.controlsfx.control.SegmentedButton;

/** Two runs side by side. Choosing a table shows the rows in which they differ. */
final class ComparisonView extends BorderPane {
  private final GridView rows = new GridView("compared-rows", false);
  private final Label table = Widgets.label("", "strong");

  /** The consumer is given two other runs to compare. */
  ComparisonView(
      RunComparison comparison,
      List<StoredRun> runs,
      BiConsumer<StoredRun, StoredRun> compare,
      Runnable back) {
    setId("comparison");
    setMinHeight(0);
    String first = titleOf(comparison.first());
    String second = titleOf(comparison.second());
    var lines =
        Widgets.styled(
            new ListView<>(FXCollections.observableList(comparison.lines())), "happenings");
    lines.setId("compared-lines");
    lines.setFixedCellSize(24);
    lines.setAccessibleText(first + " beside " + second);
    lines.setCellFactory(_ -> Widgets.cell(ComparisonView::rowOf, _ -> {}));
    lines
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, line) ->
            comparison.tables().stream()
                .filter(difference ->
                    line != null && difference.table().toString().equals(line.subject()))
                .findFirst()
                .ifPresentOrElse(
                    difference -> {
                      table.setText(
                          Subjects.title(difference.table().toString())
                              + ": "
                              + difference.summary());
                      rows.show(gridOf(difference, comparison), "");
                    },
                    () -> {
                      table.setText("");
                      rows.say("Choose a table that differs to see its rows.");
                    }));
    rows.say("The final tables have the same rows.");
    comparison.lines().stream()
        .filter(line ->
            comparison.tables().stream()
                .anyMatch(difference -> difference.table().toString().equals(line.subject())))
        .findFirst()
        .ifPresent(lines.getSelectionModel()::select);
    HBox header =
        Widgets.row(
            Widgets.styled(Widgets.link("close-comparison", "Back to the runs", back), "measure"),
            picker(
                "compare-first",
                comparison.first(),
                runs,
                run -> compare.accept(run, comparison.second())),
            picker(
                "compare-second",
                comparison.second(),
                runs,
                run -> compare.accept(comparison.first(), run)));
    var left = new BorderPane(lines);
    left.setTop(Widgets.styled(header, "list-header"));
    setLeft(Widgets.styled(left, "measures"));
    var showRows = new ToggleButton("Rows");
    var showEdits = new ToggleButton("SQL");
    showEdits.setId("compare-sql");
    showRows.setSelected(true);
    var views = new SegmentedButton(showRows, showEdits);
    views.setMinWidth(USE_PREF_SIZE);
    Widgets.keepOneSelected(views.getToggleGroup());
    var edits =
        new DiffView("compared-sql", "The two runs had the same SQL, settings and scenario.");
    edits.getItems().setAll(comparison.edits());
    var right = new BorderPane();
    right.setTop(Widgets.styled(Widgets.row(views, table), "list-header"));
    right.centerProperty().bind(showEdits.selectedProperty().map(chosen -> chosen ? edits : rows));
    table.visibleProperty().bind(showRows.selectedProperty());
    setCenter(right);
  }

  private static Node picker(
      String id, StoredRun chosen, List<StoredRun> runs, Consumer<StoredRun> choose) {
    var menu = Widgets.styled(new MenuButton(titleOf(chosen)), "flat", "run-picker");
    menu.setId(id);
    menu.setMnemonicParsing(false);
    runs.forEach(run ->
        menu.getItems()
            .add(
                new Command(id + "-" + run.number(), Labels.run(run), () -> choose.accept(run))
                    .menuItem()));
    return menu;
  }

  private static String titleOf(StoredRun run) {
    return requireNonNullElse(run.name(), "Run " + run.number());
  }

  private static Node rowOf(RunComparison.Line line) {
    return Widgets.row(
        Widgets.label(
            line.measure()
                + (line.subject().isEmpty() ? "" : " · " + Subjects.title(line.subject())),
            "measure"),
        Widgets.label(line.first(), "measured"),
        Widgets.label(line.second(), "measured"),
        Widgets.label(line.differs() ? "differs" : "", "outdated", "small"));
  }

  private static Grid gridOf(PairedRows table, RunComparison comparison) {
    return Grid.of(
        CheckResult.failed(
            "",
            "",
            table.columns(),
            table.pairs().stream()
                .map(pair ->
                    new CheckResult.Evidence(
                        pair.note(
                            "only in " + titleOf(comparison.first()),
                            "only in " + titleOf(comparison.second()),
                            "changed"),
                        pair.cells()))
                .toList()));
  }
}
