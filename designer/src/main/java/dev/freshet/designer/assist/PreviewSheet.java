package dev.freshet.designer.assist;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.history.Failure;
import dev.freshet.assist.KeptTest;
import dev.freshet.assist.Preview;
import dev.freshet.assist.Preview.Effect;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.designer.data.Grid;
import dev.freshet.designer.data.GridView;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Durations;
import dev.freshet.value.SqlType;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows what a task's body would insert, update and delete. */
final class PreviewSheet {
  private static final double ROW_HEIGHT = 24;

  /** The room that the summary, a table's title and its headings take. */
  private static final int ROWS_ROUND_A_TABLE = 5;

  private PreviewSheet() {}

  static void open(ObjectId task, Workbench workbench, Supplier<ScenarioFile> scenario) {
    WindowServices services = workbench.services();
    services
        .notices()
        .attempt(() -> {
          Design design = workbench.document().current();
          ScenarioFile file = scenario.get();
          services
              .background()
              .run(
                  "Previewing",
                  () -> Preview.of(design, file, task),
                  preview ->
                      preview.ifPresentOrElse(
                          found ->
                              show(
                                  found,
                                  task,
                                  file.name(),
                                  services.overlay(),
                                  () -> keep(design, file, task, workbench)),
                          () ->
                              services
                                  .notices()
                                  .refuse(
                                      Labels.name(task)
                                          + " never runs its body in the scenario "
                                          + file.name()
                                          + ". Check that something starts it, and that a feed or a"
                                          + " step gives its stream rows.")));
        });
  }

  private static void keep(
      Design design, ScenarioFile scenario, ObjectId task, Workbench workbench) {
    workbench.services().overlay().close();
    workbench
        .services()
        .background()
        .run(
            "Writing the test",
            () -> KeptTest.of(design, scenario, task),
            test -> {
              if (workbench.addFile(test)) {
                workbench
                    .services()
                    .notices()
                    .tell(
                        "Added "
                            + test.name()
                            + ". It fails from now on if the task leaves other rows.");
              }
            });
  }

  private static void show(
      Preview preview, ObjectId task, String scenario, Overlay overlay, Runnable keep) {
    String pending =
        preview.pending().entrySet().stream()
            .map(stream ->
                ", with "
                    + Widgets.count(stream.getValue(), "row")
                    + " pending in "
                    + Labels.name(stream.getKey()))
            .collect(joining());
    Label when =
        Widgets.paragraph(
            "This is its run "
                + Durations.format(preview.sinceStart().truncatedTo(ChronoUnit.SECONDS))
                + " into the scenario "
                + scenario
                + pending
                + ". Nothing was stored.",
            "muted");
    when.setId("preview-summary");
    var content = new VBox(10, when);
    Failure failure = preview.failure();
    if (failure != null) {
      Label error =
          Widgets.paragraph(
              (failure.place() == null ? "" : failure.place() + ": ")
                  + failure.message()
                  + (failure.hint() == null ? "" : " " + failure.hint()),
              "callout",
              failure.unsupported() ? "warning" : "error");
      error.setId("preview-failure");
      content.getChildren().add(error);
    } else if (preview.tables().isEmpty()) {
      content.getChildren().add(Widgets.paragraph("The body changes no row."));
    } else {
      preview.tables().forEach(table -> content.getChildren().add(section(table)));
      double wanted =
          preview.tables().stream()
              .mapToDouble(table -> ROW_HEIGHT * (table.rows().size() + ROWS_ROUND_A_TABLE))
              .sum();
      content.setPrefHeight(Math.min(wanted, overlay.getHeight() - 200));
    }
    content.setPrefWidth(Math.min(860, overlay.getWidth() - 120));
    overlay.showSheet(
        "preview-sheet",
        "What " + Labels.name(task) + " would do",
        content,
        preview.tables().isEmpty()
            ? new Button[0]
            : new Button[] {Widgets.button("keep-test", "Keep as a test", keep)});
  }

  private static Node section(Preview.TableChanges table) {
    Label counts =
        Widgets.label(
            "%s inserted, %s updated, %s deleted"
                .formatted(
                    table.count(Effect.INSERTED),
                    table.count(Effect.UPDATED),
                    table.count(Effect.DELETED)),
            "muted");
    counts.setId("preview-counts");
    var rows = new GridView("preview-rows", false);
    rows.show(
        new Grid(
            Stream.concat(
                    Stream.of(new Result.Heading("Change", SqlType.TEXT)), table.columns().stream())
                .toList(),
            table.rows().stream().map(PreviewSheet::row).toList(),
            table.zone()),
        "");
    var section =
        new VBox(6, Widgets.row(Widgets.label(Labels.name(table.table()), "strong"), counts), rows);
    VBox.setVgrow(rows, Priority.ALWAYS);
    VBox.setVgrow(section, Priority.ALWAYS);
    return section;
  }

  private static Grid.Row row(Preview.ChangedRow row) {
    List<@Nullable Object> values = new ArrayList<>(row.values());
    values.addFirst(
        switch (row.effect()) {
          case INSERTED -> "inserted";
          case BEFORE_UPDATE -> "was";
          case UPDATED -> "updated to";
          case DELETED -> "deleted";
        });
    return new Grid.Row(values.toArray());
  }
}
