package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.query.function.declare.AggregateFunction;
import dev.freshet.query.function.declare.ScalarFunction;
import dev.freshet.query.function.declare.WindowFunction;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.plan.aggregate.AggregateCall;
import dev.freshet.query.plan.aggregate.Window;
import dev.freshet.query.run.Arguments;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Binds one function call, whatever kind of function it names. */
public final class CallBinder {
  private final Expr.Call call;
  private final ExpressionBinder binder;
  private final List<String> parts;
  private final String name;

  public CallBinder(Expr.Call call, ExpressionBinder binder) {
    this.call = call;
    this.binder = binder;
    this.parts = binder.context().name(call.function());
    this.name = Functions.builtInName(String.join(".", parts));
  }

  public static boolean isAggregate(Expr expr) {
    return expr instanceof Expr.Call call
        && call.options().over() == null
        && Functions.aggregate(Functions.builtInName(call.function().toString())) != null;
  }

  public Operand bind() {
    Expr.Window over = call.options().over();
    if (over != null) {
      return window(over);
    }
    AggregateFunction aggregate = Functions.aggregate(name);
    if (aggregate != null) {
      return grouping()
          .aggregate(
              Fingerprints.of(call, binder),
              call,
              () -> aggregateCall(aggregate, binder.atStage(null, null)));
    }
    if (name.equals("GROUPING") || name.equals("GROUPING_ID")) {
      return grouping()
          .indicator(
              call.arguments().stream()
                  .map(argument -> Fingerprints.of(argument.value(), binder))
                  .toList());
    }
    if (Functions.window(name) != null) {
      throw ErrorCode.COMPILATION.error(
          "Missing window specification for function [" + call.span().text() + "].");
    }
    if (Spreads.isSpread(call)) {
      throw SqlException.unsupported("the spread operator outside IN and the arguments of a call");
    } else if (HierarchyOperators.isOperator(name)) {
      return HierarchyOperators.operator(name, call, binder);
    }
    ScalarFunction scalar = Functions.scalar(name, binder.context().host().conventions());
    return scalar == null ? other() : scalar(scalar);
  }

  private Binding binding() {
    return binder.context().binding();
  }

  private Grouping grouping() {
    Grouping grouping = binder.grouping();
    if (grouping == null) {
      throw ErrorCode.COMPILATION
          .error("Invalid aggregate function [" + call.span().text() + "] in this place.")
          .withHint("An aggregate cannot stand in WHERE, ON, GROUP BY or another aggregate.");
    }
    return grouping;
  }

  private Operand scalar(ScalarFunction function) {
    if (Functions.kindOf(name, call.arguments().size()) == Term.Kind.CLOCK) {
      // It has one value throughout a statement, and another in the next.
      binding().unsteadyValues++;
    } else if (function.isVolatile()) {
      binder.noteVolatile();
    }
    List<Operand> arguments = arguments(binder, function.datePartArgument());
    if (name.equals("CONCAT")) {
      Predicates.requireNoTests(name, Trees.children(call), arguments);
    }
    if (call.arguments().stream().anyMatch(argument -> argument.name() != null)) {
      arguments = inDeclaredOrder(arguments, function.parameterNames());
    }
    return binding().withConstantsIfNeeded(arguments, function::bind);
  }

  private List<Operand> inDeclaredOrder(List<Operand> given, List<String> parameters) {
    if (parameters.isEmpty() || given.size() != call.arguments().size()) {
      throw SqlException.unsupported("named arguments of " + name);
    }
    List<Operand> ordered = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Identifier written = call.arguments().get(i).name();
      String parameter =
          Arguments.parameterOf(name, written == null ? null : written.text(), i, parameters);
      int place = parameters.indexOf(parameter);
      ordered.addAll(
          Collections.nCopies(Math.max(0, place + 1 - ordered.size()), ScalarFunction.OMITTED));
      if (ordered.set(place, given.get(i)) != ScalarFunction.OMITTED) {
        throw ErrorCode.COMPILATION.error(
            "The argument " + parameter + " of " + name + " is given twice.");
      }
    }
    return ordered;
  }

  private Operand other() {
    // A RESULTSET is named by a bare word, as a date part is.
    List<Operand> arguments =
        arguments(binder, name.equals("SYSTEM$GET_RESULTSET_STATUS") ? 0 : -1);
    Operand ofSession = binder.context().host().sessionFunction(name, arguments);
    if (name.equals("SYSTEM$SET_RETURN_VALUE")
        && !Trees.children(call).stream().allMatch(CallBinder::isPlainValue)) {
      throw ErrorCode.COMPILATION
          .error("argument 1 to function " + name + " needs to be constant")
          .withHint("Put the value in a variable first.");
    }
    if (ofSession != null) {
      binder.noteVolatile();
      return ofSession.withTerm(binding().terms().call(call, Term.Kind.SESSION, ofSession.type()));
    }
    binder.noteVolatile();
    if (Functions.isSnowflakes(parts)) {
      return StandInFunctions.scalar(name, call, arguments, binder.context());
    }
    return UserFunctions.scalar(parts, call, arguments, binder.context());
  }

  private static boolean isPlainValue(Expr expr) {
    return expr instanceof Expr.Literal
        || expr instanceof Expr.Bind
        || expr instanceof Expr.SessionVariable
        || expr instanceof Expr.Column;
  }

  private Operand window(Expr.Window over) {
    binder.context().requireUntracked("window functions");
    Windowing windowing = binder.windowing();
    if (windowing == null) {
      throw ErrorCode.COMPILATION.error(
          "Window function ["
              + call.span().text()
              + "] appears outside of SELECT, QUALIFY, and ORDER BY clauses.");
    }
    ExpressionBinder inner = binder.atStage(binder.grouping(), null);
    WindowFunction function = Functions.window(name);
    AggregateFunction aggregate = Functions.aggregate(name);
    Supplier<Window.Computation> computation;
    if (function != null) {
      if (function.needsOrder() && over.orderBy().isEmpty()) {
        throw ErrorCode.COMPILATION.error(
            "Window function type [" + name + "] requires ORDER BY in window specification.");
      }
      computation =
          () ->
              new Window.Positional(
                  binding()
                      .withConstantsIfNeeded(
                          windowArguments(over, inner),
                          arguments -> function.bind(arguments, call.options().ignoreNulls())));
    } else if (aggregate != null) {
      if (!call.options().withinGroup().isEmpty() && !over.orderBy().isEmpty()) {
        throw ErrorCode.COMPILATION.error(
            "Cumulative window frame unsupported for function " + name);
      }
      computation = () -> new Window.Framed(aggregateCall(aggregate, inner));
    } else if (Functions.isKnownToSnowflake(name)) {
      throw SqlException.unsupported("the window function " + name);
    } else {
      throw ErrorCode.COMPILATION.error(
          "Invalid function type [" + name + "] for window function.");
    }
    return windowing.add(call, Fingerprints.of(call, binder), computation, over, inner);
  }

  private List<Operand> windowArguments(Expr.Window over, ExpressionBinder inner) {
    List<Operand> arguments = arguments(inner, -1);
    if (name.equals("INTERPOLATE_LINEAR")) {
      over.orderBy().forEach(key -> arguments.add(inner.bind(key.expr())));
    }
    return arguments;
  }

  public AggregateCall aggregateCall(AggregateFunction function, ExpressionBinder inner) {
    List<Operand> arguments = arguments(inner, -1);
    List<Sort.Key> order = Windowing.sortKeys(call.options().withinGroup(), inner);
    if (name.startsWith("PERCENTILE_") && !order.isEmpty()) {
      arguments.add(order.getFirst().value());
    }
    return new AggregateCall(
        binding().withConstantsIfNeeded(arguments, function::bind),
        call.options().distinct(),
        order);
  }

  private List<Operand> arguments(ExpressionBinder inner, int datePart) {
    List<Operand> operands = new ArrayList<>();
    for (Expr.Argument argument : call.arguments()) {
      switch (argument.value()) {
        case Expr data when isSearchedData(argument) -> operands.add(searchedFields(data, inner));
        case Expr.Column word
            when operands.size() == datePart
                && word.name().parts().size() == 1
                && !inner.isBareVariable(word.name().last()) -> {
          operands.add(Operand.constant(SqlType.TEXT, word.name().last()));
          binding().recorder().computes(word, operands.getLast().term());
        }
        case Expr.Star star -> expand(star, inner, operands);
        case Expr.Call spread when Spreads.isSpread(spread) ->
            operands.addAll(Spreads.bind(spread, inner));
        default -> operands.add(inner.bind(argument.value()));
      }
    }
    return operands;
  }

  private boolean isSearchedData(Expr.Argument argument) {
    return (name.equals("SEARCH") || name.equals("SEARCH_IP"))
        && (argument.name() == null
            ? argument.equals(call.arguments().getFirst())
            : argument.name().text().equals("SEARCH_DATA"));
  }

  /** One value, a list in brackets or a star, as an array. */
  private Operand searchedFields(Expr data, ExpressionBinder inner) {
    List<Operand> fields = new ArrayList<>();
    if (data instanceof Expr.Star star) {
      expand(star, inner, fields);
    } else {
      fields.addAll(inner.bindRow(data));
    }
    return requireNonNull(Functions.scalar("ARRAY_CONSTRUCT")).bind(fields);
  }

  private void expand(Expr.Star star, ExpressionBinder inner, List<Operand> operands) {
    boolean bare = star.qualifier() == null && star.ilike() == null && star.exclude().isEmpty();
    if (name.equals("COUNT") && bare && !call.options().distinct()) {
      return;
    }
    int first = operands.size();

    for (SelectList.Output output : SelectList.expand(star, inner.scope(), inner.aliases())) {
      if (name.startsWith("OBJECT_CONSTRUCT")) {
        operands.add(Operand.constant(SqlType.TEXT, output.name()));
      }
      operands.add(output.bind(inner));
    }
    binding()
        .recorder()
        .computes(star, Terms.rowOf(operands.stream().skip(first).map(Operand::term).toList()));
  }
}
