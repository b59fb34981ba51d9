package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.Span;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The link from a subquery to the row of the query round it, which is kept in a cell. */
public final class Correlation {
  private final ExpressionBinder outer;
  private final Execution.Cell<@Nullable Object[]> cell;
  private int uses;

  public Correlation(ExpressionBinder outer) {
    this.outer = outer;
    this.cell = outer.context().binding().newCell();
  }

  public Execution.Cell<@Nullable Object[]> cell() {
    return cell;
  }

  public int uses() {
    return uses;
  }

  /** Whether the outer row holds a function's arguments, or a lambda's. */
  public boolean isOfArguments() {
    return outer.scope().fields().stream().allMatch(field -> field.qualifier().isEmpty());
  }

  @Nullable Operand column(List<String> name, Span place) {
    Operand column = outer.findColumn(name, place);
    if (column == null) {
      return null;
    }
    uses++;
    outer.context().binding().unsteadyValues++;
    return new Operand(column.type(), new OuterColumn(column, cell), column.term());
  }

  /** Reads a column of the outer row. */
  record OuterColumn(Operand column, Execution.Cell<@Nullable Object[]> cell) implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
      return column.evaluate(requireNonNull(Execution.of(environment).get(cell)), environment);
    }
  }
}
