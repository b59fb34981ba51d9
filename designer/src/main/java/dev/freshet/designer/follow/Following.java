package dev.freshet.designer.follow;

import dev.freshet.catalog.ObjectId;
import dev.freshet.designer.data.GridView;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Background;
import dev.freshet.diagnostic.Span;
import dev.freshet.follow.RowSelector;
import dev.freshet.follow.RowStory;
import dev.freshet.follow.RowTrace;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Follows one row at a time through the run on show, off the window's thread. */
public final class Following {

  private final Workbench workbench;
  private final TimelineModel timeline;
  private final Background background;
  private final ObjectProperty<Optional<RowStory>> story =
      new SimpleObjectProperty<>(Optional.empty());
  private Optional<Background.Job> running = Optional.empty();

  public Following(Workbench workbench, TimelineModel timeline) {
    this.workbench = workbench;
    this.timeline = timeline;
    this.background = workbench.services().background();

    timeline.recording().subscribe(this::forget);
  }

  /** Adds the tab. {@code reveal} shows a statement. */
  public void addTab(Consumer<Span> reveal, Node tools) {
    workbench
        .dock()
        .add(
            "story",
            47,
            new SimpleStringProperty("Row"),
            new StoryView(story, timeline, reveal),
            tools);
  }

  /** Follows a row of a table, view or stream, or with null a row of some query. */
  public void follow(@Nullable ObjectId relation, GridView.Picked row) {
    Recording shown = timeline.recording().getValue().orElse(null);
    if (shown == null) {
      workbench.services().notices().refuse("A row is followed through a run. Simulate first.");
      return;
    }
    forget();
    var trace =
        new RowTrace(
            shown.design(),
            shown.run().setup(),
            shown.run().result(),
            RowSelector.of(shown.design(), relation, row.columns(), row.values()));
    Background.Job job =
        background.run(
            "Following the row",
            trace::run,
            told -> {
              story.set(Optional.of(told));
              workbench.dock().show("story");
            });
    job.whenOver(trace::cancel);
    running = Optional.of(job);
  }

  private void forget() {
    running.ifPresent(Background.Job::cancel);
    running = Optional.empty();
    story.set(Optional.empty());
  }
}
