package dev.freshet.scenario.judge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Incident;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.query.run.FileReport;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is wrong with an account when its run has ended. */
public final class FinalState {
  private static final String FAILING = "failing";

  private final Account account;
  private final Design design;
  private final MayFail mayFail;
  private final List<RunEvent> faults;
  private final Map<Long, WorkAttempt> lastAttempts = new LinkedHashMap<>();
  private final Map<Long, TaskRun> lastRuns = new HashMap<>();

  public FinalState(Account account, Design design, MayFail mayFail, List<RunEvent> events) {
    this.account = account;
    this.design = design;
    this.mayFail = mayFail;
    this.faults = events.stream().filter(event -> event.kind() == RunEvent.Kind.FAULT).toList();
    WorkAttempt.allOf(account.history())
        .forEach(attempt -> lastAttempts.put(attempt.runner().id(), attempt));
    account.history().taskRuns().forEach(run -> lastRuns.put(run.task().id(), run));
  }

  /**
   * A stream whose consumer Freshet could not simulate is left out, since its staleness says
   * nothing about the pipeline.
   */
  public List<Reason> staleStreams() {
    return ChangeStream.all(account.catalog(), account.storage()).stream()
        .filter(ChangeStream::isStale)
        .map(ChangeStream::object)
        .filter(stream -> !mayFail.has(stream.fullName()) && !waitsForFreshet(ObjectId.of(stream)))
        .map(stream ->
            Reason.failed("stale-stream", stream.fullName(), stream.fullName() + " is stale."))
        .toList();
  }

  private boolean waitsForFreshet(ObjectId stream) {
    Set<String> unsimulated =
        Stream.concat(
                lastAttempts.values().stream()
                    .filter(WorkAttempt::wasNotSimulated)
                    .map(attempt -> attempt.runner().fullName()),
                account.recorder().incidents().keySet().stream()
                    .filter(incident -> incident.kind() == Incident.Kind.EMPTY_STAND_IN)
                    .map(Incident::runner))
            .collect(Collectors.toSet());
    List<ObjectId> readers =
        Stream.of(Edge.Kind.CONSUME, Edge.Kind.TRIGGER)
            .flatMap(kind -> design.beyond(stream, kind).stream())
            .toList();
    // What a body in Python reads is not known.
    return readers.isEmpty()
        ? !unsimulated.isEmpty()
        : readers.stream()
            .flatMap(reader -> design.graphOf(reader).stream())
            .flatMap(graph -> graph.tasks().stream())
            .anyMatch(task -> unsimulated.contains(task.toString()));
  }

  /**
   * The tasks, alerts and dynamic tables that are failing or suspended by their failures, and the
   * pipes and channels that an error has stopped.
   *
   * @param ownErrorsOnly whether to ignore a last attempt that failed through an injected fault
   */
  public List<Reason> stoppedWork(boolean ownErrorsOnly) {
    List<Reason> reasons = new ArrayList<>();
    for (WorkAttempt last : lastAttempts.values()) {
      CatalogObject object = account.catalog().get(last.runner().id());
      if (isBlamed(last)
          && !object.isDropped()
          && !wasStoppedOnPurpose(object, last)
          && !(wasStruck(object, last) && (ownErrorsOnly || wasSkippedSince(last)))) {
        Failure error = requireNonNull(last.failure());
        reasons.add(
            Reason.failed(
                    FAILING,
                    object.fullName(),
                    object.fullName()
                        + " is failing at the end: "
                        + Words.sentence(error.message()))
                .at(error.place()));
      }
    }
    for (CatalogObject task : account.catalog().live(ObjectKind.TASK)) {
      if (task.task().activation().isSuspendedByErrors()
          && !mayFail.has(task.fullName())
          && failedByItsOwnFault(task)) {
        reasons.add(
            Reason.failed(
                "suspended-by-failures",
                task.fullName(),
                task.fullName() + " was suspended by its failures."));
      }
    }
    reasons.addAll(pipesThatLoadedNothing());
    reasons.addAll(stoppedPipes());
    reasons.addAll(stoppedChannels());
    return reasons;
  }

  private boolean isBlamed(WorkAttempt attempt) {
    return attempt.failed() && !mayFail.has(attempt.runner().fullName());
  }

  private boolean wasStoppedOnPurpose(CatalogObject object, WorkAttempt last) {
    TaskRun run = lastRuns.get(object.id());
    return Stream.concat(
            Stream.of(object),
            Stream.ofNullable(run).map(each -> account.catalog().get(each.graph().root().id())))
        .flatMap(each -> ActivationTimes.of(each).stream())
        .anyMatch(state ->
            !state.started()
                && !state.isSuspendedByErrors()
                && state.suspendedAt() != null
                && state.suspendedAt() >= last.from());
  }

  private boolean wasStruck(CatalogObject object, WorkAttempt last) {
    String warehouse =
        Identifiers.quote(
            requireNonNullElse(new GraphMembers(account.catalog()).warehouseOf(object), ""));
    return faults.stream()
        .filter(fault -> fault.from() <= last.to() && fault.to() >= last.from())
        .anyMatch(fault ->
            fault.subject().equals(object.fullName()) || fault.subject().equals(warehouse));
  }

  private boolean wasSkippedSince(WorkAttempt last) {
    TaskRun run = lastRuns.get(last.runner().id());
    return run != null && run.scheduledAt() > last.from();
  }

  /** A root is suspended for the failures of any task in its graph. */
  private boolean failedByItsOwnFault(CatalogObject root) {
    return lastRuns.values().stream()
        .filter(run -> run.graph().root().id() == root.id())
        .map(run -> lastAttempts.get(run.task().id()))
        .anyMatch(last -> last != null && isBlamed(last));
  }

  /** One bad file says little of a pipe, and a fault may have spoilt it. That all were bad does. */
  private List<Reason> pipesThatLoadedNothing() {
    Map<String, Boolean> allFailed = new LinkedHashMap<>();
    for (FileLoad load : account.history().loads()) {
      if (load.pipe() != null && !mayFail.has(load.pipe()) && !mayFail.has(load.table())) {
        boolean wasStruck = faults.stream().anyMatch(fault -> fault.from() <= load.loadedAt());
        allFailed.merge(
            load.pipe(),
            load.file().status() == FileReport.Status.LOAD_FAILED && !wasStruck,
            Boolean::logicalAnd);
      }
    }
    return allFailed.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(pipe ->
            Reason.failed(
                FAILING, pipe.getKey(), pipe.getKey() + " failed to load every one of its files."))
        .toList();
  }

  public List<Reason> stoppedPipes() {
    return account.catalog().live(ObjectKind.PIPE).stream()
        .filter(
            pipe -> pipe.definition() instanceof Definition.Pipe && !mayFail.has(pipe.fullName()))
        .flatMap(pipe ->
            account.ingestion().pipe(pipe).obstacle().stream()
                .filter(error -> error.kind() != SqlException.Kind.UNSUPPORTED)
                .map(error ->
                    Reason.failed(
                        "stopped-pipe",
                        pipe.fullName(),
                        pipe.fullName() + " is stopped: " + Words.sentence(error.getMessage()))))
        .toList();
  }

  private List<Reason> stoppedChannels() {
    Map<List<String>, ChannelFlush> last = new LinkedHashMap<>();
    account
        .history()
        .flushes()
        .forEach(
            flush -> last.put(List.of(flush.channel().table(), flush.channel().name()), flush));
    return last.values().stream()
        .filter(flush -> (flush.down() || flush.halts()) && !mayFail.has(flush.channel().table()))
        .map(ChannelFlush::channel)
        .map(channel ->
            Reason.failed(
                "stopped-channel",
                channel.table(),
                "An error has stopped the channel "
                    + channel.name()
                    + " into "
                    + channel.table()
                    + "."))
        .toList();
  }
}
