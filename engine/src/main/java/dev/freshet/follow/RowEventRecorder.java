package dev.freshet.follow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.account.session.Job;
import dev.freshet.account.session.StatementTracer;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The second replay. It records everything that happens to the followed rows, and to the rows that
 * are made from them.
 */
final class RowEventRecorder extends Marking<RowVersion> implements StatementTracer {
  private static final int MOST_PARENTS = 200;
  private static final int MOST_VERSIONS = 50_000;

  /** A change that waits in a stream. */
  private record Waiting(RowVersion version, long commit) {}

  /** A change to a followed row. An insert has no version before it, and a delete none after. */
  private record Written(@Nullable RowVersion before, @Nullable RowVersion after) {
    RowVersion latest() {
      return requireNonNull(after != null ? after : before);
    }
  }

  /** What one statement, or one direct write, did in a transaction that is still open. */
  private static final class Deed {
    final @Nullable Work work;
    final Set<RowVersion> read = new LinkedHashSet<>();
    final Map<CatalogObject, List<Waiting>> consumed = new LinkedHashMap<>();
    final List<Written> written = new ArrayList<>();
    final Set<Long> targets = new HashSet<>();
    @Nullable String error;

    Deed(@Nullable Work work) {
      this.work = work;
    }
  }

  private final Account account;
  private final Set<RowSearch.RowKey> seeds;
  private final ZoneId zone;
  private final List<RowVersion> versions = new ArrayList<>();
  private final List<RowEvent> events = new ArrayList<>();
  private final Map<Transaction, List<Deed>> open = new IdentityHashMap<>();
  private final Map<CatalogObject, List<Waiting>> waiting = new LinkedHashMap<>();
  private @Nullable Deed computing;

  RowEventRecorder(Account account, Set<RowSearch.RowKey> seeds, ZoneId zone) {
    super(MOST_PARENTS);
    this.account = account;
    this.seeds = seeds;
    this.zone = zone;
    for (CatalogObject table : tablesOf(account)) {
      for (Commit commit : account.storage().table(table.id()).commits(0, Long.MAX_VALUE)) {
        var deed = new Deed(null);
        commit.changes().forEach(change -> note(deed, table, change));
        deed.written.forEach(written -> {
          tell(deed, written, "setup");
          publish(written, commit.position().commit());
        });
      }
    }
  }

  static List<CatalogObject> tablesOf(Account account) {
    return account.catalog().live(ObjectKind.TABLE).stream()
        .filter(table -> table.definition() instanceof TableDefinition)
        .toList();
  }

  /** Parents come before their children. */
  List<RowVersion> versions() {
    return versions;
  }

  List<RowEvent> events() {
    return events;
  }

  boolean isCutShort() {
    return versions.size() >= MOST_VERSIONS;
  }

  @Override
  public void read(@Nullable Object[] stored, @Nullable Object[] row) {
    super.read(stored, row);
    if (computing != null) {
      computing.read.addAll(marksOf(stored));
    }
  }

  @Override
  public StatementOutcome watch(Work work, Supplier<StatementOutcome> computation) {
    var deed = new Deed(work);
    open.computeIfAbsent(work.transaction(), _ -> new ArrayList<>()).add(deed);
    long seen = work.transaction().start().commit();
    for (ChangeStream stream : work.changesData() ? work.streams() : List.<ChangeStream>of()) {
      deed.consumed.put(
          stream.object(),
          waiting.getOrDefault(stream.object(), List.of()).stream()
              .filter(change -> change.commit() <= seen)
              .toList());
    }
    computing = deed;
    try {
      StatementOutcome outcome = computation.get();
      if (!work.changesData()) {
        deed.read.clear();
        outcome.result().rows().forEach(row -> deed.read.addAll(marksOf(row)));
      }
      return outcome;
    } catch (SqlException error) {
      deed.error = error.getMessage();
      throw error;
    } finally {
      computing = null;
    }
  }

  @Override
  public void wrote(Transaction transaction, Write write) {
    List<Deed> deeds = open.computeIfAbsent(transaction, _ -> new ArrayList<>());
    if (deeds.isEmpty()) {
      deeds.add(new Deed(null));
    }
    CatalogObject table = account.catalog().get(write.table().id());
    deeds.getLast().targets.add(table.id());
    write.changes().forEach(change -> note(deeds.getLast(), table, change));
  }

  private void note(Deed deed, CatalogObject table, Change change) {
    var key = new RowSearch.RowKey(table.id(), change.row().id());
    RowVersion before = marksOf(change.before()).stream().findFirst().orElse(null);
    @Nullable Object[] stored = change.after();
    // A chain of dynamic tables tries a write out before it makes it.
    RowVersion after =
        marksOf(stored).stream()
            .filter(known -> known.key.equals(key) && known != before && known.since == Clock.NEVER)
            .findFirst()
            .orElse(null);
    if (stored != null && after == null) {
      List<RowVersion> parents = union(marksOf(change.before()), marksOf(stored));
      if (before != null || seeds.contains(key) || (!parents.isEmpty() && !isCutShort())) {
        after = new RowVersion(key, table, stored, parents, zone);
        versions.add(after);
        mark(stored, List.of(after));
      } else if (!parents.isEmpty()) {
        mark(stored, List.of());
      }
    }
    if (before != null || after != null) {
      deed.written.add(new Written(before, after));
    }
  }

  @Override
  public void ended(Transaction transaction, boolean committed) {
    List<Deed> deeds = requireNonNullElse(open.remove(transaction), List.of());
    Set<RowSearch.RowKey> usedByAll = usedBy(deeds);
    for (Deed deed : deeds) {
      if (deed.error != null || (!committed && (deed.work == null || deed.work.changesData()))) {
        tellUndone(deed);
      } else {
        tellReading(deed, usedByAll);
        deed.written.forEach(written -> tell(deed, written, ""));
        deed.consumed.forEach(
            (stream, taken) -> waiting.getOrDefault(stream, new ArrayList<>()).removeAll(taken));
      }
    }
    if (committed) {
      long commit = account.storage().now().commit();
      deeds.forEach(deed -> deed.written.forEach(written -> publish(written, commit)));
    }
  }

  private void tellUndone(Deed deed) {
    String error = requireNonNullElse(deed.error, "");
    deed.consumed.forEach((stream, taken) ->
        taken.forEach(change -> add(RowStory.Kind.UNDONE, change.version(), stream, deed, error)));
    if (deed.consumed.values().stream().allMatch(List::isEmpty)) {
      (deed.error != null ? deed.read.stream() : deed.written.stream().map(Written::latest))
          .forEach(version -> add(RowStory.Kind.UNDONE, version, version.table, deed, error));
    }
  }

  /** The rows that these statements changed, or made other rows from. */
  private static Set<RowSearch.RowKey> usedBy(List<Deed> deeds) {
    return deeds.stream()
        .flatMap(deed -> deed.written.stream())
        .flatMap(written -> written.latest().parents.stream())
        .map(parent -> parent.key)
        .collect(Collectors.toSet());
  }

  /**
   * Every statement of a transaction sees all of a stream's rows, so a row counts as used if any
   * one of them uses it.
   */
  private void tellReading(Deed deed, Set<RowSearch.RowKey> usedByAll) {
    if (deed.work != null && !deed.work.changesData()) {
      deed.read.forEach(version -> add(RowStory.Kind.QUERIED, version, version.table, deed, ""));
      return;
    }
    Set<RowSearch.RowKey> used = usedBy(List.of(deed));
    Set<RowSearch.RowKey> read =
        deed.read.stream().map(version -> version.key).collect(Collectors.toSet());
    Set<RowSearch.RowKey> taken = new HashSet<>();
    deed.consumed.forEach((stream, changes) -> {
      Set<RowSearch.RowKey> told = new HashSet<>();
      for (Waiting change : changes.reversed()) {
        RowSearch.RowKey key = change.version().key;
        if (told.add(key) && (used.contains(key) || !usedByAll.contains(key))) {
          boolean cancelled = !read.contains(key) && !change.version().isCurrent();
          add(
              used.contains(key) ? RowStory.Kind.CONSUMED : RowStory.Kind.NOWHERE,
              change.version(),
              stream,
              deed,
              cancelled ? "cancelled" : "");
        }
      }
      taken.addAll(told);
    });
    deed.read.stream()
        .filter(version ->
            !taken.contains(version.key)
                && !used.contains(version.key)
                && !deed.targets.contains(version.key.table()))
        .forEach(version -> add(RowStory.Kind.NOWHERE, version, version.table, deed, ""));
  }

  private void tell(Deed deed, Written written, String detail) {
    RowVersion before = written.before();
    RowVersion after = written.after();
    RowVersion latest = written.latest();
    if (after == null) {
      add(RowStory.Kind.REMOVED, latest, latest.table, deed, detail);
      return;
    }
    List<RowVersion> sources =
        after.parents.stream().filter(parent -> !parent.key.equals(after.key)).toList();
    sources.forEach(source -> source.passedOn = true);
    String changes = before == null ? detail : changesBetween(before, after);
    RowStory.Kind own = before == null ? RowStory.Kind.WRITTEN : RowStory.Kind.OVERWRITTEN;
    add(sources.isEmpty() ? own : RowStory.Kind.LANDED, after, after.table, deed, changes);
  }

  private static String changesBetween(RowVersion before, RowVersion after) {
    return after.values.keySet().stream()
        .filter(column -> !Objects.equals(before.values.get(column), after.values.get(column)))
        .map(column ->
            column
                + " from "
                + requireNonNullElse(before.values.get(column), "NULL")
                + " to "
                + requireNonNullElse(after.values.get(column), "NULL"))
        .collect(
            Collectors.collectingAndThen(joining(", "), all -> all.isEmpty() ? "no value" : all));
  }

  /** Makes a committed change the row's state, and hands it to the streams on its table. */
  private void publish(Written written, long commit) {
    RowVersion latest = written.latest();
    if (written.before() != null) {
      written.before().until = account.clock().now();
    }
    if (written.after() != null) {
      latest.since = account.clock().now();
    }
    String action =
        written.before() == null ? "an insert" : written.after() == null ? "a delete" : "an update";
    for (ChangeStream stream : ChangeStream.all(account.catalog(), account.storage())) {
      if (stream.tables().contains(latest.table)
          && stream.offset().position().commit() < commit
          && (written.before() == null || !stream.appendOnly())) {
        waiting
            .computeIfAbsent(stream.object(), _ -> new ArrayList<>())
            .add(new Waiting(latest, commit));
        // Only reading a view can tell whether a row passes its filters.
        if (stream.source() == latest.table) {
          add(RowStory.Kind.SHOWN, latest, stream.object(), new Deed(null), action);
        }
      }
    }
  }

  /** Notes the rows that went with their tables, and the changes that were never consumed. */
  void finish() {
    long now = account.clock().now();
    for (RowVersion version : versions) {
      if (version.isCurrent()
          && (version.table.isDropped() || !account.catalog().holds(version.table.id()))) {
        version.until = requireNonNullElse(version.table.state().droppedOn(), now);
        add(RowStory.Kind.REMOVED, version, version.table, new Deed(null), "dropped");
        events.add(events.removeLast().at(version.until));
      }
    }
    waiting.forEach((stream, changes) -> {
      String state =
          stream.isDropped()
              ? "dropped"
              : new ChangeStream(account.catalog(), account.storage(), stream).isStale()
                  ? "stale"
                  : "";
      for (Waiting change : changes) {
        add(RowStory.Kind.UNCONSUMED, change.version(), stream, new Deed(null), state);
        events.add(events.removeLast().at(requireNonNullElse(stream.state().droppedOn(), now)));
      }
    });
  }

  private void add(
      RowStory.Kind kind, RowVersion version, CatalogObject object, Deed deed, String detail) {
    Job job = deed.work == null ? null : deed.work.job();
    events.add(
        new RowEvent(
            account.clock().now(),
            kind,
            version,
            object,
            object.name(),
            deed.work,
            job == null ? 0 : job.taskRunId(),
            detail));
  }
}
