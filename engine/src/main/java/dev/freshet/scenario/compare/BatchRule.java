package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/**
 * Says how a table's rows may legitimately differ when the same changes arrive in different
 * batches.
 */
sealed interface BatchRule
    permits BatchRule.Carried, BatchRule.PerRun, BatchTotals, NettedVersions {
  /**
   * The part of a difference that different batching does not explain. Both tables have the same
   * columns.
   */
  Optional<Difference> unexplained(
      Difference found,
      Result expected,
      Result actual,
      Map<ObjectId, TableContents> sources,
      ZoneId zone);

  /**
   * The table holds source rows, or values computed from all of them, so batching makes no
   * difference.
   */
  record Carried() implements BatchRule {
    @Override
    public Optional<Difference> unexplained(
        Difference found,
        Result expected,
        Result actual,
        Map<ObjectId, TableContents> sources,
        ZoneId zone) {
      return Optional.of(found);
    }
  }

  /** It gains rows with each run, as a log does. */
  record PerRun() implements BatchRule {
    @Override
    public Optional<Difference> unexplained(
        Difference found,
        Result expected,
        Result actual,
        Map<ObjectId, TableContents> sources,
        ZoneId zone) {
      return Optional.empty();
    }
  }
}
