package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds rows by a key from {@link RowOperations#matchKey}. */
@FunctionalInterface
public interface Lookup {
  List<@Nullable Object[]> find(Object key);

  /** Tells of some keys that will be asked for next. It changes nothing but the speed. */
  default void expect(@Nullable Object[] keys) {}

  static Lookup hashing(List<@Nullable Object[]> rows, List<Operand> keys, Execution execution) {
    Map<Object, List<@Nullable Object[]>> byKey = HashMap.newHashMap(rows.size());
    for (@Nullable Object[] row : rows) {
      Object key = RowOperations.matchKey(keys, row, execution);
      if (key != null) {
        byKey.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(row);
      }
    }
    return key -> byKey.getOrDefault(key, List.of());
  }
}
