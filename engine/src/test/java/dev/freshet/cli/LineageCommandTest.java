package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LineageCommandTest {
  @TempDir Path workspace;

  @BeforeEach
  void writeWorkspace() throws IOException {
    Files.writeString(workspace.resolve("freshet.yaml"), "format: 1\n");
    Files.writeString(
        Files.createDirectory(workspace.resolve("pipeline")).resolve("main.sql"),
        """
        CREATE STAGE inbox FILE_FORMAT = (TYPE = JSON);
        CREATE TABLE sales (id INT, shop INT, amount INT, remark STRING);
        CREATE PIPE load AS COPY INTO sales FROM (SELECT $1:id, $1:shop, $1:amount, NULL FROM @inbox);
        CREATE TABLE shops (id INT, town STRING);
        CREATE STREAM new_sales ON TABLE sales APPEND_ONLY = TRUE;
        CREATE VIEW placed AS SELECT s.*, p.town FROM new_sales s JOIN shops p ON p.id = s.shop;
        CREATE TABLE takings (town STRING, total INT);
        CREATE TABLE records (best INT);
        CREATE PROCEDURE note(n INT) RETURNS INT LANGUAGE SQL AS $$ BEGIN INSERT INTO records VALUES (:n); END $$;
        CREATE PROCEDURE add_up() RETURNS INT LANGUAGE SQL AS $$ BEGIN
          MERGE INTO takings t USING (WITH sums AS (SELECT town, SUM(amount) AS more FROM placed GROUP BY 1) SELECT * FROM sums) s
            ON t.town = s.town WHEN MATCHED THEN UPDATE SET total = total + more WHEN NOT MATCHED THEN INSERT VALUES (s.town, s.more);
          LET top := (SELECT MAX(total) FROM takings);
          CALL note(:top);
        END $$;
        CREATE TASK tally WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS CALL add_up();
        CREATE PROCEDURE copy(name STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS
          $$ snowflake.execute({sqlText: `CREATE OR REPLACE TABLE ${NAME}_copy AS SELECT best AS kept FROM ${NAME}`}); $$;
        CREATE TASK keep WAREHOUSE = compute_wh AFTER tally AS CALL copy('records');
        CREATE PROCEDURE chart() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'run' AS $$ $$;
        """);
  }

  @Test
  void aColumnIsFollowedThroughStreamsViewsVariablesCallsAndJavaScript() {
    JsonNode total = lineageOf("takings.total");

    assertThat(names(total, "upstream"))
        .containsExactly("PLACED.AMOUNT", "NEW_SALES.AMOUNT", "SALES.AMOUNT", "INBOX.\"$1\"");
    assertThat(names(total, "downstream")).containsExactly("RECORDS.BEST", "RECORDS_COPY.KEPT");
    assertThat(names(total, "decided_by"))
        .contains("SHOPS.TOWN", "SHOPS.ID", "SALES.SHOP")
        .doesNotContain("SALES.REMARK");
    assertThat(names(lineageOf("shops.id"), "decides"))
        .containsExactlyInAnyOrder("PLACED", "TAKINGS");
  }

  @Test
  void anObjectComesFromAllThatItsRowsPassThrough() {
    assertThat(names(lineageOf("new_sales"), "upstream")).containsExactly("SALES", "LOAD", "INBOX");
    assertThat(names(lineageOf("shops"), "downstream"))
        .containsExactly("PLACED", "TALLY", "TAKINGS", "RECORDS", "KEEP", "RECORDS_COPY");
    assertThat(names(lineageOf("records_copy"), "upstream")).contains("KEEP", "COPY", "INBOX");
  }

  @Test
  void aRecursiveQueryIsFollowedThroughEveryRound() throws IOException {
    Files.writeString(
        workspace.resolve("pipeline/rounds.sql"),
        """
        CREATE VIEW rounds AS WITH RECURSIVE r (p, q, n) AS (
          SELECT id, shop, 1 FROM sales UNION ALL SELECT q, best, n + 1 FROM r, records WHERE n < 3)
        SELECT p, n FROM r;
        """);

    assertThat(names(lineageOf("rounds.p"), "upstream"))
        .contains("SALES.ID", "SALES.SHOP", "RECORDS.BEST");
    assertThat(names(lineageOf("rounds.n"), "upstream")).isEmpty();
  }

  @Test
  void whatCannotBeSeenIntoIsSaid() {
    assertThat(Outcome.of("lineage", workspace, "shops").out())
        .contains(
            "Comes from nothing.",
            "may be missing",
            "main.sql:20",
            "PYTHON procedure DEMO.PUBLIC.CHART");
  }

  @Test
  void aMistypedNameGetsASuggestion() {
    assertThat(Outcome.of("lineage", workspace, "takings.totl").err())
        .contains("has no column TOTL", "TOTAL");
    assertThat(Outcome.of("lineage", workspace, "takngs.total").err()).contains("TAKINGS");
    assertThat(Outcome.of("lineage", workspace, "nothing").status()).isEqualTo(2);
  }

  private JsonNode lineageOf(String name) {
    return Outcome.of("lineage", workspace, name, "--format", "json").json();
  }

  private static List<String> names(JsonNode lineage, String key) {
    return lineage
        .get(key)
        .valueStream()
        .map(name -> name.asString().replace("DEMO.PUBLIC.", ""))
        .toList();
  }
}
