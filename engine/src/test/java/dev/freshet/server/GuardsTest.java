package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests that no driver would send, written byte by byte to a server of the test's own. */
class GuardsTest {
  private static final String LOGIN = "/session/v1/login-request";
  private static final String QUERY = "/queries/v1/query-request";
  private static final String CREDENTIALS =
      "{\"data\": {\"PASSWORD\": \"" + TestServer.PASSWORD + "\"}}";
  private static final String LOCAL = "Host: 127.0.0.1";

  private final TestServer server = TestServer.empty();

  private record Answer(int status, JsonNode body) {
    String firstCell() {
      return body.at("/data/rowset/0/0").asString();
    }
  }

  @AfterEach
  void stop() throws SQLException {
    server.close();
  }

  private Answer post(String path, byte[] body, String... headers) throws IOException {
    try (var socket = new Socket(Server.HOST, server.server().port())) {
      String head = String.join("\r\n", headers);
      String length = head.contains("Content-Length") ? "" : "\r\nContent-Length: " + body.length;
      socket
          .getOutputStream()
          .write(
              bytes(
                  "POST "
                      + path
                      + " HTTP/1.1\r\nConnection: close\r\n"
                      + head
                      + length
                      + "\r\n\r\n"));
      socket.getOutputStream().write(body);
      socket.shutdownOutput();
      String[] reply =
          new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
              .split("\r\n\r\n", 2);
      return new Answer(
          Integer.parseInt(reply[0].substring(9, 12)), JsonMapper.shared().readTree(reply[1]));
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private String logIn() throws IOException {
    return "Authorization: Snowflake Token=\""
        + post(LOGIN, bytes(CREDENTIALS), LOCAL).body().at("/data/token").asString()
        + "\"";
  }

  private Answer query(String session, String sql) throws IOException {
    return post(
        QUERY, JsonMapper.shared().writeValueAsBytes(Map.of("sqlText", sql)), LOCAL, session);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: example.test",
        "Host: 127.0.0.1.example.test",
        "Accept: */*",
        LOCAL + "\r\nOrigin: null",
        LOCAL + "\r\nSec-Fetch-Site: cross-site"
      })
  void browsersAndForeignHostsAreTurnedAwayEvenWithThePassword(String headers) throws IOException {
    assertThat(post(LOGIN, bytes(CREDENTIALS), headers).status()).isEqualTo(403);
  }

  @Test
  void nothingRunsWithoutALiveSession() throws IOException {
    String session = logIn();
    post("/session?delete=true", bytes("{}"), LOCAL, session);

    assertThat(post(LOGIN, bytes("{}"), LOCAL).body().path("code").asString()).isEqualTo("390100");
    assertThat(query("Accept: */*", "SELECT 1").status()).isEqualTo(401);
    assertThat(query(session, "SELECT 1").body().path("code").asString()).isEqualTo("390111");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{",
        "{}",
        "{\"sqlText\": 1}",
        "{\"sqlText\": \"\"}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": [1]}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"2\": {}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"value\": []}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"value\": [1, 2]}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"type\": {}, \"value\": {}}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"type\": \"FIXED\", \"value\":"
            + " \"1e999999999\"}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"type\": \"BINARY\", \"value\":"
            + " \"x\"}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"type\": \"DATE\", \"value\":"
            + " \"99999999999999999999999\"}}}",
        "{\"sqlText\": \"SELECT ?\", \"bindings\": {\"1\": {\"type\": \"TIMESTAMP_TZ\", \"value\":"
            + " \"1 9999\"}}}",
        "{\"sqlText\": \"SELECT 1\", \"parameters\": {\"TIMEZONE\": \"' nowhere\"}}"
      })
  void aMalformedRequestFailsAndLeavesItsSessionAsItWas(String body) throws IOException {
    String session = logIn();
    query(session, "SET kept = 7");

    assertThat(post(QUERY, bytes(body), LOCAL, session).body().path("success").asBoolean())
        .isFalse();
    assertThat(query(session, "SELECT $kept").firstCell()).isEqualTo("7");
  }

  @Test
  void anOversizedRequestIsRefusedAlsoOnceUnpacked() throws IOException {
    String session = logIn();
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(new byte[33 << 20]);
    }

    assertThat(post(QUERY, new byte[0], LOCAL, session, "Content-Length: 9000000000").status())
        .isEqualTo(413);
    assertThat(post(QUERY, packed.toByteArray(), LOCAL, session, "Content-Encoding: gzip").status())
        .isEqualTo(413);
    assertThat(post(QUERY, bytes("plain"), LOCAL, session, "Content-Encoding: gzip").status())
        .isEqualTo(400);
    assertThat(post(QUERY, bytes("[".repeat(10_000)), LOCAL, session).status()).isEqualTo(400);
    assertThat(query(session, "SELECT " + "(".repeat(100_000)).body().path("success").asBoolean())
        .isFalse();
  }

  @Test
  void aRequestThatStallsHoldsUpNoOther() throws IOException {
    try (var stalled = new Socket(Server.HOST, server.server().port())) {
      stalled
          .getOutputStream()
          .write(
              bytes("POST " + LOGIN + " HTTP/1.1\r\n" + LOCAL + "\r\nContent-Length: 99\r\n\r\n{"));

      assertThat(query(logIn(), "SELECT 1").firstCell()).isEqualTo("1");
    }
  }

  @Test
  void aRetryRunsNothingAgain() throws IOException {
    String session = logIn();
    query(session, "CREATE TABLE t (n INT)");
    for (int i = 0; i < 2; i++) {
      assertThat(
              post(
                      QUERY + "?requestId=same",
                      bytes("{\"sqlText\": \"INSERT INTO t VALUES (1)\"}"),
                      LOCAL,
                      session)
                  .firstCell())
          .isEqualTo("1");
    }

    assertThat(query(session, "SELECT COUNT(*) FROM t").firstCell()).isEqualTo("1");
  }

  @Test
  void theServerTouchesNoFileButThoseOfItsOwnFolderAndDeletesThat(@TempDir Path folder)
      throws IOException {
    String session = logIn();
    Path secret = Files.writeString(folder.resolve("secret.csv"), "1");
    query(session, "CREATE STAGE s");
    Path own =
        Path.of(
            query(session, "PUT 'file://" + secret + "' @s")
                .body()
                .at("/data/stageInfo/location")
                .asString());
    Files.createSymbolicLink(own.resolve("link.csv"), secret);

    assertThat(
            query(session, "EXECUTE IMMEDIATE $$PUT 'file://" + secret + "' @s$$")
                .body()
                .path("success")
                .asBoolean())
        .isFalse();
    assertThat(query(session, "LIST @s").body().at("/data/rowset")).isEmpty();
    query(session, "COPY INTO @s/../../out.csv FROM (SELECT 1) SINGLE = TRUE");
    Path copies =
        Path.of(
            query(session, "GET @s 'file://" + folder + "'")
                .body()
                .at("/data/stageInfo/location")
                .asString());
    assertThat(copies.resolve("out.csv")).exists();
    assertThat(folder.resolve("out.csv")).doesNotExist();
    server.server().stop();
    assertThat(own.getParent()).doesNotExist();
    assertThat(secret).exists();
  }
}
