package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Casts;
import dev.freshet.value.SqlType;
import java.time.ZoneOffset;
import java.util.List;

/** Arguments that have to be known when a call is bound. */
public final class ConstantArguments {
  private ConstantArguments() {}

  public static String text(String function, List<Operand> arguments, int index) {
    return (String) value(function, arguments, index, SqlType.TEXT);
  }

  public static int integer(String function, List<Operand> arguments, int index) {
    return ((Long) value(function, arguments, index, SqlType.number(9, 0))).intValue();
  }

  public static Object value(String function, List<Operand> arguments, int index, SqlType type) {
    Object value =
        Casts.cast(
            arguments.get(index).constantValue(),
            arguments.get(index).type(),
            type,
            ZoneOffset.UTC);
    if (value == null) {
      throw ErrorCode.COMPILATION.error(
          "argument " + (index + 1) + " to function " + function + " needs to be constant");
    }
    return value;
  }

  public static int positive(String name, List<Operand> arguments, int index) {
    int value = integer(name, arguments, index);
    if (value < 1) {
      throw ErrorCode.COMPILATION.error(
          "argument " + (index + 1) + " to function " + name + " needs to be positive");
    }
    return value;
  }
}
