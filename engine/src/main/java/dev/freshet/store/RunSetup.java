package dev.freshet.store;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.cost.CostModel;
import dev.freshet.account.session.Pace;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.NameContext;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a run was started with. Times are virtual, in epoch milliseconds.
 *
 * @param database where unqualified names live, with {@code schema}
 * @param settlesAt when feeds, steps and faults stop
 * @param scale the most real rows that one simulated row of a feed stands for
 */
public record RunSetup(
    String scenario,
    @Nullable String environment,
    long seed,
    ZoneId zone,
    boolean lenient,
    String database,
    String schema,
    long start,
    long settlesAt,
    int scale,
    CostModel costs) {

  /** The same for a run that was served, whose duration is known only as it goes. */
  public RunSetup lastingUntil(long time) {
    return new RunSetup(
        scenario, environment, seed, zone, lenient, database, schema, start, time, scale, costs);
  }

  public AccountSettings accountSettings(Consumer<String> warnings) {
    return new AccountSettings(start, zone, seed, lenient, warnings, costs);
  }

  /**
   * Opens an interactive session in an account of this run. Unqualified names resolve as they do in
   * the design.
   */
  public ConnectedAccount connect(Account account) {
    return new ConnectedAccount(
        account,
        account.connect(
            Pace.INTERACTIVE,
            new NameContext(database, schema, Access.ACCOUNTADMIN, 0),
            "session"));
  }
}
