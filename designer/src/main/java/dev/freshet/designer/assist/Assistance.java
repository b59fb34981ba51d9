package dev.freshet.designer.assist;

import dev.freshet.assist.Caret;
import dev.freshet.assist.Completions;
import dev.freshet.assist.NameMeaning;
import dev.freshet.assist.PipelinePattern;
import dev.freshet.assist.SqlFormatter;
import dev.freshet.assist.TrialStatement;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.text.TextEdit;
import dev.freshet.designer.canvas.model.Addable;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.data.ConsoleView;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.editor.Excerpt;
import dev.freshet.designer.editor.Range;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.editor.SqlPane;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseEvent;

/** Connects the engine's SQL assistance, such as completion and formatting, to a workbench. */
public final class Assistance {
  private static final String PATTERNS = "Patterns";

  private final Workbench workbench;
  private final Document document;
  private final SqlPane pane;
  private final SqlEditor editor;

  private Assistance(Workbench workbench) {
    this.workbench = workbench;
    this.document = workbench.document();
    this.pane = workbench.inspector().sql();
    this.editor = pane.editor();
  }

  /** A preview runs under the scenario that the supplier gives. */
  public static void addTo(
      Workbench workbench, Supplier<ScenarioFile> scenario, ConsoleView console) {
    var assistance = new Assistance(workbench);
    assistance.addToEditor();
    assistance.addToConsole(console.editor());
    assistance.addViewCommands();
    assistance.addRunning(console);
    assistance.addTaskTools(scenario);
    assistance.addPatterns();
    assistance.editor.setContextMenu(
        Stream.of("run-at-caret", "definition", "rename-at-caret", "format", "comment", "fold")
            .map(workbench.commands()::get)
            .toList());
  }

  private void addToEditor() {
    var completions =
        new CompletionList(
            editor,
            () -> {
              if (!editor.isSql().get()) {
                return new Completions(editor.caret(), List.of());
              }
              Completions found = Completions.at(caretAt(editor.caret()));
              return new Completions(found.start() - pane.excerpt().toFile(0), found.proposals());
            });
    editor.setDescriber(
        character -> NameMeaning.at(caretAt(character + 1)).map(NameMeaning::description));
    editor
        .area()
        .addEventHandler(
            MouseEvent.MOUSE_CLICKED,
            click -> {
              if (click.isShortcutDown()) {
                goToDefinition();
              }
            });
    workbench
        .commands()
        .add(
            MenuName.EDIT,
            new Command("complete", "Complete the word", completions::open)
                .key(KeyCode.SPACE, KeyCombination.CONTROL_DOWN)
                .within(editor),
            new Command("definition", "Go to the definition", this::goToDefinition)
                .key(KeyCode.F12)
                .within(editor),
            new Command("rename-at-caret", "Rename the object at the caret", this::rename)
                .key(KeyCode.F2)
                .within(editor),
            new Command("format", "Format the SQL", this::format)
                .key(KeyCode.F, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_DOWN)
                .enabledWhen(editor.isSql()));
  }

  private void addToConsole(SqlEditor console) {
    var completions =
        new CompletionList(
            console,
            () ->
                Completions.at(
                    new Caret(
                        document.design().getValue(),
                        new Source("console", console.text())
                            .span(console.contextBefore(console.caret()), console.text().length()),
                        console.caret())));
    workbench
        .commands()
        .add(
            MenuName.RUN,
            new Command("complete-in-console", "Complete the console's word", completions::open)
                .key(KeyCode.SPACE, KeyCombination.CONTROL_DOWN)
                .within(console)
                .enabledWhen(console.sceneProperty().isNotNull()));
  }

  private void addViewCommands() {
    BooleanProperty wrap = workbench.services().settings().wrap();
    editor.area().wrapTextProperty().bind(wrap);
    List<Command> section = new ArrayList<>(editor.foldingCommands());
    section.add(
        new Command("wrap", "Wrap long lines", () -> wrap.set(!wrap.get()))
            .key(KeyCode.Z, KeyCombination.ALT_DOWN)
            .checkedWhen(wrap));
    workbench.commands().addSubmenu(MenuName.EDIT, "Fold and wrap", section);
  }

  private void addRunning(ConsoleView console) {
    Runnable run =
        () -> {
          TrialStatement trial =
              TrialStatement.inDesign(document.current(), pane.excerpt().toFile(editor.toRun()));
          if (trial.steps().isEmpty()) {
            workbench.services().notices().refuse("There is no statement here to run.");
          } else {
            workbench.dock().show("console");
            console.run(trial, workbench::reveal);
          }
        };
    workbench
        .commands()
        .add(
            MenuName.RUN,
            new Command("run-at-caret", "Run the statement at the caret", run)
                .key(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN)
                .within(editor)
                .enabledWhen(editor.visibleProperty().and(editor.isSql()).and(console.idle())));
  }

  private void addTaskTools(Supplier<ScenarioFile> scenario) {
    ObservableValue<Boolean> taskIsSelected =
        Bindings.createBooleanBinding(
            () -> selectedTask().isPresent(), document.selection().changes(), document.design());
    Command build =
        new Command(
                "build-merge",
                "Build a MERGE…",
                () ->
                    selectedTask()
                        .ifPresent(task -> MergeSheet.open(task, document, workbench.services())))
            .enabledWhen(taskIsSelected);
    Command preview =
        new Command(
                "preview",
                "Preview the body on pending rows",
                () ->
                    selectedTask().ifPresent(task -> PreviewSheet.open(task, workbench, scenario)))
            .enabledWhen(taskIsSelected);
    workbench.commands().add(MenuName.EDIT, build);
    workbench.commands().add(MenuName.RUN, preview);
    for (Hyperlink link :
        List.of(
            Widgets.link("build-merge", "Build MERGE…", build::run),
            Widgets.link("preview", "Preview", preview::run))) {
      pane.tools().getChildren().add(Widgets.styled(link, "small"));
      link.setMinWidth(Hyperlink.USE_PREF_SIZE);
      link.managedProperty().bind(taskIsSelected);
      link.visibleProperty().bind(taskIsSelected);
    }
  }

  private void addPatterns() {
    for (PipelinePattern pattern : PipelinePattern.values()) {
      workbench
          .canvasModel()
          .addables()
          .add(
              new Addable(
                  pattern.id(),
                  PATTERNS,
                  pattern.title(),
                  KindIcon.OTHER,
                  () ->
                      document
                          .perform(gestures -> gestures.paste(pattern.sql()))
                          .map(added -> added.subjects().getFirst().key())));
    }
  }

  private Optional<ObjectId> selectedTask() {
    return document
        .selection()
        .single()
        .flatMap(document::object)
        .filter(object -> object.kind() == ObjectKind.TASK)
        .map(DesignObject::id);
  }

  private Caret caretAt(int shownOffset) {
    Excerpt excerpt = pane.excerpt();
    return new Caret(
        document.design().getValue(),
        excerpt.toFile(new Range(editor.contextBefore(shownOffset), editor.text().length())),
        excerpt.toFile(shownOffset));
  }

  private Optional<Span> definitionAtCaret() {
    document.current();
    int caret = editor.caret();
    return NameMeaning.at(caretAt(caret))
        .or(() -> NameMeaning.at(caretAt(caret + 1)))
        .map(NameMeaning::definition);
  }

  private void rename() {
    Design design = document.current();
    definitionAtCaret()
        .flatMap(name ->
            design
                .objectAt(name.source().name(), name.start())
                .filter(object ->
                    design.inFile(object.definition().header().name().span()).equals(name)))
        .map(object -> object.id().key())
        .filter(id -> workbench.canvasModel().boxOf(id).isPresent())
        .ifPresentOrElse(
            id -> {
              workbench.goToCanvas();
              workbench.pick(id);
              workbench.commands().get("rename").run();
            },
            () ->
                workbench
                    .services()
                    .notices()
                    .refuse("Put the caret on the name of an object that has a card."));
  }

  private void goToDefinition() {
    definitionAtCaret()
        .ifPresentOrElse(
            workbench::reveal,
            () ->
                workbench
                    .services()
                    .notices()
                    .refuse("The pipeline defines nothing of this name."));
  }

  /** Formats the selected statements, or all that the editor shows. */
  private void format() {
    Range chosen = editor.selected();
    Range range = chosen.start() == chosen.end() ? new Range(0, editor.text().length()) : chosen;
    List<TextEdit> edits = SqlFormatter.format(pane.excerpt().toFile(range));
    if (edits.isEmpty()) {
      workbench
          .services()
          .notices()
          .tell("There is nothing to format. Statements with an error are left as they are.");
    } else {
      document.edit("format", () -> document.workspace().perform("format", edits));
    }
  }
}
