package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges one table after a migration. It must have every row that both designs produce, and no row
 * that neither produces.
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

  /** Whether the designs have enough in common to say what it should hold. */
  boolean canBeJudged() {
    return !references.old().containsKey(id)
        || comparison.of(id, references.fresh(), tables).isEmpty()
        || !sameColumns().isEmpty()
        || (comparison.carriesSourceRows(id)
            ? !nestedColumns().isEmpty() || old.rows().size() == fresh.rows().size()
            : !forCommonKeys().sameColumns().isEmpty());
  }

  Optional<Difference> difference() {
    Optional<Difference> fromFresh = comparison.of(id, references.fresh(), tables);
    if (fromFresh.isEmpty() || !references.old().containsKey(id)) {
      // A new table need not have the rows from before it existed, or may have them in another
      // form.
      return fromFresh.filter(found ->
          found.repeated() > 0 && comparison.carriesSourceRows(id) && isRowByRow(columns()));
    } else if (!sameColumns().isEmpty()) {
      return inSameColumns();
    } else if (!comparison.carriesSourceRows(id)) {
      return forCommonKeys().inSameColumns();
    }
    List<String> nested = nestedColumns();
    return nested.isEmpty() && old.rows().size() != fresh.rows().size()
        ? Optional.empty()
        : outsideBoth(nested).or(() -> wrongValues(nested, columns()));
  }

  private List<String> columns() {
    return comparison.columnsOf(id).stream().filter(migrated.columnNames()::contains).toList();
  }

  /** The columns that both designs fill with the same values, in the same rows. */
  private List<String> sameColumns() {
    List<String> shared =
        columns().stream()
            .filter(old.columnNames()::contains)
            .sorted(Comparator.comparing(column -> !comparison.keyOf(id).contains(column)))
            .toList();
    return largest(
        shared, some -> comparison.of(id, some, references.fresh(), references.old()).isEmpty());
  }

  private Optional<Difference> inSameColumns() {
    List<String> same = sameColumns();
    return same.isEmpty()
        ? Optional.empty()
        : comparison
            .of(id, same, references.fresh(), tables)
            .or(() -> wrongValues(same, columns()));
  }

  /**
   * The same, for when the new design takes more rows than the old one, or fewer, or different
   * ones.
   */
  private List<String> nestedColumns() {
    List<String> plain =
        columns().stream()
            .filter(column -> old.columnNames().contains(column) && isRowByRow(List.of(column)))
            .toList();
    List<String> nested =
        largest(
            plain,
            some ->
                RowBag.of(old, some).isWithin(RowBag.of(fresh, some))
                    || RowBag.of(fresh, some).isWithin(RowBag.of(old, some)));
    return nested.isEmpty() ? plain : nested;
  }

  /** This table, restricted to the keys for which both designs write the same number of rows. */
  private MigratedTable forCommonKeys() {
    List<String> key = comparison.keyOf(id);
    RowBag ofOld = RowBag.of(old, key);
    RowBag ofFresh = RowBag.of(fresh, key);
    UnaryOperator<Map<ObjectId, TableContents>> narrowed =
        run -> {
          Map<ObjectId, TableContents> copy = new HashMap<>(run);
          copy.computeIfPresent(
              id,
              (_, table) -> {
                Result kept = RowBag.emptied(table.rows());
                RowBag.groups(table.rows(), key)
                    .forEach((value, rows) -> {
                      if (ofOld.count(value) == ofFresh.count(value)) {
                        kept.rows().addAll(rows.rows());
                      }
                    });
                return new TableContents(table.definition(), kept);
              });
          return copy;
        };
    return new MigratedTable(
        comparison,
        id,
        new MigrationRuns(
            narrowed.apply(references.old()),
            references.before(),
            narrowed.apply(references.fresh())),
        narrowed.apply(tables));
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
