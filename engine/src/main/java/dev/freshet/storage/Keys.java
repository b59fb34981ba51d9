package dev.freshet.storage;

import dev.freshet.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hash keys of one value or several. */
public final class Keys {
  private Keys() {}

  /** The key for an equality test, or null if any value is NULL, which equals nothing. */
  public static @Nullable Object forMatching(@Nullable Object[] values) {
    return noneIsNull(values) ? forGrouping(values) : null;
  }

  /** The same of the values in some slots of a stored row, which may be too old to have them. */
  static @Nullable Object inSlots(int[] slots, @Nullable Object @Nullable [] stored) {
    if (slots.length == 1) {
      return Values.key(Segments.valueIn(stored, slots[0]));
    }
    @Nullable Object[] parts = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      parts[i] = Segments.valueIn(stored, slots[i]);
    }
    return forMatching(parts);
  }

  public static boolean noneIsNull(@Nullable Object[] values) {
    for (Object value : values) {
      if (value == null) {
        return false;
      }
    }
    return true;
  }

  /** The key under which NULLs fall together. */
  public static @Nullable Object forGrouping(@Nullable Object[] values) {
    if (values.length == 1) {
      return Values.key(values[0]);
    }
    @Nullable Object[] keys = new Object[values.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = Values.key(values[i]);
    }
    return Arrays.asList(keys);
  }
}
