package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import dev.freshet.value.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table to which each batch appends its totals. However the rows are batched, the totals for each
 * key must have the same sum.
 */
record BatchTotals(List<String> keys, List<String> sums) implements BatchRule {
  @Override
  public Optional<Difference> unexplained(
      Difference found,
      Result expected,
      Result actual,
      Map<ObjectId, TableContents> sources,
      ZoneId zone) {
    return addUpAlike(expected, actual) ? Optional.empty() : Optional.of(found);
  }

  boolean addUpAlike(Result first, Result second) {
    return sums.stream()
        .filter(first.columnNames()::contains)
        .allMatch(sum -> totals(first, sum).equals(totals(second, sum)));
  }

  /** A key whose rows came and went has a total of zero, or no row at all. */
  private Map<@Nullable Object, BigDecimal> totals(Result table, String sum) {
    Result byKey =
        RowBag.project(table, keys.stream().filter(table.columnNames()::contains).toList());
    int place = table.columnNames().indexOf(sum);
    Map<@Nullable Object, BigDecimal> totals = new HashMap<>();
    for (int row = 0; row < table.rows().size(); row++) {
      if (table.rows().get(row)[place] instanceof Number number
          && Double.isFinite(number.doubleValue())) {
        totals.merge(RowBag.keyOf(byKey, row), new BigDecimal(number.toString()), BigDecimal::add);
      }
    }
    boolean floats = table.columns().get(place).type().kind() == SqlType.Kind.FLOAT;
    totals.replaceAll((_, total) ->
        (floats ? total.round(new MathContext(RowBag.FLOAT_DIGITS.getPrecision() - 2)) : total)
            .stripTrailingZeros());
    totals.values().removeIf(total -> total.signum() == 0);
    return totals;
  }
}
