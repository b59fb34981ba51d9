package dev.freshet.sql.clause;

import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.MatchRecognize;
import dev.freshet.sql.tree.MatchRecognize.Output;
import dev.freshet.sql.tree.MatchRecognize.Skip;
import dev.freshet.sql.tree.MatchRecognize.SkipTo;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.RowPattern;
import java.util.ArrayList;
import java.util.List;

/** MATCH_RECOGNIZE, after its keyword. */
final class MatchParser {
  private MatchParser() {}

  static Relation matchRecognize(TokenCursor in, Relation input, int first) {
    in.expect("(");
    List<Expr> partitionBy =
        in.accept("PARTITION", "BY") ? in.commaList(ExpressionParser::expression) : List.of();
    List<Query.Ordering> orderBy = in.at("ORDER") ? QueryParser.orderBy(in) : List.of();
    List<Query.Item> measures =
        in.accept("MEASURES") ? in.commaList(MatchParser::measure) : List.of();
    Output output = output(in);
    Skip skip = skip(in);
    in.expect("PATTERN");
    RowPattern pattern = in.bracketed(MatchParser::sequence);
    in.expect("DEFINE");
    List<Query.Item> definitions = in.commaList(MatchParser::definition);
    in.expect(")");
    return new MatchRecognize(
        input,
        partitionBy,
        orderBy,
        measures,
        output,
        skip,
        pattern,
        definitions,
        RelationParser.alias(in),
        in.since(first));
  }

  private static Query.Item measure(TokenCursor in) {
    Expr value = ExpressionParser.expression(in);
    in.accept("AS");
    return new Query.Item(value, NameParser.identifier(in));
  }

  private static Query.Item definition(TokenCursor in) {
    Identifier symbol = NameParser.identifier(in);
    in.expect("AS");
    return new Query.Item(ExpressionParser.expression(in), symbol);
  }

  private static Output output(TokenCursor in) {
    if (!in.accept("ALL", "ROWS", "PER", "MATCH")) {
      in.accept("ONE", "ROW", "PER", "MATCH");
      return Output.ONE_ROW;
    } else if (in.accept("OMIT", "EMPTY", "MATCHES")) {
      return Output.OMIT_EMPTY_MATCHES;
    } else if (in.accept("WITH", "UNMATCHED", "ROWS")) {
      return Output.WITH_UNMATCHED_ROWS;
    }
    in.accept("SHOW", "EMPTY", "MATCHES");
    return Output.SHOW_EMPTY_MATCHES;
  }

  private static Skip skip(TokenCursor in) {
    if (!in.accept("AFTER", "MATCH", "SKIP") || in.accept("PAST", "LAST", "ROW")) {
      return new Skip(SkipTo.PAST_LAST_ROW, null);
    }
    in.expect("TO");
    if (in.accept("NEXT", "ROW")) {
      return new Skip(SkipTo.NEXT_ROW, null);
    }
    SkipTo to = !in.accept("LAST") && in.accept("FIRST") ? SkipTo.FIRST : SkipTo.LAST;
    return new Skip(to, NameParser.identifier(in));
  }

  /** Unlike in a regular expression, Snowflake documents {@code |} as binding tighter than this. */
  private static RowPattern sequence(TokenCursor in) {
    List<RowPattern> parts = new ArrayList<>();
    while (!in.atAny(")", ",", "-")) {
      List<RowPattern> options = new ArrayList<>();
      do {
        options.add(quantified(in));
      } while (in.accept("|"));
      parts.add(
          options.size() == 1 ? options.getFirst() : new RowPattern.Choice(List.copyOf(options)));
    }
    return new RowPattern.Sequence(List.copyOf(parts));
  }

  private static RowPattern quantified(TokenCursor in) {
    RowPattern part = primary(in);
    if (in.atAny("+", "*", "?")) {
      Token sign = in.next();
      return new RowPattern.Repeat(
          part, sign.is("+") ? 1 : 0, sign.is("?") ? 1 : null, in.accept("?"));
    } else if (in.at("{", "-") || !in.accept("{")) {
      return part;
    }
    int least = in.at(",") ? 0 : count(in);
    Integer most = least;
    if (in.accept(",")) {
      most = in.at("}") ? null : count(in);
    }
    if (most != null && most < least) {
      throw in.unexpected("The upper bound of a quantifier cannot be below its lower one.");
    }
    in.expect("}");
    return new RowPattern.Repeat(part, least, most, in.accept("?"));
  }

  private static int count(TokenCursor in) {
    if (!in.at(Token.Kind.NUMBER)) {
      throw in.expected("a number of repeats");
    }
    return in.smallNumber();
  }

  private static RowPattern primary(TokenCursor in) {
    if (in.atAny("^", "$")) {
      return new RowPattern.Anchor(in.next().is("$"));
    } else if (in.at("(")) {
      return in.bracketed(MatchParser::sequence);
    } else if (in.accept("{", "-")) {
      RowPattern part = in.nested(() -> sequence(in));
      in.expect("-", "}");
      return new RowPattern.Exclusion(part);
    } else if (in.peek(1).is("(") && in.accept("PERMUTE")) {
      return new RowPattern.Permutation(in.bracketedList(MatchParser::sequence));
    }
    return new RowPattern.Symbol(NameParser.identifier(in));
  }
}
