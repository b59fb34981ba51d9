package dev.freshet.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.ALT;
import static javafx.scene.input.KeyCode.BACK_SPACE;
import static javafx.scene.input.KeyCode.C;
import static javafx.scene.input.KeyCode.DIGIT2;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.EQUALS;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F;
import static javafx.scene.input.KeyCode.F12;
import static javafx.scene.input.KeyCode.F8;
import static javafx.scene.input.KeyCode.HOME;
import static javafx.scene.input.KeyCode.LEFT;
import static javafx.scene.input.KeyCode.MINUS;
import static javafx.scene.input.KeyCode.R;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Folding, the marks beside the scroll bar, and wrapping. */
class LongTextTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (
        id INT
      );
      CREATE TASK keep SCHEDULE = '1 HOUR' AS
      BEGIN
        DELETE FROM orders WHERE wrong;
      END;
      CREATE VIEW ids AS SELECT id FROM orders;
      """;
  private static final String FOLDED =
      """
      CREATE TABLE orders ( … );
      CREATE TASK keep SCHEDULE = '1 HOUR' AS … ;
      CREATE VIEW ids AS SELECT id FROM orders;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void foldsHideLinesAndNeverChangeTheText() {
    app.open(PIPELINE).click(app.centre(app.find(".fold-control")));
    assertThat(shown()).startsWith("CREATE TABLE orders ( … );\nCREATE TASK").contains("BEGIN");

    app.press(SHORTCUT, HOME).press(DOWN).press(DOWN).press(DOWN).press(SHORTCUT, MINUS);
    assertThat(shown()).contains("AS\nBEGIN … END;");
    assertThat(app.press(SHORTCUT, MINUS).text("#sql")).isEqualTo(FOLDED);
    assertThat(lineNumbers()).containsExactly("1", "", "8", "9");
    assertThat(app.find(".problem-mark.error").getAccessibleText()).startsWith("Line 6: ");
    assertThat(app.text("#save-state")).isEqualTo("saved");
    app.press(SHORTCUT, A).press(SHORTCUT, C);
    assertThat(app.get(() -> Clipboard.getSystemClipboard().getString())).isEqualTo(PIPELINE);

    app.press(SHORTCUT, HOME).write("  ");
    assertThat(app.sql()).isEqualTo("  " + PIPELINE);
    assertThat(app.press(SHORTCUT, Z).text("#sql")).isEqualTo(FOLDED);

    app.press(SHORTCUT, R).write("CREATE ").click("#find-replacement").write("create ");
    app.click("#replace-all").press(ESCAPE);
    assertThat(shown()).isEqualTo(FOLDED.replace("CREATE", "create"));
    assertThat(app.press(SHORTCUT, Z).text("#sql")).isEqualTo(FOLDED);

    app.press(SHORTCUT, HOME).press(END).press(LEFT).press(LEFT).press(BACK_SPACE);
    assertThat(shown()).contains("id INT");
    assertThat(app.press(DOWN).press(SHORTCUT, EQUALS).text("#sql")).contains("BEGIN … END");
    assertThat(app.click(".sql-folded").text("#sql")).isEqualTo(PIPELINE);
    assertThat(app.sql()).isEqualTo(PIPELINE);
  }

  @Test
  void goingToWhatIsFoldedOpensIt() {
    app.open(PIPELINE).click("#show-file").press(SHORTCUT, DIGIT2);

    assertThat(foldAll().press(F8).text("#sql")).contains("wrong").doesNotContain("id INT");
    assertThat(foldAll().press(SHORTCUT, F).write("int").text("#sql")).contains("id INT");

    app.press(ESCAPE);
    foldAll().click(app.onText("#sql", "id FROM")).press(F12);
    assertThat(shown()).contains("id INT");

    foldAll().select("keep");
    assertThat(shown()).contains("wrong").doesNotContain("id INT");
    app.press(SHORTCUT, DIGIT2).press(SHORTCUT, SHIFT, EQUALS);
    assertThat(shown()).isEqualTo(PIPELINE);
  }

  @Test
  void theStripShowsProblemsThatAreOutOfSightAndLongLinesWrap() {
    String sql =
        "-- "
            + "long ".repeat(40)
            + "\n".repeat(150)
            + PIPELINE
            + "\n".repeat(150)
            + "CREATE STREAM idle ON TABLE orders;";
    CodeArea area = app.open(sql).find("#sql");
    Point2D error = app.centre(app.find(".problem-mark.error"));
    assertThat(error.getY()).isLessThan(app.centre(app.find(".problem-mark.warning")).getY());

    app.pointAt(error.add(1, 0)).pointAt(error);
    assertThat(app.text("#problem-mark-tip")).isEqualTo("Line 156: invalid identifier 'WRONG'");
    app.click(error).find(".sql-underline-error");
    assertThat(app.get(area::getSelectedText)).isEqualTo("wrong");

    app.press(SHORTCUT, HOME).press(ALT, Z);
    assertThat(app.get(() -> area.getParagraphLinesCount(0))).isGreaterThan(1);
    app.command("Wrap long lines");
    assertThat(app.get(() -> area.getParagraphLinesCount(0))).isOne();
    assertThat(app.sql()).isEqualTo(sql);
  }

  private Driver foldAll() {
    assertThat(app.press(SHORTCUT, SHIFT, MINUS).text("#sql")).isEqualTo(FOLDED);
    return app;
  }

  private String shown() {
    return app.text("#sql");
  }

  private List<String> lineNumbers() {
    Node area = app.find("#sql");
    return app.get(() ->
        area.lookupAll(".line-number").stream()
            .sorted(Comparator.comparingDouble(label -> label.localToScene(0, 0).getY()))
            .map(label -> ((Label) label).getText())
            .toList());
  }
}
