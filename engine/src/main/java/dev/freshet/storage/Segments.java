package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lowest and highest values in each stretch of a table's rows, so that a scan can pass over the
 * stretches that hold nothing for it. Bounds only widen, and are kept for the slots asked about.
 */
final class Segments {
  /** A segment has 128 rows, and 32 segments make one of the next level. */
  private static final int[] SHIFTS = {7, 12, 17};

  private final List<Row> rows;
  private final List<PackedInserts> packed;
  private final List<SlotBounds> slots = new ArrayList<>();

  private static final class Bounds {
    @Nullable Object low;
    @Nullable Object high;

    /** Gives whether they had to widen. */
    boolean widen(Object value) {
      boolean higher = high == null || Values.compare(value, high) > 0;
      boolean lower = low == null || (!higher && Values.compare(value, low) < 0);
      high = higher ? value : high;
      low = lower ? value : low;
      return higher || lower;
    }

    boolean mayHold(Selection.Beyond wanted) {
      return wanted.reaches(wanted.above() ? high : low);
    }
  }

  private final class SlotBounds {
    final int slot;
    final List<List<Bounds>> levels =
        List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    final List<Bounds> ofPacked = new ArrayList<>();

    SlotBounds(int slot) {
      this.slot = slot;
      rows.forEach(this::widen);
    }

    void widen(Row row) {
      Object value = valueIn(row.committed, slot);
      int level = 0;
      while (value != null && level < SHIFTS.length && at(level, row.place).widen(value)) {
        level++;
      }
    }

    Bounds at(int level, int place) {
      List<Bounds> bounds = levels.get(level);
      while (bounds.size() <= place >> SHIFTS[level]) {
        bounds.add(new Bounds());
      }
      return bounds.get(place >> SHIFTS[level]);
    }

    Bounds ofPacked(int index) {
      while (ofPacked.size() <= index) {
        var bounds = new Bounds();
        for (Change insert : packed.get(ofPacked.size())) {
          Optional.ofNullable(valueIn(insert.after(), slot)).ifPresent(bounds::widen);
        }
        ofPacked.add(bounds);
      }
      return ofPacked.get(index);
    }
  }

  /** The lists are the table's own, which it goes on changing. */
  Segments(List<Row> rows, List<PackedInserts> packed) {
    this.rows = rows;
    this.packed = packed;
  }

  static @Nullable Object valueIn(@Nullable Object @Nullable [] stored, int slot) {
    return stored == null || slot >= stored.length ? null : stored[slot];
  }

  void changed(Row row) {
    for (int i = 0; i < slots.size(); i++) {
      slots.get(i).widen(row);
    }
  }

  /** The rows have moved to other places. */
  void forget() {
    slots.clear();
  }

  /**
   * Visits the rows of each segment that may hold what is wanted now, which may change on the way.
   */
  void read(Supplier<List<Selection.Beyond>> wanted, boolean newestFirst, RowVisitor visitor) {
    if (newestFirst) {
      readPacked(wanted, true, visitor);
    }
    forEachSegment(
        SHIFTS.length - 1, 0, rows.size(), wanted, newestFirst, from -> readSegment(from, visitor));
    if (!newestFirst) {
      readPacked(wanted, false, visitor);
    }
  }

  /** About how many rows {@link #read} would visit, of those that are not packed. */
  int rowsToRead(List<Selection.Beyond> wanted) {
    int[] segments = {0};
    forEachSegment(SHIFTS.length - 1, 0, rows.size(), () -> wanted, false, _ -> segments[0]++);
    return segments[0] << SHIFTS[0];
  }

  private void forEachSegment(
      int level,
      int from,
      int to,
      Supplier<List<Selection.Beyond>> wanted,
      boolean newestFirst,
      IntConsumer action) {
    int size = 1 << SHIFTS[level];
    int count = Math.ceilDiv(to - from, size);
    for (int i = 0; i < count; i++) {
      int start = from + size * (newestFirst ? count - 1 - i : i);
      if (!mayHold(wanted.get(), slot -> slot.at(level, start))) {
        continue;
      }
      if (level == 0) {
        action.accept(start);
      } else {
        forEachSegment(level - 1, start, Math.min(to, start + size), wanted, newestFirst, action);
      }
    }
  }

  private void readSegment(int from, RowVisitor visitor) {
    for (Row row : rows.subList(from, Math.min(rows.size(), from + (1 << SHIFTS[0])))) {
      if (row.committed != null) {
        visitor.visit(row, row.committed);
      }
    }
  }

  private void readPacked(
      Supplier<List<Selection.Beyond>> wanted, boolean newestFirst, RowVisitor visitor) {
    for (int i = 0; i < packed.size(); i++) {
      int index = newestFirst ? packed.size() - 1 - i : i;
      if (mayHold(wanted.get(), slot -> slot.ofPacked(index))) {
        packed
            .get(index)
            .forEach(insert -> visitor.visit(insert.row(), requireNonNull(insert.after())));
      }
    }
  }

  private boolean mayHold(List<Selection.Beyond> wanted, Function<SlotBounds, Bounds> segment) {
    for (Selection.Beyond each : wanted) {
      if (!segment.apply(boundsOf(each.slot())).mayHold(each)) {
        return false;
      }
    }
    return true;
  }

  private SlotBounds boundsOf(int slot) {
    for (SlotBounds known : slots) {
      if (known.slot == slot) {
        return known;
      }
    }
    slots.add(new SlotBounds(slot));
    return slots.getLast();
  }
}
