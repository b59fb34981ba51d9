package dev.freshet.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.SqlStory;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;

/** A simulated account in which exported scripts are run. */
public final class LiveAccount implements AutoCloseable {
  private final Account account = Account.create();
  private final Session session = account.connect();

  public static LiveAccount deploying(String design) {
    return new LiveAccount().run(ExportKind.SQL.export(Design.ofSql(design)).text());
  }

  public LiveAccount run(String script) {
    for (Statement statement : Parser.script(new Source("script", script))) {
      try {
        session.execute(statement);
      } catch (SqlException error) {
        throw new AssertionError(
            error.getMessage() + "\nat: " + statement.span().text() + "\nin:\n" + script, error);
      }
    }
    return this;
  }

  public LiveAccount waitMinutes(int minutes) {
    return run("CALL SYSTEM$WAIT(" + minutes + ", 'MINUTES')");
  }

  /** The rows of the last statement, as in "1 a; 2 b". */
  public String rows(String sql) {
    return String.join("; ", SqlStory.rows(session.execute(sql), session.zone()))
        .replace(" | ", " ");
  }

  public String shown(String kinds, String columns) {
    return rows(
        "SHOW %s IN ACCOUNT; SELECT %s FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())) ORDER BY 1"
            .formatted(kinds, columns));
  }

  /** Everything that a deployment decides, for comparing two accounts. */
  public List<String> description() {
    List<String> lines = new ArrayList<>();
    lines.add(
        shown(
            "TASKS",
            "\"name\", \"state\", \"schedule\", ARRAY_SORT(\"predecessors\"::ARRAY),"
                + " PARSE_JSON(\"task_relations\"):FinalizedRootTask, \"definition\","
                + " \"condition\", \"comment\""));
    lines.add(
        shown(
            "TASK GRAPHS",
            "\"name\", \"state\", \"schedule\", \"task_defaults\", \"condition\","
                + " \"has_pending_changes\""));
    lines.add(shown("COMMITTED TASKS", "\"name\", \"graph_name\", \"definition\""));
    lines.add(shown("STREAMS", "\"name\", \"table_name\", \"mode\", \"stale\", \"comment\""));
    lines.add(shown("VIEWS", "\"name\""));
    lines.add(shown("PROCEDURES", "\"arguments\""));
    lines.add(
        rows(
            "SELECT table_name, column_name, data_type, character_maximum_length, numeric_scale,"
                + " is_nullable FROM information_schema.columns WHERE table_schema = 'PUBLIC' ORDER"
                + " BY 1, 2"));
    return lines;
  }

  public void assertNoTaskFailed() {
    assertThat(
            rows(
                "SELECT name, error_message FROM TABLE(information_schema.task_history(ERROR_ONLY"
                    + " => TRUE))"))
        .isEmpty();
  }

  @Override
  public void close() {
    account.close();
  }
}
