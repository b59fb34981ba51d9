package dev.freshet.query.run;

import dev.freshet.sql.tree.Create;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the functions whose bodies are no queries: those in JavaScript or Scripting. */
public interface FunctionRunner {
  /** The value for one row. The arguments have the parameters' types. */
  @Nullable Object call(Create.Routine function, List<TypedValue> arguments, Execution execution);

  TableHandler open(Create.Routine function, Execution execution);
}
