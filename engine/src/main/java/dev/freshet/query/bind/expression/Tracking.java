package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.plan.scan.ViewChanges;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.TableData;
import java.util.List;

/** Gathers the scans of a view that is being bound for its changes. */
public record Tracking(Execution.Cell<ViewChanges.Pass> pass, List<TableData> tables) {
  static SqlException refusal(String construct) {
    return ErrorCode.COMPILATION.error(
        "Change tracking is not supported on queries with " + construct + ".");
  }
}
