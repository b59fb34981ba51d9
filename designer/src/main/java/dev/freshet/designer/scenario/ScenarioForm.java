package dev.freshet.designer.scenario;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.inspector.CommitField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.ScenarioKey;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * Fields for the whole of a scenario: how long it lasts, and its faults, steps, checks and
 * stand-ins.
 */
final class ScenarioForm extends VBox {
  private static final int COLUMNS = 3;

  private final Scenarios scenarios;
  private final ScenarioOffers suggestions;
  private final CommitField name;
  private final ResumeChoices resume;
  private final List<KeyForm> forms = new ArrayList<>();
  private List<String> builtFor = List.of();

  ScenarioForm(Scenarios scenarios) {
    this.scenarios = scenarios;
    suggestions = new ScenarioOffers(scenarios);
    resume = new ResumeChoices(scenarios);
    name = new CommitField(scenarios::rename);
    name.setId("scenario-name");
    setSpacing(6);
  }

  void show(ScenarioFile file) {
    Scenario scenario = file.scenario();
    List<String> shape =
        Stream.of(scenario.faults(), scenario.steps(), scenario.checks(), scenario.standIns())
            .flatMap(List::stream)
            .map(ScenarioForm::titleOf)
            .toList();
    if (forms.isEmpty() || !shape.equals(builtFor)) {
      builtFor = shape;
      build();
    }
    name.show(file.name());
    resume.show(file);
    forms.forEach(form -> form.show(file));
  }

  private void build() {
    forms.clear();
    forms.add(
        new KeyForm(scenarios, "scenario", ScenarioKey::of, COLUMNS)
            .place(KeyForm.captioned("Name", name), COLUMNS)
            .field("Duration", "", "duration")
            .field("Then settle for", "3 periods", "settle")
            .field("Seed", "1", "seed"));
    getChildren().setAll(forms.getFirst());
    section("faults", Scenario::faults, suggestions::faults);
    section("steps", Scenario::steps, suggestions::steps);
    section("checks", Scenario::checks, suggestions::checks);
    getChildren().add(resume);
    section("stand_ins", Scenario::standIns, suggestions::standIns);
  }

  private void section(
      String list,
      Function<Scenario, List<? extends ScenarioPart>> partsOf,
      Supplier<List<Command>> offers) {
    String title = list.replace('_', '-');
    var add = Widgets.styled(new MenuButton("Add"), "flat", "small");
    add.setId("add-" + list);
    add.setAccessibleText("Add to the " + title);
    add.setOnShowing(
        _ -> add.getItems().setAll(offers.get().stream().map(Command::menuItem).toList()));
    getChildren().add(Widgets.row(Widgets.heading(title), Widgets.spacer(), add));
    List<? extends ScenarioPart> parts = partsOf.apply(scenarios.file().scenario());
    for (int i = 0; i < parts.size(); i++) {
      int index = i;
      String id = list + "-" + index;
      KeyForm form =
          fieldsOf(
              parts.get(index),
              new KeyForm(
                  scenarios, id, () -> ScenarioKey.of(list, String.valueOf(index)), COLUMNS));
      Node remove =
          Widgets.iconButton(
              "remove-" + id,
              Feather.TRASH_2,
              "Remove",
              () ->
                  scenarios.change(
                      "remove from the " + title,
                      file -> file.removing(partsOf.apply(file.scenario()).get(index))));
      forms.add(form);
      getChildren()
          .add(
              Widgets.styled(
                  new VBox(
                      Widgets.row(
                          Widgets.label(titleOf(parts.get(index)), "strong"),
                          Widgets.spacer(),
                          remove),
                      form),
                  "part"));
    }
  }

  private static String titleOf(ScenarioPart part) {
    return switch (part) {
      case Fault.Strike strike -> (strike.kill() ? "Kill " : "An error in ") + strike.task();
      case Fault.Slow slow -> "Slow down " + (slow.takes() == null ? "all of " : "") + slow.task();
      case Fault.Suspend suspend -> "Suspend " + suspend.task();
      case Fault.Interleave early -> "A batch comes early in " + early.task();
      case Fault.Hang hang -> "A hang in " + hang.task();
      case Fault.Skip skip -> "Drop a run of " + skip.task();
      case Fault.OfService service ->
          switch (service.kind()) {
                case REFRESH_ERROR -> "A failed refresh of ";
                case REBUILD -> "A rebuild of ";
                case LOAD_ERROR -> "A failed load of ";
              }
              + service.object();
      case Fault.WarehouseOutage outage -> "An outage of " + outage.warehouse();
      case Fault.FeedOutage outage -> "An outage of the feed of " + outage.feed();
      case Fault.Burst burst -> "A burst into " + burst.feed();
      case Fault.Late late -> (late.duplicate() ? "Duplicate" : "Late") + " rows in " + late.feed();
      case Fault.Malformed malformed -> "Malformed records in " + malformed.feed();
      case Fault.Disconnect stop ->
          (stop.rebalance() ? "A rebalance" : "A crash")
              + " of the client of "
              + stop.feed()
              + (stop.resume() == Fault.Resume.REWIND ? ", which rewinds" : "");
      case Check.Same _ -> "Two queries give the same rows";
      case Check.None _ -> "A query gives no row";
      case Check.Fresh _ -> "A stream keeps up";
      case Check.Healthy healthy when !healthy.tasks() -> "No stream goes stale";
      case Check.Healthy healthy when !healthy.streams() -> "No task is left suspended";
      case Check.Healthy _ -> "No stream goes stale, and no task is left suspended";
      case Check.Harmless _ -> "The last fault harms no table";
      case Fault.Flaky flaky -> "Random errors in " + flaky.task();
      case StandInSetting standIn -> "In place of " + standIn.name();
      default -> "Someone runs SQL";
    };
  }

  private static KeyForm fieldsOf(ScenarioPart part, KeyForm form) {
    return switch (part) {
      case Fault.Strike _, Fault.Hang _ ->
          form.field("At", "0s", "at")
              .field("Attempts hit", "1", "times")
              .field("At statement", "1", "statement");
      case Fault.Slow slow when slow.takes() == null ->
          form.field("At", "0s", "at")
              .field("For", "the rest", "for")
              .field("Times as long", "", "factor");
      case Fault.Slow _ ->
          form.field("At", "0s", "at")
              .field("For", "the rest", "for")
              .field("A statement takes", "", "takes")
              .field("At statement", "1", "statement");
      case Fault.Burst _ ->
          form.field("At", "0s", "at")
              .field("For", "the rest", "for")
              .field("Times as many", "", "factor");
      case Fault.Late _ ->
          form.field("At", "0s", "at")
              .field("For", "the rest", "for")
              .field("Rate, up to 1", "", "rate")
              .field("Later by", "", "by");
      case Fault.Suspend _, Fault.WarehouseOutage _, Fault.FeedOutage _ ->
          form.field("At", "0s", "at").field("For", "the rest", "for");
      case Fault.Disconnect stop -> fieldsOf(stop, form);
      case Fault.Skip _ -> form.field("At", "0s", "at").field("Times", "1", "times");
      case Fault.OfService _ -> form.field("At", "0s", "at");
      case Fault.Interleave _ ->
          form.field("At", "0s", "at").field("Before statement", "1", "statement");
      case Check.Same _ ->
          form.wide("Name", "", "name")
              .wide("First query", "", "same", "0")
              .wide("Second query", "", "same", "1");
      case Check.None _ -> form.wide("Name", "", "name").wide("Query", "", "none");
      case Check.Fresh _ ->
          form.field("Name", "", "name")
              .field("Stream", "", "stream")
              .field("Longest wait", "", "max_lag");
      case Check.Healthy _, Check.Harmless _ -> form.wide("Name", "", "name");
      case Fault.Flaky _, Fault.Malformed _ ->
          form.field("At", "0s", "at")
              .field("For", "the rest", "for")
              .field("Rate, up to 1", "", "rate");
      case StandInSetting standIn when standIn.kind() == ObjectKind.FUNCTION ->
          form.wide("It gives, in SQL", "NULL", "sql");
      case StandInSetting _ ->
          form.wide("It runs, in SQL", "nothing", "sql").field("Takes at least", "0s", "takes");
      default -> form.field("At", "0s", "at").wide("SQL", "", "sql");
    };
  }

  private static KeyForm fieldsOf(Fault.Disconnect stop, KeyForm form) {
    form.field("At", "0s", "at").field("For", stop.rebalance() ? "10s" : "the rest", "for");
    if (stop.resume() == Fault.Resume.REWIND) {
      form.field("Rewinds by", "1m", "by");
    }
    return stop.rebalance()
        ? form
        : form.choice("Where it resumes", "token", List.of("rewind", "latest"), "resume");
  }
}
