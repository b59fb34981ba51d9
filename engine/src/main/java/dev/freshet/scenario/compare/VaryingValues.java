package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import dev.freshet.store.CheckResult;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * A column whose values differ from run to run.
 *
 * @param mayBeKey whether each row is given a value of its own
 */
record VaryingValues(ObjectId table, String column, boolean mayBeKey) {
  /** The rows with a NULL or a repeated value, if none of the reference runs has such a value. */
  Optional<Difference> difference(List<Result> models, Result actual, ZoneId zone) {
    List<String> only = List.of(column);
    if (!actual.columnNames().contains(column)
        || models.stream()
            .anyMatch(model -> model.rows().size() < 2 || !model.columnNames().contains(column))) {
      return Optional.empty();
    }
    boolean filled = models.stream().allMatch(model -> RowBag.of(model, only).count(null) == 0);
    boolean unique =
        mayBeKey
            && models.stream()
                .allMatch(model -> RowBag.of(model, only).rows().size() == model.rows().size());
    Result wrong = RowBag.emptied(actual);
    RowBag.groups(actual, only)
        .forEach((value, rows) -> {
          if (value == null ? filled : unique && rows.rows().size() > 1) {
            wrong.rows().addAll(rows.rows());
          }
        });
    return Difference.between(table, RowBag.emptied(actual), wrong, actual.columnNames(), zone)
        .map(found ->
            new Difference(
                table,
                found.extra(),
                found.extra(),
                0,
                found.columns(),
                found.rows().stream()
                    .map(row -> new CheckResult.Evidence("wrong " + column, row.values()))
                    .toList()));
  }
}
