package dev.freshet.query.plan.join;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join whose right side is worked out anew for each left row, which it finds in a cell. */
public record LateralJoin(
    Plan left,
    Join.Input right,
    Execution.Cell<@Nullable Object[]> leftRow,
    List<Operand> tests,
    boolean keepsUnmatched)
    implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> joined = new ArrayList<>();
    for (@Nullable Object[] outer : left.rows(execution)) {
      execution.set(leftRow, outer);
      addMatches(outer, right.plan().rows(execution), joined, execution);
    }
    return joined;
  }

  void addMatches(
      @Nullable Object[] outer,
      List<@Nullable Object[]> candidates,
      List<@Nullable Object[]> joined,
      Execution execution) {
    int before = joined.size();
    for (@Nullable Object[] inner : candidates) {
      @Nullable Object[] row = RowOperations.concat(outer, inner);
      if (RowOperations.allHold(tests, row, execution)) {
        joined.add(execution.carry(inner, execution.carry(outer, row)));
      }
    }
    if (keepsUnmatched && joined.size() == before) {
      joined.add(
          execution.carry(outer, RowOperations.resized(outer, outer.length + right.width())));
    }
    execution.checkSize(joined.size());
  }
}
