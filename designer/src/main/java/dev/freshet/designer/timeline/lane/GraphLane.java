package dev.freshet.designer.timeline.lane;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.GraphTry;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.Timeline;
import dev.freshet.themes.KindIcon;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The runs of a graph, each from its first task to its last, over the lanes of those tasks. */
final class GraphLane implements Lane {
  private final Recording recording;
  private final Heading heading;
  private final List<Lane> children;
  private final AttemptLane bars;

  /** The attempt that a click on a graph run selects: its first failure, or else its root. */
  private final Map<Long, TaskRun> telling = new HashMap<>();

  private GraphLane(Recording recording, Timeline.TaskLane root, List<Timeline.TaskLane> tasks) {
    this.recording = recording;
    heading =
        new Heading(KindIcon.OTHER, Subjects.title(root.name()) + " graph", "", Optional.empty());
    children = tasks.stream().<Lane>map(task -> new AttemptLane(recording, task)).toList();
    bars =
        new AttemptLane(
            recording,
            new Timeline.TaskLane(
                root.name(),
                GraphTry.of(tasks).stream().map(this::asOneAttempt).toList(),
                root.states()));
  }

  /** A task with no links needs no lane above it. */
  static List<Lane> of(Recording recording) {
    return recording.graphs().stream()
        .<Lane>map(tasks ->
            tasks.size() == 1
                ? new AttemptLane(recording, tasks.getFirst())
                : new GraphLane(recording, tasks.getFirst(), tasks))
        .toList();
  }

  private TaskRun asOneAttempt(GraphTry run) {
    TaskRun first = run.attempts().getFirst();
    TaskRun worst = run.telling();
    telling.put(worst.id(), worst);
    long end = run.attempts().stream().mapToLong(Bar::ended).max().orElseThrow();
    return new TaskRun(
        worst.id(),
        first.task(),
        first.graph(),
        worst.state(),
        first.scheduledAt(),
        first.startedAt(),
        end,
        0,
        worst.failure(),
        null,
        worst.emptyStandIn());
  }

  @Override
  public Heading heading() {
    return heading;
  }

  @Override
  public List<Lane> children() {
    return children;
  }

  @Override
  public void paint(PlotPainter ink, Axis axis, double top, double height) {
    bars.paint(ink, axis, top, height);
  }

  @Override
  public Optional<Hit> hit(Axis axis, double x) {
    return bars.barAt(axis, x)
        .map(bar -> {
          TaskRun run = bar.worst();
          TaskRun attempt = requireNonNull(telling.get(run.id()));
          Optional<Bar> picks =
              Optional.of(new Bar(bar.x(), bar.width(), bar.attempts(), attempt, bar.retry()));
          if (bar.attempts().size() > 1) {
            return new Hit(
                heading.title() + " · " + Widgets.count(bar.attempts().size(), "run"),
                "Click to zoom in.",
                picks);
          }
          var story = new AttemptStory(recording, attempt);
          return new Hit(
              heading.title() + " · " + new AttemptStory(recording, run).outcome(),
              story.title() + ": " + story.gist(),
              picks);
        });
  }
}
