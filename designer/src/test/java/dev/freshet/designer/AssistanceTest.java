package dev.freshet.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F;
import static javafx.scene.input.KeyCode.F12;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.SPACE;
import static javafx.scene.input.KeyCode.TAB;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.layout.Box;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Completion, meanings, formatting, the MERGE builder, the preview and the patterns, by real input.
 */
class AssistanceTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT PRIMARY KEY, amount NUMBER(10,2), amended BOOLEAN);
      CREATE STREAM order_changes ON TABLE orders;
      CREATE TABLE archive (id INT, amount NUMBER(10,2));
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
        INSERT INTO archive SELECT id, amount FROM order_changes;
      """;

  @RegisterExtension final Driver app = new Driver();

  private Driver editBody() {
    return app.open(PIPELINE).select("keep").press(ENTER).press(SHORTCUT, END);
  }

  @Test
  void typingOffersTheColumnsInScopeAndTabOrEnterTakesOne() {
    editBody().write(" c WHERE c.am");
    app.find("NUMBER(10,2)");
    app.press(DOWN).press(ENTER).write(" AND isup").press(TAB);

    assertThat(app.text("#sql")).endsWith("c WHERE c.amended AND METADATA$ISUPDATE");
    assertThat(app.shows("#completions")).isFalse();
  }

  @Test
  void anUnaskedListLeavesEnterAloneAndAnAskedOneTakesAClick() {
    editBody().write(" WHERE am").press(ENTER).write("JOIN ").press(CONTROL, SPACE);
    app.click(app.centre(app.find("#completions .proposal")));
    assertThat(app.text("#sql")).endsWith("WHERE am\n  JOIN orders");

    app.write(" ").press(CONTROL, SPACE).press(ESCAPE);
    assertThat(app.shows("#completions")).isFalse();
  }

  @Test
  void hoveringDescribesAColumnAndF12OrAClickGoesToWhereItIsDefined() {
    editBody().write(" WHERE amended");
    CodeArea area = app.find("#sql");
    Point2D onAmount = app.onText("#sql", "amount");
    app.pointAt(onAmount.add(1, 0)).pointAt(onAmount);
    assertThat(app.text("#problem-hover")).startsWith("amount NUMBER(10,2)");
    Text words = app.find("#problem-hover .text");
    assertThat(app.get(words::getFill))
        .isEqualTo(app.get(((Labeled) words.getParent())::getTextFill));

    app.pointAt(app.onCanvas(10, 10)).press(F12);
    assertThat(app.selected()).containsExactly("orders");
    assertThat(app.get(area::getSelectedText)).isEqualTo("amended");

    app.select("keep").then(() -> app.robot().press(SHORTCUT));
    app.click(app.onText("#sql", "rchive")).then(() -> app.robot().release(SHORTCUT));
    assertThat(app.selected()).containsExactly("archive");

    app.select("keep").pointAt(app.onText("#sql", "_changes"));
    app.then(() -> app.robot().clickOn(MouseButton.SECONDARY)).click("#menu-definition");
    assertThat(app.selected()).containsExactly("order_changes");
  }

  @Test
  void f2RenamesTheObjectAtTheCaretButNoColumn() {
    editBody().press(KeyCode.F2).write("news").press(ENTER);
    assertThat(app.sql())
        .isEqualTo(
            PIPELINE
                .replace("order_changes", "news")
                .replace("CREATE STREAM", "-- freshet: was order_changes\nCREATE STREAM"));

    app.select("keep").press(ENTER).press(SHORTCUT, END).write(" WHERE amended").press(KeyCode.F2);
    assertThat(app.notice()).startsWith("Put the caret on the name of an object");
  }

  @Test
  void formattingTouchesOnlyWhatIsShownAndIsOneStepOfUndo() {
    editBody().press(SHORTCUT, SHIFT, F);
    assertThat(app.sql())
        .startsWith(PIPELINE.substring(0, PIPELINE.indexOf("CREATE TASK")))
        .endsWith("AS\n  INSERT INTO archive\n  SELECT id, amount\n  FROM order_changes;\n");

    app.press(SHORTCUT, Z);
    assertThat(app.sql()).isEqualTo(PIPELINE);
  }

  @Test
  void theBuilderWritesAMergeWhosePreviewShowsItsEffect() {
    app.open(PIPELINE).select("keep").click("#build-merge").click("#merge-key-id");
    assertThat(app.text("#merge-problem")).contains("Choose a key");

    app.click("#merge-key-id")
        .click("#merge-soft")
        .click("#merge-value-amount")
        .press(END)
        .write(" * 2")
        .click("#merge-apply");
    assertThat(app.text("#sql")).contains("amount * 2 AS amount", "UPDATE SET is_deleted = TRUE");
    assertThat(app.sql()).contains("is_deleted BOOLEAN");

    app.click("#preview");
    assertThat(app.text("#preview-summary")).contains("pending in order_changes");
    assertThat(app.text("#preview-counts"))
        .matches("[1-9]\\d* inserted, [1-9]\\d* updated, 0 deleted");
  }

  @Test
  void aPatternDropsInWholeAndIsOneStepOfUndo() {
    app.open("").click("#palette-mirror");
    assertThat(app.cards())
        .contains("products", "product_changes", "mirror_products", "products_mirror");
    assertThat(app.design().problems()).isEmpty();

    app.press(SHORTCUT, Z);
    assertThat(app.sql()).isEmpty();
  }

  @Test
  void aPatternLandsLeftToRightInViewAndClearOfWhatIsThere() {
    app.open(PIPELINE);
    List<Box> old = app.cards().stream().map(app::box).toList();

    app.add("mirror", 300, 200);

    List<String> flow =
        List.of("products", "product_changes", "mirror_products", "products_mirror");
    assertThat(flow.stream().map(title -> app.box(title).x())).isSorted().doesNotHaveDuplicates();
    Bounds view =
        app.get(() ->
            app.workbench().canvas().localToScreen(app.workbench().canvas().getLayoutBounds()));
    for (String title : flow) {
      assertThat(old).noneMatch(app.box(title)::overlaps);
      assertThat(view.contains(app.centre(app.card(title)))).as(title).isTrue();
    }
    assertThat(List.of("orders", "order_changes", "archive", "keep"))
        .allMatch(title -> old.contains(app.box(title)));
  }
}
