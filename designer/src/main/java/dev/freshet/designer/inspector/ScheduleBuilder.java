package dev.freshet.designer.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SearchableComboBox;
import org.controlsfx.control.SegmentedButton;

/** Builds a schedule, saying it in words and listing its next runs as the user goes. */
final class ScheduleBuilder extends VBox {
  private static final List<String> UNITS = List.of("seconds", "minutes", "hours");

  private final ToggleButton interval = mode("schedule-interval", "Interval");
  private final ToggleButton daily = mode("schedule-daily", "Daily");
  private final ToggleButton cron = mode("schedule-cron", "Cron");
  private final TextField count;
  private final ComboBox<String> unit = new ComboBox<>(FXCollections.observableArrayList(UNITS));
  private final TextField time;
  private final TextField fields;
  private final SearchableComboBox<String> zone =
      new SearchableComboBox<>(
          FXCollections.observableArrayList(new TreeSet<>(ZoneId.getAvailableZoneIds())));
  private final HBox inputs = Widgets.row();
  private final VBox forecast = new VBox(3);
  private final Button use;

  /** A builder that starts from a schedule, and hands over the new one or none. */
  private ScheduleBuilder(Optional<String> current, Consumer<Optional<String>> accept) {
    var start = new ScheduleDraft(current.orElse("5 MINUTES"));
    use =
        Widgets.button(
            "schedule-use",
            "Use this schedule",
            () -> accept.accept(Optional.of(draft().text())),
            "accent");
    count = field("schedule-count", "How many", start.count().orElse("5"), 5);
    time = field("schedule-time", "Time of day", start.dailyTime().orElse("06:00"), 4);
    fields =
        field(
            "schedule-fields",
            "Minute, hour, day, month and weekday",
            start.cronFields().orElse("0 * * * *"),
            9);
    unit.setValue(
        UNITS.stream()
            .filter(name -> name.startsWith(start.unit().orElse("m")))
            .findFirst()
            .orElseThrow());
    unit.setAccessibleText("Unit");
    zone.setValue(start.zone().orElse("UTC"));
    zone.setId("schedule-zone");
    zone.setAccessibleText("Time zone");
    zone.setPrefWidth(190);
    unit.valueProperty().subscribe(this::forecast);
    zone.valueProperty().subscribe(this::forecast);

    var modes = new SegmentedButton(interval, daily, cron);
    (start.dailyTime().isPresent() ? daily : start.cronFields().isPresent() ? cron : interval)
        .setSelected(true);
    Widgets.keepOneSelected(modes.getToggleGroup());
    modes.getToggleGroup().selectedToggleProperty().subscribe(_ -> showInputs());

    Button none =
        Widgets.button("schedule-none", "No schedule", () -> accept.accept(Optional.empty()));
    none.setDisable(current.isEmpty());

    getStyleClass().addAll("floating", "schedule-builder");
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    getChildren().addAll(modes, inputs, forecast, Widgets.row(none, Widgets.spacer(), use));
  }

  /** Opens a builder under a control. */
  static void open(
      Overlay overlay, Node under, Optional<String> current, Consumer<Optional<String>> accept) {
    var builder =
        new ScheduleBuilder(
            current,
            schedule -> {
              overlay.close();
              accept.accept(schedule);
            });
    overlay.showAt(builder, under.localToScene(0, under.getLayoutBounds().getHeight() + 4));
  }

  private ScheduleDraft draft() {
    String zoneName = requireNonNullElse(zone.getValue(), "UTC");
    if (daily.isSelected()) {
      return ScheduleDraft.daily(time.getText(), zoneName);
    }
    return cron.isSelected()
        ? ScheduleDraft.cron(fields.getText(), zoneName)
        : ScheduleDraft.every(count.getText(), unit.getValue());
  }

  private void showInputs() {
    if (interval.isSelected()) {
      inputs.getChildren().setAll(Widgets.label("Every"), count, unit);
    } else if (daily.isSelected()) {
      inputs.getChildren().setAll(Widgets.label("At"), time, zone);
    } else {
      inputs.getChildren().setAll(fields, zone);
    }
    forecast();
  }

  private void forecast() {
    ScheduleDraft draft = draft();
    Optional<String> fault = draft.fault();
    use.setDisable(fault.isPresent());
    if (fault.isPresent()) {
      forecast.getChildren().setAll(Widgets.paragraph(fault.get(), "callout", "error"));
      return;
    }
    Instant now = Instant.now().truncatedTo(ChronoUnit.MINUTES);
    forecast.getChildren().setAll(Widgets.paragraph(draft.inWords(), "strong"));
    draft
        .nextRuns(now)
        .forEach(run -> forecast.getChildren().add(Widgets.label(run, "muted", "small")));
    draft
        .surprises(now)
        .forEach(surprise ->
            forecast.getChildren().add(Widgets.paragraph(surprise, "callout", "warning")));
  }

  private TextField field(String id, String name, String text, int columns) {
    var field = new TextField(text);
    field.setId(id);
    field.setAccessibleText(name);
    field.setTooltip(new Tooltip(name));
    field.setPrefColumnCount(columns);
    field.textProperty().subscribe(this::forecast);
    field.setOnAction(_ -> use.fire());
    return field;
  }

  private static ToggleButton mode(String id, String text) {
    var button = new ToggleButton(text);
    button.setId(id);
    return button;
  }
}
