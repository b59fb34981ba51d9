package dev.freshet.designer.scenario;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.generate.StandInProposals;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.scenario.preset.FaultPreset;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.themes.KindIcon;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;

/**
 * Adds scenarios to a workbench: their picker, their pages, feeds on the canvas, and faults in
 * menus.
 */
public final class ScenarioEditing {
  private static final Set<ObjectKind> STAND_IN_KINDS =
      Set.of(ObjectKind.TASK, ObjectKind.PROCEDURE, ObjectKind.FUNCTION);

  private final Workbench workbench;
  private final Scenarios scenarios;
  private final Branching branching;
  private final FeedCards feeds;
  private final ScenarioPage page;
  private final Command edit = new Command("edit-scenario", "Edit the scenario", this::open);
  private final Command copy;
  private final List<Command> commands;
  private Optional<FeedPage> feedPage = Optional.empty();

  public ScenarioEditing(Workbench workbench, Scenarios scenarios, Branching branching) {
    this.branching = branching;
    this.workbench = workbench;
    this.scenarios = scenarios;
    feeds = new FeedCards(scenarios);
    page = new ScenarioPage(scenarios);
    copy =
        new Command(
            "copy-scenario",
            "New scenario from this one",
            () -> {
              scenarios.duplicate();
              open();
            });
    commands =
        List.of(
            edit,
            copy,
            new Command("delete-scenario", "Delete the scenario", scenarios::delete)
                .enabledWhen(scenarios.choice().map(choice -> choice.names().size() > 1)));
    feeds.showOn(workbench.canvasModel());
    workbench
        .inspector()
        .addPages(id -> {
          feedPage = feeds.feed(id).map(_ -> new FeedPage(scenarios, feeds, id));
          return feedPage.map(Node.class::cast);
        });
    scenarios.onChange(
        () -> feedPage.filter(shown -> shown.getScene() != null).ifPresent(FeedPage::refresh));
  }

  public List<Command> commands() {
    return commands;
  }

  /** A new menu of the scenarios, and a button that edits the chosen one. */
  public List<Node> picker() {
    var menu = new MenuButton();
    menu.setId("scenario");
    menu.setAccessibleText("Scenario");
    menu.setMnemonicParsing(false);
    menu.setTooltip(new Tooltip("The scenario to simulate"));
    scenarios
        .choice()
        .subscribe(choice -> {
          menu.setText(choice.name());
          menu.getItems()
              .setAll(
                  choice.names().stream()
                      .map(name ->
                          new Command("scenario-" + name, name, () -> scenarios.choose(name))
                              .checkedWhen(new SimpleBooleanProperty(name.equals(choice.name())))
                              .menuItem())
                      .toList());
          menu.getItems().add(new SeparatorMenuItem());
          // Deleting is in the Run menu. Here, Up and Enter would reach it, and look like choosing.
          Stream.of(edit, copy).forEach(command -> menu.getItems().add(command.menuItem()));
        });
    return List.of(menu, edit.button(Feather.SLIDERS));
  }

  /** Shows a place in a scenario's YAML, if that is where it lies. */
  public boolean reveal(Span place) {
    Snapshot snapshot = workbench.document().workspace().snapshot();
    Optional<String> name =
        scenarios.choice().getValue().names().stream()
            .filter(each -> snapshot.scenarioFile(each).equals(place.source().name()))
            .findFirst();
    name.ifPresent(found -> {
      scenarios.choose(found);
      open();
      page.showYaml(place);
    });
    return name.isPresent();
  }

  public void open() {
    workbench.present(KindIcon.FEED, "Scenario", page);
    page.refresh();
  }

  /** What the scenario can do to a card, at a time from its start. */
  public List<Command> commandsFor(String id, Duration at) {
    Document document = workbench.document();
    Optional<Feed> feed = feeds.feed(id);
    DesignObject object =
        feed.flatMap(feeds::targetOf)
            .flatMap(document.current()::find)
            .or(() -> document.object(id))
            .orElse(null);
    ScenarioFile file = scenarios.valid().orElse(null);
    if (object == null || file == null) {
      return List.of();
    }
    var troubles = new Troubles(document.current(), file.scenario(), at);
    String when = at.isZero() ? " at the start" : " at " + Durations.format(at);
    List<Command> offered = new ArrayList<>();
    if (feed.isEmpty() && FeedCards.canBeFed(object)) {
      offered.add(
          new Command(
              "add-feed",
              object.kind() == ObjectKind.STAGE ? "Feed it with files" : "Feed it with rows",
              () -> feeds.addTo(object.id()).ifPresent(workbench::pick)));
    } else {
      troubles
          .faultsOf(object)
          .forEach(offer ->
              offered.add(
                  new Command(
                      "fault-" + Widgets.styleOf(offer.kind()),
                      offer.kind().invitation + when,
                      () -> inject(offer))));
    }
    List<FaultPreset> stories = troubles.storiesOf(object);
    if (!stories.isEmpty()) {
      offered.add(
          new Command(
              "play-story", "Play a story" + when + "…", () -> branching.chooseAmong(stories, at)));
    }
    if (STAND_IN_KINDS.contains(object.kind())) {
      StandInSetting standIn = StandInProposals.forObject(document.current(), object);
      if (!StandInProposals.isGiven(document.current(), file.scenario(), standIn)) {
        offered.add(giving(List.of(standIn), () -> {}));
      }
    }
    return offered;
  }

  /**
   * An action that adds the missing stand-ins for the object with this full name, and then runs a
   * callback.
   */
  public Optional<Command> standInsNeededBy(String fullName, Runnable then) {
    Design design = workbench.document().current();
    return scenarios
        .valid()
        .flatMap(file ->
            design.objects().stream()
                .filter(object -> object.id().toString().equals(fullName))
                .map(object -> StandInProposals.of(design, file.scenario(), object))
                .filter(needed -> !needed.isEmpty())
                .findFirst())
        .map(needed -> giving(needed, then));
  }

  private Command giving(List<StandInSetting> standIns, Runnable then) {
    return new Command(
        "give-stand-in",
        standIns.size() == 1 ? "Give it a stand-in" : "Add " + standIns.size() + " stand-ins",
        () -> {
          if (scenarios.change("add a stand-in", file -> withAll(file, standIns))) {
            open();
            page.showLastPart();
            then.run();
          }
        });
  }

  private static ScenarioFile withAll(ScenarioFile file, List<StandInSetting> standIns) {
    ScenarioFile changed = file;
    for (StandInSetting standIn : standIns) {
      changed = changed.adding(standIn);
    }
    return changed;
  }

  private void inject(Troubles.Offer offer) {
    if (scenarios.change("add a fault to " + offer.victim(), file -> file.adding(offer.fault()))) {
      scenarios
          .notices()
          .tell("The fault is in " + scenarios.path() + ". Simulate to see what it does.");
    }
  }
}
