package dev.freshet.scenario.appraise;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.freshet.clock.Clock;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Counter;
import dev.freshet.storage.StorageListener;
import dev.freshet.storage.StreamData;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Write;
import dev.freshet.store.Timeline;
import java.util.AbstractList;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Records when tables changed and streams were consumed, without the rows. It grows at every tick,
 * so it is stored column by column, which the garbage collector need not scan.
 */
final class Movements implements StorageListener {
  private final Clock clock;
  private final LongObjectHashMap<Versions> versions = new LongObjectHashMap<>();
  private final LongObjectHashMap<Consumptions> consumptions = new LongObjectHashMap<>();

  /**
   * A commit to a table, with how many rows it changed, and how many of those were there before.
   */
  record Version(long commit, long time, int changes, int replaced) {}

  /** A move of a stream's offset. The task run is 0 if none moved it. */
  record Consumption(long time, long taskRun) {}

  /** A table's versions, in order. */
  static final class Versions extends AbstractList<Version> {
    private final LongArrayList commits = new LongArrayList();
    private final LongArrayList times = new LongArrayList();
    private final IntArrayList changes = new IntArrayList();
    private final IntArrayList replaced = new IntArrayList();

    @Override
    public Version get(int index) {
      return new Version(
          commits.get(index), times.get(index), changes.get(index), replaced.get(index));
    }

    @Override
    public int size() {
      return commits.size();
    }

    /** The last one at or before a time. */
    Optional<Version> at(long time) {
      int count = Timeline.countUpTo(size(), times::get, time);
      return count == 0 ? Optional.empty() : Optional.of(get(count - 1));
    }
  }

  private static final class Consumptions {
    /** The commit that each consumption moved the offset to, in ascending order. */
    final LongArrayList upTo = new LongArrayList();

    final LongArrayList times = new LongArrayList();
    final LongArrayList taskRuns = new LongArrayList();
  }

  Movements(Clock clock) {
    this.clock = clock;
  }

  @Override
  public void committed(TableData table, Commit commit) {
    if (commit.changes().isEmpty()) {
      return;
    }
    int replaced = 0;
    if (commit.kind() != Write.Kind.INSERT) {
      for (Change change : commit.changes()) {
        replaced += change.before() == null ? 0 : 1;
      }
    }
    Versions known = versionsOf(table.id());
    known.commits.add(commit.position().commit());
    known.times.add(commit.position().time());
    known.changes.add(commit.changes().size());
    known.replaced.add(replaced);
  }

  @Override
  public void offsetMoved(StreamData stream, long taskRun) {
    Consumptions known = entry(consumptions, stream.id(), Consumptions::new);
    long upTo = stream.offset().position().commit();
    if (known.upTo.isEmpty() || known.upTo.get(known.upTo.size() - 1) < upTo) {
      known.upTo.add(upTo);
      known.times.add(clock.now());
      known.taskRuns.add(taskRun);
    }
  }

  @Override
  public void counterMoved(Counter counter, long next) {}

  Versions versionsOf(long tableId) {
    return entry(versions, tableId, Versions::new);
  }

  /** When a stream's offset first moved past a commit. */
  Optional<Consumption> consumptionOf(long streamId, long commit) {
    Consumptions all = entry(consumptions, streamId, Consumptions::new);
    int index = Timeline.countUpTo(all.upTo.size(), all.upTo::get, commit - 1);
    return index < all.upTo.size()
        ? Optional.of(new Consumption(all.times.get(index), all.taskRuns.get(index)))
        : Optional.empty();
  }

  private static <T> T entry(LongObjectHashMap<T> entries, long id, Supplier<T> blank) {
    if (!entries.containsKey(id)) {
      entries.put(id, blank.get());
    }
    return entries.get(id);
  }
}
