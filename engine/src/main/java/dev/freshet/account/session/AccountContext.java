package dev.freshet.account.session;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.history.History;
import dev.freshet.account.history.Incident;
import dev.freshet.account.history.Recorder;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.DeploymentRules;
import dev.freshet.catalog.Housekeeping;
import dev.freshet.catalog.NameContext;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.storage.Storage;
import java.time.ZoneId;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The part of an account that every feature shares. Through it none can reach another. */
public final class AccountContext {
  private final Clock clock;
  private final Catalog catalog;
  private final Storage storage;
  private final Recorder recorder;
  private final Terms terms;
  private final Dispatcher dispatcher;
  private final DeploymentRules rules;
  private final Access access;
  private final Housekeeping housekeeping;
  private final StatementRegistry statements = new StatementRegistry();
  private final Set<String> warned = new HashSet<>();
  private final Map<Assumption, Long> assumptions = new EnumMap<>(Assumption.class);
  private @Nullable StatementInterceptor interceptor;

  private Clients clients = Clients.NONE;
  private long connections;

  /**
   * What holds for the account's whole life.
   *
   * @param warehouse the one that a new session uses
   * @param warnings receives each distinct warning once
   */
  public record Terms(
      ZoneId zone,
      String warehouse,
      boolean lenient,
      Consumer<String> warnings,
      CostModel costs,
      RandomSources random) {}

  public AccountContext(
      Clock clock,
      Catalog catalog,
      Storage storage,
      Recorder recorder,
      Terms terms,
      Dispatcher dispatcher) {
    this.clock = clock;
    this.catalog = catalog;
    this.storage = storage;
    this.recorder = recorder;
    this.terms = terms;
    this.dispatcher = dispatcher;
    this.rules = new DeploymentRules(terms.lenient(), this::warn);
    this.access = new Access(catalog, rules);
    this.housekeeping = new Housekeeping(catalog, storage);
  }

  /** A session whose random values come from the source of that name. */
  public Session connect(Pace pace, NameContext context, String randomSource) {
    return new Session(
        this,
        pace,
        new NameContext(context.database(), context.schema(), context.role(), ++connections),
        randomSource(randomSource));
  }

  public RandomGenerator randomSource(String name) {
    return terms.random().named(name);
  }

  /** Keeps an incident for the verdict, and warns of it. A run tells of its stand-ins itself. */
  public void report(Incident incident) {
    recorder.incidents().putIfAbsent(incident, clock.now());
    if (incident.kind() != Incident.Kind.EMPTY_STAND_IN) {
      warn(incident.message());
    }
  }

  public void assume(Assumption rule) {
    assumptions.computeIfAbsent(rule, _ -> clock.now());
  }

  /** The rules that have decided something, each with the time at which it first did. */
  public Map<Assumption, Long> assumptions() {
    return Collections.unmodifiableMap(assumptions);
  }

  public void warn(String warning) {
    if (warned.add(warning)) {
      terms.warnings().accept(warning);
    }
  }

  public void intercept(@Nullable StatementInterceptor round) {
    interceptor = round;
  }

  @Nullable StatementInterceptor interceptor() {
    return interceptor;
  }

  public void serve(Clients connected) {
    clients = connected;
  }

  public Clients clients() {
    return clients;
  }

  Dispatcher dispatcher() {
    return dispatcher;
  }

  String defaultWarehouse() {
    return terms.warehouse();
  }

  public CostModel costModel() {
    return terms.costs();
  }

  /** The time zone that the account started with. */
  public ZoneId zone() {
    return terms.zone();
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

  public Housekeeping housekeeping() {
    return housekeeping;
  }

  public StatementRegistry statements() {
    return statements;
  }
}
