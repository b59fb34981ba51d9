package dev.freshet.scenario.run;

import static dev.freshet.diagnostic.Words.count;

import dev.freshet.account.session.Session;
import dev.freshet.account.stream.StreamStatus;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.judge.FinalState;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Keys;
import dev.freshet.store.CheckResult;
import dev.freshet.store.CheckResult.Evidence;
import dev.freshet.verdict.Reason;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a scenario's checks when its run has ended. */
final class CheckJudge {
  private static final int ROWS_KEPT = 100;

  private final RunContext runContext;
  private final Function<String, CheckResult> harmless;
  private final Map<Check, String> streamNames = new HashMap<>();

  /** Names are looked up now, so that a misspelt one does not cost a whole run. */
  CheckJudge(RunContext runContext, Function<String, CheckResult> harmless) {
    this.runContext = runContext;
    this.harmless = harmless;
    for (Check check : runContext.scenario().checks()) {
      if (check instanceof Check.Fresh fresh) {
        streamNames.put(
            fresh,
            RunContext.sql(
                runContext.fullName(ObjectKind.STREAM, fresh, "stream", fresh.stream())));
      }
    }
  }

  /** For each check of a stream's lag, whether it holds so far. */
  List<Boolean> lagsKept(Supplier<List<StreamStatus>> streams) {
    return runContext.scenario().checks().stream()
        .flatMap(check ->
            check instanceof Check.Fresh fresh
                ? Stream.of(fresh(fresh, streams.get()).ok())
                : Stream.empty())
        .toList();
  }

  List<CheckResult> judge(Supplier<List<StreamStatus>> streams, Supplier<FinalState> state) {
    return runContext.scenario().checks().stream()
        .map(check -> judge(check, streams, state))
        .toList();
  }

  private CheckResult judge(
      Check check, Supplier<List<StreamStatus>> streams, Supplier<FinalState> state) {
    try (Session session = runContext.connect("checks")) {
      return switch (check) {
        case Check.Same same ->
            same(same, query(session, same.first()), query(session, same.second()), session.zone());
        case Check.None none -> none(none, query(session, none.query()), session.zone());
        case Check.Fresh fresh -> fresh(fresh, streams.get());
        case Check.Healthy healthy -> healthy(healthy, state.get());
        case Check.Harmless _ -> harmless.apply(check.name());
      };
    } catch (SqlException error) {
      Diagnostic problem = runContext.locate(error, check);
      String why =
          problem.span()
              + ": "
              + problem.message()
              + (problem.hint() == null ? "" : " " + problem.hint());
      return error.kind() == SqlException.Kind.UNSUPPORTED
          ? CheckResult.unjudged(check.name(), why)
          : CheckResult.of(check.name(), false, "It could not be judged. " + why);
    }
  }

  private static Result query(Session session, String sql) {
    Result last = Result.success();
    for (Statement statement : EmbeddedSql.script(sql)) {
      last = session.execute(statement);
    }
    return last;
  }

  private static CheckResult same(Check check, Result first, Result second, ZoneId zone) {
    if (first.columns().size() != second.columns().size()) {
      return CheckResult.of(
          check.name(),
          false,
          "The first query has "
              + count(first.columns().size(), "column")
              + ", and the second "
              + second.columns().size()
              + ".");
    }
    List<Integer> onlyFirst = unmatched(first, second);
    if (onlyFirst.isEmpty() && first.rows().size() == second.rows().size()) {
      return CheckResult.of(
          check.name(), true, "Both give the same " + count(first.rows().size(), "row") + ".");
    }
    List<Integer> onlySecond = unmatched(second, first);
    List<Evidence> evidence =
        Stream.concat(
                onlyFirst.stream()
                    .limit(ROWS_KEPT / 2)
                    .map(row -> new Evidence("only in the first", first.display(row, zone))),
                onlySecond.stream()
                    .limit(ROWS_KEPT / 2)
                    .map(row -> new Evidence("only in the second", second.display(row, zone))))
            .toList();
    return CheckResult.failed(
        check.name(),
        "The first query gives "
            + count(onlyFirst.size(), "row")
            + " that the second lacks, and the second "
            + onlySecond.size()
            + " that the first lacks.",
        first.columnNames(),
        evidence);
  }

  /**
   * The indexes of the rows that are left over after each row of the other result has been matched
   * with one of them.
   */
  private static List<Integer> unmatched(Result result, Result other) {
    if (Arrays.deepEquals(result.rows().toArray(), other.rows().toArray())) {
      return List.of();
    }
    Map<@Nullable Object, Integer> available = new HashMap<>();
    other.rows().forEach(row -> available.merge(Keys.forGrouping(row), 1, Integer::sum));
    List<Integer> left = new ArrayList<>();
    for (int row = 0; row < result.rows().size(); row++) {
      if (available.merge(Keys.forGrouping(result.rows().get(row)), -1, Integer::sum) < 0) {
        left.add(row);
      }
    }
    return left;
  }

  private static CheckResult none(Check check, Result result, ZoneId zone) {
    int rows = result.rows().size();
    if (rows == 0) {
      return CheckResult.of(check.name(), true, "The query gives no row.");
    }
    List<Evidence> evidence =
        IntStream.range(0, Math.min(rows, ROWS_KEPT))
            .mapToObj(row -> new Evidence("found", result.display(row, zone)))
            .toList();
    return CheckResult.failed(
        check.name(),
        "The query gives " + count(rows, "row") + ".",
        result.columnNames(),
        evidence);
  }

  private CheckResult fresh(Check.Fresh check, List<StreamStatus> streams) {
    String name = streamNames.get(check);
    StreamStatus status =
        streams.stream()
            .filter(found -> found.stream().fullName().equals(name))
            .findFirst()
            .orElse(null);
    if (status == null || status.stale()) {
      return CheckResult.of(
          check.name(),
          false,
          name
              + (status == null
                  ? " is gone, or is on a source that cannot be simulated."
                  : " is stale."));
    }
    return CheckResult.of(
        check.name(),
        status.maxLagMillis() <= check.maxLag().toMillis(),
        "The longest wait was "
            + Durations.format(status.maxLagMillis())
            + ", and the limit is "
            + Durations.format(check.maxLag())
            + ".");
  }

  private static CheckResult healthy(Check.Healthy check, FinalState state) {
    List<String> troubles =
        Stream.concat(
                check.streams() ? state.staleStreams().stream() : Stream.empty(),
                check.tasks() ? state.stoppedWork(true).stream() : Stream.<Reason>empty())
            .map(Reason::message)
            .toList();
    return CheckResult.of(
        check.name(),
        troubles.isEmpty(),
        troubles.isEmpty() ? allWell(check) : String.join(" ", troubles));
  }

  private static String allWell(Check.Healthy check) {
    if (check.streams() && check.tasks()) {
      return "No stream is stale, and nothing is failing or stopped by its failures.";
    }
    return check.streams()
        ? "No stream is stale."
        : "Nothing is failing or stopped by its failures.";
  }
}
