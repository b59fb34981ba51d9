package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Edge;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class GraphObjectGesturesTest {
  private static final String GRAPH =
      """
      CREATE TABLE t (id INT);
      CREATE STREAM s ON TABLE t;
      CREATE TASK a AS SELECT 1;
      CREATE TASK b AFTER a AS SELECT 2;
      CREATE TASK z WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT 3;
      CREATE TASK GRAPH g
        ROOTS = (a);
      """;
  private static final ObjectId G = id(ObjectKind.TASK_GRAPH, "G");
  private static final ObjectId A = id(ObjectKind.TASK, "A");
  private static final ObjectId B = id(ObjectKind.TASK, "B");
  private static final ObjectId Z = id(ObjectKind.TASK, "Z");
  private static final ObjectId S = id(ObjectKind.STREAM, "S");

  private static ObjectId id(ObjectKind kind, String name) {
    return ObjectId.of(kind, List.of("DEMO", "PUBLIC", name));
  }

  @Test
  void whatHoldsForTheWholeGraphIsWrittenOnItInSnowflakesOrder() {
    var canvas =
        new Canvas(GRAPH)
            .perform(gestures -> gestures.connect(S, A))
            .perform(gestures -> gestures.setTaskDefault(G, "WAREHOUSE", "compute_wh"))
            .perform(gestures -> gestures.setTaskDefault(G, "USER_TASK_TIMEOUT_MS", "60000"))
            .perform(gestures -> gestures.setFinalizer(B, Z));
    assertThat(canvas.sql())
        .contains("CREATE TASK z WAREHOUSE = compute_wh AS SELECT 3")
        .endsWith(
            """
              ROOTS = (a)
              FINALIZER = z
              TASK_DEFAULTS (WAREHOUSE = compute_wh, USER_TASK_TIMEOUT_MS = 60000)
              WHEN SYSTEM$STREAM_HAS_DATA('s');
            """);
    assertThat(canvas.design.graphOf(G).orElseThrow().tasks()).containsExactly(A, B, Z);
    assertThat(canvas.design.property(B, Setting.WAREHOUSE)).contains("COMPUTE_WH");
    assertThat(canvas.refusal(gestures -> gestures.setProperty(A, "SCHEDULE", "'1 MINUTE'")))
        .contains("Set it on G");

    for (Edge edge :
        canvas.design.edges().stream().filter(each -> each.owner().equals(G)).toList()) {
      canvas.perform(gestures -> gestures.disconnect(edge));
    }
    canvas
        .perform(gestures -> gestures.setTaskDefault(G, "WAREHOUSE", null))
        .perform(gestures -> gestures.setTaskDefault(G, "USER_TASK_TIMEOUT_MS", null));
    assertThat(canvas.sql()).containsIgnoringWhitespaces("CREATE TASK GRAPH g ROOTS = (a);");
  }

  @Test
  void theGraphFollowsItsRootThroughRenamingAndDeleting() {
    var canvas = new Canvas(GRAPH).with(Snapshot.SETTINGS, "suspended: [g]\n");
    assertThat(canvas.refusal(gestures -> gestures.connect(Z, A)))
        .contains("belongs to the task graph G");
    assertThat(canvas.perform(gestures -> gestures.deleteAndRejoin(List.of(A))).sql())
        .contains("ROOTS = (b)");
    assertThat(canvas.perform(gestures -> gestures.rename(B, "first")).sql())
        .contains("ROOTS = (first)");
    canvas.perform(gestures -> gestures.rename(G, "flow"));
    assertThat(canvas.design.isSuspended(id(ObjectKind.TASK, "FIRST"))).isTrue();
    canvas.perform(gestures -> gestures.delete(List.of(id(ObjectKind.TASK, "FIRST"))));
    assertThat(canvas.design.problems())
        .extracting(Diagnostic::message)
        .containsExactly("FLOW has no root, so it is never committed or run.");
  }

  @Test
  void convertingMovesTheRootsSettingsAndRedirectsWhatRanIt() {
    var canvas =
        new Canvas(
                """
                CREATE TASK a WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' ALLOW_OVERLAPPING_EXECUTION = TRUE
                  USER_TASK_TIMEOUT_MS = 9000 WHEN 1 = 1 AS SELECT 1;
                CREATE TASK b AFTER a AS SELECT 2;
                CREATE TASK z FINALIZE = a AS SELECT 3;
                CREATE TASK kick SCHEDULE = '1 HOUR' AS EXECUTE TASK a;
                """)
            .with(Snapshot.SETTINGS, "suspended: [a]\n")
            .with(
                "scenarios/default.yaml",
                "duration: 1h\nsteps:\n  - {at: 1m, sql: EXECUTE TASK a}\n")
            .perform(gestures -> gestures.convertToGraphObject(B));
    assertThat(canvas.sql())
        .isEqualToIgnoringWhitespace(
            """
            CREATE TASK a WAREHOUSE = compute_wh AS SELECT 1;
            CREATE TASK b AFTER a AS SELECT 2;
            CREATE TASK z AS SELECT 3;
            CREATE TASK GRAPH a_graph ROOTS = (a) FINALIZER = z SCHEDULE = '5 MINUTES' OVERLAP_POLICY = ALLOW_CHILD_OVERLAP
              TASK_DEFAULTS (USER_TASK_TIMEOUT_MS = 9000) WHEN 1 = 1;
            CREATE TASK kick SCHEDULE = '1 HOUR' AS EXECUTE TASK GRAPH a_graph;
            """);
    assertThat(canvas.design.snapshot().text(Snapshot.SETTINGS)).contains("a_graph");
    assertThat(canvas.design.snapshot().text("scenarios/default.yaml"))
        .containsIgnoringCase("EXECUTE TASK GRAPH a_graph");
    assertThat(canvas.design.problems()).isEmpty();
    assertThat(canvas.refusal(gestures -> gestures.convertToGraphObject(B))).contains("already");
  }

  @Test
  void aGraphWithASuspendedChildIsNotConverted() {
    var canvas =
        new Canvas(
                "CREATE TASK a SCHEDULE = '5 MINUTES' AS SELECT 1; CREATE TASK b AFTER a AS SELECT"
                    + " 2;")
            .with(Snapshot.SETTINGS, "suspended: [b]\n");
    assertThat(canvas.refusal(gestures -> gestures.convertToGraphObject(A)))
        .contains("B is left suspended");
  }
}
