package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.BoundWindow;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.plan.aggregate.AggregateCall;
import dev.freshet.query.plan.aggregate.FirstOfEach;
import dev.freshet.query.plan.aggregate.Window;
import dev.freshet.query.plan.aggregate.WindowFrame;
import dev.freshet.query.scope.RowLayout;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The window functions that are met while a SELECT is bound. */
public final class Windowing {
  private final RowLayout layout;
  private boolean steady = true;
  private final Map<String, Operand> results = new HashMap<>();
  private final List<Window.Call> calls = new ArrayList<>();
  private final List<String> functions = new ArrayList<>();

  public Windowing(RowLayout layout) {
    this.layout = layout;
  }

  /** A binder whose window functions are computed by {@link #over}. */
  public ExpressionBinder allowedIn(ExpressionBinder binder) {
    return binder.atStage(null, this);
  }

  public static List<Sort.Key> sortKeys(List<Query.Ordering> order, ExpressionBinder binder) {
    return order.stream()
        .map(key -> new Sort.Key(binder.bind(key.expr()), key.descending(), key.nullsFirst()))
        .toList();
  }

  Operand add(
      Expr.Call tree,
      String fingerprint,
      Supplier<Window.Computation> binding,
      Expr.Window over,
      ExpressionBinder binder) {
    return results.computeIfAbsent(
        fingerprint,
        _ -> {
          int before = binder.context().binding().unsteadyValues;
          Window.Computation computation = binding.get();
          var call =
              new Window.Call(
                  computation,
                  binder.bindAll(over.partitionBy()),
                  sortKeys(over.orderBy(), binder),
                  frame(over, computation, binder),
                  layout.addSlot());
          steady &= binder.context().binding().unsteadyValues == before;
          calls.add(call);
          functions.add(tree.function().toString());
          SqlType type =
              switch (computation) {
                case Window.Positional(BoundWindow function) -> function.type();
                case Window.Framed(AggregateCall aggregate) -> aggregate.function().type();
              };
          return Operand.slot(type, call.slot())
              .withTerm(binder.context().binding().terms().call(tree, Term.Kind.WINDOW, type));
        });
  }

  public boolean isEmpty() {
    return calls.isEmpty();
  }

  /** Whether a value is that of ROW_NUMBER, and no other window needs the rows. */
  public boolean isOnlyRowNumber(Operand value) {
    return functions.equals(List.of("ROW_NUMBER"))
        && value.evaluator().equals(new Operand.Slot(calls.getFirst().slot()));
  }

  public Plan firstOfEach(Plan input, boolean steadyRows) {
    var first = new FirstOfEach(input, calls.getFirst(), layout.width());
    return steadyRows && steady ? first.keptUp() : first;
  }

  public Plan over(Plan input) {
    return calls.isEmpty() ? input : new Window(input, calls, layout.width());
  }

  private static WindowFrame frame(
      Expr.Window over, Window.Computation computation, ExpressionBinder binder) {
    Expr.Frame frame = over.frame();
    if (frame == null) {
      return computation instanceof Window.Framed ? WindowFrame.RUNNING : WindowFrame.WHOLE;
    }
    if (over.orderBy().isEmpty()) {
      throw ErrorCode.COMPILATION.error("Window frame requires an ORDER BY clause.");
    }
    return new WindowFrame(
        edge(frame.start(), frame.range(), over, binder),
        edge(frame.end(), frame.range(), over, binder));
  }

  private static WindowFrame.Edge edge(
      Expr.FrameEdge edge, boolean range, Expr.Window over, ExpressionBinder binder) {
    Expr distance = edge.distance();
    boolean preceding = edge.direction() == Expr.Direction.PRECEDING;
    if (edge.direction() == Expr.Direction.CURRENT_ROW) {
      return range ? new WindowFrame.Peers() : new WindowFrame.RowOffset(0);
    }
    if (distance == null) {
      return new WindowFrame.Unbounded();
    }
    if (!range) {
      long rows =
          Math.min(Integer.MAX_VALUE, binder.context().constant(distance).asLong("a window frame"));
      return new WindowFrame.RowOffset(preceding ? -rows : rows);
    }
    if (over.orderBy().size() != 1) {
      throw ErrorCode.COMPILATION.error(
          "A RANGE frame with a distance needs exactly one ORDER BY expression.");
    }
    Query.Ordering order = over.orderBy().getFirst();
    Expr.Operator step =
        preceding == order.descending() ? Expr.Operator.ADD : Expr.Operator.SUBTRACT;
    List<Operand> both =
        Coercions.comparable(
            binder.bind(order.expr()),
            binder.bind(new Expr.Binary(step, order.expr(), distance, distance.span())));
    return new WindowFrame.ValueOffset(
        new Sort.Key(both.getFirst(), order.descending(), order.nullsFirst()), both.getLast());
  }
}
