package dev.freshet.export.migration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.export.LiveAccount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/** Migrates a running pipeline through random designs, with rows pending each time. */
@Tag("slow")
class RandomMigrationTest {
  private static final int MIGRATIONS = 3;

  @Property(tries = 60, seed = "7", shrinking = ShrinkingMode.OFF)
  void theAccountMatchesAFreshDeploymentAndEveryRowArrivesOnce(@ForAll long seed) {
    var random = new Random(seed);
    String design = design(random);
    try (var account = LiveAccount.deploying(design)) {
      int rows = 0;
      for (int i = 0; i < MIGRATIONS; i++) {
        account.run("INSERT INTO src (id) VALUES (" + ++rows + ")").waitMinutes(random.nextInt(5));
        account.run("INSERT INTO src (id) VALUES (" + ++rows + ")");
        String next = design(random);
        account.run(Migration.between(Design.ofSql(design), Design.ofSql(next), true).text());
        design = next;
        try (var fresh = LiveAccount.deploying(design)) {
          assertThat(account.description()).isEqualTo(fresh.description());
        }
      }
      account.waitMinutes(10).assertNoTaskFailed();
      assertThat(account.rows("SELECT id::INT FROM dst ORDER BY 1")).isEqualTo("1; 2; 3; 4; 5; 6");
    }
  }

  /** Some pipeline that copies each new row of src to dst. */
  private static String design(Random random) {
    String stream = pick(random, "changes", "changes", "delta");
    String copy = "INSERT INTO dst (id) SELECT id FROM " + stream;
    List<String> sql = new ArrayList<>();
    sql.add(
        "CREATE TABLE src (id INT%s%s)"
            .formatted(
                pick(random, "", " NOT NULL"),
                pick(random, "", ", a STRING", ", b INT DEFAULT 1, a STRING")));
    sql.add(
        "CREATE TABLE dst (id %s%s)"
            .formatted(
                pick(random, "INT", "NUMBER(9)", "NUMBER(12, 2)"),
                pick(random, "", ", c VARCHAR(5)", ", c VARCHAR(9)")));
    String source = pick(random, "TABLE src", "VIEW v");
    if (source.startsWith("VIEW") || random.nextBoolean()) {
      sql.add("CREATE VIEW v AS SELECT " + pick(random, "* FROM src", "id FROM src WHERE id > 0"));
    }
    sql.add(
        "CREATE STREAM %s ON %s %s %s"
            .formatted(
                stream,
                source,
                pick(random, "", "APPEND_ONLY = TRUE"),
                pick(random, "", "COMMENT = 'x'")));
    if (random.nextBoolean()) {
      String argument = pick(random, "", "n INT DEFAULT 1");
      sql.add(
          "CREATE PROCEDURE p(%s) RETURNS INT AS BEGIN %s; RETURN 1; END"
              .formatted(argument, copy));
      copy = "CALL p()";
    }
    sql.addAll(tasks(random, copy));
    Collections.shuffle(sql, random);
    return String.join(";\n", sql) + ";";
  }

  /** One or more graphs, of any shape, over some of the same few names. */
  private static List<String> tasks(Random random, String work) {
    List<String> names = new ArrayList<>(List.of("t1", "t2", "t3", "t4", "t5", "t6"));
    Collections.shuffle(names, random);
    int count = 1 + random.nextInt(names.size());
    int worker = random.nextInt(count);
    List<String> tasks = new ArrayList<>();
    List<String> graph = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String start;
      if (graph.isEmpty() || random.nextInt(5) == 0) {
        graph.clear();
        graph.add(names.get(i));
        start =
            pick(
                random,
                "SCHEDULE = '2 MINUTE'",
                "SCHEDULE = '3 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 1");
      } else if (random.nextInt(3) == 0) {
        start = "FINALIZE = " + graph.getFirst();
        graph.clear();
      } else {
        String[] parents = graph.toArray(String[]::new);
        start =
            Stream.of(pick(random, parents), pick(random, parents))
                .distinct()
                .collect(joining(", ", "AFTER ", ""));
        graph.add(names.get(i));
      }
      tasks.add(
          "CREATE TASK %s WAREHOUSE = compute_wh %s AS %s"
              .formatted(
                  names.get(i),
                  start,
                  i == worker ? work : pick(random, "SELECT 1", "BEGIN SELECT 2; END")));
    }
    return tasks;
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
