package dev.freshet.account.ddl;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionParameters;
import dev.freshet.catalog.Parameter;
import dev.freshet.catalog.WarehouseSize;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the {@code NAME = value} properties of a statement into the text that an object keeps. */
public final class PropertyReader {
  private static final Map<ObjectKind, Set<String>> ALLOWED =
      Map.of(
          ObjectKind.TASK,
          Set.of(
              "WAREHOUSE",
              "SCHEDULE",
              "CONFIG",
              "OVERLAP_POLICY",
              "ALLOW_OVERLAPPING_EXECUTION",
              "FINALIZE",
              "ERROR_INTEGRATION",
              "SUCCESS_INTEGRATION",
              "COMMENT",
              "TARGET_COMPLETION_INTERVAL",
              "USER_TASK_TIMEOUT_MS",
              "SUSPEND_TASK_AFTER_NUM_FAILURES",
              "TASK_AUTO_RETRY_ATTEMPTS",
              "USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS",
              "USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE",
              "SERVERLESS_TASK_MIN_STATEMENT_SIZE",
              "SERVERLESS_TASK_MAX_STATEMENT_SIZE"),
          ObjectKind.ALERT,
          Set.of(
              "WAREHOUSE",
              "SCHEDULE",
              "COMMENT",
              "CONFIG",
              "RUNBOOK",
              "TEMPLATE_PARAMS",
              "SUSPEND_ALERT_AFTER_NUM_FAILURES"),
          ObjectKind.STREAM,
          Set.of("APPEND_ONLY", "INSERT_ONLY", "SHOW_INITIAL_ROWS", "COMMENT"),
          ObjectKind.DYNAMIC_TABLE,
          Set.of(
              "TARGET_LAG",
              "LAG",
              "WAREHOUSE",
              "INITIALIZATION_WAREHOUSE",
              "REFRESH_MODE",
              "INITIALIZE",
              "SCHEDULER",
              "ROW_TIMESTAMP",
              "DATA_RETENTION_TIME_IN_DAYS",
              "MAX_DATA_EXTENSION_TIME_IN_DAYS",
              "CHANGE_TRACKING",
              "DATA_METRIC_SCHEDULE",
              "LOG_LEVEL",
              "EXTERNAL_VOLUME",
              "CATALOG",
              "BASE_LOCATION",
              "COMMENT"),
          ObjectKind.STAGE,
          Set.of(
              "URL",
              "STORAGE_INTEGRATION",
              "CREDENTIALS",
              "ENCRYPTION",
              "ENDPOINT",
              "AWS_ACCESS_POINT_ARN",
              "USE_PRIVATELINK_ENDPOINT",
              "DIRECTORY",
              "FILE_FORMAT",
              "COPY_OPTIONS",
              "COMMENT"),
          ObjectKind.PIPE,
          Set.of(
              "AUTO_INGEST",
              "ERROR_INTEGRATION",
              "AWS_SNS_TOPIC",
              "INTEGRATION",
              "PIPE_EXECUTION_PAUSED",
              "LOG_LEVEL",
              "LOG_EVENT_LEVEL",
              "COMMENT"),
          ObjectKind.EXTERNAL_TABLE,
          Set.of(
              "LOCATION",
              "FILE_FORMAT",
              "PATTERN",
              "AUTO_REFRESH",
              "REFRESH_ON_CREATE",
              "INTEGRATION",
              "AWS_SNS_TOPIC",
              "PARTITION_TYPE",
              "TABLE_FORMAT",
              "COMMENT"));

  private static final Set<String> NAMES =
      Set.of("WAREHOUSE", "INITIALIZATION_WAREHOUSE", "ERROR_INTEGRATION", "SUCCESS_INTEGRATION");
  private static final Set<String> FLAGS =
      Set.of(
          "APPEND_ONLY",
          "INSERT_ONLY",
          "SHOW_INITIAL_ROWS",
          "CHANGE_TRACKING",
          "ALLOW_OVERLAPPING_EXECUTION",
          "AUTO_RESUME",
          "INITIALLY_SUSPENDED",
          "AUTO_INGEST",
          "AUTO_REFRESH",
          "REFRESH_ON_CREATE",
          "PIPE_EXECUTION_PAUSED",
          "ENABLED");
  private static final Set<String> WHOLE_NUMBERS =
      Set.of("START", "INCREMENT", "AUTO_SUSPEND", "MIN_CLUSTER_COUNT", "MAX_CLUSTER_COUNT");

  private PropertyReader() {}

  /** The properties of an object of a kind, or with no kind of a session. */
  public static Map<String, String> read(
      List<Property> properties, Session session, @Nullable ObjectKind kind) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (Property property : properties) {
      String name = allowed(property.name(), kind);
      try {
        String value = normalized(name, Options.text(property.value(), session));
        String earlier = settings.put(name, value);
        if (earlier != null && !(kind == ObjectKind.FILE_FORMAT && earlier.equals(value))) {
          throw ErrorCode.INVALID_PROPERTY.error("duplicate property '" + name + "'");
        }
      } catch (SqlException error) {
        throw error.at(property.span());
      }
    }
    return settings;
  }

  /** Some settings as they are after a SET or an UNSET. */
  public static Map<String, String> altered(
      Map<String, String> settings,
      Alteration alteration,
      Session session,
      @Nullable ObjectKind kind) {
    Map<String, String> changed = new TreeMap<>(settings);
    if (alteration instanceof Alteration.SetProperties(List<Property> properties)) {
      changed.putAll(read(properties, session, kind));
    } else if (alteration instanceof Alteration.UnsetProperties(List<Identifier> names)) {
      names.forEach(name -> changed.remove(allowed(name, kind)));
    }
    return changed;
  }

  public static boolean touches(Alteration alteration, String name) {
    return switch (alteration) {
      case Alteration.SetProperties set ->
          set.properties().stream().anyMatch(property -> property.name().text().equals(name));
      case Alteration.UnsetProperties unset ->
          unset.names().stream().anyMatch(unsetName -> unsetName.text().equals(name));
      default -> false;
    };
  }

  private static String allowed(Identifier property, @Nullable ObjectKind kind) {
    String name = property.text();
    Set<String> own = kind == null ? Set.of() : ALLOWED.get(kind);
    boolean takesSessionParameters = kind == null || kind == ObjectKind.TASK;
    if (own == null
        || own.contains(name)
        || (takesSessionParameters && SessionParameters.isKnown(name))) {
      return name;
    }
    throw ErrorCode.INVALID_PROPERTY
        .at(
            property.span(),
            kind == null
                ? "invalid parameter '" + name + "'"
                : "invalid property '" + name + "' for '" + kind.keyword() + "'")
        .withHint(Suggestions.didYouMean(name, new TreeSet<>(own)));
  }

  private static String normalized(String name, String text) {
    if (NAMES.contains(name)) {
      return Parser.name(text).last();
    }
    if (FLAGS.contains(name)) {
      return checked(name, text, "(?i)true|false").toLowerCase(Locale.ROOT);
    }
    if (WHOLE_NUMBERS.contains(name)) {
      return name.equals("AUTO_SUSPEND") && text.equals("NULL")
          ? "0"
          : checked(name, text, "[-+]?\\d{1,18}");
    }
    if (name.equals("RESOURCE_MONITOR")) {
      return text.equalsIgnoreCase("NULL") ? "" : Parser.name(text).last();
    }
    if (name.equals("WAREHOUSE_SIZE")) {
      return WarehouseSize.parse(text).name();
    }
    return Parameter.named(name).map(parameter -> parameter.validated(text)).orElse(text);
  }

  private static String checked(String name, String text, String pattern) {
    if (!text.matches(pattern)) {
      throw ErrorCode.INVALID_VALUE.error(
          "invalid value [" + text + "] for parameter '" + name + "'");
    }
    return text;
  }
}
