package dev.freshet.scenario.generate;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.design.Deployment;
import dev.freshet.diagnostic.SqlException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a design's schedules mean for the length of a run. */
public final class Schedules {
  private static final Duration SHORTEST_SETTLE = Duration.ofMinutes(3);
  public static final int PERIODS_TO_SETTLE = 3;

  private final List<String> schedules;
  private final long start;

  /** A cron's longest gap is found by going through its times, and many tasks share a cron. */
  private final Map<String, Optional<Duration>> gaps = new HashMap<>();

  public Schedules(Deployment deployment, Instant start) {
    this.schedules =
        deployment.resumes().stream()
            .flatMap(object -> object.property(Setting.SCHEDULE).stream())
            .distinct()
            .toList();
    this.start = start.toEpochMilli();
  }

  /**
   * A schedule that cannot be parsed is skipped here. The deployment reports it, with its place.
   */
  private static Stream<Schedule> parse(String text) {
    try {
      return Stream.of(Schedule.parse(text));
    } catch (SqlException _) {
      return Stream.empty();
    }
  }

  public Duration defaultSettle() {
    long slowest =
        schedules.stream()
            .flatMap(schedule -> longestGap(schedule).stream())
            .mapToLong(Duration::toMillis)
            .max()
            .orElse(0);
    return Duration.ofMillis(Math.max(SHORTEST_SETTLE.toMillis(), PERIODS_TO_SETTLE * slowest));
  }

  /** Absent for a schedule that cannot be read, or never fires. */
  public Optional<Duration> longestGap(String schedule) {
    return gaps.computeIfAbsent(
        schedule,
        _ ->
            parse(schedule)
                .map(each -> each.longestGapMillis(start))
                .filter(gap -> gap != Long.MAX_VALUE)
                .map(Duration::ofMillis)
                .findFirst());
  }

  /** How long it takes until each has fired once. */
  Duration untilAllHaveFired() {
    long last =
        schedules.stream()
            .flatMap(Schedules::parse)
            .mapToLong(schedule -> schedule.next(start, start))
            .filter(time -> time != Long.MAX_VALUE)
            .max()
            .orElse(start);
    return Duration.ofMillis(last - start);
  }
}
