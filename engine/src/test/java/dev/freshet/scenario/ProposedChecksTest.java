package dev.freshet.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.PipelinePattern;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.scenario.generate.ProposedChecks;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.CheckResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProposedChecksTest {
  private static final String ORDERS =
      """
      CREATE TABLE orders (id INT, "Note" VARCHAR, amount INT);
      CREATE STREAM changes ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TABLE archive (order_id INT, "Note" VARCHAR, amount INT);
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS
      """;

  private static List<Check> generated(String sql) {
    return DefaultScenario.of(Design.ofSql(sql), "default").scenario().checks();
  }

  private static RunReport run(Design design, ScenarioFile file) {
    return new Simulation(design, file).run();
  }

  @Test
  void onlyColumnsThatAreCopiedAreComparedAndTheLagSuitsTheSchedule() {
    Design design =
        Design.ofSql(ORDERS + "INSERT INTO archive SELECT id, \"Note\", amount * 2 FROM changes;");

    assertThat(ProposedChecks.of(design))
        .containsExactly(
            new Check.Same(
                "each row of orders reaches archive exactly once",
                "SELECT id, \"Note\" FROM orders",
                "SELECT order_id, \"Note\" FROM archive"),
            new Check.Fresh("changes keeps up", "changes", Duration.ofHours(2)),
            new Check.Healthy("no stream is stale", true, false),
            new Check.Healthy("no task is left suspended", false, true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, MAX(\"Note\"), SUM(amount) FROM changes GROUP BY id",
        "SELECT id, \"Note\", amount FROM changes WHERE amount > 5",
        "SELECT c.id, c.\"Note\", c.amount FROM changes c JOIN orders o ON o.amount = c.amount"
      })
  void anAggregateAFilterOrAJoinIsNoMirror(String query) {
    assertThat(generated(ORDERS + "INSERT INTO archive " + query + ";"))
        .hasOnlyElementsOfType(Check.Healthy.class);
  }

  @Test
  void aHistoryIsComparedByItsCurrentRows() {
    assertThat(generated(PipelinePattern.HISTORY.sql()))
        .contains(
            new Check.Same(
                "the current rows of customer_history mirror customers",
                "SELECT id, name, city FROM customers",
                "SELECT id, name, city FROM customer_history WHERE is_current"));
  }

  static Stream<Design> soundDesigns() throws IOException {
    try (Stream<Path> samples = Files.list(Path.of("../sample-workspaces"))) {
      return Stream.concat(
          Stream.of(PipelinePattern.values())
              .filter(pattern -> pattern != PipelinePattern.STALENESS_ALERT)
              .map(pattern -> Design.ofSql(pattern.sql())),
          samples.sorted().map(sample -> Workspace.open(sample).design()))
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("soundDesigns")
  void everyCheckHoldsOnASoundDesign(Design design) {
    ScenarioFile file = DefaultScenario.of(design, "generated");
    for (Check check : ProposedChecks.of(design)) {
      file = file.scenario().checks().contains(check) ? file : file.adding(check);
    }

    assertThat(run(design, file).checks()).isNotEmpty().allMatch(CheckResult::ok);
  }

  @Test
  void theGeneratedScenarioCatchesAMirrorThatTakesTheWrongHalf() {
    Design design =
        Design.ofSql(
            PipelinePattern.MIRROR.sql().replace("METADATA$ACTION DESC", "METADATA$ACTION"));

    assertThat(run(design, DefaultScenario.of(design, "default")).checks())
        .filteredOn(check -> !check.ok())
        .map(CheckResult::name)
        .containsExactly("products_mirror mirrors products");
  }
}
