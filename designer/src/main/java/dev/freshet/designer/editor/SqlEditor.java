package dev.freshet.designer.editor;

import static javafx.util.Duration.millis;

import dev.freshet.designer.command.Command;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.AccessibleRole;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.wellbehaved.event.EventPattern;
import org.fxmisc.wellbehaved.event.InputMap;
import org.fxmisc.wellbehaved.event.Nodes;

/** An editor for Snowflake SQL. It knows nothing of files: text goes in, and edits come out. */
public final class SqlEditor extends VBox {
  /** How far back help with a name looks for the declarations of a block. */
  private static final int CONTEXT_CHARACTERS = 10_000;

  private final FoldingArea area = new FoldingArea();
  private final Syntax syntax = new Syntax();
  private final Structure structure = new Structure(this::typingPaused);
  private final Folding folding = new Folding(area, structure);
  private final Gutter gutter = new Gutter(area, folding);
  private final ProblemStrip strip = new ProblemStrip(this::goTo, gutter::numberAt);
  private final Painter painter = new Painter(area);
  private final FindBar findBar = new FindBar(this);
  private final Hover hover = new Hover(area, () -> this.marks);
  private final PauseTransition flashEnds = new PauseTransition(millis(900));
  private Consumer<Replacement> onEdit = _ -> {};
  private List<Mark> marks = List.of();
  private Range flashed = new Range(0, 0);
  private final BooleanProperty isSql = new SimpleBooleanProperty(true);
  private boolean runnable;
  private boolean loading;
  private boolean restyleDue;
  private boolean marksMoved;

  /** An editor whose text area has the given id. */
  public SqlEditor(String id) {
    area.setId(id);
    area.setAccessibleText("SQL editor");
    area.setAccessibleRole(AccessibleRole.TEXT_AREA);
    area.changes().subscribe(change -> changed(Replacement.of(change)));
    area.selectionProperty().addListener((_, _, _) -> restyle());
    area.focusedProperty().subscribe(this::restyle);
    area.setOnScrolled(() -> painter.paint(this::inkOf));
    area.widthProperty().subscribe(this::restyle);
    area.getParagraphs().sizeProperty().addListener((_, _, _) -> placeMarks());
    // A callout that appears below takes room, and must not hide the line that is being typed.
    area.heightProperty()
        .subscribe(() -> {
          if (area.isFocused()) {
            area.requestFollowCaret();
          }
        });
    flashEnds.setOnFinished(_ -> flash(new Range(0, 0)));
    Nodes.addInputMap(
        area,
        InputMap.consumeWhen(
            EventPattern.keyPressed(KeyCode.ENTER),
            area::isEditable,
            _ -> type(LineEdits.newLine(text(), selected()))));
    leaveToWindow(KeyCode.TAB, KeyCombination.SHIFT_ANY);
    leaveToWindow(KeyCode.Z, KeyCombination.ALT_DOWN);
    var scroller = new VirtualizedScrollPane<>(area);
    HBox.setHgrow(scroller, Priority.ALWAYS);
    var body = new HBox(scroller, strip);
    VBox.setVgrow(body, Priority.ALWAYS);
    getStyleClass().add("sql-editor");
    getChildren().addAll(findBar, body);
  }

  /**
   * The text area, for what builds on the editor. Its text and offsets leave out what is folded.
   */
  public CodeArea area() {
    return area;
  }

  /** Whether the next text is SQL. Any other is taken for YAML. */
  public BooleanProperty isSql() {
    return isSql;
  }

  public String text() {
    return area.whole();
  }

  public Range selected() {
    return area.selected();
  }

  public int caret() {
    return area.caret();
  }

  /** The start of a statement that lies far enough before an offset for help with a name there. */
  public int contextBefore(int offset) {
    return syntax.restartBefore(offset - CONTEXT_CHARACTERS);
  }

  /** Outlines the statement at the caret from now on, since a key would run it. */
  public void outlineStatements() {
    runnable = true;
  }

  /** The selection, or else the statement at the caret. */
  public Range toRun() {
    return selected().length() > 0
        ? selected()
        : structure.current().statementAt(caret()).orElse(selected());
  }

  /** Hears what the user changes. From then on undo and redo are the listener's business. */
  public void setOnEdit(Consumer<Replacement> listener) {
    onEdit = listener;
    area.getUndoManager().close();
    leaveToWindow(KeyCode.Z, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_ANY);
    leaveToWindow(KeyCode.Y, KeyCombination.SHORTCUT_DOWN);
  }

  /** Shows another text, from its start. */
  public void load(String text) {
    area.unfold(_ -> true);
    quietly(() -> area.replaceText(text));
    structure.findInBackground();
    flash(new Range(0, 0));
    select(new Range(0, 0));
  }

  /** Shows a new version of the same text, and briefly highlights what differs. */
  public void update(String text) {
    Replacement change = Replacement.between(text(), text);
    if (!text.equals(text())) {
      quietly(() -> type(change));
      flash(change.result());
      flashEnds.playFromStart();
    }
  }

  /** Makes an edit as if the user had typed it. */
  public void type(Replacement edit) {
    area.getUndoManager().preventMerge();
    area.edit(edit);
    area.requestFollowCaret();
  }

  /** Selects as much of a range as there is, and opens any fold that hides it. */
  public void select(Range range) {
    int length = text().length();
    area.select(new Range(Math.min(range.start(), length), Math.min(range.end(), length)));
    area.centreCaretIfOutOfSight();
  }

  /** Unfolds all of a range, and puts the caret at its start and its first line at the top. */
  void scrollTo(Range range) {
    area.unfold(range::overlaps);
    area.select(new Range(range.start(), range.start()));
    area.showParagraphAtTop(Math.max(0, area.getCurrentParagraph() - 2));
  }

  /** The caret and the scroll position, to come back to. */
  record View(int caret, int topLine) {}

  View view() {
    return new View(caret(), area.firstLineInView());
  }

  void restore(View view) {
    int caret = Math.min(view.caret(), text().length());
    area.select(new Range(caret, caret));
    area.showParagraphAtTop(Math.min(view.topLine(), area.getParagraphs().size() - 1));
  }

  public void setMarks(List<Mark> next) {
    marks = next;
    placeMarks();
  }

  /** Says what to tell of the character under a resting pointer, after any problem there. */
  public void setDescriber(IntFunction<Optional<String>> ofCharacter) {
    hover.setDescriber(ofCharacter);
  }

  public void setFirstLine(int number) {
    gutter.startAt(number);
    placeMarks();
  }

  /** Offers commands on a right click, after those of the clipboard. */
  public void setContextMenu(List<Command> offered) {
    var menu = new ContextMenu();
    Stream.of(
            new Command("cut-text", "Cut", area::cut),
            new Command("copy-text", "Copy", area::copy),
            new Command("paste-text", "Paste", area::paste))
        .forEach(command -> menu.getItems().add(command.menuItem()));
    menu.getItems().add(new SeparatorMenuItem());
    offered.forEach(command -> menu.getItems().add(command.menuItem()));
    // Owned by the window, it does not take on the font of the code.
    area.setOnContextMenuRequested(request -> {
      request.consume();
      menu.show(getScene().getWindow(), request.getScreenX(), request.getScreenY());
    });
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, area::aimContextMenu);
  }

  /** The editor's own commands, whose keys work while it has the focus. */
  public List<Command> commands() {
    return List.of(
        command("find", "Find in the SQL", KeyCode.F, () -> findBar.open(false)),
        command("replace", "Replace in the SQL", KeyCode.R, () -> findBar.open(true))
            .key(KeyCode.H, KeyCombination.CONTROL_DOWN),
        command(
            "comment",
            "Comment or uncomment lines",
            KeyCode.SLASH,
            () ->
                editLines((text, lines) ->
                    LineEdits.toggleComment(text, lines, isSql.get() ? "--" : "#"))),
        command(
            "indent", "Indent lines", KeyCode.CLOSE_BRACKET, () -> editLines(LineEdits::indent)),
        command(
            "outdent", "Outdent lines", KeyCode.OPEN_BRACKET, () -> editLines(LineEdits::outdent)));
  }

  /** The commands that fold and unfold, whose keys work while it has the focus. */
  public List<Command> foldingCommands() {
    return folding.commands().stream().map(this::own).toList();
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  private Command command(String id, String title, KeyCode key, Runnable action) {
    return own(new Command(id, title, action).key(key, KeyCombination.SHORTCUT_DOWN));
  }

  private Command own(Command command) {
    return command.within(this).enabledWhen(visibleProperty());
  }

  private void goTo(Mark problem) {
    select(problem.range());
    requestFocus();
  }

  private void leaveToWindow(KeyCode key, KeyCombination.Modifier... modifiers) {
    Nodes.addInputMap(area, InputMap.ignore(EventPattern.keyPressed(key, modifiers)));
  }

  private void editLines(BiFunction<String, Range, Replacement> operation) {
    Range before = selected();
    Replacement edit = operation.apply(text(), before);
    Range after = edit.result();
    type(edit);
    int caret = Math.max(after.start(), before.end() + after.end() - edit.range().end());
    select(before.start() == before.end() ? new Range(caret, caret) : after);
  }

  private void quietly(Runnable change) {
    loading = true;
    try {
      change.run();
    } finally {
      loading = false;
    }
  }

  private void changed(Replacement edit) {
    syntax.edited(edit, text());
    structure.edited(edit, isSql.get() ? text() : "");
    restyle();
    if (!loading) {
      marks = marks.stream().map(mark -> mark.after(edit)).toList();
      onEdit.accept(edit);
    }
  }

  private void typingPaused() {
    findBar.showCount();
    restyle();
  }

  private void placeMarks() {
    marksMoved = true;
    restyle();
  }

  private void flash(Range range) {
    flashed = range;
    restyle();
  }

  /** Styles the text again, once, when the current event is over. */
  void restyle() {
    if (!restyleDue) {
      restyleDue = true;
      Platform.runLater(this::applyStyles);
    }
  }

  private void applyStyles() {
    restyleDue = false;
    if (marksMoved) {
      marksMoved = false;
      showMarksByLine();
    }
    painter.paint(this::inkOf);
    gutter.show(
        runnable && isSql.get() && area.isFocused() && selected().length() == 0
            ? structure.statementAt(caret())
            : Optional.empty());
  }

  private Ink inkOf(Range part) {
    Ink ink = isSql.get() ? syntax.colour(part, caret()) : YamlColours.of(text(), part);
    findBar.matchesIn(part).forEach(match -> ink.paint(Style.MATCH, match));
    marks.forEach(mark -> ink.paint(Style.of(mark.severity()), mark.range()));
    ink.paint(Style.CHANGED, flashed);
    return ink;
  }

  private void showMarksByLine() {
    Map<Integer, Mark> worst = new HashMap<>();
    for (Mark mark : marks) {
      worst.merge(
          area.shownLineOf(mark.range().start()),
          mark,
          BinaryOperator.minBy(Comparator.comparing(Mark::severity)));
    }
    gutter.setProblems(worst);
    strip.show(worst, area.getParagraphs().size());
  }
}
