package dev.freshet.remote.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.remote.ServedFixture;
import dev.freshet.store.user.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorTest {
  @TempDir Path scratch;

  private Connector with(String toml) throws IOException {
    Path file = Files.writeString(scratch.resolve("connections.toml"), toml);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    return new Connector(new ConnectionsFile(file), new DriverJar(UserFolders.under(scratch)));
  }

  @Test
  void probesAndTelemetryAreOffWhateverTheFileSays() throws IOException {
    Properties given =
        with("\uFEFF[a]\r\n"
                + "username = 'me'\r\n"
                + "port = 8765\r\n"
                + "DISABLEPLATFORMDETECTION = false\r\n"
                + "client_telemetry_enabled = true\r\n")
            .file()
            .entry("a");

    Map<String, Object> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Connector.settingsOf(given)
        .forEach((key, value) -> assertThat(settings.put((String) key, value)).isNull());

    assertThat(settings)
        .containsEntry("disablePlatformDetection", "true")
        .containsEntry("CLIENT_TELEMETRY_ENABLED", "false")
        .containsEntry("user", "me")
        .containsEntry("ssl", "on");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [other]                                | has no connection 'a'. It has other.
          [a];password = hunter2                 | connections.toml:2: This is not valid TOML
          [a];password = 'hunter2'               | needs an account
          [a];host = 'x/?password=hunter2'       | needs an account
          """)
  void aBadFileIsExplainedAndNeverQuoted(String toml, String message) throws IOException {
    Connector connector = with(toml.replace(';', '\n'));

    assertThatThrownBy(() -> connector.open("a"))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [a];ACCOUNT = 'x';Host = 'localhost';PORT = 8765      | localhost:8765
          [a];host = 'localhost';protocol = 'HTTP'              | localhost:80
          [b];[connections.a];account = 'org-x'                 | org-x.snowflakecomputing.com:443
          [a];account = 'xy1';region = 'eu-central-1'           | xy1.eu-central-1.snowflakecomputing.com:443
          [a];account = 'xy1.eu-west-1.snowflakecomputing.com'  | xy1.eu-west-1.snowflakecomputing.com:443
          """)
  void anEntryNamesItsAddressInManyWays(String toml, String address) throws IOException {
    Connector connector = with(toml.replace(';', '\n'));

    assertThat(connector.urlOf("a", connector.file().entry("a")))
        .isEqualTo("jdbc:snowflake://" + address + "/");
  }

  @Test
  void theConnectionsOfSnowflakesCliAreFoundWithTheirVariables() throws IOException {
    Path config =
        Files.createDirectories(scratch.resolve(".config/snowflake")).resolve("config.toml");
    Files.move(
        with("""
        default_connection_name = "prod"
        [cli.logs]
        level = "info"
        [connections.prod]
        private_key_path = "~/key.p8"
        autocommit = false
        session_parameters = { QUERY_TAG = "deploy" }
        [connections.prod_eu]
        """)
            .file()
            .path(),
        config);
    var file =
        ConnectionsFile.of(
            scratch,
            Map.of(
                "SNOWFLAKE_CONNECTIONS_PROD_PASSWORD",
                "hunter2",
                "SNOWFLAKE_CONNECTIONS_PROD_EU_ROLE",
                "other"));

    assertThat(file.names()).containsExactly("prod", "prod_eu");
    assertThat(file.toString()).doesNotContain("hunter2");
    assertThat(Connector.settingsOf(file.entry("prod")))
        .containsEntry("password", "hunter2")
        .containsEntry("query_tag", "deploy")
        .containsEntry("autocommit", "true")
        .containsEntry(
            "private_key_file", Path.of(System.getProperty("user.home"), "key.p8").toString())
        .doesNotContainValue("other");
  }

  @Test
  void aFileThatOthersCanChangeIsRefused() throws IOException {
    Connector connector = with("[a]");
    Files.setPosixFilePermissions(
        connector.file().path(), PosixFilePermissions.fromString("rw-rw-rw-"));

    assertThatThrownBy(() -> connector.open("a")).hasMessageContaining("chmod 600");
  }

  @Test
  @Tag("slow")
  void theDriverThatTheUserNamesIsLoadedApartAndConnects() throws Exception {
    Path jar =
        Path.of(
            Class.forName("net.snowflake.client.api.driver.SnowflakeDriver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    try (var account = new ServedFixture(scratch)) {
      assertThat(account.freshet("driver", scratch.resolve("connections.toml")).err())
          .contains("is not Snowflake's JDBC driver");
      assertThat(account.freshet("driver", jar).status()).isZero();

      assertThat(account.connector.driver().driver().getClass().getClassLoader())
          .isNotSameAs(getClass().getClassLoader());
      try (AccountSession live = account.connector.open("own")) {
        assertThat(live.identity().role()).isEqualTo("ACCOUNTADMIN");
      }
    }
  }
}
