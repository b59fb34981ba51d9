package dev.freshet.sql.clause;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Expr.Direction;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Function calls, with their windows. */
public final class CallParser {
  /** In tokens. It bounds the search for a lambda's arrow, which is made for each argument. */
  private static final int LONGEST_PARAMETER_LIST = 40;

  private CallParser() {}

  /** The call that a piece of special syntax means. */
  static Expr.Call implied(String function, Span keyword, List<Expr> operands, Span span) {
    List<Expr.Argument> arguments = operands.stream().map(e -> new Expr.Argument(null, e)).toList();
    return new Expr.Call(NameParser.of(function, keyword), arguments, Expr.CallOptions.NONE, span);
  }

  /** The rest of a call, after its name. */
  public static Expr.Call call(TokenCursor in, Name function) {
    int first = in.position();
    in.expect("(");
    Expr.Call special = special(in, function, first);
    if (special != null) {
      return special;
    }
    boolean distinct = in.accept("DISTINCT");
    in.accept("ALL");
    List<Expr.Argument> arguments = in.at(")") ? List.of() : in.commaList(CallParser::argument);
    boolean ignoreNulls = ignoresNulls(in);
    in.expect(")");
    List<Query.Ordering> withinGroup =
        in.accept("WITHIN", "GROUP") ? in.bracketed(QueryParser::orderBy) : List.of();
    if (function.last().equals("NTH_VALUE")) {
      arguments = withDirection(in, arguments);
    }
    ignoreNulls |= ignoresNulls(in);
    Expr.Window over = in.accept("OVER") ? in.bracketed(CallParser::window) : null;
    Expr.CallOptions options = new Expr.CallOptions(distinct, ignoreNulls, withinGroup, over);
    return new Expr.Call(function, arguments, options, function.span().to(in.since(first)));
  }

  /** The OVER that follows a call in brackets, as in {@code (LAST_VALUE(x)) OVER (...)}. */
  static Expr.Call windowed(TokenCursor in, Expr.Call call, int first) {
    in.expect("OVER");
    Expr.CallOptions old = call.options();
    var options =
        new Expr.CallOptions(
            old.distinct(), old.ignoreNulls(), old.withinGroup(), in.bracketed(CallParser::window));
    return new Expr.Call(call.function(), call.arguments(), options, in.since(first));
  }

  private static List<Expr.Argument> withDirection(TokenCursor in, List<Expr.Argument> arguments) {
    int first = in.position();
    if (in.accept("FROM", "LAST")) {
      Expr fromLast = new Expr.Literal(Expr.LiteralKind.BOOLEAN, "TRUE", in.since(first));
      return Stream.concat(arguments.stream(), Stream.of(new Expr.Argument(null, fromLast)))
          .toList();
    }
    in.accept("FROM", "FIRST");
    return arguments;
  }

  /** EXTRACT and POSITION, which may have a keyword in place of the comma. */
  private static Expr.@Nullable Call special(TokenCursor in, Name function, int first) {
    String name = function.toString();
    boolean extract = name.equals("EXTRACT") || (name.equals("DATE_PART") && in.peek(1).is("FROM"));
    if (!extract && !name.equals("POSITION")) {
      return null;
    }
    List<Expr> operands = new ArrayList<>(List.of(in.nested(() -> ExpressionParser.sum(in))));
    in.expectAny(extract ? "FROM" : "IN", ",");
    operands.addAll(in.commaList(ExpressionParser::expression));
    in.expect(")");
    Span span = function.span().to(in.since(first));
    return implied(extract ? "DATE_PART" : name, function.span(), operands, span);
  }

  private static Expr.Argument argument(TokenCursor in) {
    Identifier name = null;
    if (in.peek(1).is("=>")) {
      name = NameParser.anyIdentifier(in);
      in.next();
    }
    return new Expr.Argument(name, value(in));
  }

  private static Expr value(TokenCursor in) {
    int first = in.position();
    if (PrimaryParser.startsStar(in)) {
      return PrimaryParser.star(in);
    } else if (in.at("(") && PrimaryParser.startsStar(in, 1)) {
      return in.bracketed(PrimaryParser::star);
    } else if (in.atAny("SELECT", "WITH")) {
      return new Expr.Subquery(QueryParser.query(in), in.since(first));
    } else if (in.accept("TABLE")) {
      in.skipBrackets();
      return new Expr.Unsupported("tables as arguments", in.since(first));
    } else if (atLambda(in)) {
      List<Expr.LambdaParameter> parameters =
          in.at("(") ? in.bracketedList(CallParser::lambdaParameter) : List.of(lambdaParameter(in));
      in.expect("->");
      return new Expr.Lambda(parameters, ExpressionParser.expression(in), in.since(first));
    }
    return ExpressionParser.expression(in);
  }

  /** Whether an arrow stands in this argument, outside brackets and near its start. */
  private static boolean atLambda(TokenCursor in) {
    int open = 0;
    for (int ahead = 0; ahead < LONGEST_PARAMETER_LIST; ahead++) {
      Token token = in.peek(ahead);
      open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (open < 0 || (open == 0 && token.is(",")) || token.is("->")) {
        return open == 0 && token.is("->");
      }
    }
    return false;
  }

  private static Expr.LambdaParameter lambdaParameter(TokenCursor in) {
    return new Expr.LambdaParameter(
        NameParser.identifier(in), in.peek().isName() ? TypeParser.type(in) : null);
  }

  private static boolean ignoresNulls(TokenCursor in) {
    return !in.accept("RESPECT", "NULLS") && in.accept("IGNORE", "NULLS");
  }

  private static Expr.Window window(TokenCursor in) {
    List<Expr> partitionBy =
        in.accept("PARTITION", "BY") ? in.commaList(ExpressionParser::expression) : List.of();
    List<Query.Ordering> orderBy = in.at("ORDER") ? QueryParser.orderBy(in) : List.of();
    return new Expr.Window(partitionBy, orderBy, in.atAny("ROWS", "RANGE") ? frame(in) : null);
  }

  private static Expr.Frame frame(TokenCursor in) {
    boolean range = in.next().is("RANGE");
    if (!in.accept("BETWEEN")) {
      return new Expr.Frame(range, edge(in), new Expr.FrameEdge(Direction.CURRENT_ROW, null));
    }
    Expr.FrameEdge start = edge(in);
    in.expect("AND");
    return new Expr.Frame(range, start, edge(in));
  }

  private static Expr.FrameEdge edge(TokenCursor in) {
    if (in.accept("CURRENT", "ROW")) {
      return new Expr.FrameEdge(Direction.CURRENT_ROW, null);
    }
    Expr distance = in.accept("UNBOUNDED") ? null : ExpressionParser.sum(in);
    return new Expr.FrameEdge(Direction.valueOf(in.expectAny("PRECEDING", "FOLLOWING")), distance);
  }
}
