package dev.freshet.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.scenario.model.Check;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProposedChecksTest {
  @Test
  void aMirrorComparesOnlyTheColumnsThatBothTablesHave() {
    Design design =
        Design.ofSql(
            """
            CREATE TABLE orders (id INT, "Note" VARCHAR, secret VARCHAR);
            CREATE TABLE archive (id INT PRIMARY KEY, "Note" VARCHAR, kept_at DATE);
            CREATE STREAM changes ON TABLE orders;
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO archive (id) SELECT id FROM changes;
            """);

    assertThat(ProposedChecks.of(design))
        .containsExactly(
            new Check.Same(
                "archive mirrors orders",
                "SELECT id, \"Note\" FROM orders",
                "SELECT id, \"Note\" FROM archive"),
            new Check.Same(
                "each row of orders reaches archive exactly once",
                "SELECT DISTINCT id FROM orders",
                "SELECT id FROM archive"),
            new Check.Fresh("changes keeps up", "changes", Duration.ofMinutes(10)),
            new Check.None(
                "orders has unique keys", "SELECT id FROM orders GROUP BY id HAVING COUNT(*) > 1"),
            new Check.None(
                "archive has unique keys",
                "SELECT id FROM archive GROUP BY id HAVING COUNT(*) > 1"),
            new Check.Healthy("no stream is stale", true, false),
            new Check.Healthy("no task is left suspended", false, true));
  }
}
