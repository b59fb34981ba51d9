package dev.freshet.account.function;

import static dev.freshet.account.session.SystemFunction.function;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.alert.AlertCheck;
import dev.freshet.account.ingest.PipeFunctions;
import dev.freshet.account.scripting.ChildJobs;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.account.stream.StreamFunctions;
import dev.freshet.account.system.Services;
import dev.freshet.account.task.TaskFunctions;
import dev.freshet.clock.Clock;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.SqlType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the functions that need a session, and those among them that tell of the session itself. */
public final class SystemFunctions {
  private static final List<SystemFunction> OF_SESSION =
      List.of(
          function(
              "CURRENT_ACCOUNT()",
              SqlType.TEXT,
              "The account's name.",
              call -> call.session().catalog().account().name()),
          function(
              "CURRENT_ACCOUNT_NAME()",
              SqlType.TEXT,
              "The account's name.",
              call -> call.session().catalog().account().name()),
          function(
              "CURRENT_USER()",
              SqlType.TEXT,
              "The one simulated user, or SYSTEM in a task or an alert.",
              call -> Session.userName(call.session().job() != null)),
          function(
              "CURRENT_ROLE()",
              SqlType.TEXT,
              "The role in use.",
              call -> call.session().context().role()),
          function(
              "CURRENT_DATABASE()",
              SqlType.TEXT,
              "The database in use.",
              call -> call.session().context().database()),
          function(
              "CURRENT_SCHEMA()",
              SqlType.TEXT,
              "The schema in use.",
              call -> call.session().context().schema()),
          function(
              "CURRENT_WAREHOUSE()",
              SqlType.TEXT,
              "The warehouse in use.",
              call -> call.session().state().warehouse()),
          function(
              "CURRENT_SESSION()",
              SqlType.TEXT,
              "The session's number.",
              call -> String.valueOf(call.session().context().connection())),
          function(
              "CURRENT_TRANSACTION()",
              SqlType.TEXT,
              "The open transaction's id, or NULL.",
              call ->
                  Optional.ofNullable(call.session().transactions().current())
                      .map(open -> String.valueOf(open.id()))
                      .orElse(null)),
          function(
              "IS_ROLE_IN_SESSION(role)",
              SqlType.BOOLEAN,
              "Whether the role in use holds another.",
              call ->
                  call.session()
                      .account()
                      .access()
                      .rolesOf(call.session().context().role())
                      .contains(call.text(0))),
          function(
              "LAST_QUERY_ID([position])",
              SqlType.TEXT,
              "The id of an earlier statement of the session.",
              SystemFunctions::lastQueryId),
          function(
              "GETVARIABLE(name)",
              SqlType.TEXT,
              "The value of a SQL variable.",
              call ->
                  call.session()
                      .state()
                      .variables()
                      .getOrDefault(call.text(0), TypedValue.NULL)
                      .asText(call.session().zone())),
          function(
              "SYSTEM$WAIT(amount, [unit])",
              SqlType.TEXT,
              "Lets virtual time pass.",
              SystemFunctions::waitFor));

  private final Map<String, SystemFunction> byName;

  public SystemFunctions(Services services) {
    byName =
        Stream.of(
                OF_SESSION,
                ContextFunctions.ALL,
                CancelFunctions.ALL,
                StreamFunctions.ALL,
                TaskFunctions.ALL,
                AlertCheck.FUNCTIONS,
                MessageFunctions.ALL,
                ChildJobs.FUNCTIONS,
                List.of(GetDdl.FUNCTION),
                TaskFunctions.steering(services.tasks()),
                new PipeFunctions(services.ingestion()).all())
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableMap(SystemFunction::name, function -> function));
  }

  public List<SystemFunction> all() {
    return byName.values().stream().sorted(Comparator.comparing(SystemFunction::name)).toList();
  }

  public @Nullable Operand bind(String name, List<Operand> arguments) {
    SystemFunction function = byName.get(name);
    return function == null ? null : function.bind(arguments);
  }

  private static @Nullable Object lastQueryId(SystemCall call) {
    long position =
        call.arguments().isEmpty() ? -1 : call.arguments().getFirst().asLong(call.function());
    return call.session()
        .state()
        .statementAt(position)
        .map(statement -> QueryIds.text(statement.number()))
        .orElse(null);
  }

  private static Object waitFor(SystemCall call) {
    long amount = call.arguments().getFirst().asLong(call.function());
    String unit = requireNonNullElse(call.optionalText(1), "SECONDS").toUpperCase(Locale.ROOT);
    TimeUnit parsed =
        Arrays.stream(TimeUnit.values())
            .filter(known -> known.name().equals(unit))
            .findFirst()
            .orElseThrow(() -> call.invalid(1));
    if (amount < 0 || parsed.toDays(amount) > 36_500) {
      throw call.invalid(0);
    }
    Clock clock = call.session().clock();
    clock.sleepUntil(clock.now() + parsed.toMillis(amount));
    return "waited " + amount + " " + unit.toLowerCase(Locale.ROOT);
  }
}
