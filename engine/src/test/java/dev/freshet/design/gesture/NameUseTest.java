package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.design.Designs;
import dev.freshet.design.analysis.ColumnOrigin;
import dev.freshet.query.analysis.ColumnId;
import org.junit.jupiter.api.Test;

class NameUseTest {

  private final Design design =
      new Canvas(
              """
              CREATE TABLE orders (id INT, amount INT);
              CREATE TABLE totals (amount INT, made STRING);
              CREATE STREAM changes ON TABLE orders;
              CREATE VIEW shown AS SELECT amount AS total FROM totals;
              CREATE TASK add_up SCHEDULE = '1 MINUTE' AS BEGIN
                LET gross INT := (SELECT SUM(amount) FROM changes);
                INSERT INTO totals (amount, made) SELECT :gross * 2, 'amount';
              END;
              """)
          .with(
              "scenarios/default.yaml",
              "duration: 5m\nfeeds:\n  - into: orders\n    columns: {amount: '1'}\n")
          .design;

  private static String inWords(NameUse usage) {
    return (usage.owner() == null ? usage.place().source().name() : usage.owner().name())
        + ":"
        + usage.place().line();
  }

  @Test
  void anObjectIsUsedInSqlAndInScenarios() {
    assertThat(NameUse.of(design, Designs.table("ORDERS")))
        .map(NameUseTest::inWords)
        .containsExactly("CHANGES:3", "scenarios/default.yaml:3");
  }

  @Test
  void aColumnIsUsedThroughItsStreamButNotByItsNamesakes() {
    assertThat(NameUse.of(design, new ColumnId(Designs.table("ORDERS"), "AMOUNT")))
        .map(NameUseTest::inWords)
        .containsExactly("ADD_UP:6", "scenarios/default.yaml:4");
  }

  @Test
  void aColumnsPathLeadsThroughVariablesToEachExpression() {
    assertThat(ColumnOrigin.pathThrough(design, new ColumnId(Designs.table("TOTALS"), "AMOUNT")))
        .map(origin ->
            origin.sources().stream().map(source -> source.object().name()).toList()
                + " "
                + origin.target().object().name()
                + " "
                + origin.expression().firstLine().text())
        .containsExactly(
            "[CHANGES] TOTALS :gross * 2",
            "[ORDERS] CHANGES CREATE STREAM changes ON TABLE orders",
            "[TOTALS] SHOWN amount");
  }
}
