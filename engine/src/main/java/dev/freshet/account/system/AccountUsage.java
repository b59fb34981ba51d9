package dev.freshet.account.system;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.History;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The views of SNOWFLAKE.ACCOUNT_USAGE. Those of history are as late as Snowflake's may be. Those
 * of objects are not, since a deployment stands for an account that was there before.
 */
public final class AccountUsage {
  /** How late the slowest history may be. */
  public static final Duration LONGEST_DELAY = Duration.ofHours(3);

  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final long YEAR = Duration.ofDays(365).toMillis();
  private static final long RUN_DELAY = Duration.ofMinutes(45).toMillis();
  private static final long SLOW_DELAY = LONGEST_DELAY.toMillis();

  private final Session session;
  private final AccountContext account;
  private final Services services;
  private final long now;

  AccountUsage(Session session, Services services) {
    this.services = services;
    this.session = session;
    this.account = session.account();
    this.now = session.clock().now();
  }

  /** Null for a view that Freshet has no rows for. */
  @Nullable Result view(String name) {
    History history = account.history();
    Listing<Long> ids = containerIds(account.catalog());
    return switch (name) {
      case "TASK_HISTORY" ->
          RunListings.taskRuns()
              .including(ids, run -> run.task().id())
              .of(arrived(history.taskRuns(), TaskRun::completedAt, RUN_DELAY));
      case "COMPLETE_TASK_GRAPHS" ->
          RunListings.graphRuns()
              .of(arrived(history.graphRuns(), GraphRun::completedAt, RUN_DELAY));
      case "ALERT_HISTORY" ->
          RunListings.alertRuns()
              .of(arrived(history.alertRuns(), AlertRun::completedAt, SLOW_DELAY));
      case "COPY_HISTORY" ->
          FileListings.loads()
              .including(ids, FileLoad::tableId)
              .of(arrived(history.loads(), FileLoad::loadedAt, SLOW_DELAY));
      case "LOAD_HISTORY" ->
          FileListings.copies(
              account.catalog(), arrived(history.loads(), FileLoad::loadedAt, SLOW_DELAY));
      case "QUERY_HISTORY" -> QueryListings.view(now - YEAR, now - RUN_DELAY, session);
      case "GRANTS_TO_ROLES" -> GrantListings.privileges(everything(Show.LISTED), _ -> true);
      case "RESOURCE_MONITORS" ->
          MeteringListings.monitors(services.warehouses().monitors(), account.catalog())
              .inUpperCase()
              .time("CREATED", monitor -> monitor.state().createdOn())
              .of(account.catalog().live(ObjectKind.RESOURCE_MONITOR));
      case "DYNAMIC_TABLE_REFRESH_HISTORY" ->
          DynamicListings.refreshes()
              .including(ids, run -> run.table().id())
              .of(arrived(history.refreshes(), RefreshRun::completedAt, SLOW_DELAY));
      case "TASK_VERSIONS" ->
          TaskListings.versions(account.catalog())
              .including(ids, version -> version.task().id())
              .of(
                  arrived(
                      services.tasks().versions(),
                      task -> task.version().committedAt(),
                      SLOW_DELAY));
      case "SNOWPIPE_STREAMING_CLIENT_HISTORY" ->
          StreamingListings.clients(arrived(history.flushes(), ChannelFlush::time, 2 * HOUR));
      case "SNOWPIPE_STREAMING_CHANNEL_HISTORY" ->
          StreamingListings.channels(arrived(history.flushes(), ChannelFlush::time, 2 * HOUR));
      case "WAREHOUSE_METERING_HISTORY",
          "SERVERLESS_TASK_HISTORY",
          "SERVERLESS_ALERT_HISTORY",
          "PIPE_USAGE_HISTORY",
          "SNOWPIPE_STREAMING_FILE_MIGRATION_HISTORY",
          "METERING_HISTORY",
          "METERING_DAILY_HISTORY" ->
          new MeteringListings(account, services.warehouses(), now - YEAR, now - SLOW_DELAY)
              .view(name, _ -> true);
      default -> new CatalogViews(session, this::everything).view(name);
    };
  }

  /** The dropped ones too, for as long as they could be brought back. */
  private List<CatalogObject> everything(List<ObjectKind> kinds) {
    return account.catalog().everything().stream()
        .filter(object -> kinds.contains(object.kind()) && !object.isTemporary())
        .toList();
  }

  /** From an object's id, that and those of its schema and database, under all their names. */
  static Listing<Long> containerIds(Catalog catalog) {
    return new Listing<Long>()
        .number("ID", id -> id)
        .alsoAs("TABLE_ID")
        .number(
            "SCHEMA_ID",
            id -> catalog.holds(id) ? Long.valueOf(catalog.get(id).parent().id()) : null)
        .alsoAs("TASK_SCHEMA_ID", "TABLE_SCHEMA_ID")
        .number(
            "DATABASE_ID",
            id -> catalog.holds(id) ? Long.valueOf(catalog.get(id).parent().parent().id()) : null)
        .alsoAs("TASK_DATABASE_ID", "TABLE_CATALOG_ID", "CATALOG_ID");
  }

  private <T> List<T> arrived(List<T> items, Function<T, @Nullable Long> time, long delay) {
    return items.stream()
        .filter(item ->
            Optional.ofNullable(time.apply(item))
                .filter(at -> at <= now - delay && at > now - YEAR)
                .isPresent())
        .toList();
  }
}
