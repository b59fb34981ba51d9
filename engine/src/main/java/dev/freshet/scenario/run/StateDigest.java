package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNullElse;

import com.carrotsearch.hppc.LongLongHashMap;
import com.google.common.primitives.Ints;
import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.StreamSample;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.query.bind.expression.Sequences;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Counter;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.Storage;
import dev.freshet.storage.TableData;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what decides how a run goes on, but for the history of its runs. Two runs of one scenario
 * that have the same digest at one moment, and no fault still to come, end with the same rows in
 * what is compared.
 */
final class StateDigest implements Journal {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;
  private static final int[] NO_SLOTS = {};
  private static final int[] PATH = {0};
  private static final int[] PATH_AND_MD5 = {0, 2};

  private final BiFunction<ObjectId, TableDefinition, List<String>> columnsThatMatter;
  private final Map<Long, StreamSample> streams = new HashMap<>();
  private final Map<Long, Summed> tables = new HashMap<>();
  private final Map<Long, Layout> layouts = new HashMap<>();

  /** The files, load history, queue and refused rows of each object, by its id. */
  private final LongLongHashMap hiddenRows = new LongLongHashMap();

  private List<Defined> objects = List.of();
  private long objectsAsOf = -1;

  /** An object, and the sum of its name and its definition. */
  private record Defined(CatalogObject object, long sum) {}

  /** The columns that matter, and the counters of those of them that number the rows. */
  private record Layout(int[] slots, List<Counter> counters) {}

  private record Summed(long version, long sum) {}

  /** A table with no column that matters is left out, and so is its size. */
  StateDigest(BiFunction<ObjectId, TableDefinition, List<String>> columnsThatMatter) {
    this.columnsThatMatter = columnsThatMatter;
  }

  @Override
  public void streamChanged(StreamSample sample) {
    streams.put(sample.streamId(), sample);
  }

  @Override
  public void committed(long tableId, Commit commit) {
    long owner = HiddenTable.ownerOf(tableId);
    if (owner != tableId) {
      int[] slots =
          HiddenTable.ERRORS.includes(tableId)
              ? NO_SLOTS
              : HiddenTable.FILES.includes(tableId) || HiddenTable.CLOUD.includes(tableId)
                  ? PATH_AND_MD5
                  : PATH;
      for (Change change : commit.changes()) {
        hiddenRows.addTo(owner, (tableId - owner + 1) * differenceOf(change, slots));
      }
    }
  }

  /**
   * There is none while anything is under way, since an attempt has a state of its own.
   *
   * @param end when the run ends
   */
  OptionalLong of(
      Account account, Map<ObjectId, TableContents> unloaded, List<?> surroundings, long end) {
    if (!account.dynamicTables().underWay().isEmpty()
        || account.tasks().currentGraphRuns().stream()
            .anyMatch(run -> run.state() != RunState.SCHEDULED)) {
      return OptionalLong.empty();
    }
    long sum = valuesOf(surroundings);
    for (Defined each : objectsOf(account.catalog())) {
      CatalogObject object = each.object();
      sum += mixed(mixed(each.sum(), hiddenRows.get(object.id())), stateOf(object, account, end));
    }
    for (var stage : unloaded.entrySet()) {
      int[] slots = slotsOf(stage.getKey(), stage.getValue().definition());
      for (@Nullable Object[] row : stage.getValue().rows().rows()) {
        sum += rowOf(row, slots);
      }
    }
    return OptionalLong.of(sum);
  }

  /** Most runs change no object after the deployment, so they sum these up only once. */
  private List<Defined> objectsOf(Catalog catalog) {
    if (objectsAsOf != catalog.permanentVersion()) {
      objectsAsOf = catalog.permanentVersion();
      Set<Defined> earlier = new HashSet<>(objects);
      objects =
          catalog.everything().stream()
              .filter(object -> !object.isDropped() && !object.isTemporary())
              .map(object -> new Defined(object, definitionOf(object, catalog)))
              .toList();
      for (Defined each : objects) {
        // What matters in a table depends on its name and its columns.
        if (!earlier.contains(each)) {
          layouts.remove(each.object().id());
          tables.remove(each.object().id());
        }
      }
    }
    return objects;
  }

  /** It leaves out ids and times of creation, in which two runs differ after any delay. */
  private static long definitionOf(CatalogObject object, Catalog catalog) {
    ObjectState state = object.state();
    long defined =
        switch (state.definition()) {
          case TableDefinition table ->
              Objects.hash(table.columns(), table.checks(), table.dynamic());
          case StreamDefinition stream ->
              stream.dependencies().stream()
                  .map(catalog::get)
                  .mapToLong(under -> under.isDropped() ? 0 : under.fullName().hashCode())
                  .reduce(stream.appendOnly() ? 1 : 0, StateDigest::mixed);
          case TaskDefinition task ->
              Objects.hash(
                  task.body(),
                  task.condition(),
                  task.predecessors().size(),
                  task.activation().started(),
                  task.activation().resumedAt());
          case GraphDefinition graph ->
              Objects.hash(
                  graph.defaults(),
                  graph.condition(),
                  graph.activation().started(),
                  graph.activation().resumedAt());
          case Definition.Pipe pipe -> Objects.hash(pipe.copy(), pipe.pausedAt());
          case Definition.Routine routine -> routine.declaration().hashCode();
          case Definition.View _,
              Definition.Alert _,
              Definition.Plain _,
              Definition.Unsupported _ ->
              state.definition().hashCode();
        };
    return mixed(
        mixed(object.fullName().hashCode(), defined),
        Objects.hash(state.properties(), state.owner(), state.grants()));
  }

  private long stateOf(CatalogObject object, Account account, long end) {
    return switch (object.definition()) {
      case TableDefinition _ -> rowsOf(object, account.storage());
      case StreamDefinition stream -> changesIn(object, stream, account, end);
      default ->
          object.kind() == ObjectKind.SEQUENCE
              ? account.storage().peek(Sequences.counterOf(object), Long.MIN_VALUE)
              : 0;
    };
  }

  /** Changes that cancel out count too, since SYSTEM$STREAM_HAS_DATA sees them. */
  private long changesIn(CatalogObject object, StreamDefinition stream, Account account, long end) {
    StreamSample sample = streams.get(object.id());
    if (sample == null) {
      return 0;
    }
    long sum = sample.head() > sample.consumed() ? 1 : 0;
    sum = mixed(sum, Math.min(sample.staleAfter(), end));
    if (sample.pending() == 0) {
      return sum;
    }
    for (long id : stream.dependencies()) {
      CatalogObject table = account.catalog().get(id);
      if (table.holdsRows() && !table.isDropped()) {
        int[] slots = layoutOf(table).slots();
        long offset = sample.offset().position().commit();
        for (Commit commit : account.storage().table(id).commits(offset, Long.MAX_VALUE)) {
          for (Change change : commit.changes()) {
            sum += stream.appendOnly() && change.before() != null ? 0 : differenceOf(change, slots);
          }
        }
      }
    }
    return mixed(mixed(sum, sample.pending()), requireNonNullElse(sample.waitingSince(), 0L));
  }

  private static long differenceOf(Change change, int[] slots) {
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    return (after == null ? 0 : rowOf(after, slots)) - (before == null ? 0 : rowOf(before, slots));
  }

  private long rowsOf(CatalogObject table, Storage storage) {
    Layout layout = layoutOf(table);
    TableData data = storage.table(table.id());
    Summed known = tables.get(table.id());
    if (known == null || known.version() != data.lastCommit()) {
      long[] sum = new long[1];
      if (layout.slots().length > 0) {
        data.forEachRow((_, stored) -> sum[0] += rowOf(stored, layout.slots()));
      }
      known = new Summed(data.lastCommit(), sum[0]);
      tables.put(table.id(), known);
    }
    long sum = known.sum();
    for (Counter counter : layout.counters()) {
      sum = mixed(sum, storage.peek(counter, Long.MIN_VALUE));
    }
    return sum;
  }

  private Layout layoutOf(CatalogObject table) {
    TableDefinition definition = table.table();
    return layouts.computeIfAbsent(
        table.id(),
        id -> {
          int[] slots = slotsOf(ObjectId.of(table), definition);
          return new Layout(
              slots,
              definition.columns().stream()
                  .filter(
                      column -> column.identity() != null && Ints.contains(slots, column.slot()))
                  .map(column -> new Counter(id, column.slot()))
                  .toList());
        });
  }

  private int[] slotsOf(ObjectId table, TableDefinition definition) {
    List<String> names = columnsThatMatter.apply(table, definition);
    return definition.columns().stream()
        .filter(column -> names.contains(column.name()))
        .mapToInt(Column::slot)
        .toArray();
  }

  private static long rowOf(@Nullable Object[] row, int[] slots) {
    long sum = 1;
    for (int slot : slots) {
      sum = mixed(sum, slot < row.length ? valueOf(row[slot]) : 0);
    }
    return sum;
  }

  private static long valuesOf(List<?> values) {
    return values.stream().mapToLong(StateDigest::valueOf).reduce(0, StateDigest::mixed);
  }

  /** A VARIANT is taken apart, since its own hash code is the same for a null as for a zero. */
  private static long valueOf(@Nullable Object value) {
    if (value instanceof Long number) {
      return number;
    } else if (value instanceof VariantObject object) {
      long sum = object.keys().hashCode();
      for (int i = 0; i < object.size(); i++) {
        sum = mixed(sum, valueOf(object.valueAt(i)));
      }
      return sum;
    } else if (value instanceof VariantArray array) {
      long sum = array.size();
      for (int i = 0; i < array.size(); i++) {
        sum = mixed(sum, valueOf(array.get(i)));
      }
      return sum;
    }
    return value == null ? GOLDEN : value.hashCode();
  }

  private static long mixed(long sum, long value) {
    long bits = (Long.rotateLeft(sum, Integer.SIZE - 1) + value + 1) * GOLDEN;
    return (bits ^ (bits >>> Integer.SIZE)) * GOLDEN;
  }
}
