package dev.freshet.account.scripting;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionState;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out the Scripting statements that hold no others: declarations, assignments and SQL. */
final class SimpleStatements {
  private final Session session;
  private final Frame status;
  private final ChildJobs jobs;

  /** The frame is the outermost one, and receives SQLROWCOUNT and its kin. */
  SimpleStatements(Session session, Frame status, ChildJobs jobs) {
    this.session = session;
    this.jobs = jobs;
    this.status = status;
    setStatus(new SessionState.Finished(0, null, null));
  }

  TypedValue evaluate(Expr expr, Frame frame) {
    return guarded(
        RaisedError.EXPRESSION_ERROR,
        expr.span(),
        () -> session.seeing(frame, () -> session.evaluate(expr)));
  }

  TypedValue evaluate(Expr expr, SqlType type, Frame frame) {
    TypedValue value = evaluate(expr, frame);
    return guarded(RaisedError.EXPRESSION_ERROR, expr.span(), () -> value.castTo(type, session));
  }

  boolean holds(Expr test, Frame frame) {
    return Objects.equals(evaluate(test, SqlType.BOOLEAN, frame).value(), true);
  }

  boolean equal(TypedValue operand, Expr candidate, Frame frame) {
    Span span = candidate.span();
    var test = new Expr.Binary(Expr.Operator.EQUAL, new Expr.Bind("1", span), candidate, span);
    return holds(test, frame.withNumbered(List.of(operand)));
  }

  /** Runs SQL, and assigns what its INTO asks for. */
  Result sql(Statement statement, Frame frame) {
    return guarded(
        RaisedError.STATEMENT_ERROR,
        statement.span(),
        () -> {
          Result result = session.seeing(frame, () -> session.runner().run(statement));
          session.state().statementAt(-1).ifPresent(this::setStatus);
          List<Identifier> into = intoOf(statement);
          if (!into.isEmpty()) {
            if (result.rows().size() > 1) {
              throw ErrorCode.SELECT_INTO_ROWS.error(
                  "A SELECT INTO statement expects exactly 1 returned row, but got "
                      + result.rows().size()
                      + ".");
            }
            if (into.size() != result.columns().size()) {
              throw ErrorCode.COMPILATION.error(
                  "INTO names "
                      + into.size()
                      + " variables for "
                      + result.columns().size()
                      + " columns.");
            }
            assignRow(into, result, 0, frame);
          }
          return result;
        });
  }

  void declare(Script.Declaration declaration, Frame frame) {
    String name = declaration.name().text();
    switch (declaration) {
      case Script.DeclareVariable variable ->
          frame.declare(
              name, new Frame.Variable(initialValue(variable, frame), variable.type() != null));
      case Script.DeclareCursor cursor -> {
        if (cursor.resultSet() != null) {
          requireFilled(cursor.resultSet(), frame);
        }
        frame.declare(name, new Frame.Cursor(cursor, frame));
      }
      case Script.DeclareResultSet resultSet -> {
        var entry = new Frame.ResultSet();
        if (resultSet.statement() != null) {
          fill(entry, resultSet.statement(), frame);
        }
        frame.declare(name, entry);
      }
      case Script.DeclareException exception -> frame.declare(name, exception(exception));
    }
  }

  private static void requireFilled(Identifier name, Frame frame) {
    Frame.ResultSet resultSet = frame.get(name, Frame.ResultSet.class);
    if (resultSet.rows == null && resultSet.job == null) {
      throw ErrorCode.COMPILATION
          .at(name.span(), "uninitialized resultSet '" + name.text() + "'")
          .withHint("Declare the cursor with LET, once the RESULTSET has its query.");
    }
  }

  void assign(Script.Assign assignment, Frame frame) {
    if (frame.find(assignment.name().text()) instanceof Frame.ResultSet resultSet) {
      switch (assignment.value()) {
        case Script.Executed(Statement statement) -> fill(resultSet, statement, frame);
        case Script.Computed(Expr.Subquery subquery) -> fill(resultSet, subquery.query(), frame);
        case Script.Computed(Expr.Column other) when other.name().parts().size() == 1 -> {
          resultSet.rows = rowsOf(other.name().parts().getFirst(), frame);
          resultSet.job = null;
        }
        case Script.Computed _ ->
            throw ErrorCode.COMPILATION.at(
                assignment.span(), "A RESULTSET takes a statement in brackets.");
      }
      return;
    }
    Frame.Variable variable = frame.get(assignment.name(), Frame.Variable.class);
    TypedValue value = valueOf(assignment.value(), frame);
    variable.value =
        guarded(
            RaisedError.EXPRESSION_ERROR,
            assignment.span(),
            () -> value.castTo(variable.value.type(), session));
  }

  private void fill(Frame.ResultSet resultSet, Statement statement, Frame frame) {
    resultSet.job = statement instanceof Script.Async async ? start(async, frame) : null;
    resultSet.rows = resultSet.job == null ? sql(statement, frame) : null;
  }

  ChildJob start(Script.Async async, Frame frame) {
    ChildJob job =
        guarded(
            RaisedError.STATEMENT_ERROR, async.span(), () -> jobs.start(async.statement(), frame));
    setStatus(new SessionState.Finished(job.number(), null, null));
    return job;
  }

  void await(Script.Await await, Frame frame) {
    Frame.ResultSet resultSet =
        await.resultSet() == null ? null : frame.get(await.resultSet(), Frame.ResultSet.class);
    guarded(
        RaisedError.STATEMENT_ERROR,
        await.span(),
        () -> {
          if (resultSet == null) {
            jobs.awaitAll();
          } else if (resultSet.job != null) {
            setStatus(jobs.await(resultSet.job));
          }
          return true;
        });
  }

  void cancel(Script.Cancel cancel, Frame frame) {
    ChildJob job = frame.get(cancel.resultSet(), Frame.ResultSet.class).job;
    if (job != null) {
      job.cancel();
      job.waitForEnd();
    }
  }

  void open(Frame.Cursor cursor, List<TypedValue> using) {
    Script.DeclareCursor declaration = cursor.declaration;
    cursor.rows =
        declaration.query() != null
            ? sql(declaration.query(), cursor.frame.withNumbered(using))
            : rowsOf(requireNonNull(declaration.resultSet()), cursor.frame);
    cursor.next = 0;
  }

  void fetch(Script.Fetch fetch, Frame frame) {
    Frame.Cursor cursor = frame.get(fetch.cursor(), Frame.Cursor.class);
    guarded(
        RaisedError.STATEMENT_ERROR,
        fetch.span(),
        () -> {
          Result rows = cursor.rows;
          if (rows == null) {
            throw ErrorCode.EXECUTION.error("Cursor " + fetch.cursor().text() + " is not open.");
          }
          assignRow(fetch.into(), rows, cursor.next++, frame);
          return rows;
        });
  }

  /**
   * The rows of a RESULTSET, or those of a cursor that have not been fetched. A closed one is
   * opened.
   */
  Result rowsOf(Identifier name, Frame frame) {
    if (frame.find(name.text()) instanceof Frame.Cursor cursor) {
      if (cursor.rows == null) {
        open(cursor, List.of());
      }
      Result all = requireNonNull(cursor.rows);
      cursor.rows = null;
      return new Result(
          all.columns(),
          all.rows().subList(Math.min(cursor.next, all.rows().size()), all.rows().size()));
    }
    Frame.ResultSet resultSet = frame.get(name, Frame.ResultSet.class);
    Result rows = resultSet.job == null ? resultSet.rows : resultSet.job.awaitedRows();
    if (rows == null) {
      throw new RaisedError(
          RaisedError.EXPRESSION_ERROR,
          ErrorCode.EXECUTION
              .error("Attempt to access an empty RESULTSET " + name.text() + ".")
              .withHint(
                  resultSet.job == null
                      ? null
                      : "Its rows can be read once an AWAIT has succeeded."),
          name.span());
    }
    return rows;
  }

  /** What a FOR over a value goes through: an array's elements, or a NULL for each key. */
  List<@Nullable Object> elementsOf(Expr source, Frame frame) {
    Object value = evaluate(source, frame).value();
    return guarded(
        RaisedError.STATEMENT_ERROR,
        source.span(),
        () ->
            switch (value) {
              case VariantArray array -> array.toList();
              case VariantObject object ->
                  Collections.<@Nullable Object>nCopies(object.size(), null);
              case null, default ->
                  throw ErrorCode.EXECUTION
                      .error(
                          "Expression in variant for loop does not evaluate to an array or an"
                              + " object")
                      .withHint(
                          "To go through the rows of a query, give it to a cursor or a RESULTSET.");
            });
  }

  private TypedValue valueOf(Script.Value value, Frame frame) {
    return switch (value) {
      case Script.Computed(Expr expr) -> evaluate(expr, frame);
      case Script.Executed(Script.Async async) ->
          throw ErrorCode.COMPILATION.at(
              async.span(), "Only a RESULTSET can take an ASYNC statement.");
      case Script.Executed(Statement statement) -> sql(statement, frame).firstValue();
    };
  }

  private TypedValue initialValue(Script.DeclareVariable variable, Frame frame) {
    TypedValue value =
        variable.value() == null ? TypedValue.NULL : valueOf(variable.value(), frame);
    SqlType type =
        variable.type() != null
            ? Overloads.typeOf(variable.type(), session)
            : inferredType(variable, value, frame);
    return guarded(
        RaisedError.EXPRESSION_ERROR, variable.span(), () -> value.castTo(type, session));
  }

  private static SqlType inferredType(
      Script.DeclareVariable variable, TypedValue value, Frame frame) {
    boolean isLoopField =
        variable.value() instanceof Script.Computed(Expr.Column column)
            && column.name().parts().size() == 2
            && frame.find(column.name().texts().getFirst()) instanceof Frame.LoopRow;
    boolean isVariantVariable =
        value.type().kind() == SqlType.Kind.VARIANT
            && variable.value() instanceof Script.Computed(Expr expr)
            && frame.variableIn(expr).isPresent();
    if (isLoopField || isVariantVariable || value.type().kind() == SqlType.Kind.NULL) {
      throw ErrorCode.COMPILATION
          .at(
              variable.span(),
              "variable '"
                  + variable.name().text()
                  + "' cannot have its type inferred from initializer")
          .withHint("Give it a type.");
    }
    return switch (value.type().kind()) {
      case NUMBER -> value.type().scale() == 0 ? SqlType.INTEGER : SqlType.FLOAT;
      case TEXT -> SqlType.TEXT;
      default -> value.type();
    };
  }

  private static Frame.DeclaredException exception(Script.DeclareException declaration) {
    int number = requireNonNullElse(declaration.number(), -20_000);
    if (number < -20_999 || number > -20_000) {
      throw ErrorCode.COMPILATION.at(
          declaration.span(),
          "Invalid error code '" + number + "'. Must be between -20,999 and -20,000");
    }
    return new Frame.DeclaredException(
        declaration.name().text(), number, requireNonNullElse(declaration.message(), ""));
  }

  private void assignRow(List<Identifier> into, Result rows, int row, Frame frame) {
    for (int i = 0; i < into.size(); i++) {
      boolean present = row < rows.rows().size() && i < rows.columns().size();
      frame.assign(into.get(i), present ? rows.valueAt(row, i) : TypedValue.NULL, session);
    }
  }

  private static List<Identifier> intoOf(Statement statement) {
    return switch (statement) {
      case Query.Select select -> select.into();
      case Query.With with -> intoOf(with.body());
      case Query.Ordered ordered -> intoOf(ordered.query());
      case Query.SetOperation operation -> intoOf(operation.left());
      case Command.Call call when call.into() != null -> List.of(call.into());
      case Command.AnonymousCall anonymous -> intoOf(anonymous.call());
      default -> List.of();
    };
  }

  private void setStatus(SessionState.Finished last) {
    Long affected = last.rowsAffected();
    Result result = last.result();
    status.set("SQLROWCOUNT", TypedValue.integer(affected));
    status.set("SQLFOUND", new TypedValue(SqlType.BOOLEAN, affected == null ? null : affected > 0));
    status.set(
        "SQLNOTFOUND", new TypedValue(SqlType.BOOLEAN, affected == null ? null : affected == 0));
    status.set(
        "ACTIVITY_COUNT",
        TypedValue.integer(
            affected != null || result == null ? affected : Long.valueOf(result.rows().size())));
    status.set("SQLID", TypedValue.text(last.number() == 0 ? null : QueryIds.text(last.number())));
  }

  /** Hands Snowflake's errors to handlers. A refusal of Freshet's must never be handled away. */
  private static <T> T guarded(String type, Span place, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException error) {
      if (error.kind() == SqlException.Kind.UNSUPPORTED) {
        throw error.at(place);
      }
      throw new RaisedError(type, error, place);
    }
  }
}
