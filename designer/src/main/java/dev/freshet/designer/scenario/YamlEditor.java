package dev.freshet.designer.scenario;

import dev.freshet.design.text.TextEdit;
import dev.freshet.designer.editor.YamlColours;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.AccessibleRole;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.wellbehaved.event.EventPattern;
import org.fxmisc.wellbehaved.event.InputMap;
import org.fxmisc.wellbehaved.event.Nodes;

/** An editor for a scenario's text. Undo is left to the workspace. */
final class YamlEditor extends VBox {

  private final CodeArea area = new CodeArea();
  private boolean loading;

  YamlEditor(Consumer<String> onEdit) {
    area.setId("yaml");
    area.setAccessibleText("The scenario's YAML");
    area.setAccessibleRole(AccessibleRole.TEXT_AREA);
    area.getUndoManager().close();
    Stream.of(
            EventPattern.keyPressed(
                KeyCode.Z, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_ANY),
            EventPattern.keyPressed(KeyCode.Y, KeyCombination.SHORTCUT_DOWN),
            EventPattern.keyPressed(KeyCode.TAB, KeyCombination.SHIFT_ANY))
        .forEach(keys -> Nodes.addInputMap(area, InputMap.ignore(keys)));
    area.plainTextChanges()
        .subscribe(_ -> {
          Platform.runLater(this::colour);
          if (!loading) {
            onEdit.accept(area.getText());
          }
        });
    var scroller = new VirtualizedScrollPane<>(area);
    setVgrow(scroller, Priority.ALWAYS);
    getStyleClass().addAll("sql-editor", "yaml-editor");
    getChildren().add(scroller);
  }

  /** Changes only what differs, so the caret and the scroll position stay. */
  void show(String text) {
    if (!text.equals(area.getText())) {
      TextEdit edit = TextEdit.between("", area.getText(), text);
      boolean whole = edit.start() == 0;
      loading = true;
      area.replaceText(edit.start(), edit.end(), edit.replacement());
      loading = false;
      if (whole) {
        area.moveTo(0);
        area.showParagraphAtTop(0);
      }
    }
  }

  void select(int start, int end) {
    area.selectRange(Math.min(start, area.getLength()), Math.min(end, area.getLength()));
    area.requestFollowCaret();
    area.requestFocus();
  }

  private void colour() {
    if (area.getLength() > 0) {
      area.setStyleSpans(0, YamlColours.spansOf(area.getText()));
    }
  }
}
