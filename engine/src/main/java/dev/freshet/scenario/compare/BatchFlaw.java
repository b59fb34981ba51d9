package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A suspected way in which a table comes out wrong unless it takes all the changes in one batch.
 * Nothing can go wrong between batches then, so a run that does so shows what is right.
 *
 * @param columns those that must not depend on the batches; all of them if there are none
 * @param current what tells the current rows of a history from the others
 */
public record BatchFlaw(
    Kind kind, ChangeRoute route, List<String> columns, @Nullable Mark current) {
  /** What the write does, with its task and its stream to fill in. */
  public enum Kind {
    ADDS_OLD_ROWS(
        "%s adds the rows that %s shows as deleted, and the old half of each update, as if they"
            + " were new"),
    KEEPS_OLD_HALF_IN_TOTAL(
        "%s adds the new half of each update in %s, and never subtracts the old half"),
    REPLACES_TOTAL("%s overwrites each total with that of the last batch of %s"),
    SKIPS_NEW_HALF("%s leaves out the new half of each update in %s, so the old values stay"),
    PICKS_OLD_HALF("%s picks the old half of an update in %s, so the old values stay"),
    LEAVES_NO_CURRENT_ROW(
        "%s marks a row that is updated in %s as closed or deleted, and leaves no current one");

    private final String form;

    Kind(String form) {
      this.form = form;
    }
  }

  /** A column, and the constant that it has until the row is closed. */
  record Mark(String column, @Nullable Object open) {}

  BatchFlaw(Kind kind, ChangeRoute route) {
    this(kind, route, List.of(), null);
  }

  public String describe() {
    return kind.form.formatted(
        route.steps().getFirst().by().runner().name(), route.stream().name());
  }

  /** Whether it does no harm to a source that is only inserted into. */
  public boolean needsChanges() {
    return kind != Kind.REPLACES_TOTAL;
  }

  public Difference.Effect effect() {
    return current == null ? Difference.Effect.WRONG : Difference.Effect.LOST;
  }

  /** What it has done to a table, as a run with fewer batches shows. */
  Optional<Difference> damage(
      ObjectId table,
      Comparison comparison,
      Map<ObjectId, TableContents> calm,
      Map<ObjectId, TableContents> fewer) {
    TableContents usual = calm.get(table);
    TableContents right = fewer.get(table);
    if (usual == null || right == null) {
      return Optional.empty();
    } else if (kind == Kind.REPLACES_TOTAL) {
      List<String> withTotals =
          comparison.steadyColumnsOf(table).stream()
              .filter(column ->
                  comparison.columnsOf(table).contains(column)
                      || comparison.isReplacedTotal(table, column))
              .toList();
      return comparison
          .of(table, withTotals, fewer, calm)
          .filter(found -> found.effect() == effect());
    } else if (columns.isEmpty()) {
      return comparison.of(table, fewer, calm).filter(found -> found.effect() == effect());
    }
    List<String> compared = columns.stream().filter(comparison.columnsOf(table)::contains).toList();
    if (current == null) {
      return Difference.between(table, right.rows(), usual.rows(), compared, comparison.zone())
          .filter(found -> found.effect() == effect());
    }
    // A row that came and went in one batch is no concern here, though it may be current otherwise.
    RowBag present = RowBag.of(openRows(usual.rows(), current), compared);
    Result lost = RowBag.emptied(right.rows());
    RowBag.groups(openRows(right.rows(), current), compared)
        .forEach((key, rows) -> {
          if (present.count(key) == 0) {
            lost.rows().addAll(rows.rows());
          }
        });
    return Difference.between(
        table, lost, RowBag.emptied(lost), comparison.columnsOf(table), comparison.zone());
  }

  private static Result openRows(Result all, Mark mark) {
    int place = all.columnNames().indexOf(mark.column());
    return new Result(
        all.columns(),
        all.rows().stream()
            .filter(
                row -> place >= 0 && String.valueOf(row[place]).equals(String.valueOf(mark.open())))
            .toList());
  }
}
