package dev.freshet.account.system;

import dev.freshet.account.alert.AlertScheduler;
import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.TaskIds;
import dev.freshet.account.task.TaskScheduler;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The table functions of INFORMATION_SCHEMA that list runs. Their arguments filter before WHERE
 * can.
 */
final class HistoryFunctions {
  private static final long WEEK = Duration.ofDays(7).toMillis();
  private static final long LOOK_AHEAD = Duration.ofDays(8).toMillis();
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final String START = "SCHEDULED_TIME_RANGE_START";
  private static final String END = "SCHEDULED_TIME_RANGE_END";
  private static final String LIMIT = "RESULT_LIMIT";
  private static final String ERROR_ONLY = "ERROR_ONLY";

  private final Session session;
  private final AccountContext account;
  private final long now;
  private final Map<String, TypedValue> given;

  HistoryFunctions(Session session, Map<String, TypedValue> given) {
    this.session = session;
    this.account = session.account();
    this.now = session.clock().now();
    this.given = given;
  }

  static Result taskHistory(Arguments arguments, Session session, TaskScheduler tasks) {
    var call =
        new HistoryFunctions(
            session,
            arguments.byParameter(
                START,
                END,
                LIMIT,
                "TASK_NAME",
                ERROR_ONLY,
                "ROOT_TASK_ID",
                "DATABASE_NAME",
                "SCHEMA_NAME",
                "GRAPH_ID"));
    Predicate<TaskRun> wanted =
        call.inRange(TaskRun::scheduledAt)
            .and(call.named("TASK_NAME", (TaskRun run) -> run.task().name()))
            .and(call.named("DATABASE_NAME", (TaskRun run) -> run.task().database()))
            .and(call.named("SCHEMA_NAME", (TaskRun run) -> run.task().schema()))
            .and(
                call.ofGraph(
                    "ROOT_TASK_ID", "GRAPH_ID", TaskRun::graph, graph -> TaskIds.task(graph.id())))
            .and(call.errors(TaskRun::state))
            .and(call.visible(TaskRun::task));
    List<TaskRun> ended =
        call.account
            .recorder()
            .recentRuns()
            .holding(call.limit(100), call.time(START, call.now - WEEK), wanted);
    Stream<TaskRun> runs =
        Stream.concat(ended.stream(), tasks.unrecordedRuns().stream().filter(wanted));
    return RunListings.taskRuns().of(call.newest(runs, TaskRun::scheduledAt, 100));
  }

  static Result currentGraphs(Arguments arguments, Session session, TaskScheduler tasks) {
    var call =
        new HistoryFunctions(session, arguments.byParameter(LIMIT, "ROOT_TASK_NAME", "GRAPH_NAME"));
    Stream<GraphRun> stored =
        call.account.history().graphRuns().stream().filter(run -> run.completedAt() == null);
    Stream<GraphRun> runs =
        Stream.concat(stored, tasks.currentGraphRuns().stream())
            .filter(run -> run.attempt().scheduledAt() <= call.now + LOOK_AHEAD);
    return RunListings.graphRuns().of(call.graphs(runs));
  }

  static Result completeGraphs(Arguments arguments, Session session) {
    var call =
        new HistoryFunctions(
            session, arguments.byParameter(LIMIT, "ROOT_TASK_NAME", ERROR_ONLY, "GRAPH_NAME"));
    Stream<GraphRun> runs =
        call.account.history().graphRuns().stream()
            .filter(run -> run.completedAt() != null && run.completedAt() >= call.now - HOUR)
            .filter(call.errors(GraphRun::state));
    return RunListings.graphRuns().of(call.graphs(runs));
  }

  static Result alertHistory(Arguments arguments, Session session, AlertScheduler alerts) {
    var call =
        new HistoryFunctions(session, arguments.byParameter(START, END, LIMIT, "ALERT_NAME"));
    Stream<AlertRun> runs =
        Stream.concat(call.account.history().alertRuns().stream(), alerts.currentRuns().stream())
            .filter(call.inRange(AlertRun::scheduledAt))
            .filter(call.named("ALERT_NAME", run -> run.alert().name()))
            .filter(call.visible(AlertRun::alert));
    return RunListings.alertRuns().of(call.newest(runs, AlertRun::scheduledAt, 100));
  }

  static Result dependents(Arguments arguments, Session session) {
    var call = new HistoryFunctions(session, arguments.byParameter("TASK_NAME", "RECURSIVE"));
    String name = call.text("TASK_NAME").orElse("");
    CatalogObject task =
        (name.isBlank()
                ? Optional.<CatalogObject>empty()
                : session.names().find(ObjectKind.TASK, Parser.name(name).texts()))
            .orElseThrow(() ->
                ErrorCode.INVALID_VALUE.error(
                    "Invalid value ["
                        + name
                        + "] for function 'TASK_DEPENDENTS', parameter 1: must be a valid task"
                        + " name"));
    var links = new TaskLinks(session.catalog());
    return TaskListings.dependents(links)
        .of(
            call.flag("RECURSIVE", true)
                ? links.from(task)
                : Stream.concat(Stream.of(task), links.dependentsOf(task).stream()).toList());
  }

  private List<GraphRun> graphs(Stream<GraphRun> runs) {
    return newest(
        runs.filter(ofGraph("ROOT_TASK_NAME", "GRAPH_NAME", GraphRun::attempt, Runner::name))
            .filter(visible(run -> run.attempt().subject())),
        run -> run.attempt().scheduledAt(),
        1000);
  }

  private <T> Predicate<T> inRange(ToLongFunction<T> time) {
    return inRange(time, START, END, WEEK);
  }

  /**
   * Between the times of two parameters. Without the first, it reaches back by some milliseconds.
   */
  <T> Predicate<T> inRange(ToLongFunction<T> time, String start, String end, long reach) {
    long from = time(start, now - reach);
    long to = time(end, now + LOOK_AHEAD);
    if (from < now - WEEK || to < now - WEEK) {
      throw ErrorCode.INVALID_VALUE
          .error("Cannot retrieve data from more than 7 days ago.")
          .withHint("SNOWFLAKE.ACCOUNT_USAGE keeps a year.");
    }
    return item -> from <= time.applyAsLong(item) && time.applyAsLong(item) <= to;
  }

  private <T> Predicate<T> named(String parameter, Function<T, String> name) {
    Optional<String> wanted = text(parameter);
    if (wanted.isEmpty()) {
      return _ -> true;
    }
    String text = wanted.get();
    return text.startsWith("\"")
        ? item -> text.equals('"' + name.apply(item) + '"')
        : item -> text.equalsIgnoreCase(name.apply(item));
  }

  /** A call may ask for the graph of a root task or for a graph object, but not for both. */
  private <T> Predicate<T> ofGraph(
      String byRoot,
      String byObject,
      Function<T, GraphAttempt> attempt,
      Function<Runner, String> label) {
    boolean wantsObject = text(byObject).isPresent();
    if (text(byRoot).isEmpty() && !wantsObject) {
      return _ -> true;
    } else if (text(byRoot).isPresent() && wantsObject) {
      throw ErrorCode.INVALID_VALUE.error(byRoot + " and " + byObject + " cannot both be given.");
    }
    Predicate<GraphAttempt> isNamed =
        named(wantsObject ? byObject : byRoot, graph -> label.apply(graph.subject()));
    return item ->
        (attempt.apply(item).object() != null) == wantsObject && isNamed.test(attempt.apply(item));
  }

  private <T> Predicate<T> errors(Function<T, RunState> state) {
    boolean only = flag(ERROR_ONLY, false);
    return item -> !only || state.apply(item).isError();
  }

  <T> Predicate<T> visible(Function<T, Runner> runner) {
    Access access = account.access();
    String role = session.context().role();
    boolean seesAll = access.has(role, "MONITOR EXECUTION", account.catalog().account());
    Map<Long, Boolean> seen = new HashMap<>();
    return item ->
        seesAll
            || seen.computeIfAbsent(
                runner.apply(item).id(), id -> access.sees(role, account.catalog().get(id)));
  }

  <T> List<T> newest(Stream<T> items, ToLongFunction<T> time, long defaultLimit) {
    return items.sorted(Comparator.comparingLong(time)).toList().reversed().stream()
        .limit(limit(defaultLimit))
        .toList();
  }

  private long time(String parameter, long otherwise) {
    TypedValue value = given.get(parameter);
    return value == null ? otherwise : value.asMillis(session.zone());
  }

  private long limit(long defaultLimit) {
    long limit =
        Optional.ofNullable(given.get(LIMIT))
            .map(value -> value.asLong(LIMIT))
            .orElse(defaultLimit);
    if (limit < 1 || limit > 10_000) {
      throw ErrorCode.INVALID_VALUE.error(
          "Invalid value [" + limit + "] for RESULT_LIMIT: it must be from 1 to 10000.");
    }
    return limit;
  }

  Optional<String> text(String parameter) {
    return Optional.ofNullable(given.get(parameter)).map(value -> value.asText(session.zone()));
  }

  boolean flag(String parameter, boolean otherwise) {
    TypedValue value = given.get(parameter);
    return value == null
        ? otherwise
        : Objects.equals(value.castTo(SqlType.BOOLEAN, session.zone()).value(), true);
  }
}
