package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Column;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.TypedValue;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.storage.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a feed repeat the changes to a table that are in its {@link FeedRecording}. */
final class RecordedChanges {
  private final FeedRecording.Track track;
  private final Session session;
  private long change = -1;

  RecordedChanges(FeedRecording.Track track, Session session) {
    this.track = track;
    this.session = session;
  }

  void startChange() {
    change++;
  }

  void follow(DirectTable before, DirectTable after) {
    if (before.table() == after.table()) {
      track.follow(before.columns(), after.columns());
    }
  }

  Operand valueOf(Column column, Operand made) {
    return new Operand(
        made.type(),
        (row, environment) ->
            track.value(
                column.name(),
                change,
                new TypedValue(made.type(), made.evaluate(row, environment)),
                session.zone()));
  }

  /**
   * The row that this change applied to when it was recorded, to use instead of the one that was
   * just picked.
   *
   * @return null if there was no row then, or if it is gone
   */
  @Nullable Row rowFor(@Nullable Row picked, FeedRecipe recipe, DirectTable.Batch batch) {
    Map<String, Object> own = picked == null ? Map.of() : identity(picked, recipe);
    Map<String, Object> first = track.pick(change, own);
    if (first.equals(own)) {
      return picked;
    }
    List<Column> columns =
        recipe.table().columns().stream()
            .filter(column -> first.containsKey(track.firstNameOf(column.name())))
            .toList();
    return columns.isEmpty()
        ? null
        : batch.find(
            columns,
            columns.stream().map(column -> first.get(track.firstNameOf(column.name()))).toArray());
  }

  /**
   * Whether this change applied to an existing row when it was recorded, and so is not an insert.
   */
  boolean foundARow() {
    return !track.pick(change, Map.of()).isEmpty();
  }

  /** Identifies a row by its key, or else by all of its values, as they were before this batch. */
  private Map<String, Object> identity(Row row, FeedRecipe recipe) {
    @Nullable Object[] stored = row.committed();
    Map<String, Object> values = new HashMap<>();
    for (Column column : recipe.key() == null ? recipe.table().columns() : List.of(recipe.key())) {
      Object value = column.slot() < stored.length ? stored[column.slot()] : null;
      if (value != null) {
        values.put(track.firstNameOf(column.name()), value);
      }
    }
    return values;
  }
}
