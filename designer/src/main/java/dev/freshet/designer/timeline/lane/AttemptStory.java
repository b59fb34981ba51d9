package dev.freshet.designer.timeline.lane;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Edge;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.store.Timeline;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The texts that describe one attempt. */
public record AttemptStory(Recording recording, TaskRun attempt) {
  public static boolean isUnsupported(TaskRun attempt) {
    Failure failure = attempt.failure();
    return failure != null && failure.unsupported();
  }

  public String title() {
    return Labels.name(attempt.task().name()) + " · attempt " + attempt.graph().number();
  }

  public String outcome() {
    String length = RunClock.length(Bar.ended(attempt) - Bar.began(attempt));
    return isUnsupported(attempt)
        ? "Not simulated"
        : switch (attempt.state()) {
          case SUCCEEDED -> "Succeeded in " + length;
          case FAILED -> "Failed after " + length;
          case FAILED_AND_AUTO_SUSPENDED -> "Failed and auto-suspended after " + length;
          case CANCELLED -> "Cancelled";
          case SKIPPED -> "Skipped";
          case SCHEDULED -> "Scheduled";
          case EXECUTING -> "Executing";
        };
  }

  /** Why it ran, or did not. */
  public String why() {
    long waited = Bar.began(attempt) - attempt.scheduledAt();
    return cause()
        + " at "
        + recording.clock().exactly(attempt.scheduledAt())
        + "."
        + (attempt.state() == RunState.SKIPPED ? " " + whySkipped() : "")
        + (waited > 0 ? " It waited " + RunClock.length(waited) + " to start." : "");
  }

  private String cause() {
    GraphAttempt graph = attempt.graph();
    if (graph.root().id() != attempt.task().id()) {
      List<ObjectId> parents = recording.before(name(), Edge.Kind.AFTER);
      String place =
          parents.isEmpty()
              ? "Due in the graph of " + Labels.name(graph.root().name())
              : "Due after " + Labels.names(parents);
      return recording.before(name(), Edge.Kind.FINALIZER).isEmpty()
          ? place
          : "Due as the finalizer of " + Labels.name(graph.root().name());
    }
    return switch (graph.cause()) {
      case SCHEDULE -> "Due by its schedule";
      case TRIGGER -> "Triggered by new data";
      case EXECUTE_TASK -> "Started by EXECUTE TASK";
      case MANUAL_RETRY -> "Retried by hand";
      case AUTOMATIC_RETRY -> "Automatic retry " + (graph.number() - 1);
    };
  }

  private String whySkipped() {
    List<String> unfinished =
        recording.before(name(), Edge.Kind.AFTER).stream()
            .filter(parent ->
                inSameTry(parent).filter(ran -> ran.state() != RunState.SUCCEEDED).isPresent())
            .map(Labels::name)
            .toList();
    String condition = attempt.task().condition();
    Failure reason = attempt.failure();
    if (!unfinished.isEmpty()) {
      return "It did not run, since " + String.join(" and ", unfinished) + " did not succeed.";
    } else if (condition != null) {
      return "It did not run, since this was false: " + condition;
    }
    return reason == null ? "It did not run." : reason.message();
  }

  public Optional<Failure> error() {
    return Optional.ofNullable(attempt.failure()).filter(_ -> attempt.state().isError());
  }

  /** What its failure led to. */
  public Optional<String> aftermath() {
    if (!attempt.state().isError()) {
      return Optional.empty();
    }
    List<ObjectId> held =
        recording.childrenOf(name()).stream()
            .filter(child -> inSameTry(child).filter(ran -> ran.startedAt() != null).isEmpty())
            .toList();
    boolean retried =
        inSameRun(name()).anyMatch(other -> other.graph().number() > attempt.graph().number());
    return Optional.of(
        (held.isEmpty() ? "" : Labels.names(held) + " did not run after it. ")
            + (retried ? "It was retried." : "No retry followed."));
  }

  /** The streams that it tests, reads or consumes. */
  public List<Timeline.Offsets> offsets() {
    Set<String> used =
        Stream.of(Edge.Kind.TRIGGER, Edge.Kind.CONSUME, Edge.Kind.READ)
            .flatMap(kind -> recording.before(name(), kind).stream())
            .map(ObjectId::toString)
            .collect(Collectors.toSet());
    return recording.timeline().offsetsAround(attempt).stream()
        .filter(offsets -> offsets.consumed() || used.contains(offsets.stream()))
        .toList();
  }

  public static String describe(Timeline.Offsets offsets) {
    long before = offsets.before().consumed();
    long after = offsets.after().consumed();
    String how = offsets.consumed() ? "moved its offset" : "was moved by something else";
    String move =
        before == after
            ? String.format(Locale.ROOT, "kept its offset at %,d", before)
            : String.format(Locale.ROOT, "%s from %,d to %,d", how, before, after);
    return String.format(
        Locale.ROOT,
        "%s %s. Pending rows: %,d before, %,d after.",
        Subjects.title(offsets.stream()),
        move,
        offsets.before().pending(),
        offsets.after().pending());
  }

  /** All that matters, for a list or a screen reader. */
  public String line() {
    return title()
        + " · "
        + outcome()
        + ". "
        + why()
        + error().map(failure -> " " + failure.message()).orElse("");
  }

  /** The few lines of a tip. */
  String gist() {
    return Stream.concat(
            Stream.of(error().map(Failure::message).orElseGet(this::why)),
            offsets().stream().limit(2).map(AttemptStory::describe))
        .collect(joining("\n"));
  }

  private String name() {
    return attempt.task().fullName();
  }

  private Optional<TaskRun> inSameTry(ObjectId task) {
    return inSameRun(task.toString())
        .filter(other -> other.graph().number() == attempt.graph().number())
        .findFirst();
  }

  private Stream<TaskRun> inSameRun(String task) {
    return recording.timeline().task(task).stream()
        .flatMap(lane ->
            lane.attempts().stream()
                .skip(
                    Timeline.countUpTo(
                        lane.attempts(),
                        TaskRun::scheduledAt,
                        attempt.graph().firstScheduledAt() - 1)))
        .filter(other -> other.graph().group() == attempt.graph().group());
  }
}
