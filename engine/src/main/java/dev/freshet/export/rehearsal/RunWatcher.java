package dev.freshet.export.rehearsal;

import dev.freshet.account.history.Journal;
import dev.freshet.account.history.StreamSample;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.ObjectState;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Offset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a run: how each stream began and last stood, and which tables have had rows. */
final class RunWatcher implements Journal {
  private final long aim;
  private final long end;
  private final Map<Long, StreamSample> first = new HashMap<>();
  private final Map<Long, StreamSample> last = new HashMap<>();
  private final Map<Long, Long> busyByStream = new HashMap<>();
  private final Set<Long> filled = new HashSet<>();
  private @Nullable Long busyAt;
  private Consumer<ObjectState> watcher = _ -> {};

  /** Looks for a time with rows pending: the first from {@code aim} on, or else the last before. */
  RunWatcher(long aim, long end) {
    this.aim = aim;
    this.end = end;
  }

  @Override
  public void streamChanged(StreamSample sample) {
    first.putIfAbsent(sample.streamId(), sample);
    last.put(sample.streamId(), sample);
    if (sample.pending() > 0 && sample.time() < end) {
      busyAt = busyAt == null || busyAt < aim ? sample.time() : busyAt;
      busyByStream.merge(
          sample.streamId(), sample.time(), (earlier, now) -> earlier < aim ? now : earlier);
    }
  }

  @Override
  public void committed(long tableId, Commit commit) {
    if (commit.rowCount() > 0) {
      filled.add(tableId);
    }
  }

  @Override
  public void objectChanged(long time, ObjectState state) {
    watcher.accept(state);
  }

  /** Has someone hear of each change to an object from now on. */
  void tell(Consumer<ObjectState> listener) {
    watcher = listener;
  }

  /** Whether a table has had a row so far. */
  boolean wasEverFilled(long tableId) {
    return filled.contains(tableId);
  }

  /** Such a time for one stream, if it ever had rows. */
  Optional<Long> busyAt(long streamId) {
    return Optional.ofNullable(busyByStream.get(streamId));
  }

  long busyAt() {
    return busyAt == null ? aim : busyAt;
  }

  /** What a stream holds, or held when it was dropped. */
  long pending(ChangeStream stream) {
    StreamSample sample = last.get(stream.object().id());
    return sample == null ? 0 : sample.pending();
  }

  /** The offset that a stream was made with. */
  Offset origin(ChangeStream stream) {
    StreamSample sample = first.get(stream.object().id());
    return sample == null ? stream.offset() : sample.offset();
  }
}
