package dev.freshet.scenario.appraise;

import dev.freshet.account.Account;
import dev.freshet.design.Design;
import dev.freshet.store.Appraisal;
import dev.freshet.store.RunSetup;

/**
 * Watches a run from the moment that its clock starts, and works out its cost and lag at the end.
 */
public final class Appraiser {
  private final Design design;

  private final Account account;
  private final Movements movements;

  public Appraiser(Account account, Design design) {
    this.account = account;
    this.design = design;

    this.movements = new Movements(account.clock());
    account.watch(movements);
  }

  public Appraisal appraise(RunSetup setup) {
    return new Appraisal(
        new Bill(account, setup, movements).charges(),
        new Lags(account, design, movements).all(),
        GrowingBacklogs.of(account, setup));
  }
}
