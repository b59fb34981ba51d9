package dev.freshet.designer;

import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.HOME;
import static javafx.scene.input.KeyCode.MINUS;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.SLASH;
import static javafx.scene.input.KeyCode.SPACE;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.designer.data.GridView;
import java.util.Arrays;
import java.util.List;
import javafx.scene.Node;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Running SQL from the pipeline's editor and from the console, on their one throwaway copy. */
class RunningSqlTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE TABLE kept (id INT);
      CREATE STREAM added ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TASK keep SCHEDULE = '1 HOUR' AS
      BEGIN
        INSERT INTO kept SELECT id FROM added;
        RETURN SQLROWCOUNT;
      END;
      CREATE VIEW odd AS SELECT 1 / (id - 7) AS n FROM
      kept;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void theStatementAtTheCaretIsOutlinedAndRunsOnTheConsolesCopy() {
    app.open(PIPELINE).select("keep").press(ENTER).press(SHORTCUT, ENTER);
    assertThat(answer()).containsExactly("[0]");
    assertThat(app.text("#console-remark")).startsWith("No row was pending in added.");

    app.click("#console-sql").write("INSERT INTO orders VALUES (7), (8)").press(SHORTCUT, ENTER);
    app.click("#show-file").click(app.onText("#sql", "RETURN"));
    app.await(() -> outlinedLines() == 5);
    app.press(SHORTCUT, ENTER);
    assertThat(answer()).containsExactly("[2]");
    assertThat(app.text("#console-summary")).startsWith("the body of keep · 1 row · virtual time");

    app.click(app.onText("#sql", "kept (id")).press(SHORTCUT, ENTER);
    assertThat(answer()).containsExactly("[7]", "[8]");

    app.click(app.onText("#sql", "odd")).press(SHORTCUT, ENTER).click("#console-place");
    assertThat(app.text("#console-remark")).startsWith("Line 9: Snowflake would reject this");
    assertThat(app.get(app.<CodeArea>find("#sql")::getSelectedText)).contains("1 / (id - 7");

    app.click(app.onText("#sql", "INSERT")).press(HOME).press(SHIFT, END).press(SHORTCUT, ENTER);
    assertThat(outlinedLines()).isZero();
    assertThat(answer()).containsExactly("[0]");
    assertThat(app.sql()).isEqualTo(PIPELINE);
    assertThat(app.text("#save-state")).isEqualTo("saved");
  }

  @Test
  void theConsoleHasTheEditorsKeysAndExpandsAVariant() {
    String sql = "SELECT 1; SELECT\n[1, 2]";
    app.open(PIPELINE).click("#tab-console").click("#console-sql").write(sql);
    assertThat(app.press(SHORTCUT, SLASH).text("#console-sql")).endsWith("-- [1, 2]");
    assertThat(app.press(SHORTCUT, Z).text("#console-sql")).isEqualTo(sql);
    assertThat(app.press(SHORTCUT, MINUS).text("#console-sql")).isEqualTo("SELECT 1; SELECT … ");

    app.press(SHORTCUT, ENTER).click("#expand-value");
    assertThat(app.text("#expanded-value")).isEqualTo("[\n  1,\n  2\n]");
    assertThat(app.press(ESCAPE).shows("#expanded-value")).isFalse();
    app.click("[1,2]").press(SPACE).find("#expanded-value");

    app.press(ESCAPE).click("#console-sql").press(SHORTCUT, HOME).press(SHORTCUT, ENTER);
    assertThat(answer()).containsExactly("[1]");
    assertThat(app.press(SHORTCUT, SHIFT, ENTER).shows("#expand-value")).isTrue();
  }

  private List<String> answer() {
    GridView grid = app.find("#answer");
    return app.get(
        () -> grid.getItems().stream().map(row -> Arrays.toString(row.values())).toList());
  }

  private long outlinedLines() {
    return app.get(() ->
        app.workbench().lookupAll("#sql .statement-outline").stream()
            .filter(Node::isVisible)
            .count());
  }
}
