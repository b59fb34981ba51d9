package dev.freshet.catalog.setting;

import dev.freshet.sql.tree.ObjectKind;
import java.util.List;

/**
 * The properties that Snowflake has and that change nothing in a simulation. They are only kept.
 */
public final class KeptProperties {
  private static final String OF_TABLES =
      """
      DATA_METRIC_SCHEDULE LOG_LEVEL LOG_EVENT_LEVEL DEFAULT_DDL_COLLATION EXTERNAL_VOLUME CATALOG
      BASE_LOCATION CATALOG_TABLE_NAME CATALOG_NAMESPACE CATALOG_SYNC METADATA_FILE_PATH AUTO_REFRESH
      REPLACE_INVALID_CHARACTERS STORAGE_SERIALIZATION_POLICY TARGET_FILE_SIZE PATH_LAYOUT
      ICEBERG_VERSION ICEBERG_DEFAULT_DDL_COLLATION ICEBERG_MERGE_ON_READ_BEHAVIOR
      ENABLE_ICEBERG_MERGE_ON_READ ENABLE_DATA_COMPACTION\
      """;
  private static final String OF_WAREHOUSES =
      """
      WAREHOUSE_TYPE SCALING_POLICY ENABLE_QUERY_ACCELERATION QUERY_ACCELERATION_MAX_SCALE_FACTOR
      WAIT_FOR_COMPLETION MAX_QUERY_PERFORMANCE_LEVEL QUERY_THROUGHPUT_MULTIPLIER FALLBACK_WAREHOUSE\
      """;

  private KeptProperties() {}

  public static List<String> of(ObjectKind kind) {
    return switch (kind) {
      case DATABASE, SCHEMA, TABLE, DYNAMIC_TABLE -> words(OF_TABLES);
      case VIEW, MATERIALIZED_VIEW, EXTERNAL_TABLE -> words("DATA_METRIC_SCHEDULE");
      case WAREHOUSE -> words(OF_WAREHOUSES);
      default -> List.of();
    };
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+", -1));
  }
}
