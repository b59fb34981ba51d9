package dev.freshet.scenario.run;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.clock.Phase;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Suspends tasks for a while. Where two windows overlap, the task resumes after the last. */
final class Suspensions {
  private final RunContext stage;
  private final Map<List<String>, Integer> openWindows = new HashMap<>();
  private final Set<List<String>> toResume = new HashSet<>();

  Suspensions(RunContext stage) {
    this.stage = stage;
  }

  void schedule(Fault.Suspend fault, List<String> task) {
    long from = stage.timeOf(fault.at());
    long to = stage.endOfWindow(fault.at(), fault.length());
    stage.record(
        RunEvent.Kind.FAULT,
        from,
        to,
        fault,
        RunContext.sql(task),
        "Suspended for " + Durations.format(to - from));
    stage.clock().start(from, Phase.STEP, "fault", () -> stage.attempt(fault, () -> open(task)));
    stage
        .clock()
        .start(to, Phase.STEP, "fault over", () -> stage.attempt(fault, () -> close(task)));
  }

  private void open(List<String> name) {
    openWindows.merge(name, 1, Integer::sum);
    CatalogObject task = find(name);
    if (task.task().activation().started()) {
      stage.account().tasks().suspend(task, "USER_SUSPENDED");
      toResume.add(name);
    }
  }

  private void close(List<String> name) {
    if (openWindows.merge(name, -1, Integer::sum) == 0 && toResume.remove(name)) {
      stage.account().tasks().resume(find(name));
    }
  }

  private CatalogObject find(List<String> name) {
    try (Session session = stage.connect("faults")) {
      return session.names().get(ObjectKind.TASK, name);
    }
  }
}
