package dev.freshet.sql;

import dev.freshet.sql.clause.CallParser;
import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.StatementOpeners;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Statements that act on the session, list things or set something running. */
final class CommandParser {
  private static final Set<String> SHOW_CLAUSES =
      Keywords.words("LIKE IN FOR ON TO OF STARTS ROOT LIMIT WITH");

  /** Words that show that the one before them is a name, or the start of a kind that we have. */
  private static final Set<String> NOT_KINDS =
      Keywords.words("STARTS ROOT LIMIT INTEGRATION ACCESS");

  private CommandParser() {}

  static Statement transaction(TokenCursor in) {
    int first = in.position();
    Token verb = in.next();
    if (verb.is("START")) {
      in.expect("TRANSACTION");
    }
    in.acceptAny("WORK", "TRANSACTION");
    if (verb.is("COMMIT")) {
      return new Command.Commit(in.since(first));
    } else if (verb.is("ROLLBACK")) {
      return new Command.Rollback(in.since(first));
    } else if (in.accept("NAME")) {
      NameParser.identifier(in);
    }
    return new Command.Begin(in.since(first));
  }

  static Statement use(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.at("SECONDARY") && in.peek(1).kind() == Kind.WORD) {
      return StatementParser.unsupported(in, first, "USE SECONDARY ROLES", true);
    }
    ObjectKind kind = null;
    if (in.atAny("DATABASE", "SCHEMA", "WAREHOUSE", "ROLE") && !in.peek(1).is(".")) {
      kind = ObjectKind.valueOf(in.next().text());
    }
    Name name = in.peek().isString() ? NameParser.nameInString(in) : NameParser.name(in);
    if (kind == null) {
      kind = name.parts().size() > 1 ? ObjectKind.SCHEMA : ObjectKind.DATABASE;
    }
    return new Command.Use(kind, name, in.since(first));
  }

  static Statement variables(TokenCursor in) {
    int first = in.position();
    boolean unset = in.next().is("UNSET");
    List<Identifier> names =
        in.at("(") ? NameParser.optionalColumns(in) : List.of(NameParser.identifier(in));
    if (unset) {
      return new Command.UnsetVariables(names, in.since(first));
    }
    in.expect("=");
    return new Command.SetVariables(names, ExpressionParser.expression(in), in.since(first));
  }

  static Statement show(TokenCursor in) {
    int first = in.position();
    in.next();
    boolean terse = in.accept("TERSE");
    StringJoiner what = new StringJoiner(" ");
    do {
      what.add(in.expect(Kind.WORD, "what to show, such as TASKS").text());
    } while (in.at(Kind.WORD)
        && !in.peek().isAny(SHOW_CLAUSES)
        && !StatementOpeners.mayOpen(in, in.position()));
    if (in.at(".")) {
      return StatementParser.unsupported(in, first, "SHOW for instances of classes", true);
    }
    String like = in.accept("LIKE") ? in.string() : null;
    Ddl.Target scope = null;
    if (in.acceptAny("IN", "FOR", "ON", "TO", "OF") && !in.accept("SESSION")) {
      if (KindParser.atForeign(in) && in.peek(1).isName() && !in.peek(1).isAny(NOT_KINDS)) {
        return StatementParser.unsupported(in, first, "SHOW for this kind of object", true);
      }
      scope = scope(in);
    }
    String startsWith = in.accept("STARTS", "WITH") ? in.string() : null;
    boolean rootOnly = in.accept("ROOT", "ONLY");
    Integer limit = in.accept("LIMIT") ? in.smallNumber() : null;
    String from = in.accept("FROM") ? in.string() : null;
    if (in.at("WITH", "PRIVILEGES")) {
      return StatementParser.unsupported(in, first, "SHOW ... WITH PRIVILEGES", false);
    }
    return new Command.Show(
        what.toString(), terse, like, scope, startsWith, rootOnly, limit, from, in.since(first));
  }

  private static Ddl.Target scope(TokenCursor in) {
    if (in.at("GRAPH") && in.peek(1).isName() && !in.peek(1).isAny(SHOW_CLAUSES)) {
      in.next();
      return DdlParser.target(in, ObjectKind.TASK_GRAPH);
    }
    ObjectKind kind = in.peek(1).is(".") ? null : KindParser.accept(in);
    if (kind == null) {
      Name name = NameParser.name(in);
      return new Ddl.Target(
          name.parts().size() > 1 ? ObjectKind.SCHEMA : ObjectKind.DATABASE, name, null);
    }
    return in.peek().isName() && !in.peek().isAny(SHOW_CLAUSES)
        ? DdlParser.target(in, kind)
        : new Ddl.Target(kind, null, null);
  }

  static Statement describe(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.accept("RESULT")) {
      return new Command.DescribeResult(ExpressionParser.expression(in), in.since(first));
    } else if (in.atAny("TRANSACTION", "SEARCH")) {
      return StatementParser.unsupported(in, first, "DESCRIBE " + in.peek().text(), true);
    }
    ObjectKind kind = KindParser.accept(in);
    if (kind == null) {
      return KindParser.foreign(in, first);
    }
    Ddl.Target target = DdlParser.target(in, kind);
    if (in.accept("TYPE", "=") && in.expectAny("COLUMNS", "STAGE").equals("STAGE")) {
      return StatementParser.unsupported(in, first, "DESCRIBE ... TYPE = STAGE", false);
    }
    return new Command.Describe(target, in.since(first));
  }

  static Statement call(TokenCursor in) {
    int first = in.position();
    in.next();
    Name procedure = NameParser.name(in);
    if (in.at("!")) {
      return StatementParser.unsupported(in, first, "methods of class instances", false);
    }
    Expr.Call call = CallParser.call(in, procedure);
    Identifier into = in.accept("INTO") ? NameParser.variable(in) : null;
    return new Command.Call(call, into, in.since(first));
  }

  static Statement execute(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.atAny("NOTEBOOK", "DBT", "JOB", "DCM", "SERVICE", "STREAMLIT")
        || in.at("IMMEDIATE", "FROM")) {
      String feature = "EXECUTE " + (in.at("IMMEDIATE") ? "IMMEDIATE FROM" : in.peek().text());
      return StatementParser.unsupported(in, first, feature, false);
    }
    return switch (in.expectAny("IMMEDIATE", "TASK", "ALERT")) {
      case "IMMEDIATE" -> immediate(in, first);
      case "TASK" -> executeTask(in, first);
      default -> new Command.ExecuteAlert(NameParser.name(in), in.since(first));
    };
  }

  private static Statement immediate(TokenCursor in, int first) {
    Token start = in.peek();
    Expr text = ExpressionParser.expression(in);
    Statement parsed =
        start.isString() && text instanceof Expr.Literal
            ? StatementParser.quoted(in, start, StatementParser::statement)
            : null;
    List<Expr> using =
        in.accept("USING") ? in.bracketedList(ExpressionParser::expression) : List.of();
    return new Command.ExecuteImmediate(text, using, parsed, in.since(first));
  }

  private static Statement executeTask(TokenCursor in, int first) {
    ObjectKind kind = GraphParser.acceptGraph(in) ? ObjectKind.TASK_GRAPH : ObjectKind.TASK;
    Name task = NameParser.name(in);
    if (in.accept("RETRY")) {
      if (in.accept("LAST")) {
        return new Command.RetryTask(kind, task, null, in.since(first));
      }
      in.expect("GRAPH", "RUN", "GROUP");
      return new Command.RetryTask(kind, task, ExpressionParser.expression(in), in.since(first));
    }
    Expr config = in.accept("USING", "CONFIG", "=") ? ExpressionParser.expression(in) : null;
    return new Command.ExecuteTask(
        kind, task, config, kind == ObjectKind.TASK && in.accept("AWAIT"), in.since(first));
  }

  static Statement explain(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.accept("USING")) {
      in.expectAny("TABULAR", "JSON", "TEXT");
    }
    return new Command.Explain(StatementParser.statement(in), in.since(first));
  }
}
