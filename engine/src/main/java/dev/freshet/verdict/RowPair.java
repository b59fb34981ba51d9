package dev.freshet.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row that is on one side of a comparison only, or the two versions of a row that has the same
 * key on both.
 */
public record RowPair(
    @Nullable List<@Nullable String> first, @Nullable List<@Nullable String> second) {
  /**
   * Pairs the rows that each side has and the other lacks. Without a key, none is paired.
   *
   * @param key the indexes of the columns that tell which row is which
   */
  public static List<RowPair> of(
      List<List<@Nullable String>> first, List<List<@Nullable String>> second, List<Integer> key) {
    Map<List<@Nullable String>, Deque<Integer>> waiting = new HashMap<>();
    for (int row = 0; row < second.size() && !key.isEmpty(); row++) {
      waiting.computeIfAbsent(keyOf(second.get(row), key), _ -> new ArrayDeque<>()).add(row);
    }
    List<RowPair> pairs = new ArrayList<>();
    var paired = new BitSet();
    for (List<@Nullable String> row : first) {
      Integer partner = waiting.getOrDefault(keyOf(row, key), new ArrayDeque<>()).poll();
      if (partner != null) {
        paired.set(partner);
      }
      pairs.add(new RowPair(row, partner == null ? null : second.get(partner)));
    }
    IntStream.range(0, second.size())
        .filter(row -> !paired.get(row))
        .forEach(row -> pairs.add(new RowPair(null, second.get(row))));
    return pairs;
  }

  /** The declared key if all of it is among the columns, or else the first column. */
  public static List<Integer> keyAmong(List<String> columns, List<String> declared) {
    if (!declared.isEmpty() && columns.containsAll(declared)) {
      return declared.stream().map(columns::indexOf).toList();
    }
    return columns.size() > 1 ? List.of(0) : List.of();
  }

  private static List<@Nullable String> keyOf(List<@Nullable String> row, List<Integer> key) {
    List<@Nullable String> values = new ArrayList<>();
    key.forEach(column -> values.add(row.get(column)));
    return values;
  }

  /** One of three words, by the sides that have the row. */
  public String note(String onlyFirst, String onlySecond, String both) {
    return second == null ? onlyFirst : first == null ? onlySecond : both;
  }

  /** The row's values. One that differs is written as in "placed → shipped". */
  public List<@Nullable String> cells() {
    if (first == null || second == null) {
      return requireNonNull(first == null ? second : first);
    }
    List<@Nullable String> cells = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      cells.add(
          Objects.equals(first.get(i), second.get(i))
              ? first.get(i)
              : requireNonNullElse(first.get(i), "NULL")
                  + " → "
                  + requireNonNullElse(second.get(i), "NULL"));
    }
    return cells;
  }
}
