package dev.freshet.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CLOSE_BRACKET;
import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.DIGIT2;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.F8;
import static javafx.scene.input.KeyCode.HOME;
import static javafx.scene.input.KeyCode.OPEN_BRACKET;
import static javafx.scene.input.KeyCode.R;
import static javafx.scene.input.KeyCode.RIGHT;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.SLASH;
import static javafx.scene.input.KeyCode.TAB;
import static javafx.scene.input.KeyCode.UP;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.layout.Box;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The editor and the inspector, and how they keep step with the canvas. */
class SqlEditingTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE TABLE archive (id INT);
      CREATE TASK keep WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS
      INSERT INTO archive
      SELECT id FROM orders;
      CREATE TASK later WAREHOUSE = wh AFTER keep AS SELECT 1;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void typingUpdatesTheCanvasAndSharesItsUndoHistory() {
    app.open(PIPELINE).select("later").press(ENTER).press(SHORTCUT, END).write(" FROM archive");
    assertThat(app.links()).contains("archive is read by later");

    app.press(SHORTCUT, Z);
    assertThat(app.sql()).isEqualTo(PIPELINE);
    assertThat(app.text("#sql")).isEqualTo("SELECT 1");
  }

  @Test
  void halfTypedSqlIsUnderlinedAndListedAndEmptiesNothing() {
    app.open(PIPELINE).select("keep").press(ENTER).press(SHORTCUT, END).write(" WHERE id = = 1");

    assertThat(app.cards()).hasSize(4);
    assertThat(app.text("#sql")).endsWith("WHERE id = = 1");
    assertThat(app.text("#tab-problems")).isEqualTo("Problems 1");
    assertThat(app.text("#sql-problem")).startsWith("Line 5:");
    assertThat(app.card("keep").lookup(".badge")).isNotNull();
    Node underlined = app.find(".sql-underline-error");
    app.pointAt(app.centre(underlined).add(1, 0)).pointAt(app.centre(underlined));
    assertThat(app.text("#problem-hover")).containsIgnoringCase("syntax error");

    app.select("orders").press(F8);
    assertThat(app.selected()).containsExactly("keep");
    assertThat(app.get(app.<CodeArea>find("#sql")::getSelectedText)).isEqualTo("=");
  }

  @Test
  void theCaretInAFileSelectsAndARetypedNameKeepsItsCard() {
    Box place = app.open(PIPELINE).box("later");

    app.press(SHORTCUT, DIGIT2).press(SHORTCUT, END).press(UP).press(HOME);
    assertThat(app.selected()).containsExactly("later");

    app.then(() -> app.robot().type(RIGHT, "CREATE TASK ".length())).write("much_");
    assertThat(app.box("much_later")).isEqualTo(place);
    assertThat(app.text("#sql")).isEqualTo(PIPELINE.replace("later", "much_later"));
  }

  @Test
  void findReplacesLinesAreCommentedAndIndentedAndBracketsPair() {
    app.open(PIPELINE).press(SHORTCUT, DIGIT2).press(SHORTCUT, R).write("WH ");
    assertThat(app.text("#find-count")).isEqualTo("1 of 2");
    assertThat(app.press(ENTER).text("#find-count")).isEqualTo("2 of 2");
    assertThat(app.press(SHIFT, ENTER).text("#find-count")).isEqualTo("1 of 2");
    app.click("#find-replacement").write("big ").click("#replace-one");
    assertThat(app.sql()).isEqualTo(PIPELINE.replaceFirst("wh ", "big "));
    app.click("#replace-all").click("#find-close");
    assertThat(app.sql()).isEqualTo(PIPELINE.replace("wh ", "big "));

    app.press(SHORTCUT, END).write("SELECT (").press(ENTER).write("1").press(SHORTCUT, SLASH);
    assertThat(app.sql()).endsWith("SELECT (\n  -- 1");
    assertThat(app.press(SHORTCUT, SLASH).press(SHORTCUT, CLOSE_BRACKET).sql()).endsWith("\n    1");
    assertThat(app.press(SHORTCUT, OPEN_BRACKET).sql()).endsWith("(\n  1");

    assertThat(app.shows(".sql-bracket")).isFalse();
    app.write(")");
    assertThat(app.get(() -> app.robot().lookup(".sql-bracket").queryAllAs(Text.class)))
        .map(Text::getText)
        .containsExactlyInAnyOrder("(", ")");
  }

  @Test
  void fieldsWriteTheSmallestEditAndShowWhatIsInherited() {
    app.open(PIPELINE).select("keep");
    assertThat(app.<TextField>find("#task_auto_retry_attempts").getPromptText()).isEqualTo("0");

    app.fill("#task_auto_retry_attempts", "2").fill("#warehouse", "");
    assertThat(app.sql())
        .contains("CREATE TASK keep SCHEDULE = '1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 2 AS");

    assertThat(app.fill("#task_auto_retry_attempts", "two").notice()).contains("whole number");
    assertThat(app.text("#task_auto_retry_attempts")).isEqualTo("2");
    assertThat(app.press(SHORTCUT, Z).text("#warehouse")).isEqualTo("wh");

    app.select("later").click("2, set for the graph").fill("#config", "{\"it's\": 1}");
    assertThat(app.sql()).contains("CONFIG = '{\"it''s\": 1}' AS\nINSERT");
  }

  @Test
  void theUsualConditionReadsInWordsAndIsEditedAsSql() {
    String sql =
        """
        CREATE TABLE t (id INT);
        CREATE STREAM s ON TABLE t;
        CREATE TASK a WHEN SYSTEM$STREAM_HAS_DATA('s') AS INSERT INTO t SELECT id FROM s;
        """;
    assertThat(app.open(sql).select("a").text("#when")).isEqualTo("s has data");
    assertThat(app.click("#when").text("#when")).isEqualTo("SYSTEM$STREAM_HAS_DATA('s')");

    assertThat(app.select("s").text("#stale-after")).isEqualTo("14 days");
    assertThat(app.sql()).isEqualTo(sql);
    assertThat(app.click("#append_only").sql()).contains("ON TABLE t APPEND_ONLY = TRUE;");
    app.select("t").click("#more-settings").fill("#data_retention_time_in_days", "30");
    assertThat(app.select("s").text("#stale-after")).isEqualTo("30 days");
    assertThat(app.select("a").fill("#when", "").links()).doesNotContain("s triggers a");
  }

  @Test
  void aCommentAtTheEndOfABodyLeavesItsSemicolonAlone() {
    app.open(PIPELINE).select("keep").press(ENTER).press(SHORTCUT, END).write(" -- all");

    assertThat(app.sql()).isEqualTo(PIPELINE.replace("FROM orders;", "FROM orders -- all\n;"));
    assertThat(app.select("later").select("keep").text("#sql")).endsWith("-- all");
  }

  @Test
  void aBodyCanBeClearedAndWrittenAfresh() {
    app.open(PIPELINE).select("keep").press(ENTER).press(SHORTCUT, A).press(DELETE);
    assertThat(app.cards()).hasSize(4);

    app.write("BEGIN").press(ENTER).write("TRUNCATE archive;").press(ENTER).write("END");

    assertThat(app.design().problems()).isEmpty();
    assertThat(app.links())
        .containsExactlyInAnyOrder("keep writes to archive", "keep runs before later");
  }

  @Test
  void theScheduleBuilderSaysWhatItWillWrite() {
    app.open(PIPELINE).select("keep").click("#schedule").click("#schedule-daily");
    app.click("#schedule-time").press(SHORTCUT, A).write("01:30");
    assertThat(app.get(() -> app.robot().lookup(".schedule-builder .label.small").queryAll()))
        .hasSize(5);
    app.click("#schedule-zone").write("Europe/Isle_of_Man").press(ENTER);
    assertThat(app.text(".schedule-builder .callout.warning"))
        .contains("the clocks go forward: 0 runs that day");
    app.click("#schedule-use");

    assertThat(app.sql()).contains("SCHEDULE = 'USING CRON 30 1 * * * Europe/Isle_of_Man'");
    assertThat(app.text("#schedule")).contains("01:30");
    assertThat(app.<Button>find("#schedule").isMnemonicParsing()).as("drops underscores").isFalse();
  }

  @Test
  void anAlertHasAFormOfItsOwn() {
    app.open("CREATE ALERT watch SCHEDULE = '1 HOUR' IF (EXISTS (SELECT 1)) THEN SELECT 2;")
        .select("watch");
    assertThat(app.text("#schedule")).isEqualTo("Every hour");

    app.fill("#warehouse", "wh").fill("#suspend_alert_after_num_failures", "3");

    assertThat(app.sql())
        .containsSubsequence(
            "WAREHOUSE = wh", "SUSPEND_ALERT_AFTER_NUM_FAILURES = 3", "IF (EXISTS");
    assertThat(app.design().blockers()).isEmpty();
  }

  @Test
  void everyDeclaredPropertyOfATaskHasItsField() {
    app.open("CREATE TASK t SCHEDULE = '5 MINUTE' AS SELECT 1;")
        .select("t")
        .click("#more-settings");

    assertThat(Setting.of(ObjectKind.TASK))
        .filteredOn(setting -> setting.caption().isPresent())
        .hasSizeGreaterThan(15)
        .allSatisfy(setting ->
            assertThat(app.find("#" + setting.name().toLowerCase(Locale.ROOT)).isVisible())
                .isTrue());
  }

  @Test
  void aViewIsToldToTrackChanges() {
    app.open("CREATE VIEW v AS SELECT 1 AS id;").select("v").click("#change_tracking");

    assertThat(app.sql()).isEqualTo("CREATE VIEW v CHANGE_TRACKING = TRUE AS SELECT 1 AS id;");
  }

  @Test
  void theColumnGridEditsATable() {
    app.open(PIPELINE)
        .select("orders")
        .click("#add-column")
        .write("amount")
        .press(TAB)
        .write("NUMBER(9, 2)")
        .press(ENTER);
    assertThat(app.centre(app.find("#column-type-0")).getX())
        .isEqualTo(app.centre(app.find("#column-type-1")).getX());
    app.click("#column-not-null-1").click("#column-key-0");
    assertThat(app.text("#sql"))
        .isEqualTo("CREATE TABLE orders (id INT PRIMARY KEY, amount NUMBER(9, 2) NOT NULL)");

    assertThat(app.click("#column-remove-0").click("#answer-break").text("#column-name-0"))
        .isEqualTo("amount");
    assertThat(app.fill("#object-name", "sales").selected()).containsExactly("sales");
  }

  @Test
  void aConditionIsPutInWordsOnlyIfItTestsForDataInAnyOfItsStreams() {
    app.open(
        """
        CREATE TABLE t (id INT);
        CREATE STREAM s ON TABLE t;
        CREATE STREAM u ON TABLE t;
        CREATE TASK a WHEN SYSTEM$STREAM_HAS_DATA('s') OR SYSTEM$STREAM_HAS_DATA('u') AS SELECT 1;
        CREATE TASK b WHEN SYSTEM$STREAM_HAS_DATA('s') AND SYSTEM$STREAM_HAS_DATA('u') AS SELECT 1;
        """);

    assertThat(app.select("a").text("#when")).isEqualTo("any stream has data");
    assertThat(app.select("b").text("#when")).contains("('s') AND SYSTEM$");
  }
}
