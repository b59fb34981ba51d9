package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.FunctionStandIn;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import dev.freshet.value.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** Binds the stand-ins of Snowflake's functions that are not simulated, such as those of Cortex. */
public final class StandInFunctions {
  static final String WAY_OUT = "A scenario can give it a stand-in.";

  private StandInFunctions() {}

  /** Refuses the function if it has none. */
  static Operand scalar(
      String name, Expr.Call call, List<Operand> arguments, QueryContext context) {
    FunctionStandIn standIn = require(name, "the function ", context);
    Query body = standIn.body();
    return noted(
        name,
        body == null
            ? Operand.constant(SqlType.NULL, null)
            : inline(body, standIn, call, arguments, context).asValue(name),
        context);
  }

  public static BoundRelation table(
      String name, Expr.Call call, Supplier<List<Operand>> arguments, QueryContext context) {
    FunctionStandIn standIn = require(name, "the table function ", context);
    if (standIn.body() == null) {
      throw SqlException.unsupported("the table function " + name)
          .withHint("Its stand-in needs a query, which gives its columns.");
    }
    InlinedFunction inlined = inline(standIn.body(), standIn, call, arguments.get(), context);
    return new BoundRelation(
        execution -> inlined.rows(Execution.NO_ROW, execution),
        inlined.body().scope(),
        inlined.body().rows());
  }

  /** A function's value. If a stand-in that does nothing gives it, each use is reported. */
  static Operand noted(String name, Operand value, QueryContext context) {
    if (!context.host().functions().isEmptyStandIn(name)) {
      return value;
    }
    return new Operand(
            value.type(),
            (row, environment) -> {
              Execution.of(environment).host().functions().calledEmptyStandIn(name);
              return value.evaluate(row, environment);
            })
        .withTerm(value.term());
  }

  static BoundRelation noRows(String name, List<Result.Heading> columns) {
    return new BoundRelation(
        execution -> {
          execution.host().functions().calledEmptyStandIn(name);
          return List.of();
        },
        ColumnScope.of(List.of(), columns));
  }

  private static FunctionStandIn require(String name, String noun, QueryContext context) {
    FunctionStandIn standIn = context.host().functions().standIn(name);
    if (standIn == null) {
      throw SqlException.unsupported(noun + name).withHint(WAY_OUT);
    }
    return standIn;
  }

  /** An argument goes by the name that the call gives it, or the stand-in, or else by its place. */
  private static InlinedFunction inline(
      Query body,
      FunctionStandIn standIn,
      Expr.Call call,
      List<Operand> given,
      QueryContext context) {
    context.requireUntracked("user-defined functions");
    SequencedMap<String, Operand> arguments = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i++) {
      Identifier named = i < call.arguments().size() ? call.arguments().get(i).name() : null;
      String listed = i < standIn.arguments().size() ? standIn.arguments().get(i) : "ARG" + (i + 1);
      arguments.put(named != null ? named.text() : listed, given.get(i));
    }
    standIn
        .arguments()
        .forEach(name -> arguments.putIfAbsent(name, Operand.constant(SqlType.NULL, null)));
    return InlinedFunction.bind(
        body, List.copyOf(arguments.keySet()), List.copyOf(arguments.values()), context);
  }
}
