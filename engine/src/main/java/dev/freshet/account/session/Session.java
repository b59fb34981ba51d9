package dev.freshet.account.session;

import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Incident;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.bind.Constants;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.FileReport;
import dev.freshet.query.run.FunctionRunner;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.run.UnloadedFile;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Lock;
import dev.freshet.storage.Position;
import dev.freshet.storage.Storage;
import dev.freshet.storage.Transaction;
import dev.freshet.value.Conventions;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One connection. It runs statements, and answers what their plans ask about it. */
public final class Session implements Host, AutoCloseable {
  /** The one simulated user, who holds every role. */
  public static final String USER = "FRESHET_USER";

  private final AccountContext account;
  private final Pace pace;
  private final RandomGenerator random;
  private final SessionState state;
  private final TransactionScopes transactions;
  private final StatementRunner runner;
  private Resolver names;
  private @Nullable VisibleVariables frame;
  private @Nullable Job job;
  private @Nullable Long fixedTime;

  Session(AccountContext account, Pace pace, NameContext context, RandomGenerator random) {
    this(
        account,
        pace,
        context,
        random,
        new SessionState(account.catalog(), account.zone(), account.defaultWarehouse()));
  }

  private Session(
      AccountContext account,
      Pace pace,
      NameContext context,
      RandomGenerator random,
      SessionState state) {
    this.account = account;
    this.pace = pace;
    this.random = random;
    this.names = new Resolver(account.catalog(), account.access(), context);
    this.state = state;
    this.transactions = new TransactionScopes(account.storage());
    this.runner = new StatementRunner(this);
  }

  /**
   * Runs a statement. It fails with a {@link SqlException}, as Snowflake would or as unsupported.
   */
  public Result execute(Statement statement) {
    return account.clock().drive(() -> runner.run(statement));
  }

  /** Runs a script until its first error, and gives the last statement's result. */
  public Result execute(String script) {
    Result last = Result.success();
    for (Statement statement : Parser.script(new Source("sql", script))) {
      last = execute(statement);
    }
    return last;
  }

  /** All the rows of a table, a view or a stream, in no time and without consuming any. */
  public Result read(CatalogObject relation) {
    return Prepared.read(relation, this).run(this, storage().begin(0)).result();
  }

  /** The value of an expression, in which Scripting variables need no colon. It takes no time. */
  public TypedValue evaluate(Expr expr) {
    Prepared prepared =
        account.statements().plan(expr, this, () -> Prepared.expression(expr, this));
    return prepared.run(this, readingTransaction()).result().firstValue();
  }

  @Override
  public Transaction readingTransaction() {
    Transaction open = transactions.current();
    return open != null ? open : storage().begin(0);
  }

  @Override
  public TypedValue constant(Expr expr) {
    return Constants.evaluate(expr, this);
  }

  @Override
  public List<String> name(Name name) {
    return Constants.name(name, this);
  }

  /** The existing object that a name means. */
  public CatalogObject object(ObjectKind kind, Name name) {
    try {
      return names.get(kind, name(name));
    } catch (SqlException error) {
      throw error.at(name.span());
    }
  }

  /** Locks a table or a stream, waiting up to LOCK_TIMEOUT. */
  public void lock(Transaction transaction, CatalogObject object) {
    boolean isStream = object.kind() == ObjectKind.STREAM;
    Lock lock =
        isStream ? storage().stream(object.id()).lock() : storage().table(object.id()).lock();
    transaction.lock(
        lock,
        () -> (isStream ? "stream '" : "table '") + object.name() + "'",
        1000 * state.number(Setting.LOCK_TIMEOUT));
  }

  public static String userName(boolean inTaskOrAlert) {
    return inTaskOrAlert ? "SYSTEM" : USER;
  }

  public AccountContext account() {
    return account;
  }

  public Catalog catalog() {
    return account.catalog();
  }

  public Pace pace() {
    return pace;
  }

  public SessionState state() {
    return state;
  }

  public TransactionScopes transactions() {
    return transactions;
  }

  public StatementRunner runner() {
    return runner;
  }

  public NameContext context() {
    return names.context();
  }

  /** Changes the current database, schema or role, as USE does but without its checks. */
  public void use(NameContext context) {
    names = new Resolver(account.catalog(), account.access(), context);
  }

  /** Makes a database, a schema or a warehouse the current one. Other objects change nothing. */
  public void makeCurrent(CatalogObject object) {
    switch (object.kind()) {
      case DATABASE -> {
        boolean hasPublic =
            !catalog().find(object, ObjectKind.SCHEMA, Catalog.PUBLIC_SCHEMA, 0).isEmpty();
        use(context().in(object.name(), hasPublic ? Catalog.PUBLIC_SCHEMA : null));
      }
      case SCHEMA -> use(context().in(object.parent().name(), object.name()));
      case WAREHOUSE -> state.useWarehouse(object.name());
      default -> {}
    }
  }

  /** Tells the account's features of an object that is about to be dropped. */
  public void dropping(CatalogObject object) {
    account.dispatcher().dropping(object);
  }

  /** The task's attempt or the alert's check that this session was opened for. */
  public @Nullable Job job() {
    return job;
  }

  public void workOn(Job newJob) {
    job = newJob;
    transactions.attributeTo(newJob.taskRunId());
  }

  /** Notes the call of a stand-in that does nothing, for what has this full name. */
  public void calledEmptyStandIn(String name) {
    if (job != null) {
      job.calledEmptyStandIn(name);
    }
    report(
        Incident.Kind.EMPTY_STAND_IN,
        name,
        "The stand-in for " + name + " does nothing, so the run lacks whatever the real one does.");
  }

  /** Notes the read of a system view that has rows in Snowflake which it lacks here. */
  @Override
  public void assume(Assumption rule) {
    account().assume(rule);
  }

  public void readUnknownRows(String view, String message) {
    report(Incident.Kind.UNKNOWN_ROWS, view, message);
  }

  private void report(Incident.Kind kind, String subject, String message) {
    account.report(
        new Incident(kind, subject, job == null ? null : job.runner().fullName(), message));
  }

  /** This connection for a job that runs beside its statements. That one needs no closing. */
  public Session sideBySide() {
    var side = new Session(account, pace, context(), random, new SessionState(state));
    if (job != null) {
      side.workOn(job);
    }
    return side;
  }

  /** Does something with these Scripting variables in sight, or none. */
  public <T> T seeing(@Nullable VisibleVariables variables, Supplier<T> work) {
    VisibleVariables before = frame;
    frame = variables;
    try {
      return work.get();
    } finally {
      frame = before;
    }
  }

  public @Nullable VisibleVariables visibleVariables() {
    return frame;
  }

  @Override
  public Resolver names() {
    return names;
  }

  @Override
  public Storage storage() {
    return account.storage();
  }

  @Override
  public Clock clock() {
    return account.clock();
  }

  /** Fixes the time that this session's SQL sees, or with null lets it follow the clock again. */
  public void fixTime(@Nullable Long time) {
    fixedTime = time;
  }

  @Override
  public long statementTime() {
    return fixedTime != null ? fixedTime : clock().now();
  }

  @Override
  public ZoneId zone() {
    return state.zone();
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public boolean isEnabled(Setting parameter) {
    return Boolean.parseBoolean(state.parameter(parameter));
  }

  @Override
  public @Nullable TypedValue variable(String name) {
    return frame == null ? null : frame.valueOf(name);
  }

  @Override
  public TypedValue sessionVariable(String name) {
    return state.variable(name);
  }

  @Override
  public @Nullable Operand sessionFunction(String name, List<Operand> arguments) {
    return account.dispatcher().function(name, arguments);
  }

  @Override
  public FunctionRunner functions() {
    return account.dispatcher().scriptedFunctions(this);
  }

  @Override
  public @Nullable SystemRelation systemFunction(List<String> name, Supplier<Arguments> arguments) {
    return account.dispatcher().tableFunction(name, arguments, this);
  }

  @Override
  public @Nullable SystemRelation systemView(List<String> name) {
    return account.dispatcher().view(name, this);
  }

  @Override
  public Position positionOf(String queryId, boolean before) {
    return account.statements().positionOf(queryId, before, storage());
  }

  @Override
  public Conventions conventions() {
    return state.conventions();
  }

  @Override
  public @Nullable Position newRowsSince() {
    return job == null ? null : job.newRowsSince();
  }

  @Override
  public void fileUnloaded(Supplier<UnloadedFile> file) {
    account.recorder().fileUnloaded(file);
  }

  @Override
  public void fileLoaded(CatalogObject table, FileReport report) {
    long now = clock().now();
    account
        .recorder()
        .fileLoaded(new FileLoad(table.id(), table.fullName(), null, now, now, report));
  }

  /** Rolls back what is still open, and drops this connection's temporary objects. */
  @Override
  public void close() {
    transactions.rollbackAll();
    if (state.madeTemporaryObjects()) {
      account.housekeeping().connectionEnded(context().connection());
    }
  }
}
