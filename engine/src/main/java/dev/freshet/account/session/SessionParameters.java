package dev.freshet.account.session;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Conventions;
import dev.freshet.value.DateTimeFormat;
import dev.freshet.value.Encoding;
import dev.freshet.value.SqlType.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Which of Snowflake's session parameters Freshet simulates, and what the formats among them mean.
 */
public final class SessionParameters {
  private static final Set<String> SIMULATED =
      Set.of(
          "AUTOCOMMIT",
          "ERROR_ON_NONDETERMINISTIC_MERGE",
          "ERROR_ON_NONDETERMINISTIC_UPDATE",
          "LOCK_TIMEOUT",
          "OPT_OUT_ERROR_LOGGING",
          "STATEMENT_QUEUED_TIMEOUT_IN_SECONDS",
          "STATEMENT_TIMEOUT_IN_SECONDS",
          "TIMEZONE",
          "TRANSACTION_ABORT_ON_ERROR");

  /** These are simulated too, as the session's {@link Conventions}. */
  private static final Set<String> OF_CONVENTIONS =
      Setting.parameters().stream()
          .map(Setting::name)
          .filter(name ->
              name.matches("\\w+_FORMAT|WEEK_\\w+|TWO_DIGIT_CENTURY_START|TIMESTAMP_TYPE_MAPPING"))
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern HARMLESS =
      Pattern.compile(
          "(CLIENT|JDBC|ODBC|PYTHON|ENABLE|S3)_\\w+|QUERY_TAG|USE_CACHED_RESULT|ABORT_DETACHED_QUERY|JSON_INDENT|MULTI_STATEMENT_COUNT"
              + "|(LOG|TRACE|METRIC|LOG_EVENT)_LEVEL|NOORDER_SEQUENCE_AS_DEFAULT|TRANSACTION_DEFAULT_ISOLATION_LEVEL|GEO\\w+_FORMAT"
              + "|SIMULATED_DATA_SHARING_CONSUMER|UNSUPPORTED_DDL_ACTION|AUTOCOMMIT_API_SUPPORTED|AUTO_EVENT_LOGGING");

  /** These would change results, so only their defaults are accepted. */
  private static final Map<String, String> FIXED =
      Map.of(
          "DEFAULT_NULL_ORDERING", "LAST",
          "QUOTED_IDENTIFIERS_IGNORE_CASE", "FALSE",
          "ROWS_PER_RESULTSET", "0",
          "SEARCH_PATH", "$current, $public",
          "STRICT_JSON_OUTPUT", "FALSE",
          "TIMESTAMP_DAY_IS_ALWAYS_24H", "FALSE");

  private SessionParameters() {}

  public static boolean isKnown(String name) {
    return SIMULATED.contains(name)
        || OF_CONVENTIONS.contains(name)
        || FIXED.containsKey(name)
        || HARMLESS.matcher(name).matches();
  }

  /** Refuses a setting under which Snowflake's results would differ from Freshet's. */
  public static void requireSimulated(String name, String value) {
    if (!FIXED.getOrDefault(name, value).equalsIgnoreCase(value)) {
      throw SqlException.unsupported(name + " = '" + value + "'");
    }
  }

  /** Whether some settings hold one that {@link #conventions} reads. */
  static boolean touchConventions(Map<String, String> settings) {
    for (String name : settings.keySet()) {
      if (OF_CONVENTIONS.contains(name)) {
        return true;
      }
    }
    return false;
  }

  static Conventions conventions(Function<Setting, String> values) {
    Map<Kind, DateTimeFormat> inputs = new EnumMap<>(Kind.class);
    Map<Kind, DateTimeFormat> outputs = new EnumMap<>(Kind.class);
    for (Kind kind :
        List.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP_NTZ, Kind.TIMESTAMP_LTZ, Kind.TIMESTAMP_TZ)) {
      String family = kind.name().replaceFirst("_.*", "");
      String input = values.apply(Setting.valueOf(family + "_INPUT_FORMAT"));
      if (!input.equalsIgnoreCase("AUTO") && !input.isEmpty()) {
        inputs.put(kind, DateTimeFormat.of(input));
      }
      String output = outputFormat(kind, family, values);
      if (!output.equalsIgnoreCase("AUTO")
          && !output.isEmpty()
          && !output.equals(outputFormat(kind, family, Setting::defaultValue))) {
        outputs.put(kind, DateTimeFormat.of(output));
      }
    }
    var conventions =
        new Conventions(
            Integer.parseInt(values.apply(Setting.WEEK_START)),
            values.apply(Setting.WEEK_OF_YEAR_POLICY).equals("1"),
            Integer.parseInt(values.apply(Setting.TWO_DIGIT_CENTURY_START)),
            Kind.valueOf(values.apply(Setting.TIMESTAMP_TYPE_MAPPING).toUpperCase(Locale.ROOT)),
            inputs,
            outputs,
            Encoding.named(values.apply(Setting.BINARY_INPUT_FORMAT)),
            Encoding.named(values.apply(Setting.BINARY_OUTPUT_FORMAT)));
    return conventions.equals(Conventions.DEFAULT) ? Conventions.DEFAULT : conventions;
  }

  /** A kind of timestamp whose own format is empty has that of all timestamps. */
  private static String outputFormat(Kind kind, String family, Function<Setting, String> values) {
    String own = values.apply(Setting.valueOf(kind + "_OUTPUT_FORMAT"));
    return own.isEmpty() ? values.apply(Setting.valueOf(family + "_OUTPUT_FORMAT")) : own;
  }
}
