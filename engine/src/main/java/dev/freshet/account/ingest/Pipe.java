package dev.freshet.account.ingest;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Incident;
import dev.freshet.account.history.Notification;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.load.Loader;
import dev.freshet.query.load.SchemaEvolution;
import dev.freshet.query.run.FileReport;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.stage.LoadMemory;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import dev.freshet.value.Json;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A pipe at work: its queue, the names that it remembers, and its next load. */
public final class Pipe {
  public static final String PAUSED = "PIPE_EXECUTION_PAUSED";

  private static final long MEMORY_MILLIS = Duration.ofDays(14).toMillis();
  private static final long REFRESH_REACH_MILLIS = Duration.ofDays(7).toMillis();

  /** How long after a failed attempt a load is tried again. */
  public static final long RETRY_MILLIS = Duration.ofMinutes(2).toMillis();

  private final AccountContext account;
  private final Ingestion ingestion;
  private final CatalogObject object;
  private final TableData queue;
  private final LoadMemory memory;
  private @Nullable Event next;

  /** The state of a pipe as SYSTEM$PIPE_STATUS names it, and its COPY if that can run. */
  private record Standing(String state, @Nullable Loader loader) {}

  private record Waiting(Change removal, String path, long since) {}

  Pipe(AccountContext account, Ingestion ingestion, CatalogObject object) {
    this.ingestion = ingestion;
    this.account = account;
    this.object = object;
    this.queue = account.storage().table(HiddenTable.QUEUE.of(object.id()));
    this.memory = LoadMemory.of(object, account.storage());
  }

  /** Binds the COPY anew each time, since a pipe follows its table by name. */
  private Standing standing(Binding binding) {
    String stopped = stoppedByStage();
    if (stopped != null) {
      return new Standing(stopped, null);
    } else if (!(definition().copy().statement() instanceof Dml.Load)) {
      return new Standing(isPaused() ? "PAUSED" : "RUNNING", null);
    }
    try {
      return new Standing(isPaused() ? "PAUSED" : "RUNNING", loader(binding));
    } catch (SqlException error) {
      if (error.kind() == SqlException.Kind.UNSUPPORTED) {
        account.report(
            Incident.of(object.fullName(), "Pipe " + object.fullName() + " loads nothing.", error));
      }
      String message = error.getMessage();
      return new Standing(
          message.startsWith("Table '")
              ? "STOPPED_MISSING_TABLE"
              : message.startsWith("Stage '")
                  ? "STOPPED_STAGE_DROPPED"
                  : message.startsWith("File format '")
                      ? "STOPPED_FILE_FORMAT_DROPPED"
                      : "STALLED_COMPILATION_ERROR",
          null);
    }
  }

  /** A pipe belongs to its stage as that was, and not to whatever has the name now. */
  private @Nullable String stoppedByStage() {
    Definition.StageLink link = definition().stage();
    if (link == null) {
      return null;
    }
    Catalog catalog = account.catalog();
    if (!catalog.holds(link.id())
        || catalog.get(link.id()).isDropped()
        || !catalog.get(link.id()).name().equals(link.name())) {
      return "STOPPED_STAGE_DROPPED";
    }
    return Definition.StageLink.of(catalog.get(link.id())).equals(link)
        ? null
        : "STOPPED_STAGE_ALTERED";
  }

  private Loader loader(Binding binding) {
    if (stoppedByStage() != null) {
      throw ErrorCode.INVALID_STATE
          .error(
              "The stage of pipe "
                  + object.fullName()
                  + " was dropped, replaced or renamed, or has another URL.")
          .withHint("Create the pipe again.");
    } else if (definition().copy().statement() instanceof Statement.Unsupported other) {
      throw SqlException.unsupported(other.feature());
    }
    return new Loader(
        (Dml.Load) definition().copy().statement(), true, QueryBinder.contextOf(binding));
  }

  /** What keeps its COPY from running, if anything does. */
  public Optional<SqlException> obstacle() {
    try (Session session = ownersSession()) {
      loader(new Binding(session));
      return Optional.empty();
    } catch (SqlException error) {
      return Optional.of(error);
    }
  }

  /** The JSON text of SYSTEM$PIPE_STATUS. */
  public String status() {
    try (Session session = ownersSession()) {
      Map<String, Object> status = new HashMap<>();
      status.put("executionState", standing(new Binding(session)).state());
      status.put("pendingFileCount", (long) queue.rowCount());
      if (queue.rowCount() > 0) {
        status.put(
            "oldestFileTimestamp", Instant.ofEpochMilli(waiting().getFirst().since()).toString());
      }
      return Json.write(VariantObject.of(status), ZoneOffset.UTC);
    }
  }

  void filesChanged(TableData table, Commit commit) {
    if (object.isDropped() || !Options.of(object).flag("AUTO_INGEST", false)) {
      return;
    }
    try (Session session = ownersSession()) {
      List<StagedFile> arrived = arrivals(table, commit, session);
      Loader loader = arrived.isEmpty() ? null : standing(new Binding(session)).loader();
      if (loader != null) {
        enqueue(loader, arrived);
      }
    }
  }

  /** Every pipe hears of every file, so this is asked before the whole COPY is bound. */
  private List<StagedFile> arrivals(TableData table, Commit commit, Session session) {
    if (!(definition().copy().statement() instanceof Dml.Load load)) {
      return List.of();
    }
    try {
      return Stage.at(load.from(), Stage.Use.READ, session.names(), session)
          .arrivals(table, commit);
    } catch (SqlException _) {
      // Its status says that its stage is gone.
      return List.of();
    }
  }

  /** Queues the recent files under a prefix that neither this pipe nor a COPY has loaded. */
  public Result refresh(Options options) {
    try (Session session = ownersSession()) {
      Loader loader = loader(new Binding(session));
      Stage stage = loader.stage();
      String prefix =
          options.allowing("PREFIX MODIFIED_AFTER").has("PREFIX")
              ? stage.below(options.text("PREFIX", ""))
              : "";
      long since =
          Math.max(
              account.clock().now() - REFRESH_REACH_MILLIS,
              TypedValue.text(options.text("MODIFIED_AFTER", "1970-01-01"))
                  .asMillis(session.zone()));
      Function<String, List<LoadMemory.Entry>> copied =
          LoadMemory.of(loader.target().table(), account.storage())
              .seenBy(account.storage().begin(0));
      List<StagedFile> sent =
          enqueue(
              loader,
              stage.files(file ->
                  file.path().startsWith(prefix)
                      && file.modifiedAt() >= since
                      && copied.apply(stage.keyOf(file.path())).isEmpty()));
      return new Listing<StagedFile>()
          .text("File", StagedFile::path)
          .text("Status", _ -> "SENT")
          .of(sent);
    }
  }

  private List<StagedFile> enqueue(Loader loader, List<StagedFile> files) {
    long now = account.clock().now();
    Stage stage = loader.stage();
    Function<String, List<LoadMemory.Entry>> handled = memory.seenBy(account.storage().begin(0));
    Set<String> queued = waiting().stream().map(Waiting::path).collect(Collectors.toSet());
    Predicate<String> pattern = loader.options().pattern();
    List<StagedFile> fresh =
        files.stream()
            .filter(file -> !queued.contains(file.path()))
            .filter(file -> pattern.test(file.path().substring(stage.prefix().length())))
            .filter(file ->
                handled.apply(stage.keyOf(file.path())).stream()
                    .noneMatch(entry -> entry.time() > now - MEMORY_MILLIS))
            .toList();
    account
        .storage()
        .write(
            queue,
            fresh.stream().map(file -> Change.insert(new Object[] {file.path(), now})).toList());
    plan();
    return fresh;
  }

  /** Makes sure that the file that has waited longest is due to be loaded. */
  void plan() {
    if (next == null && queue.rowCount() > 0 && !isPaused() && !object.isDropped()) {
      next =
          account
              .clock()
              .schedule(
                  waiting().getFirst().since() + Ingestion.DELAY_MILLIS,
                  Phase.FEED,
                  object.name(),
                  this::loadDueFiles);
    }
  }

  private void loadDueFiles() {
    next = null;
    if (isPaused() || object.isDropped() || ingestion.isStopped()) {
      return;
    } else if (ingestion.failsToLoad(object)) {
      next =
          account
              .clock()
              .schedule(
                  account.clock().now() + RETRY_MILLIS,
                  Phase.FEED,
                  object.name(),
                  this::loadDueFiles);
      return;
    }
    try (Session session = ownersSession()) {
      if (standing(new Binding(session)).loader() == null) {
        return;
      }
      for (Waiting file : waiting()) {
        if (file.since() + Ingestion.DELAY_MILLIS <= account.clock().now()) {
          load(file, session);
        }
      }
    }
    plan();
  }

  /** Each file is a transaction of its own. One that has gone meanwhile is passed over. */
  private void load(Waiting waiting, Session session) {
    long now = account.clock().now();
    var binding = new Binding(session);
    Loader loader = loader(binding);
    Transaction transaction = account.storage().begin(0);
    transaction.apply(new Write(queue, Write.Kind.DELETE, List.of(waiting.removal())));
    StagedFile file = loader.stage().file(waiting.path()).orElse(null);
    if (file != null) {
      transaction.apply(memory.remembering(loader.stage(), List.of(file), now));
      try {
        if (SchemaEvolution.apply(loader, List.of(file), session.names())) {
          binding = new Binding(session);
          loader = loader(binding);
        }
        Loader.Loaded loaded =
            loader.load(
                file, Binding.start(binding.inputs(), binding.cellCount(), session, transaction));
        CatalogObject table = loader.target().table();
        if (!loaded.rows().isEmpty()) {
          transaction.apply(new Write(loader.target().data(), Write.Kind.INSERT, loaded.rows()));
        }
        loader.logging(loaded.errors()).ifPresent(transaction::apply);
        var load =
            new FileLoad(
                table.id(),
                table.fullName(),
                object.fullName(),
                waiting.since(),
                now,
                loaded.report());
        account.assume(Assumption.PIPE_DELAY);
        account.recorder().fileLoaded(load);
        notifyOfErrors(load);
      } catch (SqlException error) {
        account.report(
            Incident.of(
                object.fullName(),
                "Pipe " + object.fullName() + " left out " + file.path() + ".",
                error));
      }
    }
    transaction.commit();
  }

  private void notifyOfErrors(FileLoad load) {
    String integration = object.property(Setting.ERROR_INTEGRATION);
    FileReport.Problem error = load.file().firstError();
    if (integration == null
        || error == null
        || load.file().status() != FileReport.Status.LOAD_FAILED) {
      return;
    }
    Object message =
        VariantObject.of(
            Map.of(
                "version", "1.0",
                "messageType", "INGEST_FAILED_FILE",
                "timestamp", Instant.ofEpochMilli(load.loadedAt()).toString(),
                "accountName", account.catalog().account().name(),
                "pipeName", object.fullName(),
                "tableName", load.table(),
                "stageLocation", load.file().location(),
                "messages",
                    VariantArray.of(
                        List.of(
                            VariantObject.of(
                                Map.of(
                                    "fileName",
                                    load.file().path(),
                                    "firstError",
                                    error.message()))))));
    account
        .recorder()
        .notified(
            new Notification(
                load.loadedAt(), integration, null, null, Json.write(message, ZoneOffset.UTC)));
  }

  /** Follows a change of PIPE_EXECUTION_PAUSED. A stale pipe runs again only if it is forced to. */
  public void setPaused(boolean paused) {
    setPaused(paused, false, false);
  }

  void setPaused(boolean paused, boolean force, boolean thoughStale) {
    if (!paused && isStale() && !thoughStale) {
      throw ErrorCode.INVALID_STATE
          .error(
              "Pipe " + object.fullName() + " is stale: it has been paused for more than 14 days.")
          .withHint("SYSTEM$PIPE_FORCE_RESUME with 'staleness_check_override' resumes it.");
    }
    if (!paused && definition().transferred() && !force) {
      throw ErrorCode.INVALID_STATE
          .error("Pipe " + object.fullName() + " has changed its owner since it was paused.")
          .withHint("SYSTEM$PIPE_FORCE_RESUME resumes it.");
    }
    if (paused != isPaused()) {
      account
          .catalog()
          .redefine(object, definition().withPause(paused ? account.clock().now() : null, false));
    }
  }

  private List<Waiting> waiting() {
    List<Waiting> waiting = new ArrayList<>();
    queue.forEachRow((row, stored) ->
        waiting.add(
            new Waiting(
                new Change(row, stored, null),
                String.valueOf(stored[0]),
                (Long) requireNonNull(stored[1]))));
    return waiting;
  }

  private boolean isPaused() {
    return definition().pausedAt() != null;
  }

  private boolean isStale() {
    Long pausedAt = definition().pausedAt();
    return pausedAt != null && account.clock().now() > pausedAt + MEMORY_MILLIS;
  }

  private Definition.Pipe definition() {
    return (Definition.Pipe) object.definition();
  }

  private Session ownersSession() {
    return account.connect(Pace.INSTANT, NameContext.of(object), object.fullName());
  }
}
