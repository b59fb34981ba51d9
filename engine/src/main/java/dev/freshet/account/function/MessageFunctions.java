package dev.freshet.account.function;

import static dev.freshet.account.session.SystemFunction.function;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.Notification;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions that send or log something. Messages go to the outbox, and nowhere else. */
final class MessageFunctions {
  private static final Pattern ADDRESS = Pattern.compile("[^\\s,'\"()]+");

  static final List<SystemFunction> ALL =
      Stream.concat(
              Stream.of(
                  function(
                      "SYSTEM$SEND_EMAIL(integration, recipients, subject, body, [type])",
                      SqlType.BOOLEAN,
                      "Puts an e-mail in the outbox.",
                      MessageFunctions::email),
                  function(
                      "SYSTEM$SEND_SNOWFLAKE_NOTIFICATION(message, integration)",
                      SqlType.TEXT,
                      "Puts a notification in the outbox.",
                      MessageFunctions::notification),
                  function(
                      "SYSTEM$LOG(level, message)",
                      SqlType.BOOLEAN,
                      "Puts a log line in the outbox.",
                      call -> log(call, call.text(0), 1)),
                  function(
                      "SYSTEM$ADD_EVENT(name, [attributes])",
                      SqlType.BOOLEAN,
                      "Does nothing, since no traces are kept.",
                      _ -> true),
                  function(
                      "SYSTEM$SET_SPAN_ATTRIBUTES(attributes)",
                      SqlType.BOOLEAN,
                      "Does nothing, since no traces are kept.",
                      _ -> true),
                  content("TEXT_PLAIN", "text/plain"),
                  content("TEXT_HTML", "text/html"),
                  content("APPLICATION_JSON", "application/json"),
                  function(
                      "SNOWFLAKE.NOTIFICATION.INTEGRATION(name)",
                      SqlType.TEXT,
                      "Names the integration of a notification.",
                      call -> json(call.text(0), VariantObject.of(Map.of())))),
              Stream.of("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL")
                  .map(level ->
                      function(
                          "SYSTEM$LOG_" + level + "(message)",
                          SqlType.BOOLEAN,
                          "Puts a log line in the outbox.",
                          call -> log(call, level, 0))))
          .toList();

  private MessageFunctions() {}

  private static SystemFunction content(String name, String type) {
    return function(
        "SNOWFLAKE.NOTIFICATION." + name + "(message)",
        SqlType.TEXT,
        "Marks a notification as " + type + ".",
        call -> json(type, call.text(0)));
  }

  private static String json(String key, Object value) {
    return Json.write(VariantObject.of(Map.of(key, value)), ZoneOffset.UTC);
  }

  private static Object email(SystemCall call) {
    CatalogObject integration = enabledIntegration(call.text(0), call.session());
    if (!"EMAIL".equalsIgnoreCase(integration.property(Setting.TYPE))) {
      throw ErrorCode.INVALID_VALUE.error(
          "Integration " + integration.name() + " is not of TYPE = EMAIL.");
    }
    for (int index = 1; index <= 3; index++) {
      if (call.text(index).isBlank()) {
        throw call.invalid(index);
      }
    }
    if (!requireNonNullElse(call.optionalText(4), "text/plain").matches("text/(plain|html)")) {
      throw call.invalid(4);
    }
    String allowed = integration.property("ALLOWED_RECIPIENTS");
    for (String address : addresses(call.text(1))) {
      if (allowed != null && !addresses(allowed).contains(address)) {
        throw ErrorCode.INVALID_VALUE.error(
            "Email recipient "
                + address
                + " is not among the ALLOWED_RECIPIENTS of integration "
                + integration.name()
                + ".");
      }
    }
    send(
        call,
        new Notification(
            call.session().clock().now(),
            integration.name(),
            call.text(1),
            call.text(2),
            call.text(3)));
    return true;
  }

  private static Object notification(SystemCall call) {
    if (!(Json.parse(call.text(1)) instanceof VariantObject settings) || settings.size() != 1) {
      throw SqlException.unsupported("a notification to several integrations at once");
    }
    send(
        call,
        new Notification(
            call.session().clock().now(),
            enabledIntegration(settings.keyAt(0), call.session()).name(),
            null,
            null,
            call.text(0)));
    return "Enqueued notifications";
  }

  private static Object log(SystemCall call, String level, int message) {
    send(
        call,
        Notification.logLine(
            call.session().clock().now(), level, String.valueOf(call.optionalText(message))));
    return true;
  }

  private static void send(SystemCall call, Notification notification) {
    call.session().account().recorder().notified(notification);
  }

  private static CatalogObject enabledIntegration(String name, Session session) {
    CatalogObject integration =
        session.names().get(ObjectKind.INTEGRATION, Parser.name(name).texts());
    session.names().require(Access.USAGE, integration);
    if (!Boolean.parseBoolean(integration.property(Setting.ENABLED))) {
      throw ErrorCode.INVALID_STATE.error("Integration " + integration.name() + " is not enabled.");
    }
    return integration;
  }

  private static List<String> addresses(String list) {
    return ADDRESS
        .matcher(list.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
