package dev.freshet.server;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.freshet.account.history.RunState;
import dev.freshet.account.scripting.Frame;
import dev.freshet.account.session.Interruption;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementRegistry;
import dev.freshet.account.session.StatementRunner;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.server.wire.QueryRequest;
import dev.freshet.server.wire.Reply;
import dev.freshet.server.wire.SessionStatus;
import dev.freshet.server.wire.StatementType;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.QueryIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs the statements of one request, as an activity of the account's clock. */
final class RequestRunner {
  private static final String STATEMENT_COUNT = "MULTI_STATEMENT_COUNT";
  private static final String MOST_ROWS = "ROWS_PER_RESULTSET";
  private static final Result COUNT =
      Result.single("number of rows affected", TypedValue.integer(0L));

  private final Session session;
  private final ClientRequest request;
  private final ClientRequests requests;
  private final FileTransfers transfers;
  private final Consumer<Throwable> bugs;

  RequestRunner(
      Session session,
      ClientRequest request,
      ClientRequests requests,
      FileTransfers transfers,
      Consumer<Throwable> bugs) {
    this.session = session;
    this.request = request;
    this.requests = requests;
    this.transfers = transfers;
    this.bugs = bugs;
  }

  /** Whatever goes wrong is the reply, since anything thrown would end the account. */
  Reply run() {
    StatementRegistry statements = session.account().statements();
    long number = statements.peek();
    String id = QueryIds.text(number);
    requests.start(request, id);
    try {
      requireWanted();
      transfers.finishUploadsOf(session.context().connection());
      transfers.takeInAll();
      return withOwnParameters(() -> answer(id, request.query()));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError problem) {
      return new Reply.Failure(id, errorFor(problem));
    } finally {
      if (statements.peek() == number) {
        takeNumber();
      }
    }
  }

  /** Uses up a query id, for what the account does not run as a statement. */
  private void takeNumber() {
    session.account().statements().begin(session.storage().now());
  }

  private SqlException errorFor(Throwable problem) {
    return switch (problem) {
      case SqlException error -> error;
      case Interruption interruption -> interruption.reason();
      case CancellationException _ -> ClientRequest.interruption().reason();
      case InputException refusal ->
          ErrorCode.EXECUTION.error(String.valueOf(refusal.getMessage()));
      default -> {
        bugs.accept(problem);
        yield Reply.Failure.ofBug(problem);
      }
    };
  }

  private void requireWanted() {
    if (request.isCancelled()) {
      throw ClientRequest.interruption();
    }
  }

  /** Parameters that come with a request, such as a QUERY_TAG, hold for that request alone. */
  private Reply withOwnParameters(Supplier<Reply> work) {
    Map<String, String> before = session.state().parameters();
    Map<String, String> own =
        Maps.filterKeys(
            request.query().parameters(),
            name -> !STATEMENT_COUNT.equals(name) && !MOST_ROWS.equals(name));
    Map<String, String> during = Login.with(session, own);
    if (during.equals(before)) {
      return work.get();
    }
    session.state().setParameters(during);
    try {
      return work.get();
    } finally {
      Map<String, String> after = new TreeMap<>(session.state().parameters());
      after.keySet().removeAll(own.keySet());
      after.putAll(Maps.filterKeys(before, own::containsKey));
      session.state().setParameters(after);
    }
  }

  private Reply answer(String id, QueryRequest query) {
    List<Statement> statements = query.statements();
    if (statements.isEmpty()) {
      throw new SqlException("000900", "42000", "SQL compilation error: Empty SQL statement.");
    }
    requireCount(query);
    if (statements.size() > 1) {
      return query.describeOnly()
          ? rows(id, StatementType.MULTI, withoutRows(Result.success()), query.placeholders())
          : several(id, query);
    }
    Statement only = statements.getFirst();
    return query.describeOnly() ? describe(id, only, query) : one(id, only, query.binds());
  }

  private void requireCount(QueryRequest query) {
    String wanted =
        query
            .parameters()
            .getOrDefault(
                STATEMENT_COUNT, session.state().parameters().getOrDefault(STATEMENT_COUNT, "1"));
    for (Statement statement : query.statements()) {
      if (statement instanceof Statement.Unreadable unreadable && query.statements().size() > 1) {
        throw StatementRunner.syntaxError(unreadable);
      }
    }
    int count = query.statements().size();
    if (!wanted.equals("0") && !wanted.equals(String.valueOf(count))) {
      throw ErrorCode.STATEMENT_COUNT.error(
          "Actual statement count "
              + count
              + " did not match the desired statement count "
              + wanted
              + ".");
    }
  }

  private Reply several(String id, QueryRequest query) {
    if (query.binds().size() > 1) {
      throw ErrorCode.COMPILATION.error("A batch of values needs a single statement.");
    }
    takeNumber();
    List<TypedValue> values = query.binds().getFirst();
    List<Reply.Rows> parts = new ArrayList<>();
    for (Statement statement : query.statements()) {
      requireWanted();
      if (FileTransfers.isTransfer(statement)) {
        throw ErrorCode.COMPILATION.error(
            "PUT and GET must be sent alone, not among other statements.");
      }
      String partId = QueryIds.text(session.account().statements().peek());
      parts.add(rows(partId, StatementType.of(statement), execute(statement, values), 0));
      values =
          values.subList(
              Math.min(values.size(), QueryRequest.placeholdersIn(statement)), values.size());
    }
    return new Reply.Several(
        rows(
            id,
            StatementType.MULTI,
            Result.single(
                "multiple statement execution",
                TypedValue.text("Multiple statements executed successfully.")),
            0),
        parts);
  }

  private Reply one(String id, Statement statement, List<List<TypedValue>> binds) {
    if (statement instanceof Command.OnFiles files && FileTransfers.isTransfer(files)) {
      return transfers.begin(id, files, session);
    }
    Result result;
    if (binds.size() == 1) {
      result = execute(statement, binds.getFirst());
    } else if (statement instanceof Dml dml && StatementType.of(dml).countsRows()) {
      result =
          inTime(() -> session.runner().runBatch(dml, Lists.transform(binds, Frame::numbered)));
    } else {
      throw ErrorCode.COMPILATION.error(
          "A batch of values needs an INSERT, an UPDATE, a DELETE or a MERGE.");
    }
    return rows(id, StatementType.of(statement), result, binds.getFirst().size());
  }

  private Result execute(Statement statement, List<TypedValue> values) {
    return inTime(() ->
        session.seeing(
            values.isEmpty() ? null : Frame.numbered(values), () -> session.execute(statement)));
  }

  /** The default limit of two days does not apply, so that one SYSTEM$WAIT can let a month pass. */
  private Result inTime(Supplier<Result> statement) {
    Setting limit = Setting.STATEMENT_TIMEOUT_IN_SECONDS;
    long seconds = session.state().number(limit);
    if (seconds == 0 || session.state().parameter(limit).equals(limit.defaultValue())) {
      return statement.get();
    }
    SqlException timeout =
        ErrorCode.TIMEOUT.error(
            "Statement reached its statement or warehouse timeout of "
                + seconds
                + " second(s) and was canceled.");
    return session
        .clock()
        .within(1000 * seconds, new Interruption(RunState.FAILED, timeout), statement);
  }

  /**
   * Binds a statement without running it. Listings change nothing, so they are run for their
   * columns.
   */
  private Reply describe(String id, Statement statement, QueryRequest query) {
    List<TypedValue> values = new ArrayList<>(query.binds().getFirst());
    while (values.size() < query.placeholders()) {
      values.add(TypedValue.NULL);
    }
    Result shape =
        session.seeing(
            Frame.numbered(values),
            () ->
                switch (statement) {
                  case Query select ->
                      new Result(Prepared.query(select, session).columns(), List.of());
                  case Dml dml -> {
                    Prepared.dml(dml, session);
                    yield COUNT;
                  }
                  case Command.Show _, Command.Describe _, Statement.Unreadable _ ->
                      session.execute(statement);
                  default -> Result.success();
                });
    return rows(id, StatementType.of(statement), withoutRows(shape), values.size());
  }

  private static Result withoutRows(Result result) {
    return new Result(result.columns(), List.of());
  }

  private Reply.Rows rows(String id, StatementType type, Result result, int binds) {
    // JDBC's setMaxRows leaves it to the server.
    int most =
        requireNonNullElse(
            Ints.tryParse(request.query().parameters().getOrDefault(MOST_ROWS, "")), 0);
    Result sent =
        most > 0 && most < result.rows().size()
            ? new Result(result.columns(), result.rows().subList(0, most))
            : result;
    return new Reply.Rows(id, type, sent, binds, SessionStatus.of(session));
  }
}
