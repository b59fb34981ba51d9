package dev.freshet.remote.state;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Source;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Locale;

/**
 * An object that the account lists.
 *
 * @param argumentTypes those of a routine, in brackets; otherwise empty
 * @param shown its row in the listing
 * @param sql its CREATE, or empty if the role may not read that
 */
public record LiveObject(
    ObjectKind kind, ObjectId id, String argumentTypes, ResultRow shown, String sql) {
  LiveObject withSql(String text) {
    return new LiveObject(kind, id, argumentTypes, shown, text);
  }

  public String owner() {
    return shown.text("owner");
  }

  public boolean isStarted() {
    return shown.text("state").equalsIgnoreCase("started");
  }

  /** Whether it is of a kind that is resumed and suspended. */
  public boolean hasState() {
    return kind == ObjectKind.TASK || kind == ObjectKind.TASK_GRAPH || kind == ObjectKind.ALERT;
  }

  public String describe() {
    return kind.keyword().toLowerCase(Locale.ROOT) + " " + id + argumentTypes;
  }

  /** Its CREATE as a script, in its own schema. */
  String script() {
    String use =
        id.container()
            .filter(_ -> kind.livesInSchema())
            .map(schema -> "USE SCHEMA " + schema + ";\n\n")
            .orElse("");
    return use + closed(sql);
  }

  /** A statement with its semicolon, which a comment at its end must not swallow. */
  static String closed(String statement) {
    Token last = Lexer.tokens(new Source("", statement)).getLast();
    return statement.strip()
        + (last.is(";") ? "" : last.kind() == Token.Kind.COMMENT ? "\n;" : ";")
        + "\n";
  }
}
