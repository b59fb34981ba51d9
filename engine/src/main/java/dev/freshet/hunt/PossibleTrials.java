package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.ingest.Pipe;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.hunt.Trial.Kind;
import dev.freshet.hunt.Trial.Risk;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.AttemptSurvey;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists every fault that could be added to the calm run. */
final class PossibleTrials {
  private static final Pattern CATCHES = Pattern.compile("\\b(?:catch|finally)\\b");

  private final Design design;
  private final Set<String> catching;
  private final Scenario scenario;
  private final CalmRun calm;
  private final AttemptSurvey survey;
  private final Races races;
  private final long start;
  private final long end;
  private final long lastBatch;
  private final Set<ObjectId> exposed = new HashSet<>();
  private final Set<ObjectId> misreadingUpdates = new HashSet<>();
  private final Map<ObjectId, Boolean> handling = new HashMap<>();
  private final Map<ObjectId, Boolean> discarding = new HashMap<>();
  private final Map<Statement, String> places = new IdentityHashMap<>();
  private final Map<List<Object>, Boolean> meetingNewRows = new HashMap<>();
  private final List<Trial> trials = new ArrayList<>();

  private PossibleTrials(Design design, Scenario scenario, CalmRun calm) {
    this.design = design;
    this.scenario = scenario;
    this.calm = calm;
    this.survey = calm.survey();
    this.start = scenario.start().toEpochMilli();
    this.end = start + scenario.duration().toMillis();
    this.catching =
        design.objects(ObjectKind.PROCEDURE).stream()
            .filter(procedure -> CATCHES.matcher(procedure.span().text()).find())
            .map(DesignObject::name)
            .collect(Collectors.toSet());
    this.races = new Races(design, calm.sql(), survey, end);
    this.lastBatch =
        start
            + scenario.feeds().stream()
                .mapToLong(feed -> feed.lastBatch(scenario.duration()))
                .max()
                .orElse(-1);
    TableFlows flows = TableFlows.of(design);
    var flaws = new DesignFlaws(design, calm);

    for (ObjectId table : calm.compared()) {
      flows.into(table).stream()
          .filter(flow -> flaws.deletesUpdatedRows(flow).isPresent())
          .forEach(flow ->
              design
                  .graphOf(flow.by().runner())
                  .ifPresent(graph -> misreadingUpdates.add(graph.root())));
      flaws
          .batchFlawOf(table)
          .flatMap(flaw -> design.graphOf(flaw.route().steps().getLast().by().runner()))
          .ifPresent(graph -> misreadingUpdates.add(graph.root()));
      if (calm.comparison().delays().hazardOf(table).isPresent()
          || (flows.losesRows(table) && !flows.isEmptied(table))) {
        flows
            .pathTo(table)
            .forEach(flow ->
                design.graphOf(flow.by().runner()).ifPresent(graph -> exposed.add(graph.root())));
      }
    }
  }

  /** In order of time. */
  static List<Trial> of(Design design, Scenario scenario, CalmRun calm) {
    var possible = new PossibleTrials(design, scenario, calm);
    possible.addThoseOfTasks();
    possible.addThoseOfServices();
    return possible.trials.stream().sorted(Comparator.comparingLong(Trial::time)).toList();
  }

  private void addThoseOfTasks() {
    Map<ObjectId, Long> lastStarts = new HashMap<>();
    Set<GraphRunId> begun = new HashSet<>();
    for (AttemptSurvey.Attempt attempt : survey.attempts()) {
      long time = requireNonNull(attempt.run().startedAt());
      long previous = requireNonNullElse(lastStarts.put(attempt.task(), time), Long.MIN_VALUE);
      if (time < end && previous != time) {
        boolean isFirst = begun.add(GraphRunId.of(attempt.run().graph()));
        // The graph run's time is rounder than the body's, and stays valid after the design is
        // fixed.
        addStrikes(
            attempt,
            Duration.ofMillis(Math.max(attempt.run().graph().scheduledAt(), previous + 1) - start),
            isFirst);
        if (isFirst) {
          addSkip(attempt);
        }
      }
    }
  }

  private void addStrikes(AttemptSurvey.Attempt attempt, Duration at, boolean isFirst) {
    ObjectId task = attempt.task();
    String name = design.settings().scope().nameOf(task);
    long time = requireNonNull(attempt.run().startedAt());
    GraphRunId run = GraphRunId.of(attempt.run().graph());
    boolean withRows = survey.hadRows(attempt, design);
    int changes = attempt.changes().size();
    for (int number = 1; number <= changes + (attempt.reachedEnd() ? 1 : 0); number++) {
      Statement statement = number > changes ? null : attempt.changes().get(number - 1);
      String place =
          statement == null ? "" : places.computeIfAbsent(statement, PossibleTrials::placeOf);
      Risk risk =
          (statement == null ? hasSequel(task) : !isFirst || number > 1) ? Risk.HIGH : Risk.LOW;
      Adder add =
          (kind, chance, fault) ->
              trials.add(new Trial(kind, task, place, run, time, withRows, chance, fault));
      add.trial(Kind.ERROR, risk, new Fault.Strike(false, name, at, 1, number));
      add.trial(
          Kind.KILL,
          statement != null && handlesErrors(task) ? risk : Risk.REDUNDANT,
          new Fault.Strike(true, name, at, 1, number));
      if (statement == null) {
        continue;
      }
      if (time < lastBatch) {
        add.trial(
            Kind.INTERLEAVE,
            (risk == Risk.HIGH || sharesAStream(task))
                    && meetingNewRows.computeIfAbsent(
                        List.of(task, statement.span().text()), _ -> meetsNewRows(task, statement))
                ? Risk.HIGH
                : Risk.LOW,
            new Fault.Interleave(name, at, number));
      }
      Duration window =
          Duration.ofMillis(time - start).minus(at).truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
      Duration clearing =
          Optional.ofNullable(races.untilARivalWrites(attempt, statement))
              .or(() -> untilNextBatch(attempt))
              .orElse(null);
      Duration wait = clearing != null ? clearing : races.untilARivalReads(attempt, statement);
      if (wait != null) {
        add.trial(
            Kind.RACE,
            clearing != null ? Risk.HIGH : Risk.LOW,
            new Fault.Slow(name, at, window, wait, 1, number));
      }
    }
  }

  /**
   * Nothing can be interleaved just before a REMOVE, a CREATE STREAM or a BEGIN, since these change
   * no rows. So the statement before must last.
   */
  private Optional<Duration> untilNextBatch(AttemptSurvey.Attempt attempt) {
    long since = requireNonNull(attempt.run().startedAt()) - start;
    boolean discards =
        discarding.computeIfAbsent(
            design.graphOf(attempt.task()).map(TaskGraph::root).orElse(attempt.task()),
            root ->
                design.graphOf(root).stream()
                    .flatMap(graph -> graph.tasks().stream())
                    .flatMap(task -> calm.sql().runBy(task).stream())
                    .anyMatch(entry ->
                        entry.statement() instanceof Command.OnFiles
                            || entry.statement() instanceof Create.ChangeStream
                            || (entry.statement() instanceof Command.Begin
                                && consumesTwice(entry.runner().id()))));
    return !discards
        ? Optional.empty()
        : scenario.feeds().stream()
            .filter(feed ->
                feed.from().toMillis() <= since && since < feed.lastBatch(scenario.duration()))
            .map(feed -> feed.every().plusSeconds(1))
            .max(Comparator.naturalOrder());
  }

  private interface Adder {
    void trial(Kind kind, Risk risk, Fault fault);
  }

  /** Only a run is dropped that another follows in time, so that the pipeline can catch up. */
  private void addSkip(AttemptSurvey.Attempt first) {
    GraphAttempt graph = first.run().graph();
    GraphRunId run = GraphRunId.of(graph);
    Long next = survey.ticksOf(run.root()).higher(run.scheduledAt());
    boolean isTriggered = graph.cause() == GraphAttempt.Cause.TRIGGER;
    if ((graph.cause() != GraphAttempt.Cause.SCHEDULE && !isTriggered)
        || next == null
        || next > end) {
      return;
    }
    String name = design.settings().scope().nameOf(first.task());
    long time = requireNonNull(first.run().startedAt());
    Duration at = Duration.ofMillis(run.scheduledAt() - start);
    if (!isTriggered || sharesAStream(first.task())) {
      trials.add(
          new Trial(
              Kind.SKIP,
              first.task(),
              "",
              run,
              time,
              survey.changedRows(run),
              exposed.contains(first.task()) ? Risk.HIGH : Risk.LOW,
              new Fault.Skip(name, at, 1)));
    }
    // One batch of all the changes shows best what a task does with the halves of an update.
    int ticks = survey.ticksOf(run.root()).subSet(run.scheduledAt(), end).size();
    if (ticks > 1 && misreadingUpdates.remove(first.task())) {
      trials.add(
          new Trial(
              Kind.SKIP,
              first.task(),
              "all",
              run,
              time,
              true,
              Risk.HIGH,
              new Fault.Skip(name, at, ticks)));
    }
  }

  private boolean sharesAStream(ObjectId task) {
    return design.before(task, Edge.Kind.CONSUME).stream()
        .anyMatch(stream ->
            design.beyond(stream, Edge.Kind.CONSUME).stream()
                .anyMatch(other -> !design.graphOf(other).equals(design.graphOf(task))));
  }

  /** Whether two statements of a task consume one stream, which only a transaction makes safe. */
  private boolean consumesTwice(ObjectId task) {
    return design.before(task, Edge.Kind.CONSUME).stream()
        .anyMatch(stream ->
            calm.sql().runBy(task).stream()
                    .filter(entry ->
                        entry.statement() instanceof Dml && calm.sql().read(entry).contains(stream))
                    .count()
                > 1);
  }

  private void addThoseOfServices() {
    Map<String, DesignObject> services =
        Stream.concat(
                design.objects(ObjectKind.DYNAMIC_TABLE).stream(),
                design.objects(ObjectKind.PIPE).stream())
            .collect(
                Collectors.toMap(object -> object.kind() + " " + object.id(), object -> object));
    Set<ObjectId> filled = new HashSet<>();
    for (RefreshRun refresh : survey.refreshes()) {
      DesignObject table =
          services.get(ObjectKind.DYNAMIC_TABLE + " " + refresh.table().fullName());
      if (table == null || refresh.state() != RefreshRun.State.SUCCEEDED) {
        continue;
      }
      long time = refresh.dataTimestamp();
      if (filled.contains(table.id()) && !design.beyond(table.id(), Edge.Kind.SOURCE).isEmpty()) {
        addService(Kind.REBUILD, Fault.Service.REBUILD, table.id(), time, Risk.HIGH);
      }
      if (refresh.rows().inserted() > 0) {
        filled.add(table.id());
        addService(Kind.REFRESH_ERROR, Fault.Service.REFRESH_ERROR, table.id(), time, Risk.LOW);
      }
    }
    Set<List<Object>> loading = new HashSet<>();
    for (FileLoad load : survey.loads()) {
      DesignObject pipe = services.get(ObjectKind.PIPE + " " + load.pipe());
      if (pipe != null && loading.add(List.of(pipe.id(), load.loadedAt()))) {
        addService(Kind.LOAD_ERROR, Fault.Service.LOAD_ERROR, pipe.id(), load.loadedAt(), Risk.LOW);
      }
    }
  }

  /** The fault must be over by the end of the duration, so that the pipeline has time to settle. */
  private void addService(Kind kind, Fault.Service service, ObjectId victim, long time, Risk risk) {
    long recovery =
        kind == Kind.LOAD_ERROR
            ? Pipe.RETRY_MILLIS
            : kind == Kind.REFRESH_ERROR ? (end - start) / 2 : 0;
    if (time > start && time + recovery < end) {
      var fault =
          new Fault.OfService(
              service, design.settings().scope().nameOf(victim), Duration.ofMillis(time - start));
      trials.add(
          new Trial(
              kind, victim, "", new GraphRunId(victim.toString(), time), time, true, risk, fault));
    }
  }

  /** Whether a failure after all of a task's work changes what happens next. */
  private boolean hasSequel(ObjectId task) {
    return !design.beyond(task, Edge.Kind.AFTER).isEmpty()
        || design
            .graphOf(task)
            .flatMap(graph -> graph.setting(Setting.TASK_AUTO_RETRY_ATTEMPTS))
            .filter(attempts -> !attempts.equals("0"))
            .isPresent();
  }

  /** JavaScript may catch an error too. */
  private boolean handlesErrors(ObjectId task) {
    return handling.computeIfAbsent(
        task,
        _ ->
            calm.sql().runBy(task).stream()
                .anyMatch(entry ->
                    (entry.statement() instanceof Script.Block block && !block.handlers().isEmpty())
                        || (entry.statement() instanceof Command.Call call
                            && catching.contains(call.call().function().last()))));
  }

  /** Whether rows that a feed adds could be seen by this statement, and not by an earlier one. */
  private boolean meetsNewRows(ObjectId task, Statement statement) {
    TableFlows flows = TableFlows.of(design);
    return calm.sql().entriesLike(task, statement).stream()
        .anyMatch(entry ->
            calm.sql().read(entry).isEmpty()
                || Stream.concat(
                        calm.sql().read(entry).stream(), calm.sql().written(entry).stream())
                    .flatMap(table -> flows.behind(table).stream())
                    .anyMatch(calm.comparison()::isFed));
  }

  /**
   * Every statement that is built at run time starts at 1:1, so these are told apart by their
   * target tables.
   */
  private static String placeOf(Statement statement) {
    return statement.span()
        + " "
        + statement.getClass().getSimpleName()
        + Trees.tablesWritten(statement);
  }
}
