package dev.freshet.query.run;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code of a table function, which is given the rows of one partition after another. */
public interface TableHandler {
  /** Begins a partition. An argument that is the same for all rows is given with its value. */
  void initialize(Map<String, TypedValue> constants);

  /** The rows that it writes for one row's arguments. */
  List<@Nullable Object[]> process(List<TypedValue> arguments);

  /** The rows that it writes at the end of a partition. */
  List<@Nullable Object[]> finish();
}
