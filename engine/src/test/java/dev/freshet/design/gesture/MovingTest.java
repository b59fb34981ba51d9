package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Designs;
import dev.freshet.export.migration.Migration;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovingTest {

  private static final String PIPELINE =
      """
      CREATE SCHEMA raw;
      CREATE SCHEMA mart;
      CREATE TABLE orders (id INT, amount INT);

      -- What has been seen.
      CREATE TABLE kept (id INT, amount INT); -- for good

      CREATE STREAM changes ON TABLE orders APPEND_ONLY = TRUE;
      CREATE FUNCTION twice(n INT) RETURNS INT AS 'n * 2';
      CREATE VIEW mart.large AS SELECT kept.id FROM demo.public.kept WHERE amount > 4;
      CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('changes') AS
        INSERT INTO kept SELECT changes.id, twice(ABS(amount)) FROM changes;
      CREATE TASK trim AFTER keep AS DELETE FROM kept WHERE kept.id = 2;
      """;

  private static final String SCENARIO =
      """
      duration: 3m
      feeds:
        - {into: orders, key: id, rows: 3, mix: {insert: 1}, columns: {amount: id}}
      faults:
        - {kind: error, task: public.keep, at: 1m}
        - {kind: slow, task: trim, at: 0m, for: 5m, takes: 5s}
      checks:
        - {name: all kept, same: ["SELECT id FROM orders WHERE id <> 2", "SELECT kept.id FROM kept"]}
        - {name: some large, same: ["SELECT id FROM mart.large", "SELECT id FROM orders WHERE id > 2"]}
      """;

  private static Canvas pipeline() {
    return new Canvas(PIPELINE)
        .with("scenarios/default.yaml", SCENARIO)
        .with("pipeline/raw.sql", "USE SCHEMA raw");
  }

  private static void assertPasses(Canvas canvas) {
    RunReport report =
        new Simulation(canvas.design, ScenarioFile.of(canvas.design, "default")).run();
    assertThat(report.verdict().reasons())
        .as(canvas.design.snapshot().texts().toString())
        .isEmpty();
    assertThat(report.checks()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORDERS", "KEPT", "CHANGES", "TWICE", "KEEP", "TRIM"})
  void thePipelineDoesTheSameWhereverAnObjectGoes(String name) {
    ObjectId id =
        pipeline().design.objects().stream()
            .map(DesignObject::id)
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();

    Canvas inSchema = pipeline().perform(gestures -> gestures.moveToSchema(id, "raw"));
    Canvas inFile = pipeline().perform(gestures -> gestures.moveToFile(id, "pipeline/raw.sql"));

    assertThat(inSchema.design.objects())
        .anyMatch(object -> object.id().parts().equals(List.of("DEMO", "RAW", name)));
    assertPasses(inSchema);
    assertThat(inFile.design.find(id).orElseThrow().file()).isEqualTo("pipeline/raw.sql");
    assertThat(inFile.edges()).hasSameElementsAs(pipeline().edges());
    assertPasses(inFile);
  }

  @Test
  void aMigrationMovesATableWithItsRowsEvenAfterARename() {
    Canvas canvas =
        pipeline()
            .perform(gestures -> gestures.rename(Designs.table("KEPT"), "seen"))
            .perform(gestures -> gestures.moveToSchema(Designs.table("SEEN"), "mart"));

    assertThat(canvas.sql())
        .contains(
            "-- freshet: was public.seen, public.kept\nCREATE TABLE mart.seen",
            "FROM demo.mart.seen");
    assertThat(Migration.between(pipeline().design, canvas.design, false).text())
        .containsIgnoringCase("RENAME TO")
        .contains("It loses no row");
  }

  @Test
  void commentsGoAlongToANewFile() {
    Canvas canvas =
        pipeline()
            .perform(gestures -> gestures.moveToFile(Designs.table("KEPT"), "pipeline/kept.sql"));

    assertThat(canvas.design.snapshot().text("pipeline/kept.sql"))
        .isEqualTo("-- What has been seen.\nCREATE TABLE kept (id INT, amount INT); -- for good\n");
    assertThat(canvas.sql()).contains("amount INT);\n\nCREATE STREAM");
  }

  @Test
  void whatWouldChangeThePipelineIsRefused() {
    ObjectId kept = Designs.table("KEPT");

    assertThat(pipeline().refusal(gestures -> gestures.moveToFile(kept, "../kept.sql")))
        .startsWith("Name a file");
    assertThat(pipeline().refusal(gestures -> gestures.moveToFile(kept, "scenarios/kept.yaml")))
        .startsWith("Name a file");
    assertThat(
            pipeline()
                .with("pipeline/raw.sql", "USE ROLE loader;")
                .refusal(gestures -> gestures.moveToFile(kept, "pipeline/raw.sql")))
        .contains("role LOADER");
    assertThat(
            pipeline()
                .with("pipeline/raw.sql", "CREATE TABLE raw.kept (id INT);")
                .refusal(gestures -> gestures.moveToSchema(kept, "raw")))
        .isEqualTo("RAW has a KEPT already.");
  }
}
