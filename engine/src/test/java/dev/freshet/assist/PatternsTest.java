package dev.freshet.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Designs;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each pattern is simulated under failures, and checked for what it promises. */
class PatternsTest {
  private static final String CHURN =
      "every: 20s, rows: 6, key: id, mix: {insert: 3, update: 4, delete: 2}";

  private static ScenarioFile scenario(String yaml) {
    return ScenarioFile.read(new Source("scenarios/test.yaml", yaml));
  }

  private static void assertHolds(String sql, String yaml) {
    RunReport report = new Simulation(Design.ofSql(sql), scenario(yaml)).run();
    assertThat(report.checks()).isNotEmpty().allMatch(CheckResult::ok);
    assertThat(report.verdict().reasons(dev.freshet.verdict.Outcome.FAILED)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aPatternCanBeAddedTwiceAndRunsAtOnce(PipelinePattern pattern) {
    Design design = Design.ofSql("");
    for (int copy = 0; copy < 2; copy++) {
      design =
          design.after(
              design
                  .snapshot()
                  .edited(
                      ((GestureResult.Allowed) new Gestures(design).paste(pattern.sql())).edits()));
    }
    RunReport report = new Simulation(design, ScenarioFile.of(design, "default")).run();

    assertThat(design.problems()).isEmpty();
    // An alert moves no row, so it alone shows no work.
    assertThat(report.verdict().ok()).isEqualTo(pattern != PipelinePattern.STALENESS_ALERT);
    assertThat(report.tasks()).allMatch(task -> task.failed() == 0);
  }

  @Test
  void theMirrorEqualsItsSource() {
    assertHolds(
        PipelinePattern.MIRROR.sql(),
        """
        duration: 20m
        feeds: [{into: products, %s}]
        steps: [{at: 9m, sql: "INSERT OVERWRITE INTO products SELECT id, 'again', price FROM products"}]
        faults: [{kind: kill, task: mirror_products, at: 5m, times: 2}]
        checks: [{name: mirror, same: ["SELECT * FROM products", "SELECT * FROM products_mirror"]}]
        """
            .formatted(CHURN));
  }

  @Test
  void theHistoryHasOneCurrentVersionOfEachRowAndNoOverlaps() {
    assertHolds(
        PipelinePattern.HISTORY.sql(),
        """
        duration: 20m
        feeds: [{into: customers, %s}]
        steps: [{at: 9m, sql: "INSERT OVERWRITE INTO customers SELECT id, 'again', city FROM customers"}]
        faults: [{kind: error, task: keep_customer_history, at: 5m}]
        checks:
          - {name: current, same: ["SELECT * FROM customers", "SELECT id, name, city FROM customer_history WHERE is_current"]}
          - {name: has a past, none: "SELECT 1 FROM customer_history HAVING COUNT(valid_to) < 20"}
          - {name: no overlap, none: "SELECT id FROM customer_history QUALIFY LEAD(valid_from) OVER (PARTITION BY id ORDER BY valid_from) < NVL(valid_to, '2999-01-01')"}
        """
            .formatted(CHURN));
  }

  @Test
  void aReloadThatChangesNothingStartsNoVersion() {
    assertHolds(
        PipelinePattern.HISTORY.sql(),
"""
duration: 10m
feeds: [{into: customers, key: id, until: 3m}]
steps: [{at: 6m, sql: "INSERT OVERWRITE INTO customers SELECT * FROM customers"}]
checks:
  - {name: one version each, same: ["SELECT id FROM customers", "SELECT id FROM customer_history"]}
""");
  }

  @Test
  void norDoesItInTheHistoryThatTheBuilderWrites() {
    Design design = Design.ofSql(PipelinePattern.HISTORY.sql());
    ObjectId stream = Designs.table("CUSTOMER_CHANGES");
    ObjectId target = Designs.table("CUSTOMER_HISTORY");
    var options =
        new MergeOptions(
            List.of("ID"),
            MergeOptions.mirror(design, stream, target).mapping(),
            MergeOptions.Deletes.HARD,
            true,
            null,
            true);
    var built =
        (GestureResult.Allowed)
            new Gestures(design)
                .writeMerge(Designs.task("KEEP_CUSTOMER_HISTORY"), stream, target, options);

    assertHolds(
        built.result().snapshot().text(Snapshot.MAIN_FILE),
"""
duration: 10m
feeds: [{into: customers, key: id, until: 3m}]
steps:
  - {at: 5m, sql: "INSERT OVERWRITE INTO customers SELECT id, name, IFF(id = 1, NULL, city) FROM customers"}
  - {at: 7m, sql: "DELETE FROM customers WHERE id = 2"}
checks:
  - {name: current, same: ["SELECT * FROM customers", "SELECT id, name, city FROM customer_history WHERE is_current"]}
  - {name: past, same: ["SELECT 1 UNION SELECT 2", "SELECT id FROM customer_history WHERE NOT is_current"]}
""");
  }

  @Test
  void appendingAndFanningOutDeliverEachRowOnce() {
    assertHolds(
        PipelinePattern.APPEND.sql() + PipelinePattern.FAN_OUT.sql(),
        """
        duration: 20m
        feeds: [{into: raw_visits, every: 20s, rows: 3, key: id}, {into: shipments, every: 20s, rows: 3, key: id}]
        faults: [{kind: kill, task: load_visits, at: 5m}, {kind: error, task: bill_shipments, at: 4m}]
        checks:
          - {name: visits, same: ["SELECT id FROM raw_visits", "SELECT id FROM visits"]}
          - {name: billed, same: ["SELECT id FROM shipments", "SELECT shipment_id FROM invoice_lines"]}
          - {name: tracked, same: ["SELECT id FROM shipments", "SELECT shipment_id FROM tracked_shipments"]}
        """);
  }

  @Test
  void aDeadLetterThatIsMendedArrivesOnce() {
    assertHolds(
        PipelinePattern.DEAD_LETTERS.sql(),
        """
        duration: 30m
        feeds: [{into: raw_payments, every: 1m, until: 10m, rows: 5, key: id, columns: {amount: "IFF(UNIFORM(1, 3, RANDOM()) = 1, 'n/a', '2.50')"}}]
        steps:
          - {at: 12m, sql: "UPDATE rejected_payments SET amount = '1'"}
          - {at: 13m, sql: "INSERT INTO raw_payments VALUES (-1, 'still bad')"}
        faults: [{kind: error, task: reprocess_payments, at: 12m, statement: 2}]
        checks:
          - {name: arrived, same: ["SELECT id FROM raw_payments WHERE id > 0", "SELECT id FROM payments"]}
          - {name: left, same: ["SELECT -1", "SELECT id FROM rejected_payments"]}
        """);
  }

  @Test
  void theAlertWarnsThreeDaysBeforeAStreamGoesStale() {
    assertHolds(
        PipelinePattern.STALENESS_ALERT.sql()
            + "CREATE TABLE t (id INT); CREATE STREAM forgotten ON TABLE t;",
        """
        duration: 12d
        checks: [{name: warned, same: ["SELECT 'PUBLIC.FORGOTTEN', 16", "SELECT MIN(stream_name), DAY(MIN(noticed_at)) FROM staleness_warnings"]}]
        """);
  }

  @Test
  void aPreviewShowsWhatTheSecondRunDoesToItsTarget() {
    Design design = Design.ofSql(PipelinePattern.MIRROR.sql());
    Preview preview =
        Preview.of(
                design,
                scenario(
                    """
                    duration: 1h
                    steps:
                      - {at: 10s, sql: "INSERT INTO products VALUES (1, 'a', 1), (2, 'b', 2)"}
                      - {at: 130s, sql: "UPDATE products SET price = 9 WHERE id = 1; DELETE FROM products WHERE id = 2; INSERT INTO products VALUES (3, NULL, 3)"}
                    """),
                design.objects(ObjectKind.TASK).getFirst().id())
            .orElseThrow();

    assertThat(preview.sinceStart()).hasMinutes(3);
    assertThat(preview.pending()).isEqualTo(Map.of("PRODUCT_CHANGES", 4L));
    assertThat(preview.tables().getFirst().rows())
        .map(row -> row.effect() + " " + row.values())
        .containsExactly(
            "BEFORE_UPDATE [1, a, 1.00]",
            "UPDATED [1, a, 9.00]",
            "DELETED [2, b, 2.00]",
            "INSERTED [3, null, 3.00]");
  }

  @Test
  void aPreviewOfABodyThatFailsGivesTheError() {
    Design design = Design.ofSql(PipelinePattern.APPEND.sql().replace("LOWER(page)", "id / 0"));
    Preview preview =
        Preview.of(
                design,
                ScenarioFile.of(design, "default"),
                design.objects(ObjectKind.TASK).getFirst().id())
            .orElseThrow();

    assertThat(preview.failure().message()).contains("Division by zero");
  }
}
