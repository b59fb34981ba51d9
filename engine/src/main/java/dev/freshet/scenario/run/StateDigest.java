package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNullElse;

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
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.TableData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sums up all that decides how a run goes on. Two runs of one scenario that have the same digest at
 * one moment, and no fault still to come, end with the same rows in what is compared.
 */
final class StateDigest implements Journal {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private final BiFunction<ObjectId, TableDefinition, List<String>> columnsThatMatter;
  private final Map<Long, StreamSample> streams = new HashMap<>();
  private final Map<Long, Summed> tables = new HashMap<>();

  private record Summed(long version, TableDefinition definition, long sum) {}

  /** A table with no column that matters is left out, and so is its size. */
  StateDigest(BiFunction<ObjectId, TableDefinition, List<String>> columnsThatMatter) {
    this.columnsThatMatter = columnsThatMatter;
  }

  @Override
  public void streamChanged(StreamSample sample) {
    streams.put(sample.streamId(), sample);
  }

  /** There is none while anything is under way, since an attempt has a state of its own. */
  OptionalLong of(Account account, Map<ObjectId, TableContents> unloaded, List<?> surroundings) {
    if (!account.dynamicTables().underWay().isEmpty()
        || account.tasks().currentGraphRuns().stream()
            .anyMatch(run -> run.state() != RunState.SCHEDULED)) {
      return OptionalLong.empty();
    }
    long sum = valuesOf(surroundings) + sizeOf(account, HiddenTable.CLOUD, Catalog.ACCOUNT_ID);
    for (CatalogObject object : account.catalog().everything()) {
      if (!object.isDropped() && !object.isTemporary()) {
        sum += mixed(object.fullName().hashCode(), stateOf(object, account));
      }
    }
    for (var stage : unloaded.entrySet()) {
      int[] slots = slotsOf(stage.getKey(), stage.getValue().definition());
      for (@Nullable Object[] row : stage.getValue().rows().rows()) {
        sum += rowOf(row, slots);
      }
    }
    return OptionalLong.of(sum);
  }

  private long stateOf(CatalogObject object, Account account) {
    StreamSample stream = streams.get(object.id());
    if (object.kind() == ObjectKind.STREAM) {
      return stream == null || stream.pending() == 0
          ? 0
          : mixed(stream.pending(), requireNonNullElse(stream.waitingSince(), 0L));
    }
    return switch (object.definition()) {
      case TableDefinition table -> rowsOf(object, table, account.storage().table(object.id()));
      case TaskDefinition task -> task.activation().started() ? 1 : 0;
      case GraphDefinition graph -> graph.activation().started() ? 1 : 0;
      case Definition.Pipe pipe ->
          mixed(pipe.pausedAt() == null ? 0 : 1, sizeOf(account, HiddenTable.QUEUE, object.id()));
      default ->
          object.kind() == ObjectKind.STAGE ? sizeOf(account, HiddenTable.FILES, object.id()) : 0;
    };
  }

  private static long sizeOf(Account account, HiddenTable hidden, long owner) {
    return account.storage().table(hidden.of(owner)).rowCount();
  }

  private long rowsOf(CatalogObject table, TableDefinition definition, TableData data) {
    Summed known = tables.get(table.id());
    if (known == null || known.version() != data.lastCommit() || known.definition() != definition) {
      int[] slots = slotsOf(ObjectId.of(table), definition);
      long[] sum = new long[1];
      if (slots.length > 0) {
        data.forEachRow((_, stored) -> sum[0] += rowOf(stored, slots));
      }
      known = new Summed(data.lastCommit(), definition, sum[0]);
      tables.put(table.id(), known);
    }
    return known.sum();
  }

  private int[] slotsOf(ObjectId table, TableDefinition definition) {
    List<String> names = columnsThatMatter.apply(table, definition);
    return definition.columns().stream()
        .filter(column -> names.contains(column.name()))
        .mapToInt(Column::slot)
        .toArray();
  }

  private static long rowOf(@Nullable Object[] row, int[] slots) {
    long sum = 0;
    for (int slot : slots) {
      sum = mixed(sum, slot < row.length ? valueOf(row[slot]) : 0);
    }
    return sum;
  }

  private static long valuesOf(List<?> values) {
    return values.stream().mapToLong(StateDigest::valueOf).reduce(0, StateDigest::mixed);
  }

  private static long valueOf(@Nullable Object value) {
    return value == null ? GOLDEN : value instanceof Long number ? number : value.hashCode();
  }

  private static long mixed(long sum, long value) {
    long bits = (Long.rotateLeft(sum, Integer.SIZE - 1) + value + 1) * GOLDEN;
    return (bits ^ (bits >>> Integer.SIZE)) * GOLDEN;
  }
}
