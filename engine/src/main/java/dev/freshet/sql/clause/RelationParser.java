package dev.freshet.sql.clause;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Hierarchy;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.MatchRecognize;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Pivot;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Relation.JoinKind;
import dev.freshet.sql.tree.TimePoint;
import dev.freshet.sql.tree.Unpivot;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What stands after FROM. */
public final class RelationParser {
  private static final Set<String> JOIN_STARTS =
      Keywords.words("JOIN INNER LEFT RIGHT FULL CROSS NATURAL ASOF DIRECTED");
  private static final Set<String> AFTER_FROM =
      Keywords.words("WHERE GROUP HAVING QUALIFY ORDER ) ;");

  private RelationParser() {}

  /** Joins apply from left to right, so that a lateral item sees all that comes before it. */
  public static Relation from(TokenCursor in) {
    int first = in.position();
    Relation left = relation(in);
    while (in.at(",") || in.peek().isAny(JOIN_STARTS)) {
      if (in.at(",") && (in.peek(1).isAny(AFTER_FROM) || in.peek(1).kind() == Kind.END)) {
        in.next();
        break;
      }
      in.lengthenChain();
      left =
          in.accept(",")
              ? new Relation.Join(
                  JoinKind.CROSS, false, left, relation(in), null, List.of(), null, in.since(first))
              : join(in, left, first);
      while (in.at("ON") && left instanceof Relation.Join last && openJoin(last.left()) != null) {
        Relation.Join open = requireNonNull(openJoin(last.left()));
        in.next();
        Expr on = ExpressionParser.expression(in);
        left =
            new Relation.Join(
                open.kind(),
                false,
                open.left(),
                without(last, open),
                on,
                List.of(),
                null,
                in.since(first));
      }
    }
    return left;
  }

  /**
   * The latest join that has had no condition yet, as the first has in {@code a JOIN b JOIN c ON x
   * ON y}.
   */
  private static Relation.@Nullable Join openJoin(Relation chain) {
    if (!(chain instanceof Relation.Join join) || join.kind() == JoinKind.CROSS) {
      return null;
    }
    boolean open =
        join.on() == null && join.using().isEmpty() && !join.natural() && join.match() == null;
    return open ? join : openJoin(join.left());
  }

  /** A chain of joins from the right side of one of them on. */
  private static Relation without(Relation.Join chain, Relation.Join link) {
    if (chain == link) {
      return link.right();
    }
    Relation left = without((Relation.Join) chain.left(), link);
    return new Relation.Join(
        chain.kind(),
        chain.natural(),
        left,
        chain.right(),
        chain.on(),
        chain.using(),
        chain.match(),
        left.span().to(chain.span()));
  }

  private static Relation join(TokenCursor in, Relation left, int first) {
    boolean asOf = in.accept("ASOF");
    boolean natural = in.accept("NATURAL");
    JoinKind kind = asOf ? JoinKind.LEFT : JoinKind.INNER;
    if (!asOf && in.atAny("INNER", "LEFT", "RIGHT", "FULL", "CROSS")) {
      kind = JoinKind.valueOf(in.next().text());
      in.accept("OUTER");
    }
    in.accept("DIRECTED");
    in.expect("JOIN");
    Relation right = relation(in);
    Expr match = null;
    if (asOf) {
      in.expect("MATCH_CONDITION");
      match = in.bracketed(ExpressionParser::expression);
    }
    boolean takesCondition = kind != JoinKind.CROSS && !natural;
    Expr on = takesCondition ? ExpressionParser.after(in, "ON") : null;
    List<Identifier> using =
        takesCondition && on == null && in.accept("USING")
            ? in.bracketedList(next -> NameParser.anyName(next).parts().getLast())
            : List.of();
    return new Relation.Join(kind, natural, left, right, on, using, match, in.since(first));
  }

  static Relation relation(TokenCursor in) {
    int first = in.position();
    Relation relation = primary(in);
    while (true) {
      if (in.acceptAny("SAMPLE", "TABLESAMPLE")) {
        relation = sample(in, relation, first);
      } else if (in.accept("PIVOT")) {
        relation = PivotParser.pivot(in, relation, first);
      } else if (in.accept("UNPIVOT")) {
        relation = PivotParser.unpivot(in, relation, first);
      } else if (in.accept("MATCH_RECOGNIZE")) {
        relation = MatchParser.matchRecognize(in, relation, first);
      } else if (in.accept("RESAMPLE")) {
        in.skipBrackets();
        alias(in);
        relation = new Relation.Unsupported("RESAMPLE", List.of(relation), in.since(first));
      } else {
        return relation;
      }
      in.lengthenChain();
    }
  }

  private static Relation primary(TokenCursor in) {
    int first = in.position();
    boolean lateral = in.accept("LATERAL");
    if (QueryParser.startsBracketedQuery(in) && !atAliasedValues(in)) {
      Query query = in.bracketed(QueryParser::query);
      return new Relation.Derived(query, lateral, alias(in), in.since(first));
    } else if (in.at("VALUES")) {
      return new Relation.Derived(QueryParser.values(in), false, alias(in), in.since(first));
    } else if (in.at("(")) {
      Relation inner = in.bracketed(RelationParser::from);
      return aliased(inner, alias(in), in.since(first));
    } else if (LocationParser.atLocation(in)) {
      int columns = LocationParser.highestPosition(in);
      Location location = LocationParser.location(in);
      return new Relation.Staged(
          location, LocationParser.readOptions(in), columns, alias(in), in.since(first));
    } else if (in.at("DIRECTORY", "(")) {
      in.next();
      return new Relation.Directory(
          in.bracketed(LocationParser::location), alias(in), in.since(first));
    } else if (in.at("DYNAMIC_TABLE_REFRESH_BOUNDARY", "(")) {
      in.next();
      Name name = in.bracketed(NameParser::name);
      return new Relation.Boundary(
          new Relation.Table(name, null, null, alias(in), in.since(first)), in.since(first));
    } else if (in.at("ERROR_TABLE", "(")) {
      in.next();
      Name name = in.bracketed(NameParser::name);
      return new Relation.Errors(
          new Relation.Table(name, null, null, alias(in), in.since(first)), in.since(first));
    } else if (in.at("SEMANTIC_VIEW", "(")) {
      String feature = in.next().text();
      in.skipBrackets();
      alias(in);
      return new Relation.Unsupported(feature, List.of(), in.since(first));
    } else if (in.at("TABLE", "(") && in.peek(2).isName()) {
      in.next();
      return function(in, in.bracketed(PrimaryParser::primary), first);
    } else if (lateral || in.at("FLATTEN", "(")) {
      return function(in, PrimaryParser.primary(in), first);
    }
    return table(in);
  }

  /** Whether {@code (VALUES (1) alias)} comes next, which is a FROM item in brackets. */
  private static boolean atAliasedValues(TokenCursor in) {
    int first = in.position();
    if (!in.accept("(", "VALUES")) {
      return false;
    }
    do {
      in.skipBrackets();
    } while (in.accept(","));
    boolean aliased = NameParser.alias(in) != null;
    in.moveTo(first);
    return aliased;
  }

  private static Relation function(TokenCursor in, Expr inner, int first) {
    Relation.Alias alias = alias(in);
    Span span = in.since(first);
    return switch (inner) {
      case Expr.Call call -> new Relation.TableFunction(call, alias, span);
      case Expr.Column column -> new Relation.Table(column.name(), null, null, alias, span);
      case Expr.Unsupported other -> new Relation.Unsupported(other.feature(), List.of(), span);
      default -> throw in.expected("a table function before this");
    };
  }

  private static Relation aliased(Relation inner, Relation.@Nullable Alias alias, Span span) {
    if (alias == null) {
      return inner;
    }
    return switch (inner) {
      case Relation.Table t -> new Relation.Table(t.name(), t.changes(), t.at(), alias, span);
      case Relation.Derived d -> new Relation.Derived(d.query(), d.lateral(), alias, span);
      case Relation.TableFunction f -> new Relation.TableFunction(f.call(), alias, span);
      case Relation.Sample s ->
          new Relation.Sample(aliased(s.input(), alias, span), s.size(), s.rows(), s.seed(), span);
      case Relation.Staged s ->
          new Relation.Staged(s.location(), s.options(), s.columns(), alias, span);
      case Relation.Directory d -> new Relation.Directory(d.location(), alias, span);
      case Relation.Boundary b ->
          new Relation.Boundary((Relation.Table) aliased(b.input(), alias, span), span);
      case Relation.Errors e ->
          new Relation.Errors((Relation.Table) aliased(e.input(), alias, span), span);
      case Pivot p ->
          new Pivot(
              p.input(),
              p.aggregate(),
              p.suffix(),
              p.column(),
              p.values(),
              p.otherwise(),
              alias,
              span);
      case Unpivot u ->
          new Unpivot(u.input(), u.includeNulls(), u.value(), u.name(), u.columns(), alias, span);
      case Relation.Join _, Hierarchy _, MatchRecognize _ ->
          new Relation.Unsupported("an alias for a join in brackets", List.of(inner), span);
      case Relation.Unsupported _ -> inner;
    };
  }

  public static Relation.Table table(TokenCursor in) {
    int first = in.position();
    Name name;
    if (in.at(Kind.POSITIONAL)) {
      name = NameParser.of("$" + in.peek().text(), in.next().span());
    } else if (in.peek().isAny(Keywords.JOINING)) {
      throw in.expected("the name of a table");
    } else {
      name = in.at("TABLE", "(") ? NameParser.indirect(in) : NameParser.name(in);
    }
    Relation.Alias alias = alias(in);
    Relation.Changes changes = null;
    TimePoint at;
    if (in.accept("CHANGES")) {
      in.expect("(", "INFORMATION", "=>");
      boolean appendOnly = in.expectAny("DEFAULT", "APPEND_ONLY").equals("APPEND_ONLY");
      in.expect(")");
      at = timePoint(in);
      changes = new Relation.Changes(appendOnly, in.at("END", "(") ? point(in) : null);
    } else {
      at = timePoint(in);
    }
    return new Relation.Table(
        name, changes, at, alias == null ? alias(in) : alias, in.since(first));
  }

  public static @Nullable TimePoint timePoint(TokenCursor in) {
    return in.at("AT", "(") || in.at("BEFORE", "(") ? point(in) : null;
  }

  private static TimePoint point(TokenCursor in) {
    int first = in.position();
    boolean before = in.next().is("BEFORE");
    in.expect("(");
    String kind = in.expectAny("TIMESTAMP", "OFFSET", "STATEMENT", "STREAM");
    in.expect("=>");
    Expr value = ExpressionParser.expression(in);
    in.expect(")");
    return new TimePoint(before, TimePoint.Kind.valueOf(kind), value, in.since(first));
  }

  static Relation.@Nullable Alias alias(TokenCursor in) {
    Identifier name = NameParser.alias(in);
    return name == null ? null : new Relation.Alias(name, NameParser.optionalColumns(in));
  }

  private static Relation sample(TokenCursor in, Relation input, int first) {
    in.acceptAny("BERNOULLI", "ROW", "SYSTEM", "BLOCK");
    in.expect("(");
    Expr size = ExpressionParser.expression(in);
    boolean rows = in.accept("ROWS");
    in.expect(")");
    Expr seed = in.acceptAny("SEED", "REPEATABLE") ? in.bracketed(ExpressionParser::sum) : null;
    return aliased(
        new Relation.Sample(input, size, rows, seed, in.since(first)), alias(in), in.since(first));
  }

  /** START WITH and CONNECT BY, in either order, if they come next. */
  static Relation hierarchy(TokenCursor in, Relation from) {
    if (!in.at("START", "WITH") && !in.at("CONNECT", "BY")) {
      return from;
    }
    int first = in.position();
    Expr startWith = in.accept("START", "WITH") ? ExpressionParser.expression(in) : null;
    in.expect("CONNECT", "BY");
    Expr connectBy = in.connecting(() -> ExpressionParser.allOf(in));
    if (startWith == null && in.accept("START", "WITH")) {
      startWith = ExpressionParser.expression(in);
    }
    return new Hierarchy(from, startWith, connectBy, in.since(first));
  }
}
