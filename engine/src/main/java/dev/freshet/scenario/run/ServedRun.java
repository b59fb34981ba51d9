package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.Account;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import dev.freshet.store.RunWriter;
import dev.freshet.store.StoredRun;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run whose clock a server drives. Only that clock's thread may use it. */
public final class ServedRun {
  private final Consumer<ServedRun> server;
  private final RunWriter writer;
  private RunSetup setup;
  private @Nullable Account account;
  private List<RunEvent> events = List.of();

  ServedRun(Consumer<ServedRun> server, RunWriter writer, RunSetup setup) {
    this.server = server;
    this.writer = writer;
    this.setup = setup;
  }

  void serve(Account deployed, List<RunEvent> recorded) {
    account = deployed;
    events = recorded;
    server.accept(this);
    long end = deployed.clock().now();
    recorded.removeIf(event -> event.from() > end);
    setup = setup.lastingUntil(end);
    writer.lastedUntil(end);
  }

  /** Any thread may read the time of its clock. */
  public Account account() {
    return requireNonNull(account);
  }

  public RunSetup setup() {
    return setup;
  }

  /** Must be called now and then, so that the store knows that the run goes on. */
  public void keepAlive() {
    writer.keepAlive();
  }

  /** Makes what has happened readable in the store. */
  public StoredRun soFar() {
    long now = account().clock().now();
    List<RunReport.TaskTotals> tasks = Totals.ofTasks(account());
    var result =
        new RunResult(
            now,
            Verdict.of(reason()),
            "",
            account().warehouses().metering().billedCredits(),
            tasks.stream().mapToLong(RunReport.TaskTotals::failed).sum(),
            tasks.stream().mapToLong(RunReport.TaskTotals::unsupported).sum(),
            account().ingestion().localFiles().fingerprints());
    return writer.publish(
        setup.lastingUntil(now),
        result,
        events.stream()
            .filter(event -> event.from() <= now)
            .sorted(Comparator.comparingLong(RunEvent::from))
            .toList());
  }

  /** Why it is no pass. */
  Reason reason() {
    return Reason.inconclusive(
        "served",
        setup.scenario(),
        "The scenario's checks are not judged in a run that is served to clients.",
        "Simulate the scenario to judge them.");
  }
}
