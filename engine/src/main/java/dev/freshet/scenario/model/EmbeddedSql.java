package dev.freshet.scenario.model;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.function.Consumer;

/** SQL that is a value in YAML. Its errors point into the YAML file. */
public final class EmbeddedSql {
  private static final String SOURCE = "the scenario";

  /** Each trial of a hunt binds its feeds' columns again. */
  private static final Cache<String, Expr> EXPRESSIONS =
      CacheBuilder.newBuilder().maximumSize(10_000).softValues().build();

  private EmbeddedSql() {}

  public static List<Statement> script(String sql) {
    return Parser.script(new Source(SOURCE, sql));
  }

  /** A script, or else the inside of a block, where RETURN, LET and IF may stand. */
  public static List<Statement> body(String sql) {
    List<Statement> script = script(sql);
    return script.stream().anyMatch(Statement.Unreadable.class::isInstance)
        ? Parser.blockBody(new Source(SOURCE, sql))
        : script;
  }

  public static String readBody(YamlNode node) {
    try {
      body(node.text());
      return node.text();
    } catch (SqlException error) {
      throw new InputException(locate(error.toDiagnostic(node.span()), node));
    }
  }

  public static Expr expression(String sql) {
    return EXPRESSIONS
        .asMap()
        .computeIfAbsent(sql, _ -> Parser.expression(new Source(SOURCE, sql)));
  }

  /** An expression or a query, as a query. */
  public static Query functionBody(String sql) {
    Statement body = Parser.functionBody(new Source(SOURCE, sql));
    if (body instanceof Query query) {
      return query;
    }
    throw ErrorCode.SYNTAX.at(
        body.span().firstLine(), "A function's stand-in is an expression or a query.");
  }

  public static String readFunctionBody(YamlNode node) {
    return readValue(node, EmbeddedSql::functionBody);
  }

  /** The text of a script, which must be readable. */
  public static String readScript(YamlNode node) {
    for (Statement statement : script(node.text())) {
      if (statement instanceof Statement.Unreadable(Diagnostic problem, _, _)) {
        throw new InputException(locate(problem, node));
      }
    }
    return node.text();
  }

  public static String readQuery(YamlNode node) {
    List<Statement> statements = script(readScript(node));
    if (statements.isEmpty()
        || statements.stream()
            .anyMatch(s -> s instanceof Dml || s instanceof Ddl || s instanceof Create)) {
      throw node.error("A check needs a query that changes nothing.", "Put other SQL in a step.");
    }
    return node.text();
  }

  public static String readExpression(YamlNode node) {
    return readValue(node, EmbeddedSql::expression);
  }

  private static String readValue(YamlNode node, Consumer<String> parser) {
    try {
      parser.accept(node.text());
      return node.text();
    } catch (SqlException error) {
      throw new InputException(
          locate(error.toDiagnostic(node.span()), node)
              .withHint("This is SQL, so text needs quotes of its own, as in \"'paid'\"."));
    }
  }

  public static String readName(YamlNode node) {
    try {
      if (Parser.name(node.text()).parts().isEmpty()) {
        throw node.error("A name here cannot be computed.", "Write the name itself.");
      }
      return node.text();
    } catch (SqlException _) {
      throw node.error(
          "'" + node.text() + "' is not a name in SQL.",
          "If it needs double quotes, write '\"" + node.text() + "\"'.");
    }
  }

  /**
   * Moves a problem in SQL to its position within a YAML node. YAML folds and escapes text, so this
   * searches for the line. If that fails, it points at the whole node.
   */
  public static Diagnostic locate(Diagnostic problem, YamlNode node) {
    Span inner = problem.span();
    Span place = node.span();
    if (inner.source().name().equals(SOURCE)) {
      String line = inner.source().line(inner.line());
      int found = line.isBlank() ? -1 : place.text().indexOf(line);
      if (found >= 0) {
        int start = Math.min(place.end(), place.start() + found + inner.column() - 1);
        place =
            place.source().span(start, Math.min(place.end(), start + inner.end() - inner.start()));
      }
    }
    return new Diagnostic(problem.severity(), place, problem.message(), problem.hint());
  }
}
