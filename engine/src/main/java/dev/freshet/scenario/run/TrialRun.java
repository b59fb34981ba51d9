package dev.freshet.scenario.run;

import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.util.Collections;
import java.util.List;
import java.util.SequencedMap;

/**
 * How a replay of a hunt ended.
 *
 * @param tables with each stage that rows were unloaded to
 * @param limits what Freshet could not simulate
 */
public record TrialRun(
    SequencedMap<ObjectId, TableContents> tables,
    List<FaultHit> hits,
    List<CheckResult> checks,
    List<RunReport.TaskTotals> tasks,
    List<RunEvent> limits) {
  /** That of a replay which was stopped before its end. */
  static final TrialRun CUT_SHORT =
      new TrialRun(Collections.emptyNavigableMap(), List.of(), List.of(), List.of(), List.of());
}
