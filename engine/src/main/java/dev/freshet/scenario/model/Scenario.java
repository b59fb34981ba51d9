package dev.freshet.scenario.model;

import dev.freshet.design.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a pipeline. Times count from {@code start}; names and SQL are as written.
 *
 * @param settle absent for the default, which depends on the design
 * @param setup SQL to run before the tasks are resumed
 * @param resume the tasks and alerts that run although the design leaves them suspended
 * @param ignore the tables that are left out when two runs are compared
 * @param mayFail the objects that are expected to fail
 */
public record Scenario(
    Instant start,
    Duration duration,
    @Nullable Duration settle,
    long seed,
    List<String> setup,
    List<Feed> feeds,
    List<Step> steps,
    List<Fault> faults,
    List<Check> checks,
    List<StandInSetting> standIns,
    List<String> resume,
    List<String> ignore,
    List<String> mayFail) {
  public static final int FORMAT = 1;
  public static final String DEFAULT_NAME = Snapshot.DEFAULT_SCENARIO;

  public Scenario with(Fault fault) {
    return new Scenario(
        start,
        duration,
        settle,
        seed,
        setup,
        feeds,
        steps,
        Stream.concat(faults.stream(), Stream.of(fault)).toList(),
        checks,
        standIns,
        resume,
        ignore,
        mayFail);
  }
}
