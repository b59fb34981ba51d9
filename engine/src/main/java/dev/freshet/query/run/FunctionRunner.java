package dev.freshet.query.run;

import dev.freshet.sql.tree.Create;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the functions in JavaScript or Scripting, and knows which functions have stand-ins. */
public interface FunctionRunner {
  /** The value for one row. The arguments have the parameters' types. */
  @Nullable Object call(Create.Routine function, List<TypedValue> arguments, Execution execution);

  TableHandler open(Create.Routine function, Execution execution);

  /** The stand-in of the function with this full name, or of a built-in one. */
  @Nullable FunctionStandIn standIn(String name);

  /** Whether what runs under this name is a stand-in that does nothing. */
  boolean isEmptyStandIn(String name);

  /** Hears that such a one was called. */
  void calledEmptyStandIn(String name);
}
