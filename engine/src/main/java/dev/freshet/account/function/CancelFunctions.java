package dev.freshet.account.function;

import static dev.freshet.account.session.SystemFunction.function;

import dev.freshet.account.session.Clients;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.value.SqlType;
import java.util.List;

/** The functions with which one client of a server stops the work of another. */
final class CancelFunctions {
  static final List<SystemFunction> ALL =
      List.of(
          function(
              "SYSTEM$CANCEL_QUERY(query_id)",
              SqlType.TEXT,
              "Cancels a statement of a served session.",
              call ->
                  clients(call).cancel(call.text(0))
                      ? "query [" + call.text(0) + "] terminated."
                      : "Identified SQL statement is not currently executing."),
          function(
              "SYSTEM$CANCEL_ALL_QUERIES(session)",
              SqlType.TEXT,
              "Cancels the other statements of a served session.",
              call -> clients(call).cancelAll(session(call)) + " cancelled."),
          function(
              "SYSTEM$ABORT_SESSION(session)",
              SqlType.TEXT,
              "Ends a served session, which rolls back.",
              CancelFunctions::abort));

  private CancelFunctions() {}

  private static Object abort(SystemCall call) {
    if (!clients(call).abort(session(call))) {
      throw call.invalid(0);
    }
    return "session [" + session(call) + "] terminated.";
  }

  private static Clients clients(SystemCall call) {
    return call.session().account().clients();
  }

  private static long session(SystemCall call) {
    return call.arguments().getFirst().asLong(call.function());
  }
}
