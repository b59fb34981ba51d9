package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.QueryParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.clause.TypeParser;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import java.util.Set;

/** The entries of DECLARE, and LET. */
final class DeclarationParser {

  private static final Set<String> EXECUTED =
      Keywords.words(
          "CALL SHOW EXECUTE INSERT UPDATE DELETE MERGE DESC DESCRIBE CREATE ALTER LIST");

  private DeclarationParser() {}

  static Script.Declaration declaration(TokenCursor in, int first) {
    in.restartPlaceholders();
    Identifier name = NameParser.identifier(in);
    if (in.accept("CURSOR")) {
      in.expect("FOR");
      return in.peek().isName()
          ? new Script.DeclareCursor(name, null, NameParser.identifier(in), in.since(first))
          : new Script.DeclareCursor(name, QueryParser.query(in), null, in.since(first));
    } else if (in.accept("RESULTSET")) {
      Statement statement = in.acceptAny("DEFAULT", ":=") ? executed(in) : null;
      return new Script.DeclareResultSet(name, statement, in.since(first));
    } else if (in.accept("EXCEPTION")) {
      return exception(in, name, first);
    }
    TypeName type = in.atAny("DEFAULT", ":=", ";") ? null : TypeParser.type(in);
    Script.Value value = in.acceptAny("DEFAULT", ":=") ? value(in) : null;
    return new Script.DeclareVariable(name, type, value, in.since(first));
  }

  /** Passes over the declaration of a nested procedure, if one comes next. */
  static boolean skipProcedure(TokenCursor in) {
    if (!(in.peek(1).is("PROCEDURE") && in.peek(2).is("("))
        && !(in.peek(1).is("AS") && in.peek(2).is("PROCEDURE"))) {
      return false;
    }
    NameParser.identifier(in);
    in.accept("AS");
    in.expect("PROCEDURE");
    in.skipBrackets();
    in.expect("RETURNS");
    if (in.accept("TABLE")) {
      in.skipBrackets();
    } else {
      TypeParser.type(in);
    }
    in.expect("AS");
    in.nested(() -> ScriptParser.block(in));
    return true;
  }

  private static Script.Declaration exception(TokenCursor in, Identifier name, int first) {
    if (!in.accept("(")) {
      return new Script.DeclareException(name, null, null, in.since(first));
    }
    int number = in.smallNumber();
    in.expect(",");
    String message = in.string();
    in.expect(")");
    return new Script.DeclareException(name, number, message, in.since(first));
  }

  static Script.Value value(TokenCursor in) {
    boolean statement = in.at("(") && in.peek(1).isAny(EXECUTED) && isStatementTail(in.peek(2));
    return statement || in.at("ASYNC", "(")
        ? new Script.Executed(executed(in))
        : new Script.Computed(ExpressionParser.expression(in));
  }

  /** Tells {@code (CALL p())} from {@code (call + 1)}. */
  private static boolean isStatementTail(Token token) {
    return token.kind() != Token.Kind.SYMBOL;
  }

  private static Statement executed(TokenCursor in) {
    int first = in.position();
    return in.accept("ASYNC") ? async(in, first) : in.bracketed(StatementParser::statement);
  }

  /** What follows the word ASYNC. */
  static Statement async(TokenCursor in, int first) {
    return new Script.Async(in.bracketed(StatementParser::statement), in.since(first));
  }
}
