package dev.freshet.server.wire;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * SQL that a client wants run.
 *
 * @param binds the values of the placeholders: one list, or for a batch several
 */
public record QueryRequest(
    List<Statement> statements,
    List<List<TypedValue>> binds,
    Map<String, String> parameters,
    boolean describeOnly,
    boolean async) {
  private static final int MOST_PLACEHOLDERS = 100_000;
  private static final Set<String> FILE_VERBS = Set.of("PUT", "GET", "LIST", "LS", "REMOVE", "RM");

  public static QueryRequest of(JsonNode body, Function<String, List<Statement>> parser) {
    if (!body.path("sqlText").isString()) {
      throw new BadRequest(400, "The request has no sqlText.");
    } else if (body.hasNonNull("bindStage")) {
      throw SqlException.unsupported("a batch whose values lie on a stage")
          .withHint("Leave CLIENT_STAGE_ARRAY_BINDING_THRESHOLD at 0.");
    }
    List<List<TypedValue>> binds = Binds.read(body.path("bindings"));
    List<Statement> statements = parser.apply(body.path("sqlText").asString());
    if (statements.size() == 1
        && statements.getFirst() instanceof Statement.Unreadable unreadable
        && binds.size() == 1) {
      statements = parser.apply(withLocations(unreadable.span().text(), binds.getFirst()));
    }
    return new QueryRequest(
        statements,
        binds,
        Requests.scalars(body.path("parameters")),
        body.path("describeOnly").asBoolean(false),
        body.path("asyncExec").asBoolean(false));
  }

  /**
   * A command on files takes its paths as placeholders too. They are no values, so they become
   * strings.
   */
  private static String withLocations(String sql, List<TypedValue> values) {
    List<Token> tokens = Lexer.tokens(new Source("sql", sql));
    List<Token> places = tokens.stream().filter(token -> token.is("?")).toList();
    var text = new StringBuilder(sql);
    if (places.size() == values.size()
        && !tokens.isEmpty()
        && tokens.getFirst().isAny(FILE_VERBS)) {
      for (int i = places.size() - 1; i >= 0; i--) {
        text.replace(
            places.get(i).span().start(),
            places.get(i).span().end(),
            Identifiers.literal(String.valueOf(values.get(i).value())));
      }
    }
    return text.toString();
  }

  /** Whether it is asynchronous, and changes nothing about its session. */
  public boolean mayRunBeside() {
    return async
        && statements.size() == 1
        && switch (statements.getFirst()) {
          case Query _, Dml _, Script.Block _, Command.Call _, Create.Table _ -> true;
          default -> false;
        };
  }

  public int placeholders() {
    return statements.stream().mapToInt(QueryRequest::placeholdersIn).sum();
  }

  /** How many values a statement takes, as {@code ?} or as {@code :1}. */
  public static int placeholdersIn(Statement statement) {
    int plain = 0;
    int highest = 0;
    boolean afterColon = false;
    for (Token token : Lexer.tokens(new Source("sql", statement.span().text()))) {
      plain += token.is("?") ? 1 : 0;
      if (afterColon && token.kind() == Token.Kind.NUMBER) {
        highest = Math.max(highest, requireNonNullElse(Ints.tryParse(token.text()), 0));
      }
      afterColon = token.is(":");
    }
    return plain > 0 ? plain : Math.min(highest, MOST_PLACEHOLDERS);
  }
}
