package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.clock.Phase;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Settings;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.migration.DesignRenames;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.run.Replay;
import dev.freshet.scenario.run.Replays;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of the live design, in the middle of which a release's scripts are run. */
final class RehearsalRun {
  private final Release release;
  private final RunWatcher watcher;
  private final FeedRecording recording;
  private final @Nullable Span omitted;
  private final List<ScriptHarm> stops = new ArrayList<>();
  private final Map<Span, SqlException> skipped = new LinkedHashMap<>();
  private final Replay replay;
  private @Nullable Inspection inspection;
  private @Nullable EffectRecorder recorder;
  private Inspection.@Nullable Findings findings;
  private @Nullable RunEnd end;
  private @Nullable Span underWay;
  private long began;
  private long ended = Long.MAX_VALUE;
  private int statements;

  /** Runs at once. The statement at {@code omitted}, if there is one, is passed over. */
  RehearsalRun(
      Release release,
      ScenarioFile file,
      long time,
      @Nullable Span omitted,
      Replays replays,
      FeedRecording recording) {
    this.release = release;
    this.watcher = new RunWatcher(time, time);
    this.omitted = omitted;
    this.began = time;
    this.recording = recording;
    recording.setHandedOver(false);
    this.replay =
        replays.run(
            release.live(),
            file,
            recording,
            watcher,
            account -> account.clock().start(time, Phase.STEP, "rehearsal", () -> perform(account)),
            account -> finish(account, file));
  }

  private void perform(Account account) {
    if (new StreamInspection(account, watcher).pending() == 0) {
      // Rows that a task writes at this instant come after the steps.
      account.clock().sleepUntil(account.clock().now() + 1);
    }
    began = account.clock().now();
    Prerequisites.provide(release, account);
    inspection =
        new Inspection(account, watcher, new DesignRenames(release.live(), release.wanted()));
    recorder = new EffectRecorder(account, watcher, omitted);
    account.intercept(recorder);
    recording.startMigration();
    for (ReleaseScript script : release.scripts()) {
      if (!runs(script, account, recorder)) {
        break;
      }
    }
    account.intercept(null);
    recording.setHandedOver(stops.isEmpty());
    underWay = null;
    inspect(account);
  }

  private boolean runs(ReleaseScript script, Account account, EffectRecorder effects) {
    Settings settings = release.wanted().settings();
    try (Session session =
        account.connect(
            Pace.INSTANT,
            new NameContext(settings.database(), settings.schema(), release.role(), 0),
            "rehearsal")) {
      effects.follow(script, session);
      Span opened = null;
      for (Statement statement : script.statements()) {
        Span place = script.placeOf(statement).orElseThrow();
        underWay = place;
        if (!succeeds(session, statement, place)) {
          return false;
        }
        opened =
            session.transactions().current() == null ? null : requireNonNullElse(opened, place);
      }
      if (opened != null) {
        stop(opened, "The script ends with this transaction open, so it is rolled back.");
      }
      return opened == null;
    }
  }

  /** What Freshet cannot simulate may well work in Snowflake, so the script goes on after it. */
  private boolean succeeds(Session session, Statement statement, Span place) {
    try {
      session.execute(statement);
      statements++;
    } catch (SqlException error) {
      if (error.kind() != SqlException.Kind.UNSUPPORTED) {
        stop(place, "The script stopped here: " + Words.sentence(error.getMessage()));
        return false;
      }
      skipped.put(place, error);
    }
    return true;
  }

  private void stop(Span place, String message) {
    stops.add(
        new ScriptHarm(
            ScriptHarm.Kind.FAILED_STATEMENT,
            place.toString(),
            null,
            message,
            place,
            List.of(),
            List.of()));
  }

  private void inspect(Account account) {
    Design wanted = release.wanted();
    ended = account.clock().now();
    pauses().end();
    findings =
        requireNonNull(inspection)
            .findings(
                effects(),
                wanted.objects(ObjectKind.TASK).stream()
                    .filter(task -> wanted.isSuspended(task.id()) || !wanted.canStart(task))
                    .map(DesignObject::id)
                    .collect(toSet()));
  }

  private void finish(Account account, ScenarioFile file) {
    if (findings == null) {
      if (inspection == null) {
        throw new InputException(
            "The scenario ends before the script can run. Choose an earlier time.");
      }
      inspect(account);
    }
    end = RunEnd.of(account, release.live(), file, ended);
  }

  Replay replay() {
    return replay;
  }

  RunEnd end() {
    return requireNonNull(end);
  }

  Inspection.Findings findings() {
    return requireNonNull(findings);
  }

  List<Effect> effects() {
    return requireNonNull(recorder).effects();
  }

  Pauses pauses() {
    return requireNonNull(recorder).pauses();
  }

  /** The statement that failed, if one did. */
  List<ScriptHarm> stops() {
    return stops;
  }

  /** The statements that could not be simulated. */
  Map<Span, SqlException> skipped() {
    return skipped;
  }

  /** The statement that was still waiting when the run ended. */
  Optional<Span> unfinished() {
    return Optional.ofNullable(underWay);
  }

  long began() {
    return began;
  }

  long pending() {
    return requireNonNull(inspection).pending();
  }

  int statements() {
    return statements;
  }

  boolean wroteTo(ObjectId table) {
    return effects().stream().anyMatch(effect -> effect.written().contains(table));
  }
}
