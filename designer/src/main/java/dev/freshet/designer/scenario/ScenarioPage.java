package dev.freshet.designer.scenario;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;

/** The inspector's page for the chosen scenario, as a form or as YAML. */
final class ScenarioPage extends VBox {
  private final Scenarios scenarios;
  private final ScenarioForm form;
  private final ScrollPane fields;
  private final YamlEditor yaml;
  private final ToggleButton formMode = new ToggleButton("Form");
  private final ToggleButton yamlMode = new ToggleButton("YAML");
  private final Label path = Widgets.label("", "muted", "small");
  private final Label problem = Widgets.paragraph("", "callout", "error");

  ScenarioPage(Scenarios scenarios) {
    this.scenarios = scenarios;
    form = new ScenarioForm(scenarios);
    yaml = new YamlEditor(scenarios::type);
    setId("scenario-page");
    formMode.setId("show-form");
    yamlMode.setId("show-yaml");
    problem.setId("scenario-problem");
    problem.setMaxWidth(Double.MAX_VALUE);
    var modes = new SegmentedButton(formMode, yamlMode);
    modes.setMinWidth(USE_PREF_SIZE);
    formMode.setSelected(true);
    Widgets.keepOneSelected(modes.getToggleGroup());
    fields = Widgets.styled(new ScrollPane(form), "fields");
    fields.setFitToWidth(true);
    var body = new StackPane(fields, yaml);
    body.setPrefHeight(0);
    fields.visibleProperty().bind(yamlMode.selectedProperty().not());
    yaml.visibleProperty().bind(yamlMode.selectedProperty());
    setVgrow(body, Priority.ALWAYS);
    setMargin(problem, new Insets(8, 14, 10, 14));
    getChildren()
        .addAll(
            Widgets.styled(Widgets.row(modes, Widgets.spacer(), path), "sql-header"),
            body,
            problem);
    scenarios.onChange(() -> {
      if (getScene() != null) {
        refresh();
      }
    });
  }

  void refresh() {
    path.setText(scenarios.path());
    yaml.show(scenarios.text());
    try {
      form.show(scenarios.file());
      Widgets.show(problem, false);
    } catch (InputException invalid) {
      problem.setText(
          invalid.diagnostic().map(found -> "Line " + found.span().line() + ": ").orElse("")
              + Scenarios.describe(invalid));
      Widgets.show(problem, true);
    }
    form.setDisable(problem.isVisible());
  }

  /** Shows the end of the form, where the stand-ins are. */
  void showLastPart() {
    formMode.setSelected(true);
    applyCss();
    layout();
    fields.setVvalue(fields.getVmax());
  }

  void showYaml(Span place) {
    yamlMode.setSelected(true);
    yaml.select(place.start(), place.end());
  }
}
