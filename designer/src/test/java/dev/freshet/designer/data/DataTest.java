package dev.freshet.designer.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.TrialStatement;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Source;
import org.junit.jupiter.api.Test;

/** Reading, sorting and copying the rows of a moment. */
class DataTest {
  private final Moment deployed =
      new Moment.Deployed(
          Design.ofSql("CREATE TABLE orders (id INT); CREATE STREAM changes ON TABLE orders;"),
          "default");

  @Test
  void csvTellsNullFromEmptyTextAndHoldsNoFormula() {
    Grid grid =
        query(
            "SELECT column1 AS \"=a\", column2 AS n FROM VALUES ('=SUM(A1)', -1), (' @x', NULL),"
                + " ('-2+3', 2), ('', 3), (NULL, 4), ('a,\"b\"', 5)");

    assertThat(grid.toCsv(grid.rows()).lines())
        .containsExactly(
            "'=a,N", "'=SUM(A1),-1", "' @x,", "'-2+3,2", "\"\",3", ",4", "\"a,\"\"b\"\"\",5");
  }

  @Test
  void rowsSortByValueWithNullLast() {
    Grid grid =
        query(
            "SELECT column1, PARSE_JSON(column2) FROM VALUES (10, '[1]'), (NULL, '2'), (9.5,"
                + " '\"a\"')");

    assertThat(grid.rows().stream().sorted(grid.order(0)).map(row -> grid.text(row, 0)))
        .containsExactly("9.5", "10.0", null);
    assertThat(grid.rows().stream().sorted(grid.order(1)).map(row -> grid.text(row, 0)))
        .containsExactly(null, "9.5", "10.0");
  }

  @Test
  void aSandboxKeepsItsChangesToItself() {
    var sandbox = new Sandbox(deployed);
    sandbox.run(all("INSERT INTO orders VALUES (1)"));

    assertThat(sandbox.run(all("SELECT * FROM changes")).message())
        .startsWith("1 row · virtual time Jan 5 00:00:00");
    assertThat(Contents.read(deployed, "table DEMO.PUBLIC.CHANGES").note())
        .isEqualTo("0 pending rows");
    sandbox.discard();
  }

  @Test
  void anExpandedValueHasALineForEachPartAndLeavesStringsAlone() {
    assertThat(ValuePopup.indented("{\"a\":[undefined,{}],\"b\":\"x\\\",[y\"}"))
        .isEqualTo(
            """
            {
              "a": [
                undefined,
                {}
              ],
              "b": "x\\",[y"
            }\
            """);
  }

  @Test
  void whatCannotBeSimulatedIsToldFromWhatSnowflakeRejects() {
    var sandbox = new Sandbox(deployed);
    Sandbox.Answer rejected = sandbox.run(all("SELECT 1;\nSELECT 1 / 0"));
    Sandbox.Answer refused = sandbox.run(all("COPY FILES INTO @a FROM @b"));
    sandbox.discard();

    assertThat(rejected.message()).startsWith("Line 2: Snowflake would reject this");
    assertThat(rejected.refused()).isFalse();
    assertThat(refused.message()).contains("cannot simulate").doesNotContain("would reject");
    assertThat(refused.refused()).isTrue();
  }

  @Test
  void aDesignThatCannotBeDeployedSaysWhere() {
    Contents contents =
        Contents.read(
            new Moment.Deployed(
                Design.ofSql("CREATE TABLE t (id INT);\nCREATE STREAM s ON TABLE nowhere;"),
                "default"),
            "");

    assertThat(contents.note()).startsWith("The design cannot be deployed. pipeline/main.sql:2:");
  }

  private Grid query(String sql) {
    var sandbox = new Sandbox(deployed);
    Sandbox.Answer answer = sandbox.run(all(sql));
    sandbox.discard();
    return answer.rows().orElseThrow(() -> new AssertionError(answer.message()));
  }

  private static TrialStatement all(String sql) {
    return TrialStatement.asWritten(new Source("console", sql).whole());
  }
}
