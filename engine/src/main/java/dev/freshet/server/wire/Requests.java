package dev.freshet.server.wire;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Longs;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads HTTP requests, and refuses those that must not reach the account. */
public final class Requests {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?");
  private static final JsonMapper JSON =
      new JsonMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxNestingDepth(32)
                      .maxTokenCount(2_000_000)
                      .maxStringLength(Integer.MAX_VALUE)
                      .build())
              .build());

  private Requests() {}

  /** A web page can send requests to loopback, also under a name of its own that leads there. */
  public static void requireLocalProgram(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    if (headers.containsKey("Origin")
        || headers.containsKey("Sec-Fetch-Site")
        || headers.containsKey("Referer")) {
      throw new BadRequest(403, "Freshet serves Snowflake's drivers, and no browser.");
    }
    List<String> hosts = headers.getOrDefault("Host", List.of());
    if (hosts.size() != 1 || !LOOPBACK.matcher(hosts.getFirst()).matches()) {
      throw new BadRequest(403, "Connect to 127.0.0.1 or localhost, by that name.");
    }
  }

  public static Map<String, String> query(HttpExchange exchange) {
    Map<String, String> values = new HashMap<>();
    for (String pair :
        Splitter.on('&').split(requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""))) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        values.put(
            pair.substring(0, equals),
            URLDecoder.decode(pair.substring(equals + 1), StandardCharsets.UTF_8));
      }
    }
    return values;
  }

  /** The JSON object in a request. The limit in bytes holds once it is unpacked, too. */
  public static JsonNode body(HttpExchange exchange, int limit) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    Long declared = Longs.tryParse(requireNonNullElse(headers.getFirst("Content-Length"), ""));
    if (declared != null && declared > limit) {
      throw tooLarge(limit);
    }
    try {
      InputStream sent = ByteStreams.limit(exchange.getRequestBody(), limit + 1L);
      byte[] bytes =
          ("gzip".equalsIgnoreCase(headers.getFirst("Content-Encoding"))
                  ? new GZIPInputStream(sent)
                  : sent)
              .readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw tooLarge(limit);
      }
      JsonNode body = JSON.readTree(bytes);
      if (!body.isObject()) {
        throw new BadRequest(400, "The request must be a JSON object.");
      }
      return body;
    } catch (ZipException | EOFException | JacksonException malformed) {
      throw new BadRequest(
          400,
          "The request cannot be read: "
              + String.valueOf(malformed.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private static BadRequest tooLarge(int limit) {
    return new BadRequest(
        413, "The request is larger than " + (limit >> 10) + " KB. Send smaller batches.");
  }

  /** The plain values of an object as text, by their names in upper case. */
  public static Map<String, String> scalars(JsonNode object) {
    Map<String, String> values = new TreeMap<>();
    object.forEachEntry((name, value) -> {
      if (value.isValueNode() && !value.isNull()) {
        values.put(name.toUpperCase(Locale.ROOT), value.asString());
      }
    });
    return values;
  }
}
