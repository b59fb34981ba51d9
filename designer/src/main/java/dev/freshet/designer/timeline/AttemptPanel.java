package dev.freshet.designer.timeline;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.timeline.lane.AttemptStory;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Shows the details of the selected attempt, beside the lanes. */
final class AttemptPanel extends VBox {
  private static final double WIDTH = 380;

  private final TimelineModel model;
  private final TimelineView.Host host;
  private final Label title = Widgets.label("", "strong");
  private final Label outcome = Widgets.label("");
  private final VBox body = Widgets.styled(new VBox(), "story");

  AttemptPanel(TimelineModel model, TimelineView.Host host) {
    this.model = model;
    this.host = host;
    setId("attempt");
    setMinSize(WIDTH, 0);
    setPrefWidth(WIDTH);
    title.setId("attempt-title");
    outcome.setId("attempt-outcome");
    outcome.setMinWidth(USE_PREF_SIZE);
    var scroller = new ScrollPane(body);
    scroller.setFitToWidth(true);
    setVgrow(scroller, Priority.ALWAYS);
    getChildren()
        .addAll(
            Widgets.styled(
                Widgets.row(
                    title,
                    Widgets.spacer(),
                    outcome,
                    Widgets.iconButton("close-attempt", Feather.X, "Close", model::unpick)),
                "story-header"),
            scroller);
    model
        .picked()
        .subscribe(picked -> {
          Widgets.show(this, picked.isPresent());
          picked.ifPresent(attempt ->
              show(new AttemptStory(model.recording().getValue().orElseThrow(), attempt)));
        });
  }

  private void show(AttemptStory story) {
    TaskRun attempt = story.attempt();
    title.setText(story.title());
    outcome.setText(story.outcome());
    outcome
        .getStyleClass()
        .setAll(
            "label",
            "outcome",
            AttemptStory.isUnsupported(attempt) ? "unsupported" : Widgets.styleOf(attempt.state()));
    body.getChildren().clear();
    story.error().ifPresent(failure -> showError(failure, attempt));
    if (attempt.emptyStandIn() != null) {
      add(
          "attempt-stand-in",
          "It ran the stand-in for " + attempt.emptyStandIn() + ", which does nothing.",
          "callout",
          "warning");
    }
    add("attempt-why", story.why() + story.aftermath().map(rest -> " " + rest).orElse(""));
    if (!story.offsets().isEmpty()) {
      add(
          "attempt-offsets",
          story.offsets().stream().map(AttemptStory::describe).collect(joining("\n")));
    }
    if (attempt.returnValue() != null) {
      add("attempt-returned", "It returned: " + attempt.returnValue());
    }
    var statements = new VBox(4);
    statements.setId("attempt-statements");
    body.getChildren().addAll(statements, Widgets.heading("The body as it was"));
    add("attempt-body", story.recording().bodyOf(attempt), "code");
    host.readStatements(
        story.recording(),
        attempt,
        ran -> {
          model.read(attempt, ran);
          if (!ran.isEmpty()) {
            statements
                .getChildren()
                .add(
                    Widgets.row(
                        Widgets.heading("Statements"),
                        Widgets.spacer(),
                        Widgets.styled(
                            Widgets.link(
                                "zoom-to-statements",
                                "Zoom to them",
                                () -> model.frameAlone(attempt)),
                            "small")));
          }
          ran.forEach(statement -> statements.getChildren().add(rowOf(statement)));
        });
  }

  private void showError(Failure failure, TaskRun attempt) {
    Label message =
        Widgets.paragraph(failure.message() + (failure.hint() == null ? "" : " " + failure.hint()));
    message.setId("attempt-error");
    HBox source =
        Widgets.row(
            Widgets.label(
                failure.unsupported()
                    ? "A limit of Freshet, not of Snowflake"
                    : "Error " + failure.code(),
                "caption"));
    if (failure.place() != null) {
      source.getChildren().add(link(failure.place(), failure.place()));
    }
    var callout = new VBox(message, source);
    model
        .recording()
        .getValue()
        .filter(shown -> shown.run().isReal())
        .ifPresent(history ->
            callout
                .getChildren()
                .add(
                    Widgets.link(
                        "attempt-reproduce",
                        "Reproduce this failure",
                        () -> host.reproduce(history, attempt))));
    if (failure.unsupported()) {
      host.offerStandIn(attempt.task().fullName())
          .ifPresent(offer ->
              callout
                  .getChildren()
                  .add(Widgets.link("attempt-give-stand-in", offer.title(), offer::run)));
    }
    body.getChildren()
        .add(Widgets.styled(callout, "callout", failure.unsupported() ? "warning" : "error"));
  }

  private Node rowOf(StatementRun statement) {
    String result =
        statement.error() != null
            ? "failed"
            : Widgets.count(statement.rows(), "row") + (statement.changesData() ? " changed" : "");
    String wait =
        statement.lockWaitMillis() == 0
            ? ""
            : ", " + RunClock.length(statement.lockWaitMillis()) + " of it for a lock";
    Label facts =
        Widgets.label(
            result + " · " + RunClock.length(statement.endedAt() - statement.startedAt()) + wait,
            "caption");
    facts.setMinWidth(USE_PREF_SIZE);
    return Widgets.row(link(statement.summary(), statement.place()), Widgets.spacer(), facts);
  }

  private Node link(String text, String place) {
    return Widgets.styled(Widgets.link("attempt-place", text, () -> host.reveal(place)), "small");
  }

  private void add(String id, String text, String... styles) {
    Label paragraph = Widgets.paragraph(text, styles);
    paragraph.setId(id);
    body.getChildren().add(paragraph);
  }
}
