package dev.freshet.scenario.compare;

import dev.freshet.query.run.Result;
import dev.freshet.storage.Keys;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How often each row occurs, by the values of some columns. */
public record RowBag(Map<@Nullable Object, Integer> counts) {
  /** A sum of floats depends on the order of its terms, in its last digits. */
  static final MathContext FLOAT_DIGITS = new MathContext(10);

  /** Columns that the rows lack are passed over. */
  static RowBag of(Result all, List<String> columns) {
    return of(project(all, columns));
  }

  public static RowBag of(Result projected) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    for (int row = 0; row < projected.rows().size(); row++) {
      counts.merge(keyOf(projected, row), 1, Integer::sum);
    }
    return new RowBag(counts);
  }

  public static Result project(Result all, List<String> columns) {
    List<String> names = all.columnNames();
    int[] places = columns.stream().mapToInt(names::indexOf).filter(place -> place >= 0).toArray();
    List<@Nullable Object[]> rows = new ArrayList<>(all.rows().size());
    for (@Nullable Object[] row : all.rows()) {
      @Nullable Object[] kept = new Object[places.length];
      for (int i = 0; i < places.length; i++) {
        kept[i] =
            row[places[i]] instanceof Double number && Double.isFinite(number)
                ? Double.valueOf(BigDecimal.valueOf(number).round(FLOAT_DIGITS).doubleValue())
                : row[places[i]];
      }
      rows.add(kept);
    }
    return new Result(Arrays.stream(places).mapToObj(all.columns()::get).toList(), rows);
  }

  /** Equal for rows that GROUP BY would put together. */
  static @Nullable Object keyOf(Result result, int row) {
    return Keys.forGrouping(result.rows().get(row));
  }

  /** The rows for each value of some columns, in their order. */
  static Map<@Nullable Object, Result> groups(Result all, List<String> columns) {
    Result keys = project(all, columns);
    Map<@Nullable Object, Result> groups = new LinkedHashMap<>();
    for (int row = 0; row < all.rows().size(); row++) {
      groups.computeIfAbsent(keyOf(keys, row), _ -> emptied(all)).rows().add(all.rows().get(row));
    }
    return groups;
  }

  public static Result emptied(Result result) {
    return new Result(result.columns(), new ArrayList<>());
  }

  /** The distinct rows. */
  Set<@Nullable Object> rows() {
    return counts.keySet();
  }

  int count(@Nullable Object row) {
    return counts.getOrDefault(row, 0);
  }

  boolean isWithin(RowBag other) {
    return rows().stream().allMatch(row -> count(row) <= other.count(row));
  }

  /**
   * The indexes of the rows that are left over after each row here has been matched with one of
   * them.
   */
  List<Integer> unmatchedIn(Result result) {
    Map<@Nullable Object, Integer> available = new HashMap<>(counts);
    List<Integer> left = new ArrayList<>();
    for (int row = 0; row < result.rows().size(); row++) {
      if (available.merge(keyOf(result, row), -1, Integer::sum) < 0) {
        left.add(row);
      }
    }
    return left;
  }
}
