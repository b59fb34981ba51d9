package dev.freshet.designer.data;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.editor.Mark;
import dev.freshet.designer.editor.Range;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.shell.Services;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The Console tab: any SQL, on a throwaway copy of the moment that the window shows. */
public final class ConsoleView extends SplitPane {
  private static final String INVITATION =
      "Write any SQL. It runs on a copy, so it changes neither the design nor the run.";

  private final ObservableValue<Moment> moment;
  private final Background background;
  private final SqlEditor editor = new SqlEditor("console-sql");
  private final GridView grid = new GridView("answer", true);
  private final Label target = Widgets.label("", "muted", "small");
  private final Label summary = Widgets.label("", "muted", "small");
  private final Label error = Widgets.paragraph("", "callout", "error");
  private final BooleanProperty idle = new SimpleBooleanProperty(true);
  private final Command run;
  private final Command runAll;
  private Optional<Sandbox> sandbox = Optional.empty();
  private Background.@Nullable Job job;

  public ConsoleView(ObservableValue<Moment> moment, Services services) {
    this.moment = moment;
    background = services.background();
    ObservableValue<Boolean> usable = idle.and(sceneProperty().isNotNull());
    run =
        new Command("run-sql", "Run the console's statement", () -> run(editor.selected()))
            .key(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN)
            .within(this)
            .enabledWhen(usable);
    runAll =
        new Command(
                "run-all-sql",
                "Run all of the console",
                () -> run(new Range(0, editor.text().length())))
            .key(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_DOWN)
            .within(this)
            .enabledWhen(usable);
    setId("console");
    setMinHeight(0);
    error.setId("console-error");
    error.setMaxWidth(Double.MAX_VALUE);
    summary.setId("console-summary");
    BorderPane.setMargin(error, new Insets(8));
    Node reset =
        Widgets.styled(Widgets.link("reset-console", "Start afresh", this::reset), "small");
    getItems()
        .addAll(
            new BorderPane(
                editor,
                null,
                null,
                Widgets.styled(
                    Widgets.row(
                        run.button("Run  " + run.keysText()), runAll.button("Run all"), target),
                    "grid-footer"),
                null),
            new BorderPane(
                grid,
                error,
                null,
                Widgets.styled(
                    Widgets.row(
                        summary, Widgets.spacer(), reset, grid.copyLink(services.notices())),
                    "grid-footer"),
                null));
    setDividerPositions(0.42);
    editor.setMinHeight(0);
    editor.area().setWrapText(true);
    editor.area().textProperty().addListener((_, _, _) -> editor.setMarks(List.of()));
    moment.subscribe(now -> target.setText("on a copy of " + now.description()));

    reset();
  }

  public SqlEditor editor() {
    return editor;
  }

  public List<Command> commands() {
    return List.of(run, runAll);
  }

  /** Throws the copy away. */
  public void reset() {
    sandbox.ifPresent(Sandbox::discard);
    sandbox = Optional.empty();
    if (job != null) {
      job.cancel();
      job = null;
    }
    grid.say(INVITATION);
    summary.setText("");
    Widgets.show(error, false);
  }

  private void run(Range range) {
    String text = editor.text();
    List<Statement> statements = Sandbox.statementsAt(text, range);
    if (statements.isEmpty()) {
      editor.requestFocus();
      return;
    }
    if (sandbox.filter(copy -> copy.moment().equals(moment.getValue())).isEmpty()) {
      reset();
      sandbox = Optional.of(new Sandbox(moment.getValue()));
    }
    Sandbox copy = sandbox.orElseThrow();
    job = background.run("Running SQL", () -> copy.run(statements), answer -> show(answer, text));
    Background.Job started = job;
    started.whenOver(() -> ended(started));
    idle.set(false);
  }

  private void ended(Background.Job ended) {
    idle.set(true);
    // An answer comes within this same event. Without one, the work was cancelled.
    Platform.runLater(() -> {
      if (job == ended) {
        reset();
      }
    });
  }

  private void show(Sandbox.Answer answer, String text) {
    job = null;
    answer.rows().ifPresentOrElse(rows -> grid.show(rows, "No rows."), () -> grid.say(""));
    summary.setText(answer.rows().isPresent() ? answer.message() : "");
    error.setText(answer.message());
    Widgets.show(error, answer.rows().isEmpty());
    editor.setMarks(
        answer.fault().filter(_ -> text.equals(editor.text())).stream()
            .map(place ->
                new Mark(
                    new Range(place.start(), place.end()),
                    Diagnostic.Severity.ERROR,
                    answer.message()))
            .toList());
  }
}
