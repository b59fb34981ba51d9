package dev.freshet.designer.simulation;

import dev.freshet.designer.data.GridView;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.verdict.VerdictEntry;
import dev.freshet.designer.verdict.VerdictView;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import dev.freshet.store.Timeline;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** The Checks tab: the run's verdict, its reasons, each check with its rows, and the warnings. */
final class ChecksView extends BorderPane {
  ChecksView(
      TimelineModel timeline,
      Notices notices,
      Consumer<String> reveal,
      Consumer<GridView.Picked> follower,
      Node emptyState) {
    setId("checks");
    setMinHeight(0);
    var entries =
        new VerdictView(
            "check",
            "evidence",
            reveal,
            rows -> List.of(rows.following(follower), rows.copyLink(notices)));
    timeline
        .recording()
        .subscribe(shown -> {
          entries.show(
              shown.map(Recording::timeline).map(ChecksView::entriesOf).orElse(Stream.empty()));
          setTop(shown.map(run -> headingOf(run.run().verdict())).orElse(null));
          setCenter(entries.isEmpty() ? emptyState : entries);
        });
  }

  static String title(Optional<Recording> shown) {
    return shown
        .map(run -> run.timeline().checks())
        .filter(checks -> !checks.isEmpty())
        .map(checks ->
            "Checks " + checks.stream().filter(CheckResult::ok).count() + "/" + checks.size())
        .orElse("Checks");
  }

  private static Node headingOf(Verdict verdict) {
    Label word = Widgets.label(Outcomes.title(verdict.outcome()), "strong");
    word.setId("run-verdict");
    return Widgets.styled(
        new HBox(
            Outcomes.icon(verdict.outcome()),
            word,
            Widgets.label(Outcomes.seen(verdict).orElse(""), "muted")),
        "run-banner");
  }

  /** A run that the first release stored has its problems only among its events. */
  private static Stream<VerdictEntry> entriesOf(Timeline run) {
    Verdict verdict = run.run().verdict();
    boolean explained = !verdict.coverage().workers().isEmpty();
    return Stream.of(
            run.checks().stream().map(VerdictEntry::of),
            verdict.reasons().stream()
                .filter(reason -> !CheckResult.isBehind(reason))
                .map(VerdictEntry::of),
            VerdictEntry.ofIdle(verdict.coverage()),
            run.events().stream()
                .filter(event ->
                    explained
                        ? event.kind() == RunEvent.Kind.WARNING
                        : !event.kind().interferes() && event.kind() != RunEvent.Kind.ASSUMPTION)
                .map(event -> VerdictEntry.note(event.message(), event.message(), event.place())),
            run.events().stream()
                .filter(event -> event.kind() == RunEvent.Kind.ASSUMPTION)
                .map(event ->
                    VerdictEntry.note(
                        event.message(), event.message() + " See " + event.place(), null)))
        .flatMap(entries -> entries);
  }
}
