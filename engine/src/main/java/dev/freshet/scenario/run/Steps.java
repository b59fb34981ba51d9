package dev.freshet.scenario.run;

import dev.freshet.account.session.Session;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Step;
import dev.freshet.store.RunEvent;
import java.util.List;

/** Runs a scenario's steps, each in a session of its own. */
final class Steps {
  private Steps() {}

  static void schedule(RunContext runContext) {
    List<Step> steps = runContext.scenario().steps();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      long time = runContext.timeOf(step.at());
      if (time > runContext.settlesAt()) {
        runContext.warnTooLate(step);
      } else {
        runContext
            .clock()
            .start(
                time,
                Phase.STEP,
                RunContext.order(i),
                () -> runContext.attempt(step, () -> run(runContext, step)));
      }
    }
  }

  private static void run(RunContext runContext, Step step) {
    long began = runContext.clock().now();
    try (Session session = runContext.connect("step at " + began)) {
      EmbeddedSql.script(step.sql()).forEach(session::execute);
      requireNoTransaction(session);
    }
    runContext.record(
        RunEvent.Kind.STEP, began, runContext.clock().now(), step, "step", step.sql().strip());
  }

  static void requireNoTransaction(Session session) {
    if (session.transactions().current() != null) {
      throw ErrorCode.INVALID_STATE
          .error("The session ended with a transaction open, which was rolled back.")
          .withHint("End it with COMMIT.");
    }
  }
}
