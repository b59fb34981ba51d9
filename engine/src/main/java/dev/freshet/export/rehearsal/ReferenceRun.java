package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.Journal;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.run.Replay;
import dev.freshet.scenario.run.Replays;
import dev.freshet.scenario.run.RunReport;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** A run with no script, of the live design or of the wanted one. */
record ReferenceRun(ScenarioFile file, Replay replay, RunEnd end) {
  static ReferenceRun of(
      Design design, ScenarioFile file, Replays replays, FeedRecording recording, Journal journal) {
    var end = new AtomicReference<RunEnd>();
    Replay replay =
        replays.run(
            design,
            file,
            recording,
            journal,
            _ -> {},
            account -> end.set(RunEnd.of(account, design, file, Long.MIN_VALUE)));
    return new ReferenceRun(file, replay, requireNonNull(end.get()));
  }

  Map<ObjectId, TableContents> tables() {
    return replay.tables();
  }

  RunReport report() {
    return replay.report();
  }
}
