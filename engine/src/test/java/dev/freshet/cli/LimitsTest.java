package dev.freshet.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.diagnostic.Source;
import dev.freshet.store.RunStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Both sides of each limit in the manual, in a program that has 256 MB. */
@Tag("slow")
class LimitsTest {
  private static final String TABLE =
      "CREATE TABLE t AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => %d));\n";

  /** A script that works at one size, and is refused in some words at another. */
  private record Limit(IntFunction<String> script, int within, int beyond, String words) {}

  private static final List<Limit> LIMITS =
      List.of(
          new Limit(
              n -> "SELECT 1; --" + "-".repeat(n - 12),
              32 << 20,
              (32 << 20) + 1,
              "is larger than 32 MB"),
          new Limit(
              n -> "SELECT " + "(".repeat(n) + "1" + ")".repeat(n),
              95,
              101,
              "nested more than 100 levels"),
          new Limit(
              n -> "SELECT n" + " + n".repeat(n) + " FROM (SELECT 1 AS n)",
              990,
              1001,
              "more than 1000 operators"),
          new Limit(
              n -> "SELECT PARSE_JSON('" + "[".repeat(n) + "]".repeat(n) + "')",
              500,
              501,
              "nested more than 500 levels"),
          new Limit(n -> loop(n, "v := [v]"), 500, 501, "JSON nested more than 500"),
          new Limit(n -> loop(n, "v := [v, v]"), 21, 22, "value of more than 8 million parts"),
          new Limit(n -> loop(n, "NULL"), 5_000_000, 5_000_001, "more than 5 million loop rounds"),
          new Limit(
              n ->
                  "CREATE PROCEDURE p(n INT) RETURNS INT AS BEGIN IF (n > 1) THEN CALL p(:n - 1); END IF; END; CALL p(%d)"
                      .formatted(n),
              99,
              101,
              "calls nested more than 100 deep"),
          new Limit(
              n ->
                  "SET again = 'EXECUTE IMMEDIATE $again'; "
                      + (n == 0 ? "SELECT 1" : "EXECUTE IMMEDIATE $again"),
              0,
              1,
              "run each other more than 500 deep"),
          new Limit(
              n ->
                  "WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM r WHERE n < %d) SELECT MAX(n) FROM r"
                      .formatted(n),
              99_999,
              100_002,
              "more than 100000 rounds"),
          new Limit(
              n ->
                  "CREATE VIEW v0 AS SELECT 1 AS n;"
                      + chain(n, "CREATE VIEW v%d AS SELECT * FROM v%d;")
                      + "SELECT * FROM v"
                      + n,
              39,
              40,
              "more than 40 views and functions"),
          new Limit(
              n -> "SELECT 1 AS a0" + chain(n, ", a%2$d * a%2$d AS a%1$d"),
              15,
              60,
              "statement of more than 2 million parts"),
          new Limit(
              n -> "SELECT REGEXP_LIKE('a', '(a{%1$d}){%1$d}')".formatted(n),
              100,
              1000,
              "more than 20000 characters"),
          new Limit(
              n -> "SELECT EDITDISTANCE(REPEAT('a', %1$d), REPEAT('b', %1$d))".formatted(n),
              5000,
              32_000,
              "more than a billion"),
          new Limit(
              n -> "SELECT MAX(SEQ4()) FROM TABLE(GENERATOR(ROWCOUNT => %d))".formatted(n),
              1_000_000,
              20_000_001,
              "more than 20 million rows"),
          new Limit(
              n -> TABLE.formatted(n) + "SELECT COUNT(*) FROM t a, t b",
              1000,
              100_000,
              ".sql:2:1: This statement needs more than"),
          new Limit(
              n ->
                  TABLE.formatted(n)
                      + "SELECT REPEAT(n::STRING, 200000) AS s FROM t ORDER BY s DESC LIMIT 0",
              10,
              100_000,
              ".sql:2:1: This statement needs more than"));

  @TempDir Path scratch;

  private static String loop(int rounds, String body) {
    return "DECLARE v VARIANT := 1; BEGIN FOR i IN 1 TO %d DO %s; END FOR; END"
        .formatted(rounds, body);
  }

  private static String chain(int links, String link) {
    return IntStream.rangeClosed(1, links)
        .mapToObj(i -> link.formatted(i, i - 1))
        .collect(joining());
  }

  /** Runs each file that it is given, and prints a line with the status and any message. */
  static final class Runner {
    public static void main(String[] files) {
      for (String file : files) {
        Outcome outcome = Outcome.of(file.endsWith(".sql") ? "sql" : "simulate", file);
        System.out.println(outcome.status() + " " + outcome.err().replace('\n', ' '));
      }
    }
  }

  private List<String> runCapped(List<Path> files) throws Exception {
    try (var program =
        Program.startUnder(
            List.of("env", "_JAVA_OPTIONS=-Xmx256m -Xss32m"),
            scratch,
            Runner.class,
            files.toArray())) {
      return program.finish().out().lines().filter(line -> !line.startsWith("Picked up")).toList();
    }
  }

  @TestFactory
  Stream<DynamicTest> aScriptWithinALimitRunsAndOneBeyondItIsRefused() throws Exception {
    List<Path> files = new ArrayList<>();
    for (Limit limit : LIMITS) {
      for (int size : List.of(limit.within(), limit.beyond())) {
        files.add(
            Files.writeString(scratch.resolve(files.size() + ".sql"), limit.script().apply(size)));
      }
    }
    List<String> answers = runCapped(files);

    assertThat(answers).hasSameSizeAs(files);
    return IntStream.range(0, LIMITS.size())
        .mapToObj(i ->
            dynamicTest(
                LIMITS.get(i).words(),
                () -> {
                  assertThat(answers.get(2 * i)).startsWith("0");
                  assertThat(answers.get(2 * i + 1))
                      .matches("[12] .*")
                      .contains(LIMITS.get(i).words());
                }));
  }

  private Path selfFeeding(String name, String scenario) {
    Path folder = scratch.resolve(name);
    Workspace.create(
        folder,
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "format: 1",
                Snapshot.MAIN_FILE,
                """
                CREATE TABLE t (note STRING);
                CREATE STREAM s ON TABLE t;
                CREATE TASK echo WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('s') AS
                INSERT INTO t SELECT note FROM s UNION ALL SELECT note FROM s;
                """,
                "scenarios/default.yaml",
                scenario)));
    return folder;
  }

  @Test
  void aRunThatOutgrowsTheMemoryNamesItsStatement() throws Exception {
    String seed = "\nsettle: 1s\nsetup: INSERT INTO t VALUES (REPEAT('x', 500))";
    Path runaway = selfFeeding("runaway", "duration: 1d" + seed);

    List<String> answers = runCapped(List.of(selfFeeding("short", "duration: 3m" + seed), runaway));

    assertThat(answers.getFirst()).startsWith("0");
    assertThat(answers.getLast())
        .startsWith("2 pipeline/main.sql:4:1: This statement needs more than");
    assertThat(RunStore.in(runaway).list()).isEmpty();
  }

  @Test
  void yamlMayNestFiftyDeep() {
    IntFunction<Source> nested =
        depth -> new Source("a.yaml", "[".repeat(depth) + "]".repeat(depth));

    assertThat(YamlNode.parse(nested.apply(50)).items()).hasSize(1);
    assertThatThrownBy(() -> YamlNode.parse(nested.apply(51))).hasMessageContaining("a.yaml:1:51");
  }

  @Test
  void aCancelledStatementIsNamed() {
    try (Account account = Account.create();
        Session session = account.connect()) {
      session.execute(TABLE.formatted(100_000));
      account.clock().stop();

      assertThatThrownBy(() -> session.execute("SELECT * FROM t a, t b WHERE a.n + b.n < 0"))
          .isInstanceOf(CancelledStatement.class)
          .hasMessageEndingWith(":1:1: SELECT * FROM t a, t b WHERE a.n + b.n < 0");
    }
  }
}
