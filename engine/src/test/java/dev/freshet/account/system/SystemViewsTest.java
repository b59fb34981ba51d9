package dev.freshet.account.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Session;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemViewsTest {
  private static final String OBJECTS =
      """
      CREATE SEQUENCE ids START 10 INCREMENT 5 COMMENT = '(1)';
      CREATE FILE FORMAT bars FIELD_DELIMITER = '|' NULL_IF = ('', 'n/a') ESCAPE = '\\\\' SKIP_HEADER = 1;
      CREATE STAGE lake URL = 's3://b/in/' FILE_FORMAT = bars DIRECTORY = (ENABLE = TRUE);
      CREATE TRANSIENT TABLE "Orders" (
        id INT DEFAULT ids.NEXTVAL PRIMARY KEY, n INT AUTOINCREMENT, note STRING COMMENT 'it''s',
        CONSTRAINT positive CHECK (id > 0)) DATA_RETENTION_TIME_IN_DAYS = 1;
      CREATE EXTERNAL TABLE outside (n INT AS (VALUE:c1::INT)) LOCATION = @lake/x FILE_FORMAT = (TYPE = CSV);
      CREATE FUNCTION twice(n INT) RETURNS INT AS $$ n * 2 $$;
      CREATE PROCEDURE tidy() RETURNS STRING LANGUAGE SQL AS BEGIN DELETE FROM "Orders"; RETURN 'ok'; END;
      CREATE SECURE VIEW z_base (k) AS SELECT id FROM "Orders";
      CREATE VIEW a_top AS SELECT twice(k) AS k FROM z_base;
      CREATE DYNAMIC TABLE totals TARGET_LAG = '5 minutes' WAREHOUSE = compute_wh AS SELECT COUNT(*) AS n FROM z_base;
      CREATE STREAM changes ON TABLE "Orders" APPEND_ONLY = TRUE;
      CREATE STREAM arrivals ON EXTERNAL TABLE outside INSERT_ONLY = TRUE;
      CREATE PIPE inflow AUTO_INGEST = TRUE AS COPY INTO "Orders" FROM @lake;
      CREATE TASK z_root WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' CONFIG = '{"a": 1}' AS CALL tidy();
      CREATE TASK a_child AFTER z_root WHEN SYSTEM$STREAM_HAS_DATA('changes') AS BEGIN SELECT 1; SELECT 2; END;
      CREATE TASK b_last FINALIZE = z_root AS SELECT 3;
      CREATE ALERT watch WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' IF (EXISTS (SELECT 1 FROM a_top)) THEN SELECT 4;
      CREATE TRANSIENT SCHEMA other COMMENT = 'true';
      CREATE VIEW far AS SELECT * FROM public.a_top;
      """;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theDdlOfADatabaseMakesTheSameAgain(boolean fullNames) {
    String query =
        fullNames
            ? "SELECT GET_DDL('database', 'demo', TRUE)"
            : "SELECT GET_DDL('schema', 'demo.public')";
    try (Account first = Account.create();
        Account second = Account.create()) {
      first.connect().execute(OBJECTS);
      String ddl = (String) first.connect().execute(query).firstValue().value();
      second.connect().execute(ddl);

      assertThat(second.connect().execute(query).firstValue().value()).isEqualTo(ddl);
      assertThat(ddl.split("create or replace ")).hasSize(fullNames ? 22 : 19);
      assertThat(ddl)
          .contains("after " + (fullNames ? "DEMO.PUBLIC." : "") + "Z_ROOT", "APPEND_ONLY = TRUE");
    }
  }

  @Test
  void aTableThatIsMissingFromColumnsIsToldOf() {
    List<String> warnings = new ArrayList<>();
    try (Account account =
        Account.create(
            new AccountSettings(
                AccountSettings.DEFAULT.start(), ZoneId.of("UTC"), 1, false, warnings::add),
            Journal.NONE)) {
      account
          .connect()
          .execute(
              "CREATE HYBRID TABLE t (a INT PRIMARY KEY); SELECT * FROM"
                  + " information_schema.columns");
    }
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("lacks those of DEMO.PUBLIC.T", "hybrid tables");
  }

  @Test
  void everyDeclaredViewAndFunctionCanBeRead() {
    Map<String, String> arguments =
        Map.of(
            "COPY_HISTORY()",
            "COPY_HISTORY('\"Orders\"', CURRENT_DATE)",
            "TASK_DEPENDENTS()",
            "TASK_DEPENDENTS('z_root')",
            "TASK_GRAPH_CHANGES()",
            "TASK_GRAPH_CHANGES('g')");
    try (Account account = Account.create()) {
      account
          .connect()
          .execute(OBJECTS + "ALTER TASK public.z_root RESUME; CALL SYSTEM$WAIT(4, 'HOURS')");
      Session session = account.connect();
      session.execute(
          "CREATE TASK m AS SELECT 1; CREATE TASK GRAPH g ROOTS = (m); EXECUTE TASK GRAPH g");
      for (String name : DeclaredColumns.names()) {
        String own = name.substring(name.indexOf('.') + 1);
        String from =
            name.endsWith("()")
                ? "TABLE(information_schema." + arguments.getOrDefault(own, own) + ")"
                : (name.startsWith("ACCOUNT_USAGE") ? "snowflake." : "") + name;

        assertThat(session.execute("SELECT * FROM " + from).columnNames())
            .as(name)
            .doesNotHaveDuplicates()
            .allMatch(column -> column.matches("[A-Z0-9_]+"));
      }
    }
  }
}
