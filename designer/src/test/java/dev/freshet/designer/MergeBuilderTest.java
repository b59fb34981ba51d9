package dev.freshet.designer;

import static java.util.stream.Collectors.joining;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.export.ExportKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each control of the MERGE builder, judged by the rows that its MERGE leaves. */
class MergeBuilderTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT, state STRING);
      CREATE STREAM changes ON TABLE orders;
      CREATE STREAM added ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TABLE mirror (id INT, state STRING);
      CREATE TABLE arrivals (id INT, state STRING);
      CREATE TASK apply WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
      INSERT INTO mirror SELECT id, state FROM changes;
      """;

  /** An update pair, a delete, a key deleted and inserted again, and a key that comes twice. */
  private static final String STORY =
      """
      INSERT INTO orders VALUES (1, 'a'), (2, 'a'), (3, 'a');
      CALL SYSTEM$WAIT(70, 'SECONDS');
      UPDATE orders SET state = 'b' WHERE id = 1;
      DELETE FROM orders WHERE id IN (2, 3);
      INSERT INTO orders VALUES (3, 'c'), (4, 'x'), (4, 'y');
      DELETE FROM orders WHERE state = 'y';
      CALL SYSTEM$WAIT(70, 'SECONDS');
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void eachChoiceOfDeletesAndHistoryDoesWhatItSays() {
    app.open(PIPELINE).select("apply");

    builder().click("#merge-ignore");
    assertThat(rowsOf("mirror", "state")).isEqualTo("1b 2a 3c 4x");
    builder().click("#merge-soft");
    assertThat(rowsOf("mirror", "IFF(is_deleted, '-', state)")).isEqualTo("1b 2- 3c 4x");
    builder().click("#merge-hard").click("#merge-history");
    assertThat(rowsOf("mirror", "IFF(is_current, UPPER(state), state)"))
        .isEqualTo("1B 1a 2a 3C 3a 4X");
    builder().click("#merge-latest").click("#merge-hard");
    assertThat(rowsOf("mirror", "state")).isEqualTo("1b 3c 4x");
  }

  @Test
  void theEndsTheKeyAndTheWinningRowAreChosenToo() {
    app.open(PIPELINE).select("apply");

    builder().click("#merge-stream").press(DOWN).press(ENTER);
    app.click("#merge-target").press(DOWN).press(ENTER);
    app.click("#merge-latest-by").press(DOWN).press(DOWN).press(ENTER);
    assertThat(rowsOf("arrivals", "state")).isEqualTo("1a 2a 3c 4y");
    builder().click("#merge-deduplicate");
    assertThat(rowsOf("arrivals", "state")).isEqualTo("1a 2a 3c 4x 4y");
    builder().click("#merge-key-state").click("#merge-value-state").press(END).write(" || '!'");
    assertThat(rowsOf("arrivals", "state")).isEqualTo("1a! 2a! 3a! 3c! 4x! 4y!");
  }

  @Test
  void aLookupTrackedColumnsABusinessTimeAndASurrogateKeyAreChosenAndRecalled() {
    app.open(
            """
            CREATE TABLE names (id INT PRIMARY KEY, title STRING);
            CREATE TABLE orders (id INT, name_id INT, state STRING, at TIMESTAMP_NTZ);
            CREATE STREAM changes ON TABLE orders;
            CREATE TABLE mirror (id INT, title STRING, state STRING, at TIMESTAMP_NTZ);
            CREATE TASK apply WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
            INSERT INTO mirror (id) SELECT id FROM changes;
            """)
        .select("apply");

    builder().click("#merge-lookup").press(DOWN).press(ENTER).click("#merge-history");
    app.click("#merge-business-time")
        .press(DOWN)
        .press(ENTER)
        .click("#merge-surrogate-key")
        .write("sk");
    assertThat(app.text("#merge-sql"))
        .contains("ON name_id = names_id", "HASH(title, state, scd_gone)", "MD5(");
    assertThat(app.click("#merge-tracked-state").text("#merge-sql"))
        .contains("HASH(title, scd_gone)");
    app.click("#merge-apply");

    assertThat(app.sql()).contains("sk VARCHAR", "valid_as_of TIMESTAMP_LTZ");
    assertThat(builder().text("#merge-sql"))
        .contains("ON name_id = names_id", "HASH(title, scd_gone)", "MD5(");
  }

  private Driver builder() {
    return app.click("#build-merge");
  }

  /** Writes the body, deploys the design and plays the story. */
  private String rowsOf(String table, String value) {
    app.click("#merge-apply");
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(ExportKind.SQL.export(app.design()).text() + STORY);
      return session
          .execute("SELECT id || " + value + " FROM " + table + " ORDER BY 1")
          .rows()
          .stream()
          .map(row -> String.valueOf(row[0]))
          .collect(joining(" "));
    }
  }
}
