package dev.freshet.designer.simulation;

import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Background;
import dev.freshet.scenario.compare.RunComparison;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import java.util.List;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The workspace's stored runs. The file is only ever touched off the window's thread. */
final class Runs {
  private final RunStore store;
  private final Background background;
  private final TimelineModel timeline;
  private final ObservableList<StoredRun> stored = FXCollections.observableArrayList();
  private Background.@Nullable Job opening;

  Runs(RunStore store, Background background, TimelineModel timeline) {
    this.store = store;
    this.background = background;
    this.timeline = timeline;
  }

  RunStore store() {
    return store;
  }

  /** Newest first. */
  ObservableList<StoredRun> stored() {
    return stored;
  }

  /** Lists the runs, shows the newest, and then passes it to the callback. */
  void showLatest(Consumer<StoredRun> then) {
    after(
        () -> {},
        () ->
            stored.stream()
                .findFirst()
                .ifPresent(latest -> {
                  show(latest);
                  then.accept(latest);
                }));
  }

  void show(StoredRun run) {
    if (opening != null) {
      opening.cancel();
    }
    opening =
        background.run(
            "Opening run " + run.number(), () -> Recording.read(store, run), timeline::show);
  }

  boolean isShown(StoredRun run) {
    return timeline
        .recording()
        .getValue()
        .filter(shown -> shown.store() == store && shown.run().number() == run.number())
        .isPresent();
  }

  /** Sets a run beside the one on show, the older first. */
  void compare(StoredRun run, Consumer<RunComparison> receiver) {
    List<StoredRun> both =
        stored.reversed().stream()
            .filter(each -> each.number() == run.number() || isShown(each))
            .toList();
    compare(both.getFirst(), both.getLast(), receiver);
  }

  void compare(StoredRun first, StoredRun second, Consumer<RunComparison> receiver) {
    background.run("Comparing runs", () -> RunComparison.of(store, first, second), receiver);
  }

  void rename(StoredRun run, String name) {
    after(() -> store.rename(run, name.isBlank() ? null : name.strip()), () -> {});
  }

  void pin(StoredRun run, boolean pinned) {
    after(() -> store.pin(run, pinned), () -> {});
  }

  void delete(StoredRun run) {
    boolean shown = isShown(run);
    if (shown) {
      timeline.clear();
    }
    after(
        () -> store.delete(run),
        () -> stored.stream().filter(_ -> shown).findFirst().ifPresent(this::show));
  }

  private void after(Runnable change, Runnable then) {
    background.run(
        "Reading the runs",
        () -> {
          change.run();
          return store.list().reversed();
        },
        all -> {
          stored.setAll(all);
          then.run();
        });
  }
}
