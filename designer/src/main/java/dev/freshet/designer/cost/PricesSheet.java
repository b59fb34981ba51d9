package dev.freshet.designer.cost;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Rate;
import dev.freshet.design.CostSettings;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.text.TextEdit;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.inspector.CommitField;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.tuning.Calibration;
import dev.freshet.tuning.RealRuns;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** A form for the prices and the duration model in freshet.yaml. Each field is an edit to undo. */
final class PricesSheet extends VBox {
  private static final int COLUMNS = 4;

  private final Document document;
  private final WindowServices services;
  private final Scenarios scenarios;
  private final List<Consumer<CostModel>> refreshers = new ArrayList<>();
  private final FlowPane factors = new FlowPane(14, 2);
  private final Label outcome =
      Widgets.paragraph(
          "Each task gets the factor that makes its median run as long in the chosen scenario as in"
              + " the file, which needs the columns NAME, QUERY_START_TIME and COMPLETED_TIME.",
          "small");

  private PricesSheet(Document document, WindowServices services, Scenarios scenarios) {
    super(4);
    this.document = document;
    this.services = services;
    this.scenarios = scenarios;
    getStyleClass().add("prices");
    var currency =
        new CommitField(typed ->
            edit("set the currency", design -> CostSettings.setCurrency(design.snapshot(), typed)));
    refreshers.add(costs -> currency.show(costs.currency()));
    List<Node> prices = new ArrayList<>(List.of(field("currency", "Currency", currency)));
    prices.addAll(fields(Rate.Section.PRICES));
    refreshers.add(this::showFactors);
    outcome.setId("calibration-outcome");
    var fitted = Widgets.styled(new ScrollPane(new VBox(4, factors, outcome)), "factors");
    fitted.setFitToWidth(true);
    getChildren()
        .addAll(
            Widgets.paragraph(
                "These are kept in freshet.yaml, and apply from the next run. An empty field has"
                    + " the usual value.",
                "muted"),
            Widgets.heading("Prices"),
            grid(prices),
            Widgets.heading("Durations"),
            grid(fields(Rate.Section.DURATIONS)),
            Widgets.heading("Calibration"),
            calibrator(),
            fitted);
    document
        .design()
        .when(sceneProperty().isNotNull())
        .subscribe(
            design -> refreshers.forEach(refresher -> refresher.accept(design.settings().costs())));
  }

  static void show(Document document, WindowServices services, Scenarios scenarios) {
    services
        .overlay()
        .showSheet(
            "prices-sheet", "Prices and durations", new PricesSheet(document, services, scenarios));
  }

  private List<Node> fields(Rate.Section section) {
    List<Node> fields = new ArrayList<>();
    for (Rate rate : section.rates()) {
      var input =
          new CommitField(typed ->
              edit(
                  "set " + rate.key(),
                  design -> CostSettings.setRate(design.snapshot(), rate, typed)));
      input.setPromptText(CostSettings.plain(rate.usual()));
      input.setTooltip(new Tooltip(section.key() + ": " + rate.key()));
      refreshers.add(costs ->
          input.show(costs.rates().containsKey(rate) ? CostSettings.plain(costs.get(rate)) : ""));
      fields.add(field("rate-" + Widgets.styleOf(rate), rate.caption(), input));
    }
    return fields;
  }

  private static Node field(String id, String caption, TextField input) {
    Label label = Widgets.label(caption, "caption");
    label.setLabelFor(input);
    input.setId(id);
    return new VBox(3, label, input);
  }

  private static Node grid(List<Node> fields) {
    var grid = Widgets.styled(new GridPane(), "form");
    var share = new ColumnConstraints();
    share.setPercentWidth(100.0 / COLUMNS);
    grid.getColumnConstraints().addAll(Collections.nCopies(COLUMNS, share));
    for (int i = 0; i < fields.size(); i++) {
      grid.add(fields.get(i), i % COLUMNS, i / COLUMNS);
    }
    return grid;
  }

  private Node calibrator() {
    var path = new TextField();
    path.setId("history-file");
    path.setPromptText("A CSV file of a real account's TASK_HISTORY");
    path.setAccessibleText(path.getPromptText());
    HBox.setHgrow(path, Priority.ALWAYS);
    Button calibrate =
        Widgets.button("calibrate", "Calibrate", () -> calibrate(path.getText().strip()));
    calibrate.disableProperty().bind(path.textProperty().map(String::isBlank));
    path.setOnAction(_ -> calibrate.fire());
    return Widgets.row(
        path, Widgets.button("browse-history", "Browse…", () -> browse(path)), calibrate);
  }

  private void browse(TextField path) {
    var chooser = new FileChooser();
    chooser.setTitle("A CSV file of TASK_HISTORY");
    File chosen = chooser.showOpenDialog(getScene().getWindow());
    if (chosen != null) {
      path.setText(chosen.getPath());
    }
  }

  private void calibrate(String typed) {
    Design design = document.current();
    services
        .notices()
        .attempt(() -> {
          var simulation = new Simulation(design, scenarios.file());
          Path file = resolve(typed);
          services
              .background()
              .<Runnable>run("Calibrating", () -> fit(design, simulation, file), Runnable::run)
              .whenOver(simulation::cancel);
        });
  }

  private Path resolve(String typed) {
    try {
      return document.workspace().root().resolve(typed);
    } catch (InvalidPathException invalid) {
      throw new InputException(typed + " is not the path of a file.", invalid);
    }
  }

  /** Returns the action that applies the result on the window's thread. */
  private Runnable fit(Design design, Simulation simulation, Path file) {
    try {
      Calibration calibration = Calibration.of(design, simulation, RealRuns.read(file));
      return () -> {
        edit("calibrate", calibration::edits);
        outcome.setText(
            "Fitted "
                + Widgets.count(calibration.fits().size(), "task")
                + ". "
                + Stream.concat(calibration.leftOut().stream(), calibration.rowsLeftOut().stream())
                    .collect(Collectors.joining(" ")));
      };
    } catch (DeploymentException refused) {
      return () ->
          outcome.setText("The design cannot be deployed. " + Labels.problem(refused.diagnostic()));
    } catch (InputException unusable) {
      return () -> outcome.setText(unusable.getMessage());
    }
  }

  private void showFactors(CostModel costs) {
    factors.getChildren().clear();
    for (DesignObject task : document.design().getValue().objects(ObjectKind.TASK)) {
      Double factor = costs.taskFactors().get(task.id().toString());
      if (factor != null) {
        String name = Labels.name(task.id());
        Runnable forget =
            () ->
                edit(
                    "forget the factor of " + name,
                    design ->
                        CostSettings.setFactors(design, Collections.singletonMap(task.id(), null)));
        HBox row =
            Widgets.row(
                Widgets.label(name + " × " + CostSettings.plain(factor), "factor"),
                Widgets.iconButton(
                    "forget-" + name, Feather.X, "Forget the factor of " + name, forget));
        row.setSpacing(0);
        factors.getChildren().add(row);
      }
    }
  }

  private void edit(String label, Function<Design, List<TextEdit>> edits) {
    document.edit(
        label, () -> document.workspace().perform(label, edits.apply(document.current())));
  }
}
