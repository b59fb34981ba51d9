package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.function.Supplier;

/** An aggregate call: its accumulators are fed the values of {@code arguments}. */
public record BoundAggregate(
    SqlType type, List<Operand> arguments, Supplier<Accumulator> accumulator) {}
