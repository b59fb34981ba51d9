package dev.freshet.account;

import dev.freshet.account.alert.AlertScheduler;
import dev.freshet.account.cost.CostModel;
import dev.freshet.account.dynamic.DynamicTables;
import dev.freshet.account.history.History;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.Recorder;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.ingest.Ingestion;
import dev.freshet.account.javascript.JavaScriptRuntime;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementInterceptor;
import dev.freshet.account.session.StatementRegistry;
import dev.freshet.account.standin.StandInRegistry;
import dev.freshet.account.task.TaskScheduler;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.DeploymentRules;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.clock.Clock;
import dev.freshet.storage.Annex;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Counter;
import dev.freshet.storage.Storage;
import dev.freshet.storage.StorageListener;
import dev.freshet.storage.StreamData;
import dev.freshet.storage.TableData;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A simulated Snowflake account. It is used by one thread at a time, and shares nothing with
 * another.
 */
public final class Account implements AutoCloseable {
  public static final String DATABASE = "DEMO";
  public static final String SCHEMA = "PUBLIC";
  public static final String WAREHOUSE = "COMPUTE_WH";

  private final AccountSettings settings;
  private final Clock clock;
  private final Recorder recorder;
  private final Catalog catalog;
  private final Storage storage;
  private final DeploymentRules rules;
  private final Access access;
  private final Warehouses warehouses;
  private final TaskScheduler tasks;
  private final AlertScheduler alerts;
  private final Ingestion ingestion;
  private final DynamicTables dynamicTables;
  private final StreamGauges gauges;
  private final Housekeeping housekeeping;
  private final StatementRegistry statements = new StatementRegistry();
  private final Map<String, RandomGenerator> randomSources = new HashMap<>();
  private final StandInRegistry standIns = new StandInRegistry();
  private final Set<String> warned = new HashSet<>();
  private Interference interference = Interference.NONE;
  private @Nullable StorageListener watcher;
  private @Nullable JavaScriptRuntime javaScript;
  private @Nullable StatementInterceptor interceptor;
  private long connections;

  private Account(AccountSettings settings, long now, Journal journal) {
    this.settings = settings;
    this.clock = new Clock(now);
    this.recorder = new Recorder(journal);
    var changes = new Changes(journal);
    this.catalog = new Catalog(clock, changes::objectChanged);
    this.storage = new Storage(clock, changes);
    this.rules = new DeploymentRules(settings.lenient(), this::warn);
    this.access = new Access(catalog, rules);
    this.warehouses = new Warehouses(this);
    this.gauges = new StreamGauges(catalog, storage, journal);
    this.housekeeping = new Housekeeping(catalog, storage);
    this.tasks = new TaskScheduler(this);
    this.alerts = new AlertScheduler(this);
    this.ingestion = new Ingestion(this);
    this.dynamicTables = new DynamicTables(this);
  }

  /** A new account, with the system roles, DEMO.PUBLIC and COMPUTE_WH. */
  public static Account create(AccountSettings settings, Journal journal) {
    var account = new Account(settings, settings.start(), journal);
    Bootstrap.populate(account.catalog, settings.zone());
    return account;
  }

  public static Account create() {
    return create(AccountSettings.DEFAULT, Journal.NONE);
  }

  /** A throwaway copy of a stored moment. Started tasks carry on if its clock is moved. */
  public static Account restore(AccountSettings settings, AccountImage image) {
    var account = new Account(settings, image.time(), Journal.NONE);
    account.catalog.restore(image.objects());
    account.storage.restore(image.commits(), image.offsets(), image.counters());
    for (ObjectState object : image.objects()) {
      if (object.definition() instanceof TableDefinition table && table.trackedSince() != null) {
        account.storage.restorePosition(table.trackedSince());
      }
    }
    account.history().addAll(image.history());
    account.statements.continueAfter(
        image.history().taskRuns().stream().mapToLong(TaskRun::statement).max().orElse(0));
    account.warehouses.restore();
    account.tasks.restore();
    account.alerts.refreshAll();
    account.ingestion.restore();
    account.catalog.everything().forEach(account.dynamicTables::objectChanged);
    return account;
  }

  /**
   * A session as a person has it: in DEMO.PUBLIC, as ACCOUNTADMIN, a millisecond to a statement.
   */
  public Session connect() {
    return connect(Pace.INTERACTIVE, "session");
  }

  /** A session whose random values come from the source of that name. */
  public Session connect(Pace pace, String randomSource) {
    return connect(pace, new NameContext(DATABASE, SCHEMA, Access.ACCOUNTADMIN, 0), randomSource);
  }

  public Session connect(Pace pace, NameContext context, String randomSource) {
    return new Session(
        this,
        pace,
        new NameContext(context.database(), context.schema(), context.role(), ++connections),
        randomSource(randomSource));
  }

  /** Each feed and task draws from a source of its own, so that none disturbs another. */
  public RandomGenerator randomSource(String name) {
    return randomSources.computeIfAbsent(
        name,
        _ ->
            new SplittableRandom(
                new SplittableRandom(settings.seed()).nextLong() + name.hashCode()));
  }

  /** Has one more party hear of each commit and each move of an offset. */
  public void watch(StorageListener listener) {
    watcher = listener;
  }

  public void intercept(@Nullable StatementInterceptor round) {
    interceptor = round;
  }

  public @Nullable StatementInterceptor interceptor() {
    return interceptor;
  }

  public void interfere(Interference faults) {
    interference = faults;
  }

  /** Starts nothing new, lets the graph runs and alerts under way end, and closes the bill. */
  public void windDown() {
    tasks.stopStarting();
    alerts.stopStarting();
    ingestion.stopStarting();
    clock.drive(() -> {
      dynamicTables.windDown();
      tasks.awaitIdle();
      alerts.awaitIdle();
      return true;
    });
    warehouses.suspendAll();
  }

  /** Each readable or stale stream as it is now, in order of creation. */
  public List<StreamStatus> streamStatuses() {
    try (Session session = connect(Pace.INSTANT, "status")) {
      return ChangeStream.all(catalog, storage).stream()
          .map(stream -> gauges.status(stream, session))
          .toList();
    }
  }

  public void warn(String warning) {
    if (warned.add(warning)) {
      settings.warnings().accept(warning);
    }
  }

  public CostModel costModel() {
    return settings.costs();
  }

  /** The time zone that the account started with. */
  public ZoneId zone() {
    return settings.zone();
  }

  public Clock clock() {
    return clock;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Storage storage() {
    return storage;
  }

  public Access access() {
    return access;
  }

  public DeploymentRules rules() {
    return rules;
  }

  public History history() {
    return recorder.history();
  }

  public Recorder recorder() {
    return recorder;
  }

  public Warehouses warehouses() {
    return warehouses;
  }

  public TaskScheduler tasks() {
    return tasks;
  }

  public AlertScheduler alerts() {
    return alerts;
  }

  /** Where files come in: {@link Ingestion#dropFile} puts one on a stage. */
  public Ingestion ingestion() {
    return ingestion;
  }

  public DynamicTables dynamicTables() {
    return dynamicTables;
  }

  public Housekeeping housekeeping() {
    return housekeeping;
  }

  public StatementRegistry statements() {
    return statements;
  }

  public JavaScriptRuntime javaScript() {
    if (javaScript == null) {
      javaScript = new JavaScriptRuntime();
    }
    return javaScript;
  }

  public Interference interference() {
    return interference;
  }

  public StandInRegistry standIns() {
    return standIns;
  }

  @Override
  public void close() {
    clock.close();
    if (javaScript != null) {
      javaScript.close();
    }
  }

  /** Passes each change on to the journal and to whatever watches for it. */
  private final class Changes implements StorageListener {
    private final Journal journal;

    Changes(Journal journal) {
      this.journal = journal;
    }

    void objectChanged(CatalogObject object) {
      if (!object.isTemporary()) {
        journal.objectChanged(clock.now(), object.state());
      }
      warehouses.objectChanged(object);
      tasks.objectChanged(object);
      alerts.objectChanged(object);
      ingestion.objectChanged(object);
      dynamicTables.objectChanged(object);
    }

    @Override
    public void committed(TableData table, Commit commit) {
      if (catalog.isPermanent(Annex.ownerOf(table.id()))) {
        journal.committed(table.id(), commit);
      }
      if (watcher != null) {
        watcher.committed(table, commit);
      }
      gauges.committed(table, commit);
      tasks.committed(table);
      alerts.committed(table, commit);
      ingestion.committed(table, commit);
      housekeeping.committed();
    }

    @Override
    public void offsetMoved(StreamData stream, long taskRun) {
      if (watcher != null) {
        watcher.offsetMoved(stream, taskRun);
      }
      if (catalog.isPermanent(stream.id())) {
        gauges.offsetMoved(stream, taskRun);
      }
    }

    @Override
    public void counterMoved(Counter counter, long next) {
      if (catalog.isPermanent(counter.objectId())) {
        journal.counterMoved(clock.now(), counter, next);
      }
    }
  }
}
