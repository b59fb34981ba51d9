package dev.freshet.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** The manual's example. {@code ./dev clients} runs it, with {@code freshet} on the path. */
class OrdersExample {
  @Test
  void anOrderReachesItsMirror() throws Exception {
    var serve = new ProcessBuilder("freshet", "serve", System.getenv("WORKSPACE"), "--port", "0");
    serve.command().add("--format=json");
    serve.environment().put("FRESHET_PASSWORD", "secret");
    Process server = serve.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      String url =
          new JsonMapper().readTree(server.inputReader().readLine()).get("jdbc").asString();
      try (Connection snowflake = DriverManager.getConnection(url, "me", "secret");
          Statement sql = snowflake.createStatement()) {
        sql.execute("INSERT INTO raw.orders (id, amount) VALUES (-1, 25)");
        sql.execute("CALL SYSTEM$WAIT(2, 'MINUTES')");

        ResultSet order = sql.executeQuery("SELECT amount FROM sales.orders_now WHERE id = -1");
        assertTrue(order.next());
        assertEquals(25, order.getDouble(1));
      }
    } finally {
      server.destroy();
      server.waitFor();
    }
  }
}
