package dev.freshet.designer.inspector;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.GestureResult;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Shows what renaming a column would change beyond its table, before anything is changed. */
final class ColumnRenameSheet {
  private record Trial(Design before, GestureResult result, List<ObjectId> unseen) {}

  private ColumnRenameSheet() {}

  /** A rename that touches only the table itself is made at once. */
  static void rename(Form form, Overlay overlay, String column, String typed) {
    form.workOut(
        design -> {
          var gestures = new Gestures(design);
          return new Trial(
              gestures.design(),
              gestures.renameColumn(form.id(), column, typed),
              gestures.mayAlsoName(form.id(), column));
        },
        trial -> show(trial, form, overlay, column, typed));
  }

  private static void show(Trial trial, Form form, Overlay overlay, String column, String typed) {
    Design design = trial.before();
    GestureResult result = trial.result();
    if (!(result instanceof GestureResult.Allowed allowed)) {
      form.perform(_ -> result);
      return;
    }
    List<DesignObject> changed =
        design.objects().stream()
            .filter(object -> !object.id().equals(form.id()))
            .filter(object ->
                !textOf(object.id(), design).equals(textOf(object.id(), allowed.result())))
            .toList();
    List<ObjectId> unseen = trial.unseen();
    if (unseen.isEmpty() && (changed.isEmpty() || Gestures.isUnnamedColumn(column))) {
      form.perform(_ -> result);
      return;
    }
    form.refresh();
    var content = new VBox(10);
    if (!unseen.isEmpty()) {
      Label doubt =
          Widgets.paragraph(
              "Freshet cannot see how %s uses this name, and leaves it there. Check that yourself."
                  .formatted(Labels.names(unseen)));
      doubt.setId("rename-unseen");
      content.getChildren().add(Widgets.styled(new HBox(doubt), "callout", "warning"));
    }
    content.getChildren().add(changesOf(design.snapshot(), allowed.result().snapshot()));
    content.setPrefWidth(720);
    Button confirm =
        Widgets.button(
            "confirm-rename",
            "Rename",
            () -> {
              overlay.close();
              form.perform(now -> now.renameColumn(form.id(), column, typed));
            });
    overlay.showSheet(
        "rename-column",
        "Rename " + Scope.spell(column) + " to " + typed.strip(),
        content,
        Widgets.styled(confirm, "accent"));
    confirm.requestFocus();
  }

  private static Optional<String> textOf(ObjectId id, Design design) {
    return design.find(id).map(object -> object.span().text());
  }

  /** Each line that is new, under the name of its file. */
  private static Node changesOf(Snapshot before, Snapshot after) {
    var lines = new VBox(2);
    for (String file : after.differences(before)) {
      lines.getChildren().add(Widgets.label(file, "strong"));
      Set<String> old = before.text(file).lines().collect(toSet());
      List<String> now = after.text(file).lines().toList();
      for (int i = 0; i < now.size(); i++) {
        if (!old.contains(now.get(i))) {
          Label line =
              Widgets.label("%4d  %s".formatted(i + 1, now.get(i).strip()), "changed-line");
          line.setMnemonicParsing(false);
          lines.getChildren().add(Widgets.spellOutWhenCut(line));
        }
      }
    }
    var pane = new ScrollPane(lines);
    pane.setId("rename-changes");
    pane.setFitToWidth(true);
    pane.setMaxHeight(380);
    return pane;
  }
}
