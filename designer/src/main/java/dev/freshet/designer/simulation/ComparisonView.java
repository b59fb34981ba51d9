package dev.freshet.designer.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.designer.data.Grid;
import dev.freshet.designer.data.GridView;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.RunComparison;
import dev.freshet.store.CheckResult;
import dev.freshet.store.StoredRun;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** Two runs side by side. Choosing a table shows the rows in which they differ. */
final class ComparisonView extends BorderPane {
  private final GridView rows = new GridView("compared-rows", false);
  private final Label table = Widgets.label("", "strong", "list-header");

  ComparisonView(RunComparison comparison, Runnable back) {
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
                          "Rows of "
                              + Subjects.title(difference.table().toString())
                              + " that differ");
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
            Widgets.label(first, "strong", "measured"),
            Widgets.label(second, "strong", "measured"));
    var left = new BorderPane(lines);
    left.setTop(Widgets.styled(header, "list-header"));
    setLeft(Widgets.styled(left, "measures"));
    setCenter(new BorderPane(rows, table, null, null, null));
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

  private static Grid gridOf(Difference difference, RunComparison comparison) {
    return Grid.of(
        CheckResult.failed(
            "",
            "",
            difference.columns(),
            difference.rows().stream()
                .map(row ->
                    new CheckResult.Evidence(
                        "only in "
                            + titleOf(
                                row.note().equals("missing")
                                    ? comparison.first()
                                    : comparison.second()),
                        row.values()))
                .toList()));
  }
}
