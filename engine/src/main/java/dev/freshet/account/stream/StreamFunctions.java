package dev.freshet.account.stream;

import static dev.freshet.account.session.SystemFunction.function;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.Commit;
import dev.freshet.value.SqlType;
import java.util.Comparator;
import java.util.List;

/** The system functions that ask about a stream. */
public final class StreamFunctions {
  public static final List<SystemFunction> ALL =
      List.of(
          function(
              "SYSTEM$STREAM_HAS_DATA(stream)",
              SqlType.BOOLEAN,
              "Whether a stream may have rows. FALSE keeps it from going stale.",
              call -> named(call.text(0), call.session()).hasData(call.transaction().start())),
          function(
              "SYSTEM$STREAM_GET_TABLE_TIMESTAMP(stream)",
              SqlType.INTEGER,
              "The time, in nanoseconds, of the table version at a stream's offset.",
              StreamFunctions::tableTimestamp));

  private StreamFunctions() {}

  public static ChangeStream named(String name, Session session) {
    return session.account().statements().stream(name, session);
  }

  /** The versions of its tables that a stream has not consumed. */
  public static Result backlog(Arguments arguments, Session session) {
    TypedValue name =
        arguments.byParameter("STREAM_NAME").getOrDefault("STREAM_NAME", TypedValue.text(""));
    ChangeStream stream = named(String.valueOf(name.asText(session.zone())), session);
    stream.requireReadable();
    return new Listing<Commit>()
        .time("COMMITTED_AT", commit -> commit.position().time())
        .text("DML_OPERATION", commit -> commit.kind().name())
        .number(
            "ROWS_INSERTED",
            commit -> commit.changes().stream().filter(change -> change.before() == null).count())
        .number(
            "ROWS_UPDATED",
            commit ->
                commit.changes().stream()
                    .filter(change -> change.before() != null && change.after() != null)
                    .count())
        .number(
            "ROWS_DELETED",
            commit -> commit.changes().stream().filter(change -> change.after() == null).count())
        .of(
            stream.tables().stream()
                .flatMap(table ->
                    session
                        .storage()
                        .table(table.id())
                        .commits(stream.offset().position().commit(), Long.MAX_VALUE)
                        .stream())
                .sorted(Comparator.comparingLong(commit -> commit.position().commit()))
                .toList());
  }

  private static Object tableTimestamp(SystemCall call) {
    ChangeStream stream = named(call.text(0), call.session());
    if (!stream.source().holdsRows()) {
      throw ErrorCode.INVALID_VALUE.error(
          call.function() + " is not supported for streams on views.");
    }
    stream.requireReadable();
    return 1_000_000
        * call.session()
            .storage()
            .table(stream.source().id())
            .versionAt(stream.offset().position().commit())
            .map(version -> version.position().time())
            .orElse(stream.source().state().createdOn());
  }
}
