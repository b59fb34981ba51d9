package dev.freshet.storage;

import dev.freshet.value.Values;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some of a table's rows, which can be found without reading all the others. */
public sealed interface Selection {
  Selection NONE = new WithKeys(new int[0], Set.of());

  boolean admits(@Nullable Object[] stored);

  /** The rows whose value in a slot is the bound, or lies above it, or below it. */
  record Beyond(int slot, Object bound, boolean above) implements Selection {
    @Override
    public boolean admits(@Nullable Object[] stored) {
      return slot < stored.length && reaches(stored[slot]);
    }

    boolean reaches(@Nullable Object value) {
      return value != null && Values.compare(value, bound) * (above ? 1L : -1L) >= 0;
    }
  }

  /** The rows that hold one of some keys, each made by {@link Keys#forMatching}. */
  record WithKeys(int[] slots, Set<Object> keys) implements Selection {
    @Override
    public boolean admits(@Nullable Object[] stored) {
      Object key = keys.isEmpty() ? null : Keys.inSlots(slots, stored);
      return key != null && keys.contains(key);
    }
  }
}
