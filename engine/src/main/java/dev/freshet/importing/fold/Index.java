package dev.freshet.importing.fold;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the few that a statement concerns among a fold's many. Nothing is taken out of it: whoever
 * asks says what still counts.
 */
final class Index<K, V> {
  private final Map<K, SequencedSet<V>> entries = new HashMap<>();

  void add(K key, V value) {
    entries.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(value);
  }

  /** In the order in which they were added. */
  Stream<V> find(K key, Predicate<V> counts) {
    return entries.getOrDefault(key, Collections.emptySortedSet()).stream().filter(counts);
  }
}
