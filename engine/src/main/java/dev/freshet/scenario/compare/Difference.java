package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import dev.freshet.store.CheckResult.Evidence;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a table differs from what it should be.
 *
 * @param missing the rows that it lacks
 * @param extra the rows that it should not have
 * @param repeated the extra rows that duplicate an expected row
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

  /** What happened to the rows, with the clearest kind of damage first. */
  public enum Effect {
    LOST,
    DOUBLED,
    WRONG,
    SURPLUS
  }

  /** Compares two sets of rows by the named columns. Order is ignored, and duplicates count. */
  public static Optional<Difference> between(
      ObjectId table, Result expected, Result actual, List<String> columns, ZoneId zone) {
    List<String> shared =
        columns.stream()
            .filter(actual.columnNames()::contains)
            .filter(expected.columnNames()::contains)
            .toList();
    Result wanted = RowBag.project(expected, shared);
    Result found = RowBag.project(actual, shared);
    RowBag wantedRows = RowBag.of(wanted);
    List<Integer> missing = RowBag.of(found).unmatchedIn(wanted);
    List<Integer> extra = wantedRows.unmatchedIn(found);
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
        (int) extra.stream().filter(row -> wantedRows.count(RowBag.keyOf(found, row)) > 0).count();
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
}
