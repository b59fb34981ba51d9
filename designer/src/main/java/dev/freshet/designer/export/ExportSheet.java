package dev.freshet.designer.export;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.designer.canvas.Portrait;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.editor.DiffView;
import dev.freshet.designer.editor.Range;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.export.ExportChoices.Preview;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.verdict.VerdictView;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Callouts;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.ExportDestination;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRefusal;
import dev.freshet.export.output.Export;
import dev.freshet.export.rehearsal.RehearsalReport;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Previews an export under its warnings, and rehearses, copies or saves it. */
public final class ExportSheet {
  private final CanvasModel canvas;
  private final Overlay overlay;
  private final Notices notices;
  private final Background background;
  private final ExportForm form;
  private final Callouts warnings = new Callouts("export-warnings");
  private final Callouts verdict = new Callouts("export-verdict");
  private final SqlEditor script = Widgets.styled(new SqlEditor("export-script"), "boxed");
  private final PictureView picture = new PictureView();
  private final ToggleButton showScript = new ToggleButton("Script");
  private final ToggleButton showDifference = new ToggleButton("Picture");
  private final ToggleButton showEdits = new ToggleButton("SQL diff");
  private final DiffView edits =
      Widgets.styled(new DiffView("export-edits", "The two designs have the same SQL."), "boxed");
  private final ToggleButton showFindings = new ToggleButton("Rehearsal");
  private final HBox views = new HBox(showScript, showEdits, showDifference, showFindings);
  private final VerdictView findings;
  private final ComboBox<String> scenario = new ComboBox<>();
  private final Button rehearse = Widgets.button("export-rehearse", "Rehearse", this::rehearse);
  private final HBox rehearsal =
      Widgets.row(Widgets.label("In the scenario", "muted"), scenario, rehearse);
  private final HBox tools = Widgets.row(views, Widgets.spacer(), rehearsal);
  private final Button copy = Widgets.button("export-copy", "Copy", this::copy);
  private final Button savePng = Widgets.button("export-png", "Save PNG", this::savePng);
  private final Button save = Widgets.button("export-save", "Save", this::save, "accent");
  private final HBox content;
  private Background.@Nullable Job job;
  private @Nullable Export export;
  private @Nullable RehearsalReport report;
  private boolean hasDifference;

  /** Work that may be refused, with the reason if it was. */
  private record Outcome<T>(@Nullable T value, List<String> refusal) {}

  public ExportSheet(
      Document document,
      CanvasModel canvas,
      Overlay overlay,
      Notices notices,
      Background background) {
    this.canvas = canvas;
    this.overlay = overlay;
    this.notices = notices;
    this.background = background;
    Design design = document.current();
    form = new ExportForm(document.workspace().root().toAbsolutePath(), design, background);
    script.area().setEditable(false);
    findings =
        Widgets.styled(
            new VerdictView(
                "rehearsal",
                "rehearsal-rows",
                this::reveal,
                rows -> List.of(rows.copyLink(notices))),
            "boxed");
    var preview = new StackPane(script, edits, picture, findings);
    preview.setMinHeight(0);
    var page =
        new VBox(8, form.titleRow, form.liveRow, warnings, tools, verdict, preview, form.pathRow);
    page.setMinWidth(0);
    VBox.setVgrow(preview, Priority.ALWAYS);
    HBox.setHgrow(page, Priority.ALWAYS);
    content = new HBox(12, form.subjects, page);
    setUpTools(design.snapshot().scenarioNames());
    form.path.setOnAction(_ -> save.fire());
    form.onChange(this::refresh);
    scenario
        .valueProperty()
        .subscribe(() -> {
          if (form.choices().isMigration()) {
            refresh();
          }
        });
  }

  private void setUpTools(List<String> scenarios) {
    var group = new ToggleGroup();
    group
        .getToggles()
        .addAll(
            Widgets.styled(showScript, "left-pill"),
            Widgets.styled(showEdits, "center-pill"),
            showDifference,
            Widgets.styled(showFindings, "right-pill"));
    showScript.setSelected(true);
    showDifference.setId("export-difference");
    showEdits.setId("export-diff");
    showFindings.setId("export-findings");
    group.selectedToggleProperty().subscribe(_ -> arrange());
    Widgets.keepOneSelected(group);
    scenario.setId("export-scenario");
    scenario.setAccessibleText("Scenario to rehearse in");
    scenario.getItems().setAll(scenarios.isEmpty() ? List.of(Scenario.DEFAULT_NAME) : scenarios);
    scenario.setValue(
        scenario.getItems().contains(Scenario.DEFAULT_NAME)
            ? Scenario.DEFAULT_NAME
            : scenarios.getFirst());
  }

  public void open() {
    content.setPrefSize(Math.min(1100, overlay.getWidth() - 120), overlay.getHeight() - 190);
    overlay.showSheet("export-sheet", "Export", content, copy, savePng, save);
    refresh();
  }

  private void refresh() {
    export = null;
    report = null;
    verdict.clear();
    arrange();
    ExportChoices choices = form.choices();
    String name = scenario.getValue();
    if (choices.isMigration()) {
      verdict.add("Rehearsing…", "plain");
    }
    var started = new AtomicReference<ExportJob>();
    start("Exporting", () -> choices.preview(name, started::set), this::show, this::showRefusal);
    requireNonNull(job)
        .whenOver(() -> Optional.ofNullable(started.get()).ifPresent(ExportJob::cancel));
  }

  private void show(Preview preview) {
    ExportJob.Outcome outcome = preview.outcome();
    Export made = outcome.export();
    RehearsalReport rehearsed = outcome.rehearsal();
    warnings.clear();
    verdict.clear();
    export = made.withheld() ? null : made;
    made.warnings()
        .forEach(warning ->
            warnings.add(warning, export == null && rehearsed == null ? "error" : "warning"));
    script.load(made.text());
    if (rehearsed == null) {
      outcome.verdict().reasons().forEach(reason -> verdict.add(reason.text(), "warning"));
    } else {
      showReport(rehearsed);
      if (export == null) {
        verdict.add("A migration that does harm cannot be saved.", "error");
      }
    }
    hasDifference = preview.difference() != null;
    edits.getItems().setAll(preview.edits());
    if (preview.difference() != null) {
      picture.show(Portrait.of(preview.difference(), canvas));
    } else if (form.choices().subject().form() == ExportKind.Form.PICTURE) {
      picture.show(Portrait.of(canvas));
    }
    arrange();
  }

  private void showRefusal(List<String> reasons) {
    verdict.clear();
    warnings.clear();
    reasons.forEach(reason -> warnings.add(reason, "error"));
    script.load("");
    hasDifference = false;
    arrange();
  }

  /** Shows what the chosen kind has, and enables what can be done with it. */
  private void arrange() {
    ExportChoices.Subject subject = form.choices().subject();
    boolean isPicture = subject.form() == ExportKind.Form.PICTURE;
    if (report == null && showFindings.isSelected()) {
      showScript.setSelected(true);
    }
    Widgets.show(showDifference, hasDifference);
    Widgets.show(showEdits, hasDifference);
    Widgets.show(showFindings, report != null);
    Widgets.show(views, hasDifference || report != null);
    showDifference
        .getStyleClass()
        .setAll("toggle-button", report == null ? "right-pill" : "center-pill");
    picture.setVisible(isPicture ? export != null : hasDifference && showDifference.isSelected());
    findings.setVisible(showFindings.isSelected());
    edits.setVisible(hasDifference && showEdits.isSelected());
    script.setVisible(!edits.isVisible() && !picture.isVisible() && !findings.isVisible());
    boolean isMigration = form.choices().isMigration();
    Widgets.show(rehearsal, isMigration || subject.form() == ExportKind.Form.SCRIPT);
    // A migration is always rehearsed.
    Widgets.show(rehearse, !isMigration);
    Widgets.show(tools, rehearsal.isVisible() || views.isVisible());
    Widgets.show(savePng, isPicture);
    Widgets.show(copy, subject.kind() != null && subject.form() != ExportKind.Form.PROJECT);
    Widgets.show(save, subject.kind() != null);
    save.setText(isPicture ? "Save SVG" : "Save");
    Stream.of(rehearse, copy, savePng, save).forEach(button -> button.setDisable(export == null));
  }

  private void rehearse() {
    ExportChoices choices = form.choices();
    String name = scenario.getValue();
    verdict.clear();
    verdict.add("Rehearsing…", "plain");
    report = null;
    arrange();
    var started = new AtomicReference<ScriptRehearsal>();
    start(
        "Rehearsing",
        () -> choices.rehearse(name, started::set),
        this::showReport,
        reasons -> {
          verdict.clear();
          reasons.forEach(reason -> verdict.add(reason, "error"));
        });
    requireNonNull(job)
        .whenOver(() -> Optional.ofNullable(started.get()).ifPresent(ScriptRehearsal::cancel));
  }

  private void showReport(RehearsalReport made) {
    report = made;
    Verdict judged = made.verdict();
    verdict.clear();
    verdict.add(
        Outcomes.title(judged.outcome())
            + ". "
            + made.headline()
            + " "
            + made.summary()
            + Outcomes.seen(judged).map(seen -> " Freshet " + seen + " after it.").orElse(""),
        switch (judged.outcome()) {
          case PASSED -> "passed";
          case INCONCLUSIVE -> "warning";
          case FAILED -> "error";
        });
    findings.show(RehearsalEntries.of(made));
    if (!judged.ok()) {
      showFindings.setSelected(true);
    }
    arrange();
  }

  /** Selects a statement of the script. Any other place is in the workspace, behind this sheet. */
  private void reveal(String place) {
    requireNonNull(report)
        .statementAt(place)
        .ifPresentOrElse(
            statement -> {
              showScript.setSelected(true);
              // A migration's opening comment grows by what its rehearsal saw.
              String rehearsed = statement.source().text();
              int shift =
                  form.choices().isMigration() && export != null
                      ? script.area().getText().lastIndexOf(rehearsed.substring(statement.start()))
                          - statement.start()
                      : 0;
              if (statement.start() + shift >= 0) {
                script.select(new Range(statement.start() + shift, statement.end() + shift));
              }
            },
            () -> notices.tell("That is in the live design, at " + place + "."));
  }

  /** Runs work in the background, in place of whatever was running. */
  private <T> void start(
      String label, Supplier<T> work, Consumer<T> onDone, Consumer<List<String>> onRefusal) {
    if (job != null) {
      job.cancel();
    }
    job =
        background.run(
            label,
            () -> attempt(work),
            outcome -> {
              if (outcome.value() == null) {
                onRefusal.accept(outcome.refusal());
              } else {
                onDone.accept(outcome.value());
              }
            });
  }

  private static <T> Outcome<T> attempt(Supplier<T> work) {
    try {
      return new Outcome<>(work.get(), List.of());
    } catch (InputException refusal) {
      return new Outcome<>(null, List.of(String.valueOf(refusal.getMessage())));
    } catch (ExportRefusal refusal) {
      return new Outcome<>(
          null,
          refusal.reasons().stream()
              .map(reason -> reason.span() + ": " + Labels.problem(reason))
              .toList());
    }
  }

  private void copy() {
    Widgets.copyToClipboard(requireNonNull(export).text());
    notices.tell("The export is on the clipboard.");
  }

  private void save() {
    Export ready = export;
    if (ready != null && save.isVisible()) {
      notices.attempt(() -> {
        ExportDestination destination = form.choices().destination();
        destination.check(ready);
        write(destination.target(), destination.existing(ready), () -> destination.save(ready));
      });
    }
  }

  private void savePng() {
    notices.attempt(() -> {
      ExportDestination svg = form.choices().destination();
      Path file = Path.of(svg.target().toString().replaceFirst("(?i)(\\.svg|\\.png)?$", ".png"));
      var destination = new ExportDestination(svg.workspace(), file);
      destination.check(requireNonNull(export));
      byte[] png = picture.png();
      write(file, destination.existing(requireNonNull(export)), () -> AtomicFiles.write(file, png));
    });
  }

  private void write(Path target, List<Path> existing, Runnable writing) {
    Runnable finish =
        () -> {
          if (notices.attempt(writing)) {
            overlay.close();
            notices.tell("Saved " + target + ".");
          }
        };
    if (existing.isEmpty()) {
      finish.run();
    } else {
      overlay.ask(
          "Replace " + existing.getFirst().getFileName() + "?",
          existing.getFirst() + " is there already.",
          new Overlay.Answer("answer-cancel", "Cancel", this::open),
          new Overlay.Answer("answer-replace", "Replace", finish));
    }
  }
}
