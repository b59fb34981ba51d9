package dev.freshet.designer.data;

import dev.freshet.assist.TrialStatement;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.editor.Mark;
import dev.freshet.designer.editor.Range;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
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
  private final Label remark = Widgets.paragraph("");
  private final Hyperlink place = Widgets.link("console-place", "Show", () -> {});
  private final HBox callout = Widgets.row(remark, Widgets.spacer(), place);
  private final BooleanProperty idle = new SimpleBooleanProperty(true);
  private final BorderPane writing = new BorderPane(editor);
  private final HBox actions = Widgets.styled(Widgets.row(), "grid-footer");
  private final Command run;
  private final Command runAll;
  private Optional<Sandbox> sandbox = Optional.empty();
  private Background.@Nullable Job job;

  public ConsoleView(ObservableValue<Moment> moment, WindowServices services) {
    this.moment = moment;
    background = services.background();
    ObservableValue<Boolean> usable = idle.and(sceneProperty().isNotNull());
    run =
        new Command("run-sql", "Run the console's statement", () -> run(editor.toRun()))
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
    place.setMinWidth(USE_PREF_SIZE);
    remark.setId("console-remark");
    remark.setMnemonicParsing(false);
    summary.setMnemonicParsing(false);
    summary.setId("console-summary");
    BorderPane.setMargin(callout, new Insets(8));
    Node reset =
        Widgets.styled(Widgets.link("reset-console", "Start afresh", this::reset), "small");
    actions
        .getChildren()
        .addAll(
            run.button("Run  " + run.keysText()),
            runAll.button("Run all"),
            target,
            Widgets.spacer());
    writing.setBottom(actions);
    getItems()
        .addAll(
            writing,
            new BorderPane(
                grid,
                callout,
                null,
                Widgets.styled(
                    Widgets.row(
                        summary, Widgets.spacer(), grid.copyLink(services.notices()), reset),
                    "grid-footer"),
                null));
    setDividerPositions(0.5);
    editor.setMinHeight(0);
    editor.area().setWrapText(true);
    editor.outlineStatements();
    editor.area().textProperty().addListener((_, _, _) -> editor.setMarks(List.of()));
    // The menus act on the pipeline's editor, but the same keys work here.
    var keys = new Commands();
    keys.add(MenuName.EDIT, editor.commands());
    keys.add(MenuName.VIEW, editor.foldingCommands());
    keys.listenAt(editor);
    editor.setContextMenu(commands());
    moment.subscribe(now -> target.setText("on a copy of " + now.description()));

    reset();
  }

  public SqlEditor editor() {
    return editor;
  }

  /** Lists the saved queries beside the editor, and offers to save one. */
  public void offer(SavedQueries queries) {
    writing.setLeft(queries);
    actions.getChildren().add(queries.saveAsCommand().button("Save as…"));
  }

  public List<Command> commands() {
    return List.of(run, runAll);
  }

  /** Whether nothing is running. */
  public ObservableBooleanValue idle() {
    return idle;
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
    grid.setVisible(true);
    summary.setText("");
    Widgets.show(callout, false);
  }

  /** Runs SQL from another editor on the same copy. The consumer shows the place of an error. */
  public void run(TrialStatement trial, Consumer<Span> reveal) {
    start(trial, reveal, _ -> {});
  }

  private void run(Range range) {
    String text = editor.text();
    TrialStatement trial =
        TrialStatement.asWritten(new Source("console", text).span(range.start(), range.end()));
    editor.requestFocus();
    if (!trial.steps().isEmpty()) {
      start(trial, this::select, answer -> underline(answer, text));
    }
  }

  private void start(
      TrialStatement trial, Consumer<Span> reveal, Consumer<Sandbox.Answer> afterwards) {
    if (sandbox.filter(copy -> copy.moment().equals(moment.getValue())).isEmpty()) {
      reset();
      sandbox = Optional.of(new Sandbox(moment.getValue()));
    }
    Sandbox copy = sandbox.orElseThrow();
    job =
        background.run(
            "Running SQL",
            () -> copy.run(trial),
            answer -> {
              job = null;
              show(answer, trial.steps().getLast().subject());
              place.setOnAction(_ -> answer.fault().ifPresent(reveal));
              afterwards.accept(answer);
            });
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

  private void show(Sandbox.Answer answer, String subject) {
    boolean ran = answer.rows().isPresent();
    answer.rows().ifPresentOrElse(rows -> grid.show(rows, "No rows."), () -> grid.say(""));
    summary.setText(!ran ? "" : (subject.isEmpty() ? "" : subject + " · ") + answer.message());
    remark.setText(ran ? answer.remark() : answer.message());
    callout
        .getStyleClass()
        .setAll("callout", ran ? "hint" : answer.refused() ? "warning" : "error");
    Widgets.show(callout, !remark.getText().isEmpty());
    grid.setVisible(ran);
    Widgets.show(place, answer.fault().isPresent());
  }

  private void select(Span fault) {
    editor.select(new Range(fault.start(), fault.end()));
    editor.requestFocus();
  }

  private void underline(Sandbox.Answer answer, String text) {
    editor.setMarks(
        answer.fault().filter(_ -> text.equals(editor.text())).stream()
            .map(fault ->
                new Mark(
                    new Range(fault.start(), fault.end()),
                    answer.refused() ? Diagnostic.Severity.WARNING : Diagnostic.Severity.ERROR,
                    answer.message().replaceFirst("^Line \\d+: ", "")))
            .toList());
  }
}
