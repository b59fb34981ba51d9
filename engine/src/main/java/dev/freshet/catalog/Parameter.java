package dev.freshet.catalog;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Timestamps;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The Snowflake parameters that change what a simulation does. */
public enum Parameter {
  AUTOCOMMIT(true),
  BINARY_INPUT_FORMAT("HEX"),
  BINARY_OUTPUT_FORMAT("HEX"),
  DATA_RETENTION_TIME_IN_DAYS(1, 0, 90),
  DATE_INPUT_FORMAT("AUTO"),
  DATE_OUTPUT_FORMAT("YYYY-MM-DD"),
  ERROR_ON_NONDETERMINISTIC_MERGE(true),
  ERROR_ON_NONDETERMINISTIC_UPDATE(false),
  LOCK_TIMEOUT(43_200, 0, Integer.MAX_VALUE),
  MAX_CONCURRENCY_LEVEL(8, 1, 32),
  MAX_DATA_EXTENSION_TIME_IN_DAYS(14, 0, 90),
  ROW_TIMESTAMP_DEFAULT(false),
  SERVERLESS_TASK_MAX_STATEMENT_SIZE("XXLARGE"),
  SERVERLESS_TASK_MIN_STATEMENT_SIZE("XSMALL"),
  STATEMENT_QUEUED_TIMEOUT_IN_SECONDS(0, 0, Integer.MAX_VALUE),
  STATEMENT_TIMEOUT_IN_SECONDS(172_800, 0, 604_800),
  SUSPEND_ALERT_AFTER_NUM_FAILURES(0, 0, Integer.MAX_VALUE),
  SUSPEND_TASK_AFTER_NUM_FAILURES(10, 0, Integer.MAX_VALUE),
  TASK_AUTO_RETRY_ATTEMPTS(0, 0, 30),
  TIMESTAMP_INPUT_FORMAT("AUTO"),
  TIMESTAMP_LTZ_OUTPUT_FORMAT(""),
  TIMESTAMP_NTZ_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3"),
  TIMESTAMP_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM"),
  TIMESTAMP_TYPE_MAPPING("TIMESTAMP_NTZ"),
  TIMESTAMP_TZ_OUTPUT_FORMAT(""),
  TIMEZONE("UTC"),
  TIME_INPUT_FORMAT("AUTO"),
  TIME_OUTPUT_FORMAT("HH24:MI:SS"),
  TRANSACTION_ABORT_ON_ERROR(false),
  TWO_DIGIT_CENTURY_START(1970, 1900, 2100),
  USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE("MEDIUM"),
  USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS(30, 10, 604_800),
  USER_TASK_TIMEOUT_MS(3_600_000, 0, 604_800_000),
  WEEK_OF_YEAR_POLICY(0, 0, 1),
  WEEK_START(0, 0, 7);

  /** What a parameter holds, as SHOW PARAMETERS names it. */
  public enum Type {
    BOOLEAN,
    NUMBER,
    STRING
  }

  private final Type type;
  private final String defaultValue;
  private final long least;
  private final long most;

  Parameter(boolean defaultValue) {
    this(Type.BOOLEAN, String.valueOf(defaultValue), 0, 0);
  }

  Parameter(long defaultValue, long least, long most) {
    this(Type.NUMBER, String.valueOf(defaultValue), least, most);
  }

  Parameter(String defaultValue) {
    this(Type.STRING, defaultValue, 0, 0);
  }

  Parameter(Type type, String defaultValue, long least, long most) {
    this.type = type;
    this.defaultValue = defaultValue;
    this.least = least;
    this.most = most;
  }

  public static Optional<Parameter> named(String name) {
    return Arrays.stream(values()).filter(parameter -> parameter.name().equals(name)).findFirst();
  }

  public Type type() {
    return type;
  }

  public String defaultValue() {
    return defaultValue;
  }

  /** A value in the one form in which it is kept. Fails if the parameter cannot take it. */
  public String validated(String value) {
    return switch (type) {
      case BOOLEAN -> {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
          throw invalid(value, "Use TRUE or FALSE.");
        }
        yield value.toLowerCase(Locale.ROOT);
      }
      case NUMBER -> {
        if (!value.matches("\\d{1,18}")
            || Long.parseLong(value) < least
            || Long.parseLong(value) > most) {
          throw invalid(value, "Use a whole number from " + least + " to " + most + ".");
        }
        yield String.valueOf(Long.parseLong(value));
      }
      case STRING -> text(value);
    };
  }

  private String text(String value) {
    return switch (this) {
      case TIMEZONE -> zone(value);
      case SERVERLESS_TASK_MAX_STATEMENT_SIZE,
          SERVERLESS_TASK_MIN_STATEMENT_SIZE,
          USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE ->
          WarehouseSize.parse(value).name();
      case TIMESTAMP_TYPE_MAPPING -> oneOf(value, "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ");
      case BINARY_INPUT_FORMAT -> oneOf(value, "HEX", "BASE64", "UTF8", "UTF-8");
      case BINARY_OUTPUT_FORMAT -> oneOf(value, "HEX", "BASE64");
      default -> value;
    };
  }

  private String oneOf(String value, String... choices) {
    return Arrays.stream(choices)
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> invalid(value, "Use " + String.join(" or ", choices) + "."));
  }

  private String zone(String value) {
    if (Timestamps.zone(value).isEmpty()) {
      throw invalid(value, "Use an IANA name in its own letter case, such as 'Europe/Oslo'.");
    }
    return value;
  }

  private SqlException invalid(String value, String hint) {
    return ErrorCode.INVALID_VALUE
        .error("invalid value [" + value + "] for parameter '" + this + "'")
        .withHint(hint);
  }
}
