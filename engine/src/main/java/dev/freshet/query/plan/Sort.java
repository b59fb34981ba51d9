package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort, so that ties stay in order of insertion. */
public record Sort(Plan input, List<Key> keys) implements Plan {
  /** What to sort by, and how. */
  public record Key(Operand value, boolean descending, boolean nullsFirst) {
    public int compare(@Nullable Object a, @Nullable Object b) {
      if (a == null || b == null) {
        return a == b ? 0 : (a == null) == nullsFirst ? -1 : 1;
      }
      return descending ? Values.compare(b, a) : Values.compare(a, b);
    }
  }

  /** A row with the values of its sort keys. */
  public record Keyed(@Nullable Object[] row, @Nullable Object[] values) {}

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Keyed keyed : sorted(input.rows(execution), keys, execution)) {
      rows.add(keyed.row());
    }
    return rows;
  }

  public static List<Keyed> sorted(
      List<@Nullable Object[]> rows, List<Key> keys, Execution execution) {
    List<Operand> operands = keys.stream().map(Key::value).toList();
    List<Keyed> keyed = new ArrayList<>(rows.size());
    for (@Nullable Object[] row : rows) {
      keyed.add(new Keyed(row, RowOperations.evaluate(operands, row, execution)));
    }
    keyed.sort((a, b) -> compare(keys, a, b));
    return keyed;
  }

  public static int compare(List<Key> keys, Keyed a, Keyed b) {
    for (int i = 0; i < keys.size(); i++) {
      int order = keys.get(i).compare(a.values()[i], b.values()[i]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
