package dev.freshet.account.task;

import com.google.common.collect.Comparators;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.clock.schedule.Schedule;
import java.util.HashMap;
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
    Experience known = experiences.get(task.object.id());
    if (known == null || known.successes() < SUCCESSES_BEFORE_RESIZING) {
      WarehouseSize initial =
          WarehouseSize.valueOf(task.parameter(Setting.USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE));
      return Comparators.min(Comparators.max(initial, least), most);
    }
    long target = targetMillis(task, graph);
    for (WarehouseSize size : WarehouseSize.values()) {
      if (size.compareTo(least) >= 0 && known.workMillis() / size.creditsPerHour() <= target) {
        return Comparators.min(size, most);
      }
    }
    return most;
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
