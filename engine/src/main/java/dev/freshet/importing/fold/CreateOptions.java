package dev.freshet.importing.fold;

import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Tells which changes a CREATE can say. The others stay ALTERs, which is never wrong. */
final class CreateOptions {
  private static final String RETENTION =
      "DATA_RETENTION_TIME_IN_DAYS MAX_DATA_EXTENSION_TIME_IN_DAYS ";
  private static final String OF_CONTAINERS =
      RETENTION + "DEFAULT_DDL_COLLATION EXTERNAL_VOLUME CATALOG";

  /** The CREATE of these kinds takes whatever their ALTER sets. */
  private static final Set<ObjectKind> TAKE_ALL =
      EnumSet.of(
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT,
          ObjectKind.WAREHOUSE,
          ObjectKind.STAGE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.SEQUENCE,
          ObjectKind.RESOURCE_MONITOR);

  private CreateOptions() {}

  /** Whether a setting only says how the ALTER is to be carried out. */
  static boolean isPassing(String setting) {
    return setting.equals("WAIT_FOR_COMPLETION");
  }

  static boolean takes(Create create, String setting) {
    ObjectKind kind = create.header().kind();
    if (kind == ObjectKind.TASK || create.header().property(setting).isPresent()) {
      return true;
    } else if (create instanceof Create.Clone
        || (create instanceof Create.Table table && table.like() != null)) {
      return false;
    }
    String taken =
        switch (kind) {
          case DATABASE, SCHEMA -> OF_CONTAINERS;
          case TABLE ->
              RETENTION
                  + "CHANGE_TRACKING ERROR_LOGGING ROW_TIMESTAMP DEFAULT_DDL_COLLATION"
                  + " ENABLE_SCHEMA_EVOLUTION STAGE_FILE_FORMAT STAGE_COPY_OPTIONS";
          case DYNAMIC_TABLE ->
              RETENTION + "TARGET_LAG LAG SCHEDULER WAREHOUSE INITIALIZATION_WAREHOUSE";
          case VIEW -> "CHANGE_TRACKING";
          case EXTERNAL_TABLE -> "AUTO_REFRESH";
          case PIPE -> "ERROR_INTEGRATION";
          default -> "";
        };
    return TAKE_ALL.contains(kind)
        || setting.equals("COMMENT")
        || List.of(taken.split(" ", -1)).contains(setting);
  }

  /** Only a table that declares its columns, and has no query, has a place for a constraint. */
  static boolean takesConstraints(Create create) {
    return create instanceof Create.Table table
        && table.header().kind() == ObjectKind.TABLE
        && table.query() == null
        && !table.columns().isEmpty();
  }
}
