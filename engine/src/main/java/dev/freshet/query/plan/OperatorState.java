package dev.freshet.query.plan;

import dev.freshet.query.run.Execution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an operator has gathered from its input so far. A row's id tells its place in that input,
 * and a summary must give exactly what reading the input afresh would.
 */
public interface OperatorState {
  /** Takes a row that comes after all the others. */
  void append(long id, @Nullable Object[] row, Execution execution);

  /**
   * Takes the change of an earlier row, which may be absent before or after it. Gives false, and is
   * of no more use, if that cannot be done without the other rows.
   */
  boolean replace(
      long id,
      @Nullable Object @Nullable [] before,
      @Nullable Object @Nullable [] after,
      Execution execution);

  /** How many rows it would give. */
  int size();

  List<@Nullable Object[]> rows(Execution execution);
}
