package dev.freshet.designer;

import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.designer.command.Choice;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ListView;
import javafx.scene.control.TreeView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The outline, the search, and the names that a screen reader goes by. */
class FindingThingsTest {
  private static final String PIPELINE =
      """
      CREATE WAREHOUSE etl;
      CREATE TABLE raw.orders (id INT);
      CREATE STREAM raw.changes ON TABLE raw.orders;
      CREATE TABLE sales.archive (id INT);
      CREATE TASK sales.keep WAREHOUSE = etl SCHEDULE = '1 MINUTE' AS
        INSERT INTO sales.archive SELECT id FROM raw.changes;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void theOutlineAndTheSearchLeadToObjectsThatAreOutOfView() {
    TreeView<?> outline = app.open(PIPELINE).find("#outline");
    double height = app.get(outline::getHeight);
    app.click("#fold-patterns").await(() -> outline.getHeight() > height);
    assertThat(app.shows("#palette-mirror")).isFalse();
    panAway().click(app.centre(line("orders")));
    assertThat(app.selected()).containsExactly("orders");
    assertInView("orders");
    assertThat(app.press(DOWN).selected()).containsExactly("changes");

    app.press(END);
    assertThat(app.text("#sql")).isEqualTo("CREATE WAREHOUSE etl");
    app.press(ENTER).press(SHORTCUT, END).write("_wh");
    assertThat(app.sql()).startsWith("CREATE WAREHOUSE etl_wh;");
    app.press(SHORTCUT, Z);

    panAway().press(SHORTCUT, F).pick("arch");
    assertInView("archive");
    assertThat(line("archive"))
        .extracting(cell -> cell.queryAccessibleAttribute(AccessibleAttribute.SELECTED))
        .isEqualTo(true);

    app.click("#palette").write("kee");
    assertThat(app.<ListView<Choice>>find("#picker .list-view").getItems().getFirst().detail())
        .isEqualTo("task · SALES");
    app.write("zzz").find("Nothing matches. Try fewer letters.");
    assertThat(app.press(ESCAPE).selected()).containsExactly("archive");
    assertThat(outline.getExpandedItemCount()).isEqualTo(8);
  }

  @Test
  void whateverTakesTheFocusHasAName() {
    app.open(PIPELINE).press(F5);
    for (String card : List.of("orders", "changes", "keep")) {
      assertThat(app.select(card).get(this::nameless)).as(card).isEmpty();
    }
    for (String tab : List.of("data", "problems", "checks", "runs", "console")) {
      assertThat(app.click("#tab-" + tab).get(this::nameless)).as(tab).isEmpty();
    }

    Node read =
        app.get(() ->
            (Node)
                app.workbench().canvas().queryAccessibleAttribute(AccessibleAttribute.FOCUS_ITEM));
    assertThat(read.getAccessibleText()).startsWith("task keep, every minute");
  }

  private Driver panAway() {
    return app.pointAt(app.onCanvas(30, 30))
        .click(app.onCanvas(30, 30))
        .then(() -> app.robot().scroll(20));
  }

  private void assertInView(String title) {
    assertThat(app.onScreen(app.find("#canvas")).contains(app.onScreen(app.card(title)))).isTrue();
  }

  private Node line(String title) {
    return app.get(() -> app.robot().from(app.<Node>find("#outline")).lookup(title).query());
  }

  private List<Node> nameless() {
    return shown(app.workbench())
        .filter(Node::isFocusTraversable)
        .filter(node -> node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) == null)
        .filter(node ->
            !(node.queryAccessibleAttribute(AccessibleAttribute.TEXT) instanceof String name)
                || name.isBlank())
        .toList();
  }

  private static Stream<Node> shown(Node node) {
    List<Node> children =
        node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.of();
    return Stream.concat(
        Stream.of(node),
        children.stream().filter(Node::isVisible).flatMap(FindingThingsTest::shown));
  }
}
