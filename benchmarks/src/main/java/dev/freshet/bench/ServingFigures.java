package dev.freshet.bench;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.freshet.account.AccountSettings;
import dev.freshet.server.Server;
import dev.freshet.server.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A bound one-row INSERT through Snowflake's JDBC driver, beside a server that does no work. */
public final class ServingFigures {
  private static final int ROUNDS = 20;
  private static final int STATEMENTS = 2000;
  private static final String PASSWORD = ServerSettings.newSecret();

  private ServingFigures() {}

  static void measure(Scoreboard board) {
    List<Double> micros =
        Jvm.run(List.of(), ServingFigures.class).stream().map(Double::valueOf).toList();
    board.heading("A bound one-row INSERT through the JDBC driver, median of the best round");
    board.figure("against freshet serve", micros.getFirst(), "µs");
    board.figure("against a server that answers at once", micros.getLast(), "µs");
    board.atMost("the first, as a multiple of the second", micros.getFirst() / micros.getLast(), 2);
  }

  /**
   * Prints the two times in microseconds. The rounds alternate, so that both meet the same load.
   */
  public static void main(String[] arguments) throws IOException, SQLException {
    try (Server freshet =
            Server.ofEmptyAccount(
                new ServerSettings(0, PASSWORD, 0, bug -> System.err.println(bug)),
                AccountSettings.DEFAULT);
        Connection served = DriverManager.getConnection(freshet.jdbcUrl(), "bench", PASSWORD);
        Statement setUp = served.createStatement()) {
      setUp.execute("CREATE TABLE orders (id INT, note TEXT)");
      setUp.execute("CREATE STREAM changes ON TABLE orders");
      HttpServer parrot = parrotOf(freshet);
      String url =
          freshet
              .jdbcUrl()
              .replace(":" + freshet.port() + "/", ":" + parrot.getAddress().getPort() + "/");
      try (Connection canned = DriverManager.getConnection(url, "bench", PASSWORD)) {
        double ours = Double.MAX_VALUE;
        double theirs = Double.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
          ours = Math.min(ours, medianMicros(served));
          theirs = Math.min(theirs, medianMicros(canned));
        }
        System.out.println(ours + "\n" + theirs);
      } finally {
        parrot.stop(0);
      }
    }
  }

  private static double medianMicros(Connection connection) throws SQLException {
    long[] nanos = new long[STATEMENTS];
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO orders VALUES (?, ?)")) {
      for (int i = 0; i < STATEMENTS; i++) {
        long start = System.nanoTime();
        insert.setInt(1, i);
        insert.setString(2, "order " + i);
        if (insert.executeUpdate() != 1) {
          throw new IllegalStateException("The row was not inserted.");
        }
        nanos[i] = System.nanoTime() - start;
      }
    }
    Arrays.sort(nanos);
    return nanos[STATEMENTS / 2] / 1000.0;
  }

  /** A server that repeats, for each path, the bytes of Freshet's first reply there. */
  private static HttpServer parrotOf(Server freshet) throws IOException {
    Map<String, byte[]> replies = new ConcurrentHashMap<>();
    HttpServer parrot =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Server.HOST), 0), 0);
    parrot.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] request = exchange.getRequestBody().readAllBytes();
            byte[] reply =
                replies.computeIfAbsent(
                    exchange.getRequestURI().getPath(), _ -> forward(exchange, request, freshet));
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
          }
        });
    parrot.start();
    return parrot;
  }

  private static byte[] forward(HttpExchange exchange, byte[] body, Server freshet) {
    var request =
        HttpRequest.newBuilder(
                URI.create(
                    "http://" + Server.HOST + ":" + freshet.port() + exchange.getRequestURI()))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    for (String header : List.of("Authorization", "Content-Encoding")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(header, List.of())
          .forEach(value -> request.header(header, value));
    }
    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      return client
          .sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
          .join()
          .body();
    }
  }
}
