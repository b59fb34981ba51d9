package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/** How a table's rows may rightly differ when the same changes come in other batches. */
sealed interface BatchRule
    permits BatchRule.Carried, BatchRule.PerRun, BatchTotals, NettedVersions {
  /** The part of a difference that other batches do not explain. Both have the same columns. */
  Optional<Difference> unexplained(
      Difference found,
      Result expected,
      Result actual,
      Map<ObjectId, TableContents> sources,
      ZoneId zone);

  /** It carries source rows, or what is computed from all of them, whatever the batches. */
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
