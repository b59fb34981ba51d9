package dev.freshet.account.javascript;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.QueryIds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;

/** Runs the SQL that one call of a procedure asks for, and hands back its outcome. */
final class ProcedureApi {
  private final Program program;
  private final Sandbox sandbox;
  private final BuiltStatements statements;
  private final SqlRunner runner;
  private final ToJavaScript values;

  ProcedureApi(Program program, Sandbox sandbox, BuiltStatements statements, SqlRunner runner) {
    this.program = program;
    this.sandbox = sandbox;
    this.statements = statements;
    this.runner = runner;
    this.values = new ToJavaScript(sandbox);
  }

  /** The arguments are the text, and then the binds. */
  Value run(Value[] arguments) {
    ScriptRun script = ScriptRun.current();
    List<TypedValue> binds =
        Stream.of(arguments).skip(1).map(new FromJavaScript(sandbox)::bind).toList();
    try {
      String sql = arguments[0].asString();
      return outcome(
          script.runSql(
              () -> runner.run(statements.parse(sql, program.body(), script.place()), binds)));
    } catch (SqlException error) {
      error.requireSnowflakes();
      return sandbox.helper(
          "failed", Integer.parseInt(error.code()), error.sqlState(), error.getMessage(), error);
    }
  }

  private Value outcome(SqlRunner.Executed executed) {
    Result result = executed.result();
    Long affected = executed.rowsAffected();
    return sandbox.helper(
        "succeeded",
        result.rows().size(),
        result.columns().size(),
        affected != null,
        affected == null ? 0.0 : affected.doubleValue(),
        Sandbox.callback(name -> affected == null ? 0.0 : count(result, name[0].asString())),
        Sandbox.callback(_ -> QueryIds.text(executed.number())),
        Sandbox.callback(_ -> describe(result.columns())),
        Sandbox.callback(place -> values.column(cell(result, place))),
        Sandbox.callback(place -> values.text(cell(result, place))));
  }

  /** A multi-table INSERT has a count for each table, under names that start alike. */
  private static double count(Result result, String name) {
    return IntStream.range(0, result.columns().size())
        .filter(column -> result.columns().get(column).name().startsWith(name))
        .mapToLong(column -> result.valueAt(0, column).asLong(name))
        .sum();
  }

  private static TypedValue cell(Result result, Value[] place) {
    ScriptRun.current().noteWork();
    return result.valueAt(place[0].asInt(), place[1].asInt());
  }

  private Value describe(List<Result.Heading> columns) {
    List<Value> described = new ArrayList<>();
    for (Result.Heading column : columns) {
      String type =
          switch (column.type().kind()) {
            case NUMBER -> "FIXED";
            case FLOAT -> "REAL";
            case NULL -> "TEXT";
            default -> column.type().kind().name();
          };
      described.add(
          sandbox.helper("column", described.size(), column.name(), type, column.type().scale()));
    }
    return values.array(described);
  }
}
