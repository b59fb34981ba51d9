package dev.freshet.server;

import com.google.common.io.ByteStreams;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.server.wire.BadRequest;
import dev.freshet.server.wire.QueryRequest;
import dev.freshet.server.wire.Replies;
import dev.freshet.server.wire.Reply;
import dev.freshet.server.wire.Requests;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Turns each HTTP request into a call on the served account. */
final class Endpoints implements HttpHandler {
  private static final int LARGEST_LOGIN = 256 << 10;
  private static final int LARGEST_REQUEST = 32 << 20;
  private static final long MOST_DISCARDED = 1L << 30;
  private static final Pattern TOKEN = Pattern.compile("Snowflake Token=\"(\\w+)\"");
  private static final Pattern OF_QUERY =
      Pattern.compile(
          "/queries/(?!v1/)([\\w-]+)/(result|abort-request)|/monitoring/queries/([\\w-]+)");

  private final ServedAccount account;
  private final ServerSettings settings;

  Endpoints(ServedAccount account, ServerSettings settings) {
    this.account = account;
    this.settings = settings;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        Requests.requireLocalProgram(exchange);
        Replies.send(exchange, 200, route(exchange));
      } catch (BadRequest refusal) {
        exchange.getResponseHeaders().set("Connection", "close");
        Replies.send(exchange, refusal.status(), Replies.refusal(refusal));
        // A client that is cut off as it sends would never read the refusal, and would try again.
        ByteStreams.exhaust(ByteStreams.limit(exchange.getRequestBody(), MOST_DISCARDED));
      } catch (SqlException error) {
        Replies.send(exchange, 200, Replies.of(new Reply.Failure("", error)));
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError bug) {
        settings.bugs().accept(bug);
        Replies.send(exchange, 200, Replies.of(new Reply.Failure("", Reply.Failure.ofBug(bug))));
      }
    }
  }

  private Replies.Body route(HttpExchange exchange) throws IOException {
    String path = String.valueOf(exchange.getRequestURI().getPath());
    Map<String, String> query = Requests.query(exchange);
    if (path.equals("/session/v1/login-request")) {
      JsonNode data = Requests.body(exchange, LARGEST_LOGIN).path("data");
      requirePassword(data.path("PASSWORD").asString(""));
      return Replies.of(account.logIn(Login.of(query, data)));
    }
    ClientSession session = sessionOf(exchange);
    Matcher ofQuery = OF_QUERY.matcher(path);
    if (ofQuery.matches()) {
      return ofQuery.group(3) != null
          ? status(ofQuery.group(3))
          : ofQuery.group(2).equals("result")
              ? result(ofQuery.group(1))
              : cancel(account.requests().withId(ofQuery.group(1)));
    }
    return switch (path) {
      case "/queries/v1/query-request" -> {
        QueryRequest request =
            QueryRequest.of(Requests.body(exchange, LARGEST_REQUEST), session::parse);
        String requestId =
            Objects.requireNonNullElseGet(query.get("requestId"), ServerSettings::newSecret);
        yield Replies.of(
            account.submit(session, requestId, request).firstReply(settings.patience()));
      }
      case "/queries/v1/abort-request" ->
          cancel(
              account
                  .requests()
                  .withRequestId(
                      session.id(),
                      Requests.body(exchange, LARGEST_REQUEST).path("requestId").asString("")));
      case "/session" -> {
        if ("true".equals(query.get("delete"))) {
          account.logOut(session);
        }
        yield Replies.NOTHING;
      }
      case "/session/token-request" -> Replies.renewal(session.token(), settings.idleLimit());
      case "/session/heartbeat", "/telemetry/send" -> Replies.NOTHING;
      default -> throw new BadRequest(404, "Freshet does not serve " + path + ".");
    };
  }

  private void requirePassword(String given) {
    if (!MessageDigest.isEqual(
        given.getBytes(StandardCharsets.UTF_8),
        settings.password().getBytes(StandardCharsets.UTF_8))) {
      throw new SqlException("390100", "08004", "Incorrect username or password was specified.")
          .withHint("Freshet takes any user, with the password of the server.");
    }
  }

  private ClientSession sessionOf(HttpExchange exchange) {
    Matcher token =
        TOKEN.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
    if (!token.matches()) {
      throw new BadRequest(401, "Log in first.");
    }
    return account
        .session(token.group(1))
        .orElseThrow(() ->
            new SqlException(
                "390111",
                "08001",
                "Session no longer exists. New login required to access the service."));
  }

  private Replies.Body result(String id) {
    ClientRequest request =
        account
            .requests()
            .withId(id)
            .orElseThrow(() -> ErrorCode.UNKNOWN_QUERY.error("Statement " + id + " not found"));
    Reply reply = request.awaitReply(settings.patience());
    return Replies.of(
        reply.withParts().stream().filter(part -> part.id().equals(id)).findFirst().orElse(reply));
  }

  private Replies.Body status(String id) {
    return Replies.status(
        id,
        account
            .requests()
            .withId(id)
            .map(request -> request.reply().orElse(new Reply.Running(id, true))));
  }

  private Replies.Body cancel(Optional<ClientRequest> request) {
    account.cancel(
        request
            .filter(known -> !known.isFinished())
            .orElseThrow(() ->
                new SqlException(
                    "000605", "57014", "Identified SQL statement is not currently executing.")));
    return Replies.NOTHING;
  }
}
