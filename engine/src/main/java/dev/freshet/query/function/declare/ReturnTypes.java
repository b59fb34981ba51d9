package dev.freshet.query.function.declare;

import dev.freshet.query.function.declare.Overload.ResultType;
import dev.freshet.value.SqlType;

/** The result types that many functions share. */
public final class ReturnTypes {
  public static final ResultType BOOLEAN = type(SqlType.BOOLEAN);
  public static final ResultType INTEGER = type(SqlType.INTEGER);

  /** A length, position or other small whole number. */
  public static final ResultType COUNT = type(SqlType.number(18, 0));

  public static final ResultType FLOAT = type(SqlType.FLOAT);
  public static final ResultType TEXT = type(SqlType.TEXT);
  public static final ResultType BINARY = type(SqlType.BINARY);
  public static final ResultType DATE = type(SqlType.DATE);
  public static final ResultType VARIANT = type(SqlType.VARIANT);
  public static final ResultType OBJECT = type(SqlType.OBJECT);
  public static final ResultType ARRAY = type(SqlType.ARRAY);

  private ReturnTypes() {}

  public static ResultType type(SqlType type) {
    return _ -> type;
  }

  public static ResultType typeOfArgument(int index) {
    return arguments -> arguments.get(index).type();
  }
}
