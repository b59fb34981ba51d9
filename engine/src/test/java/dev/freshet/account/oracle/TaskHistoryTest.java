package dev.freshet.account.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.history.RunState;
import dev.freshet.account.oracle.HistoryJudge.Run;
import dev.freshet.account.session.Interruption;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskHistoryTest {
  private static final HistoryJudge PAIR =
      new HistoryJudge(Map.of("T1", List.of("T0")), "NO_OVERLAP", 1);
  private static final List<Run> SOUND =
      List.of(
          new Run("T0", "a", 1, "SUCCEEDED", 0, 10),
          new Run("T1", "a", 1, "FAILED", 10, 20),
          new Run("T1", "a", 2, "SUCCEEDED", 21, 30));

  @Property(tries = 40, seed = "20260105")
  void randomGraphsWithRandomFaultsKeepTheRules(@ForAll long seed) {
    var random = new Random(seed);
    var judge =
        new HistoryJudge(
            randomGraph(random),
            List.of("NO_OVERLAP", "ALLOW_CHILD_OVERLAP", "ALLOW_ALL_OVERLAP")
                .get(random.nextInt(3)),
            random.nextInt(3));
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(script(judge, random));
      account.interfere(_ -> fault(random));
      session.execute(
          "CALL SYSTEM$WAIT(30, 'MINUTES'); ALTER TASK t0 SUSPEND; CALL SYSTEM$WAIT(3, 'HOURS')");

      List<Run> history = history(session);
      assertThat(history).hasSizeGreaterThan(5);
      assertThat(judge.violations(history)).isEmpty();
    }
  }

  @Test
  void theJudgeAcceptsASoundHistory() {
    assertThat(PAIR.violations(SOUND)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "T1,   b, 1, SUCCEEDED, 40, 50, child before its parent",
    "T0,   b, 1, SUCCEEDED, 40, 50, was due but never ran",
    "T0,   b, 1, SKIPPED,   25, 25, forbidden overlap",
    "T1,   a, 3, FAILED,    31, 40, retries beyond their limit",
    "T0,   b, 1, FAILED,    40, 50, a retry was left unused",
    "T0,   a, 2, SUCCEEDED, 21, 22, repeated after it succeeded",
    "LAST, a, 2, SUCCEEDED, 25, 26, finalizer before the rest"
  })
  void theJudgeRejectsABrokenHistory(
      String task, String group, int attempt, String state, long start, long end, String verdict) {
    List<Run> broken =
        Stream.concat(SOUND.stream(), Stream.of(new Run(task, group, attempt, state, start, end)))
            .toList();
    assertThat(PAIR.violations(broken)).anyMatch(violation -> violation.contains(verdict));
  }

  private static Map<String, List<String>> randomGraph(Random random) {
    Map<String, List<String>> parents = new LinkedHashMap<>();
    for (int task = 1, size = 2 + random.nextInt(7); task < size; task++) {
      parents.put(
          "T" + task,
          random
              .ints(1 + random.nextInt(3), 0, task)
              .distinct()
              .mapToObj(parent -> "T" + parent)
              .toList());
    }
    return parents;
  }

  private static String script(HistoryJudge graph, Random random) {
    var script =
        new StringBuilder(
            """
            CREATE TABLE counter (n INT) AS SELECT 0;
            CREATE PROCEDURE work() RETURNS INT AS
              BEGIN BEGIN TRANSACTION; UPDATE counter SET n = n + 1; CALL SYSTEM$WAIT(UNIFORM(0, 3, RANDOM())); COMMIT; CALL SYSTEM$WAIT(UNIFORM(0, 40, RANDOM())); END;
            CREATE TASK t0 WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' SUSPEND_TASK_AFTER_NUM_FAILURES = 0 USER_TASK_TIMEOUT_MS = 38000
              OVERLAP_POLICY = %s TASK_AUTO_RETRY_ATTEMPTS = %s AS CALL work();
            CREATE TASK last WAREHOUSE = compute_wh FINALIZE = t0 AS CALL work();
            """
                .formatted(graph.overlapPolicy(), graph.retries()));
    graph
        .parents()
        .forEach((task, parents) ->
            script.append(
                "CREATE TASK %s WAREHOUSE = compute_wh AFTER %s WHEN %s AS CALL work();\n"
                    .formatted(task, String.join(", ", parents), random.nextInt(8) > 0)));
    return script + "SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('t0')";
  }

  private static FaultInjector.Attempt fault(Random random) {
    int choice = random.nextInt(12);
    return new FaultInjector.Attempt() {
      @Override
      public void beforeChange(int number, Statement statement) {
        if (choice < 2) {
          SqlException error = ErrorCode.EXECUTION.error("injected");
          throw choice == 0 ? error : new Interruption(RunState.FAILED, error);
        }
      }
    };
  }

  private static List<Run> history(Session session) {
    return session
        .execute(
            """
            SELECT name, graph_run_group_id, attempt_number, state,
                   DATE_PART(epoch_millisecond, scheduled_time), DATE_PART(epoch_millisecond, completed_time)
            FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(RESULT_LIMIT => 10000))\
            """)
        .rows()
        .stream()
        .map(row ->
            new Run(
                (String) row[0],
                (String) row[1],
                ((Long) row[2]).intValue(),
                (String) row[3],
                (Long) row[4],
                (Long) row[5]))
        .toList();
  }
}
