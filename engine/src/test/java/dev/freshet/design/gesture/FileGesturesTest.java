package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.SqlStory;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.deploy.Deployer;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileGesturesTest {
  private final Canvas canvas =
      new Canvas(
          """
          CREATE TABLE orders (id INT, item STRING);
          CREATE STAGE lake URL = 's3://harbour';
          CREATE STAGE dock;
          CREATE FILE FORMAT lines TYPE = JSON;
          """);

  @Test
  void whatIsDrawnCarriesAFileToEveryEnd() {
    add(
        ObjectKind.DYNAMIC_TABLE,
        ObjectKind.PIPE,
        ObjectKind.EXTERNAL_TABLE,
        ObjectKind.STREAM,
        ObjectKind.STREAM,
        ObjectKind.STREAM,
        ObjectKind.TASK,
        ObjectKind.TABLE);
    connect("lines", "lake", "new_pipe", "orders", "new_dynamic_table", "new_stream");
    connect("lines", "new_external_table");
    connect("lake", "new_external_table", "new_stream_2");
    connect("lake", "new_stream_3", "new_task", "new_table");

    assertThat(
            after(
                """
                COPY INTO @lake/a FROM (SELECT {'id': 7, 'item': 'oar'}) SINGLE = TRUE;
                CALL SYSTEM$WAIT(5, 'MINUTES');
                SELECT s.item, e.value:id, t.relative_path FROM new_stream s, new_stream_2 e, new_table t
                """))
        .containsExactly("oar | 7 | a");
  }

  @Test
  void tasksLoadFromAStageAndUnloadToOne() {
    add(ObjectKind.TASK, ObjectKind.TASK, ObjectKind.STREAM);
    connect("dock", "new_task", "orders", "new_stream", "new_task_2", "lake");
    connect("lines", "dock");

    assertThat(canvas.sql()).contains("COPY INTO orders FROM @dock MATCH_BY_COLUMN_NAME");
    assertThat(
            after(
                """
                COPY INTO @dock FROM (SELECT {'id': 7, 'item': 'oar'});
                CALL SYSTEM$WAIT(5, 'MINUTES');
                SELECT $2, $3 FROM @lake
                """))
        .containsExactly("oar | INSERT");
  }

  @Test
  void everyLinkCanBeCutAgainAndRenamingReachesInsideLocations() {
    add(ObjectKind.PIPE, ObjectKind.EXTERNAL_TABLE, ObjectKind.DYNAMIC_TABLE);
    String unconnected = canvas.sql();
    connect("lake", "new_pipe", "orders", "new_dynamic_table");
    connect("lake", "new_external_table");
    for (String user : List.of("dock", "new_pipe", "new_external_table")) {
      connect("lines", user);
    }
    canvas
        .perform(gestures -> gestures.rename(id("lake"), "sea"))
        .perform(gestures -> gestures.rename(id("lines"), "docs"));
    assertThat(canvas.sql().replaceAll("-- freshet: was \\w+", "")).doesNotContain("lake", "lines");
    canvas
        .perform(gestures -> gestures.rename(id("sea"), "lake"))
        .perform(gestures -> gestures.rename(id("docs"), "lines"));

    assertThat(canvas.edges()).hasSize(7);
    canvas.design.edges().forEach(edge -> canvas.perform(gestures -> gestures.disconnect(edge)));
    assertThat(canvas.sql().replaceAll("-- freshet: was \\w+\n", "")).isEqualTo(unconnected);
  }

  @ParameterizedTest
  @CsvSource({
    "dock, orders, Put a pipe or a task",
    "dock, new_external_table, needs an external stage",
    "new_stream, new_dynamic_table, cannot read this stream",
    "new_task, new_dynamic_table, Only its own query"
  })
  void aLinkThatSnowflakeLacksIsRefusedWithTheReason(String from, String to, String reason) {
    add(ObjectKind.EXTERNAL_TABLE, ObjectKind.DYNAMIC_TABLE, ObjectKind.STREAM, ObjectKind.TASK);

    assertThat(canvas.refusal(gestures -> gestures.connect(id(from), id(to)))).contains(reason);
  }

  private void add(ObjectKind... kinds) {
    Stream.of(kinds).forEach(kind -> canvas.perform(gestures -> gestures.add(kind)));
  }

  private void connect(String... chain) {
    IntStream.range(1, chain.length)
        .forEach(i -> canvas.perform(gestures -> gestures.connect(id(chain[i - 1]), id(chain[i]))));
  }

  private ObjectId id(String name) {
    return canvas.design.objects().stream()
        .filter(object -> object.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow()
        .id();
  }

  /** Deploys the design in its own order, and runs some SQL in it. */
  private List<String> after(String sql) {
    assertThat(canvas.design.problems()).isEmpty();
    try (Account account = Account.create()) {
      Deployer.rehearse(
          account, canvas.design, (session, statement, _) -> session.execute(statement));
      Session session = account.connect();
      return SqlStory.rows(session.execute(sql), session.zone());
    }
  }

  @Test
  void aFeedFollowsItsStageWhenThatIsRenamed() {
    String file = "scenarios/default.yaml";
    String yaml =
        "duration: 1m\n"
            + "feeds: [{into: %1$s, files: {name: a.csv}}]\n"
            + "faults: [{kind: feed_outage, feed: %1$s}]";
    Canvas fed = new Canvas("CREATE STAGE dock;").with(file, yaml.formatted("dock"));
    ObjectId stage = fed.design.objects().getFirst().id();

    assertThat(fed.perform(gestures -> gestures.rename(stage, "quay")).design.snapshot().text(file))
        .isEqualTo(yaml.formatted("quay"));
  }
}
