package dev.freshet.designer.simulation;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.judge.RunJudge;
import dev.freshet.store.RunEvent;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/**
 * A banner with the most important message about the current run, or about why there is no new one.
 */
final class RunBanner extends HBox {
  private final Workbench workbench;
  private final TimelineModel timeline;
  private final Simulator simulator;
  private final LiveMode live;
  private final Consumer<Recording> calibrator;
  private final Consumer<Span> reveal;
  private final Function<String, Optional<Command>> standInOffer;

  RunBanner(
      Workbench workbench,
      TimelineModel timeline,
      Simulator simulator,
      LiveMode live,
      Consumer<Span> reveal,
      Function<String, Optional<Command>> standInOffer,
      Consumer<Recording> calibrator) {
    this.calibrator = calibrator;
    this.standInOffer = standInOffer;
    this.workbench = workbench;
    this.timeline = timeline;
    this.simulator = simulator;
    this.live = live;
    this.reveal = reveal;
    setId("run-banner");
    timeline.recording().subscribe(this::update);
    simulator.refusal().subscribe(this::update);
    live.refusal().subscribe(this::update);
    workbench.document().snapshot().subscribe(_ -> update());
  }

  private void update() {
    Widgets.show(this, false);
    simulator
        .refusal()
        .getValue()
        .or(live.refusal()::getValue)
        .ifPresentOrElse(
            this::showRefusal, () -> timeline.recording().getValue().ifPresent(this::showNote));
  }

  private void showRefusal(Simulator.Refusal refusal) {
    Span place = refusal.place();
    say(Diagnostic.Severity.ERROR, refusal.message());
    offer("refusal-place", place.source().name() + ":" + place.line(), () -> reveal.accept(place));
    if (refusal.lenientWouldRun()) {
      offer("simulate-leniently", "Make it a warning, and simulate", simulator::simulateLeniently);
    }
  }

  private void showNote(Recording shown) {
    Verdict verdict = shown.run().verdict();
    if (shown.run().isReal()) {
      say(Diagnostic.Severity.HINT, verdict.reasons().getFirst().message());
      offer("calibrate-from-history", "Fit the durations to it", () -> calibrator.accept(shown));
    } else if (!live.isOn() && shown.isOlderThan(workbench.document().workspace().snapshot())) {
      say(
          Diagnostic.Severity.WARNING,
          shown.title() + " is older than the design or its scenario.");
      offer("simulate-again", "Simulate again", () -> workbench.commands().get("simulate").run());
    } else if (!verdict.ok()) {
      showReason(shown, verdict);
    } else {
      shown.whyIdle().ifPresent(why -> say(Diagnostic.Severity.HINT, why));
    }
  }

  private void showReason(Recording shown, Verdict verdict) {
    Reason first = verdict.reasons().getFirst();
    boolean failed = verdict.outcome() == Outcome.FAILED;
    String why =
        shown.whyIdle().filter(_ -> first.kind().equals(RunJudge.NO_WORK)).orElse(first.message());
    say(
        failed ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
        Outcomes.title(verdict.outcome()) + ". " + why);
    getChildren().set(0, Outcomes.icon(verdict.outcome()));
    shown.timeline().events().stream()
        .filter(event ->
            event.kind() == RunEvent.Kind.UNSUPPORTED && event.subject().equals(first.subject()))
        .findFirst()
        .flatMap(event -> standInOffer.apply(event.subject()))
        .ifPresent(command -> offer("give-stand-in", command.title(), command::run));
    int more = verdict.reasons().size() - 1;
    offer(
        "show-checks",
        more == 0 ? "Details" : Widgets.count(more, "more reason"),
        () -> workbench.dock().show("checks"));
  }

  private void say(Diagnostic.Severity severity, String words) {
    Label text = Widgets.paragraph(words.replaceAll("\\s+", " "));
    text.setId("run-note");
    getStyleClass().setAll("run-banner", Widgets.styleOf(severity));
    getChildren().setAll(Widgets.severityIcon(severity), text);
    Widgets.show(this, true);
  }

  private void offer(String id, String words, Runnable action) {
    Hyperlink link = Widgets.link(id, words, action);
    link.setMinWidth(USE_PREF_SIZE);
    getChildren().add(link);
  }
}
