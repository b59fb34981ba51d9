package dev.freshet.designer.data;

import dev.freshet.account.Account;
import dev.freshet.account.ConnectedAccount;
import dev.freshet.design.Design;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.ScenarioStandIns;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;

/**
 * An account as it is at some virtual time, of which any number of throwaway copies can be made.
 */
public sealed interface Moment {
  /** A new copy, which the caller closes. This may take a while. */
  ConnectedAccount connect();

  /** Words that follow "a copy of". */
  String description();

  /** A time in a stored run. */
  record OfRun(RunStore store, StoredRun run, long time) implements Moment {
    @Override
    public ConnectedAccount connect() {
      Account account =
          Account.restore(run.setup().accountSettings(_ -> {}), store.image(run, time));
      ScenarioStandIns.of(store, run).accept(account);
      return run.setup().connect(account);
    }

    @Override
    public String description() {
      return (store.isScratch() ? "the live run" : "run " + run.number())
          + " at "
          + RunClock.of(run).at(time);
    }
  }

  /** The design just after it is deployed and a scenario's setup has run. */
  record Deployed(Design design, String scenario) implements Moment {
    @Override
    public ConnectedAccount connect() {
      return new Simulation(design, ScenarioFile.of(design, scenario)).deployOnly();
    }

    @Override
    public String description() {
      return "the design, freshly deployed";
    }
  }
}
