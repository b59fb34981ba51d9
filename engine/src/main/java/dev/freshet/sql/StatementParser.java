package dev.freshet.sql;

import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.clause.QueryParser;
import dev.freshet.sql.clause.StatementOpeners;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the family of a statement, and reads the statements that others hold as bodies. */
final class StatementParser {
  private static final Set<String> ONLY_IN_BLOCKS =
      Keywords.words("LET IF FOR WHILE LOOP REPEAT RETURN RAISE OPEN FETCH CLOSE EXCEPTION");

  private StatementParser() {}

  static Statement statement(TokenCursor in) {
    int first = in.position();
    in.restartPlaceholders();
    List<Statement> piped = new ArrayList<>();
    do {
      piped.add(in.nested(() -> single(in)));
    } while (in.accept("->>"));
    return piped.size() == 1
        ? piped.getFirst()
        : new Command.Pipe(List.copyOf(piped), in.since(first));
  }

  private static Statement single(TokenCursor in) {
    if (ScriptParser.startsBlock(in)) {
      return ScriptParser.block(in);
    } else if (in.at("WITH") && in.peek(2).is("AS") && in.peek(3).is("PROCEDURE")) {
      return RoutineParser.anonymous(in);
    } else if (in.atAny("SELECT", "WITH", "(")) {
      return QueryParser.query(in);
    }
    return switch (in.at(Kind.WORD) ? in.peek().text() : "") {
      case "INSERT" -> DmlParser.insert(in);
      case "UPDATE" -> DmlParser.update(in);
      case "DELETE" -> DmlParser.delete(in);
      case "MERGE" -> DmlParser.merge(in);
      case "TRUNCATE" -> DmlParser.truncate(in);
      case "COPY" -> StageParser.copy(in);
      case "CREATE" -> CreateParser.create(in);
      case "DEFINE" -> define(in);
      case "ALTER" -> AlterParser.alter(in);
      case "DROP", "UNDROP" -> DdlParser.drop(in);
      case "COMMENT" -> DdlParser.comment(in);
      case "GRANT", "REVOKE" -> DdlParser.grant(in);
      case "BEGIN", "START", "COMMIT", "ROLLBACK" -> CommandParser.transaction(in);
      case "USE" -> CommandParser.use(in);
      case "SET", "UNSET" -> CommandParser.variables(in);
      case "SHOW" -> CommandParser.show(in);
      case "DESC", "DESCRIBE" -> CommandParser.describe(in);
      case "CALL" -> CommandParser.call(in);
      case "EXECUTE" -> CommandParser.execute(in);
      case "EXPLAIN" -> CommandParser.explain(in);
      case "PUT", "GET", "LIST", "LS", "REMOVE", "RM" -> StageParser.fileCommand(in);
      default ->
          throw in.peek().isAny(ONLY_IN_BLOCKS)
              ? in.unexpected("This can only stand between BEGIN and END.")
              : in.expected("a statement", Keywords.OPENERS);
    };
  }

  /** DEFINE has the grammar of CREATE, and means something only in a DCM project. */
  private static Statement define(TokenCursor in) {
    Span span = CreateParser.create(in).span();
    return new Statement.Unsupported("the DEFINE statements of a DCM project", false, span);
  }

  /** Passes over the rest of a statement that has no node of its own. */
  static Statement unsupported(TokenCursor in, int first, String feature, boolean harmless) {
    in.skipRest();
    return new Statement.Unsupported(feature, harmless, in.since(first));
  }

  static void expectEnd(TokenCursor in) {
    if (StatementOpeners.mayOpen(in, in.position())) {
      throw in.unexpected("Is a semicolon missing at the end of the statement before?");
    } else if (!in.atStatementEnd()) {
      throw in.expected("the end of the statement", Keywords.all());
    }
  }

  /** Reads a text that holds one statement. */
  static Statement only(TokenCursor in, Function<TokenCursor, Statement> rule) {
    Statement statement = rule.apply(in);
    expectEnd(in);
    while (in.at(";")) {
      in.next();
    }
    if (!in.at(Kind.END)) {
      throw in.unexpected("Only one statement fits here. Put several between BEGIN and END.");
    }
    return statement;
  }

  /** The statement after AS. A fault in it leaves its owner readable. */
  static Statement body(TokenCursor in) {
    int first = in.position();
    try {
      Statement body = statement(in);
      if (!StatementOpeners.mayOpen(in, in.position())) {
        expectEnd(in);
      }
      return body;
    } catch (SqlException e) {
      ErrorRecovery.skipStatement(in, first);
      Span span = in.since(first);
      return unread(e, null, span);
    }
  }

  /** The statement in a string. */
  static Statement quoted(TokenCursor outer, Token string, Function<TokenCursor, Statement> rule) {
    TokenCursor in = outer.inside(string);
    try {
      return only(in, rule);
    } catch (SqlException e) {
      return unread(e, null, in.range());
    }
  }

  /** A statement that is only past one of Freshet's limits may well be valid. */
  static Statement unread(SqlException error, Create.@Nullable Header header, Span span) {
    return error
        .feature()
        .<Statement>map(feature -> new Statement.Unsupported(feature, false, span))
        .orElseGet(() -> new Statement.Unreadable(error.toDiagnostic(span), header, span));
  }
}
