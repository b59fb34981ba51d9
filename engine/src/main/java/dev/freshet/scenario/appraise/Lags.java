package dev.freshet.scenario.appraise;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.freshet.account.Account;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.History;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.scenario.appraise.Movements.Version;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.HiddenTable;
import dev.freshet.store.Appraisal.Lag;
import dev.freshet.store.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out how long changes took from each source to each table downstream. It follows commits,
 * not rows. A commit counts as arriving in a table with the last write of the run that consumed it
 * or first read it.
 */
final class Lags {
  /** Stands for a change that was still on its way at the end. */
  private static final Version WAITING = new Version(Long.MAX_VALUE, Long.MAX_VALUE, 0, 0);

  /** Stands for a change that was dealt with, and made no difference to a table. */
  private static final Version NO_EFFECT = new Version(-1, Long.MIN_VALUE, 0, 0);

  private final Account account;
  private final Design design;
  private final Movements movements;
  private final Map<ObjectId, CatalogObject> objects = new HashMap<>();
  private final Map<Long, List<Pass>> passes = new HashMap<>();
  private final LongObjectHashMap<Pass> passesByRun = new LongObjectHashMap<>();
  private final Map<ObjectId, List<Hop>> hopsInto = new LinkedHashMap<>();

  /**
   * A run of a task or a refresh of a dynamic table. It saw everything that was committed up to a
   * certain time.
   */
  private record Pass(long runner, long readAt, long endedAt) {}

  /** A way from one table to another, through a stream or by reading it. */
  private record Hop(ObjectId from, CatalogObject runner, @Nullable CatalogObject stream) {}

  private record Sample(long millis, long changes) {}

  Lags(Account account, Design design, Movements movements) {
    this.account = account;
    this.design = design;
    this.movements = movements;
    Map<String, CatalogObject> live = new HashMap<>();
    account.catalog().everything().stream()
        .filter(object -> !object.isDropped())
        .forEach(
            object -> live.put(Catalog.namespaceOf(object.kind()) + object.fullName(), object));
    for (DesignObject object : design.objects()) {
      Optional.ofNullable(live.get(Catalog.namespaceOf(object.kind()) + object.id().toString()))
          .ifPresent(found -> objects.put(object.id(), found));
    }
    gatherPasses(account.history());
    design
        .objects(ObjectKind.TASK)
        .forEach(task -> addHops(task.id(), design.beyond(task.id(), Edge.Kind.WRITE)));
    design
        .objects(ObjectKind.DYNAMIC_TABLE)
        .forEach(table -> addHops(table.id(), List.of(table.id())));
  }

  private void gatherPasses(History history) {
    for (TaskRun run : history.taskRuns()) {
      if (run.startedAt() != null && run.completedAt() != null) {
        var pass = new Pass(run.task().id(), run.startedAt(), run.completedAt());
        passesByRun.put(run.id(), pass);
        if (run.state() == RunState.SUCCEEDED) {
          passes.computeIfAbsent(pass.runner(), _ -> new ArrayList<>()).add(pass);
        }
      }
    }
    for (RefreshRun refresh : history.refreshes()) {
      if (refresh.state() == RefreshRun.State.SUCCEEDED) {
        passes
            .computeIfAbsent(refresh.table().id(), _ -> new ArrayList<>())
            .add(new Pass(refresh.table().id(), refresh.dataTimestamp(), refresh.completedAt()));
      }
    }
    passes.values().forEach(all -> all.sort(Comparator.comparingLong(Pass::readAt)));
  }

  /**
   * If a task consumes streams, the other tables that it reads are treated as lookups and not as
   * sources.
   */
  private void addHops(ObjectId runnerId, List<ObjectId> targets) {
    CatalogObject runner = objects.get(runnerId);
    if (runner == null) {
      return;
    }
    List<Hop> hops = new ArrayList<>();
    for (ObjectId stream : design.before(runnerId, Edge.Kind.CONSUME)) {
      design.before(stream, Edge.Kind.SOURCE).stream()
          .flatMap(source -> tablesUnder(source, new HashSet<>()))
          .forEach(table -> hops.add(new Hop(table, runner, objects.get(stream))));
    }
    if (hops.isEmpty()) {
      design.before(runnerId, Edge.Kind.READ).stream()
          .flatMap(read -> tablesUnder(read, new HashSet<>()))
          .forEach(table -> hops.add(new Hop(table, runner, null)));
    }
    targets.stream()
        .filter(objects::containsKey)
        .forEach(target ->
            hops.stream()
                .filter(hop -> !hop.from().equals(target))
                .forEach(hop -> hopsInto.computeIfAbsent(target, _ -> new ArrayList<>()).add(hop)));
  }

  private Stream<ObjectId> tablesUnder(ObjectId id, Set<ObjectId> seen) {
    CatalogObject object = objects.get(id);
    if (object == null || !seen.add(id)) {
      return Stream.empty();
    }
    return switch (object.kind()) {
      case TABLE, DYNAMIC_TABLE, EXTERNAL_TABLE, STAGE -> Stream.of(id);
      case VIEW ->
          design.before(id, Edge.Kind.READ).stream().flatMap(under -> tablesUnder(under, seen));
      default -> Stream.empty();
    };
  }

  List<Lag> all() {
    Set<ObjectId> fed =
        design.sourceTables().stream().map(DesignObject::id).collect(Collectors.toSet());
    List<Lag> lags = new ArrayList<>();
    hopsInto.values().stream()
        .flatMap(List::stream)
        .map(Hop::from)
        .distinct()
        .filter(table -> fed.contains(table) || !hopsInto.containsKey(table))
        .forEach(source -> addFrom(source, lags));
    lags.sort(Comparator.comparingLong(Lag::p95).reversed());
    return lags;
  }

  private void addFrom(ObjectId source, List<Lag> lags) {
    List<Version> origins =
        versionsOf(source).stream().filter(version -> isArrival(source, version)).toList();
    Map<ObjectId, List<Version>> reached = new HashMap<>(Map.of(source, origins));
    CatalogObject table = requireNonNull(objects.get(source));
    Map<Long, Long> waitedSince = waitsBefore(table);
    long weight = account.storage().table(table.id()).weight();
    for (ObjectId target : hopsInto.keySet()) {
      List<Version> arrivals = target.equals(source) ? List.of() : arrivalsAt(target, reached);
      List<Sample> samples = new ArrayList<>();
      long waiting = 0;
      for (int i = 0; i < arrivals.size(); i++) {
        Version origin = origins.get(i);
        Version arrival = arrivals.get(i);
        if (!arrival.equals(NO_EFFECT)) {
          long came = waitedSince.getOrDefault(origin.time(), origin.time());
          samples.add(
              new Sample(
                  Math.min(arrival.time(), account.clock().now()) - came,
                  weight * origin.changes()));
          waiting += arrival.equals(WAITING) ? weight * origin.changes() : 0;
        }
      }
      if (!samples.isEmpty()) {
        lags.add(summary(source, target, samples, waiting));
      }
    }
  }

  /**
   * Whether a commit brings new data. Purging a file does not, and neither does the pipeline's own
   * clearing of rows.
   */
  private boolean isArrival(ObjectId source, Version version) {
    return version.replaced() < version.changes()
        || (source.family() == ObjectKind.TABLE
            && design.before(source, Edge.Kind.WRITE).isEmpty());
  }

  /**
   * For each time at which files or channels loaded a table, the time since which those rows had
   * been waiting.
   */
  private Map<Long, Long> waitsBefore(CatalogObject table) {
    Map<Long, Long> since = new HashMap<>();
    for (FileLoad load : account.history().loads()) {
      if (load.tableId() == table.id()) {
        since.merge(load.loadedAt(), load.queuedAt(), Math::min);
      }
    }
    for (ChannelFlush flush : account.history().flushes()) {
      if (flush.channel().tableId() == table.id() && flush.load().oldest() != null) {
        since.merge(flush.time(), flush.load().oldest(), Math::min);
      }
    }
    return since;
  }

  /** For each commit to the source, the commit that brought the last of its effects to a table. */
  private List<Version> arrivalsAt(ObjectId table, Map<ObjectId, List<Version>> reached) {
    // An empty list stands in while the table is worked out, which ends a cycle.
    List<Version> known = reached.putIfAbsent(table, List.of());
    if (known != null) {
      return known;
    }
    List<Version> latest = new ArrayList<>();
    Movements.Versions written = versionsOf(table);
    for (Hop hop : hopsInto.getOrDefault(table, List.of())) {
      List<Version> before = arrivalsAt(hop.from(), reached);
      for (int i = 0; i < before.size(); i++) {
        Version arrival = cross(hop, before.get(i), written);
        if (i == latest.size()) {
          latest.add(arrival);
        } else if (arrival.commit() > latest.get(i).commit()) {
          latest.set(i, arrival);
        }
      }
    }
    List<Version> arrivals = written.isEmpty() && !isStuck(table) ? List.of() : latest;
    reached.put(table, arrivals);
    return arrivals;
  }

  /**
   * A table that was never written counts as waiting for changes only if nothing that fills it ever
   * succeeded.
   */
  private boolean isStuck(ObjectId table) {
    return hopsInto.getOrDefault(table, List.of()).stream()
        .noneMatch(hop -> passes.containsKey(hop.runner().id()));
  }

  private Version cross(Hop hop, Version change, Movements.Versions written) {
    if (change.equals(WAITING) || change.equals(NO_EFFECT)) {
      return change;
    }
    Pass pass;
    if (hop.stream() == null) {
      List<Pass> all = passes.getOrDefault(hop.runner().id(), List.of());
      int index = Timeline.countUpTo(all, Pass::readAt, dataTime(hop.from(), change) - 1);
      if (index == all.size()) {
        return WAITING;
      }
      pass = all.get(index);
    } else {
      Movements.Consumption consumed =
          movements.consumptionOf(hop.stream().id(), change.commit()).orElse(null);
      if (consumed == null) {
        return isUnseen(hop.stream(), change) ? NO_EFFECT : WAITING;
      }
      pass = passesByRun.get(consumed.taskRun());
    }
    Version last = pass == null ? null : written.at(pass.endedAt()).orElse(null);
    return pass != null
            && last != null
            && last.time() >= pass.readAt()
            && last.commit() > change.commit()
        ? last
        : NO_EFFECT;
  }

  private static boolean isUnseen(CatalogObject stream, Version change) {
    return stream.definition() instanceof StreamDefinition definition
        && definition.appendOnly()
        && change.replaced() == change.changes();
  }

  /**
   * All the dynamic tables in a chain read as of one moment, which is before any of them commits.
   */
  private long dataTime(ObjectId table, Version change) {
    List<Pass> refreshes = passes.getOrDefault(requireNonNull(objects.get(table)).id(), List.of());
    int index = Timeline.countUpTo(refreshes, Pass::endedAt, change.time() - 1);
    return index < refreshes.size() ? refreshes.get(index).readAt() : change.time();
  }

  private Movements.Versions versionsOf(ObjectId id) {
    CatalogObject object = requireNonNull(objects.get(id));
    return movements.versionsOf(
        object.kind() == ObjectKind.STAGE && !object.holdsRows()
            ? HiddenTable.FILES.of(object.id())
            : object.id());
  }

  private static Lag summary(ObjectId source, ObjectId target, List<Sample> samples, long waiting) {
    samples.sort(Comparator.comparingLong(Sample::millis));
    long changes = samples.stream().mapToLong(Sample::changes).sum();
    return new Lag(
        source.toString(),
        target.toString(),
        changes,
        waiting,
        reaching(samples, 0.50 * changes),
        reaching(samples, 0.95 * changes),
        reaching(samples, 0.99 * changes),
        samples.getLast().millis());
  }

  /** The smallest lag within which this many of the changes arrived. */
  private static long reaching(List<Sample> sorted, double changes) {
    long seen = 0;
    for (Sample sample : sorted) {
      seen += sample.changes();
      if (seen >= changes) {
        return sample.millis();
      }
    }
    return sorted.getLast().millis();
  }
}
