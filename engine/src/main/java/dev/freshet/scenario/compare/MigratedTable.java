package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table after a migration. It must have what both designs give it, and nothing that neither
 * does.
 */
final class MigratedTable {
  private final Comparison comparison;
  private final ObjectId id;
  private final MigrationRuns references;
  private final Map<ObjectId, TableContents> tables;
  private final Result fresh;
  private final Result old;
  private final Result before;
  private final Result migrated;

  MigratedTable(
      Comparison comparison,
      ObjectId id,
      MigrationRuns references,
      Map<ObjectId, TableContents> tables) {
    TableContents wanted = requireNonNull(references.fresh().get(id));
    this.comparison = comparison;
    this.id = id;
    this.references = references;
    this.tables = tables;
    this.fresh = wanted.rows();
    this.old = references.old().getOrDefault(id, wanted.emptied()).rows();
    this.before = references.before().getOrDefault(id, wanted.emptied()).rows();
    this.migrated = tables.getOrDefault(id, wanted.emptied()).rows();
  }

  Optional<Difference> difference() {
    List<String> columns =
        comparison.columnsOf(id).stream().filter(migrated.columnNames()::contains).toList();
    if (!references.old().containsKey(id)) {
      // A new table rightly lacks what came before it, or has that in another form.
      return comparison
          .of(id, references.fresh(), tables)
          .filter(found ->
              comparison.carriesSourceRows(id) && found.repeated() > 0 && isRowByRow(columns));
    }
    List<String> shared = columns.stream().filter(old.columnNames()::contains).toList();
    List<String> same =
        largest(
            shared,
            some -> comparison.of(id, some, references.fresh(), references.old()).isEmpty());
    if (!same.isEmpty()) {
      return comparison
          .of(id, same, references.fresh(), tables)
          .or(() -> wrongValues(same, columns));
    }
    // The new design takes other rows than the old.
    List<String> plain = shared.stream().filter(column -> isRowByRow(List.of(column))).toList();
    List<String> nested =
        largest(
            plain,
            some ->
                RowBag.of(old, some).isWithin(RowBag.of(fresh, some))
                    || RowBag.of(fresh, some).isWithin(RowBag.of(old, some)));
    List<String> kept = nested.isEmpty() ? plain : nested;
    return kept.isEmpty() || !comparison.carriesSourceRows(id)
        ? Optional.empty()
        : outsideBoth(kept).or(() -> wrongValues(kept, columns));
  }

  private boolean isRowByRow(List<String> columns) {
    return columns.stream().allMatch(column -> comparison.historyOf(id, column).isRowByRow());
  }

  /** As many of the columns as pass a test together. */
  private static List<String> largest(List<String> columns, Predicate<List<String>> test) {
    if (test.test(columns)) {
      return columns;
    }
    List<String> kept = new ArrayList<>();
    for (String column : columns) {
      kept.add(column);
      if (!test.test(kept)) {
        kept.removeLast();
      }
    }
    return kept;
  }

  private Optional<Difference> outsideBoth(List<String> columns) {
    RowBag ofOld = RowBag.of(old, columns);
    RowBag ofFresh = RowBag.of(fresh, columns);
    RowBag ofBefore = RowBag.of(before, columns);
    Map<@Nullable Object, Result> present =
        RowBag.groups(RowBag.project(migrated, columns), columns);
    Map<@Nullable Object, Result> all = RowBag.groups(RowBag.project(fresh, columns), columns);
    all.putAll(present);
    Result allowed = RowBag.emptied(RowBag.project(fresh, columns));
    all.forEach((row, copies) -> {
      int least = Math.min(ofOld.count(row), ofFresh.count(row));
      int most = Math.max(Math.max(ofOld.count(row), ofFresh.count(row)), ofBefore.count(row));
      int count = Math.clamp(present.containsKey(row) ? copies.rows().size() : 0, least, most);
      allowed.rows().addAll(Collections.nCopies(count, copies.rows().getFirst()));
    });
    return Difference.between(id, allowed, migrated, columns, comparison.zone());
  }

  /** A column that is new, or filled in a new way, must hold what one of the designs gives it. */
  private Optional<Difference> wrongValues(List<String> identifying, List<String> columns) {
    Map<@Nullable Object, Result> wanted = RowBag.groups(fresh, identifying);
    Map<@Nullable Object, Result> once = RowBag.groups(old, identifying);
    Map<@Nullable Object, Result> earlier = RowBag.groups(before, identifying);
    List<String> changed =
        columns.stream()
            .filter(column -> !identifying.contains(column) && isRowByRow(List.of(column)))
            .toList();
    Result should = RowBag.emptied(fresh);
    Result is = RowBag.emptied(migrated);
    RowBag.groups(migrated, identifying)
        .forEach((key, row) -> {
          Result model = wanted.get(key);
          if (model != null
              && model.rows().size() == 1
              && row.rows().size() == 1
              && changed.stream()
                  .anyMatch(
                      column -> !isRight(row, column, model, once.get(key), earlier.get(key)))) {
            should.rows().addAll(model.rows());
            is.rows().addAll(row.rows());
          }
        });
    return Difference.between(id, should, is, columns, comparison.zone());
  }

  private boolean isRight(
      Result row, String column, Result model, @Nullable Result once, @Nullable Result earlier) {
    List<String> only = List.of(column);
    Result value = RowBag.project(row, only);
    // Rows that were there, or on their way, when a column was added have its default or NULL.
    boolean isNew = !old.columns().containsAll(value.columns());
    return (isNew && (earlier != null || value.rows().getFirst()[0] == null))
        || Stream.of(model, once, earlier)
            .anyMatch(other -> other != null && RowBag.of(value).isWithin(RowBag.of(other, only)));
  }
}
