package dev.freshet.scenario.run;

import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.model.Fault;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;

/**
 * Watches a replay for the moment at which it has recovered from a fault, which is when it agrees
 * with the calm run again. From then on it is as good as a fork of the calm run, so it can try the
 * next fault with no deployment, no binding and no ticks before it.
 */
final class Recoveries implements TrialPlay.Watcher {
  /** A run that has not recovered soon seldom will, so it is looked at less often. */
  private static final int EAGER_LOOKS = 4;

  private final Map<Long, CalmState> calm;
  private final StateDigest digest;
  private final long start;
  private final Fault first;
  private final Queue<Fault> waiting;
  private final Map<Fault, FaultVerdict> verdicts = new IdentityHashMap<>();
  private Fault onTrial;
  private int looks;

  /** The calm run at one of its stops: the digest of its state, and that of its timers. */
  record CalmState(long digest, long timers) {}

  /** The faults are in order of time, and the replay starts with the first of them. */
  Recoveries(Map<Long, CalmState> calm, StateDigest digest, long start, List<Fault> faults) {
    this.calm = calm;
    this.digest = digest;
    this.start = start;
    this.waiting = new ArrayDeque<>(faults);
    this.first = waiting.remove();
    this.onTrial = first;
  }

  /** It must hear of the replay's changes. */
  StateDigest digest() {
    return digest;
  }

  /** There is one only on each fault from which the replay has recovered. */
  Map<Fault, FaultVerdict> verdicts() {
    return verdicts;
  }

  @Override
  public boolean isDone(TrialPlay.Stop stop) {
    waiting.removeIf(fault -> dueAt(fault) <= stop.time());
    CalmState expected = calm.get(stop.time());
    if (expected != null && !stop.hits().isEmpty() && agrees(stop, expected)) {
      FaultHit hit = stop.hits().getFirst();
      if (onTrial != first && hit.run() != null && hit.run().scheduledAt() > dueAt(onTrial)) {
        // It missed the graph run that it was aimed at.
        return true;
      }
      verdicts.putIfAbsent(onTrial, FaultVerdict.recovered(hit, stop.time()));
      // The next fault must find each task, refresh and warehouse as due as in the calm run.
      if (!waiting.isEmpty() && stop.timers() == expected.timers()) {
        onTrial = waiting.remove();
        looks = 0;
        stop.tryInstead(onTrial);
      }
    }
    return waiting.isEmpty() && verdicts.containsKey(onTrial);
  }

  private boolean agrees(TrialPlay.Stop stop, CalmState expected) {
    looks++;
    return (looks <= EAGER_LOOKS || looks % EAGER_LOOKS == 0)
        && stop.digest(digest).equals(OptionalLong.of(expected.digest()));
  }

  private long dueAt(Fault fault) {
    return start + fault.at().toMillis();
  }
}
