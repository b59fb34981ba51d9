package dev.freshet.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.Export;
import org.junit.jupiter.api.Test;

class SqlExportTest {
  @Test
  void writesAScriptThatCanRunAgain() {
    Export export =
        ExportKind.SQL.export(
            Design.ofSql(
                """
                CREATE TASK child AFTER root AS BEGIN SELECT '$$'; END;
                -- Runs on every change.
                CREATE OR REPLACE TASK root WAREHOUSE = wh WHEN SYSTEM$STREAM_HAS_DATA('s') AS
                BEGIN
                  DELETE FROM t USING s;
                END;
                CREATE OR REPLACE STREAM s ON VIEW tracked SHOW_INITIAL_ROWS = TRUE;
                CREATE VIEW tracked IF NOT EXISTS AS SELECT * FROM t;
                CREATE VIEW other AS SELECT * FROM t;
                create or replace transient table t (id INT); -- beside
                """));

    assertThat(export.warnings()).isEmpty();
    assertThat(export.text())
        .contains("-- The account must have the warehouse WH.")
        .endsWith(
            """
            CREATE DATABASE IF NOT EXISTS DEMO;

            -- A graph can be changed only while its root is suspended.
            ALTER TASK IF EXISTS DEMO.PUBLIC.ROOT SUSPEND;

            USE SCHEMA DEMO.PUBLIC;

            -- beside
            CREATE transient table IF NOT EXISTS t (id INT);

            CREATE VIEW IF NOT EXISTS tracked AS SELECT * FROM t;
            CREATE OR REPLACE VIEW other COPY GRANTS AS SELECT * FROM t;
            CREATE STREAM IF NOT EXISTS s ON VIEW tracked SHOW_INITIAL_ROWS = TRUE;

            -- Runs on every change.
            CREATE OR ALTER TASK root WAREHOUSE = wh WHEN SYSTEM$STREAM_HAS_DATA('s') AS
            EXECUTE IMMEDIATE $$
            BEGIN
              DELETE FROM t USING s;
            END
            $$;

            CREATE OR ALTER TASK child AFTER root AS EXECUTE IMMEDIATE 'BEGIN SELECT ''$$''; END';

            -- Children are resumed first, since a resumed root locks its graph.
            ALTER TASK DEMO.PUBLIC.CHILD RESUME;
            ALTER TASK DEMO.PUBLIC.ROOT RESUME;
            """);
  }

  @Test
  void warnsOfWhatItLeavesOutOrSuspended() {
    Export export =
        ExportKind.SQL.export(Design.ofSql("CREATE TASK idle AS SELECT 1;\nSHOW TASKS;"));

    assertThat(export.text()).doesNotContain("RESUME", "SHOW");
    assertThat(export.warnings())
        .containsExactly(
            "pipeline/main.sql:2:1: This statement is left out of runs and exports.",
            "IDLE is left suspended, since nothing could start it.");
  }

  @Test
  void refusesADesignThatCannotBeRead() {
    assertThatThrownBy(() -> ExportKind.SQL.export(Design.ofSql("CREATE TABLE t (id INT,);")))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("pipeline/main.sql:1:24");
  }
}
