package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.SettingType;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.InheritedSettings;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/**
 * Labelled fields in two columns, for one object. It is built once and then shows each new design,
 * so a field keeps the focus while its edit takes effect.
 */
final class Form extends GridPane {
  private final Document document;
  private final ObjectId id;
  private final List<Consumer<DesignObject>> refreshers = new ArrayList<>();
  private final Set<Setting> offered = EnumSet.noneOf(Setting.class);
  private int cells;

  Form(Document document, ObjectId id) {
    this.document = document;
    this.id = id;
    getStyleClass().add("form");
    var half = new ColumnConstraints();
    half.setPercentWidth(50);
    getColumnConstraints().addAll(half, half);
  }

  Design design() {
    return document.design().getValue();
  }

  ObjectId id() {
    return id;
  }

  void refresh() {
    design()
        .find(id)
        .ifPresent(object -> refreshers.forEach(refresher -> refresher.accept(object)));
  }

  /** Registers an action to run with the object whenever the design changes. */
  void onRefresh(Consumer<DesignObject> refresher) {
    refreshers.add(refresher);
  }

  /** Makes an edit. If it is refused, the fields go back to what the design says. */
  void perform(Function<Gestures, GestureResult> gesture) {
    perform(gesture, () -> {});
  }

  void perform(Function<Gestures, GestureResult> gesture, Runnable afterwards) {
    document.prepare(
        gesture,
        result -> {
          document.perform(_ -> result);
          refresh();
          afterwards.run();
        });
  }

  /**
   * Finds something out about the design as it is now, off the window's thread if that takes long.
   */
  <T> void workOut(Function<Design, T> work, Consumer<T> use) {
    document.workOut(work, use);
  }

  /** Adds a control under a caption, in the next free cell. */
  void field(String controlId, String caption, Control control) {
    Label label = Widgets.label(caption, "caption");
    label.setLabelFor(control);
    control.setId(controlId);
    control.setMaxWidth(Double.MAX_VALUE);
    control.setMinWidth(0);
    add(new VBox(3, label, control), cells % 2, cells / 2);
    cells++;
  }

  /** Adds a field for each setting of a kind that has a caption, and no field here yet. */
  void remainingProperties(ObjectKind kind) {
    remainingProperties(kind, _ -> true);
  }

  void remainingProperties(ObjectKind kind, Predicate<Setting> wanted) {
    Setting.of(kind).stream()
        .filter(setting -> setting.caption().isPresent() && !offered.contains(setting))
        .filter(wanted)
        .forEach(this::property);
  }

  void property(Setting setting) {
    property(setting, setting.whenUnset());
  }

  /** A field for the property's value, which shows the inherited one muted while it has none. */
  void property(Setting setting, String whenUnset) {
    offered.add(setting);
    String caption = setting.caption().orElseThrow();
    if (setting.type() == SettingType.BOOLEAN) {
      flag(setting, caption);
      return;
    }
    String name = setting.name();
    var sql = new SettingField(setting);
    var field =
        new CommitField(typed ->
            perform(gestures ->
                typed.isBlank()
                    ? gestures.unsetProperty(id, name)
                    : sql.set(typed, value -> gestures.setProperty(id, name, value))));
    field.setTooltip(new Tooltip(name));
    field(name.toLowerCase(Locale.ROOT), caption, field);
    onRefresh(object -> {
      field.show(
          object
              .definition()
              .header()
              .property(name)
              .map(property -> sql.shown(design(), property.value()))
              .orElse(""));
      field.setPromptText(
          new InheritedSettings(design())
              .inherited(id, setting)
              .filter(value -> !value.isEmpty())
              .orElse(whenUnset));
    });
  }

  /** A field for one of a graph object's TASK_DEFAULTS. */
  void taskDefault(Setting setting) {
    String name = setting.name();
    var sql = new SettingField(setting);
    var field =
        new CommitField(typed ->
            perform(gestures ->
                typed.isBlank()
                    ? gestures.setTaskDefault(id, name, null)
                    : sql.set(typed, value -> gestures.setTaskDefault(id, name, value))));
    field.setTooltip(new Tooltip("TASK_DEFAULTS (" + name + ")"));
    field.setPromptText(setting.whenUnset());
    field(
        "default-" + name.toLowerCase(Locale.ROOT),
        "Tasks: " + setting.caption().orElseThrow().replace(":", ",").toLowerCase(Locale.ROOT),
        field);
    onRefresh(object ->
        field.show(
            object.definition() instanceof Create.Graph graph
                ? graph
                    .taskDefault(name)
                    .map(given -> sql.shown(design(), given.value()))
                    .orElse("")
                : ""));
  }

  /** A value that is set elsewhere. */
  void fact(String controlId, String caption, Function<DesignObject, String> value) {
    Label label = Widgets.label("", "fact");
    field(controlId, caption, label);
    onRefresh(object -> label.setText(value.apply(object)));
  }

  void flag(
      String controlId,
      String caption,
      Predicate<DesignObject> value,
      BiFunction<Gestures, Boolean, GestureResult> change) {
    var box = new CheckBox(caption);
    box.setId(controlId);
    box.setWrapText(true);
    box.setOnAction(_ -> {
      boolean ticked = box.isSelected();
      perform(gestures -> change.apply(gestures, ticked));
    });
    add(box, cells % 2, cells / 2);
    setValignment(box, VPos.BOTTOM);
    cells++;
    onRefresh(object -> box.setSelected(value.test(object)));
  }

  /** A property that is left out while it has its default. */
  private void flag(Setting setting, String caption) {
    String name = setting.name();
    flag(
        name.toLowerCase(Locale.ROOT),
        caption,
        object -> Boolean.parseBoolean(object.property(setting).orElse(setting.defaultValue())),
        (gestures, on) ->
            on == Boolean.parseBoolean(setting.defaultValue())
                ? gestures.unsetProperty(id, name)
                : gestures.setProperty(id, name, on ? "TRUE" : "FALSE"));
  }

  /** Adds something across both columns. */
  void wide(Node node) {
    cells += cells % 2;
    add(node, 0, cells / 2, 2, 1);
    cells += 2;
  }

  /** Adds the rarer fields behind a link that shows and hides them. */
  void more(BooleanProperty open, Consumer<Form> fill) {
    var rest = new Form(document, id);
    rest.offered.addAll(offered);
    fill.accept(rest);
    Hyperlink toggle =
        Widgets.styled(Widgets.link("more-settings", "", () -> open.set(!open.get())), "small");
    ObservableValue<Boolean> shown = open.when(sceneProperty().isNotNull());
    toggle.textProperty().bind(shown.map(now -> now ? "Fewer settings" : "More settings"));
    shown.subscribe(now -> Widgets.show(rest, now));
    wide(new VBox(6, toggle, rest));
    onRefresh(_ -> rest.refresh());
  }
}
