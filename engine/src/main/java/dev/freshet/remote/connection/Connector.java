package dev.freshet.remote.connection;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.diagnostic.Words;
import dev.freshet.store.user.UserFolders;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Opens the connections of a connections.toml, with the driver's probes and telemetry off. */
public record Connector(ConnectionsFile file, DriverJar driver) {
  private static final Map<String, String> ALWAYS =
      Map.of(
          "disablePlatformDetection", "true",
          // Or else the last rows that a deployment writes would be rolled back as it ends.
          "AUTOCOMMIT", "true",
          "CLIENT_TELEMETRY_ENABLED", "false",
          "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false",
          // Arrow would need Java's internals to be opened.
          "JDBC_QUERY_RESULT_FORMAT", "JSON");

  /** The driver would otherwise keep tokens on disk, and retry for five minutes without a word. */
  private static final Map<String, String> UNLESS_GIVEN =
      Map.of(
          "clientStoreTemporaryCredential",
          "false",
          "clientRequestMfaToken",
          "false",
          "maxHttpRetries",
          "3",
          "loginTimeout",
          "60");

  /** What Snowflake's other clients call some of the driver's keys. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "username", "user",
          "private_key_path", "private_key_file",
          "private_key_passphrase", "private_key_pwd",
          "private_key_file_pwd", "private_key_pwd",
          "disable_ocsp_checks", "disableOCSPChecks",
          "login_timeout", "loginTimeout");

  /** The driver would print each retry and each error, which Freshet reports in its own words. */
  private static final Logger DRIVER_LOG = Logger.getLogger("net.snowflake");

  public static Connector usual() {
    return new Connector(ConnectionsFile.usual(), new DriverJar(UserFolders.usual()));
  }

  /** Throws an {@link InputException} that says why, if it cannot. */
  public AccountSession open(String name) {
    DRIVER_LOG.setLevel(Level.OFF);
    Properties given = file.entry(name);
    String url = urlOf(name, given);
    try {
      Connection connection = requireNonNull(driver.driver().connect(url, settingsOf(given)));
      return new AccountSession(name, connection);
    } catch (SQLException e) {
      throw new InputException(
          "Cannot connect to "
              + name
              + ": "
              + Words.sentence(String.valueOf(new AccountError(e).getMessage()))
              + " Check its entry in "
              + file.path()
              + ".",
          e);
    }
  }

  static Properties settingsOf(Properties given) {
    // The driver takes its keys in any letter case.
    Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    settings.putAll(UNLESS_GIVEN);
    given
        .stringPropertyNames()
        .forEach(key -> settings.put(OTHER_NAMES.getOrDefault(key, key), given.getProperty(key)));
    settings.computeIfPresent("private_key_file", (_, path) -> fileAt(path).toString());
    Optional.ofNullable(settings.remove("token_file_path"))
        .ifPresent(
            path -> settings.putIfAbsent("token", TextFile.read(fileAt(path)).text().strip()));
    settings.put("ssl", isPlainHttp(given) ? "off" : "on");
    List.of("host", "port", "protocol", "region").forEach(settings::remove);
    settings.putAll(ALWAYS);
    var properties = new Properties();
    properties.putAll(settings);
    return properties;
  }

  private static Path fileAt(String path) {
    return ConnectionsFile.expanded(path, Path.of(System.getProperty("user.home")));
  }

  private static boolean isPlainHttp(Properties given) {
    return "http".equalsIgnoreCase(given.getProperty("protocol"));
  }

  /** A locator without its region would name an account of someone else's. */
  private static String hostOfAccount(Properties given) {
    String account =
        given.getProperty("account", "").replaceFirst("(?i)\\.snowflakecomputing\\.com$", "");
    String region = given.getProperty("region", "");
    return account
        + (region.isEmpty() || region.equals("us-west-2") || account.contains(".")
            ? ""
            : "." + region)
        + ".snowflakecomputing.com";
  }

  String urlOf(String name, Properties given) {
    String host = given.getProperty("host", hostOfAccount(given));
    String port = given.getProperty("port", isPlainHttp(given) ? "80" : "443");
    if (!host.matches("[\\w-]+(\\.[\\w-]+)*") || !port.matches("\\d{1,5}")) {
      throw new InputException(
          file.path()
              + ": The connection "
              + name
              + " needs an account, such as \"myorg-myaccount\", or else a host with no https://"
              + " and a port that is a number.");
    }
    return "jdbc:snowflake://" + host + ":" + port + "/";
  }
}
