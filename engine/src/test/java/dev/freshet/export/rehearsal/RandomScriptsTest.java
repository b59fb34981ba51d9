package dev.freshet.export.rehearsal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.verdict.Outcome;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scripts of random harmless changes to a running pipeline, with one harmful change or none. */
@Tag("slow")
class RandomScriptsTest {
  private static final String MIRROR =
      """
      MERGE INTO mirror t USING (SELECT * FROM for_mirror QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1) c \
      ON t.id = c.id WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE WHEN MATCHED THEN UPDATE SET amount = c.amount \
      WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT (id, amount) VALUES (c.id, c.amount)\
      """;
  private static final String HISTORY =
      """
      MERGE INTO history t USING for_history c ON t.id = c.id AND t.is_current AND c.METADATA$ACTION = 'DELETE' \
      WHEN MATCHED THEN UPDATE SET is_current = FALSE WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' \
      THEN INSERT (id, amount, is_current, since) VALUES (c.id, c.amount, TRUE, CURRENT_TIMESTAMP())\
      """;
  private static final String LEDGER =
      "INSERT INTO ledger (id, amount, region) SELECT c.id, c.amount, r.name FROM for_ledger c JOIN"
          + " regions r ON r.id = c.id % 2";
  private static final String TOTALS =
      "INSERT INTO totals (id, amount) SELECT id % 3, SUM(c.amount) FROM for_totals c GROUP BY 1";
  private static final Map<String, String> BODIES =
      Map.of("mirror", MIRROR, "history", HISTORY, "ledger", LEDGER, "totals", TOTALS);
  private static final List<String> TARGETS = List.of("mirror", "history", "ledger", "totals");
  private static final List<String> TABLES =
      List.of("orders", "mirror", "history", "ledger", "totals", "landed", "log", "regions");

  private static final Design DESIGN =
      Rehearsals.design(
          """
          CREATE TABLE orders (id INT, amount INT);
          CREATE TABLE regions AS SELECT $1 AS id, $2 AS name, 7 AS amount FROM VALUES (0, 'north'), (1, 'south');
          CREATE TABLE mirror (id INT, amount INT);
          CREATE TABLE history (id INT, amount INT, is_current BOOLEAN, since TIMESTAMP_LTZ);
          CREATE TABLE ledger (id INT, amount INT, region STRING);
          CREATE TABLE totals (id INT, amount INT);
          CREATE TABLE log (id INT, amount INT, at TIMESTAMP_LTZ);
          CREATE TABLE landed (id INT, amount INT);
          CREATE STAGE inbox;
          CREATE PIPE landing AUTO_INGEST = TRUE AS COPY INTO landed (id, amount) FROM @inbox;
          CREATE STREAM for_mirror ON TABLE orders;
          CREATE STREAM for_history ON TABLE orders;
          CREATE STREAM for_ledger ON TABLE orders APPEND_ONLY = TRUE;
          CREATE STREAM for_totals ON TABLE orders APPEND_ONLY = TRUE;
          CREATE DYNAMIC TABLE largest TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh AS SELECT region, SUM(amount) AS amount FROM ledger GROUP BY 1;
          CREATE TASK note AFTER keep_ledger AS INSERT INTO log (id, amount, at) VALUES (1, 1, CURRENT_TIMESTAMP());
          """
              + TARGETS.stream()
                  .map(name ->
                      "CREATE TASK keep_%s SCHEDULE = '2 MINUTE' AS %s;\n"
                          .formatted(name, BODIES.get(name)))
                  .collect(joining()),
          """
          duration: 12m
          feeds:
            - {into: orders, from: 10s, every: 30s, rows: 6, mix: {insert: 3, update: 2, delete: 1}, columns: {amount: "UNIFORM(1, 999, RANDOM())"}}
            - {into: inbox, every: 1m, rows: 2, key: id, columns: {amount: "UNIFORM(1, 999, RANDOM())"}, files: {format: csv}}
          """);

  private static <T> T pick(List<T> items, RandomGenerator random) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<String> paused(String target, String... statements) {
    return Stream.of(
            Stream.of("ALTER TASK keep_" + target + " SUSPEND"),
            Stream.of(statements),
            Stream.of("ALTER TASK keep_" + target + " RESUME"))
        .flatMap(each -> each)
        .toList();
  }

  private static String stream(String target) {
    return "CREATE OR REPLACE STREAM for_"
        + target
        + " ON TABLE orders %s APPEND_ONLY = "
        + List.of("ledger", "totals").contains(target);
  }

  private static List<String> harmless(int number, RandomGenerator random) {
    String table = pick(TABLES, random);
    String target = pick(TARGETS, random);
    return pick(
        List.of(
            List.of("COMMENT ON TABLE " + table + " IS 'kept'"),
            List.of("ALTER TABLE " + table + " ADD COLUMN extra_" + number + " STRING"),
            List.of("CREATE TABLE backup_" + number + " AS SELECT * FROM " + table),
            List.of(
                "CREATE TABLE clone_" + number + " CLONE " + table,
                "TRUNCATE TABLE clone_" + number),
            List.of("SELECT COUNT(*) FROM for_" + target),
            List.of("DESCRIBE TABLE " + table),
            List.of("BEGIN TRANSACTION", "DELETE FROM " + table, "ROLLBACK"),
            List.of(
                "CREATE OR REPLACE TABLE "
                    + target
                    + " CHANGE_TRACKING = TRUE AS SELECT * FROM "
                    + target),
            List.of(stream(target).formatted("AT (STREAM => 'for_" + target + "')")),
            List.of(
                "ALTER PIPE landing SET PIPE_EXECUTION_PAUSED = TRUE",
                "ALTER PIPE landing SET PIPE_EXECUTION_PAUSED = FALSE"),
            List.of(BODIES.get(target)),
            paused(target),
            paused(
                target,
                "ALTER TASK keep_"
                    + target
                    + " SET SCHEDULE = '"
                    + random.nextInt(1, 8)
                    + " MINUTE'"),
            paused(target, "ALTER TASK keep_" + target + " SET USER_TASK_TIMEOUT_MS = 600000")),
        random);
  }

  /** The seeds go through every kind of harm in turn. */
  private static List<String> harmful(int seed, RandomGenerator random) {
    String table = pick(TABLES, random);
    String target = pick(TARGETS, random);
    String modify = "ALTER TASK keep_" + target + " MODIFY ";
    List<List<String>> kinds =
        List.of(
            List.of("TRUNCATE TABLE " + table),
            List.of("DROP TABLE " + table),
            List.of("CREATE OR REPLACE TABLE " + table + " LIKE " + table),
            List.of("DELETE FROM " + table + " WHERE id % 2 = 1"),
            List.of("UPDATE " + table + " SET amount = amount + 1"),
            List.of("INSERT INTO " + table + " SELECT * FROM " + table),
            List.of("INSERT OVERWRITE INTO " + table + " SELECT * FROM " + table + " LIMIT 1"),
            List.of("ALTER TABLE " + table + " DROP COLUMN amount"),
            List.of("EXECUTE IMMEDIATE 'DELETE FROM ' || '" + table + "'"),
            List.of("CREATE TABLE empty LIKE " + table, "ALTER TABLE empty SWAP WITH " + table),
            List.of("CREATE TEMPORARY TABLE peek AS SELECT * FROM for_" + target),
            List.of(stream(target).formatted("")),
            List.of("DROP STREAM for_" + target),
            List.of("ALTER TASK keep_" + target + " SUSPEND"),
            List.of("ALTER PIPE landing SET PIPE_EXECUTION_PAUSED = TRUE"),
            List.of("DROP STAGE inbox"),
            List.of("ALTER DYNAMIC TABLE largest SUSPEND"),
            List.of("DELETE FROM history WHERE NOT is_current"),
            List.of("UPDATE history SET since = NULL"),
            paused(target, modify + "WHEN 1 = 0"),
            paused(target, modify + "AS " + BODIES.get(target).replace("c.amount", "c.amount * 2")),
            paused(target, modify + "AS " + BODIES.get(target).replace("c.amount", "c.amount / 0")),
            paused("ledger", "ALTER TASK note SUSPEND"));
    return kinds.get(seed % kinds.size());
  }

  private static List<String> harmlessScript(RandomGenerator random) {
    return IntStream.range(0, random.nextInt(1, 5))
        .mapToObj(number -> harmless(number, random))
        .flatMap(List::stream)
        .toList();
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("scripts", 23));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void harmlessChangesPass(int seed) {
    String script = String.join(";\n", harmlessScript(new SplittableRandom(seed)));

    assertThat(Rehearsals.of(DESIGN, script).verdict().reasons()).as(script).isEmpty();
  }

  /** The harm comes last, where nothing can undo it, and before a statement that does none. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aHarmfulChangeIsCaughtAndNamed(int seed) {
    var random = new SplittableRandom(seed);
    List<String> harm = harmful(seed, random);
    // A change that runs a task's own statement leaves its stream nothing to lose.
    List<String> before =
        harmlessScript(random).stream()
            .filter(statement -> !BODIES.containsValue(statement))
            .toList();
    String script =
        Stream.of(before, harm, List.of("CREATE TABLE release_notes (note STRING)"))
            .flatMap(List::stream)
            .collect(joining(";\n"));

    RehearsalReport report = Rehearsals.of(DESIGN, script);

    assertThat(report.verdict().outcome()).as(script).isEqualTo(Outcome.FAILED);
    assertThat(report.harms())
        .as(script)
        .noneMatch(found -> found.kind() == ScriptHarm.Kind.FAILED_STATEMENT);
    assertThat(report.harms())
        .as("%s%n%s", script, Rehearsals.reasons(report))
        .allMatch(found ->
            found.statement() != null
                && found.statement().line() > before.size()
                && found.statement().line() <= before.size() + harm.size());
  }
}
