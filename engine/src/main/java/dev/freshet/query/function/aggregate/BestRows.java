package dev.freshet.query.function.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of MIN_BY and MAX_BY: the values of the best few rows, in order. */
final class BestRows implements Accumulator {
  private record Row(@Nullable Object value, Object rank) {}

  private final Comparator<Object> order;
  private final int most;
  private final boolean asArray;
  private final List<Row> best = new ArrayList<>();

  private BestRows(Comparator<Object> order, int most, boolean asArray) {
    this.order = order;
    this.most = most;
    this.asArray = asArray;
  }

  static BoundAggregate bind(String name, List<Operand> arguments, Comparator<Object> order) {
    boolean asArray = arguments.size() > 2;
    int most = asArray ? ConstantArguments.positive(name, arguments, 2) : 1;
    return new BoundAggregate(
        asArray ? SqlType.ARRAY : arguments.getFirst().type(),
        arguments.subList(0, 2),
        () -> new BestRows(order, most, asArray));
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object rank = arguments[1];
    if (rank == null) {
      return;
    }
    int place = best.size();
    while (place > 0 && order.compare(rank, best.get(place - 1).rank) < 0) {
      place--;
    }
    best.add(place, new Row(arguments[0], rank));
    if (best.size() > most) {
      best.removeLast();
    }
  }

  @Override
  public @Nullable Object result() {
    if (!asArray) {
      return best.isEmpty() ? null : best.getFirst().value;
    }
    List<@Nullable Object> values = new ArrayList<>();
    best.forEach(row -> values.add(row.value));
    return VariantArray.of(values);
  }
}
