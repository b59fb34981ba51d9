package dev.freshet.designer.inspector;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Source;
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
  private record Trial(
      Design before, boolean isProject, GestureResult result, List<ObjectId> unseen) {}

  private ColumnRenameSheet() {}

  /** A rename that touches only the table itself is made at once. */
  static void rename(Form form, Overlay overlay, String column, String typed) {
    form.workOut(
        design -> {
          var gestures = new Gestures(design);
          return new Trial(
              gestures.design(),
              design.project().isPresent(),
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
    content.getChildren().add(changesOf(design, allowed.result(), trial.isProject()));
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

  /**
   * Each line that is new, under the name of its file. A project's go into a new script, so they
   * stand under their objects.
   */
  private static Node changesOf(Design before, Design after, boolean isProject) {
    var lines = new VBox(2);
    String heading = "";
    for (String file : after.snapshot().differences(before.snapshot())) {
      Set<String> old = before.snapshot().text(file).lines().collect(toSet());
      Source now = after.snapshot().source(file);
      List<String> texts = now.text().lines().toList();
      for (int number = 1; number <= texts.size(); number++) {
        if (old.contains(texts.get(number - 1))) {
          continue;
        }
        int start = now.startOfLine(number);
        boolean isFolded = isProject && after.file(file).isPresent();
        String owner =
            !isFolded
                ? file
                : after.objects().stream()
                    .filter(object ->
                        object.file().equals(file)
                            && after
                                .file(file)
                                .flatMap(text -> text.locate(object.span()))
                                .filter(place -> place.contains(start))
                                .isPresent())
                    .map(object -> Labels.name(object.id()))
                    .findFirst()
                    .orElse("Other statements");
        if (!owner.equals(heading)) {
          heading = owner;
          lines.getChildren().add(Widgets.label(owner, "strong"));
        }
        lines
            .getChildren()
            .add(
                Widgets.spellOutWhenCut(
                    Widgets.label(
                        (isFolded ? "  " : "%4d  ".formatted(number))
                            + texts.get(number - 1).strip(),
                        "changed-line")));
      }
    }
    var pane = new ScrollPane(lines);
    pane.setId("rename-changes");
    pane.setFitToWidth(true);
    pane.setMaxHeight(380);
    return pane;
  }
}
