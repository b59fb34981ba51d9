package dev.freshet.designer.follow;

import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.follow.RowStory;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A row's story. Choosing an entry puts the whole window at its moment. */
final class StoryView extends BorderPane {
  private final TimelineModel timeline;
  private final Consumer<Span> reveal;

  StoryView(
      ObservableValue<Optional<RowStory>> story, TimelineModel timeline, Consumer<Span> reveal) {
    this.timeline = timeline;
    this.reveal = reveal;
    setId("story");
    setMinHeight(0);
    story.subscribe(told -> {
      setTop(told.map(StoryView::headerOf).orElse(null));
      setCenter(told.map(this::listOf).orElseGet(StoryView::invitation));
    });
  }

  private static Node invitation() {
    return Widgets.styled(
        new VBox(
            Widgets.label("See where a row came from, and what became of it", "strong"),
            Widgets.label(
                "Double-click a row in Data, in a failed check or in a hunt's finding.", "muted")),
        "invitation");
  }

  private static Node headerOf(RowStory story) {
    Label ending = Widgets.label(story.ending());
    ending.setId("story-ending");
    ending.setMinWidth(story.entries().isEmpty() ? 0 : USE_PREF_SIZE);
    var header =
        new VBox(2, Widgets.row(Widgets.label(story.selector().describe(), "strong"), ending));
    story
        .notes()
        .forEach(note -> header.getChildren().add(Widgets.paragraph(note, "muted", "small")));
    return Widgets.styled(header, "list-header");
  }

  private Node listOf(RowStory story) {
    RunClock clock = timeline.recording().getValue().orElseThrow().clock();
    var list =
        Widgets.styled(new ListView<>(FXCollections.observableList(story.entries())), "happenings");
    list.setId("story-entries");
    list.setFixedCellSize(24);
    list.setAccessibleText("What happens to the row");
    list.setCellFactory(_ -> Widgets.cell(entry -> rowOf(entry, clock), this::goTo));
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, entry) -> Optional.ofNullable(entry).ifPresent(this::goTo));
    return list;
  }

  private void goTo(RowStory.Entry entry) {
    timeline.visit(entry.time(), entry.attempt());
  }

  private Node rowOf(RowStory.Entry entry, RunClock clock) {
    Label values = Widgets.label(entry.values(), "muted", "row-values");
    HBox.setHgrow(values, Priority.ALWAYS);
    HBox row =
        Widgets.row(
            clock.label(entry.time()),
            iconOf(entry.kind()),
            Widgets.label(entry.sentence().replaceAll("\\s+", " ")),
            values);
    Span place = entry.place();
    if (place != null) {
      Hyperlink link =
          Widgets.link(
              "story-place",
              place.source().name() + ":" + place.line(),
              () -> reveal.accept(place));
      link.setMinWidth(USE_PREF_SIZE);
      row.getChildren().add(Widgets.styled(link, "small"));
    }
    return row;
  }

  private static Node iconOf(RowStory.Kind kind) {
    return switch (kind) {
      case WRITTEN -> plain(Feather.PLUS);
      case SHOWN, QUERIED -> plain(Feather.EYE);
      case CONSUMED -> plain(Feather.ARROW_RIGHT);
      case OVERWRITTEN -> plain(Feather.EDIT_2);
      case REMOVED -> plain(Feather.TRASH_2);
      case LANDED -> Widgets.styled(new FontIcon(Feather.CHECK), "holds");
      case NOWHERE, UNCONSUMED -> Widgets.severityIcon(Diagnostic.Severity.WARNING);
      case UNDONE, MISSED -> Widgets.severityIcon(Diagnostic.Severity.ERROR);
    };
  }

  private static Node plain(Ikon icon) {
    return Widgets.styled(new FontIcon(icon), "plain-mark");
  }
}
