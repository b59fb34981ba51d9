package dev.freshet.remote.history;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a scenario in which a task fails as it really did: at that time of day, that often, and as
 * slowly.
 */
public final class Reproduction {
  /** The runs of the task that come before the failure, where the history has as many. */
  private static final int CALM_RUNS = 2;

  private Reproduction() {}

  /**
   * It has the feeds and the checks of the design's usual scenario, and a name that none has yet.
   */
  public static ScenarioFile of(Design design, Timeline history, TaskRun failed) {
    ObjectId task =
        ObjectId.of(
            ObjectKind.TASK,
            List.of(failed.task().database(), failed.task().schema(), failed.task().name()));
    if (design.find(task).isEmpty()) {
      throw new InputException(
          "The design no longer has the task " + task + ", so its failure cannot be reproduced.");
    }
    List<TaskRun> attempts = history.task(task.toString()).orElseThrow().attempts();
    int index = Iterables.indexOf(attempts, attempt -> attempt.id() == failed.id());
    List<TaskRun> streak =
        attempts.subList(index, attempts.size()).stream()
            .filter(attempt -> attempt.state() != RunState.SKIPPED)
            .takeWhile(attempt -> attempt.state().isError())
            .toList();
    ScenarioFile usual = ScenarioFile.of(design, design.snapshot().usualScenario());
    long due = failed.graph().firstScheduledAt();
    // The start is a time at which the graph really was due, so that its schedule keeps the real
    // beat.
    List<Long> earlier =
        attempts.subList(0, index).reversed().stream()
            .map(attempt -> attempt.graph().firstScheduledAt())
            .filter(time -> time < due)
            .distinct()
            .limit(CALM_RUNS + 1)
            .toList();
    Instant start =
        Instant.ofEpochMilli(
                earlier.isEmpty()
                    ? due - usual.scenario().duration().toMillis() / 2
                    : earlier.getLast())
            .truncatedTo(ChronoUnit.SECONDS);
    Duration lead = Duration.ofMillis(due - start.toEpochMilli()).truncatedTo(ChronoUnit.SECONDS);
    Duration length =
        Duration.between(start, Instant.ofEpochMilli(streak.getLast().scheduledAt()))
            .truncatedTo(ChronoUnit.SECONDS)
            .plus(lead)
            .plusMinutes(1);

    String text =
        heading(failed, history)
            + YamlEdits.set(
                    YamlNode.parse(new Source(usual.path(), usual.text())),
                    "start",
                    start.toString())
                .applyTo(usual.text());
    ScenarioFile file = ScenarioFile.read(new Source(freePath(design, task), text));
    while (!file.scenario().faults().isEmpty()) {
      file = file.removing(file.scenario().faults().getFirst());
    }
    file = file.tidied().withDuration(Comparators.max(length, usual.scenario().duration()));
    for (ObjectId member : design.graphOf(task).map(TaskGraph::tasks).orElse(List.of(task))) {
      file = design.isSuspended(member) ? file.resuming(design, member, true) : file;
    }
    String name = design.shortName(task);
    Duration takes = usualLength(attempts, failed);
    file =
        takes.isZero() ? file : file.adding(new Fault.Slow(name, Duration.ZERO, null, takes, 1, 1));
    boolean timedOut =
        failed.failure() != null && failed.failure().code().equals(ErrorCode.TIMEOUT.code());
    return file.adding(
        timedOut
            ? new Fault.Hang(name, lead, streak.size(), 1)
            : new Fault.Strike(failed.state() == RunState.CANCELLED, name, lead, streak.size(), 1));
  }

  /** The first attempt of the last run of failures. */
  public static Optional<TaskRun> latestFailure(List<TaskRun> attempts) {
    return attempts.reversed().stream()
        .filter(attempt -> attempt.state() != RunState.SKIPPED)
        .dropWhile(attempt -> !attempt.state().isError())
        .takeWhile(attempt -> attempt.state().isError())
        .reduce((_, earlier) -> earlier);
  }

  /** A workspace that had only a generated scenario keeps that one too, as its default. */
  public static void addTo(Workspace workspace, Design design, ScenarioFile scenario) {
    Stream<ScenarioFile> usual =
        design.snapshot().scenarioNames().isEmpty()
            ? Stream.of(ScenarioFile.of(design, Scenario.DEFAULT_NAME))
            : Stream.empty();
    workspace.perform(
        "reproduce a failure",
        Stream.concat(usual, Stream.of(scenario))
            .map(file -> TextEdit.between(file.path(), "", file.text()))
            .toList());
  }

  /** The median of its successes, or with none the length of the failure. */
  private static Duration usualLength(List<TaskRun> attempts, TaskRun failed) {
    List<TaskRun> successes =
        attempts.stream().filter(attempt -> attempt.state() == RunState.SUCCEEDED).toList();
    long[] millis =
        (successes.isEmpty() ? List.of(failed) : successes)
            .stream()
                .mapToLong(attempt ->
                    attempt.startedAt() == null || attempt.completedAt() == null
                        ? 0
                        : attempt.completedAt() - attempt.startedAt())
                .sorted()
                .toArray();
    return Duration.ofMillis(millis[millis.length / 2]).truncatedTo(ChronoUnit.SECONDS);
  }

  private static String heading(TaskRun failed, Timeline history) {
    String text =
        "The real failure of %s at %s:\n%s\nA history does not tell which statement failed. Set that under faults."
            .formatted(
                failed.task().fullName(),
                Instant.ofEpochMilli(failed.scheduledAt())
                    .atZone(history.run().setup().zone())
                    .toOffsetDateTime(),
                failed.failure() == null ? "" : failed.failure().message());
    return Splitter.onPattern("\\R")
        .splitToStream(text)
        .map(line -> "# " + line.replaceAll("\\p{C}", " ") + "\n")
        .collect(joining());
  }

  private static String freePath(Design design, ObjectId task) {
    String stem =
        "real-failure-of-" + task.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    List<String> taken = design.snapshot().scenarioNames();
    return design
        .snapshot()
        .scenarioFile(
            IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? stem : stem + "-" + number)
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow());
  }
}
