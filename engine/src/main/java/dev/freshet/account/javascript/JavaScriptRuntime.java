package dev.freshet.account.javascript;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.expr.Environment;
import dev.freshet.query.run.TableHandler;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Create;
import dev.freshet.value.SqlType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs an account's JavaScript. A context takes milliseconds to make, so one that a call has left
 * clean serves the next.
 */
public final class JavaScriptRuntime implements AutoCloseable {
  private static final int MOST_PROGRAMS = 4096;
  private static final int MOST_IDLE = 128;

  private final Map<Create.Routine, Program> programs = new IdentityHashMap<>();
  private final BuiltStatements statements = new BuiltStatements();
  private final List<ScriptContext> idle = new ArrayList<>();

  /** The contexts of the functions in the statement that called one last. */
  private final List<Lease> leases = new ArrayList<>();

  private @Nullable Object leasingStatement;

  private record Lease(Program program, ScriptContext sandbox) {}

  /** Runs a procedure, and gives what it returns. */
  public @Nullable Object callProcedure(
      Create.Routine procedure,
      List<TypedValue> arguments,
      ScriptHost surroundings,
      SqlRunner sql) {
    Program program = programOf(procedure);
    ScriptContext sandbox = take(surroundings.zone());
    try {
      sandbox.reset(new ProcedureApi(program, sandbox, statements, sql));
      var run = new ScriptRun(program, surroundings, sandbox);
      Object value = call(run, program, sandbox, arguments);
      run.catchUp();
      return value;
    } finally {
      giveBack(new Lease(program, sandbox));
    }
  }

  /** Runs a function for one row. Its global variables last as long as the statement. */
  public @Nullable Object callFunction(
      Create.Routine function,
      List<TypedValue> arguments,
      ScriptHost surroundings,
      Environment statement) {
    Lease lease = lease(function, surroundings, statement);
    return call(
        new ScriptRun(lease.program(), surroundings, lease.sandbox()),
        lease.program(),
        lease.sandbox(),
        arguments);
  }

  public TableHandler openTableFunction(
      Create.Routine function, ScriptHost surroundings, Environment statement) {
    Lease lease = lease(function, surroundings, statement);
    return new JavaScriptTable(lease.program(), lease.sandbox(), surroundings);
  }

  private static @Nullable Object call(
      ScriptRun run, Program program, ScriptContext sandbox, List<TypedValue> arguments) {
    SqlType returns = Overloads.typeOf(requireNonNull(program.tree().returns()));
    return run.perform(
            () -> {
              Object[] given =
                  arguments.stream().map(new ToJavaScript(sandbox)::argument).toArray();
              return Optional.ofNullable(
                  new FromJavaScript(sandbox)
                      .as(returns, sandbox.functionOf(program).execute(given)));
            })
        .orElse(null);
  }

  private Lease lease(Create.Routine function, ScriptHost surroundings, Environment statement) {
    Object token = statement.statementState(this, Object::new);
    if (token != leasingStatement) {
      leases.forEach(this::giveBack);
      leases.clear();
      leasingStatement = token;
    }
    for (Lease lease : leases) {
      if (lease.program().tree() == function && !lease.sandbox().isClosed()) {
        return lease;
      }
    }
    var lease = new Lease(programOf(function), take(surroundings.zone()));
    lease.sandbox().reset(null);
    leases.add(lease);
    return lease;
  }

  private Program programOf(Create.Routine routine) {
    if (programs.size() == MOST_PROGRAMS) {
      programs.clear();
    }
    return programs.computeIfAbsent(routine, Program::new);
  }

  private ScriptContext take(ZoneId zone) {
    for (int i = idle.size() - 1; i >= 0; i--) {
      if (idle.get(i).zone().equals(zone)) {
        return idle.remove(i);
      }
    }
    return new ScriptContext(zone);
  }

  private void giveBack(Lease lease) {
    if (lease.sandbox().isClosed()
        || lease.program().mayChangeBuiltIns()
        || idle.size() == MOST_IDLE) {
      lease.sandbox().close();
    } else {
      idle.add(lease.sandbox());
    }
  }

  @Override
  public void close() {
    leases.forEach(lease -> lease.sandbox().close());
    leases.clear();
    idle.forEach(ScriptContext::close);
    idle.clear();
  }
}
