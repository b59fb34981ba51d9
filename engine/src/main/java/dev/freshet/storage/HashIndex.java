package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table's committed rows by the values in some of their slots. */
final class HashIndex {
  private final int[] slots;

  /** An entry is a lone {@link Row}, as most keys have, or a {@link Bucket}. */
  private final Map<Object, Object> entries = new HashMap<>();

  /** The entries of whole numbers, which are found here without reading two more objects. */
  private final LongObjectHashMap<Object> byNumber = new LongObjectHashMap<>();

  /** Only keeps the compiler from leaving out the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  private record Bucket(TreeSet<Row> rows) {}

  HashIndex(int[] slots) {
    this.slots = slots;
  }

  boolean covers(int[] wanted) {
    return Arrays.equals(slots, wanted);
  }

  @Nullable Object keyOf(@Nullable Object @Nullable [] values) {
    return Keys.inSlots(slots, values);
  }

  void move(Row row, @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
    if (before != null && after != null && keepsKey(before, after)) {
      return;
    }
    Object oldKey = keyOf(before);
    Object newKey = keyOf(after);
    if (Objects.equals(oldKey, newKey)) {
      return;
    }
    if (oldKey != null) {
      remove(oldKey, row);
    }
    if (newKey != null) {
      add(newKey, row);
    }
  }

  /** Most updates carry the key's very objects over. */
  private boolean keepsKey(@Nullable Object[] before, @Nullable Object[] after) {
    for (int slot : slots) {
      if (slot >= before.length || slot >= after.length || before[slot] != after[slot]) {
        return false;
      }
    }
    return true;
  }

  void forEachWith(Object key, RowVisitor visitor) {
    Object entry = get(key);
    if (entry instanceof Row row) {
      visitor.visit(row, requireNonNull(row.committed));
    } else if (entry instanceof Bucket bucket) {
      bucket.rows.forEach(row -> visitor.visit(row, requireNonNull(row.committed)));
    }
  }

  /**
   * Reads the rows of some keys in tight loops. The processor then waits for their memory once, and
   * not for each in turn.
   */
  void prefetch(@Nullable Object[] keys) {
    @Nullable Object[] found = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      Object key = keys[i];
      found[i] = key == null ? null : get(key);
    }
    int sum = 0;
    for (Object entry : found) {
      sum += entry instanceof Row row ? requireNonNull(row.committed).length : 0;
    }
    fetched = sum;
  }

  int count(Object key) {
    Object entry = get(key);
    return entry instanceof Bucket bucket ? bucket.rows.size() : entry == null ? 0 : 1;
  }

  private void add(Object key, Row row) {
    Object present = get(key);
    if (present == null) {
      put(key, row);
    } else if (present instanceof Bucket bucket) {
      bucket.rows.add(row);
    } else if (present instanceof Row other) {
      var rows = new TreeSet<>(Row.INSERTION_ORDER);
      rows.add(other);
      rows.add(row);
      put(key, new Bucket(rows));
    }
  }

  private void remove(Object key, Row row) {
    if (get(key) instanceof Bucket bucket && bucket.rows.size() > 1) {
      bucket.rows.remove(row);
    } else if (key instanceof Long number) {
      byNumber.remove(number);
    } else {
      entries.remove(key);
    }
  }

  private @Nullable Object get(Object key) {
    return key instanceof Long number ? byNumber.get(number) : entries.get(key);
  }

  private void put(Object key, Object entry) {
    if (key instanceof Long number) {
      byNumber.put(number, entry);
    } else {
      entries.put(key, entry);
    }
  }
}
