package dev.freshet.scenario.context;

import dev.freshet.sql.tree.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a fault hit.
 *
 * @param run absent for a refresh or a load
 * @param statement absent at the end of a body, and outside one
 * @param batchesDue when each feed's next batch was due
 */
public record FaultHit(
    @Nullable GraphRunId run, @Nullable Statement statement, long time, List<Long> batchesDue) {}
