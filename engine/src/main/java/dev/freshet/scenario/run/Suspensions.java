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
  private final RunContext runContext;
  private final Map<List<String>, Integer> openWindows = new HashMap<>();
  private final Set<List<String>> toResume = new HashSet<>();

  Suspensions(RunContext runContext) {
    this.runContext = runContext;
  }

  void schedule(Fault.Suspend fault, List<String> task) {
    long from = runContext.timeOf(fault.at());
    long to = runContext.endOfWindow(fault.at(), fault.length());
    runContext.record(
        RunEvent.Kind.FAULT,
        from,
        to,
        fault,
        RunContext.sql(task),
        "Suspended for " + Durations.format(to - from));
    runContext
        .clock()
        .start(from, Phase.STEP, "fault", () -> runContext.attempt(fault, () -> open(task)));
    runContext
        .clock()
        .start(to, Phase.STEP, "fault over", () -> runContext.attempt(fault, () -> close(task)));
  }

  private void open(List<String> name) {
    openWindows.merge(name, 1, Integer::sum);
    CatalogObject task = find(name);
    if (task.task().activation().started()) {
      runContext.account().tasks().suspend(task, "USER_SUSPENDED");
      toResume.add(name);
    }
  }

  private void close(List<String> name) {
    if (openWindows.merge(name, -1, Integer::sum) == 0 && toResume.remove(name)) {
      runContext.account().tasks().resume(find(name));
    }
  }

  private CatalogObject find(List<String> name) {
    try (Session session = runContext.connect("faults")) {
      return session.names().get(ObjectKind.TASK, name);
    }
  }
}
