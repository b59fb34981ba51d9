package dev.freshet.designer.scenario;

import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.ScenarioKey;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The inspector's page for one feed. */
final class FeedPage extends ScrollPane {
  private static final int COLUMNS = 3;

  private final Scenarios scenarios;
  private final FeedCards cards;
  private final String id;
  private @Nullable Shape builtFor;
  private @Nullable KeyForm form;

  /**
   * What decides the fields of the form.
   *
   * @param rateSteps the times at which the rate changes, as they are written
   */
  private record Shape(
      FeedWay way, boolean hasRate, List<String> rateSteps, List<String> columns) {}

  FeedPage(Scenarios scenarios, FeedCards cards, String id) {
    this.scenarios = scenarios;
    this.cards = cards;
    this.id = id;
    getStyleClass().add("fields");
    setFitToWidth(true);
    refresh();
  }

  void refresh() {
    Optional<ScenarioFile> file = scenarios.valid();
    setDisable(file.isEmpty());
    cards
        .feed(id)
        .ifPresent(feed -> {
          List<String> steps =
              file
                  .flatMap(valid -> valid.nodeOf(feed).get("rate"))
                  .filter(YamlNode::isMapping)
                  .stream()
                  .flatMap(rate -> rate.entries().stream())
                  .map(step -> step.key().text())
                  .toList();
          var shape =
              new Shape(FeedWay.of(feed), !feed.volume().rates().isEmpty(), steps, columnsOf(feed));
          if (form == null || !shape.equals(builtFor)) {
            builtFor = shape;
            form = build(feed, shape);
            setContent(form);
          }
          file.ifPresent(form::show);
        });
  }

  private List<TableColumn> declaredColumns(Feed feed) {
    Design design = scenarios.document().design().getValue();
    String table = feed.route() instanceof FeedRoute.Files files ? files.like() : feed.into();
    return Optional.ofNullable(table)
        .flatMap(name -> design.find(ObjectKind.TABLE, Parser.name(name)))
        .map(found -> DesignColumns.of(design, found.id()))
        .orElse(List.of());
  }

  /**
   * The table's columns, each spelled as the feed has it, and then any others that the feed names.
   */
  private List<String> columnsOf(Feed feed) {
    Stream<String> declared =
        declaredColumns(feed).stream()
            .filter(column ->
                !(feed.route() instanceof FeedRoute.Channels
                    && column.name().matches("RECORD_(METADATA|CONTENT)")))
            .map(column ->
                feed.columns().keySet().stream()
                    .filter(written -> Parser.name(written).last().equals(column.name()))
                    .findFirst()
                    .orElse(Scope.spell(column.name())));
    return Stream.concat(declared, feed.columns().keySet().stream()).distinct().toList();
  }

  private KeyForm build(Feed feed, Shape shape) {
    var fields =
        new KeyForm(scenarios, "feed", this::key, COLUMNS)
            .place(KeyForm.captioned("Arrives as", wayPicker(feed)), COLUMNS);
    if (feed.makesUpRows()) {
      addVolume(fields, shape);
    }
    fields
        .field(
            "Every",
            Durations.format(
                feed.route() instanceof FeedRoute.Channels
                    ? FeedRoute.Channels.DEFAULT_EVERY
                    : Feed.DEFAULT_EVERY),
            "every")
        .field("From", "the start", "from")
        .field("Until", "the end", "until")
        .field("A row stands for", "1", "scale");
    if (feed.makesUpRows()) {
      fields.field("Key column", "none", "key");
    }
    shape.way().addFields(fields.newRow());
    if (shape.way() != FeedWay.COPIED_FILES) {
      fields.place(Widgets.heading("Values, in SQL"), COLUMNS);
      shape
          .columns()
          .forEach(column ->
              fields.wide(
                  column,
                  feed.makesUpRows() ? "made up to suit the column" : "from the file",
                  "columns",
                  column));
    }
    return feed.makesUpRows() && shape.way() != FeedWay.DIRECT
        ? fields.place(fieldAdder(), COLUMNS)
        : fields;
  }

  private ScenarioKey key() {
    return ScenarioKey.of("feeds", String.valueOf(cards.indexOf(id)));
  }

  private void addVolume(KeyForm fields, Shape shape) {
    if (!shape.hasRate()) {
      fields.field(
          shape.way() == FeedWay.DIRECT ? "Changes" : "Rows",
          String.valueOf(Feed.DEFAULT_ROWS),
          "rows");
    } else if (shape.rateSteps().isEmpty()) {
      fields.field("Rows a second", "", "rate");
    }
    shape.rateSteps().forEach(time -> fields.field("A second, from " + time, "", "rate", time));
    fields
        .place(
            Widgets.link(
                "feed-add-rate",
                shape.hasRate() ? "Add a change of rate" : "Give a rate instead",
                () -> change("the rate", this::withOneMoreRate)),
            COLUMNS - 1)
        .newRow();
  }

  /** The first keeps the feed's volume. Each later one doubles it, halfway to the end. */
  private Feed withOneMoreRate(Feed feed) {
    NavigableMap<Duration, Double> rates = new TreeMap<>(feed.volume().rates());
    if (rates.isEmpty()) {
      rates.put(
          Duration.ZERO,
          Math.ceil(100_000.0 * feed.rows() * feed.volume().scale() / feed.every().toMillis())
              / 100);
    } else {
      Duration halfway = rates.lastKey().plus(scenarios.file().scenario().duration()).dividedBy(2);
      rates.put(Duration.ofSeconds(halfway.toSeconds()), 2 * rates.lastEntry().getValue());
    }
    return feed.withRates(rates);
  }

  private ComboBox<FeedWay> wayPicker(Feed feed) {
    var picker = new ComboBox<>(FXCollections.observableArrayList(FeedWay.into(feed.kindFed())));
    picker.setId("feed-way");
    picker.setMaxWidth(Double.MAX_VALUE);
    picker.setValue(FeedWay.of(feed));
    picker.setOnAction(_ ->
        change(
            "how rows arrive",
            now -> now.through(picker.getValue().routeFor(now, declaredColumns(now)))));
    return picker;
  }

  /** Messages and files may hold fields that no table has. */
  private Node fieldAdder() {
    var name = new TextField();
    name.setId("feed-new-field");
    name.setPromptText("its name, then Enter");
    name.setOnAction(_ -> {
      ScenarioKey field = key().then("columns", name.getText().strip());
      scenarios.change(
          "add a field",
          file ->
              field.read(file).isEmpty() ? field.write(file, "UNIFORM(1, 100, RANDOM())") : file);
    });
    return KeyForm.captioned("Another field", name);
  }

  private void change(String what, UnaryOperator<Feed> edit) {
    cards
        .feed(id)
        .ifPresent(feed ->
            scenarios.change("change " + what, file -> file.changing(feed, edit.apply(feed))));
  }
}
