package dev.freshet.designer.editor;

import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.testing.TestCase;
import dev.freshet.sql.tree.Create;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** The SQL of the selected object, or its whole file, in an editor that is tied to the document. */
public final class SqlPane extends VBox {
  private final Document document;
  private final SqlEditor editor = new SqlEditor("sql");
  private final ToggleButton objectMode = new ToggleButton("Body");
  private final ToggleButton fileMode = new ToggleButton("File");
  private final Label path = Widgets.spellOutWhenCut(Widgets.label("", "muted", "small"));
  private final FileTabs tabs = new FileTabs(this::open);
  private final Map<String, SqlEditor.View> views = new HashMap<>();
  private final HBox tools = Widgets.row();
  private final ProblemCallout callout;
  private final BooleanProperty wholeFile = new SimpleBooleanProperty(true);
  private Excerpt excerpt = Excerpt.whole(Snapshot.MAIN_FILE, "");
  private final Map<String, List<Finding>> unreadable = new HashMap<>();
  private @Nullable Snapshot lastRead;
  private boolean prefersFile;
  private boolean steering;

  public SqlPane(Document document) {
    this.document = document;
    callout = new ProblemCallout(document.findings(), this::reveal);
    getStyleClass().add("sql-pane");
    objectMode.setId("show-body");
    fileMode.setId("show-file");
    var modes = new SegmentedButton(objectMode, fileMode);
    Widgets.keepOneSelected(modes.getToggleGroup());
    objectMode.setOnAction(_ -> prefer(false));
    fileMode.setOnAction(_ -> prefer(true));
    modes.setMinWidth(USE_PREF_SIZE);
    path.setId("file-path");
    path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);

    VBox.setMargin(callout, new Insets(8, 14, 10, 14));
    VBox.setVgrow(editor, Priority.ALWAYS);
    getChildren()
        .addAll(
            Widgets.styled(Widgets.row(modes, path, Widgets.spacer(), tools), "sql-header"),
            tabs,
            editor,
            callout);

    editor.setOnEdit(this::typed);
    editor.outlineStatements();
    // The text area swallows Enter, whatever is held with it, before any command sees it.
    editor.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER && event.isAltDown()) {
            event.consume();
            fixCommand().run();
          }
        });
    editor
        .area()
        .caretPositionProperty()
        .addListener((_, _, _) -> Platform.runLater(this::caretMoved));
    showFile(firstFile());
    document.design().subscribe(this::designChanged);
    document.dirty().subscribe(this::markTabs);
    document.snapshot().subscribe(this::markTabs);
    document.selection().changes().subscribe(this::selectionChanged);
    document.findings().all().subscribe(_ -> showProblems());
  }

  /** Applies the fix of the problem that is spelt out under the editor. */
  public Command fixCommand() {
    return callout.fixCommand();
  }

  public SqlEditor editor() {
    return editor;
  }

  /** What the editor shows, which maps its offsets to those of the file. */
  public Excerpt excerpt() {
    return excerpt;
  }

  /** Room for controls at the right of the line above the editor. */
  public HBox tools() {
    return tools;
  }

  /** Whether the editor shows a whole file, and not just one object. */
  public ObservableValue<Boolean> wholeFile() {
    return wholeFile;
  }

  /** Shows and selects a place in any document of the workspace. */
  public void reveal(Span span) {
    if (!excerpt.holds(span)) {
      showFile(span.source().name());
    }
    editor.select(excerpt.toShown(span));
    editor.requestFocus();
  }

  /** Shows a whole file in a tab that stays, where it was left. */
  public void open(String file) {

    boolean isOther = !wholeFile.get() || !excerpt.file().equals(file);
    tabs.keep(file);
    showFile(file);
    Optional.ofNullable(views.get(file)).filter(_ -> isOther).ifPresent(editor::restore);
    editor.requestFocus();
  }

  /** The files of the tabs that stay. */
  public List<String> keptTabs() {
    return tabs.kept();
  }

  public void keepTabs(List<String> files) {
    files.forEach(tabs::keep);
    markTabs();
  }

  /** The file that is shown, whole or in part. */
  public ObservableValue<String> file() {
    return path.textProperty();
  }

  public List<Command> tabCommands() {
    return tabs.commands();
  }

  private void markTabs() {
    Snapshot files = document.workspace().snapshot();
    tabs.update(
        file -> file.equals(excerpt.file()) || files.texts().containsKey(file),
        document.workspace().unsavedFiles());
  }

  /** Shows the selected object where it stands in its file. */
  public void showInFile() {
    prefer(true);
  }

  private void prefer(boolean file) {
    prefersFile = file;
    showSelected();
  }

  private void typed(Replacement typed) {
    if (!excerpt.fileText().equals(document.text(excerpt.file()))) {
      // Another program has changed the file, and the editor has yet to show that.
      Platform.runLater(() -> {
        document.current();
        designChanged();
      });
      return;
    }
    if (wholeFile.get()) {
      tabs.keep(excerpt.file());
    }
    Excerpt before = excerpt;
    TextEdit edit = before.toFile(typed);
    Excerpt edited = before.after(edit);
    excerpt = edited.sealed();
    document.type(
        excerpt == edited
            ? edit
            : TextEdit.between(before.file(), before.fileText(), excerpt.fileText()));
  }

  private void designChanged() {
    if (!excerpt.fileText().equals(document.text(excerpt.file())) || isMoved()) {
      Optional<Excerpt> part = selected().filter(_ -> !wholeFile.get()).map(this::partOf);
      String file =
          document.workspace().snapshot().texts().containsKey(excerpt.file())
              ? excerpt.file()
              : firstFile();
      show(part.orElseGet(() -> wholeOf(file)), part.isEmpty(), true);
    }
    showProblems();
  }

  private void selectionChanged() {
    nameObjectMode();
    boolean beingTyped =
        Widgets.holdsFocus(editor) && selected().map(this::holdsCaret).orElse(true);
    if (!steering && !beingTyped) {
      showSelected();
    }
  }

  /** In a whole file, the caret picks the object that it is in. */
  private void caretMoved() {
    if (wholeFile.get() && Widgets.holdsFocus(editor) && document.isSettled()) {
      steering = true;
      design()
          .objectAt(excerpt.file(), caret())
          .ifPresent(object -> document.selection().select(object.id().key()));
      steering = false;
    }
    showCallout();
  }

  private void showSelected() {
    document.current();
    Optional<DesignObject> object = selected();
    if (object.isPresent() && !prefersFile) {
      show(partOf(object.get()), false, false);
      return;
    }
    showFile(object.map(this::fileOf).orElse(excerpt.file()));
    object.ifPresent(shown -> editor.scrollTo(excerpt.toShown(design().inFile(shown.span()))));
  }

  private void showFile(String file) {
    show(wholeOf(file), true, false);
  }

  private void show(Excerpt next, boolean whole, boolean edited) {
    if (wholeFile.get()) {
      views.put(excerpt.file(), editor.view());
    }
    editor.isSql().set(!next.file().matches("(?i).*\\.(ya?ml|toml|conf)"));
    if (edited && whole == wholeFile.get() && next.file().equals(excerpt.file())) {
      editor.update(next.shown());
    } else if (!next.equals(excerpt)) {
      editor.load(next.shown());
    }
    excerpt = next;
    editor.setFirstLine(next.firstLine());
    wholeFile.set(whole);
    (whole ? fileMode : objectMode).setSelected(true);
    nameObjectMode();
    path.setText(next.file());
    Widgets.show(path, whole);
    tabs.select(Optional.of(next.file()).filter(_ -> whole));
    markTabs();
    showProblems();
  }

  private void nameObjectMode() {
    objectMode.setText(
        selected().filter(object -> bodyOf(object).isEmpty()).isPresent() ? "Definition" : "Body");
    objectMode.setDisable(selected().isEmpty());
  }

  private Excerpt wholeOf(String file) {
    return Excerpt.whole(file, document.text(file));
  }

  private Excerpt partOf(DesignObject object) {
    Span part = design().inFile(bodyOf(object).orElse(object.span()));
    // In a project, an ALTER in another script may have given the task its body.
    Span body =
        object.definition() instanceof Create.Task task && bodyOf(object).isPresent()
            ? design().inFile(task.body().span())
            : part;
    return Excerpt.of(Excerpt.of(part).holds(body) ? part : body).withClosingComments();
  }

  /** The body of a task with the comments that lead it, if the text is sound enough to tell. */
  private static Optional<Span> bodyOf(DesignObject object) {
    if (!(object.definition() instanceof Create.Task task) || !task.span().equals(object.span())) {
      return Optional.empty();
    }
    Span rest =
        task.span()
            .source()
            .span(
                task.asKeyword().end(), Math.max(task.asKeyword().end(), task.body().span().end()));
    String text = rest.text();
    int first = text.length() - text.stripLeading().length();
    // A body that starts a line keeps its indent, so that it lines up with the lines below.
    int lineBreak = text.lastIndexOf('\n', first);
    return Optional.of(
            rest.source().span(rest.start() + (lineBreak < 0 ? first : lineBreak + 1), rest.end()))
        .filter(body -> !body.text().isBlank());
  }

  /** Those of the pipeline, or what keeps a test or a scenario from being read. */
  private List<Finding> problems() {
    if (editor.isSql().get() || !Snapshot.isBesidePipeline(excerpt.file())) {
      return document.findings().all().getValue();
    }
    Snapshot files = design().snapshot();
    if (files != lastRead) {
      lastRead = files;
      unreadable.clear();
    }
    return unreadable.computeIfAbsent(excerpt.file(), file -> whyUnreadable(files, file));
  }

  private static List<Finding> whyUnreadable(Snapshot files, String file) {
    try {
      TestCase.allOf(files).stream()
          .filter(test -> test.path().equals(file))
          .forEach(test -> test.requireReadable(files));
      return List.of();
    } catch (InputException refusal) {
      return refusal.diagnostic().map(problem -> new Finding(Rule.DESIGN, problem, null)).stream()
          .toList();
    }
  }

  private void showProblems() {
    editor.setMarks(
        problems().stream()
            .map(Finding::diagnostic)
            .filter(problem -> excerpt.holds(problem.span()))
            .map(problem ->
                new Mark(
                    visible(excerpt.toShown(problem.span())),
                    problem.severity(),
                    Labels.problem(problem)))
            .toList());
    showCallout();
  }

  /** A problem at the very end, where something is missing, is marked on the last character. */
  private static Range visible(Range range) {
    return range.start() == range.end()
        ? new Range(Math.max(0, range.start() - 1), range.end())
        : range;
  }

  /** Spells out the problem at the caret, or else the worst of the object or file. */
  private void showCallout() {
    Findings findings = document.findings();
    List<Finding> near =
        selected()
            .filter(_ -> !wholeFile.get())
            .map(findings::of)
            .orElseGet(() ->
                problems().stream().filter(finding -> excerpt.holds(finding.span())).toList());
    Optional<Finding> picked =
        findings.inView().get().filter(near::contains).filter(this::isAtCaret);
    findings
        .inView()
        .set(
            picked.or(() ->
                near.stream()
                    .filter(finding -> Findings.isPressing(finding) || isAtCaret(finding))
                    .min(
                        Comparator.comparing((Finding finding) -> !Findings.isPressing(finding))
                            .thenComparing(finding -> !isAtCaret(finding)))));
  }

  private boolean isAtCaret(Finding finding) {
    return finding.span().contains(caret());
  }

  private boolean holdsCaret(DesignObject object) {
    return fileOf(object).equals(excerpt.file())
        && design().inFile(object.span()).contains(caret());
  }

  private String fileOf(DesignObject object) {
    return design().inFile(object.span()).source().name();
  }

  /** Whether a newer script of a project has come to define the object that is shown. */
  private boolean isMoved() {
    return !wholeFile.get()
        && design().project().isPresent()
        && !Widgets.holdsFocus(editor)
        && selected()
            .map(this::partOf)
            .filter(part -> !part.file().equals(excerpt.file()))
            .isPresent();
  }

  private int caret() {
    return excerpt.toFile(editor.caret());
  }

  private String firstFile() {
    return design().snapshot().pipelineFiles().stream().findFirst().orElse(Snapshot.MAIN_FILE);
  }

  private Optional<DesignObject> selected() {
    return document.selection().single().flatMap(document::object);
  }

  private Design design() {
    return document.design().getValue();
  }
}
