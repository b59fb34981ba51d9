package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.table.TableColumns;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.Analyzer;
import dev.freshet.query.bind.IdentifiedQuery;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.Counter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A dynamic table at work. What a refresh changes about it is kept in counters, which are stored
 * with a run and, unlike the catalog, put no plan out of date.
 */
public final class DynamicTable {
  private static final int DATA_TIMESTAMP = -1;
  private static final int FAILURES = -2;
  private static final int SOURCES = -3;
  private static final int EXPIRED = -4;
  private static final long NEVER_SET = Long.MIN_VALUE;
  private static final int FAILURES_THAT_SUSPEND = 5;
  private static final String UPSTREAM = "UPSTREAM_";

  private final AccountContext account;
  private final DynamicTables all;
  private final CatalogObject object;
  private @Nullable RefreshRules review;
  private long reviewedAsOf = -1;
  private @Nullable Compiled compiled;

  /** The refresh under way. */
  @Nullable Refresh busyWith;

  /** Present while the table holds what its compiled query gave at the last refresh. */
  @Nullable IncrementalRefresh increments;

  /** The query, bound as of a version of the catalog. */
  record Compiled(long catalogVersion, Binding binding, IdentifiedQuery query) {}

  DynamicTable(AccountContext account, DynamicTables all, CatalogObject object) {
    this.all = all;
    this.account = account;
    this.object = object;
  }

  public CatalogObject object() {
    return object;
  }

  public DynamicDefinition definition() {
    return requireNonNull(object.table().dynamic());
  }

  /** Empty under SCHEDULER = DISABLE. */
  public Optional<TargetLag> lag() {
    return Optional.ofNullable(object.property(Setting.TARGET_LAG)).map(TargetLag::parse);
  }

  public @Nullable Long lagMillis() {
    return lag().map(TargetLag::millis).orElse(null);
  }

  /** The moment as of which it holds its query's result. Null until its first refresh. */
  public @Nullable Long dataTimestamp() {
    long time = get(DATA_TIMESTAMP);
    return time == NEVER_SET ? null : time;
  }

  public RefreshRules review() {
    if (review == null || reviewedAsOf != account.catalog().permanentVersion()) {
      Session owner = account.connect(Pace.INSTANT, NameContext.of(object), "analysis");
      review = new RefreshRules(query(), Analyzer.of(query(), owner));
      reviewedAsOf = account.catalog().permanentVersion();
    }
    return review;
  }

  /** The tables that are refreshed along with it. One without a scheduler stands alone. */
  List<DynamicTable> upstream() {
    return lag().isEmpty()
        ? List.of()
        : review().upstream().stream()
            .map(all::of)
            .filter(table -> table.lag().isPresent())
            .toList();
  }

  /** Itself and all that is upstream of it, each after what it reads. */
  public SequencedSet<DynamicTable> chain() {
    SequencedSet<DynamicTable> chain = new LinkedHashSet<>();
    addTo(chain, new HashSet<>());
    return chain;
  }

  private void addTo(Set<DynamicTable> chain, Set<DynamicTable> entered) {
    if (entered.add(this)) {
      upstream().forEach(table -> table.addTo(chain, entered));
      chain.add(this);
    }
  }

  /** Its own suspension, or else that of a table upstream, which holds it too. */
  public Optional<Activation> suspension() {
    Activation own = definition().activation();
    return own.started()
        ? chain().stream()
            .map(table -> table.definition().activation())
            .filter(above -> !above.started())
            .findFirst()
            .map(above ->
                own.suspended(
                    requireNonNull(above.suspendedAt()), UPSTREAM + above.suspendedReason()))
        : Optional.of(own);
  }

  public void suspend(String reason) {
    activate(definition().activation().suspended(account.clock().now(), reason));
  }

  void resume() {
    set(FAILURES, 0);
    activate(definition().activation().resumed(account.clock().now()));
  }

  private void activate(Activation activation) {
    account
        .catalog()
        .redefine(object, object.table().withDynamic(definition().withActivation(activation)));
  }

  /** Notes for good that the changes which it missed while suspended are no longer kept. */
  void expireIfSuspendedTooLong() {
    Long refreshedAt = dataTimestamp();
    Long since = suspension().map(Activation::suspendedAt).orElse(null);
    if (since != null
        && refreshedAt != null
        && definition().mode() != DynamicDefinition.Mode.FULL) {
      long idle = account.clock().now() - Math.max(since, refreshedAt);
      if (sources().stream().anyMatch(source -> idle > Retention.millis(source))) {
        set(EXPIRED, 1);
      }
    }
  }

  List<CatalogObject> sources() {
    return review().objects().stream().filter(CatalogObject::holdsRows).toList();
  }

  /** Fails for whatever keeps its query from running now. */
  Compiled compile(Session owner) {
    if (get(EXPIRED) == 1) {
      throw ErrorCode.TIME_TRAVEL
          .error(
              "Time travel data is not available: dynamic table "
                  + object.name()
                  + " was suspended for longer than its sources keep their changes.")
          .withHint("Create it anew.");
    }
    if (compiled == null
        || compiled.catalogVersion != account.catalog().permanentVersion()
        || !compiled.binding.isReusable()) {
      review().requireAllowed();
      var binding = new Binding(owner);
      IdentifiedQuery query = IdentifiedQuery.bind(query(), QueryBinder.contextOf(binding));
      List<String> names = query.columns().stream().map(Result.Heading::name).toList();
      if (definition().followsColumns() && !names.equals(object.table().columnNames())) {
        follow(query.columns());
      } else if (query.columns().size() != object.table().columns().size()) {
        throw ErrorCode.COMPILATION.error(
            "Dynamic table "
                + object.name()
                + " is no longer valid: the columns of its query have changed.");
      }
      compiled = new Compiled(account.catalog().permanentVersion(), binding, query);
      increments = null;
    }
    return compiled;
  }

  /** Takes up the columns that its star stands for now. */
  private void follow(List<Result.Heading> produced) {
    TableColumns.requireDistinct(produced.stream().map(Result.Heading::name).toList());
    TableDefinition before = object.table();
    List<Column> columns = new ArrayList<>();
    boolean hasNew = false;
    for (Result.Heading heading : produced) {
      Optional<Column> present = before.column(heading.name());
      hasNew |= present.isEmpty();
      if (present.isPresent() ? hasNew : hasDefaultInSource(heading.name())) {
        reinitializeNext();
      }
      columns.add(present.orElse(Column.plain(heading.name(), heading.type(), 0)));
    }
    TableDefinition reshaped = Reshaping.withColumns(object, columns, account.storage());
    Reshaping.moveRows(object, reshaped, account.storage());
    account.catalog().redefine(object, reshaped);
  }

  private boolean hasDefaultInSource(String column) {
    return sources().stream()
        .flatMap(source -> source.table().column(column).stream())
        .anyMatch(found -> found.defaultValue() != null);
  }

  void reinitializeNext() {
    set(SOURCES, NEVER_SET);
  }

  /** CREATE turns change tracking on in the sources, but a refresh does not. */
  void requireTrackedSources() {
    if (definition().mode() == DynamicDefinition.Mode.FULL) {
      return;
    }
    for (CatalogObject source : sources()) {
      if (source.kind() == ObjectKind.TABLE && source.table().trackedSince() == null) {
        throw ErrorCode.UNTRACKED_SOURCE
            .error(
                "Change tracking is not enabled or has been missing for the time range requested on"
                    + " table '"
                    + source.fullName()
                    + "'.")
            .withHint(
                "Give that table CHANGE_TRACKING = TRUE, or refill it with INSERT OVERWRITE.");
      }
    }
  }

  /** Differs once a source or the query has been replaced. */
  long fingerprint() {
    return Objects.hash(
        definition().query().text(), review().objects().stream().map(CatalogObject::id).toList());
  }

  boolean hasOtherSources() {
    return get(SOURCES) != fingerprint();
  }

  /** The number of the commit of a source that its last refresh read. */
  long versionRead(CatalogObject source) {
    return get(Math.toIntExact(source.id()));
  }

  void succeeded(long dataTimestamp, long fingerprint, Map<CatalogObject, Long> versions) {
    set(DATA_TIMESTAMP, dataTimestamp);
    set(SOURCES, fingerprint);
    set(FAILURES, 0);
    versions.forEach((source, version) -> set(Math.toIntExact(source.id()), version));
  }

  void failedOnSchedule() {
    set(FAILURES, Math.max(0, get(FAILURES)) + 1);
    if (get(FAILURES) >= FAILURES_THAT_SUSPEND && definition().activation().started()) {
      suspend(Activation.DUE_TO_ERRORS);
    }
  }

  /** A clone is as fresh as its original. */
  public void copyStateOf(DynamicTable original) {
    set(DATA_TIMESTAMP, original.get(DATA_TIMESTAMP));
  }

  private Query query() {
    return (Query) definition().query().statement();
  }

  private long get(int slot) {
    return account.storage().peek(new Counter(object.id(), slot), NEVER_SET);
  }

  private void set(int slot, long value) {
    if (get(slot) != value) {
      account.storage().set(new Counter(object.id(), slot), value);
    }
  }
}
