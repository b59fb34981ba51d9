package dev.freshet.remote.verify;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.remote.connection.AccountError;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.verdict.Outcome;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs the probes in Freshet's engine and in the user's account, and sets their answers side by
 * side. Each probe gets a new schema there, which is dropped whatever happens.
 */
public final class Verification {
  /** A real account takes about this long over a statement, beside what the probe waits. */
  private static final Duration FOR_A_STATEMENT = Duration.ofSeconds(1);

  private final AccountSession account;
  private final String schemaStem;
  private final String warehouse;
  private final SequencedMap<AssumptionProbe, AssumptionProbe.Answer> expected =
      new LinkedHashMap<>();
  private Duration length = Duration.ZERO;
  private volatile boolean cancelled;

  /** How a probe came out. */
  public enum Agreement {
    AGREES,
    DIFFERS,
    /** The account would not run it, as for want of a privilege. */
    BLOCKED,
    /** It needs more than SQL. */
    UNTRIED;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One probe, with what Freshet and the account said. */
  public record Result(
      AssumptionProbe probe, Agreement agreement, String inFreshet, String inAccount) {}

  /** Asks the account only for its warehouse. Throws an {@link InputException} if it has none. */
  public Verification(AccountSession account, String database, List<AssumptionProbe> probes) {
    this.account = account;
    this.schemaStem =
        Identifiers.quote(databaseNamed(database))
            + ".FRESHET_VERIFY_"
            + Long.toHexString(new SecureRandom().nextLong()).toUpperCase(Locale.ROOT);
    this.warehouse = account.require("SELECT CURRENT_WAREHOUSE()").getFirst().values().getFirst();
    if (warehouse.isEmpty()) {
      throw new InputException(
          "The probes need a warehouse. Name one in the entry "
              + account.name()
              + " of connections.toml.");
    }
    probes.forEach(probe -> expected.put(probe, simulate(probe)));
  }

  private static String databaseNamed(String written) {
    try {
      return Iterables.getOnlyElement(Parser.name(written).texts());
    } catch (SqlException | IllegalArgumentException e) {
      throw new InputException("'" + written + "' is not the name of a database.", e);
    }
  }

  private AssumptionProbe.Answer simulate(AssumptionProbe probe) {
    try (Account simulated = Account.create();
        Session session = simulated.connect()) {
      long start = simulated.clock().now();
      AssumptionProbe.Answer answer =
          probe.run(
              (statement, refusal) -> {
                length = length.plus(FOR_A_STATEMENT);
                try {
                  var result = session.execute(statement);
                  return Optional.of(
                      result.rows().stream()
                          .map(row ->
                              Stream.of(row).map(value -> Objects.toString(value, "")).toList())
                          .toList());
                } catch (SqlException error) {
                  refusal.accept(String.valueOf(error.getMessage()));
                  return Optional.empty();
                }
              },
              Account.WAREHOUSE);
      length = length.plusMillis(simulated.clock().now() - start);
      return answer;
    }
  }

  /** What it will do, and what that will cost. */
  public String notice() {
    double credits =
        account.attempt("SHOW WAREHOUSES", _ -> {}).orElse(List.of()).stream()
                .filter(row -> row.text("name").equals(warehouse))
                .mapToDouble(row -> WarehouseSize.parse(row.text("size")).creditsPerHour())
                .findFirst()
                .orElse(Double.NaN)
            * Math.max(60, length.toSeconds())
            / 3600;
    return "This runs %s on %s, each in a new schema whose name starts with %s, which it then drops. It takes about %s, and keeps the warehouse %s running meanwhile%s."
        .formatted(
            Words.count(
                expected.keySet().stream().filter(probe -> probe.whyUntried().isEmpty()).count(),
                "probe"),
            account.identity(),
            schemaStem,
            Words.count(Math.ceilDiv(length.toSeconds(), 60), "minute"),
            warehouse,
            Double.isNaN(credits)
                ? ""
                : String.format(
                    Locale.ROOT, ": about %.2f credits at the first generation's rate", credits));
  }

  /** Stops after cleaning up. Any thread may call it. */
  public void cancel() {
    cancelled = true;
    account.cancel();
  }

  /** Hands over each result as it comes. */
  public List<Result> run(Consumer<Result> listener) {
    List<Result> results = new ArrayList<>();
    expected.forEach((probe, answer) -> {
      Result result =
          probe
              .whyUntried()
              .map(why -> new Result(probe, Agreement.UNTRIED, "", why))
              .orElseGet(() ->
                  resultOf(
                      probe,
                      answer,
                      inSchemaOfItsOwn(probe, schemaStem + "_" + (results.size() + 1))));
      results.add(result);
      listener.accept(result);
    });
    return results;
  }

  private static Result resultOf(
      AssumptionProbe probe, AssumptionProbe.Answer ours, AssumptionProbe.Answer theirs) {
    Agreement agreement =
        theirs.obstacle() != null
            ? Agreement.BLOCKED
            : ours.equals(theirs) ? Agreement.AGREES : Agreement.DIFFERS;
    return new Result(probe, agreement, ours.text(), theirs.text());
  }

  private AssumptionProbe.Answer inSchemaOfItsOwn(AssumptionProbe probe, String schema) {
    stopIfCancelled();
    account.require("CREATE TRANSIENT SCHEMA " + schema);
    try {
      account.require("USE SCHEMA " + schema);
      return probe.run(
          (statement, refusal) -> {
            stopIfCancelled();
            Optional<List<ResultRow>> rows = account.attempt(statement, refusal);
            stopIfCancelled();
            return rows.map(all -> all.stream().map(ResultRow::values).toList());
          },
          warehouse);
    } finally {
      drop(schema);
    }
  }

  private void stopIfCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  private void drop(String schema) {
    try {
      account.run("ROLLBACK");
      account.run("DROP SCHEMA " + schema);
    } catch (AccountError e) {
      throw new InputException(
          "Could not clean up: "
              + Words.sentence(String.valueOf(e.getMessage()))
              + " A task may still be running there, so run: DROP SCHEMA "
              + schema,
          e);
    }
  }

  public static Outcome outcomeOf(List<Result> results) {
    Set<Agreement> all = results.stream().map(Result::agreement).collect(toSet());
    return all.contains(Agreement.DIFFERS)
        ? Outcome.FAILED
        : all.contains(Agreement.BLOCKED) || !all.contains(Agreement.AGREES)
            ? Outcome.INCONCLUSIVE
            : Outcome.PASSED;
  }
}
