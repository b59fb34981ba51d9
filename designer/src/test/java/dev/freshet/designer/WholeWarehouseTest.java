package dev.freshet.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.designer.welcome.Sample;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The questions that people bring to a large design, each answered in three gestures at most. */
class WholeWarehouseTest {

  @RegisterExtension final Driver app = new Driver();

  @BeforeEach
  void openTheLargeSample() {
    app.run(() -> app.window().openSample(Sample.in("retail-warehouse")));
  }

  @Test
  void itOpensOnClosedGroupsThatOpenAndClose() {
    assertThat(app.design().objects()).hasSizeGreaterThan(150);
    assertThat(app.cards()).hasSize(21).contains("CORE", "load_shop");
    assertThat(app.card("CORE").getAccessibleText()).contains("21 objects");
    assertThat(app.links()).contains("load_shop leads to CORE");
    assertEveryNameCanBeRead();

    app.doubleClick(app.centre(app.card("FINANCE")));
    assertThat(app.cards()).contains("ledger", "daily_cash", "CORE").doesNotContain("FINANCE");
    app.click(".frame-title .opener");

    assertThat(app.cards()).hasSize(21);
    assertThat(app.click("#show-all-cards").cards()).hasSizeGreaterThan(150);
    assertThat(app.text("#save-state")).isEqualTo("saved");
  }

  @Test
  void whatFeedsATable() {
    app.press(KeyCode.SHORTCUT, KeyCode.P).pick("daily_cash");

    assertThat(app.links())
        .contains(
            "payments is read by build_ledger",
            "ledger is read by build_daily_cash",
            "build_daily_cash writes to daily_cash");
    assertEveryNameCanBeRead();
  }

  @Test
  void whatBreaksIfAColumnOfItsSourceIsRenamed() {
    app.press(KeyCode.SHORTCUT, KeyCode.P).pick("daily_cash");
    app.click(app.centre(app.card("payments").lookup(".opener"))).click("amount");

    assertThat(texts(".column-user")).containsExactlyInAnyOrder("build_ledger", "merge_payments");
    assertThat(app.text("#column-expression")).isEqualTo("amount_cents / 100");
    assertThat(app.links())
        .contains(
            "payments_changes.amount_cents goes into payments.amount",
            "monthly_close.net goes into cash_by_month.balance");
    assertEveryNameCanBeRead();

    app.press(KeyCode.F2)
        .press(KeyCode.SHORTCUT, KeyCode.A)
        .write("gross")
        .press(KeyCode.ENTER)
        .click("#confirm-rename");
    assertThat(app.design().snapshot().text("pipeline/finance.sql"))
        .contains("paid_at::DATE, gross FROM");
  }

  @Test
  void aHopOfAColumnLeadsToItsExpression() {
    app.press(KeyCode.SHORTCUT, KeyCode.P).pick("stock_now").press(KeyCode.T).pick("on_hand");

    app.click(app.onLink("stock_now.on_hand goes into stock_value.stock_value", 0.5))
        .click("#column-origin");

    assertThat(app.get(app.<CodeArea>find("#sql")::getSelectedText))
        .isEqualTo("SUM(n.on_hand * c.unit_cost)");
  }

  @Test
  void whichTasksDidNotSucceedAndWhy() {
    app.click("#scenario").click("ledger-down").click("#simulate");
    assertThat(app.card("refresh_finance").getAccessibleText()).endsWith("1 of 7 failing");

    app.click("#show-setbacks");

    assertThat(app.cards())
        .containsExactlyInAnyOrder(
            "build_ledger", "build_daily_cash", "build_monthly_close", "merge_orders");
    assertThat(texts(".setback-reason"))
        .hasSize(3)
        .contains("It runs after build_ledger, which failed.")
        .anyMatch(why -> why.endsWith("It succeeded later."));
    assertEveryNameCanBeRead();

    app.click("#focus-back").click("#next-failure");
    assertThat(app.onScreen(app.find("#canvas")).contains(app.onScreen(app.card("merge_orders"))))
        .isTrue();
  }

  private List<String> texts(String query) {
    return app.get(() ->
        app.robot().lookup(query).queryAllAs(Label.class).stream().map(Label::getText).toList());
  }

  private void assertEveryNameCanBeRead() {
    Bounds view = app.onScreen(app.find("#canvas"));
    double zoom = app.get(() -> app.workbench().canvasModel().viewport().zoom());
    assertThat(app.cutNames()).isEmpty();
    assertThat(
            app.get(
                () -> List.copyOf(app.robot().lookup(".node-card .name").queryAllAs(Label.class))))
        .hasSameSizeAs(app.cards())
        .allMatch(
            name -> view.contains(app.onScreen(name)) && name.getFont().getSize() * zoom >= 8);
  }
}
