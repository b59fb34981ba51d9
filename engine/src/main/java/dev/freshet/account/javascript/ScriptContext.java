package dev.freshet.account.javascript;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.SqlException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** A JavaScript context, which serves one call at a time. */
final class ScriptContext {
  private final Context context;
  private final ZoneId zone;
  private final Map<String, Value> helpers = new HashMap<>();
  private final Map<Program, Value> functions = new WeakHashMap<>();
  private @Nullable ProcedureApi api;
  private volatile boolean closed;

  ScriptContext(ZoneId zone) {
    this.zone = zone;
    this.context = SharedEngine.newContext(zone);
    ProxyExecutable now = _ -> (double) ScriptRun.current().readClock();
    ProxyExecutable random = _ -> ScriptRun.current().surroundings().random().nextDouble();
    addHelpers(context.eval(SharedEngine.SANDBOX).execute(now, random));
    ProxyExecutable run =
        callback(arguments -> requireNonNull(api).run(arguments[0].asString(), arguments[1]));
    ProxyExecutable refuse =
        callback(arguments -> {
          throw SqlException.unsupported(arguments[0].asString());
        });
    ProxyExecutable log =
        callback(arguments -> {
          ScriptRun.current()
              .surroundings()
              .log()
              .accept(arguments[0].asString(), arguments[1].asString());
          return true;
        });
    addHelpers(
        context.eval(SharedEngine.SNOWFLAKE_API).execute(run, ResultApi.in(this), log, refuse));
  }

  /** A function for scripts to call. No script can catch what it throws. */
  static ProxyExecutable callback(Function<Value[], Object> work) {
    return arguments -> ScriptRun.current().uncatchably(() -> work.apply(arguments));
  }

  private void addHelpers(Value object) {
    object.getMemberKeys().forEach(name -> helpers.put(name, object.getMember(name)));
  }

  /** Calls a function of sandbox.js or snowflake-api.js. */
  Value helper(String name, Object... arguments) {
    return requireNonNull(helpers.get(name)).execute(arguments);
  }

  /** Forgets the variables of earlier calls. With no API, the next cannot run SQL. */
  void reset(@Nullable ProcedureApi newApi) {
    if ((api == null) != (newApi == null)) {
      helper("offer", newApi != null);
    }
    api = newApi;
    helper("forgetGlobals");
  }

  /** The function that a program's source makes. */
  Value functionOf(Program program) {
    Value function = functions.computeIfAbsent(program, _ -> context.eval(program.source()));
    if (api != null) {
      helper("declare", program.name(), function);
    }
    return function;
  }

  ZoneId zone() {
    return zone;
  }

  boolean isClosed() {
    return closed;
  }

  /** Ends the script that is running. */
  void cancel() {
    closed = true;
    context.close(true);
  }

  /** The same from another thread, which need not wait for it. */
  void cancelFromOutside() {
    Thread.ofPlatform().daemon().start(this::cancel);
  }

  void close() {
    closed = true;
    helpers.clear();
    functions.clear();
    context.close(true);
  }
}
