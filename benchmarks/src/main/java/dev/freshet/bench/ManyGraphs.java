package dev.freshet.bench;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A design of many sound graphs of four tasks, each with a source of its own, and one log. */
record ManyGraphs(int tasks) {
  private static final int TASKS_IN_A_GRAPH = 4;
  private static final String GRAPH =
      """
      CREATE TABLE orders_# (id INT, amount NUMBER(10, 2));
      CREATE STREAM new_orders_# ON TABLE orders_# APPEND_ONLY = TRUE;
      CREATE TABLE batch_# LIKE orders_#;
      CREATE TABLE ledger_# LIKE orders_#;
      CREATE TABLE total_# (amount NUMBER(18, 2));
      CREATE TASK collect_# SCHEDULE = '1 MINUTE' AS
        INSERT INTO batch_# SELECT id, amount FROM new_orders_#;
      CREATE TASK post_# AFTER collect_# AS BEGIN
        BEGIN TRANSACTION;
        INSERT INTO ledger_# SELECT * FROM batch_#;
        DELETE FROM batch_#;
        COMMIT;
      END;
      CREATE TASK add_up_# AFTER post_# AS INSERT OVERWRITE INTO total_# SELECT SUM(amount) FROM ledger_#;
      CREATE TASK note_# AFTER add_up_# AS INSERT INTO run_log VALUES ('graph #');
      """;

  Design design() {
    return Design.ofSql("CREATE TABLE run_log (note STRING);\n" + forEachGraph(GRAPH));
  }

  ScenarioFile scenario() {
    return ScenarioFile.read(
        new Source(
            "scenarios/default.yaml",
            "duration: 10m\nfeeds:\n" + forEachGraph("  - {into: orders_#, rows: 10, key: id}\n")));
  }

  private String forEachGraph(String text) {
    return IntStream.range(0, tasks / TASKS_IN_A_GRAPH)
        .mapToObj(number -> text.replace("#", String.valueOf(number)))
        .collect(Collectors.joining());
  }
}
