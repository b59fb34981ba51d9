package dev.freshet.account.javascript;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Value;

/** Runs the SQL that one call of a procedure asks for, and hands back its outcome. */
final class ProcedureApi {
  private final Program program;
  private final ScriptContext sandbox;
  private final BuiltStatements statements;
  private final SqlRunner runner;

  ProcedureApi(
      Program program, ScriptContext sandbox, BuiltStatements statements, SqlRunner runner) {
    this.program = program;
    this.sandbox = sandbox;
    this.statements = statements;
    this.runner = runner;
  }

  Value run(String sql, Value given) {
    ScriptRun script = ScriptRun.current();
    List<TypedValue> binds = new ArrayList<>();
    for (long i = 0, size = given.getArraySize(); i < size; i++) {
      binds.add(new FromJavaScript(sandbox).bind(given.getArrayElement(i)));
    }
    try {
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
    return affected == null
        ? sandbox.helper("succeeded", executed, result.rows().size(), result.columns().size())
        : sandbox.helper(
            "succeeded",
            executed,
            result.rows().size(),
            result.columns().size(),
            affected.doubleValue());
  }
}
