package dev.freshet.account.javascript;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.management.ExecutionListener;

/**
 * The one GraalJS engine, which keeps parsed code and nothing that a script can see. It takes more
 * than a second to start, so nothing may touch this class until a script has to run.
 */
final class SharedEngine {
  /** The name of every user's source. Its first line is ours. */
  static final String BODY = "body";

  static final Source SANDBOX = resource("sandbox.js");
  static final Source SNOWFLAKE_API = resource("snowflake-api.js");

  private static final Engine ENGINE =
      Engine.newBuilder("js")
          .allowExperimentalOptions(true)
          .option("engine.WarnInterpreterOnly", "false")
          .option("engine.WarnVirtualThreadSupport", "false")
          .in(InputStream.nullInputStream())
          .out(OutputStream.nullOutputStream())
          .err(OutputStream.nullOutputStream())
          .logHandler(OutputStream.nullOutputStream())
          .build();

  static {
    ExecutionListener.newBuilder()
        .statements(true)
        .sourceFilter(source -> !source.isInternal())
        .onEnter(ScriptRun::statementStarts)
        .attach(ENGINE);
  }

  private SharedEngine() {}

  /** A context that reaches no file, network, thread or Java class. */
  static Context newContext(ZoneId zone) {
    Context.Builder context =
        Context.newBuilder("js")
            .engine(ENGINE)
            .allowHostAccess(HostAccess.NONE)
            .allowExperimentalOptions(true)
            .timeZone(zone)
            .option("js.locale", "en-US");
    for (String extra :
        List.of(
            "load",
            "print",
            "console",
            "graal-builtin",
            "java-package-globals",
            "polyglot-builtin")) {
      context.option("js." + extra, "false");
    }
    return context.build();
  }

  static Source body(String code) {
    return Source.newBuilder("js", code, BODY).buildLiteral();
  }

  private static Source resource(String name) {
    try (InputStream in = requireNonNull(SharedEngine.class.getResourceAsStream(name))) {
      return Source.newBuilder("js", new String(in.readAllBytes(), StandardCharsets.UTF_8), name)
          .internal(true)
          .buildLiteral();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
