package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Snowflake Scripting: blocks, branches and loops. */
final class ScriptParser {
  private static final Set<String> ENDS_BODY =
      Keywords.words("END EXCEPTION ELSE ELSEIF WHEN UNTIL");
  private static final Set<String> OF_TRANSACTION = Keywords.words("; TRANSACTION WORK NAME");

  private ScriptParser() {}

  static boolean startsBlock(TokenCursor in) {
    return in.at("DECLARE") || opensBlock(in, in.position());
  }

  /** Whether the token is the BEGIN of a block, and not of a transaction. */
  static boolean opensBlock(TokenCursor in, int index) {
    if (!in.token(index).is("BEGIN")) {
      return false;
    }
    Token next = in.token(index + 1);
    return next.kind() != Kind.END && (!next.isAny(OF_TRANSACTION) || in.token(index + 2).is(":="));
  }

  static Statement block(TokenCursor in) {
    int first = in.position();
    List<Script.Declaration> declarations = new ArrayList<>();
    boolean hasProcedures = false;
    if (in.accept("DECLARE")) {
      while (!in.at("BEGIN")) {
        if (DeclarationParser.skipProcedure(in)) {
          hasProcedures = true;
        } else {
          declarations.add(DeclarationParser.declaration(in, in.position()));
        }
        in.expect(";");
      }
    }
    in.expect("BEGIN");
    List<Statement> body = body(in);
    List<Script.Handler> handlers = new ArrayList<>();
    if (in.accept("EXCEPTION")) {
      do {
        handlers.add(handler(in));
      } while (in.at("WHEN"));
    }
    in.expect("END");
    if (hasProcedures) {
      return new Statement.Unsupported("nested procedures", false, in.since(first));
    }
    return new Script.Block(
        List.copyOf(declarations), body, List.copyOf(handlers), in.since(first));
  }

  private static Script.Handler handler(TokenCursor in) {
    int first = in.position();
    in.expect("WHEN");
    List<Identifier> exceptions = new ArrayList<>();
    do {
      exceptions.add(NameParser.identifier(in));
    } while (in.accept("OR"));
    boolean continues = !in.accept("EXIT") && in.accept("CONTINUE");
    in.expect("THEN");
    return new Script.Handler(List.copyOf(exceptions), continues, body(in), in.since(first));
  }

  /** The statements of a block with no BEGIN and END round them. The last needs no semicolon. */
  static List<Statement> bareBody(TokenCursor in) {
    List<Statement> statements = new ArrayList<>();
    while (!in.at(Kind.END)) {
      if (!in.accept(";")) {
        statements.add(in.nested(() -> statement(in)));
        StatementParser.expectEnd(in);
      }
    }
    return List.copyOf(statements);
  }

  private static List<Statement> body(TokenCursor in) {
    List<Statement> statements = new ArrayList<>();
    do {
      statements.add(in.nested(() -> statement(in)));
      if (!in.at(";")) {
        throw in.expected("a semicolon after each statement of a block");
      }
      while (in.at(";")) {
        in.next();
      }
    } while (!in.peek().isAny(ENDS_BODY) && !in.at(Kind.END));
    return List.copyOf(statements);
  }

  private static Statement statement(TokenCursor in) {
    int first = in.position();
    in.restartPlaceholders();
    if (in.peek(1).is(":=")) {
      Identifier name = NameParser.identifier(in);
      in.next();
      return new Script.Assign(name, DeclarationParser.value(in), in.since(first));
    } else if (in.at(Kind.WORD) && in.peek().text().startsWith("SYSTEM$") && in.peek(1).is("(")) {
      return new Script.Evaluate(ExpressionParser.expression(in), in.since(first));
    } else if (in.at("BEGIN") && !opensBlock(in, first) && !in.peek(1).is("TRANSACTION")) {
      in.next();
      throw in.unexpected("In a block, BEGIN opens another block. Write BEGIN TRANSACTION.");
    }
    return switch (in.next().kind() == Kind.WORD ? in.token(first).text() : "") {
      case "LET" -> DeclarationParser.declaration(in, first);
      case "IF" -> ifStatement(in, first);
      case "CASE" -> caseStatement(in, first);
      case "FOR" -> forLoop(in, first);
      case "WHILE" -> whileLoop(in, first);
      case "REPEAT" -> repeatLoop(in, first);
      case "LOOP" -> new Script.Loop(null, body(in), null, end(in, "LOOP"), in.since(first));
      case "BREAK", "EXIT" -> new Script.Jump(false, optionalName(in), in.since(first));
      case "CONTINUE", "ITERATE" -> new Script.Jump(true, optionalName(in), in.since(first));
      case "RETURN" -> returnStatement(in, first);
      case "RAISE" -> new Script.Raise(optionalName(in), in.since(first));
      case "OPEN" -> open(in, first);
      case "FETCH" -> fetch(in, first);
      case "CLOSE" -> new Script.Close(NameParser.identifier(in), in.since(first));
      case "NULL" -> new Script.Nothing(in.since(first));
      case "ASYNC" -> DeclarationParser.async(in, first);
      case "AWAIT" ->
          new Script.Await(in.accept("ALL") ? null : NameParser.identifier(in), in.since(first));
      case "CANCEL" -> new Script.Cancel(NameParser.identifier(in), in.since(first));
      default -> {
        in.moveTo(first);
        if (in.peek().isName() && in.peek(1).is("=")) {
          in.next();
          throw in.unexpected("Assign with :=.");
        }
        yield StatementParser.statement(in);
      }
    };
  }

  private static Statement ifStatement(TokenCursor in, int first) {
    List<Script.Branch> branches = new ArrayList<>();
    do {
      if (!in.at("(")) {
        throw in.expected("a condition in brackets");
      }
      branches.add(branch(in));
    } while (in.accept("ELSEIF"));
    List<Statement> otherwise = in.accept("ELSE") ? body(in) : List.of();
    in.expect("END", "IF");
    return new Script.Conditional(null, List.copyOf(branches), otherwise, in.since(first));
  }

  private static Statement caseStatement(TokenCursor in, int first) {
    Expr operand = in.at("WHEN") ? null : ExpressionParser.expression(in);
    List<Script.Branch> branches = new ArrayList<>();
    do {
      in.expect("WHEN");
      branches.add(branch(in));
    } while (in.at("WHEN"));
    List<Statement> otherwise = in.accept("ELSE") ? body(in) : List.of();
    in.expect("END");
    in.accept("CASE");
    return new Script.Conditional(operand, List.copyOf(branches), otherwise, in.since(first));
  }

  private static Script.Branch branch(TokenCursor in) {
    Expr test = ExpressionParser.expression(in);
    in.expect("THEN");
    return new Script.Branch(test, body(in));
  }

  private static Statement forLoop(TokenCursor in, int first) {
    Identifier variable = NameParser.identifier(in);
    in.expect("IN");
    boolean reverse = in.accept("REVERSE");
    Expr from = ExpressionParser.expression(in);
    if (!reverse && (in.peek(0).is("DO") || in.peek(0).is("LOOP"))) {
      String closer = loopOpener(in, "FOR");
      return new Script.ForRows(variable, from, body(in), end(in, closer), in.since(first));
    }
    in.expect("TO");
    Expr to = ExpressionParser.expression(in);
    String closer = loopOpener(in, "FOR");
    return new Script.ForRange(
        variable, reverse, from, to, body(in), end(in, closer), in.since(first));
  }

  private static Statement whileLoop(TokenCursor in, int first) {
    Expr condition = ExpressionParser.expression(in);
    String closer = loopOpener(in, "WHILE");
    return new Script.Loop(condition, body(in), null, end(in, closer), in.since(first));
  }

  private static Statement repeatLoop(TokenCursor in, int first) {
    List<Statement> body = body(in);
    in.expect("UNTIL");
    Expr until = ExpressionParser.expression(in);
    return new Script.Loop(null, body, until, end(in, "REPEAT"), in.since(first));
  }

  /** Reads DO or LOOP, and gives the word that must follow the END. */
  private static String loopOpener(TokenCursor in, String loop) {
    return in.expectAny("DO", "LOOP").equals("DO") ? loop : "LOOP";
  }

  /** Reads the end of a loop, and gives its label. */
  private static @Nullable Identifier end(TokenCursor in, String closer) {
    in.expect("END", closer);
    return optionalName(in);
  }

  private static @Nullable Identifier optionalName(TokenCursor in) {
    return in.peek().isName() ? NameParser.identifier(in) : null;
  }

  private static Statement returnStatement(TokenCursor in, int first) {
    if (!in.accept("TABLE")) {
      Expr value = in.atStatementEnd() ? null : ExpressionParser.expression(in);
      return new Script.Return(value, in.since(first));
    }
    in.expect("(");
    Identifier source =
        in.accept("RESULTSET_FROM_CURSOR")
            ? in.bracketed(NameParser::variable)
            : NameParser.variable(in);
    in.expect(")");
    return new Script.ReturnTable(source, in.since(first));
  }

  private static Statement open(TokenCursor in, int first) {
    Identifier cursor = NameParser.identifier(in);
    List<Expr> using =
        in.accept("USING") ? in.bracketedList(ExpressionParser::expression) : List.of();
    return new Script.Open(cursor, using, in.since(first));
  }

  private static Statement fetch(TokenCursor in, int first) {
    Identifier cursor = NameParser.identifier(in);
    in.expect("INTO");
    return new Script.Fetch(cursor, in.commaList(NameParser::variable), in.since(first));
  }
}
