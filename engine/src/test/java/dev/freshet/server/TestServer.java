package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.AccountSettings;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A server on a free port, and Snowflake's own JDBC driver to talk to it. */
public final class TestServer implements AutoCloseable {
  public static final String PASSWORD = "a password";

  private final List<Throwable> bugs = new CopyOnWriteArrayList<>();
  private final List<Connection> connections = new CopyOnWriteArrayList<>();
  private final Server server;

  private TestServer(UnaryOperator<ServerSettings> change, Function<ServerSettings, Server> start) {
    assertThat(System.getenv("SNOWFLAKE_DISABLE_PLATFORM_DETECTION"))
        .as("SNOWFLAKE_DISABLE_PLATFORM_DETECTION, without which the driver probes cloud addresses")
        .isEqualTo("true");
    server = start.apply(change.apply(new ServerSettings(0, PASSWORD, 0, bugs::add)));
  }

  public static TestServer empty() {
    return empty(settings -> settings);
  }

  public static TestServer empty(UnaryOperator<ServerSettings> change) {
    return new TestServer(
        change, settings -> Server.ofEmptyAccount(settings, AccountSettings.DEFAULT));
  }

  /** Serves a workspace under one of its scenarios. */
  public static TestServer of(Path workspace, String scenario) {
    Design design = Design.of(Workspace.read(workspace), null, workspace);
    return new TestServer(
        settings -> settings,
        settings ->
            Server.of(
                settings,
                new Simulation(design, ScenarioFile.of(design, scenario)),
                RunStore.in(workspace)));
  }

  public Server server() {
    return server;
  }

  /**
   * A connection that is closed with the server. Its properties come as names and values in turn.
   */
  public Connection connect(String... more) throws SQLException {
    var properties = new Properties();
    properties.put("user", "tester");
    properties.put("password", PASSWORD);
    for (int i = 0; i < more.length; i += 2) {
      properties.put(more[i], more[i + 1]);
    }
    connections.add(DriverManager.getConnection(server.jdbcUrl(), properties));
    return connections.getLast();
  }

  /** Runs a script in a session of its own. */
  public void run(String script) throws SQLException {
    try (Connection connection = connect("MULTI_STATEMENT_COUNT", "0")) {
      run(connection, script);
    }
  }

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row's values as text, joined by a bar. */
  public static List<String> rows(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(query));
    }
  }

  /** The same for a result, of all its columns unless some are named. */
  public static List<String> rows(ResultSet result, String... columns) throws SQLException {
    try (result) {
      List<String> rows = new ArrayList<>();
      int width = columns.length > 0 ? columns.length : result.getMetaData().getColumnCount();
      while (result.next()) {
        var row = new StringJoiner("|");
        for (int i = 0; i < width; i++) {
          row.add(columns.length > 0 ? result.getString(columns[i]) : result.getString(i + 1));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /**
   * Adds an entry to the connections.toml in a folder, with any more lines, and gives that file.
   */
  public Path writeConnection(Path folder, String name, String... more) throws IOException {
    Path file = Files.createDirectories(folder).resolve("connections.toml");
    Files.writeString(
        file,
        server.connectionEntry(name) + String.join("\n", more) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
    return file;
  }

  @Override
  public void close() throws SQLException {
    try (server) {
      for (Connection connection : connections) {
        connection.close();
      }
    }
    assertThat(bugs).isEmpty();
  }
}
