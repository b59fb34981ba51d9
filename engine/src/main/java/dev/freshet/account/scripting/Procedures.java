package dev.freshet.account.scripting;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.javascript.SqlRunner;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionState;
import dev.freshet.account.standin.StandIn;
import dev.freshet.account.standin.StandInRegistry;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out CALL. */
public final class Procedures {
  private final Session session;
  private final RoutineRuntime runtime;

  /** A call that is about to run. Its arguments are in the order of the parameters. */
  private record Invocation(
      String name,
      String fullName,
      Create.Routine tree,
      List<Integer> argumentOf,
      List<TypedValue> arguments,
      Frame frame) {}

  public Procedures(Session session, RoutineRuntime runtime) {
    this.runtime = runtime;
    this.session = session;
  }

  public Result call(Expr.Call call) {
    List<String> name = session.name(call.function());
    if (name.getLast().startsWith("SYSTEM$")) {
      return Result.single(name.getLast(), session.evaluate(call));
    }
    List<CatalogObject> candidates = session.names().findAll(ObjectKind.PROCEDURE, name);
    if (candidates.isEmpty()) {
      throw ErrorCode.UNKNOWN_FUNCTION
          .at(call.span(), "Unknown user-defined function " + String.join(".", name))
          .withHint(session.names().notFound(ObjectKind.PROCEDURE, name).hint().orElse(null));
    }
    List<TypedValue> given = evaluateArguments(call);
    Overloads.Match match =
        Overloads.choose(candidates, call, given.stream().map(TypedValue::type).toList());
    session.names().require(Access.USAGE, match.routine());
    var invocation =
        invocation(
            match.routine().name(),
            match.routine().fullName(),
            match.tree(),
            match.argumentOf(),
            given);
    StandInRegistry standIns = runtime.standIns();
    StandIn standIn = standIns.of(ObjectKind.PROCEDURE, invocation.fullName());
    if (standIns.isEmpty(ObjectKind.PROCEDURE, invocation.fullName())) {
      session.calledEmptyStandIn(invocation.fullName());
    }
    try {
      Result result = withRightsOf(match, () -> run(invocation, standIn));
      copyBack(invocation, call);
      return result;
    } catch (SqlException error) {
      if (session.transactions().current() != null) {
        session.assume(Assumption.FAILED_CALL);
      }
      throw error;
    }
  }

  /** An anonymous procedure has its caller's rights. */
  public Result call(Command.AnonymousCall anonymous) {
    Create.Routine tree = anonymous.procedure();
    Expr.Call call = anonymous.call().call();
    String name = tree.header().name().last();
    RoutineRules.require(tree, session);
    List<Integer> argumentOf =
        Overloads.argumentOrder(tree, call)
            .filter(_ -> call.function().texts().equals(List.of(name)))
            .orElseThrow(() ->
                ErrorCode.ARGUMENT_TYPES.at(
                    call.span(), "This call does not fit the procedure " + name + "."));
    List<TypedValue> given = evaluateArguments(call);
    List<SqlType> types = given.stream().map(TypedValue::type).toList();
    if (!Overloads.takes(tree, argumentOf, types)) {
      throw Overloads.noneFits(call, types);
    }
    Invocation invocation = invocation(name, name, tree, argumentOf, given);
    Result result = run(invocation, null);
    copyBack(invocation, call);
    return result;
  }

  private List<TypedValue> evaluateArguments(Expr.Call call) {
    return call.arguments().stream().map(argument -> session.evaluate(argument.value())).toList();
  }

  private Invocation invocation(
      String name,
      String fullName,
      Create.Routine tree,
      List<Integer> argumentOf,
      List<TypedValue> given) {
    List<TypedValue> arguments = new ArrayList<>();
    for (Create.Parameter parameter : tree.parameters()) {
      int position = argumentOf.get(arguments.size());
      TypedValue value =
          position >= 0
              ? given.get(position)
              : session.evaluate(requireNonNull(parameter.defaultValue()));
      SqlType type = Overloads.typeOf(parameter.type());
      // Snowflake does not hold an argument to its parameter's length.
      arguments.add(value.castTo(type.kind() == SqlType.Kind.TEXT ? SqlType.TEXT : type, session));
    }
    return new Invocation(name, fullName, tree, argumentOf, arguments, Frame.of(tree, arguments));
  }

  private Result withRightsOf(Overloads.Match match, Supplier<Result> body) {
    if (match.tree().callersRights()) {
      return body.get();
    }
    NameContext callers = session.context();
    boolean hadOwnersRights = session.state().hasOwnersRights();
    session.use(callers.inside(match.routine()));
    session.state().setOwnersRights(true);
    try {
      return body.get();
    } finally {
      session.use(callers);
      session.state().setOwnersRights(hadOwnersRights);
    }
  }

  private Result run(Invocation invocation, @Nullable StandIn standIn) {
    Create.Routine tree = invocation.tree();
    if (tree.strict() && TypedValue.anyIsNull(invocation.arguments())) {
      return result(null, invocation, false);
    }
    boolean wasInProcedure = session.state().isInProcedure();
    session.state().setInProcedure(true);
    try {
      return session
          .transactions()
          .inScope(() ->
              standIn == null
                  ? result(runBody(invocation), invocation, tree.notNull())
                  : result(runStandIn(standIn, invocation), invocation, false));
    } finally {
      session.state().setInProcedure(wasInProcedure);
    }
  }

  private @Nullable Jump runBody(Invocation invocation) {
    Create.Routine tree = invocation.tree();
    if (tree.body() != null) {
      Script.Block block =
          tree.body() instanceof Script.Block own
              ? own
              : new Script.Block(List.of(), List.of(tree.body()), List.of(), tree.body().span());
      return new Interpreter(session, block, invocation.frame())
          .returning(tree.returns() == null ? null : Overloads.typeOf(tree.returns()))
          .run();
    } else if (tree.javaScript() == null || tree.returns() == null) {
      throw SqlException.unsupported(
              "the " + tree.language() + " procedure " + invocation.fullName())
          .withHint("A scenario can give it a stand-in.");
    }
    Object value =
        runtime
            .javaScript()
            .callProcedure(
                tree,
                invocation.arguments(),
                ScriptedFunctions.surroundings(session),
                this::runForJavaScript);
    return new Jump.Returned(new TypedValue(Overloads.typeOf(tree.returns()), value));
  }

  private SqlRunner.Executed runForJavaScript(Statement statement, List<TypedValue> binds) {
    Result result = session.seeing(Frame.numbered(binds), () -> session.runner().run(statement));
    SessionState.Finished last = session.state().statementAt(-1).orElseThrow();
    return new SqlRunner.Executed(last.number(), result, last.rowsAffected());
  }

  private @Nullable Jump runStandIn(StandIn standIn, Invocation invocation) {
    long endsAt = session.clock().now() + standIn.millis();
    Jump flow =
        new Interpreter(session, standIn.asBlock(invocation.tree().span()), invocation.frame())
            .run();
    TypeName returns = invocation.tree().returns();
    if (flow instanceof Jump.Returned(TypedValue value) && returns != null) {
      flow = new Jump.Returned(value.castTo(Overloads.typeOf(returns), session));
    }
    if (session.pace() != Pace.INSTANT && endsAt > session.clock().now()) {
      session.clock().sleepUntil(endsAt);
    }
    return flow;
  }

  private Result result(@Nullable Jump flow, Invocation invocation, boolean notNull) {
    Create.Routine tree = invocation.tree();
    if (tree.returns() == null) {
      return table(flow, tree);
    } else if (flow instanceof Jump.ReturnedTable) {
      throw ErrorCode.EXECUTION.error(
          "The procedure returned a table, but RETURNS declares a single value.");
    }
    TypedValue value =
        flow instanceof Jump.Returned(TypedValue returned) ? returned : TypedValue.NULL;
    if (value.value() == null && notNull) {
      throw ErrorCode.NULL_IN_NOT_NULL.error("NULL result in a non-nullable column");
    }
    return Result.single(
        invocation.name(),
        value.value() == null ? new TypedValue(Overloads.typeOf(tree.returns()), null) : value);
  }

  private Result table(@Nullable Jump flow, Create.Routine tree) {
    List<Result.Heading> declared = Overloads.tableOf(tree);
    if (flow == null) {
      return new Result(declared, List.of());
    }
    if (!(flow instanceof Jump.ReturnedTable(Result given))
        || (!declared.isEmpty() && declared.size() != given.columns().size())) {
      throw ErrorCode.EXECUTION.error(
          "data type of returned table does not match expected returned table type");
    }
    if (declared.isEmpty()) {
      return given;
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int row = 0; row < given.rows().size(); row++) {
      @Nullable Object[] values = new Object[declared.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = given.valueAt(row, i).castTo(declared.get(i).type(), session).value();
      }
      rows.add(values);
    }
    return new Result(declared, rows);
  }

  private void copyBack(Invocation invocation, Expr.Call call) {
    Frame callers = Frame.seenBy(session);
    for (int i = 0; i < invocation.argumentOf().size() && callers != null; i++) {
      Create.Parameter parameter = invocation.tree().parameters().get(i);
      if (parameter.out()
          && invocation.argumentOf().get(i) >= 0
          && call.arguments().get(invocation.argumentOf().get(i)).value()
              instanceof Expr.Bind(String name, Span span)) {
        callers.assign(
            new Identifier(name, span),
            requireNonNull(invocation.frame().valueOf(parameter.name().text())),
            session);
      }
    }
  }
}
