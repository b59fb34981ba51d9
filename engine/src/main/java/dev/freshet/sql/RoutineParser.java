package dev.freshet.sql;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.clause.TypeParser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Procedures and functions. */
final class RoutineParser {
  /** The settings of a function whose code runs behind a URL. */
  private static final Set<String> REMOTE = Set.of("API_INTEGRATION", "SERVICE");

  private RoutineParser() {}

  static Statement routine(
      TokenCursor in, Create.Header header, PropertyParser settings, int first) {
    List<Create.Parameter> parameters = in.bracketedListOrNone(RoutineParser::parameter);
    settings.read();
    in.expect("RETURNS");
    boolean tabular = in.accept("TABLE");
    TypeName returns = tabular ? null : TypeParser.type(in);
    List<ColumnDefinition> columns =
        tabular
            ? in.bracketedListOrNone(next -> TableParser.column(next, new ArrayList<>()))
            : List.of();
    boolean notNull = in.accept("NOT", "NULL");
    in.accept("NULL");
    String language = "SQL";
    boolean callersRights = false;
    boolean strict = false;
    do {
      settings.read();
      if (in.accept("LANGUAGE")) {
        language = NameParser.anyIdentifier(in).text();
      } else if (in.accept("EXECUTE", "AS")) {
        in.accept("RESTRICTED");
        callersRights = in.expectAny("OWNER", "CALLER").equals("CALLER");
      } else if (in.accept("STRICT") || in.accept("RETURNS", "NULL", "ON", "NULL", "INPUT")) {
        strict = true;
      } else if (!skipBehaviour(in)) {
        break;
      }
    } while (true);
    if (settings.properties().stream()
        .anyMatch(setting -> REMOTE.contains(setting.name().text()))) {
      language = "EXTERNAL";
    }
    Statement body = null;
    JavaScript javaScript = null;
    Span bodySpan = null;
    if (language.equals("SQL") || in.at("AS") || in.peek().isString()) {
      // Only an anonymous procedure may leave AS out.
      if (!header.keywords().text().equalsIgnoreCase("WITH") || in.at("AS")) {
        in.expect("AS");
      }
      int start = in.position();
      boolean isService =
          settings.properties().stream()
              .anyMatch(property -> property.name().text().equals("SERVICE"));
      language = isService ? "SERVICE" : language;
      body = body(in, header.kind(), language);
      bodySpan = in.since(start);
      javaScript =
          language.equals("JAVASCRIPT") ? JavaScriptReader.read(code(in.token(start))) : null;
    }
    return new Create.Routine(
        settings.complete(header),
        parameters,
        returns,
        notNull,
        columns,
        language,
        callersRights,
        strict,
        body,
        javaScript,
        bodySpan,
        in.since(first));
  }

  /** {@code WITH name AS PROCEDURE}, and the CALL that follows it. */
  static Statement anonymous(TokenCursor in) {
    int first = in.position();
    Span keyword = in.next().span();
    Name name = NameParser.name(in);
    var header =
        new Create.Header(
            Create.Mode.PLAIN,
            ObjectKind.PROCEDURE,
            Set.of(),
            keyword,
            name,
            List.of(),
            in.since(first));
    in.expect("AS", "PROCEDURE");
    var procedure = (Create.Routine) routine(in, header, new PropertyParser(in), first);
    if (in.at(",")) {
      return StatementParser.unsupported(in, first, "an anonymous procedure with a CTE", false);
    } else if (in.at("CALL") && CommandParser.call(in) instanceof Command.Call call) {
      return new Command.AnonymousCall(procedure, call, in.since(first));
    }
    throw in.expected("a CALL of " + name);
  }

  private static Span code(Token string) {
    if (string.kind() == Token.Kind.DOLLAR_STRING) {
      return string.dollarBody();
    }
    return Source.built(
            string.text(), span -> Lexer.withinString(string.span(), span.start(), span.end()))
        .whole();
  }

  private static boolean skipBehaviour(TokenCursor in) {
    return in.accept("CALLED", "ON", "NULL", "INPUT")
        || in.acceptAny("VOLATILE", "IMMUTABLE", "MEMOIZABLE");
  }

  private static Create.Parameter parameter(TokenCursor in) {
    Identifier name = NameParser.anyIdentifier(in);
    boolean out = !in.acceptAny("IN", "INPUT") && in.acceptAny("OUT", "OUTPUT");
    TypeName type = TypeParser.type(in);
    return new Create.Parameter(name, type, out, ExpressionParser.after(in, "DEFAULT"));
  }

  private static @Nullable Statement body(TokenCursor in, ObjectKind kind, String language) {
    if (!language.equals("SQL")) {
      in.string();
      return null;
    } else if (ScriptParser.startsBlock(in)) {
      return StatementParser.body(in);
    } else if (!in.peek().isString()) {
      throw in.expected("a body between $$ and $$");
    }
    return StatementParser.quoted(
        in,
        in.next(),
        kind == ObjectKind.FUNCTION ? RoutineParser::functionBody : StatementParser::statement);
  }

  static Statement functionBody(TokenCursor in) {
    if (ScriptParser.startsBlock(in) || in.atAny("SELECT", "WITH")) {
      return StatementParser.statement(in);
    }
    Expr value = ExpressionParser.expression(in);
    if (value instanceof Expr.Subquery subquery) {
      return subquery.query();
    }
    List<Query.Item> items = List.of(new Query.Item(value, null));
    return new Query.Select(
        false, items, List.of(), null, null, null, null, null, Query.Tail.NONE, value.span());
  }
}
