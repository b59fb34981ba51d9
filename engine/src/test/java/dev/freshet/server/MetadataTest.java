package dev.freshet.server;

import static dev.freshet.server.TestServer.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What JDBC's metadata and Flyway read about an account. */
@Tag("slow")
class MetadataTest {
  private final TestServer server = TestServer.empty();

  @AfterEach
  void stop() throws SQLException {
    server.close();
  }

  @Test
  void theDriverFindsTablesColumnsKeysAndRoutines() throws SQLException {
    server.run(
        """
        CREATE TRANSIENT TABLE orders (shop INT, id INT AUTOINCREMENT, total NUMBER(8,2) DEFAULT 0, note VARCHAR(9) COMMENT 'free text',
          CONSTRAINT one_order PRIMARY KEY (shop, id)) COMMENT = 'all of them';
        CREATE VIEW totals COMMENT = 'in short' AS SELECT total FROM orders;
        CREATE FUNCTION twice(n INT) RETURNS INT AS 'n * 2';
        CREATE PROCEDURE tidy() RETURNS TEXT AS $$BEGIN RETURN 'done'; END$$\
        """);
    DatabaseMetaData about = server.connect().getMetaData();
    String[] ofTable = {"TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE", "REMARKS"};

    assertThat(rows(about.getCatalogs())).containsExactly("DEMO");
    assertThat(rows(about.getSchemas())).containsExactly("PUBLIC|DEMO");
    assertThat(rows(about.getTables("DEMO", "PUBLIC", "%", null), ofTable))
        .containsExactly(
            "DEMO|PUBLIC|ORDERS|TABLE|all of them", "DEMO|PUBLIC|TOTALS|VIEW|in short");
    assertThat(rows(about.getTables(null, null, "%", new String[] {"VIEW"}), ofTable))
        .containsExactly("DEMO|PUBLIC|TOTALS|VIEW|in short");
    assertThat(rows(about.getTables("DEMO", "ABSENT", "%", null))).isEmpty();
    assertThat(
            rows(
                about.getColumns("DEMO", "PUBLIC", "ORDERS", "%"),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "IS_NULLABLE",
                "IS_AUTOINCREMENT",
                "COLUMN_DEF",
                "REMARKS"))
        .containsExactly(
            "SHOP|NUMBER|38|NO|NO|null|",
            "ID|NUMBER|38|NO|YES|null|",
            "TOTAL|NUMBER|8|YES|NO|0|",
            "NOTE|VARCHAR|9|YES|NO|null|free text");
    assertThat(rows(about.getColumns(null, null, "%", "TOTAL"), "TABLE_NAME"))
        .containsExactly("ORDERS", "TOTALS");
    assertThat(rows(about.getColumns("DEMO", "PUBLIC", "TOTALS", "%"), "COLUMN_NAME"))
        .containsExactly("TOTAL");
    assertThat(
            rows(
                about.getPrimaryKeys("DEMO", "PUBLIC", "ORDERS"),
                "COLUMN_NAME",
                "KEY_SEQ",
                "PK_NAME"))
        .containsExactly("SHOP|1|ONE_ORDER", "ID|2|ONE_ORDER");
    assertThat(rows(about.getImportedKeys("DEMO", "PUBLIC", "ORDERS"))).isEmpty();
    assertThat(rows(about.getTablePrivileges("DEMO", "PUBLIC", "ORDERS"), "PRIVILEGE"))
        .containsExactly("OWNERSHIP");
    assertThat(rows(about.getProcedures("DEMO", "PUBLIC", "%"), "PROCEDURE_CAT", "PROCEDURE_NAME"))
        .containsExactly("DEMO|TIDY");
    assertThat(rows(about.getFunctions("DEMO", "PUBLIC", "TWICE"), "FUNCTION_NAME"))
        .containsExactly("TWICE");
    assertThat(
            rows(
                server.connect(),
                "SHOW FUNCTIONS LIKE 'startswith' ->> SELECT \"name\", \"is_builtin\" FROM $1"))
        .containsExactly("STARTSWITH|Y");
  }

  @Test
  void everyListingCanBeReadInPages() throws SQLException {
    Map<String, String> kinds = new LinkedHashMap<>();
    kinds.put("SCHEMAS", "SCHEMA %s; USE SCHEMA public");
    kinds.put("TABLES", "TABLE %s (n INT)");
    kinds.put("VIEWS", "VIEW %s AS SELECT 1 AS n");
    kinds.put("STREAMS", "STREAM %s ON TABLE tables_a");
    kinds.put("TASKS", "TASK %s AS SELECT 1");
    kinds.put(
        "DYNAMIC TABLES",
        "DYNAMIC TABLE %s TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS SELECT n FROM"
            + " tables_a");
    Connection connection = server.connect();
    for (Map.Entry<String, String> kind : kinds.entrySet()) {
      String prefix = kind.getKey().replace(' ', '_') + "_";
      for (String name : List.of("C", "A", "B")) {
        server.run("CREATE " + kind.getValue().formatted(prefix + name));
      }
      String show = "SHOW " + kind.getKey() + " STARTS WITH '" + prefix + "' LIMIT 2";

      assertThat(rows(connection.createStatement().executeQuery(show), "name"))
          .containsExactly(prefix + "A", prefix + "B");
      assertThat(
              rows(
                  connection.createStatement().executeQuery(show + " FROM '" + prefix + "B'"),
                  "name"))
          .containsExactly(prefix + "C");
    }
    assertThatThrownBy(() -> rows(connection, "SHOW OBJECTS IN SCHEMA absent"))
        .isInstanceOfSatisfying(
            SQLException.class, error -> assertThat(error.getErrorCode()).isEqualTo(2043));
  }

  @Test
  void keysAreListedFromBothEndsAndFollowChanges() throws SQLException {
    server.run(
        """
        CREATE TABLE shops (id INT PRIMARY KEY, code INT UNIQUE);
        CREATE TABLE orders (id INT, shop INT, CONSTRAINT sold_in FOREIGN KEY (shop) REFERENCES shops (id));
        ALTER TABLE shops RENAME TO stores;
        ALTER TABLE stores RENAME COLUMN id TO number;
        ALTER TABLE orders RENAME COLUMN shop TO store;
        """);
    Connection connection = server.connect();
    DatabaseMetaData metadata = connection.getMetaData();
    String[] ends = {"FK_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME", "PKTABLE_NAME", "PKCOLUMN_NAME"};

    assertThat(rows(metadata.getImportedKeys("DEMO", "PUBLIC", "ORDERS"), ends))
        .containsExactly("SOLD_IN|ORDERS|STORE|STORES|NUMBER")
        .isEqualTo(rows(metadata.getExportedKeys("DEMO", "PUBLIC", "STORES"), ends));
    assertThat(rows(connection, "SHOW UNIQUE KEYS ->> SELECT \"column_name\" FROM $1"))
        .containsExactly("CODE");

    server.run("ALTER TABLE orders DROP CONSTRAINT sold_in; ALTER TABLE stores DROP UNIQUE (code)");
    assertThat(rows(connection, "SHOW IMPORTED KEYS")).isEmpty();
    assertThat(rows(connection, "SHOW UNIQUE KEYS")).isEmpty();
  }

  @Test
  void flywayMigratesRepeatsAndCleans(@TempDir Path scripts) throws Exception {
    Files.writeString(
        scripts.resolve("V1__pipeline.sql"),
        """
        CREATE TABLE orders (id INT);
        CREATE TABLE archive (id INT);
        CREATE STREAM new_orders ON TABLE orders;
        CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO archive SELECT id FROM new_orders;
        ALTER TASK keep RESUME;
        """);
    Files.writeString(
        scripts.resolve("R__view.sql"),
        "CREATE OR REPLACE VIEW kept AS SELECT COUNT(*) AS n FROM archive;");
    Flyway flyway =
        Flyway.configure()
            .dataSource(server.server().jdbcUrl() + "&db=DEMO", "tester", TestServer.PASSWORD)
            .schemas("SHOP")
            .locations("filesystem:" + scripts)
            .cleanDisabled(false)
            .load();

    assertThat(flyway.migrate().migrationsExecuted).isEqualTo(2);
    assertThat(flyway.migrate().migrationsExecuted).isZero();
    Files.writeString(scripts.resolve("V2__rows.sql"), "INSERT INTO orders VALUES (1), (2);");
    assertThat(flyway.migrate().migrationsExecuted).isEqualTo(1);
    server.run("CALL SYSTEM$WAIT(2, 'MINUTES')");
    assertThat(rows(server.connect(), "SELECT n FROM shop.kept")).containsExactly("2");

    flyway.clean();
    assertThat(rows(server.connect(), "SHOW TABLES IN DATABASE demo")).isEmpty();
  }
}
