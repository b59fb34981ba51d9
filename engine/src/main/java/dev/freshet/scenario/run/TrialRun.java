package dev.freshet.scenario.run;

import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * How a replay of a hunt ended.
 *
 * @param tables with each stage that rows were unloaded to
 * @param limits what Freshet could not simulate
 * @param cutShort whether it was stopped before its end, and so has nothing but its hits
 */
public record TrialRun(
    SequencedMap<ObjectId, TableContents> tables,
    List<FaultHit> hits,
    List<CheckResult> checks,
    List<RunReport.TaskTotals> tasks,
    List<RunEvent> limits,
    boolean cutShort) {

  static TrialRun cutShort(List<FaultHit> hits) {
    return new TrialRun(new LinkedHashMap<>(), hits, List.of(), List.of(), List.of(), true);
  }
}
