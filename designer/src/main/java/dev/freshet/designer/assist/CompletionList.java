package dev.freshet.designer.assist;

import dev.freshet.assist.Completions;
import dev.freshet.assist.Completions.Proposal;
import dev.freshet.designer.editor.Range;
import dev.freshet.designer.editor.Replacement;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import org.fxmisc.richtext.CodeArea;

/**
 * The proposals under an editor's caret. It lies in the scene, so the editor keeps the keyboard.
 */
final class CompletionList {
  private static final double WIDTH = 380;
  private static final double ROW_HEIGHT = 24;
  private static final int ROWS_SHOWN = 8;
  private static final int LETTERS_BEFORE_OPENING = 2;

  private final SqlEditor editor;
  private final CodeArea area;
  private final Supplier<Completions> source;
  private final ListView<Proposal> list = new ListView<>();
  private int start;

  /** Whether the user asked for the list or moved in it. Until then, Enter inserts a line break. */
  private boolean wanted;

  /** The source gives the completions at the caret, with offsets of the editor's text. */
  CompletionList(SqlEditor editor, Supplier<Completions> source) {
    this.editor = editor;
    this.area = editor.area();
    this.source = source;
    list.setId("completions");
    list.setAccessibleText("Completions");
    list.getStyleClass().add("completions");
    list.setManaged(false);
    list.setFocusTraversable(false);
    list.setFixedCellSize(ROW_HEIGHT);
    list.setCellFactory(_ -> Widgets.cell(CompletionList::row, this::accept));
    list.addEventFilter(MouseEvent.MOUSE_PRESSED, MouseEvent::consume);
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    area.addEventFilter(KeyEvent.KEY_TYPED, typed -> Platform.runLater(() -> afterTyping(typed)));
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> close());
    area.addEventFilter(ScrollEvent.SCROLL, _ -> close());
    area.focusedProperty().subscribe(this::close);
  }

  void open() {
    wanted = true;
    show(source.get());
  }

  private void afterTyping(KeyEvent typed) {
    if (typed.isControlDown() || typed.isMetaDown() || !area.isFocused()) {
      return;
    }
    boolean continuesName = typed.getCharacter().matches("[\\w$.\\x08]");
    Completions found = continuesName ? source.get() : new Completions(0, List.of());
    boolean opens =
        typed.getCharacter().equals(".")
            || (typed.getCharacter().matches("[\\w$]")
                && editor.caret() - found.start() >= LETTERS_BEFORE_OPENING);
    if (isOpen() || opens) {
      show(found);
    }
  }

  private void pressed(KeyEvent key) {
    if (!isOpen()) {
      return;
    }
    KeyCode code = key.getCode();
    if (code == KeyCode.DOWN || code == KeyCode.UP) {
      wanted = true;
      select(
          Math.floorMod(
              list.getSelectionModel().getSelectedIndex() + (code == KeyCode.DOWN ? 1 : -1),
              list.getItems().size()));
      key.consume();
    } else if (code == KeyCode.TAB || (code == KeyCode.ENTER && wanted)) {
      accept(list.getSelectionModel().getSelectedItem());
      key.consume();
    } else if (code == KeyCode.ESCAPE) {
      close();
      key.consume();
    } else if (code.isNavigationKey()
        || code == KeyCode.ENTER
        || (key.isShortcutDown() && !code.isModifierKey())) {
      close();
    }
  }

  private void show(Completions found) {
    int caret = editor.caret();
    start = Math.clamp(found.start(), 0, caret);
    List<Proposal> proposals = found.proposals();
    boolean typedOut =
        !wanted
            && !proposals.isEmpty()
            && proposals.getFirst().text().equalsIgnoreCase(editor.text().substring(start, caret));
    area.layout();
    Optional<Bounds> place = area.getCaretBounds();
    if (proposals.isEmpty() || typedOut || place.isEmpty()) {
      close();
      return;
    }
    var layer = (Pane) area.getScene().getRoot();
    if (!isOpen()) {
      layer.getChildren().add(list);
    }
    list.getItems().setAll(proposals);
    select(0);
    Bounds at = layer.screenToLocal(place.get());
    double height = ROW_HEIGHT * Math.min(proposals.size(), ROWS_SHOWN) + 4;
    double y =
        at.getMaxY() + height < layer.getHeight() ? at.getMaxY() + 2 : at.getMinY() - height - 2;
    list.resizeRelocate(
        Math.max(0, Math.min(at.getMinX() - 24, layer.getWidth() - WIDTH - 8)), y, WIDTH, height);
  }

  private void select(int index) {
    list.getSelectionModel().select(index);
    list.scrollTo(Math.max(0, index - ROWS_SHOWN + 1));
  }

  private void accept(Proposal proposal) {
    close();
    editor.type(new Replacement(new Range(start, editor.caret()), proposal.text()));
  }

  private boolean isOpen() {
    return list.getParent() != null;
  }

  private void close() {
    wanted = false;
    if (list.getParent() instanceof Pane layer) {
      layer.getChildren().remove(list);
    }
  }

  private static Node row(Proposal proposal) {
    Label text = Widgets.label(proposal.text(), "proposal", Widgets.styleOf(proposal.kind()));
    text.setMinWidth(Label.USE_PREF_SIZE);
    return Widgets.row(text, Widgets.spacer(), Widgets.label(proposal.detail(), "muted", "small"));
  }
}
