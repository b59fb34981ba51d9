package dev.freshet.designer.simulation;

import dev.freshet.designer.canvas.model.Navigation;
import dev.freshet.designer.canvas.model.Shortlist;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.themes.KindIcon;
import dev.freshet.verdict.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Answers "which tasks did not succeed, and why?" for the run on show, on the canvas and beside it.
 */
final class Setbacks {

  private static final String TITLE = "Did not succeed";

  private final Workbench workbench;
  private final TimelineModel timeline;
  private final ScrollPane page = new ScrollPane();
  private final ObjectProperty<List<Setback>> all = new SimpleObjectProperty<>(List.of());

  private Setbacks(Workbench workbench, TimelineModel timeline) {
    this.workbench = workbench;
    this.timeline = timeline;
    page.setId("setbacks");
    page.setFitToWidth(true);
  }

  static void addTo(Workbench workbench, TimelineModel timeline) {
    var setbacks = new Setbacks(workbench, timeline);
    Command show =
        new Command("show-setbacks", "Show the tasks that did not succeed", setbacks::show)
            .key(KeyCode.F8, KeyCombination.SHIFT_DOWN)
            .enabledWhen(timeline.recording().map(Optional::isPresent));
    Hyperlink link = Widgets.link("show-setbacks", "", show::run);
    link.setMinWidth(Region.USE_PREF_SIZE);
    timeline
        .recording()
        .subscribe(shown -> {
          setbacks.all.set(shown.map(Setback::allOf).orElse(List.of()));
          link.setText(Widgets.count(setbacks.all.get().size(), "task") + " did not succeed");
          Widgets.show(link, !setbacks.all.get().isEmpty());
          if (setbacks.page.getScene() != null) {
            setbacks.list();
          }
        });
    workbench.commands().add(MenuName.RUN, show);
    workbench.statusSlot().getChildren().add(link);
  }

  private void show() {
    if (all.get().isEmpty()) {
      workbench.services().notices().tell("Every task succeeded, and no attempt failed.");
      return;
    }
    Navigation navigation = workbench.canvasModel().navigation();
    navigation.show(
        new Shortlist(
            TITLE,
            all.get().stream().map(each -> Subjects.task(each.task())).toList(),
            navigation.whole()));
    list();
    workbench.inspector().present(KindIcon.TASK, TITLE, page);
  }

  private void list() {
    var content = Widgets.styled(new VBox(), "side-page");
    if (all.get().isEmpty()) {
      content.getChildren().add(Widgets.paragraph("There is none in the run on show.", "muted"));
    }
    all.get().stream()
        .collect(Collectors.groupingBy(Setback::kind, TreeMap::new, Collectors.toList()))
        .forEach((kind, ofKind) -> {
          Label heading = Widgets.heading(kind.title() + " · " + ofKind.size());
          heading.setGraphic(iconOf(kind));
          content.getChildren().add(heading);
          ofKind.stream()
              .collect(Collectors.groupingBy(Setback::why, LinkedHashMap::new, Collectors.toList()))
              .forEach((why, alike) ->
                  content
                      .getChildren()
                      .add(
                          new VBox(
                              new FlowPane(
                                  14, 0, alike.stream().map(this::linkTo).toArray(Node[]::new)),
                              Widgets.paragraph(why, "muted", "setback-reason"))));
        });
    page.setContent(content);
  }

  private static Node iconOf(Setback.Kind kind) {
    return switch (kind) {
      case FAILED -> Outcomes.icon(Outcome.FAILED);
      case NOT_SIMULATED -> Outcomes.icon(Outcome.INCONCLUSIVE);
      case HELD_BACK, IDLE -> new FontIcon(Feather.MINUS);
    };
  }

  private Node linkTo(Setback setback) {
    Hyperlink link =
        Widgets.link(
            "",
            Subjects.title(setback.task()),
            () -> {
              workbench.pick(Subjects.task(setback.task()));
              setback
                  .attempt()
                  .flatMap(attempt ->
                      timeline.recording().getValue().flatMap(run -> run.attempt(attempt.id())))
                  .ifPresent(attempt -> {
                    workbench.dock().show("timeline");
                    timeline.pick(attempt);
                  });
            });
    link.setMnemonicParsing(false);
    return link;
  }
}
