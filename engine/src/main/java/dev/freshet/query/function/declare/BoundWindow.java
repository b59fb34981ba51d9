package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType;
import java.util.List;

/** A window call: its calculation reads the values of {@code arguments} from a partition. */
public record BoundWindow(SqlType type, List<Operand> arguments, Calculation calculation) {}
