package dev.freshet.account.history;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongLongHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which attempts had rows to work on: they changed some, or took some from a stream. */
public final class WorkLog {
  private final BitSet consumers = new BitSet();
  private final BitSet writers = new BitSet();
  private final LongLongHashMap pendingByStream = new LongLongHashMap();

  /** By attempt, an index into {@link #placeSets}. Most attempts of a task share one set. */
  private final IntArrayList placesByRun = new IntArrayList();

  private final List<Set<String>> placeSets = new ArrayList<>(List.of(Set.of()));
  private final Map<List<String>, Integer> indexes = new HashMap<>();

  void taskRan(TaskRun run, List<StatementRun> statements) {
    int id = Math.toIntExact(run.id());
    Set<Long> undone = run.state() == RunState.SUCCEEDED ? rolledBack(statements) : Set.of();
    List<String> places = new ArrayList<>(statements.size());
    for (StatementRun statement : statements) {
      if (statement.changesData()) {
        writers.set(id);
        if (statement.rows() > 0
            && (undone.isEmpty() || !undone.contains(statement.transaction()))) {
          places.add(statement.place());
        }
      }
    }
    if (!places.isEmpty()) {
      placesByRun.resize(Math.max(placesByRun.size(), id + 1));
      placesByRun.set(id, indexes.computeIfAbsent(places, this::keep));
    }
  }

  private static Set<Long> rolledBack(List<StatementRun> statements) {
    Set<Long> undone = new HashSet<>();
    for (StatementRun statement : statements) {
      if (statement.commits()) {
        undone.remove(statement.transaction());
      } else if (statement.transaction() != 0) {
        undone.add(statement.transaction());
      }
    }
    return undone;
  }

  private int keep(List<String> places) {
    placeSets.add(Set.copyOf(places));
    return placeSets.size() - 1;
  }

  void streamChanged(StreamSample sample) {
    if (sample.taskRun() != 0 && pendingByStream.get(sample.streamId()) > 0) {
      consumers.set(Math.toIntExact(sample.taskRun()));
    }
    pendingByStream.put(sample.streamId(), sample.pending());
  }

  /** Whether it took rows from a stream. */
  public boolean consumed(TaskRun run) {
    return consumers.get(Math.toIntExact(run.id()));
  }

  /** The places of its statements that changed rows, but for those that it chose to roll back. */
  public Set<String> changedRowsAt(TaskRun run) {
    return placeSets.get(
        run.id() < placesByRun.size() ? placesByRun.get(Math.toIntExact(run.id())) : 0);
  }

  /** Whether it ran a statement that changes data, with rows or without. */
  public boolean wrote(TaskRun run) {
    return writers.get(Math.toIntExact(run.id()));
  }
}
