package dev.freshet.server.wire;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes the JSON that drivers read. */
public final class Replies {
  public static final Body NOTHING = success(null, _ -> {});

  private static final String SERVER_VERSION = "9.30.0";
  private static final int TRANSFER_THREADS = 4;
  private static final long LARGE_FILE_BYTES = 200L << 20;
  private static final JsonFactory JSON = new JsonFactory();

  /** Writes the properties of a JSON object. */
  @FunctionalInterface
  public interface Body {
    void write(JsonGenerator out);
  }

  private Replies() {}

  public static void send(HttpExchange exchange, int status, Body body) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
      body.write(out.writeStartObject());
      out.writeEndObject();
    }
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, bytes.size());
    bytes.writeTo(exchange.getResponseBody());
    exchange.getResponseBody().flush();
  }

  public static Body refusal(BadRequest refusal) {
    return out ->
        out.writeBooleanProperty("success", false)
            .writeStringProperty("message", refusal.getMessage());
  }

  public static Body of(LoginReply login) {
    return success(
        null,
        out -> {
          out.writeStringProperty("token", login.token())
              .writeStringProperty("masterToken", login.token())
              .writeNumberProperty("validityInSeconds", login.validity().toSeconds())
              .writeNumberProperty("masterValidityInSeconds", login.validity().toSeconds())
              .writeNumberProperty("sessionId", login.sessionId())
              .writeStringProperty("serverVersion", SERVER_VERSION);
          ResultWriter.parameters(login.status(), out);
          NameContext names = login.status().names();
          out.writeObjectPropertyStart("sessionInfo")
              .writeStringProperty("databaseName", names.database())
              .writeStringProperty("schemaName", names.schema())
              .writeStringProperty("warehouseName", login.status().warehouse())
              .writeStringProperty("roleName", names.role())
              .writeEndObject();
        });
  }

  public static Body renewal(String token, Duration validity) {
    return success(
        null,
        out ->
            out.writeStringProperty("sessionToken", token)
                .writeStringProperty("masterToken", token)
                .writeNumberProperty("validityInSecondsST", validity.toSeconds())
                .writeNumberProperty("validityInSecondsMT", validity.toSeconds()));
  }

  public static Body of(Reply reply) {
    return switch (reply) {
      case Reply.Rows rows -> success(null, out -> ResultWriter.write(rows, out));
      case Reply.Several several ->
          success(
              null,
              out -> {
                ResultWriter.write(several.summary(), out);
                out.writeStringProperty(
                    "resultIds", several.parts().stream().map(Reply::id).collect(joining(",")));
                out.writeStringProperty(
                    "resultTypes",
                    several.parts().stream()
                        .map(part -> String.valueOf(part.type().id()))
                        .collect(joining(",")));
              });
      case Reply.Upload upload ->
          success(
              null,
              out -> {
                transfer(
                    upload.id(), StatementType.PUT, upload.folder(), List.of(upload.source()), out);
                out.writeStringProperty("command", "UPLOAD")
                    .writeBooleanProperty("autoCompress", upload.compress())
                    .writeStringProperty("sourceCompression", upload.sourceCompression())
                    .writeBooleanProperty("overwrite", upload.overwrite());
              });
      case Reply.Download download ->
          success(
              null,
              out -> {
                transfer(
                    download.id(), StatementType.GET, download.folder(), download.names(), out);
                out.writeStringProperty("command", "DOWNLOAD")
                    .writeStringProperty("localLocation", download.destination());
              });
      case Reply.Running running ->
          success(
              running.async() ? "333334" : "333333",
              out ->
                  out.writeStringProperty("queryId", running.id())
                      .writeStringProperty("getResultUrl", "/queries/" + running.id() + "/result"));
      case Reply.Failure(String id, SqlException error) ->
          out ->
              out.writeBooleanProperty("success", false)
                  .writeStringProperty("code", error.code())
                  .writeStringProperty("message", message(error))
                  .writeObjectPropertyStart("data")
                  .writeStringProperty("errorCode", error.code())
                  .writeStringProperty("sqlState", error.sqlState())
                  .writeStringProperty("queryId", id)
                  .writeEndObject();
    };
  }

  /** How far a statement has got, if it is known at all. */
  public static Body status(String id, Optional<Reply> known) {
    return success(
        null,
        out -> {
          out.writeArrayPropertyStart("queries");
          known.ifPresent(reply -> {
            out.writeStartObject().writeStringProperty("id", id);
            if (reply instanceof Reply.Failure(_, SqlException error)) {
              out.writeStringProperty("status", "FAILED_WITH_ERROR")
                  .writeStringProperty("errorCode", error.code())
                  .writeStringProperty("errorMessage", message(error));
            } else {
              out.writeStringProperty(
                  "status", reply instanceof Reply.Running ? "RUNNING" : "SUCCESS");
            }
            out.writeEndObject();
          });
          out.writeEndArray();
        });
  }

  private static String message(SqlException error) {
    String place =
        error
            .span()
            .filter(_ -> error.is(ErrorCode.SYNTAX) || error.is(ErrorCode.INVALID_IDENTIFIER))
            .map(span ->
                "SQL compilation error: error line "
                    + span.line()
                    + " at position "
                    + (span.column() - 1)
                    + "\n")
            .orElse("");
    return place + error.getMessage() + error.hint().map(hint -> "\n" + hint).orElse("");
  }

  private static void transfer(
      String id, StatementType type, Path folder, List<String> sources, JsonGenerator out) {
    out.writeStringProperty("queryId", id)
        .writeNumberProperty("statementTypeId", type.id())
        .writeNumberProperty("parallel", TRANSFER_THREADS)
        .writeNumberProperty("threshold", LARGE_FILE_BYTES);
    out.writeArrayPropertyStart("src_locations");
    sources.forEach(out::writeString);
    out.writeEndArray();
    out.writeObjectPropertyStart("stageInfo")
        .writeStringProperty("locationType", "LOCAL_FS")
        .writeStringProperty("location", folder + File.separator)
        .writeObjectPropertyStart("creds")
        .writeEndObject()
        .writeEndObject();
  }

  private static Body success(@Nullable String code, Body data) {
    return out -> {
      out.writeBooleanProperty("success", true)
          .writeStringProperty("code", code)
          .writeNullProperty("message");
      data.write(out.writeObjectPropertyStart("data"));
      out.writeEndObject();
    };
  }
}
