package dev.freshet.designer.cost;

import dev.freshet.account.cost.CostModel;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.ProgressButton;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.scenario.appraise.Figures;
import dev.freshet.tuning.Alternative;
import dev.freshet.tuning.Choices;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What to try, a plot of lag against cost, and a button to adopt each choice. */
final class WhatIfSheet extends VBox {
  private final WhatIfRunner whatIfRunner;
  private final WindowServices services;
  private final Runnable afterApplying;
  private final ComboBox<ObjectId> subject = new ComboBox<>();
  private final TextField starts = new TextField();
  private final TextField compute = new TextField();
  private final FigureTable<Alternative> table = new FigureTable<>("alternatives", "");
  private final TradeOffPlot plot = new TradeOffPlot(this::pick);
  private final Label changes = Widgets.paragraph("");
  private final Label basis = Widgets.paragraph("", "muted", "small");

  private WhatIfSheet(
      WhatIfRunner whatIfRunner,
      WindowServices services,
      List<ObjectId> subjects,
      Runnable afterApplying) {
    super(10);
    this.whatIfRunner = whatIfRunner;
    this.services = services;
    this.afterApplying = afterApplying;
    setPrefSize(
        Math.min(1180, services.overlay().getWidth() - 120),
        Math.min(560, services.overlay().getHeight() - 190));
    subject.getItems().setAll(subjects);
    subject.setButtonCell(nameCell());
    subject.setCellFactory(_ -> nameCell());
    addColumns();
    table.getSelectionModel().selectedItemProperty().subscribe(plot::mark);
    changes.setId("what-if-changes");
    changes
        .textProperty()
        .bind(
            table
                .getSelectionModel()
                .selectedItemProperty()
                .map(WhatIfSheet::changesOf)
                .orElse("Select a choice to see all that it changes."));
    var body = new GridPane(14, 0);
    for (double percent : new double[] {42, 58}) {
      var column = new ColumnConstraints();
      column.setPercentWidth(percent);
      body.getColumnConstraints().add(column);
    }
    body.addRow(0, plot, table);
    GridPane.setVgrow(table, Priority.ALWAYS);
    setVgrow(body, Priority.ALWAYS);
    // With room kept for the words, the table does not move under a click.
    var explanation = new VBox(changes);
    explanation
        .minHeightProperty()
        .bind(changes.heightProperty().map(height -> Math.max(36, height.doubleValue())));
    getChildren().addAll(form(), body, explanation, basis);
  }

  /**
   * Opens on the latest result if it is still valid, and otherwise runs the default choices at
   * once.
   */
  static void show(WhatIfRunner whatIfRunner, WindowServices services, Runnable afterApplying) {
    List<ObjectId> subjects = whatIfRunner.subjects();
    if (subjects.isEmpty()) {
      services
          .notices()
          .refuse("There is nothing to vary. Add a task with a schedule, or a dynamic table.");
      return;
    }
    services
        .notices()
        .attempt(() -> {
          Choices choices =
              whatIfRunner
                  .latest()
                  .getValue()
                  .map(WhatIfRunner.Weighed::choices)
                  .filter(last -> subjects.contains(last.subject()))
                  .orElseGet(() -> whatIfRunner.usual(subjects.getFirst()));
          whatIfRunner.weigh(choices);
          var sheet = new WhatIfSheet(whatIfRunner, services, subjects, afterApplying);
          services
              .overlay()
              .showSheet("what-if-sheet", "What if · scenario " + whatIfRunner.scenario(), sheet);
          sheet.open(choices);
        });
  }

  private void open(Choices choices) {
    subject.setValue(choices.subject());
    fill(choices);
    subject
        .valueProperty()
        .subscribe((_, chosen) -> {
          services.notices().attempt(() -> fill(whatIfRunner.usual(chosen)));
          weigh();
        });
    ObservableValue<Boolean> open = sceneProperty().isNotNull();
    whatIfRunner.latest().when(open).subscribe(this::showResult);
    sceneProperty().subscribe(whatIfRunner::cancel);
    table.requestFocus();
  }

  private static ListCell<ObjectId> nameCell() {
    return new ListCell<>() {
      @Override
      protected void updateItem(@Nullable ObjectId item, boolean empty) {
        super.updateItem(item, empty);
        setText(empty || item == null ? null : Labels.name(item));
      }
    };
  }

  private Node form() {
    starts.setOnAction(_ -> weigh());
    compute.setOnAction(_ -> weigh());
    var button =
        new ProgressButton(
            Widgets.button("weigh", "Compare", this::weigh, "accent"),
            Widgets.button("cancel-weighing", "Cancel", whatIfRunner::cancel),
            whatIfRunner.running(),
            whatIfRunner::progress);
    HBox form =
        Widgets.row(
            field("what-if-subject", "Vary", subject),
            field("what-if-schedules", "Schedules", starts),
            field("what-if-sizes", "Sizes", compute),
            button);
    form.setAlignment(Pos.BOTTOM_LEFT);
    return form;
  }

  private static Node field(String id, String caption, Control control) {
    Label label = Widgets.label(caption, "caption");
    label.setLabelFor(control);
    control.setId(id);
    var box = new VBox(3, label, control);
    HBox.setHgrow(box, control instanceof TextField ? Priority.ALWAYS : Priority.NEVER);
    return box;
  }

  private void addColumns() {
    table
        .controls(28, this::mark)
        .words("Choice", 200, Alternative::label)
        .figure(
            "A month",
            78,
            Alternative::money,
            each -> each.appraisal() == null ? "" : Figures.money(each.money()))
        .figure(
            "95% lag",
            72,
            Alternative::lagMillis,
            each -> each.lag() == null ? "" : Figures.time(each.lagMillis()))
        .words("Trouble", 200, each -> String.join("; ", each.troubles()))
        .controls(72, this::applyButton);
  }

  private static String changesOf(Alternative alternative) {
    return alternative.label()
        + ": "
        + (alternative.appraisal() == null
            ? "It cannot run."
            : alternative.changes().isEmpty()
                ? "Changes nothing."
                : String.join(" ", alternative.changes()));
  }

  private Node mark(Alternative alternative) {
    if (alternative.isBestAmong(table.getItems())) {
      return Widgets.styled(new FontIcon(Feather.CHECK), "holds");
    }
    return alternative.troubles().isEmpty()
        ? new Region()
        : Widgets.severityIcon(Diagnostic.Severity.WARNING);
  }

  private Node applyButton(Alternative alternative) {
    Tuning tuning = alternative.tuning();
    if (tuning == null || alternative.appraisal() == null) {
      return new Region();
    }
    Button apply =
        Widgets.button(
            "apply-" + alternative.label().replaceAll("\\W+", "-").toLowerCase(Locale.ROOT),
            "Apply",
            () -> apply(tuning, changesOf(alternative)),
            "flat");
    apply.setTooltip(Widgets.wrappingTooltip());
    apply.getTooltip().setText(changesOf(alternative));
    apply.setAccessibleText("Apply " + alternative.label());
    return apply;
  }

  private void apply(Tuning tuning, String words) {
    if (whatIfRunner.apply(tuning)) {
      services.overlay().close();
      afterApplying.run();
      services.notices().tell("Applied " + words);
    }
  }

  private void fill(Choices choices) {
    starts.setText(choices.starts());
    compute.setText(choices.compute());
  }

  private void weigh() {
    services.notices().dismissRefusal();
    services
        .notices()
        .attempt(() ->
            whatIfRunner.weigh(
                whatIfRunner
                    .usual(subject.getValue())
                    .withStarts(starts.getText())
                    .withCompute(compute.getText())));
  }

  private void pick(Alternative alternative) {
    table.getSelectionModel().select(alternative);
    table.scrollTo(alternative);
  }

  private void showResult(Optional<WhatIfRunner.Weighed> result) {
    List<Alternative> all = result.map(WhatIfRunner.Weighed::alternatives).orElse(List.of());
    CostModel costs =
        result.map(weighed -> weighed.design().settings().costs()).orElse(CostModel.USUAL);
    table.getItems().setAll(all);
    plot.show(all, costs.currency());
    basis.setText(
        all.isEmpty()
            ? ""
            : "Ticked: nothing that works is both cheaper and sooner. "
                + Alternative.basis(all, costs));
  }
}
