package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Selection;
import dev.freshet.storage.TableView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the operators above a scan will ask of some columns, told to the scan so that it can leave
 * out the other rows unread. It is only a hint: those operators still make their own tests.
 *
 * @param leavesFew whether the rows that are left are so few that a join should start from them
 */
public record Narrowing(List<Integer> columns, Rule rule, boolean leavesFew) {
  /** Smaller tables are read whole. */
  public static final int FEWEST_ROWS = 500;

  /** Says which rows are wanted, given the slots in which the columns are stored. */
  @FunctionalInterface
  public interface Rule {
    /** Gives nothing if all may be. */
    Optional<Selection> select(int[] slots, TableView table, Execution execution);
  }

  /** To the rows whose keys are among some, if each key is a plain column. */
  public static Optional<Narrowing> toKeys(
      List<Operand> keys,
      boolean leavesFew,
      BiFunction<TableView, Execution, Optional<Set<Object>>> wanted) {
    return columnsOf(keys)
        .map(columns ->
            new Narrowing(
                columns,
                (slots, table, execution) ->
                    wanted
                        .apply(table, execution)
                        .map(found -> new Selection.WithKeys(slots, found)),
                leavesFew));
  }

  /** The keys that some rows match others by. */
  public static Set<Object> keysOf(
      List<@Nullable Object[]> rows, List<Operand> keys, Execution execution) {
    Set<Object> found = new HashSet<>();
    for (@Nullable Object[] row : rows) {
      Optional.ofNullable(RowOperations.matchKey(keys, row, execution)).ifPresent(found::add);
    }
    return found;
  }

  /** The same for the input of a projection, if that only passes these columns on. */
  public Optional<Narrowing> beneath(List<Operand> values) {
    return columnsOf(columns.stream().map(values::get).toList())
        .map(inner -> new Narrowing(inner, rule, leavesFew));
  }

  /** The same for a stretch of the row, if that holds all the columns. */
  public Optional<Narrowing> within(int from, int width) {
    return columns.stream().allMatch(column -> column >= from && column < from + width)
        ? Optional.of(
            new Narrowing(columns.stream().map(column -> column - from).toList(), rule, leavesFew))
        : Optional.empty();
  }

  private static Optional<List<Integer>> columnsOf(List<Operand> values) {
    List<Integer> columns = new ArrayList<>();
    for (Operand value : values) {
      if (value.evaluator() instanceof Operand.Slot(int index)) {
        columns.add(index);
      }
    }
    return columns.isEmpty() || columns.size() < values.size()
        ? Optional.empty()
        : Optional.of(columns);
  }
}
