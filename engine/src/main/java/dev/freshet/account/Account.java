package dev.freshet.account;

import dev.freshet.account.alert.AlertScheduler;
import dev.freshet.account.cost.CostModel;
import dev.freshet.account.dispatch.StatementDispatcher;
import dev.freshet.account.dynamic.DynamicTables;
import dev.freshet.account.history.History;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.Recorder;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.ingest.Ingestion;
import dev.freshet.account.scripting.RoutineRuntime;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Clients;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.RandomSources;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementInterceptor;
import dev.freshet.account.session.StatementRegistry;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.account.standin.StandInRegistry;
import dev.freshet.account.stream.StreamGauges;
import dev.freshet.account.stream.StreamStatus;
import dev.freshet.account.system.Services;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.account.task.TaskScheduler;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Counter;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.Storage;
import dev.freshet.storage.StorageListener;
import dev.freshet.storage.StreamData;
import dev.freshet.storage.TableData;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A simulated Snowflake account. It is used by one thread at a time, and shares nothing with
 * another.
 */
public final class Account implements AutoCloseable {
  public static final String DATABASE = "DEMO";
  public static final String SCHEMA = Catalog.PUBLIC_SCHEMA;
  public static final String WAREHOUSE = "COMPUTE_WH";

  private final AccountContext context;
  private final Services services;
  private final StatementDispatcher dispatcher;
  private final StreamGauges gauges;
  private final StandInRegistry standIns = new StandInRegistry();
  private final RoutineRuntime routines = new RoutineRuntime(standIns);
  private Consumer<CatalogObject> objectListener;
  private @Nullable StorageListener watcher;

  private Account(AccountSettings settings, long now, RandomSources random, Journal journal) {
    var clock = new Clock(now);
    var changes = new Changes(journal);
    var catalog = new Catalog(clock, changes::objectChanged);
    var storage = new Storage(clock, changes);
    var terms =
        new AccountContext.Terms(
            settings.zone(),
            WAREHOUSE,
            settings.lenient(),
            settings.warnings(),
            settings.costs(),
            random);
    this.dispatcher = new StatementDispatcher(this::services, routines);
    this.context =
        new AccountContext(clock, catalog, storage, new Recorder(journal), terms, dispatcher);
    this.services = Services.of(context, standIns);
    this.gauges = new StreamGauges(catalog, storage, context.recorder());
    this.objectListener = services::objectChanged;
  }

  /** A new account, with the system roles, DEMO.PUBLIC and COMPUTE_WH. */
  public static Account create(AccountSettings settings, Journal journal) {
    var account =
        new Account(settings, settings.start(), new RandomSources(settings.seed()), journal);
    Bootstrap.populate(account.catalog(), settings.zone());
    return account;
  }

  public static Account create() {
    return create(AccountSettings.DEFAULT, Journal.NONE);
  }

  /** An account in which nothing runs. The listener hears of each object that changes. */
  public static Account inert(Consumer<CatalogObject> listener) {
    Account account = create();
    account.objectListener = listener;
    return account;
  }

  /** A throwaway copy of a stored moment. Started tasks carry on if its clock is moved. */
  public static Account restore(AccountSettings settings, AccountImage image) {
    var account =
        new Account(
            settings,
            image.time(),
            RandomSources.resumedAt(image.time(), settings.seed()),
            Journal.NONE);
    account.catalog().restore(image.objects());
    account.storage().restore(image.commits(), image.offsets(), image.counters());
    for (ObjectState object : image.objects()) {
      if (object.definition() instanceof TableDefinition table && table.trackedSince() != null) {
        account.storage().restorePosition(table.trackedSince());
      }
    }
    account.history().addAll(image.history());
    account
        .statements()
        .continueAfter(
            image.history().taskRuns().stream().mapToLong(TaskRun::statement).max().orElse(0));

    account.services.restore(account.catalog());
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

  public Session connect(Pace pace, NameContext names, String randomSource) {
    return context.connect(pace, names, randomSource);
  }

  public RandomGenerator randomSource(String name) {
    return context.randomSource(name);
  }

  /** Has one more party hear of each commit and each move of an offset. */
  public void watch(StorageListener listener) {
    watcher = listener;
  }

  public void intercept(@Nullable StatementInterceptor round) {
    context.intercept(round);
  }

  /** Lets SQL reach the sessions that a server holds. */
  public void serve(Clients clients) {
    context.serve(clients);
  }

  public void interfere(FaultInjector faults) {
    tasks().interfere(faults);
  }

  /** Starts nothing new, lets the graph runs and alerts under way end, and closes the bill. */
  public void windDown() {
    services.windDown(clock());
  }

  /** Each readable or stale stream as it is now, in order of creation. */
  public List<StreamStatus> streamStatuses() {
    try (Session session = connect(Pace.INSTANT, "status")) {
      return ChangeStream.all(catalog(), storage()).stream()
          .map(stream -> gauges.status(stream, session))
          .toList();
    }
  }

  /** The functions that ask about the session or the account, in order of name. */
  public static List<SystemFunction> systemFunctions() {
    try (Account any = create()) {
      return any.dispatcher.functions().all();
    }
  }

  public Map<Assumption, Long> assumptions() {
    return context.assumptions();
  }

  public void warn(String warning) {
    context.warn(warning);
  }

  public CostModel costModel() {
    return context.costModel();
  }

  /** The time zone that the account started with. */
  public ZoneId zone() {
    return context.zone();
  }

  public Clock clock() {
    return context.clock();
  }

  public Catalog catalog() {
    return context.catalog();
  }

  public Storage storage() {
    return context.storage();
  }

  public Access access() {
    return context.access();
  }

  public History history() {
    return context.history();
  }

  public Recorder recorder() {
    return context.recorder();
  }

  public StatementRegistry statements() {
    return context.statements();
  }

  public Warehouses warehouses() {
    return services.warehouses();
  }

  public TaskScheduler tasks() {
    return services.tasks();
  }

  public AlertScheduler alerts() {
    return services.alerts();
  }

  /** Where files come in: {@link Ingestion#dropFile} puts one on a stage. */
  public Ingestion ingestion() {
    return services.ingestion();
  }

  public DynamicTables dynamicTables() {
    return services.dynamicTables();
  }

  public StandInRegistry standIns() {
    return standIns;
  }

  private Services services() {
    return services;
  }

  @Override
  public void close() {
    clock().close();
    routines.close();
  }

  /** Passes each change on to the journal and to whatever watches for it. */
  private final class Changes implements StorageListener {
    private final Journal journal;

    Changes(Journal journal) {
      this.journal = journal;
    }

    void objectChanged(CatalogObject object) {
      if (!object.isTemporary()) {
        journal.objectChanged(clock().now(), object.state());
      }
      objectListener.accept(object);
    }

    @Override
    public void committed(TableData table, Commit commit) {
      if (catalog().isPermanent(HiddenTable.ownerOf(table.id()))) {
        journal.committed(table.id(), commit);
      }
      if (watcher != null) {
        watcher.committed(table, commit);
      }
      clock()
          .indivisibly(() -> {
            gauges.committed(table, commit);
            services.committed(table, commit);
          });
      context.housekeeping().committed();
    }

    @Override
    public void offsetMoved(StreamData stream, long taskRun) {
      if (watcher != null) {
        watcher.offsetMoved(stream, taskRun);
      }
      if (catalog().isPermanent(stream.id())) {
        clock().indivisibly(() -> gauges.offsetMoved(stream, taskRun));
      }
    }

    @Override
    public void counterMoved(Counter counter, long next) {
      if (catalog().isPermanent(counter.objectId())) {
        journal.counterMoved(clock().now(), counter, next);
      }
    }
  }
}
