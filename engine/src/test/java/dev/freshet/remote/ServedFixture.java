package dev.freshet.remote;

import dev.freshet.cli.Outcome;
import dev.freshet.remote.connection.ConnectionsFile;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.connection.DriverJar;
import dev.freshet.server.TestServer;
import dev.freshet.store.user.UserFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A served account that stands for the user's own, and the commands that connect to it. */
public final class ServedFixture implements AutoCloseable {
  public final TestServer server = TestServer.empty();
  public final Connector connector;
  public final Connection admin;
  private final Path home;

  /** The connection "own" has the usual role. */
  public ServedFixture(Path home) throws IOException, SQLException {
    this.home = home;
    connector =
        new Connector(
            new ConnectionsFile(server.writeConnection(home, "own")),
            new DriverJar(UserFolders.under(home)));
    admin = server.connect("MULTI_STATEMENT_COUNT", "0");
  }

  /** Adds a connection that is named after its role. */
  public void connectAs(String role) throws IOException {
    server.writeConnection(home, role, "role = \"" + role + "\"");
  }

  public void run(String script) throws SQLException {
    TestServer.run(admin, script);
  }

  public List<String> rows(String query) throws SQLException {
    return TestServer.rows(admin, query);
  }

  public Outcome freshet(Object... arguments) {
    return answering("", arguments);
  }

  public Outcome answering(String input, Object... arguments) {
    return Outcome.connected(() -> connector, input, arguments);
  }

  @Override
  public void close() throws SQLException {
    server.close();
  }
}
