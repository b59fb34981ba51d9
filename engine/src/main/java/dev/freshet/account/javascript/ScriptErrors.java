package dev.freshet.account.javascript;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;

/** Words what a script did not catch as Snowflake does. */
final class ScriptErrors {
  private ScriptErrors() {}

  /** The fallback is the place to give if the error has none of its own. */
  static SqlException uncaught(
      PolyglotException thrown, Program program, ScriptContext sandbox, Span fallback) {
    Span place = placeOf(thrown, program).orElse(fallback);
    Value object = thrown.isSyntaxError() ? null : thrown.getGuestObject();
    Value ofApi = object == null ? null : sandbox.helper("causeOf", object);
    if (ofApi != null && !ofApi.isNull()) {
      Value cause = ofApi.getMember("cause");
      SqlException error =
          cause.isNull()
              ? ErrorCode.EXECUTION.error(ofApi.getMember("message").asString())
              : cause.asHostObject();
      return error
          .prefixed("Execution error in store procedure " + program.name() + ": ")
          .suffixed(" At " + ofApi.getMember("stack").asString())
          .movedTo(error.span().orElse(place).origin());
    }
    String message = String.valueOf(thrown.getMessage());
    if (thrown.isSyntaxError()) {
      // GraalJS adds a position in its own source, and then quotes the line.
      message =
          message
              .lines()
              .findFirst()
              .orElse("")
              .replaceFirst(SharedEngine.BODY + ":\\d+:\\d+ ", "");
    }
    Span code = program.body().code();
    int lineStart = Math.max(code.start(), code.source().startOfLine(place.line()));
    Span line = code.source().span(lineStart, code.end()).firstLine();
    return ErrorCode.JAVASCRIPT.at(
        place.origin(),
        "JavaScript %s error: Uncaught %s in %s at '%s' position %s"
            .formatted(
                thrown.isSyntaxError() ? "compilation" : "execution",
                message,
                program.name(),
                line.text().stripTrailing(),
                place.start() - line.start()));
  }

  private static Optional<Span> placeOf(PolyglotException thrown, Program program) {
    return program
        .locate(thrown.getSourceLocation())
        .or(() ->
            StreamSupport.stream(thrown.getPolyglotStackTrace().spliterator(), false)
                .flatMap(frame -> program.locate(frame.getSourceLocation()).stream())
                .findFirst());
  }
}
