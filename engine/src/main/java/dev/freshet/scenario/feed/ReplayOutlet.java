package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.Column;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Operand;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.value.Casts;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file's rows to a table in order of time, with the same intervals between them as in the
 * file.
 */
final class ReplayOutlet implements Outlet {
  private final FeedContext feedContext;
  private final FeedRoute.Replay replay;
  private final UserTable file;
  private final List<Due> schedule = new ArrayList<>();
  private int written;
  private @Nullable Fitted fitted;

  private record Due(long time, int row) {}

  /** The file's rows in the table's columns, and how they are stored. */
  private record Fitted(DirectTable table, List<@Nullable Object[]> inputs, RowMaker maker) {}

  ReplayOutlet(FeedContext feedContext, FeedRoute.Replay replay) {
    this.feedContext = feedContext;
    this.replay = replay;
    SortedMap<String, byte[]> found = feedContext.dataFiles("replay", "file", replay.file());
    if (found.size() > 1) {
      throw feedContext
          .runContext()
          .mistake(
              feedContext.feed(),
              "replay",
              "This path means " + found.size() + " files.",
              "Give each a feed of its own.");
    }
    byte[] content = found.firstEntry().getValue();
    try {
      this.file = UserTable.of(replay.file(), content, replay.time());
    } catch (SqlException error) {
      throw new InputException(
          replay.file()
              + ": "
              + error.getMessage()
              + error.hint().map(hint -> " " + hint).orElse(""),
          error);
    }
    plan();
  }

  private void plan() {
    List<Long> times = new ArrayList<>();
    for (Temporal time : file.times(file.require(replay.time()), replay.dates())) {
      if (time == null) {
        throw file.error(
            file.rows().get(times.size()),
            "This row has no " + replay.time() + ", so it has no time to come at.");
      }
      times.add(Timestamps.instant(time, feedContext.session().zone()).toEpochMilli());
    }
    Feed feed = feedContext.feed();
    long earliest = times.stream().min(Comparator.naturalOrder()).orElse(0L);
    long from = feedContext.runContext().timeOf(feed.from());
    times.forEach(time ->
        schedule.add(
            new Due(
                from + (long) Math.min((time - earliest) / replay.speed(), Long.MAX_VALUE / 2.0),
                schedule.size())));
    schedule.sort(Comparator.comparingLong(Due::time));
    long lastBatch =
        feedContext
            .runContext()
            .timeOf(
                Duration.ofMillis(feed.lastBatch(feedContext.runContext().scenario().duration())));
    long missed = schedule.stream().filter(due -> due.time() > lastBatch).count();
    if (missed > 0) {
      feedContext
          .runContext()
          .warn(
              feed,
              "The feed ends before "
                  + missed
                  + " of the "
                  + times.size()
                  + " rows of "
                  + replay.file()
                  + " are due. Lengthen it, or raise its speed.");
    } else if (times.isEmpty()) {
      feedContext.runContext().warn(feed, replay.file() + " has no rows.");
    }
  }

  @Override
  public void requireFit() {
    Fitted current = fitted();
    List<Column> columns = current.table().columns();
    List<String> unused =
        file.columns().stream()
            .filter(name ->
                !name.isEmpty()
                    && !isSame(name, replay.time())
                    && columns.stream().noneMatch(column -> isSame(name, column.name())))
            .toList();
    if (!unused.isEmpty() && wholeRowColumn(columns).isEmpty()) {
      feedContext
          .runContext()
          .warn(
              feedContext.feed(),
              feedContext.target().getLast()
                  + " has no column for "
                  + String.join(", ", unused)
                  + " of "
                  + replay.file()
                  + ".");
    }
  }

  private static boolean isSame(String one, String other) {
    return UserTable.folded(one).equals(UserTable.folded(other));
  }

  private Fitted fitted() {
    if (fitted == null || !fitted.table().isCurrent()) {
      fitted = fit(feedContext.table());
    }
    return fitted;
  }

  private Fitted fit(DirectTable table) {
    List<Column> columns = table.columns();
    List<@Nullable Object[]> inputs = new ArrayList<>();
    file.rows().forEach(_ -> inputs.add(new Object[columns.size()]));
    SequencedMap<Column, Operand> values = new LinkedHashMap<>();
    Optional<Column> whole = wholeRowColumn(columns);
    for (int slot = 0; slot < columns.size(); slot++) {
      Column column = columns.get(slot);
      OptionalInt source = file.column(column.name());
      if (source.isPresent() || whole.equals(Optional.of(column))) {
        List<? extends @Nullable Object> cells =
            source.isPresent() ? cellsOf(source.getAsInt(), column.type()) : objects();
        for (int row = 0; row < inputs.size(); row++) {
          inputs.get(row)[slot] = fitted(cells.get(row), column, file.rows().get(row));
        }
        values.put(column, Operand.slot(column.type(), slot));
      }
    }
    feedContext
        .feed()
        .columns()
        .forEach((name, sql) ->
            values.put(FeedRecipe.column(table, name), table.bind(EmbeddedSql.expression(sql))));
    return new Fitted(
        table, inputs, table.inserting(List.copyOf(values.keySet()), List.copyOf(values.values())));
  }

  /**
   * If the table has a column for none of the file's columns except the time, each row goes into it
   * as one object.
   */
  private Optional<Column> wholeRowColumn(List<Column> columns) {
    List<Column> others =
        columns.stream().filter(column -> !isSame(column.name(), replay.time())).toList();
    return others.stream().anyMatch(column -> file.column(column.name()).isPresent())
        ? Optional.empty()
        : others.stream()
            .filter(column ->
                column.type().isSemiStructured() && !column.name().equals(MessageRows.METADATA))
            .findFirst();
  }

  private List<VariantObject> objects() {
    var shapes = new VariantObject.Shapes();
    return file.rows().stream()
        .map(row -> MadeUpRecords.object(file.columns(), row.cells(), shapes))
        .toList();
  }

  private List<? extends @Nullable Object> cellsOf(int source, SqlType type) {
    if (type.isNumeric()) {
      return file.numbers(source, replay.decimal());
    } else if (type.isTimestamp() || type.kind() == SqlType.Kind.DATE) {
      return file.times(source, replay.dates());
    }
    List<@Nullable Object> cells = new ArrayList<>();
    file.rows().forEach(row -> cells.add(row.cell(source)));
    return cells;
  }

  private @Nullable Object fitted(@Nullable Object cell, Column column, UserTable.Row row) {
    try {
      Object value =
          column.type().isSemiStructured()
                  && cell instanceof String text
                  && text.matches("(?s)[\\[{].*")
              ? Json.parse(text)
              : cell;
      return value == null
          ? null
          : Casts.cast(
              Variants.wrap(value), SqlType.VARIANT, column.type(), feedContext.session().zone());
    } catch (SqlException error) {
      throw file.error(
          row, "Column " + column.name() + " cannot hold this row's value. " + error.getMessage());
    }
  }

  @Override
  public void write(long due) {
    int first = written;
    while (written < schedule.size() && schedule.get(written).time() <= due) {
      written++;
    }
    List<Due> rows = schedule.subList(first, written);
    if (!rows.isEmpty()) {
      var late = new DelayedRows<Due>(feedContext, due);
      insert(rows.stream().filter(late::lets).toList());
      late.deliverLater(this::insert);
    }
  }

  private void insert(List<Due> rows) {
    Fitted current = fitted();
    current
        .table()
        .write(
            false,
            batch ->
                rows.forEach(
                    due -> batch.insert(current.maker(), current.inputs().get(due.row()))));
  }
}
