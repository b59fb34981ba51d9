package dev.freshet.sql.clause;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Expr.Operator;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Operators, from the loosest to the tightest. */
public final class ExpressionParser {
  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "=", Operator.EQUAL,
          "<>", Operator.NOT_EQUAL,
          "!=", Operator.NOT_EQUAL,
          "<", Operator.LESS,
          "<=", Operator.LESS_OR_EQUAL,
          ">", Operator.GREATER,
          ">=", Operator.GREATER_OR_EQUAL);
  private static final Map<String, Operator> DISJUNCTION = Map.of("OR", Operator.OR);
  private static final Map<String, Operator> CONJUNCTION = Map.of("AND", Operator.AND);
  private static final Map<String, Operator> SUMS =
      Map.of("+", Operator.ADD, "-", Operator.SUBTRACT, "||", Operator.CONCAT);
  private static final Map<String, Operator> PRODUCTS =
      Map.of("*", Operator.MULTIPLY, "/", Operator.DIVIDE, "%", Operator.MODULO);
  private static final Set<String> NEGATABLE = Keywords.words("IN BETWEEN LIKE ILIKE RLIKE REGEXP");

  /** Not reserved, but they can follow a column and come before a bracket. */
  private static final Set<String> BEFORE_BRACKETS =
      Keywords.words("WHEN EXCEPT LIMIT OFFSET PATTERN");

  private ExpressionParser() {}

  public static Expr expression(TokenCursor in) {
    return in.nested(() -> chain(in, DISJUNCTION, ExpressionParser::conjunction));
  }

  /** The expression after a keyword, if that comes next. */
  public static @Nullable Expr after(TokenCursor in, String keyword) {
    return in.accept(keyword) ? expression(in) : null;
  }

  /** Conditions with commas between them, which stand for AND. */
  static Expr allOf(TokenCursor in) {
    return chain(in, Map.of(",", Operator.AND), ExpressionParser::expression);
  }

  public static Expr valueOrDefault(TokenCursor in) {
    return in.at("DEFAULT") ? new Expr.Default(in.next().span()) : expression(in);
  }

  private static Expr conjunction(TokenCursor in) {
    return chain(in, CONJUNCTION, ExpressionParser::negation);
  }

  private static Expr chain(
      TokenCursor in, Map<String, Operator> operators, Function<TokenCursor, Expr> operand) {
    Expr left = operand.apply(in);
    for (Operator next = accept(in, operators); next != null; next = accept(in, operators)) {
      in.lengthenChain();
      left = binary(next, left, in.nested(() -> operand.apply(in)));
    }
    return left;
  }

  private static @Nullable Operator accept(TokenCursor in, Map<String, Operator> operators) {
    return in.peek().isAny(operators.keySet()) ? operators.get(in.next().text()) : null;
  }

  private static Expr binary(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, left.span().to(right.span()));
  }

  private static Expr negation(TokenCursor in) {
    int first = in.position();
    if (in.accept("NOT")) {
      return new Expr.Not(in.nested(() -> negation(in)), in.since(first));
    }
    Expr left = sum(in);
    for (Expr test = predicate(in, left, first); test != null; test = predicate(in, left, first)) {
      in.lengthenChain();
      left = test;
    }
    return left;
  }

  private static @Nullable Expr predicate(TokenCursor in, Expr left, int first) {
    Operator comparison = accept(in, COMPARISONS);
    if (comparison != null) {
      if (in.atAny("ALL", "ANY", "SOME")) {
        boolean all = in.next().is("ALL");
        Query query = in.bracketed(QueryParser::query);
        return new Expr.Quantified(left, comparison, all, query, in.since(first));
      }
      return binary(comparison, left, in.nested(() -> sum(in)));
    } else if (in.accept("IS")) {
      return is(in, left, first);
    }
    boolean negated = in.peek(1).isAny(NEGATABLE) && in.accept("NOT");
    if (!in.peek().isAny(NEGATABLE)) {
      return null;
    }
    Token keyword = in.next();
    Expr test =
        switch (keyword.text()) {
          case "IN" -> in(in, left, first);
          case "BETWEEN" -> between(in, left, first);
          default -> like(in, keyword, left, first);
        };
    return negated ? new Expr.Not(test, test.span()) : test;
  }

  private static Expr is(TokenCursor in, Expr left, int first) {
    boolean negated = in.accept("NOT");
    if (in.expectAny("NULL", "DISTINCT").equals("DISTINCT")) {
      in.expect("FROM");
      return binary(negated ? Operator.NOT_DISTINCT : Operator.DISTINCT, left, sum(in));
    }
    Expr test = new Expr.IsNull(left, in.since(first));
    return negated ? new Expr.Not(test, test.span()) : test;
  }

  private static Expr in(TokenCursor in, Expr left, int first) {
    if (QueryParser.startsBracketedQuery(in)) {
      Query query = in.bracketed(QueryParser::query);
      return new Expr.Quantified(left, Operator.EQUAL, false, query, in.since(first));
    }
    return new Expr.InList(left, in.bracketedList(ExpressionParser::expression), in.since(first));
  }

  private static Expr between(TokenCursor in, Expr left, int first) {
    Expr low = sum(in);
    in.expect("AND");
    return new Expr.Between(left, low, sum(in), in.since(first));
  }

  private static Expr like(TokenCursor in, Token keyword, Expr left, int first) {
    Operator joiner = in.at("ALL") ? Operator.AND : Operator.OR;
    boolean several = in.acceptAny("ALL", "ANY");
    if (several && QueryParser.startsBracketedQuery(in)) {
      in.skipBrackets();
      return new Expr.Unsupported("LIKE ANY and LIKE ALL over a subquery", in.since(first));
    }
    List<Expr> patterns =
        several && in.at("(") ? in.bracketedList(ExpressionParser::expression) : List.of(sum(in));
    Expr escape = in.accept("ESCAPE") ? PrimaryParser.primary(in) : null;
    String function = keyword.is("REGEXP") ? "RLIKE" : keyword.text();
    Span span = in.since(first);
    Expr result = null;
    for (Expr pattern : patterns) {
      List<Expr> operands =
          escape == null ? List.of(left, pattern) : List.of(left, pattern, escape);
      Expr test = CallParser.implied(function, keyword.span(), operands, span);
      in.lengthenChain();
      result = result == null ? test : new Expr.Binary(joiner, result, test, span);
    }
    return requireNonNull(result);
  }

  /** An expression without comparisons or logic, for where IN or NOT means something else. */
  static Expr sum(TokenCursor in) {
    return chain(in, SUMS, next -> chain(next, PRODUCTS, ExpressionParser::signed));
  }

  private static Expr signed(TokenCursor in) {
    int first = in.position();
    if (in.accept("-")) {
      return new Expr.Negate(in.nested(() -> signed(in)), in.since(first));
    } else if (in.accept("+")) {
      return WiderSpan.of(in.nested(() -> signed(in)), in.since(first));
    }
    if (atPrefix(in)) {
      Token prefix = in.next();
      Expr operand = in.nested(() -> signed(in));
      return CallParser.implied(prefix.text(), prefix.span(), List.of(operand), in.since(first));
    }
    return in.at("NOT") ? negation(in) : postfix(in);
  }

  /** None of these words is reserved, so each is an operator only where it can be no column. */
  private static boolean atPrefix(TokenCursor in) {
    if (in.at("PRIOR")) {
      return in.isConnecting();
    } else if (in.at("CONNECT_BY_ROOT")) {
      return in.peek(1).isName() || in.peek(1).is("(");
    }
    return in.atAny("RUNNING", "FINAL")
        && in.peek(1).isName()
        && in.peek(2).is("(")
        && !in.peek(1).isAny(Keywords.JOINING)
        && !in.peek(1).isAny(BEFORE_BRACKETS);
  }

  private static Expr postfix(TokenCursor in) {
    int first = in.position();
    Expr value = PrimaryParser.primary(in);
    boolean inPath = false;
    while (true) {
      Span operator = in.peek().span();
      if (in.accept("::")) {
        value = new Expr.Cast(value, TypeParser.type(in), false, in.since(first));
        inPath = false;
      } else if (in.accept(":") || (inPath && in.accept("."))) {
        value = CallParser.implied("GET", operator, List.of(value, key(in)), in.since(first));
        inPath = true;
      } else if (in.accept("[")) {
        Expr index = expression(in);
        in.expect("]");
        value = CallParser.implied("GET", operator, List.of(value, index), in.since(first));
        inPath = true;
      } else if (in.at("COLLATE") && in.peek(1).isString()) {
        in.next();
        List<Expr> operands = List.of(value, PrimaryParser.primary(in));
        value = CallParser.implied("COLLATE", operator, operands, in.since(first));
      } else if (in.accept("(", "+", ")")) {
        value = new Expr.Unsupported("outer joins written with (+)", in.since(first));
      } else {
        return value;
      }
      in.lengthenChain();
    }
  }

  /** The keys of a path keep their letter case. */
  private static Expr key(TokenCursor in) {
    boolean bare = in.at(Kind.WORD);
    Identifier key = NameParser.anyIdentifier(in);
    return new Expr.Literal(
        Expr.LiteralKind.TEXT, bare ? key.span().text() : key.text(), key.span());
  }
}
