package dev.freshet.scenario.context;

import dev.freshet.account.history.TaskRun;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a fault hit.
 *
 * @param statement absent at the end of the body
 * @param batchesDue when each feed's next batch was due
 */
public record FaultHit(
    TaskRun attempt, @Nullable Statement statement, long time, List<Long> batchesDue) {
  public GraphRunId run() {
    return GraphRunId.of(attempt.graph());
  }
}
