package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.ScenarioKey;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.generate.Schedules;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.run.Replays;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a release over its live pipeline, in the middle of a scenario, and compares that with the
 * run without it. A migration is also compared with a fresh deployment of the wanted design. One
 * thread runs it, and any other may cancel it.
 */
public final class ScriptRehearsal {
  private static final Duration LONGEST_SETTLE = Duration.ofDays(3);

  private final Release release;
  private final ScenarioFile scenario;
  private final Replays replays;
  private final FeedRecording recording;
  private boolean ranLiveDesign;

  /** One go at it, with all that it is judged by. */
  private record Take(
      References references,
      long time,
      RehearsalRun run,
      Assessment assessment,
      List<Reason> doubts) {}

  /** Throws an {@link InputException} if the live design has no scenario of that name. */
  public ScriptRehearsal(Release release, String scenario) {
    this.release = release;
    this.scenario = ScenarioFile.of(release.live(), scenario);
    this.replays = new Replays(this.scenario.scenario().seed(), false);
    this.recording = new FeedRecording(new FeedRenames(release).handovers(this.scenario));
  }

  /** After a {@link DeploymentException}, whether it was the wanted design that failed. */
  public boolean ranLiveDesign() {
    return ranLiveDesign;
  }

  /** From 0 to 1. It slows down past the usual runs, since harm takes more to explain. */
  public double progress() {
    return 1 - Math.exp(-replays.progress() / 2);
  }

  public void cancel() {
    replays.cancel();
  }

  /**
   * Runs it, once. It throws as a {@link Simulation} does.
   *
   * @param at since the scenario's start; absent for a moment near the middle with rows pending
   */
  public RehearsalReport run(@Nullable Duration at) {
    long start = scenario.scenario().start().toEpochMilli();
    Duration length = scenario.scenario().duration();
    if (at != null && at.compareTo(length) > 0) {
      throw new InputException(
          "The scenario lasts only " + Durations.format(length) + ". Choose an earlier time.");
    }
    Take take = take(scenario, at == null ? null : start + at.toMillis());
    Optional<Duration> settle = longerSettle(take);
    if (settle.isPresent()) {
      take =
          take(
              ScenarioKey.of("settle").write(scenario, Durations.format(settle.get())),
              take.time());
    }
    return report(at == null ? whileStreamsHaveRows(take) : take, start);
  }

  private Take take(ScenarioFile file, @Nullable Long wantedTime) {
    long start = file.scenario().start().toEpochMilli();
    long length = file.scenario().duration().toMillis();
    var survey = new RunWatcher(start + length / 2, start + length);
    recording.setHandedOver(false);
    ReferenceRun calm = ReferenceRun.of(release.live(), file, replays, recording, survey);
    ranLiveDesign = true;
    long time = requireNonNullElse(wantedTime, survey.busyAt());
    // This run comes first, so that the recording knows the columns that the script renames.
    var run = new RehearsalRun(release, file, time, null, replays, recording);
    ReferenceRun fresh =
        release.isMigration() ? References.freshRun(release, calm, replays, recording) : null;
    Comparison comparison =
        fresh == null
            ? replays.comparison(release.live(), file, calm.replay())
            : replays.comparison(release.wanted(), fresh.file());
    return judged(new References(calm, fresh, comparison, survey), time, run);
  }

  private Take judged(References references, long time, RehearsalRun run) {
    var assessment = new Assessment(release, references, run);
    return new Take(
        references,
        time,
        run,
        assessment,
        Stream.concat(
                new Doubts(release, references, run).find().stream(), assessment.doubts().stream())
            .toList());
  }

  private RehearsalRun rerun(Take take, long time, @Nullable Span omitted) {
    return new RehearsalRun(
        release, take.references().calm().file(), time, omitted, replays, recording);
  }

  /** Rows that are only late are not lost, so what the script has slowed gets its time. */
  private Optional<Duration> longerSettle(Take take) {
    if (take.assessment().harms().stream()
            .noneMatch(harm -> harm.isOfRows() || harm.kind() == ScriptHarm.Kind.FAILED_CHECK)
        && take.doubts().stream().noneMatch(doubt -> doubt.kind().equals(Doubts.IDLE))) {
      return Optional.empty();
    }
    Set<ObjectId> retimed = new HashSet<>(take.run().findings().changed());
    take.run().effects().forEach(effect -> retimed.addAll(effect.switched()));
    RunReport report = take.run().replay().report();
    return Stream.of(take.run().end(), take.references().calm().end())
        .flatMap(end -> retimed.stream().map(end.slowest()::get))
        .filter(Objects::nonNull)
        .map(period -> period.multipliedBy(Schedules.PERIODS_TO_SETTLE))
        .filter(needed ->
            needed.compareTo(LONGEST_SETTLE) <= 0
                && needed.toMillis() > report.result().end() - report.setup().settlesAt())
        .max(Comparator.naturalOrder());
  }

  /**
   * Tries once more, if the script touches the offset of a stream that has rows at another time.
   */
  private Take whileStreamsHaveRows(Take first) {
    Optional<Long> other =
        first.run().findings().ofStreams().unseen().keySet().stream()
            .flatMap(stream -> first.references().survey().busyAt(stream).stream())
            .findFirst();
    if (other.isEmpty() || !first.assessment().harms().isEmpty() || release.allowLoss()) {
      return first;
    }
    Take second = judged(first.references(), other.get(), rerun(first, other.get(), null));
    return !second.assessment().harms().isEmpty() || second.doubts().size() < first.doubts().size()
        ? second
        : first;
  }

  private RehearsalReport report(Take take, long start) {
    Assessment assessment = take.assessment();
    List<ScriptHarm> seen =
        new Blame(
                release,
                take.run().effects(),
                assessment.harms(),
                omitted ->
                    new Assessment(release, take.references(), rerun(take, take.time(), omitted))
                        .harms())
            .named();
    List<ScriptHarm> harms =
        Stream.concat(release.foreseen().harms().stream(), seen.stream()).toList();
    RunReport run = take.run().replay().report();
    // A harm explains why what it struck was not seen at work.
    List<Reason> doubts =
        take.doubts().stream()
            .filter(doubt -> harms.isEmpty() || !doubt.kind().equals(Doubts.IDLE))
            .toList();
    return new RehearsalReport(
        new Verdict(harms.stream().map(ScriptHarm::reason).toList(), take.run().end().work())
            .with(doubts)
            .with(release.foreseen().doubts()),
        scenario.name(),
        Duration.ofMillis(take.time() - start),
        take.run().pending(),
        take.run().statements(),
        harms,
        Stream.concat(release.foreseen().allowed().stream(), assessment.allowed().stream())
            .toList(),
        Stream.concat(take.run().skipped().keySet().stream(), take.run().unfinished().stream())
            .toList(),
        run.checks(),
        assessment.compared(),
        assessment.leftOut());
  }
}
