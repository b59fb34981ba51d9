package dev.freshet.designer;

import static javafx.scene.input.KeyCode.ESCAPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.store.RunStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The window as a server, with Snowflake's own driver as its client. */
class ServingTest {
  @RegisterExtension final Driver app = new Driver();

  private void openSheet() throws IOException {
    app.open(
        """
        CREATE TABLE orders (id INT);
        CREATE TABLE archive (id INT);
        CREATE STREAM changes ON TABLE orders;
        CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS INSERT INTO archive SELECT id FROM changes;
        """);
    Files.writeString(
        Files.createDirectories(app.folder().resolve("scenarios")).resolve("default.yaml"),
        "duration: 10m\n");
    app.open(app.folder()).command("Serve to clients");
  }

  private Connection serve() throws SQLException {
    assertThat(System.getenv("SNOWFLAKE_DISABLE_PLATFORM_DETECTION")).isEqualTo("true");
    app.fill("#serve-port", "0");
    app.await(() -> app.shows("#serve-url"));
    return DriverManager.getConnection(
        app.text("#serve-url"), "tester", app.text("#serve-password"));
  }

  private void awaitStatus(String card, String status) {
    app.await(() ->
        app.card(card).lookupAll(".label").stream()
            .anyMatch(label -> ((Label) label).getText().equals(status)));
  }

  @Test
  void theCanvasAndTheTimelineFollowAClientAndTheRunIsKept() throws Exception {
    openSheet();
    try (Connection connection = serve();
        Statement client = connection.createStatement()) {
      app.press(ESCAPE);
      client.execute("INSERT INTO orders VALUES (1), (2), (3)");
      awaitStatus("changes", "3 pending");

      app.click("#serving-status").click("#advance-hour");
      awaitStatus("archive", "3 rows");
      app.await(() -> app.text("#run-moment").contains("01:00:00"));
      assertThat(RunStore.in(app.folder()).list()).isEmpty();
    }
    app.click("#serve-toggle");
    app.await(() -> app.notice().equals("What was served is stored as run 1."));

    RunStore store = RunStore.in(app.folder());
    assertThat(store.timeline(store.get(1)).history().taskRuns()).hasSize(60);
    assertThat(app.shows("#serving-status")).isFalse();
  }

  @Test
  void aPortThatIsTakenIsRefusedAndClosingTheWorkspaceStoresTheRun() throws Exception {
    openSheet();
    try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      app.fill("#serve-port", String.valueOf(taken.getLocalPort()));
      app.await(() -> app.shows("#serve-problem"));
      assertThat(app.text("#serve-problem")).startsWith("Cannot listen on port");
    }
    serve().close();
    Path served = app.folder();
    app.press(ESCAPE).open(served);

    assertThat(RunStore.in(served).list()).hasSize(1);
  }
}
