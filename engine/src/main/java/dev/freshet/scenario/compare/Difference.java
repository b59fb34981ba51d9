package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import dev.freshet.storage.Keys;
import dev.freshet.store.CheckResult.Evidence;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a table differs from what it should be.
 *
 * @param missing the rows that it lacks
 * @param extra the rows that it should not have
 * @param repeated those of the extra rows that copy one that belongs there
 * @param rows the first of the missing and of the extra rows
 */
public record Difference(
    ObjectId table,
    int missing,
    int extra,
    int repeated,
    List<String> columns,
    List<Evidence> rows) {
  private static final int ROWS_KEPT = 50;

  /** A sum of floats depends on the order of its terms, in its last digits. */
  private static final MathContext FLOAT_DIGITS = new MathContext(10);

  /** What became of the rows, the plainest harm first. */
  public enum Effect {
    LOST,
    DOUBLED,
    WRONG,
    SURPLUS
  }

  /** Compares the rows as often each, in any order, by the columns of these names. */
  public static Optional<Difference> between(
      ObjectId table, Result expected, Result actual, List<String> columns, ZoneId zone) {
    List<String> shared = columns.stream().filter(actual.columnNames()::contains).toList();
    Result wanted = project(expected, shared);
    Result found = project(actual, shared);
    Map<@Nullable Object, Integer> wantedCounts = counts(wanted);
    List<Integer> missing = unmatched(wanted, counts(found));
    List<Integer> extra = unmatched(found, wantedCounts);
    if (missing.isEmpty() && extra.isEmpty()) {
      return Optional.empty();
    }
    List<Evidence> rows = new ArrayList<>();
    missing.stream()
        .limit(ROWS_KEPT)
        .forEach(row -> rows.add(new Evidence("missing", wanted.display(row, zone))));
    extra.stream()
        .limit(ROWS_KEPT)
        .forEach(row -> rows.add(new Evidence("extra", found.display(row, zone))));
    int repeated =
        (int)
            extra.stream()
                .filter(row -> wantedCounts.containsKey(key(found.rows().get(row))))
                .count();
    return Optional.of(
        new Difference(table, missing.size(), extra.size(), repeated, shared, List.copyOf(rows)));
  }

  public Effect effect() {
    if (missing > 0) {
      return extra == 0 ? Effect.LOST : Effect.WRONG;
    }
    return repeated == extra ? Effect.DOUBLED : Effect.SURPLUS;
  }

  public int size() {
    return missing + extra;
  }

  /** As in "3 rows never reach VISITS". */
  public String describe() {
    String name = table.name();
    return switch (effect()) {
      case LOST -> rows(missing, "never reaches ", "never reach ") + name;
      case DOUBLED -> rows(extra, "reaches ", "reach ") + name + " twice";
      case WRONG -> rows(Math.max(missing, extra), "is wrong in ", "are wrong in ") + name;
      case SURPLUS -> rows(extra, "is left over in ", "are left over in ") + name;
    };
  }

  private static String rows(int count, String one, String many) {
    return count == 1 ? "1 row " + one : count + " rows " + many;
  }

  private static Result project(Result all, List<String> columns) {
    int[] places = columns.stream().mapToInt(all.columnNames()::indexOf).toArray();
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

  private static @Nullable Object key(@Nullable Object[] row) {
    return Keys.forGrouping(row);
  }

  private static Map<@Nullable Object, Integer> counts(Result result) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    result.rows().forEach(row -> counts.merge(key(row), 1, Integer::sum));
    return counts;
  }

  private static List<Integer> unmatched(Result result, Map<@Nullable Object, Integer> others) {
    Map<@Nullable Object, Integer> available = new HashMap<>(others);
    List<Integer> left = new ArrayList<>();
    for (int row = 0; row < result.rows().size(); row++) {
      if (available.merge(key(result.rows().get(row)), -1, Integer::sum) < 0) {
        left.add(row);
      }
    }
    return left;
  }
}
