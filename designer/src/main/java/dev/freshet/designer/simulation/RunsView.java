package dev.freshet.designer.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.designer.document.Labels;
import dev.freshet.designer.inspector.CommitField;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.compare.RunComparison;
import dev.freshet.store.RunResult;
import dev.freshet.store.StoredRun;
import dev.freshet.verdict.Verdict;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The Runs tab: every stored run, to show, name, pin, compare or delete. */
final class RunsView extends BorderPane {

  private final Runs runs;
  private final Overlay overlay;
  private final ListView<StoredRun> list;

  RunsView(Runs runs, TimelineModel timeline, Overlay overlay, Node emptyState) {
    this.runs = runs;
    this.overlay = overlay;
    setId("runs");
    setMinHeight(0);
    list = new ListView<>(runs.stored());
    list.setAccessibleText("Stored runs. Enter shows one.");
    list.setPlaceholder(emptyState);
    list.setCellFactory(_ -> Widgets.cell(this::rowOf, this::open));
    list.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER && event.getTarget() == list) {
        list.getSelectionModel().getSelectedItems().forEach(this::open);
      }
    });
    timeline
        .recording()
        .subscribe(() -> {
          list.refresh();
          setCenter(list);
        });
    setCenter(list);
  }

  /** A run in a line, such as "seed 1 · 33 min simulated · 8 failed attempts". */
  static String facts(StoredRun run) {
    RunResult result = run.result();
    long length = result.end() - run.setup().start();
    return (run.isReal()
            ? RunClock.length(length) + " of history · "
            : run.setup().scenario()
                + " · seed "
                + run.setup().seed()
                + " · "
                + RunClock.length(length)
                + " simulated · ")
        + (run.setup().scale() == 1
            ? ""
            : String.format(Locale.ROOT, "a row stands for %,d · ", run.setup().scale()))
        + (result.failedAttempts() == 0
            ? "no failed attempt"
            : Widgets.count(result.failedAttempts(), "failed attempt"))
        + (result.unsupportedAttempts() == 0
            ? ""
            : " · " + result.unsupportedAttempts() + " not simulated");
  }

  private void show(RunComparison comparison) {
    var view =
        new ComparisonView(
            comparison,
            runs.stored(),
            (first, second) -> runs.compare(first, second, this::show),
            () -> setCenter(list));
    setCenter(view);
    view.requestFocusTraversal(TraversalDirection.NEXT);
  }

  private void open(StoredRun run) {
    if (!runs.isShown(run)) {
      runs.show(run);
    }
  }

  private Node rowOf(StoredRun run) {
    var name = Widgets.styled(new CommitField(typed -> runs.rename(run, typed)), "run-name");
    name.setId("name-run-" + run.number());
    name.setPromptText("Name it");
    name.setAccessibleText("Name of run " + run.number());
    name.show(requireNonNullElse(run.name(), ""));
    Verdict verdict = run.verdict();
    Button pin =
        Widgets.iconButton(
            "pin-run-" + run.number(),
            Feather.BOOKMARK,
            run.pinned() ? "Unpin" : "Pin, so that it is never pruned",
            () -> runs.pin(run, !run.pinned()));
    Button compare =
        Widgets.iconButton(
            "compare-run-" + run.number(),
            Feather.COLUMNS,
            "Compare with the run on show",
            () -> runs.compare(run, this::show));
    compare.setVisible(!runs.isShown(run) && runs.stored().stream().anyMatch(runs::isShown));
    HBox row =
        Widgets.row(
            Outcomes.icon(verdict.outcome()),
            Widgets.label("Run " + run.number(), "strong", "run-number"),
            name,
            Widgets.label(
                run.word()
                    + " · "
                    + facts(run)
                    + Outcomes.seen(verdict).map(seen -> " · " + seen).orElse(""),
                "muted"),
            Widgets.spacer(),
            Widgets.label(runs.isShown(run) ? "on show" : "", "on-show"),
            Widgets.label(run.pinned() ? "pinned" : "", "caption"),
            Widgets.label(Labels.time(run.createdAt()), "muted", "small"),
            compare,
            pin,
            Widgets.iconButton(
                "delete-run-" + run.number(),
                Feather.TRASH_2,
                "Delete",
                () -> confirmDeletion(run)));
    row.setId("run-" + run.number());
    return row;
  }

  private void confirmDeletion(StoredRun run) {
    overlay.ask(
        "Delete run " + run.number() + "?",
        "Its timeline, its data and the design as it was then go with it. This cannot be undone.",
        new Overlay.Answer("answer-cancel", "Cancel", () -> {}),
        new Overlay.Answer("answer-delete", "Delete", () -> runs.delete(run)));
  }
}
