package dev.freshet.export.inplace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.sql.tree.ObjectKind;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ProjectEditsTest {
  private static final String NEXT = "migrations/V1.3__changes.sql";

  private Design first = Design.ofSql("");
  private Design design = first;

  private void sample(String name) {
    first = Workspace.open(Path.of("../sample-workspaces", name)).design();
    design = first;
  }

  private void files(String... pathsAndTexts) {
    Map<String, String> files = new HashMap<>(Map.of(Snapshot.SETTINGS, ProjectSettings.UNSTATED));
    for (int i = 0; i < pathsAndTexts.length; i += 2) {
      files.put(pathsAndTexts[i], pathsAndTexts[i + 1]);
    }
    first = Design.of(Snapshot.of(files), null);
    design = first;
  }

  private ObjectId id(String name) {
    return design.objects().stream()
        .map(DesignObject::id)
        .filter(id -> id.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private GestureResult.Allowed perform(Function<Gestures, GestureResult> gesture) {
    var allowed = (GestureResult.Allowed) gesture.apply(new Gestures(design));
    design =
        ProjectEdits.carriedOver(
            design, allowed.result(), path -> first.snapshot().texts().get(path) != null);
    return allowed;
  }

  private List<String> changed() {
    return design.snapshot().differences(first.snapshot());
  }

  private void assertRehearsalPasses() {
    assertThat(
            new ScriptRehearsal(
                    Releases.ofProject(new ExportRequest(design, first, false)), "default")
                .run(null)
                .verdict()
                .reasons())
        .as(design.snapshot().text(NEXT))
        .isEmpty();
  }

  @Test
  void editsGatherInOneScriptThatSuitsEveryEnvironment() {
    sample("schemachange-project");

    perform(gestures -> gestures.setProperty(id("TOTAL_UP"), "SCHEDULE", "'2 MINUTES'"));
    perform(gestures -> gestures.addColumn(id("TOTALS"), "note", "STRING"));
    perform(gestures -> gestures.setProperty(id("TOTAL_UP"), "SCHEDULE", "'3 MINUTES'"));
    ObjectId added =
        perform(gestures -> gestures.add(ObjectKind.TASK, id("TOTAL_UP"))).subjects().getFirst();
    perform(gestures -> gestures.connect(id("TOTAL_UP"), added));

    assertThat(changed()).containsExactly(NEXT);
    assertThat(design.snapshot().text(NEXT))
        .contains("'3 MINUTES'", "{{ warehouse }}", "ADD COLUMN")
        .doesNotContain("'2 MINUTES'", "SHOP", "sales_wh");
    assertThat(design.settings().suspended()).isEmpty();
    assertRehearsalPasses();
  }

  @Test
  void aRenameSurvivesLaterEdits() {
    sample("schemachange-project");

    perform(gestures -> gestures.rename(id("TOTALS"), "sums"));
    perform(gestures -> gestures.addColumn(id("SUMS"), "note", "STRING"));

    assertThat(design.snapshot().text(NEXT))
        .contains("RENAME TO", "ADD COLUMN")
        .doesNotContain("DROP TABLE");
    assertThat(design.snapshot().text("migrations/R__best_region.sql")).contains("FROM sums");
  }

  @Test
  void whatIsAddedByHandToTheNewScriptStays() {
    sample("schemachange-project");
    perform(gestures -> gestures.addColumn(id("TOTALS"), "note", "STRING"));
    design =
        design.after(
            design
                .snapshot()
                .with(NEXT, design.snapshot().text(NEXT) + "UPDATE totals SET note = 'old';\n"));

    perform(gestures -> gestures.addColumn(id("TOTALS"), "more", "INT"));

    assertThat(changed()).containsExactly(NEXT);
    assertThat(design.snapshot().text(NEXT))
        .containsSubsequence("NOTE STRING", "UPDATE totals", "MORE INT");
  }

  @Test
  void aDcmDefinitionIsEditedWhereItIs() {
    sample("dcm-project");
    String file = "sources/definitions/tasks.sql";

    perform(gestures -> gestures.setProperty(id("FILE_SCANS"), "SCHEDULE", "'2 MINUTES'"));

    assertThat(changed()).containsExactly(file);
    assertThat(design.snapshot().text(file))
        .isEqualTo(first.snapshot().text(file).replace("{{ minutes }}", "2"));
    assertRehearsalPasses();
    assertThatThrownBy(() -> perform(gestures -> gestures.addColumn(id("FILED"), "note", "STRING")))
        .hasMessageContaining("edited as text");
  }

  @Test
  void aNewDcmObjectGetsAFileAndFullNames() {
    sample("dcm-project");

    ObjectId added =
        perform(gestures -> gestures.add(ObjectKind.TASK, id("COUNT_LOADS"))).subjects().getFirst();
    perform(gestures -> gestures.connect(id("COUNT_LOADS"), added));

    assertThat(changed())
        .singleElement()
        .satisfies(file ->
            assertThat(design.snapshot().text(file).toLowerCase(Locale.ROOT))
                .startsWith("define task parcels.core.")
                .contains("after parcels.core.count_loads", "started"));
  }

  @Test
  void aRepeatableScriptKeepsItsPlaceholders() {
    files(
        "flyway.conf",
        "flyway.placeholders.wh=etl\n",
        "R__tick.sql",
        "-- Ticks.\n"
            + "CREATE OR REPLACE TASK tick WAREHOUSE = ${wh} SCHEDULE = '5 MINUTES' AS SELECT 1;\n"
            + "ALTER TASK tick RESUME;\n");

    perform(gestures -> gestures.setProperty(id("TICK"), "SCHEDULE", "'9 MINUTES'"));

    assertThat(changed()).containsExactly("R__tick.sql");
    assertThat(design.snapshot().text("R__tick.sql"))
        .isEqualTo(first.snapshot().text("R__tick.sql").replace('5', '9'));
  }

  @Test
  void theLastTaskCanBeDeleted() {
    files(
        "V1__start.sql",
        "CREATE TASK tick SCHEDULE = '5 MINUTES' AS SELECT 1;\nALTER TASK tick RESUME;\n");

    perform(gestures -> gestures.delete(List.of(id("TICK"))));

    assertThat(design.snapshot().text("V2__changes.sql"))
        .containsSubsequence("TICK SUSPEND", "DROP TASK");
    assertThat(design.objects(ObjectKind.TASK)).isEmpty();
  }

  @Test
  void aDatabaseThatIsAVariableStaysOne() {
    files("V007__start.sql", "USE SCHEMA {{ db }}.raw;\nCREATE TABLE t (a INT);\n");

    perform(gestures -> gestures.addColumn(id("T"), "b", "INT"));

    assertThat(design.snapshot().text("V008__changes.sql"))
        .contains("ALTER TABLE {{ db }}.RAW.T ADD COLUMN")
        .doesNotContainIgnoringCase("my_db");
  }
}
