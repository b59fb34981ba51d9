package dev.freshet.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FindingYourWayTest {
  @RegisterExtension final Driver app = new Driver();

  private static final String CHAINS =
      """
      CREATE TABLE orders (id INT, amount INT);
      CREATE TABLE totals (amount INT);
      CREATE STREAM new_orders ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TASK add_up SCHEDULE = '5 MINUTE' AS INSERT INTO totals SELECT SUM(amount) FROM new_orders;
      CREATE TABLE visits (id INT);
      CREATE VIEW recent AS SELECT id FROM visits;
      """;

  @Test
  void aFocusShowsOnlyWhatIsUpstreamAndDownstreamAndSavesNothing() {
    app.open(CHAINS).select("totals").press(KeyCode.O);
    assertThat(app.cards()).containsExactlyInAnyOrder("orders", "new_orders", "add_up", "totals");

    app.press(KeyCode.SHORTCUT, KeyCode.DOWN);
    assertThat(app.get(() -> app.workbench().document().workspace().isDirty())).isFalse();
    assertThat(app.click("#focus-back").cards()).contains("totals", "visits", "recent");
  }

  @Test
  void theInspectorLeadsToWhatWritesATable() {
    app.open(CHAINS).select("totals").click("#written-by .hyperlink");

    assertThat(app.selected()).containsExactly("add_up");
    assertThat(app.text("#reads .hyperlink")).isEqualTo("new_orders");
  }

  @Test
  void removingAColumnSaysWhatBreaksFirst() {
    app.open(CHAINS).select("orders").click("#column-remove-1");
    assertThat(app.shows("This breaks 1 object.\n\nadd_up: invalid identifier 'AMOUNT'")).isTrue();

    assertThat(app.click("#answer-cancel").sql()).isEqualTo(CHAINS);
  }

  @Test
  void theConsoleKeepsItsSql() {
    app.open(CHAINS).click("Console").click("#console-sql").write("SELECT 42");
    Path kept =
        app.get(() -> app.workbench().document().workspace().root())
            .resolve(".freshet/console.sql");
    app.await(() -> Files.exists(kept) && Files.readString(kept).equals("SELECT 42"));

    Path root = kept.getParent().getParent();
    assertThat(app.open(root).click("Console").text("#console-sql")).isEqualTo("SELECT 42");
  }

  @Test
  void renamingAColumnShowsItsChangesFirst() {
    app.open(CHAINS).select("orders").fill("#column-name-1", "total");
    assertThat(app.shows("#rename-changes")).isTrue();
    assertThat(app.sql()).isEqualTo(CHAINS);

    assertThat(app.click("#confirm-rename").sql()).contains("SUM(total)", "-- freshet: was amount");
  }
}
