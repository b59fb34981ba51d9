package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Words;
import dev.freshet.query.run.Result;
import dev.freshet.verdict.RowPair;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows in which two versions of a table differ, with those of one key together.
 *
 * @param key the columns that they are paired by, if any tell the rows apart
 * @param count how many pairs and single rows there are in all
 * @param pairs the first of them
 */
public record PairedRows(
    ObjectId table, List<String> columns, List<String> key, int count, List<RowPair> pairs) {
  private static final int ROWS_KEPT = 500;
  private static final int WIDEST_GUESSED_KEY = 3;

  /** Compares the columns that both have. */
  static Optional<PairedRows> between(
      ObjectId table, Result first, Result second, List<String> declaredKey, ZoneId zone) {
    List<String> shared =
        first.columnNames().stream().filter(second.columnNames()::contains).toList();
    Result one = RowBag.project(first, shared);
    Result other = RowBag.project(second, shared);
    List<List<@Nullable String>> onlyFirst = lacking(one, other, zone);
    List<List<@Nullable String>> onlySecond = lacking(other, one, zone);
    if (onlyFirst.isEmpty() && onlySecond.isEmpty()) {
      return Optional.empty();
    }
    // With no key declared, the first few columns serve if they are unique on both sides.
    List<String> key =
        Stream.concat(
                Stream.of(declaredKey),
                IntStream.rangeClosed(1, Math.min(WIDEST_GUESSED_KEY, shared.size() - 1))
                    .mapToObj(width -> shared.subList(0, width)))
            .filter(columns ->
                !columns.isEmpty()
                    && shared.containsAll(columns)
                    && (columns.equals(declaredKey)
                        || (isUnique(one, columns) && isUnique(other, columns))))
            .findFirst()
            .orElse(List.of());
    List<RowPair> pairs =
        RowPair.of(onlyFirst, onlySecond, key.stream().map(shared::indexOf).toList());
    return Optional.of(
        new PairedRows(table, shared, key, pairs.size(), pairs.stream().limit(ROWS_KEPT).toList()));
  }

  /** As in "3 rows differ, paired by ID". */
  public String summary() {
    return (count == 1 ? "1 row differs" : count + " rows differ")
        + (key.isEmpty() ? "" : ", paired by " + Words.list(key))
        + (count > pairs.size() ? ". These are the first " + pairs.size() : "");
  }

  private static boolean isUnique(Result rows, List<String> columns) {
    return RowBag.of(rows, columns).rows().size() == rows.rows().size();
  }

  private static List<List<@Nullable String>> lacking(Result rows, Result other, ZoneId zone) {
    List<List<@Nullable String>> found = new ArrayList<>();
    RowBag.of(other).unmatchedIn(rows).forEach(row -> found.add(rows.display(row, zone)));
    return found;
  }
}
