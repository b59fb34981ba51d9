package dev.freshet.cli;

import static dev.freshet.server.TestServer.rows;
import static dev.freshet.server.TestServer.run;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.output.ExitStatus;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.server.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ServeCommandTest {
  private static final int CLIENTS = 8;
  private static final int ROWS_OF_EACH = 12_500;
  private static final int BATCH = 100;

  @Test
  @Tag("slow")
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A process cannot be asked to end there.")
  void eightClientsFeedARunningPipelineAndEachRowArrivesOnce(@TempDir Path scratch)
      throws Exception {
    Path workspace = scratch.resolve("shop");
    Workspace.create(
        workspace,
        Snapshot.of(
            Map.of(
                "freshet.yaml",
                "name: Shop\n",
                "scenarios/default.yaml",
                "duration: 1h\n",
                "pipeline/main.sql",
                """
                CREATE TABLE orders (id INT, note TEXT);
                CREATE TABLE archive (id INT, note TEXT);
                CREATE STREAM new_orders ON TABLE orders;
                CREATE TASK keep SCHEDULE = '10 SECONDS' AS INSERT INTO archive SELECT id, note FROM new_orders;
                """)));
    try (Program server =
            Program.startWith(
                "-Xmx512m",
                scratch,
                Main.class,
                "serve",
                workspace,
                "--port",
                0,
                "--speed",
                100,
                "--format",
                "json");
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
      JsonNode address = JsonMapper.shared().readTree(server.nextLine());
      List<Callable<Integer>> clients =
          IntStream.range(0, CLIENTS)
              .<Callable<Integer>>mapToObj(client -> () -> insert(address, client))
              .toList();
      for (Future<Integer> client : threads.invokeAll(clients)) {
        assertThat(client.get()).isEqualTo(ROWS_OF_EACH);
      }
      try (Connection connection = connect(address)) {
        assertThat(rows(connection, "SELECT COUNT(*) > 0 FROM archive")).containsExactly("TRUE");
        run(connection, "CALL SYSTEM$WAIT(5, 'MINUTES')");
        assertThat(
                rows(
                    connection,
                    "SELECT COUNT(*), COUNT(DISTINCT id), COUNT_IF(note = 'order ' || id) FROM"
                        + " archive"))
            .containsExactly("100000|100000|100000");
      }
      assertThat(server.interrupt()).contains("What was served is stored as run 1.");
    }

    Path count = Files.writeString(scratch.resolve("count.sql"), "SELECT COUNT(*) FROM archive;");
    assertThat(Outcome.of("sql", count, "--workspace", workspace).out()).contains("100000");
    assertThat(Outcome.of("runs", workspace).out()).contains("inconclusive");
  }

  /** Half of the clients use transactions. */
  private static int insert(JsonNode address, int client) throws SQLException {
    int inserted = 0;
    try (Connection connection = connect(address);
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO orders VALUES (?, ?)")) {
      connection.setAutoCommit(client % 2 == 0);
      for (int row = 1; row <= ROWS_OF_EACH; row++) {
        int id = client * ROWS_OF_EACH + row;
        insert.setInt(1, id);
        insert.setString(2, "order " + id);
        insert.addBatch();
        if (row % BATCH == 0) {
          inserted += IntStream.of(insert.executeBatch()).sum();
          if (!connection.getAutoCommit()) {
            connection.commit();
          }
        }
      }
    }
    return inserted;
  }

  private static Connection connect(JsonNode address) throws SQLException {
    String password =
        requireNonNullElse(
            address.path("password").asString(null),
            String.valueOf(System.getenv("FRESHET_PASSWORD")));
    return DriverManager.getConnection(address.path("jdbc").asString(), "tester", password);
  }

  @Test
  @Tag("slow")
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It sets a variable with env.")
  void theDriverReadsTheEntryForConnectionsToml(@TempDir Path home) throws Exception {
    try (TestServer server = TestServer.empty()) {
      server.writeConnection(home, "freshet", "role = \"sysadmin\"");
      try (Program client =
          Program.startUnder(List.of("env", "SNOWFLAKE_HOME=" + home), home, ByName.class)) {
        assertThat(client.finish().out()).contains("[SYSADMIN]");
      }
    }
  }

  /** A client that knows only the name of its connection. */
  static final class ByName {
    private ByName() {}

    public static void main(String[] arguments) throws SQLException {
      try (Connection connection =
          DriverManager.getConnection("jdbc:snowflake:auto?connectionName=freshet")) {
        System.out.println(rows(connection, "SELECT CURRENT_ROLE()"));
      }
    }
  }

  @Test
  void whatCannotBeServedIsRefused(@TempDir Path folder) throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      assertThat(Outcome.of("serve", "--port", taken.getLocalPort()).err())
          .contains("Cannot listen on port");
    }
    assertThat(Outcome.of("serve", "--port", 70_000).err()).contains("port must be");
    assertThat(Outcome.of("serve", "--speed", "NaN").err()).contains("speed must be");
    assertThat(Outcome.of("serve", "--scenario", "night").err()).contains("name its folder");

    Workspace.create(
        folder,
        Snapshot.of(
            Map.of(
                "freshet.yaml",
                "name: Broken\n",
                "pipeline/main.sql",
                "CREATE VIEW v AS SELECT nothing;")));
    assertThat(Outcome.of("serve", folder, "--port", 0).status())
        .isEqualTo(ExitStatus.PIPELINE_AT_FAULT);
  }
}
