package dev.freshet.sql.clause;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Expr.LiteralKind;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operands of expressions. */
final class PrimaryParser {
  private static final Set<String> TYPED_LITERALS =
      Keywords.words("DATE TIME TIMESTAMP DATETIME TIMESTAMP_NTZ TIMESTAMP_LTZ TIMESTAMP_TZ");

  private static final Set<String> RESERVED_FUNCTIONS =
      Keywords.words("INSERT LIKE ILIKE RLIKE REGEXP");

  private PrimaryParser() {}

  static Expr primary(TokenCursor in) {
    return switch (in.peek().kind()) {
      case NUMBER -> literal(in, LiteralKind.NUMBER);
      case STRING, DOLLAR_STRING -> literal(in, LiteralKind.TEXT);
      case BINARY -> literal(in, LiteralKind.BINARY);
      case VARIABLE -> new Expr.SessionVariable(in.peek().text(), in.next().span());
      case POSITIONAL -> positional(in, null, in.position());
      case WORD -> word(in);
      case QUOTED_NAME -> named(in);
      case SYMBOL -> symbol(in);
      case LOCATION -> new Expr.Unsupported("functions that take a stage", in.next().span());
      case COMMENT, INVALID, END -> throw in.expected("an expression");
    };
  }

  private static Expr literal(TokenCursor in, LiteralKind kind) {
    Token token = in.next();
    return new Expr.Literal(kind, token.text(), token.span());
  }

  private static Expr positional(TokenCursor in, @Nullable Name qualifier, int first) {
    if (in.peek().text().length() > 9) {
      throw in.expected("the position of a column");
    }
    return new Expr.Positional(qualifier, Integer.parseInt(in.next().text()), in.since(first));
  }

  private static Expr symbol(TokenCursor in) {
    int first = in.position();
    Span opener = in.peek().span();
    if (QueryParser.startsBracketedQuery(in)) {
      return new Expr.Subquery(in.bracketed(QueryParser::query), in.since(first));
    } else if (in.accept("(")) {
      List<Expr> items = in.commaList(ExpressionParser::expression);
      in.expect(")");
      if (items.size() == 1 && items.getFirst() instanceof Expr.Call call && in.at("OVER", "(")) {
        return CallParser.windowed(in, call, first);
      }
      return items.size() == 1
          ? WiderSpan.of(items.getFirst(), in.since(first))
          : new Expr.Tuple(items, in.since(first));
    } else if (in.accept("?")) {
      return new Expr.Bind(Integer.toString(in.nextPlaceholder()), opener);
    } else if (in.accept(":")) {
      String name = in.at(Kind.NUMBER) ? in.next().text() : NameParser.anyIdentifier(in).text();
      return new Expr.Bind(name, in.since(first));
    } else if (in.accept("[")) {
      List<Expr> items = in.at("]") ? List.of() : in.commaList(ExpressionParser::expression);
      in.expect("]");
      return CallParser.implied("ARRAY_CONSTRUCT", opener, items, in.since(first));
    } else if (in.accept("**")) {
      return CallParser.implied(
          "**", opener, List.of(ExpressionParser.expression(in)), in.since(first));
    } else if (in.at("{", "{")) {
      throw in.unexpected("This template variable has no value.");
    } else if (in.at("{", "FN") && in.peek(2).kind() == Kind.WORD) {
      in.moveTo(first + 2);
      ExpressionParser.expression(in);
      in.expect("}");
      return new Expr.Unsupported("ODBC's {fn ...} escapes", in.since(first));
    } else if (in.accept("{")) {
      List<List<Expr>> pairs = in.at("}") ? List.of() : in.commaList(PrimaryParser::pair);
      in.expect("}");
      List<Expr> items = pairs.stream().flatMap(List::stream).toList();
      return CallParser.implied("OBJECT_CONSTRUCT", opener, items, in.since(first));
    }
    throw in.expected("an expression");
  }

  private static List<Expr> pair(TokenCursor in) {
    if (startsStar(in)) {
      return List.of(star(in));
    }
    Expr key = in.nested(() -> primary(in));
    in.expect(":");
    return List.of(key, ExpressionParser.expression(in));
  }

  private static Expr word(TokenCursor in) {
    int first = in.position();
    Token word = in.peek();
    Token second = in.peek(1);
    if (word.is("NULL")) {
      return literal(in, LiteralKind.NULL);
    } else if (word.is("TRUE") || word.is("FALSE")) {
      return literal(in, LiteralKind.BOOLEAN);
    } else if (in.accept("CASE")) {
      return caseExpression(in, first);
    } else if (in.accept("EXISTS")) {
      return new Expr.Exists(in.bracketed(QueryParser::query), in.since(first));
    } else if (in.acceptAny("CAST", "TRY_CAST")) {
      return cast(in, first, word.is("TRY_CAST"));
    } else if (word.is("INTERVAL") && second.isString()) {
      return interval(in);
    } else if (word.isAny(TYPED_LITERALS) && second.isString()) {
      TypeName type = TypeParser.type(in);
      return new Expr.Cast(literal(in, LiteralKind.TEXT), type, false, in.since(first));
    } else if (word.isAny(Keywords.BARE_FUNCTIONS) && !second.is("(")) {
      return CallParser.implied(word.text(), in.next().span(), List.of(), word.span());
    } else if (word.isAny(RESERVED_FUNCTIONS) && second.is("(")) {
      return CallParser.call(in, NameParser.anyName(in));
    } else if (!word.isName() || word.is("WHEN")) {
      throw in.expected("an expression");
    }
    return named(in);
  }

  private static Expr named(TokenCursor in) {
    int first = in.position();
    Name name = NameParser.name(in);
    if (in.at(".") && in.peek(1).kind() == Kind.POSITIONAL) {
      in.next();
      return positional(in, name, first);
    } else if (in.at("!") && in.peek(2).is("(")) {
      in.next();
      CallParser.call(in, NameParser.anyName(in));
      return new Expr.Unsupported("methods of class instances", in.since(first));
    }
    return in.at("(") && !in.at("(", "+", ")")
        ? CallParser.call(in, name)
        : new Expr.Column(name, name.span());
  }

  private static Expr caseExpression(TokenCursor in, int first) {
    Expr operand = in.at("WHEN") ? null : ExpressionParser.expression(in);
    List<Expr.When> whens = new ArrayList<>();
    do {
      in.expect("WHEN");
      Expr test = ExpressionParser.expression(in);
      in.expect("THEN");
      whens.add(new Expr.When(test, ExpressionParser.expression(in)));
    } while (in.at("WHEN"));
    Expr otherwise = ExpressionParser.after(in, "ELSE");
    in.expect("END");
    return new Expr.Case(operand, List.copyOf(whens), otherwise, in.since(first));
  }

  private static Expr cast(TokenCursor in, int first, boolean lenient) {
    in.expect("(");
    Expr operand = ExpressionParser.expression(in);
    in.expect("AS");
    TypeName type = TypeParser.type(in);
    if (in.accept("RENAME", "FIELDS", ")") || in.accept("ADD", "FIELDS", ")")) {
      return new Expr.Unsupported("casts that add or rename fields", in.since(first));
    }
    in.expect(")");
    return new Expr.Cast(operand, type, lenient, in.since(first));
  }

  private static Expr interval(TokenCursor in) {
    int first = in.position();
    in.next();
    String text = in.string();
    if (text.chars().noneMatch(Character::isLetter)) {
      int unit = in.position();
      TypeParser.skipIntervalUnits(in);
      if (in.position() > unit + 1) {
        return new Expr.Unsupported(
            "intervals with a precision, or from one unit TO another", in.since(first));
      }
      text += in.position() > unit ? " " + in.token(unit).text() : "";
    }
    return new Expr.Interval(text, in.since(first));
  }

  /** Whether {@code *} or {@code name.*} comes next. */
  static boolean startsStar(TokenCursor in) {
    return startsStar(in, 0);
  }

  static boolean startsStar(TokenCursor in, int skipped) {
    int ahead = skipped;
    while (in.peek(ahead).isName() && in.peek(ahead + 1).is(".")) {
      ahead += 2;
    }
    return in.peek(ahead).is("*");
  }

  static Expr star(TokenCursor in) {
    int first = in.position();
    Name qualifier = in.at("*") ? null : NameParser.name(in);
    in.accept(".");
    in.expect("*");
    String ilike = in.accept("ILIKE") ? in.string() : null;
    List<Identifier> exclude = modifier(in, "EXCLUDE", NameParser::identifier);
    List<Query.Item> replace = modifier(in, "REPLACE", PrimaryParser::replacement);
    List<Expr.Rename> rename = modifier(in, "RENAME", PrimaryParser::rename);
    return new Expr.Star(qualifier, ilike, exclude, replace, rename, in.since(first));
  }

  private static <T> List<T> modifier(
      TokenCursor in, String keyword, Function<TokenCursor, T> rule) {
    if (!in.accept(keyword)) {
      return List.of();
    }
    return in.at("(") ? in.bracketedList(rule) : List.of(rule.apply(in));
  }

  private static Query.Item replacement(TokenCursor in) {
    Expr value = ExpressionParser.expression(in);
    in.expect("AS");
    return new Query.Item(value, NameParser.identifier(in));
  }

  private static Expr.Rename rename(TokenCursor in) {
    Identifier from = NameParser.identifier(in);
    in.accept("AS");
    return new Expr.Rename(from, NameParser.identifier(in));
  }
}
