package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.CallBinder;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.query.function.declare.AggregateFunction;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.aggregate.AggregateCall;
import dev.freshet.query.plan.match.RowMatch;
import dev.freshet.query.run.Execution;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Binds the MEASURES of a MATCH_RECOGNIZE, which move about in the match that a cell holds. */
final class MeasureBinder {
  private final QueryContext context;
  private final ColumnScope input;
  private final List<String> symbols;
  private final Execution.Cell<RowMatch> cell;

  MeasureBinder(
      QueryContext context,
      ColumnScope input,
      List<String> symbols,
      Execution.Cell<RowMatch> cell) {
    this.context = context;
    this.input = input;
    this.symbols = symbols;
    this.cell = cell;
  }

  /** The symbol that qualifies a column or a star, if one does. */
  static int symbolOf(Expr expr, List<String> symbols) {
    return switch (expr) {
      case Expr.Column column when column.name().parts().size() == 2 ->
          symbols.indexOf(column.name().texts().getFirst());
      case Expr.Star star when star.qualifier() != null ->
          symbols.indexOf(star.qualifier().toString());
      default -> RowMatch.ANY_SYMBOL;
    };
  }

  /**
   * With {@code whole}, which is FINAL, a function sees all the match and not just the rows so far.
   */
  Operand bind(Expr measure, boolean whole) {
    var binder = new ExpressionBinder(context, input);
    binder.bindFirstWith(expr -> special(expr, whole));
    return binder.bind(measure);
  }

  private @Nullable Operand special(Expr expr, boolean whole) {
    if (expr instanceof Expr.Column && symbolOf(expr, symbols) != RowMatch.ANY_SYMBOL) {
      int symbol = symbolIn(expr);
      Operand value = onOneRow(symbol).bind(expr);
      return at(value, match -> match.last(symbol, whole)).withTerm(value.term());
    }
    if (!(expr instanceof Expr.Call call)) {
      return null;
    }
    String name = call.function().toString();
    if (call.options().over() != null) {
      throw SqlException.unsupported("OVER in the MEASURES of a MATCH_RECOGNIZE");
    }
    return switch (name) {
      case "RUNNING", "FINAL" -> bind(argument(call), name.equals("FINAL"));
      case "MATCH_NUMBER" -> ofMatch(SqlType.INTEGER, RowMatch::number);
      case "MATCH_SEQUENCE_NUMBER" ->
          ofMatch(SqlType.INTEGER, match -> match.end(false) < 0 ? null : match.end(false) + 1L);
      case "CLASSIFIER" ->
          ofMatch(
              SqlType.TEXT,
              match -> match.end(false) < 0 ? null : symbols.get(match.symbolAt(match.end(false))));
      case "FIRST", "FIRST_VALUE", "LAST", "LAST_VALUE" ->
          edge(call, name.startsWith("FIRST"), whole);
      case "PREV", "LAG" -> neighbour(call, -1, whole);
      case "NEXT", "LEAD" -> neighbour(call, 1, whole);
      default -> aggregate(call, whole);
    };
  }

  private Operand edge(Expr.Call call, boolean first, boolean whole) {
    if (call.arguments().size() > 1 || call.options().ignoreNulls()) {
      throw SqlException.unsupported(
          call.function() + " with an offset or IGNORE NULLS in MEASURES");
    }
    int symbol = symbolIn(call);
    return at(
        onOneRow(symbol).bind(argument(call)),
        match -> first ? match.first(symbol, whole) : match.last(symbol, whole));
  }

  private Operand neighbour(Expr.Call call, int direction, boolean whole) {
    if (call.options().ignoreNulls()) {
      throw SqlException.unsupported(call.function() + " with IGNORE NULLS in MEASURES");
    }
    int symbol = symbolIn(argument(call));
    List<Expr.Argument> arguments = call.arguments();
    long offset =
        direction
            * (arguments.size() > 1
                ? context.constant(arguments.get(1).value()).asLong("an offset")
                : 1);
    ToLongFunction<RowMatch> place =
        match -> match.last(symbol, whole) < 0 ? -1 : match.last(symbol, whole) + offset;
    Operand value = at(onOneRow(symbol).bind(argument(call)), place);
    if (arguments.size() < 3) {
      return value;
    }
    Operand exists =
        ofMatch(SqlType.BOOLEAN, match -> match.rowAt(place.applyAsLong(match)) != null);
    return Operators.caseWhen(
        List.of(exists), List.of(value), bind(arguments.get(2).value(), whole));
  }

  private @Nullable Operand aggregate(Expr.Call call, boolean whole) {
    String name = call.function().toString();
    AggregateFunction function = Functions.aggregate(name);
    if (Functions.window(name) != null) {
      throw SqlException.unsupported(name + " in the MEASURES of a MATCH_RECOGNIZE");
    } else if (function == null) {
      return null;
    }
    int symbol = symbolIn(call);
    ExpressionBinder binder = onOneRow(symbol);
    // COUNT(symbol.*) counts rows, where COUNT(table.*) would leave out those with a NULL.
    boolean countsRows = name.equals("COUNT") && argument(call) instanceof Expr.Star;
    Expr.Call counted =
        countsRows ? new Expr.Call(call.function(), List.of(), call.options(), call.span()) : call;
    AggregateCall aggregate = new CallBinder(counted, binder).aggregateCall(function, binder);
    return new Operand(
        aggregate.function().type(),
        (_, environment) ->
            matchIn(environment).aggregate(aggregate, symbol, whole, Execution.of(environment)),
        context.binding().terms().call(call, Term.Kind.AGGREGATE, aggregate.function().type()));
  }

  /** A binder for what a function reads of each row, where a symbol is only a name for the row. */
  private ExpressionBinder onOneRow(int symbol) {
    var binder =
        new ExpressionBinder(
            context,
            symbol == RowMatch.ANY_SYMBOL
                ? input
                : input.renamed(List.of(symbols.get(symbol)), List.of()));
    binder.bindFirstWith(expr -> {
      if (expr instanceof Expr.Call call
          && call.function()
              .toString()
              .matches("CLASSIFIER|MATCH_(SEQUENCE_)?NUMBER|FIRST|LAST|PREV|NEXT")) {
        throw SqlException.unsupported(call.function() + " inside another function of the match");
      }
      return null;
    });
    return binder;
  }

  private int symbolIn(Expr expr) {
    List<Integer> named =
        Trees.expressions(expr).stream()
            .map(part -> symbolOf(part, symbols))
            .filter(symbol -> symbol != RowMatch.ANY_SYMBOL)
            .distinct()
            .toList();
    if (named.size() > 1) {
      throw ErrorCode.COMPILATION.error(
          "All the columns in " + expr.span().text() + " must have the same symbol.");
    }
    return named.isEmpty() ? RowMatch.ANY_SYMBOL : named.getFirst();
  }

  private static Expr argument(Expr.Call call) {
    if (call.arguments().isEmpty()) {
      throw ErrorCode.TOO_FEW_ARGUMENTS.error(
          "not enough arguments for function [" + call.function() + "]");
    }
    return call.arguments().getFirst().value();
  }

  /** A value of the row at some place of the match. */
  private Operand at(Operand value, ToLongFunction<RowMatch> place) {
    return new Operand(
        value.type(),
        (_, environment) -> {
          RowMatch match = matchIn(environment);
          @Nullable Object[] row = match.rowAt(place.applyAsLong(match));
          return row == null ? null : value.evaluate(row, environment);
        });
  }

  private Operand ofMatch(SqlType type, Function<RowMatch, @Nullable Object> value) {
    return new Operand(type, (_, environment) -> value.apply(matchIn(environment)));
  }

  private RowMatch matchIn(Environment environment) {
    return requireNonNull(Execution.of(environment).get(cell));
  }
}
