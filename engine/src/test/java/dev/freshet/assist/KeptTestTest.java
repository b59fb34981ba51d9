package dev.freshet.assist;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.testing.TestCase;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.verdict.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeptTestTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT, "Odd: one" STRING, doc VARIANT, at TIMESTAMP_LTZ, f FLOAT, b BINARY, d DATE, z TIMESTAMP_TZ);
      CREATE STREAM news ON TABLE src;
      CREATE TABLE dst (id INT, note STRING, uid STRING, at TIMESTAMP_LTZ, doc VARIANT);
      CREATE TASK load WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
        INSERT INTO dst SELECT id + 1, METADATA$ACTION || "Odd: one", UUID_STRING(), at, doc FROM news;
      """;
  private static final String SCENARIO =
      """
      duration: 5m
      feeds: [{into: src, every: 1m, rows: %d, mix: {insert: 2, update: 1, delete: 1}}]
      """;

  @Test
  void aKeptPreviewPassesUntilTheTaskChanges() {
    Design design = designWith(6);

    Source kept = keep(design, "LOAD");

    assertThat(kept.text()).contains("update: src", "delete: src", "gives other values: uid.");
    Snapshot files = design.snapshot().with(kept.name(), kept.text());
    assertThat(outcomeOf(files)).isEqualTo(Outcome.PASSED);
    assertThat(outcomeOf(files.with(Snapshot.MAIN_FILE, PIPELINE.replace("id + 1", "id + 2"))))
        .isEqualTo(Outcome.FAILED);
  }

  @Test
  void renamesReachTheTests() {
    Source kept = keep(designWith(6), "LOAD");
    Design design = Design.of(designWith(6).snapshot().with(kept.name(), kept.text()), null);

    for (String name : List.of("SRC", "DST", "LOAD")) {
      ObjectId id = idOf(design, name);
      design = ((GestureResult.Allowed) new Gestures(design).rename(id, name + "_2")).result();
    }
    for (String table : List.of("SRC_2", "DST_2")) {
      design =
          ((GestureResult.Allowed)
                  new Gestures(design).renameColumn(idOf(design, table), "ID", "code"))
              .result();
    }

    assertThat(design.snapshot().text(kept.name())).doesNotContain("{id:");
    assertThat(outcomeOf(design.snapshot())).isEqualTo(Outcome.PASSED);
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, $1:id, rows:", "JSON, $1:id, text:", "CSV, $1, text:"})
  void theFilesThatATaskLoadsAreKeptWithIt(String type, String value, String form) {
    String sql =
        """
        CREATE STAGE inbox URL = 's3://bucket/in/' FILE_FORMAT = (TYPE = %s);
        CREATE TABLE dst (id INT);
        CREATE TASK load WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS COPY INTO dst FROM (SELECT %s FROM @inbox);
        """
            .formatted(type, value);
    Design design = Design.ofSql(sql);

    Source kept = keep(design, "LOAD");

    assertThat(kept.text()).contains("put: inbox", form).doesNotContain("Not compared");
    assertThat(outcomeOf(design.snapshot().with(kept.name(), kept.text())))
        .isEqualTo(Outcome.PASSED);
  }

  @Test
  void aRunWithManyRowsIsRefused() {
    assertThatThrownBy(() -> keep(designWith(900), "LOAD"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("more than 500 rows");
  }

  @ParameterizedTest
  @CsvSource({
    "orders-cdc, TOTAL_BY_DAY",
    "orders-cdc, FLAG_LARGE",
    "dcm-project,",
    "customer-history,"
  })
  void theTasksOfSamplesCanBeKept(String sample, @Nullable String task) {
    Design design = Workspace.open(Path.of("../sample-workspaces", sample)).design();
    Source kept =
        keep(design, requireNonNullElse(task, design.objects(ObjectKind.TASK).getFirst().name()));

    Design tested = design.after(design.snapshot().with(kept.name(), kept.text()));

    assertThat(TestCase.allOf(tested.snapshot()))
        .filteredOn(test -> !test.isScenario())
        .isNotEmpty()
        .allSatisfy(test ->
            assertThat(test.run(tested, false, new Cancellation()).verdict().reasons()).isEmpty());
  }

  private static Design designWith(int rows) {
    return Design.of(
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "format: 1\n",
                Snapshot.MAIN_FILE,
                PIPELINE,
                "scenarios/default.yaml",
                SCENARIO.formatted(rows))),
        null);
  }

  private static Source keep(Design design, String task) {
    return KeptTest.of(design, ScenarioFile.of(design, "default"), idOf(design, task));
  }

  private static ObjectId idOf(Design design, String name) {
    return design.objects().stream()
        .map(DesignObject::id)
        .filter(id -> id.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Outcome outcomeOf(Snapshot files) {
    return TestCase.allOf(files)
        .getFirst()
        .run(Design.of(files, null), false, new Cancellation())
        .verdict()
        .outcome();
  }
}
