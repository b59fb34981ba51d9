package dev.freshet.catalog;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.storage.Position;
import java.time.Duration;

/** How far back a table's history reaches. */
public final class Retention {
  private static final long DAY = Duration.ofDays(1).toMillis();

  private Retention() {}

  /** How long Time Travel and UNDROP work for an object. */
  public static long millis(CatalogObject object) {
    long days = object.number(Setting.DATA_RETENTION_TIME_IN_DAYS);
    boolean shortLived =
        object.definition() instanceof TableDefinition table
            && table.persistence() != TableDefinition.Persistence.PERMANENT;
    return DAY * (shortLived ? Math.min(1, days) : days);
  }

  /** How long an unconsumed stream keeps a table's history. */
  public static long extendedMillis(CatalogObject table) {
    return Math.max(millis(table), DAY * table.number(Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS));
  }

  /** The earliest time that Time Travel can read now. */
  public static long earliest(CatalogObject table, long now) {
    return Math.max(table.table().historyFrom(), now - millis(table));
  }

  public static void requireHistory(CatalogObject table, long time, long now) {
    if (time > now) {
      throw future(table);
    }
    if (time < earliest(table, now)) {
      throw ErrorCode.TIME_TRAVEL.error(
          "Time travel data is not available for table "
              + table.name()
              + ". The requested time is either beyond the allowed time travel period or before the"
              + " object creation time.");
    }
  }

  public static void requireTracking(CatalogObject table, Position from) {
    Position since = table.table().trackedSince();
    if (since == null || from.commit() < since.commit()) {
      throw untracked(table);
    }
  }

  public static SqlException future(CatalogObject table) {
    return ErrorCode.TIME_TRAVEL.error(
        "Future data is not yet available for table " + table.name() + ".");
  }

  static SqlException untracked(CatalogObject table) {
    return ErrorCode.TIME_TRAVEL.error(
        "Change tracking is not enabled or has been missing for the time range requested on table '"
            + table.name()
            + "'.");
  }
}
