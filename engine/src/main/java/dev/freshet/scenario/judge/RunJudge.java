package dev.freshet.scenario.judge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.Incident;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.model.Durations;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Trees;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunSetup;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives the verdict on a run that has ended. */
public final class RunJudge {
  public static final String NO_WORK = "no-work";

  private static final int IDLE_NAMED = 3;

  private final Account account;
  private final Design design;
  private final RunSetup setup;
  private final MayFail mayFail;
  private final List<RunEvent> events;

  /**
   * The time of the scenario's first fault or step. Any failure before it is the pipeline's own.
   */
  private final long undisturbedUntil;

  public RunJudge(
      Account account, Design design, RunSetup setup, MayFail mayFail, List<RunEvent> events) {
    this.account = account;
    this.design = design;
    this.setup = setup;
    this.mayFail = mayFail;
    this.events = events;
    this.undisturbedUntil =
        events.stream()
            .filter(event -> event.kind().interferes())
            .mapToLong(RunEvent::from)
            .min()
            .orElse(Long.MAX_VALUE);
  }

  /**
   * The verdict includes the given reasons, which come from the scenario's checks, steps and feeds.
   */
  public Verdict judge(List<Reason> ofScenario, boolean judgesFinalState) {
    List<Reason> reasons = new ArrayList<>(earlyFailures());

    if (judgesFinalState) {
      var state = new FinalState(account, design, mayFail, events);
      Set<String> known = reasons.stream().map(Reason::subject).collect(Collectors.toSet());
      Stream.concat(state.stoppedWork(false).stream(), state.staleStreams().stream())
          .filter(reason -> !known.contains(reason.subject()))
          .forEach(reasons::add);
    }
    reasons.addAll(ofScenario);
    reasons.addAll(notSimulated());
    design.project().ifPresent(project -> reasons.addAll(project.doubts()));
    reasons.addAll(doubtsIn(account));
    var work = new WorkSeen(account, design, mayFail, Long.MIN_VALUE);
    Coverage coverage = work.coverage();
    if (reasons.isEmpty() && !sawWork(coverage, work)) {
      reasons.add(noWork(coverage));
    }
    return new Verdict(reasons, coverage);
  }

  private List<Reason> earlyFailures() {
    Map<String, Reason> first = new LinkedHashMap<>();
    for (OwnFailure failure : OwnFailure.allOf(account, design, mayFail)) {
      if (failure.time() < undisturbedUntil) {
        first.computeIfAbsent(failure.subject(), _ -> reasonFor(failure));
      }
    }
    return List.copyOf(first.values());
  }

  private Reason reasonFor(OwnFailure failure) {
    Duration at = Duration.ofMillis(failure.time() - setup.start()).truncatedTo(ChronoUnit.SECONDS);
    return Reason.failed(
            "own-failure",
            failure.subject(),
            (failure.isOfLoad() ? "A load of " : "")
                + failure.subject()
                + " failed at "
                + Durations.format(at)
                + ", before any fault or step: "
                + Words.sentence(failure.message()))
        .at(failure.place());
  }

  private List<Reason> notSimulated() {
    Map<String, Reason> first = new LinkedHashMap<>();
    WorkAttempt.allOf(account.history())
        .filter(WorkAttempt::wasNotSimulated)
        .forEach(attempt -> {
          Failure failure = requireNonNull(attempt.failure());
          first.computeIfAbsent(
              attempt.runner().fullName(),
              name ->
                  Reason.notSimulated(name, failure.message(), attempt.noun().equals("task"))
                      .at(failure.place()));
        });
    for (CatalogObject table : account.catalog().live(ObjectKind.DYNAMIC_TABLE)) {
      if (table.definition() instanceof Definition.Unsupported(String feature)) {
        first.putIfAbsent(
            table.fullName(),
            Reason.notSimulated(
                table.fullName(), SqlException.unsupported(feature).getMessage(), false));
      }
    }
    return List.copyOf(first.values());
  }

  /** What raised no error, and yet kept the account from doing what Snowflake would. */
  public static List<Reason> doubtsIn(Account account) {
    return account.recorder().incidents().keySet().stream()
        .flatMap(incident -> doubtOf(incident).stream())
        .toList();
  }

  private static Optional<Reason> doubtOf(Incident incident) {
    String subject = requireNonNullElse(incident.runner(), incident.subject());
    String who = incident.runner() == null ? "The run" : subject;
    return Optional.ofNullable(
        switch (incident.kind()) {
          case NOT_SIMULATED -> Reason.notSimulated(subject, incident.message(), false);
          case EMPTY_STAND_IN ->
              Reason.inconclusive(
                  "empty-stand-in",
                  subject,
                  who + " ran the stand-in for " + incident.subject() + ", which does nothing.",
                  "Give the stand-in SQL that does what the real one does.");
          case UNKNOWN_ROWS ->
              Reason.inconclusive(
                  "unknown-rows",
                  subject,
                  who
                      + " read "
                      + incident.subject()
                      + ", which lacks rows that it has in Snowflake.",
                  "Give the task a stand-in that reads a table with such rows.");
          case LOAD_FAILED -> null;
        });
  }

  /**
   * If the design has anything that moves rows, it is not enough that a task which only sends a
   * message has run.
   */
  private boolean sawWork(Coverage coverage, WorkSeen work) {
    Predicate<Coverage.Worker> movesRows =
        worker ->
            !worker.kind().equals("task")
                || work.writes(worker.name())
                || mayFail.has(worker.name());
    boolean anyShould =
        coverage.workers().stream()
            .filter(worker -> worker.state() != Coverage.State.SUSPENDED)
            .anyMatch(movesRows);
    return coverage.atWork().stream()
            .anyMatch(
                worker -> movesRows.test(worker) || (!anyShould && !isPlaceholder(worker.name())))
        || account.history().loads().stream().anyMatch(load -> load.file().rowsLoaded() > 0);
  }

  /**
   * Whether a task's body, like {@code SELECT 1}, reads nothing, calls nothing and changes nothing.
   */
  private boolean isPlaceholder(String task) {
    return design.objects(ObjectKind.TASK).stream()
        .filter(object -> object.id().toString().equals(task))
        .flatMap(object -> object.body().stream())
        .anyMatch(body ->
            Trees.walk(body).stream()
                .allMatch(each ->
                    (each instanceof Query || each instanceof Script)
                        && Trees.relations(each).isEmpty()
                        && Trees.expressions(each).stream()
                            .allMatch(Expr.Literal.class::isInstance)));
  }

  private Reason noWork(Coverage coverage) {
    List<Coverage.Worker> idle = coverage.idle();
    if (idle.isEmpty() && !coverage.workers().isEmpty()) {
      List<String> tasks = coverage.workers().stream().map(Coverage.Worker::name).toList();
      return Reason.inconclusive(
          NO_WORK,
          tasks.getFirst(),
          "The SQL of " + Words.some(tasks, IDLE_NAMED) + " reads, calls and changes nothing.",
          "Give a task the SQL that it is meant to run.");
    }
    if (idle.isEmpty()) {
      return Reason.inconclusive(
          NO_WORK,
          setup.scenario(),
          "The design has no task, dynamic table or pipe, so nothing ran.",
          "Add one.");
    }
    List<String> names =
        idle.stream().map(worker -> worker.name() + " (" + worker.state().label() + ")").toList();
    return Reason.inconclusive(
        NO_WORK,
        idle.getFirst().name(),
        "No work was done by " + Words.some(names, IDLE_NAMED) + ".",
        "Feed their sources, and let the scenario last until they have run.");
  }
}
