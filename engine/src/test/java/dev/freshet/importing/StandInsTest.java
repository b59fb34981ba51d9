package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.DesignObject;
import dev.freshet.sql.tree.ObjectKind;
import org.junit.jupiter.api.Test;

class StandInsTest {
  private static Result ofBody(String others, String body) {
    return Result.ofSheet(others + "\nCREATE TASK job SCHEDULE = '5 MINUTE' AS " + body + ";")
        .runsWell();
  }

  @Test
  void columnsAndTypesComeFromUse() {
    Result result =
        ofBody(
            "CREATE TABLE out (tag VARCHAR(9), grams NUMBER(9, 1), day DATE, colour STRING);",
            """
            INSERT INTO out
            WITH heavy AS (SELECT * FROM birds WHERE ringed AND wing * 2 > 1)
            SELECT h.ring, weight, DATEADD(day, 1, seen) AS next, notes:plumage.colour::STRING
            FROM heavy h ORDER BY next\
            """);

    assertThat(result.definition("birds"))
        .endsWith(
            "( ringed BOOLEAN, wing NUMBER, ring VARCHAR(9), weight NUMBER(9, 1), seen"
                + " TIMESTAMP_NTZ, notes VARIANT )");
  }

  @Test
  void noStandInHidesATableThatAQueryFindsInPublic() {
    Result result =
        Result.ofSheet(
            """
            CREATE DATABASE shop;
            CREATE TABLE rates (n INT);
            CREATE SCHEMA ops;
            CREATE TABLE totals (n INT);
            CREATE TASK add_up SCHEDULE = '5 MINUTE' AS INSERT INTO totals SELECT n FROM rates;
            """);

    assertThat(result.design().objects(ObjectKind.TABLE)).noneMatch(DesignObject::standIn);
    assertThat(result.design().ghosts()).isEmpty();
    assertThat(result.finalCount("SELECT COUNT(*) FROM shop.ops.totals")).isPositive();
  }

  @Test
  void aGrantAloneMakesNoGuessAtATableThatAProcedureBuilds() {
    Result result =
        Result.ofSheet(
            """
            CREATE DATABASE shop;
            CREATE ROLE reader;
            CREATE PROCEDURE set_up(DB STRING, COLS STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              snowflake.execute({sqlText: `CREATE TRANSIENT TABLE IF NOT EXISTS "${DB}".public.sizes (${COLS})`});
              snowflake.execute({sqlText: 'CREATE TABLE ' + DB + '.public.colours(n INT)'});
              snowflake.execute({sqlText: `CREATE TABLE ${DB}.archive.brands (${COLS})`});
              snowflake.execute({sqlText: `CREATE TABLE ${DB}.public.orders (${COLS})`});
            $$;
            CREATE VIEW ids AS SELECT id FROM orders;
            GRANT SELECT ON TABLE sizes TO ROLE reader;
            CREATE PROCEDURE share() RETURNS STRING AS BEGIN GRANT SELECT ON TABLE colours TO ROLE reader; END;
            GRANT SELECT ON TABLE brands TO ROLE reader;
            GRANT SELECT ON TABLE orders TO ROLE reader;
            """);

    assertThat(result.design().objects(ObjectKind.TABLE))
        .extracting(DesignObject::name)
        .containsExactlyInAnyOrder("BRANDS", "ORDERS");
  }

  @Test
  void aUseInASetUpProcedureHoldsForWhatItMakesAndForWhatFollows() {
    Result result =
        Result.ofSheet(
                """
                CREATE DATABASE d; CREATE SCHEMA d.work; CREATE SCHEMA d.home;
                CREATE PROCEDURE set_up() RETURNS STRING LANGUAGE SQL EXECUTE AS CALLER AS BEGIN
                  CREATE TABLE early (n INT);
                  USE SCHEMA d.work;
                  CREATE TABLE log (n INT);
                END;
                CALL set_up();
                CREATE TASK note SCHEDULE = '5 MINUTE' AS INSERT INTO log VALUES (1);
                """)
            .runsWell();

    assertThat(result.design().objects())
        .extracting(object -> object.id().toString())
        .contains("D.HOME.EARLY", "D.WORK.LOG", "D.WORK.NOTE");
  }

  @Test
  void aSetUpCallIsFollowedFromTheSchemaThatItsScriptStartsIn() {
    Result result =
        Result.of(
                "1.sql",
                """
                CREATE DATABASE d; CREATE SCHEMA d.work; CREATE SCHEMA d.home;
                CREATE PROCEDURE set_up() RETURNS STRING LANGUAGE SQL EXECUTE AS CALLER AS BEGIN
                  USE SCHEMA d.work;
                  CREATE TABLE log (n INT);
                END;
                CREATE PROCEDURE ping() RETURNS INT LANGUAGE SQL AS BEGIN RETURN 1; END;
                """,
                "2.sql",
                """
                CREATE TASK check_up SCHEDULE = '5 MINUTE' AS CALL ping();
                CALL set_up();
                CREATE TASK note SCHEDULE = '5 MINUTE' AS INSERT INTO log VALUES (1);
                """)
            .runsWell();

    assertThat(result.design().objects()).noneMatch(DesignObject::standIn);
    assertThat(result.design().objects())
        .extracting(object -> object.id().toString())
        .contains("D.HOME.CHECK_UP", "D.WORK.LOG", "D.WORK.NOTE");
  }

  @Test
  void aStarTakesTheColumnsOfItsTarget() {
    Result result =
        ofBody(
            "CREATE TABLE copy (a INT, b DATE);",
            "INSERT INTO copy SELECT * FROM original WHERE b IS NOT NULL");

    assertThat(result.definition("original")).endsWith("( a NUMBER, b DATE )");
  }

  @Test
  void aWrittenTableTakesTheShapeOfWhatGoesIn() {
    Result result =
        ofBody(
            "CREATE TABLE t (a INT); CREATE STREAM s ON TABLE t;",
            """
            BEGIN
              INSERT INTO audit SELECT * FROM s;
              INSERT INTO runs VALUES ('job', CURRENT_TIMESTAMP());
              DELETE FROM runs WHERE name = 'old';
            END\
            """);

    assertThat(result.definition("audit"))
        .contains("a NUMBER, change_action VARCHAR, change_isupdate BOOLEAN");
    assertThat(result.definition("runs")).endsWith("( name VARCHAR, column2 TIMESTAMP_NTZ )");
  }

  @Test
  void theFeedCountsUpTheColumnThatAMergeMatchesOn() {
    Result result =
        Result.ofSheet(
                """
                CREATE TABLE staff (team STRING, badge INT);
                CREATE TABLE roster LIKE staff;
                CREATE STREAM moves ON TABLE staff APPEND_ONLY = TRUE;
                CREATE TASK apply SCHEDULE = '5 MINUTE' AS
                MERGE INTO roster r USING moves m ON r.badge = m.badge
                WHEN MATCHED THEN UPDATE SET team = m.team
                WHEN NOT MATCHED THEN INSERT VALUES (m.team, m.badge);
                """)
            .runsWell();

    assertThat(result.text("scenarios/default.yaml")).contains("key: badge");
  }

  @Test
  void aMissingStreamGetsATableUnderIt() {
    Result result =
        ofBody(
            "",
            """
            MERGE INTO stock f USING (SELECT m.*, shop.town FROM moves m JOIN shop ON m.shop_id = shop.shop_id
              QUALIFY ROW_NUMBER() OVER (PARTITION BY m.id ORDER BY m.METADATA$ACTION DESC) = 1) s
            ON f.id = s.id
            WHEN MATCHED AND s.METADATA$ACTION = 'DELETE' THEN DELETE
            WHEN NOT MATCHED THEN INSERT (id, town, qty) VALUES (s.id, s.town, s.qty)\
            """);

    assertThat(result.imported().standIns())
        .containsExactlyInAnyOrder(
            "stream DEMO.PUBLIC.MOVES", "table DEMO.PUBLIC.SHOP", "table DEMO.PUBLIC.STOCK");
    assertThat(result.definition("moves_rows")).contains("shop_id NUMBER", "qty NUMBER");
  }

  @Test
  void everythingElseThatIsNamedStandsIn() {
    Result result =
        Result.ofSheet(
                """
                USE SCHEMA far.away;
                GRANT USAGE ON DATABASE far TO ROLE readers;
                CREATE STREAM s ON VIEW their_view;
                CREATE TASK job WAREHOUSE = 'their_wh' SCHEDULE = '5 MINUTE' ERROR_INTEGRATION = pager AS
                BEGIN
                  CREATE TEMPORARY TABLE own AS SELECT ticket.NEXTVAL AS n, o_totalprice
                    FROM snowflake_sample_data.tpch_sf1.orders;
                  CALL tools.tidy('own', 3);
                END;
                """)
            .runsWell();

    assertThat(result.imported().standIns())
        .contains(
            "database FAR",
            "schema FAR.AWAY",
            "schema FAR.TOOLS",
            "warehouse THEIR_WH",
            "role READERS",
            "integration PAGER",
            "sequence FAR.AWAY.TICKET",
            "procedure FAR.TOOLS.TIDY",
            "view FAR.AWAY.THEIR_VIEW",
            "table SNOWFLAKE_SAMPLE_DATA.TPCH_SF1.ORDERS")
        .noneMatch(standIn -> standIn.endsWith("OWN"));
    assertThat(result.imported().objects()).containsOnlyKeys(ObjectKind.STREAM, ObjectKind.TASK);
  }

  @Test
  void aColumnThatIsReadByAFormatIsText() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE days (seen TIMESTAMP_NTZ, posted DATE);
            CREATE TASK t SCHEDULE = '5 MINUTES' AS INSERT OVERWRITE INTO days
              SELECT TO_TIMESTAMP_NTZ(ts, 'YYYYMMDD-HH24MISS'), TO_DATE(post_date, 'DD.MM.YYYY') FROM wire;
            ALTER TASK t RESUME;
            """);

    assertThat(result.finalCount("SELECT COUNT(*) FROM days WHERE seen::DATE = posted"))
        .isEqualTo(300);
  }
}
