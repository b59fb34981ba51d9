package dev.freshet.designer.shell;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Layout;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.SettingsFile;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.inspector.CommitField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The form for freshet.yaml: the name, the defaults and the variables, in each environment. */
final class SettingsPage extends ScrollPane {
  private static final String ALL = "All environments";

  private record Field(String key, String caption, Function<Settings, String> value) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field("name", "Name", Settings::name),
          new Field("database", "Database", Settings::database),
          new Field("schema", "Schema", Settings::schema),
          new Field("role", "Deploying role", Settings::role),
          new Field("timezone", "Time zone", settings -> settings.timezone().getId()));

  private final Document document;
  private final ComboBox<String> environment = new ComboBox<>();
  private final Button deleteEnvironment =
      Widgets.iconButton(
          "delete-environment",
          Feather.TRASH_2,
          "Delete this environment",
          () -> edit("delete an environment", SettingsFile::withoutEnvironment));
  private final Map<Field, CommitField> fields = new LinkedHashMap<>();
  private final Map<String, CommitField> values = new LinkedHashMap<>();
  private final GridPane variables = grid();
  private final Label problem = Widgets.paragraph("", "callout", "error");
  private final VBox form;
  private List<Object> listed = List.of();

  SettingsPage(Document document) {
    this.document = document;
    setId("settings-page");
    getStyleClass().add("fields");
    setFitToWidth(true);
    environment.setId("environment");
    environment.setAccessibleText("Environment");
    environment.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(environment, Priority.ALWAYS);
    GridPane defaults = grid();
    for (Field field : FIELDS) {
      CommitField input =
          input(
              "setting-" + field.key(),
              field.caption(),
              typed -> edit("set the " + field.key(), file -> file.withValue(field.key(), typed)));
      fields.put(field, input);
      defaults.addRow(defaults.getRowCount(), Widgets.label(field.caption(), "muted"), input);
    }
    form =
        new VBox(
            8,
            Widgets.row(environment, deleteEnvironment),
            adder(
                "new-environment",
                "Add an environment, such as prod",
                name -> {
                  if (edit("add the environment " + name, file -> file.withEnvironment(name))) {
                    environment.setValue(name);
                  }
                }),
            Widgets.heading("Defaults"),
            defaults,
            Widgets.heading("Variables"),
            variables,
            adder(
                "new-variable",
                "Add a variable, for {{ name }} in the SQL",
                name -> {
                  if (values.containsKey(name)
                      || edit("add the variable " + name, file -> file.withVariable(name, ""))) {
                    requireNonNull(values.get(name)).requestFocus();
                  }
                }));
    setContent(new VBox(8, problem, form));
    environment.valueProperty().subscribe(this::refresh);
    document
        .snapshot()
        .map(files -> files.text(Snapshot.SETTINGS))
        .when(sceneProperty().isNotNull())
        .subscribe((_, _) -> refresh());
    refresh();
  }

  private SettingsFile file() {
    String chosen = environment.getValue();
    return new SettingsFile(
        document.workspace().text(Snapshot.SETTINGS),
        chosen == null || chosen.equals(ALL) ? null : chosen);
  }

  private boolean edit(String label, Function<SettingsFile, String> change) {
    Workspace workspace = document.workspace();
    return document.edit(
        label,
        () -> {
          Design before = document.current();
          workspace.replace(label, Snapshot.SETTINGS, change.apply(file()));
          Design after = document.current();
          if (!before.settings().scope().equals(after.settings().scope())) {
            workspace.arrange(label, layout -> following(layout, before, after));
          }
        });
  }

  /** The layout knows objects by their full names, which change with the default database. */
  private static Layout following(Layout layout, Design before, Design after) {
    Layout moved = layout;
    for (DesignObject old : before.objects()) {
      Span place = before.inFile(old.span());
      Optional<DesignObject> now =
          after
              .objectAt(place.source().name(), place.start())
              .filter(found -> found.name().equals(old.name()) && !found.id().equals(old.id()));
      moved = now.isPresent() ? moved.renamed(old.id().key(), now.get().id().key()) : moved;
    }
    return moved;
  }

  private void refresh() {
    try {
      show(new SettingsFile(file().text(), null).settings());
      Widgets.show(problem, false);
    } catch (InputException invalid) {
      problem.setText(
          "Mend freshet.yaml first. " + invalid.diagnostic().map(Labels::problem).orElse(""));
      Widgets.show(problem, true);
    }
    form.setDisable(problem.isVisible());
  }

  private void show(Settings common) {
    List<String> choices = Stream.concat(Stream.of(ALL), common.environments().stream()).toList();
    if (!choices.equals(environment.getItems())) {
      String chosen = environment.getValue();
      environment.setValue(ALL);
      environment.getItems().setAll(choices);
      environment.setValue(chosen != null && choices.contains(chosen) ? chosen : ALL);
    }
    SettingsFile file = file();
    boolean inherits = file.environment() != null;
    deleteEnvironment.setDisable(!inherits);
    Settings inherited = inherits ? common : new SettingsFile("", null).settings();
    fields.forEach((field, input) -> {
      input.show(file.value(field.key()).orElse(""));
      input.setPromptText(field.value().apply(inherited));
    });
    Map<String, String> own = file.variables();
    List<String> names =
        Stream.concat(inherited.variables().keySet().stream(), own.keySet().stream())
            .distinct()
            .toList();
    if (!listed.equals(List.of(names, inherits))) {
      listed = List.of(names, inherits);
      listVariables(names, inherits);
    }
    values.forEach((name, input) -> {
      input.show(own.getOrDefault(name, ""));
      input.setPromptText(inherited.variables().getOrDefault(name, ""));
    });
  }

  private void listVariables(List<String> names, boolean inherits) {
    values.clear();
    variables.getChildren().clear();
    for (String name : names) {
      CommitField input =
          input(
              "variable-" + name,
              "Value of " + name,
              typed ->
                  edit(
                      "set the variable " + name,
                      file ->
                          inherits && typed.isEmpty()
                              ? file.withoutVariable(name)
                              : file.withVariable(name, typed)));
      values.put(name, input);
      variables.addRow(
          values.size() - 1,
          Widgets.spellOutWhenCut(Widgets.label(name, "muted")),
          input,
          Widgets.iconButton(
              "remove-variable-" + name,
              Feather.X,
              inherits ? "Inherit " + name : "Remove " + name,
              () -> edit("remove the variable " + name, file -> file.withoutVariable(name))));
    }
  }

  private static Node adder(String id, String prompt, Consumer<String> add) {
    CommitField field = input(id, prompt, typed -> add.accept(typed.strip()));
    field.setPromptText(prompt);
    return field;
  }

  private static CommitField input(String id, String spoken, Consumer<String> commit) {
    var input = new CommitField(commit);
    input.setId(id);
    input.setAccessibleText(spoken);
    GridPane.setHgrow(input, Priority.ALWAYS);
    return input;
  }

  private static GridPane grid() {
    var grid = new GridPane(8, 6);
    grid.getColumnConstraints().add(new ColumnConstraints(110, 130, 260));
    return grid;
  }
}
