package dev.freshet.query.plan.join;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.TableHandler;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Create;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table function whose code keeps state across the rows of a partition. The operands
 * find the row on the left in a cell, as the right side of any lateral join does.
 */
public record TableFunctionRows(
    Create.Routine function,
    List<Operand> arguments,
    List<Operand> partitionBy,
    List<Sort.Key> orderBy)
    implements Plan {

  /** With nothing on its left, it is given one row. */
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    TableHandler handler = execution.host().functions().open(function, execution);
    handler.initialize(constants());
    List<@Nullable Object[]> rows = new ArrayList<>(process(handler, execution));
    rows.addAll(handler.finish());
    return rows;
  }

  /**
   * The join of which this is the right side. A row that is written at the end of a partition has,
   * of the left side, only the slots that it was partitioned by.
   */
  public Plan within(LateralJoin join, List<Integer> partitionSlots) {
    return execution -> {
      List<@Nullable Object[]> joined = new ArrayList<>();
      Collection<List<@Nullable Object[]>> partitions = partitions(join, execution);
      if (partitions.isEmpty()) {
        return joined;
      }
      TableHandler handler = execution.host().functions().open(function, execution);
      for (List<@Nullable Object[]> partition : partitions) {
        handler.initialize(constants());
        for (@Nullable Object[] outer : partition) {
          execution.set(join.leftRow(), outer);
          join.addMatches(outer, process(handler, execution), joined, execution);
        }
        @Nullable Object[] shared = new Object[partition.getFirst().length];
        partitionSlots.forEach(slot -> shared[slot] = partition.getFirst()[slot]);
        partition.forEach(outer -> execution.carry(outer, shared));
        List<@Nullable Object[]> last = handler.finish();
        if (!last.isEmpty()) {
          join.addMatches(shared, last, joined, execution);
        }
      }
      return joined;
    };
  }

  private Collection<List<@Nullable Object[]>> partitions(LateralJoin join, Execution execution) {
    List<Operand> sortValues = orderBy.stream().map(Sort.Key::value).toList();
    List<Sort.Keyed> keyed = new ArrayList<>();
    for (@Nullable Object[] outer : join.left().rows(execution)) {
      execution.set(join.leftRow(), outer);
      keyed.add(
          new Sort.Keyed(outer, RowOperations.evaluate(sortValues, Execution.NO_ROW, execution)));
    }
    keyed.sort((first, second) -> Sort.compare(orderBy, first, second));
    Map<List<@Nullable Object>, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
    for (Sort.Keyed outer : keyed) {
      execution.set(join.leftRow(), outer.row());
      List<@Nullable Object> key = new ArrayList<>();
      partitionBy.forEach(
          value -> key.add(Values.key(value.evaluate(Execution.NO_ROW, execution))));
      partitions.computeIfAbsent(key, _ -> new ArrayList<>()).add(outer.row());
    }
    return partitions.values();
  }

  private List<@Nullable Object[]> process(TableHandler handler, Execution execution) {
    List<TypedValue> values = RowOperations.typedValues(arguments, Execution.NO_ROW, execution);
    return function.strict() && TypedValue.anyIsNull(values) ? List.of() : handler.process(values);
  }

  private Map<String, TypedValue> constants() {
    Map<String, TypedValue> constants = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      Operand argument = arguments.get(i);
      if (argument.isConstant()) {
        constants.put(
            function.parameters().get(i).name().text(),
            new TypedValue(argument.type(), argument.constantValue()));
      }
    }
    return constants;
  }
}
