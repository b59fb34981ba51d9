package dev.freshet.account.javascript;

import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;

/** Answers a script's questions about a result. Each function takes the result's handle first. */
final class ResultApi {
  private ResultApi() {}

  /** The object that holds those functions. */
  static Value in(ScriptContext sandbox) {
    var values = new ToJavaScript(sandbox);
    Map<String, Function<Value[], Object>> answers =
        Map.of(
            "queryId", asked -> QueryIds.text(executed(asked).number()),
            "count", asked -> count(executed(asked), asked[1].asString()),
            "names", asked -> values.array(executed(asked).result().columnNames()),
            "type", asked -> nameOf(type(asked)),
            "scale", asked -> type(asked).scale(),
            "value", asked -> values.column(cell(asked)),
            "text", asked -> values.text(cell(asked)));
    return values.object(
        List.copyOf(answers.keySet()),
        answers.values().stream().<Object>map(ScriptContext::callback).toList());
  }

  private static SqlRunner.Executed executed(Value[] asked) {
    return asked[0].asHostObject();
  }

  private static SqlType type(Value[] asked) {
    return executed(asked).result().columns().get(asked[1].asInt()).type();
  }

  private static TypedValue cell(Value[] asked) {
    ScriptRun.current().noteWork();
    return executed(asked).result().valueAt(asked[1].asInt(), asked[2].asInt());
  }

  /** A multi-table INSERT has a count for each table, under names that start alike. */
  private static double count(SqlRunner.Executed executed, String name) {
    Result result = executed.result();
    return IntStream.range(0, executed.rowsAffected() == null ? 0 : result.columns().size())
        .filter(column -> result.columns().get(column).name().startsWith(name))
        .mapToLong(column -> result.valueAt(0, column).asLong(name))
        .sum();
  }

  private static String nameOf(SqlType type) {
    return switch (type.kind()) {
      case NUMBER -> "FIXED";
      case FLOAT -> "REAL";
      case NULL -> "TEXT";
      default -> type.kind().name();
    };
  }
}
