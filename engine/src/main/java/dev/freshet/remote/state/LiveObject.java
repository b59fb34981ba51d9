package dev.freshet.remote.state;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.SequencedMap;

/**
 * An object that the account lists.
 *
 * @param argumentTypes those of a routine, in brackets; otherwise empty
 * @param shown its row in the listing
 * @param sql its CREATE, or empty if the role may not read that
 */
public record LiveObject(
    ObjectKind kind, ObjectId id, String argumentTypes, ResultRow shown, String sql) {
  private static final String EXECUTION_STATE = "execution_state";

  /** It gets the line ends that a design's files are read with. */
  LiveObject withSql(String text) {
    return new LiveObject(kind, id, argumentTypes, shown, TextFile.withPlainLineEnds(text));
  }

  LiveObject withExecutionState(String state) {
    SequencedMap<String, String> cells = new LinkedHashMap<>(shown.cells());
    cells.put(EXECUTION_STATE, state);
    return new LiveObject(kind, id, argumentTypes, new ResultRow(cells), sql);
  }

  /** Whether it is a stream whose changes are lost, as when its table was replaced. */
  boolean isStale() {
    return shown.text("stale").equalsIgnoreCase("true");
  }

  /** Whether it is a paused pipe or a suspended dynamic table. */
  boolean isHalted() {
    return shown.text(EXECUTION_STATE).equalsIgnoreCase("PAUSED")
        || (kind == ObjectKind.DYNAMIC_TABLE
            && shown.text("scheduling_state").equalsIgnoreCase("SUSPENDED"));
  }

  /** The statement that gives it its state, if it is not made with that. */
  String stateScript() {
    String alter = "ALTER " + kind.keyword() + " " + id;
    if (isHalted()) {
      return alter
          + (kind == ObjectKind.PIPE ? " SET PIPE_EXECUTION_PAUSED = TRUE;\n" : " SUSPEND;\n");
    }
    return isStarted() ? alter + " RESUME;\n" : "";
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
