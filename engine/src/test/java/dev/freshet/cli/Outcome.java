package dev.freshet.cli;

import dev.freshet.cli.output.Console;
import dev.freshet.remote.connection.Connector;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a command printed, and how it ended. */
public record Outcome(int status, String out, String err) {
  public static Outcome of(Object... arguments) {
    return piping("", arguments);
  }

  static Outcome piping(String input, Object... arguments) {
    return connected(Connector::usual, input, arguments);
  }

  public static Outcome connected(
      Supplier<Connector> connector, String input, Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    var console =
        new Console(
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            false);
    int status =
        Main.run(
            console,
            _ -> {},
            connector,
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Outcome(status, out.toString(), err.toString());
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(out);
  }

  List<JsonNode> jsonLines() {
    return out.lines().map(JsonMapper.shared()::readTree).toList();
  }
}
