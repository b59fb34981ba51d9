package dev.freshet.account.scripting;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.Notification;
import dev.freshet.account.javascript.ScriptHost;
import dev.freshet.account.session.Session;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.FunctionRunner;
import dev.freshet.query.run.FunctionStandIn;
import dev.freshet.query.run.TableHandler;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the functions that are written in JavaScript or in Scripting. */
public final class ScriptedFunctions implements FunctionRunner {
  private final Session session;
  private final RoutineRuntime runtime;

  public ScriptedFunctions(Session session, RoutineRuntime runtime) {
    this.runtime = runtime;
    this.session = session;
  }

  @Override
  public @Nullable Object call(
      Create.Routine function, List<TypedValue> arguments, Execution execution) {
    if (function.body() instanceof Script.Block block) {
      Jump flow = new Interpreter(session, block, Frame.of(function, arguments)).run();
      return flow instanceof Jump.Returned(TypedValue value)
          ? value.castTo(Overloads.typeOf(requireNonNull(function.returns())), session).value()
          : null;
    }
    return runtime.javaScript().callFunction(function, arguments, surroundings(session), execution);
  }

  @Override
  public TableHandler open(Create.Routine function, Execution execution) {
    return runtime.javaScript().openTableFunction(function, surroundings(session), execution);
  }

  @Override
  public @Nullable FunctionStandIn standIn(String name) {
    return runtime.standIns().ofFunction(name);
  }

  @Override
  public boolean isEmptyStandIn(String name) {
    return runtime.standIns().isEmpty(ObjectKind.FUNCTION, name);
  }

  @Override
  public void calledEmptyStandIn(String name) {
    session.calledEmptyStandIn(name);
  }

  static ScriptHost surroundings(Session session) {
    return new ScriptHost(
        session.clock(),
        session.zone(),
        session.random(),
        (level, message) ->
            session
                .account()
                .recorder()
                .notified(Notification.logLine(session.clock().now(), level, message)));
  }
}
