package dev.freshet.designer.scenario;

import dev.freshet.design.DesignObject;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.ScenarioKey;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.preset.FaultPreset;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Edits the scenario at a moment of a run, and runs it again. */
public final class Branching {
  /** How much longer the scenario lasts after a branch that was beyond its end. */
  private static final Duration ROOM = Duration.ofMinutes(5);

  private final Scenarios scenarios;
  private final Overlay overlay;
  private final Runnable rerun;

  public Branching(Scenarios scenarios, Overlay overlay, Runnable rerun) {
    this.scenarios = scenarios;
    this.overlay = overlay;
    this.rerun = rerun;
  }

  /** Asks what should happen at a time, offering first what suits the selection. */
  public void branch(Duration at) {
    Document document = scenarios.document();
    scenarios
        .notices()
        .attempt(() -> {
          List<DesignObject> selected =
              document.selection().ids().stream()
                  .flatMap(id -> document.object(id).stream())
                  .toList();
          List<Choice> choices =
              new ArrayList<>(
                  List.of(new Choice("Run some SQL…", "a step", null, () -> askForSql(at))));
          new Troubles(document.current(), scenarios.file().scenario(), at)
              .all(selected)
              .forEach(preset -> choices.add(choiceOf(preset, at)));
          Picker.open(overlay, "What happens at " + Durations.format(at) + "?", choices);
        });
  }

  /** Asks which story to play. */
  void chooseAmong(List<FaultPreset> stories, Duration at) {
    Picker.open(
        overlay,
        "What happens at " + Durations.format(at) + "?",
        stories.stream().map(story -> choiceOf(story, at)).toList());
  }

  /**
   * Moves a fault or a step to another time. It is identified by its place in the scenario that a
   * run used.
   *
   * @param struckAt when it acted in that run, and {@code from} when it should
   * @param length given if it should end at another time
   */
  public void retime(
      ScenarioFile then,
      String place,
      Duration struckAt,
      Duration from,
      Optional<Duration> length) {
    Scenario old = then.scenario();
    ScenarioPart part =
        Stream.<ScenarioPart>concat(old.faults().stream(), old.steps().stream())
            .filter(each -> then.nodeOf(each).span().toString().equals(place))
            .findFirst()
            .orElseThrow();
    List<? extends ScenarioPart> now =
        scenarios
            .valid()
            .map(ScenarioFile::scenario)
            .<List<? extends ScenarioPart>>map(
                current -> part instanceof Step ? current.steps() : current.faults())
            .orElse(List.of());
    if (!now.contains(part)) {
      scenarios
          .notices()
          .refuse("That has changed in the scenario since this run. Simulate again.");
    } else if (length.isPresent() && (part instanceof Step || part instanceof Fault.Hang)) {
      scenarios.notices().refuse("It lasts as long as it takes. Drag it by its middle to move it.");
    } else {
      ScenarioKey key =
          ScenarioKey.of(
              part instanceof Step ? "steps" : "faults", String.valueOf(now.indexOf(part)));
      // Dragging one error of a flaky fault moves the fault's whole window.
      Duration at =
          part instanceof Fault.Flaky flaky
              ? Collections.max(
                  List.of(
                      Duration.ZERO,
                      flaky.at().plus(from).minus(struckAt).truncatedTo(ChronoUnit.SECONDS)))
              : from;
      apply(
          part instanceof Step ? "move a step" : "move a fault",
          file ->
              key.then(length.isPresent() ? "for" : "at")
                  .write(file, Durations.format(length.orElse(at))));
    }
  }

  private Choice choiceOf(FaultPreset preset, Duration at) {
    return new Choice(preset.title(), "", null, () -> add(at, preset.edit()));
  }

  private void askForSql(Duration at) {
    var field = new TextField();
    field.setId("branch-sql");
    field.setAccessibleText("SQL");
    field.setOnAction(_ -> {
      if (!field.getText().isBlank()
          && add(at, file -> file.adding(new Step(at, field.getText().strip())))) {
        overlay.close();
      }
    });
    var sheet =
        Widgets.styled(
            new VBox(
                Widgets.label(
                    "SQL to run at " + Durations.format(at) + ". Enter simulates.", "caption"),
                field),
            "floating",
            "picker");
    sheet.setMaxHeight(Region.USE_PREF_SIZE);
    overlay.showAtTop(sheet);
  }

  private boolean add(Duration at, UnaryOperator<ScenarioFile> edit) {
    boolean late =
        scenarios.valid().filter(file -> at.compareTo(file.scenario().duration()) >= 0).isPresent();
    boolean done =
        apply(
            "branch at " + Durations.format(at),
            file -> edit.apply(late ? file.withDuration(at.plus(ROOM)) : file));
    if (done && late) {
      scenarios
          .notices()
          .tell("Nothing acts while a run settles, so the scenario's duration was made longer.");
    }
    return done;
  }

  private boolean apply(String label, UnaryOperator<ScenarioFile> edit) {
    boolean done = scenarios.change(label, edit);
    if (done) {
      rerun.run();
    }
    return done;
  }
}
