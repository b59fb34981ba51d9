package dev.freshet.query.plan;

import dev.freshet.catalog.Column;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Operand;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads stored rows, of whatever age, in a table's present columns. */
public final class RowReader {
  private final List<Column> columns;
  private final @Nullable Object[] backfills;
  private final int width;
  private final boolean inOrder;

  /** The backfills are what each column holds in rows that are older than it. */
  public RowReader(List<Column> columns, @Nullable Object[] backfills) {
    this.columns = columns;
    this.backfills = backfills;
    this.width = columns.size();
    this.inOrder = IntStream.range(0, columns.size()).allMatch(i -> columns.get(i).slot() == i);
  }

  /** The backfill of a virtual column, which depends on the columns before it. */
  public record Computed(VirtualColumn column, Environment environment) {}

  /** A reader of one more column, which old rows lack. */
  public RowReader with(Column last) {
    return new RowReader(
        Stream.concat(columns.stream(), Stream.of(last)).toList(),
        Arrays.copyOf(backfills, width + 1));
  }

  public List<Column> columns() {
    return columns;
  }

  /** The row, with room after it for some more values. Without that it may be the stored array. */
  public @Nullable Object[] read(@Nullable Object[] stored, int room) {
    if (inOrder && stored.length == width) {
      return room == 0 ? stored : RowOperations.resized(stored, width + room);
    }
    @Nullable Object[] row = new Object[width + room];
    for (int i = 0; i < width; i++) {
      int slot = columns.get(i).slot();
      row[i] = slot < stored.length ? stored[slot] : backfill(i, row);
    }
    return row;
  }

  private @Nullable Object backfill(int index, @Nullable Object[] row) {
    return backfills[index] instanceof Computed(VirtualColumn column, Environment environment)
        ? column.of(row, environment)
        : backfills[index];
  }

  public boolean canIndex(Operand key) {
    return key.evaluator() instanceof Operand.Slot(int index) && isStored(index);
  }

  /** Whether a column's value is what its slot holds in every row, however old. */
  public boolean isStored(int column) {
    return column < columns.size() && backfills[column] == null;
  }

  public int[] slotsOf(List<Operand> keys) {
    int[] slots = new int[keys.size()];
    Arrays.setAll(slots, i -> columns.get(((Operand.Slot) keys.get(i).evaluator()).index()).slot());
    return slots;
  }
}
