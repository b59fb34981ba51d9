package dev.freshet.store;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.Runner;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.FileReport;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Loads of files, flushes of channels and refreshes of dynamic tables as rows of runs.db, and back.
 */
final class IngestRows {
  static final String LOAD =
      "table_id, table_name, pipe, queued_at, loaded_at, location, path, size, bytes, rows_parsed,"
          + " rows_loaded, errors, error_limit, error_code, error, error_line, error_character,"
          + " error_column";
  static final String REFRESH =
      "dynamic_table, state, cause, action, data_timestamp, started_at, completed_at, statement,"
          + " inserted, deleted, warehouse, target_lag, failure";
  static final String CHANNEL = "name, client, sdk, table_id, table_name, opened_at";
  private static final int ERROR_COLUMNS = 5;

  private IngestRows() {}

  static @Nullable Object[] of(FileLoad load) {
    FileReport file = load.file();
    FileReport.Problem error = file.firstError();
    return RowOperations.concat(
        new @Nullable Object[] {
          load.tableId(),
          load.table(),
          load.pipe(),
          load.queuedAt(),
          load.loadedAt(),
          file.location(),
          file.path(),
          file.size(),
          file.bytes(),
          file.rowsParsed(),
          file.rowsLoaded(),
          file.errors(),
          file.errorLimit()
        },
        error == null
            ? new Object[ERROR_COLUMNS]
            : new @Nullable Object[] {
              error.code(), error.message(), error.line(), error.character(), error.column()
            });
  }

  static FileLoad load(RowColumns row) throws SQLException {
    return new FileLoad(
        row.number(),
        row.text(),
        row.optionalText(),
        row.number(),
        row.number(),
        new FileReport(
            row.text(),
            row.text(),
            row.number(),
            row.number(),
            row.number(),
            row.number(),
            row.number(),
            row.number(),
            problem(row)));
  }

  private static FileReport.@Nullable Problem problem(RowColumns row) throws SQLException {
    String code = row.optionalText();
    return code == null
        ? null
        : new FileReport.Problem(code, row.text(), row.number(), row.number(), row.optionalText());
  }

  static @Nullable Object[] of(RefreshRun refresh, Long table, @Nullable Long failure) {
    return new @Nullable Object[] {
      table,
      refresh.state(),
      refresh.trigger(),
      refresh.action(),
      refresh.dataTimestamp(),
      refresh.startedAt(),
      refresh.completedAt(),
      refresh.statement(),
      refresh.rows().inserted(),
      refresh.rows().deleted(),
      refresh.warehouse(),
      refresh.targetLagMillis(),
      failure
    };
  }

  static RefreshRun refresh(RowColumns row, List<Runner> runners, List<Failure> failures)
      throws SQLException {
    return new RefreshRun(
        runners.get(row.count()),
        RefreshRun.State.valueOf(row.text()),
        RefreshRun.Trigger.valueOf(row.text()),
        Optional.ofNullable(row.optionalText()).map(RefreshRun.Action::valueOf).orElse(null),
        row.number(),
        row.number(),
        row.number(),
        row.number(),
        new RefreshRun.Rows(row.number(), row.number()),
        row.optionalText(),
        row.optionalNumber(),
        RunReader.failure(row, failures));
  }

  static Object[] of(ChannelFlush.Channel channel) {
    return new Object[] {
      channel.name(),
      channel.client(),
      channel.sdk(),
      channel.tableId(),
      channel.table(),
      channel.openedAt()
    };
  }

  static ChannelFlush.Channel channel(RowColumns row) throws SQLException {
    return new ChannelFlush.Channel(
        row.text(),
        row.text(),
        ChannelFlush.Sdk.valueOf(row.text()),
        row.number(),
        row.text(),
        row.number());
  }

  static @Nullable Object[] of(ChannelFlush flush, Long channel) {
    ChannelFlush.Load load = flush.load();
    return new @Nullable Object[] {
      flush.time(),
      channel,
      flush.produced(),
      flush.token(),
      flush.down(),
      load.rows(),
      load.bytes(),
      load.oldest(),
      load.rejected(),
      load.error()
    };
  }

  static ChannelFlush flush(RowColumns row, List<ChannelFlush.Channel> channels)
      throws SQLException {
    return new ChannelFlush(
        row.number(),
        channels.get(row.count()),
        row.number(),
        row.optionalNumber(),
        row.flag(),
        new ChannelFlush.Load(
            row.number(), row.number(), row.optionalNumber(), row.number(), row.optionalText()));
  }
}
