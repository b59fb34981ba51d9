package dev.freshet.server.wire;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a driver is told about its session with each result. */
public record SessionStatus(
    NameContext names, @Nullable String warehouse, ZoneId zone, Map<String, String> parameters) {
  private static final List<Setting> READ_BY_DRIVERS =
      List.of(
          Setting.AUTOCOMMIT,
          Setting.TIMEZONE,
          Setting.DATE_OUTPUT_FORMAT,
          Setting.TIME_OUTPUT_FORMAT,
          Setting.TIMESTAMP_OUTPUT_FORMAT,
          Setting.TIMESTAMP_NTZ_OUTPUT_FORMAT,
          Setting.TIMESTAMP_LTZ_OUTPUT_FORMAT,
          Setting.TIMESTAMP_TZ_OUTPUT_FORMAT,
          Setting.BINARY_OUTPUT_FORMAT);

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "CLIENT_PREFETCH_THREADS",
          "4",
          "CLIENT_SESSION_KEEP_ALIVE",
          "false",
          "CLIENT_HONOR_CLIENT_TZ_FOR_TIMESTAMP_NTZ",
          "true",
          "CLIENT_TIMESTAMP_TYPE_MAPPING",
          "TIMESTAMP_LTZ");

  /** These turn off what the server does not offer, whatever the client asks for. */
  private static final Map<String, String> FIXED =
      Map.of(
          "CLIENT_TELEMETRY_ENABLED",
          "false",
          "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED",
          "false",
          "CLIENT_STAGE_ARRAY_BINDING_THRESHOLD",
          "0",
          "PYTHON_SNOWPARK_USE_SCOPED_TEMP_OBJECTS",
          "false");

  public static SessionStatus of(Session session) {
    Map<String, String> parameters = new LinkedHashMap<>(new TreeMap<>(DEFAULTS));
    session
        .state()
        .parameters()
        .forEach((name, value) -> {
          if (name.startsWith("CLIENT_") || name.startsWith("JDBC_")) {
            parameters.put(name, value);
          }
        });
    READ_BY_DRIVERS.forEach(
        setting -> parameters.put(setting.name(), session.state().parameter(setting)));
    parameters.putAll(FIXED);
    return new SessionStatus(
        session.context(),
        session.state().warehouse(),
        session.zone(),
        Interned.MAPS.intern(parameters));
  }

  /** Thousands of replies are kept, nearly all with the same parameters. */
  private static final class Interned {
    static final Interner<Map<String, String>> MAPS = Interners.newWeakInterner();
  }
}
