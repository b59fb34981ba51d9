package dev.freshet.account.session;

import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.Conventions;
import dev.freshet.value.Timestamps;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a session remembers: its parameters, its variables, its warehouse and its results. */
public final class SessionState {
  private static final int RESULTS_KEPT = 1000;

  private final Catalog catalog;

  private final SortedMap<String, TypedValue> variables;
  private final List<Finished> finished;
  private final @Nullable SessionState parent;
  private Map<String, String> parameters = Map.of();
  private @Nullable String warehouse;
  private boolean ownersRights;
  private boolean inProcedure;
  private boolean madeTemporaryObjects;
  private ZoneId zone;
  private Conventions conventions = Conventions.DEFAULT;

  /**
   * The account as it was when the conventions were worked out, or null if they are out of date.
   */
  private @Nullable ObjectState conventionsBasis;

  /**
   * A statement that has ended.
   *
   * @param result absent if it failed
   * @param rowsAffected for DML other than TRUNCATE
   */
  public record Finished(long number, @Nullable Result result, @Nullable Long rowsAffected) {}

  SessionState(Catalog catalog, ZoneId likelyZone, String warehouse) {
    this.warehouse = warehouse;
    this.catalog = catalog;
    this.zone = likelyZone;
    this.variables = new TreeMap<>();
    this.finished = new ArrayList<>();
    this.parent = null;
  }

  /** The state of an asynchronous job, which shares its parent's variables and results. */
  SessionState(SessionState parent) {
    this.catalog = parent.catalog;
    this.zone = parent.zone;
    this.variables = parent.variables;
    this.finished = parent.finished;
    this.parent = parent;
    this.parameters = parent.parameters;
    this.warehouse = parent.warehouse;
    this.ownersRights = parent.ownersRights;
    this.inProcedure = parent.inProcedure;
  }

  /** How many asynchronous jobs lead to this one. */
  public int generation() {
    return parent == null ? 0 : parent.generation() + 1;
  }

  public String parameter(Setting parameter) {
    String own = parameters.get(parameter.name());
    return own != null ? own : catalog.account().parameter(parameter);
  }

  public long number(Setting parameter) {
    String own = parameters.get(parameter.name());
    return own != null ? Long.parseLong(own) : catalog.account().number(parameter);
  }

  /** The parameters that this session has set. */
  public Map<String, String> parameters() {
    return parameters;
  }

  /** The map is kept as it is, and must not change. */
  public void setParameters(Map<String, String> own) {
    parameters = own;
    conventionsBasis = null;
  }

  Conventions conventions() {
    ObjectState account = catalog.account().state();
    if (account != conventionsBasis) {
      conventionsBasis = account;
      conventions =
          SessionParameters.touchConventions(parameters)
                  || SessionParameters.touchConventions(account.properties())
              ? SessionParameters.conventions(this::parameter)
              : Conventions.DEFAULT;
    }
    return conventions;
  }

  ZoneId zone() {
    String name = parameter(Setting.TIMEZONE);
    if (!zone.getId().equals(name)) {
      zone = Timestamps.zone(name).orElseGet(() -> ZoneId.of(name));
    }
    return zone;
  }

  public SortedMap<String, TypedValue> variables() {
    requireCallersRights("SQL variables");
    return variables;
  }

  TypedValue variable(String name) {
    TypedValue value = variables().get(name);
    if (value == null) {
      throw ErrorCode.NO_SESSION_VARIABLE.error("Session variable '$" + name + "' does not exist");
    }
    return value;
  }

  public @Nullable String warehouse() {
    return warehouse;
  }

  public void useWarehouse(@Nullable String name) {
    warehouse = name;
  }

  public boolean isInProcedure() {
    return inProcedure;
  }

  public void setInProcedure(boolean inside) {
    inProcedure = inside;
  }

  public boolean hasOwnersRights() {
    return ownersRights;
  }

  public void setOwnersRights(boolean inOwnersProcedure) {
    ownersRights = inOwnersProcedure;
  }

  /** A procedure with its owner's rights can neither see nor change its caller's session. */
  public void requireCallersRights(String what) {
    if (ownersRights) {
      throw ErrorCode.EXECUTION
          .error("Use of " + what + " is not allowed in owner's rights stored procedure")
          .withHint("Declare the procedure EXECUTE AS CALLER.");
    }
  }

  public void noteTemporaryObject() {
    madeTemporaryObjects = true;
    if (parent != null) {
      parent.noteTemporaryObject();
    }
  }

  boolean madeTemporaryObjects() {
    return madeTemporaryObjects;
  }

  void remember(Finished statement) {
    if (finished.size() == 2 * RESULTS_KEPT) {
      finished.subList(0, RESULTS_KEPT).clear();
    }
    finished.add(statement);
  }

  /** A statement by its place in the session: 1 is the first that is kept, and -1 the latest. */
  public Optional<Finished> statementAt(long place) {
    long index = place < 0 ? finished.size() + place : place - 1;
    return index >= 0 && index < finished.size()
        ? Optional.of(finished.get((int) index))
        : Optional.empty();
  }

  public Optional<Finished> statement(String queryId) {
    long number = QueryIds.number(queryId);
    return finished.reversed().stream()
        .filter(statement -> statement.number() == number)
        .findFirst();
  }
}
