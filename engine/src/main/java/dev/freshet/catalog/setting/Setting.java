package dev.freshet.catalog.setting;

import static dev.freshet.catalog.setting.SettingSpec.a;
import static dev.freshet.catalog.setting.SettingSpec.count;
import static dev.freshet.catalog.setting.SettingSpec.number;
import static dev.freshet.catalog.setting.SettingSpec.oneOf;
import static dev.freshet.catalog.setting.SettingType.BOOLEAN;
import static dev.freshet.catalog.setting.SettingType.LIST;
import static dev.freshet.catalog.setting.SettingType.NAME;
import static dev.freshet.catalog.setting.SettingType.NUMBER;
import static dev.freshet.catalog.setting.SettingType.SIZE;
import static dev.freshet.catalog.setting.SettingType.TEXT;
import static dev.freshet.catalog.setting.SettingType.WORD;
import static dev.freshet.catalog.setting.SettingType.ZONE;
import static dev.freshet.sql.tree.ObjectKind.ALERT;
import static dev.freshet.sql.tree.ObjectKind.DATABASE;
import static dev.freshet.sql.tree.ObjectKind.DYNAMIC_TABLE;
import static dev.freshet.sql.tree.ObjectKind.EXTERNAL_TABLE;
import static dev.freshet.sql.tree.ObjectKind.PIPE;
import static dev.freshet.sql.tree.ObjectKind.SCHEMA;
import static dev.freshet.sql.tree.ObjectKind.SEQUENCE;
import static dev.freshet.sql.tree.ObjectKind.STAGE;
import static dev.freshet.sql.tree.ObjectKind.STREAM;
import static dev.freshet.sql.tree.ObjectKind.TABLE;
import static dev.freshet.sql.tree.ObjectKind.TASK;
import static dev.freshet.sql.tree.ObjectKind.TASK_GRAPH;
import static dev.freshet.sql.tree.ObjectKind.VIEW;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.sql.tree.ObjectKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every property and parameter that Freshet knows, declared once. CREATE and ALTER check against
 * these declarations, and SHOW, the inspector's forms and the exports read them. The inspector
 * keeps their order.
 */
public enum Setting {
  // Tasks and alerts.
  SCHEDULE(a(TEXT).of(TASK, TASK_GRAPH, ALERT).forWholeGraph()),
  FINALIZE(a(WORD).of(TASK)),
  ROOTS(a(LIST).of(TASK_GRAPH)),
  FINALIZER(a(WORD).of(TASK_GRAPH)),
  // These two are here for TASK_DEFAULTS. A task has a clause for the one, and its session takes
  // the other.
  EXECUTE_AS_USER(a(NAME).taskDefault()),
  TRACE_LEVEL(a(TEXT).taskDefault()),
  TARGET_LAG(a(SettingType.LAG).of(DYNAMIC_TABLE).field("Lag, or DOWNSTREAM", "required")),
  WAREHOUSE(a(NAME).of(TASK, ALERT, DYNAMIC_TABLE).taskDefault().field("Warehouse", "serverless")),
  TASK_AUTO_RETRY_ATTEMPTS(
      number(0, 30)
          .parameter(0)
          .of(TASK, TASK_GRAPH)
          .forWholeGraph()
          .field("Retries after a failure")),
  SUSPEND_TASK_AFTER_NUM_FAILURES(
      count()
          .parameter(10)
          .of(TASK, TASK_GRAPH)
          .forWholeGraph()
          .field("Suspend after failed runs")),
  OVERLAP_POLICY(
      a(WORD).byDefault("NO_OVERLAP").of(TASK, TASK_GRAPH).forWholeGraph().field("Overlap policy")),
  ALLOW_OVERLAPPING_EXECUTION(a(BOOLEAN).of(TASK).forWholeGraph()),
  CONFIG(a(TEXT).of(TASK, TASK_GRAPH, ALERT).forWholeGraph().field("Config (JSON)", "none")),
  AUTO_INGEST(a(BOOLEAN).of(PIPE).field("Load on arrival")),
  ERROR_INTEGRATION(
      a(NAME)
          .of(TASK, TASK_GRAPH, PIPE)
          .forWholeGraph()
          .field("Notify on error", "no integration")),
  SUCCESS_INTEGRATION(
      a(NAME).of(TASK, TASK_GRAPH).forWholeGraph().field("Notify on success", "no integration")),
  USER_TASK_TIMEOUT_MS(
      number(0, 604_800_000).parameter(3_600_000).of(TASK).taskDefault().field("Timeout (ms)")),
  USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS(
      number(10, 604_800).parameter(30).of(TASK).field("Least trigger interval (s)")),
  USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE(
      a(SIZE)
          .parameter("MEDIUM")
          .of(TASK)
          .serverlessOnly()
          .taskDefault()
          .field("Serverless: first size")),
  TARGET_COMPLETION_INTERVAL(
      a(TEXT)
          .of(TASK)
          .serverlessOnly()
          .taskDefault()
          .field("Serverless: finish within", "no target")),
  SERVERLESS_TASK_MIN_STATEMENT_SIZE(
      a(SIZE)
          .parameter("XSMALL")
          .of(TASK)
          .serverlessOnly()
          .taskDefault()
          .field("Serverless: least size")),
  SERVERLESS_TASK_MAX_STATEMENT_SIZE(
      a(SIZE)
          .parameter("XXLARGE")
          .of(TASK)
          .serverlessOnly()
          .taskDefault()
          .field("Serverless: most size")),
  SUSPEND_ALERT_AFTER_NUM_FAILURES(
      count().parameter(0).of(ALERT).field("Suspend after failed checks")),
  TEMPLATE_PARAMS(a(TEXT).of(ALERT)),
  RUNBOOK(a(TEXT).of(ALERT)),

  // Sessions. A task takes all of these, for the session of its body.
  STATEMENT_TIMEOUT_IN_SECONDS(
      number(0, 604_800).parameter(172_800).of(TASK).field("Statement timeout (s)")),
  LOCK_TIMEOUT(count().parameter(43_200).of(TASK).field("Wait for a lock (s)")),
  TIMEZONE(a(ZONE).parameter("UTC").of(TASK).field("Time zone of the body")),
  QUERY_TAG(a(TEXT).parameter("").of(TASK).field("Query tag", "none")),
  LOG_LEVEL(
      a(TEXT).parameter("OFF").of(TASK, DYNAMIC_TABLE, PIPE).taskDefault().field("Log level")),
  AUTOCOMMIT(a(BOOLEAN).parameter(true)),
  BINARY_INPUT_FORMAT(oneOf("HEX", "BASE64", "UTF8", "UTF-8").parameter("HEX")),
  BINARY_OUTPUT_FORMAT(oneOf("HEX", "BASE64").parameter("HEX")),
  DATE_INPUT_FORMAT(a(TEXT).parameter("AUTO")),
  DATE_OUTPUT_FORMAT(a(TEXT).parameter("YYYY-MM-DD")),
  ERROR_ON_NONDETERMINISTIC_MERGE(a(BOOLEAN).parameter(true)),
  ERROR_ON_NONDETERMINISTIC_UPDATE(a(BOOLEAN).parameter(false)),
  OPT_OUT_ERROR_LOGGING(a(BOOLEAN).parameter(false)),
  QUOTED_IDENTIFIERS_IGNORE_CASE(a(BOOLEAN).parameter(false)),
  STATEMENT_QUEUED_TIMEOUT_IN_SECONDS(count().parameter(0)),
  TIMESTAMP_INPUT_FORMAT(a(TEXT).parameter("AUTO")),
  TIMESTAMP_LTZ_OUTPUT_FORMAT(a(TEXT).parameter("")),
  TIMESTAMP_NTZ_OUTPUT_FORMAT(a(TEXT).parameter("YYYY-MM-DD HH24:MI:SS.FF3")),
  TIMESTAMP_OUTPUT_FORMAT(a(TEXT).parameter("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM")),
  TIMESTAMP_TYPE_MAPPING(
      oneOf("TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ").parameter("TIMESTAMP_NTZ")),
  TIMESTAMP_TZ_OUTPUT_FORMAT(a(TEXT).parameter("")),
  TIME_INPUT_FORMAT(a(TEXT).parameter("AUTO")),
  TIME_OUTPUT_FORMAT(a(TEXT).parameter("HH24:MI:SS")),
  TRANSACTION_ABORT_ON_ERROR(a(BOOLEAN).parameter(false)),
  TWO_DIGIT_CENTURY_START(number(1900, 2100).parameter(1970)),
  WEEK_OF_YEAR_POLICY(number(0, 1).parameter(0)),
  WEEK_START(number(0, 7).parameter(0)),

  // Tables, dynamic tables and streams.
  LAG(a(SettingType.LAG).of(DYNAMIC_TABLE)),
  INITIALIZATION_WAREHOUSE(a(NAME).of(DYNAMIC_TABLE)),
  REFRESH_MODE(a(WORD).byDefault("AUTO").of(DYNAMIC_TABLE).field("Refresh mode")),
  INITIALIZE(a(WORD).byDefault("ON_CREATE").of(DYNAMIC_TABLE).field("First refresh")),
  SCHEDULER(a(WORD).of(DYNAMIC_TABLE)),
  DATA_RETENTION_TIME_IN_DAYS(
      number(0, 90)
          .parameter(1)
          .of(DATABASE, SCHEMA, TABLE, DYNAMIC_TABLE)
          .field("Keep history for (days)")),
  MAX_DATA_EXTENSION_TIME_IN_DAYS(
      number(0, 90)
          .parameter(14)
          .of(DATABASE, SCHEMA, TABLE, DYNAMIC_TABLE)
          .field("Longer for streams (days)")),
  CHANGE_TRACKING(a(BOOLEAN).of(TABLE, VIEW, DYNAMIC_TABLE).field("Track changes")),
  ENABLE_SCHEMA_EVOLUTION(a(BOOLEAN).of(TABLE)),
  DEFAULT_DDL_COLLATION(a(TEXT).parameter("").of(DATABASE, SCHEMA, TABLE)),
  ROW_TIMESTAMP(a(BOOLEAN).of(TABLE, DYNAMIC_TABLE)),
  ROW_TIMESTAMP_DEFAULT(a(BOOLEAN).parameter(false).of(DATABASE, SCHEMA)),
  ERROR_LOGGING(a(BOOLEAN).of(TABLE).field("Set bad rows aside")),
  DATA_METRIC_SCHEDULE(a(TEXT).of(DYNAMIC_TABLE)),
  EXTERNAL_VOLUME(a(TEXT).of(DYNAMIC_TABLE)),
  CATALOG(a(TEXT).of(DYNAMIC_TABLE)),
  BASE_LOCATION(a(TEXT).of(DYNAMIC_TABLE)),
  APPEND_ONLY(a(BOOLEAN).of(STREAM).field("Inserts only")),
  INSERT_ONLY(a(BOOLEAN).of(STREAM)),
  SHOW_INITIAL_ROWS(a(BOOLEAN).of(STREAM).field("Existing rows first")),

  // Stages, pipes and external tables.
  URL(a(TEXT).of(STAGE).field("URL", "none: internal")),
  STORAGE_INTEGRATION(a(WORD).of(STAGE).field("Storage integration", "none")),
  CREDENTIALS(a(LIST).of(STAGE)),
  ENCRYPTION(a(LIST).of(STAGE)),
  ENDPOINT(a(TEXT).of(STAGE)),
  AWS_ACCESS_POINT_ARN(a(TEXT).of(STAGE)),
  USE_PRIVATELINK_ENDPOINT(a(WORD).of(STAGE)),
  DIRECTORY(a(LIST).of(STAGE)),
  FILE_FORMAT(a(LIST).of(STAGE, EXTERNAL_TABLE)),
  COPY_OPTIONS(a(LIST).of(STAGE)),
  STAGE_FILE_FORMAT(a(LIST).of(TABLE)),
  STAGE_COPY_OPTIONS(a(LIST).of(TABLE)),
  AWS_SNS_TOPIC(a(TEXT).of(PIPE, EXTERNAL_TABLE)),
  INTEGRATION(a(TEXT).of(PIPE, EXTERNAL_TABLE)),
  LOG_EVENT_LEVEL(a(TEXT).of(PIPE)),
  PIPE_EXECUTION_PAUSED(a(BOOLEAN).of(PIPE)),
  LOCATION(a(WORD).of(EXTERNAL_TABLE)),
  PATTERN(a(TEXT).of(EXTERNAL_TABLE).field("Paths that match", "all")),
  AUTO_REFRESH(a(BOOLEAN).byDefault(true).of(EXTERNAL_TABLE).field("Refresh on arrival")),
  REFRESH_ON_CREATE(a(BOOLEAN).byDefault(true).of(EXTERNAL_TABLE)),
  PARTITION_TYPE(a(WORD).of(EXTERNAL_TABLE)),
  TABLE_FORMAT(a(WORD).of(EXTERNAL_TABLE)),

  // File formats. Each type of file checks its own options when it is read.
  TYPE(a(WORD).byDefault("CSV").of(ObjectKind.FILE_FORMAT).field("Type")),
  FIELD_DELIMITER(a(TEXT).byDefault(",").of(ObjectKind.FILE_FORMAT).field("Between fields")),
  SKIP_HEADER(count().byDefault(0).of(ObjectKind.FILE_FORMAT).field("Lines to skip")),
  FIELD_OPTIONALLY_ENCLOSED_BY(
      a(TEXT).of(ObjectKind.FILE_FORMAT).field("Quote round fields", "none")),
  PARSE_HEADER(a(BOOLEAN).of(ObjectKind.FILE_FORMAT).field("Names in the first line")),
  TRIM_SPACE(a(BOOLEAN).of(ObjectKind.FILE_FORMAT).field("Trim spaces")),
  STRIP_OUTER_ARRAY(a(BOOLEAN).of(ObjectKind.FILE_FORMAT).field("A row for each element")),
  STRIP_NULL_VALUES(a(BOOLEAN).of(ObjectKind.FILE_FORMAT).field("Drop null fields")),
  COMPRESSION(a(WORD).byDefault("AUTO").of(ObjectKind.FILE_FORMAT).field("Compression")),
  DATE_FORMAT(a(TEXT).byDefault("AUTO").of(ObjectKind.FILE_FORMAT).field("Dates")),
  TIMESTAMP_FORMAT(a(TEXT).byDefault("AUTO").of(ObjectKind.FILE_FORMAT).field("Timestamps")),
  NULL_IF(a(LIST).of(ObjectKind.FILE_FORMAT)),

  // Warehouses.
  WAREHOUSE_SIZE(a(SIZE).byDefault("XSMALL").of(ObjectKind.WAREHOUSE).field("Size")),
  AUTO_SUSPEND(
      a(NUMBER).byDefault(600).of(ObjectKind.WAREHOUSE).field("Suspend when idle for (s)")),
  AUTO_RESUME(a(BOOLEAN).byDefault(true).of(ObjectKind.WAREHOUSE).field("Resume for work")),
  INITIALLY_SUSPENDED(a(BOOLEAN).of(ObjectKind.WAREHOUSE).field("Start suspended")),
  MIN_CLUSTER_COUNT(a(NUMBER).byDefault(1).of(ObjectKind.WAREHOUSE).field("Least clusters")),
  MAX_CLUSTER_COUNT(a(NUMBER).byDefault(1).of(ObjectKind.WAREHOUSE).field("Most clusters")),
  GENERATION(a(TEXT).byDefault(2).of(ObjectKind.WAREHOUSE).field("Generation")),
  RESOURCE_CONSTRAINT(a(WORD).of(ObjectKind.WAREHOUSE)),
  RESOURCE_MONITOR(a(NAME).of(ObjectKind.WAREHOUSE)),
  MAX_CONCURRENCY_LEVEL(number(1, 32).parameter(8).of(ObjectKind.WAREHOUSE)),

  // Others.
  START(a(NUMBER).byDefault(1).of(SEQUENCE)),
  INCREMENT(a(NUMBER).byDefault(1).of(SEQUENCE)),
  ENABLED(a(BOOLEAN).of(ObjectKind.INTEGRATION)),
  COMMENT(a(TEXT).of(ObjectKind.values()).taskDefault().field("Comment"));

  private static final Map<String, Setting> BY_NAME =
      Stream.of(values()).collect(Collectors.toUnmodifiableMap(Setting::name, setting -> setting));

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a declaration once it is made.
  private final SettingSpec spec;

  Setting(SettingSpec spec) {
    this.spec = spec;
  }

  public static Optional<Setting> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** The settings that the statements of a kind take. */
  public static List<Setting> of(ObjectKind kind) {
    return Stream.of(values()).filter(setting -> setting.isFor(kind)).toList();
  }

  /** Those that TASK_DEFAULTS takes. */
  public static List<Setting> taskDefaults() {
    return Stream.of(values()).filter(setting -> setting.spec.isTaskDefault).toList();
  }

  /** Those that SHOW PARAMETERS lists, by name. */
  public static List<Setting> parameters() {
    return Stream.of(values())
        .filter(Setting::isParameter)
        .sorted(comparing(Setting::name))
        .toList();
  }

  public SettingType type() {
    return spec.type;
  }

  /** Empty if it has none. */
  public String defaultValue() {
    return spec.defaultValue;
  }

  public boolean isFor(ObjectKind kind) {
    return spec.kinds.contains(kind);
  }

  public boolean isParameter() {
    return spec.isParameter;
  }

  public boolean isForWholeGraph() {
    return spec.isForWholeGraph;
  }

  public boolean isServerlessOnly() {
    return spec.isServerlessOnly;
  }

  /**
   * Whether a graph's default for this holds for a member, given the names that each of them sets.
   * A member that picks one kind of compute ignores the defaults of the other.
   */
  public boolean reaches(Collection<String> ofMember, Collection<String> ofGraph) {
    boolean isServerless =
        !ofMember.contains("WAREHOUSE")
            && (!ofGraph.contains("WAREHOUSE")
                || ofMember.stream()
                    .flatMap(name -> named(name).stream())
                    .anyMatch(Setting::isServerlessOnly));
    return this == WAREHOUSE ? !isServerless : isServerless || !isServerlessOnly();
  }

  /** The label of its field in the inspector, if it has one. */
  public Optional<String> caption() {
    return Optional.ofNullable(spec.caption);
  }

  /** What its field shows while it is not set. */
  public String whenUnset() {
    return requireNonNullElse(spec.whenUnset, spec.defaultValue);
  }

  /**
   * The one rule of inheritance: the value that holds for an object is its own, or for a parameter
   * that of the nearest container that sets it. Empty if the default holds.
   */
  public <T, V> Optional<V> nearest(
      T object, Function<T, Optional<T>> containerOf, Function<T, Optional<V>> ownValueOf) {
    return ownValueOf
        .apply(object)
        .or(() ->
            containerOf
                .apply(object)
                .filter(_ -> isParameter())
                .flatMap(container -> nearest(container, containerOf, ownValueOf)));
  }

  /** A value in the one form in which it is kept. Fails if the setting cannot take it. */
  public String validated(String value) {
    return SettingValues.validated(this, spec, value);
  }
}
