package dev.freshet.sql;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.LocationParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.StatementOpeners;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.clause.TypeParser;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads SQL. Only {@link #script} survives a fault; the others throw a syntax error. */
public final class Parser {
  private Parser() {}

  /** Every statement. One that is bad is {@link Statement.Unreadable}, and costs only itself. */
  public static List<Statement> script(Source source) {
    return script(source, List.of());
  }

  /** The same after an edit, given the statements from before it. Only what changed is read. */
  public static List<Statement> script(Source source, List<Statement> before) {
    var earlier = new EarlierParse(before, source);
    TokenCursor in = new TokenCursor(source);
    List<Statement> statements = new ArrayList<>();
    while (!in.at(Kind.END)) {
      Statement same = earlier.at(in.peek().span().start());
      if (same != null) {
        statements.add(same);
        in.reread(in.position(), same.span().end());
      } else if (!in.accept(";")) {
        statements.add(in.nested(() -> statementOrUnreadable(in)));
      }
    }
    return List.copyOf(statements);
  }

  /** One statement, with or without its semicolon. */
  public static Statement statement(Source source) {
    return StatementParser.only(new TokenCursor(source), StatementParser::statement);
  }

  /** Snowflake refuses several statements by their count, and not as bad syntax. */
  public static void requireOneStatement(Source source) {
    List<Statement> all = script(source);
    if (all.size() > 1 && all.stream().noneMatch(Statement.Unreadable.class::isInstance)) {
      throw ErrorCode.STATEMENT_COUNT
          .error(
              "Actual statement count "
                  + all.size()
                  + " did not match the desired statement count 1.")
          .withHint("Put several between BEGIN and END.");
    }
  }

  /** What stands between a block's BEGIN and END. */
  public static List<Statement> blockBody(Source source) {
    return ScriptParser.bareBody(new TokenCursor(source));
  }

  /** The body of a SQL function. An expression is given as a SELECT of it. */
  public static Statement functionBody(Source source) {
    return StatementParser.only(new TokenCursor(source), RoutineParser::functionBody);
  }

  /** What a GRANT or a REVOKE is on, even if its grantee is of a kind that is not simulated. */
  public static Optional<Ddl.Grant> grantIn(Statement statement) {
    if (!(statement instanceof Statement.Unsupported other)) {
      return statement instanceof Ddl.Grant grant ? Optional.of(grant) : Optional.empty();
    }
    var in = new TokenCursor(other.span(), 0);
    try {
      return in.atAny("GRANT", "REVOKE") && DdlParser.grant(in, true) instanceof Ddl.Grant grant
          ? Optional.of(grant)
          : Optional.empty();
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  public static Expr expression(Source source) {
    return new TokenCursor(source).whole(ExpressionParser::expression);
  }

  public static Name name(String text) {
    return NameParser.whole(text);
  }

  /** The name that a string holds, if it holds one. Its parts point into the string as written. */
  public static Optional<Name> nameInString(String text, Span string) {
    return NameParser.nameInString(text, string);
  }

  /** What stands after the equals sign of a property. */
  public static Property.Value value(String text) {
    return new TokenCursor(new Source("option", text)).whole(PropertyParser::value);
  }

  /** A stage and a path, such as {@code @inbox/2026}. */
  public static Location location(String text) {
    return new TokenCursor(
            new Source("location", "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"))
        .whole(LocationParser::location);
  }

  /** The location that a property holds, if it holds one. Its spans point into the property. */
  public static Optional<Location> locationIn(Property.Value value) {
    try {
      return Optional.of(LocationParser.location(new TokenCursor(value.span(), 0)));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  public static TypeName type(String text) {
    return new TokenCursor(new Source("type", text)).whole(TypeParser::type);
  }

  private static Statement statementOrUnreadable(TokenCursor in) {
    int first = in.position();
    in.takeHeader();
    if (in.at("!") && in.peek().startsLine()) {
      return clientCommand(in);
    }
    boolean complete = false;
    try {
      Statement statement = StatementParser.statement(in);
      complete = true;
      StatementParser.expectEnd(in);
      return statement;
    } catch (SqlException e) {
      if (!complete || !StatementOpeners.mayOpen(in, in.position())) {
        ErrorRecovery.skipStatement(in, first);
      }
      Span span = in.since(first);
      return StatementParser.unread(e, in.takeHeader(), span);
    }
  }

  /** A SnowSQL command, such as {@code !set}, ends with its line. */
  private static Statement clientCommand(TokenCursor in) {
    int first = in.position();
    boolean harmless = in.peek(1).isAny(Set.of("SET", "PRINT", "SPOOL", "OPTIONS"));
    do {
      in.next();
    } while (!in.atStatementEnd() && !in.peek().startsLine());
    return new Statement.Unsupported("SnowSQL commands", harmless, in.since(first));
  }
}
