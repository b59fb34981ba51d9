package dev.freshet.account.task;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.clock.schedule.Schedule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses the size of each serverless run from the task's earlier ones. */
final class ServerlessSizes {
  private static final int SUCCESSES_BEFORE_RESIZING = 3;

  private final Map<Long, Experience> experiences = new HashMap<>();

  /**
   * How often a task has succeeded, and how long its latest run would take on the smallest size.
   */
  private record Experience(int successes, long workMillis) {}

  WarehouseSize sizeFor(GraphVersion.Node task, GraphAttempt graph) {
    WarehouseSize least =
        WarehouseSize.valueOf(task.parameter(Setting.SERVERLESS_TASK_MIN_STATEMENT_SIZE));
    WarehouseSize most =
        WarehouseSize.valueOf(task.parameter(Setting.SERVERLESS_TASK_MAX_STATEMENT_SIZE));
    List<WarehouseSize> allowed =
        Arrays.stream(WarehouseSize.values())
            .filter(size -> size.compareTo(least) >= 0 && size.compareTo(most) <= 0)
            .toList();
    Experience known = experiences.get(task.object.id());
    if (known == null || known.successes() < SUCCESSES_BEFORE_RESIZING) {
      WarehouseSize initial =
          WarehouseSize.valueOf(task.parameter(Setting.USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE));
      return allowed.stream().filter(size -> size.compareTo(initial) >= 0).findFirst().orElse(most);
    }
    long target = targetMillis(task, graph);
    return allowed.stream()
        .filter(size -> known.workMillis() / size.creditsPerHour() <= target)
        .findFirst()
        .orElse(most);
  }

  void succeeded(GraphVersion.Node task, WarehouseSize size, long millis) {
    experiences.merge(
        task.object.id(),
        new Experience(1, millis * size.creditsPerHour()),
        (earlier, latest) -> new Experience(earlier.successes() + 1, latest.workMillis()));
  }

  private static long targetMillis(GraphVersion.Node task, GraphAttempt graph) {
    String interval = task.properties.get("TARGET_COMPLETION_INTERVAL");
    if (interval != null) {
      return Schedule.durationMillis(interval);
    }
    return graph.nextScheduledAt() == null
        ? Long.MAX_VALUE
        : graph.nextScheduledAt() - graph.scheduledAt();
  }
}
