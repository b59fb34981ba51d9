package dev.freshet.tuning;

import dev.freshet.account.cost.CostModel;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.scenario.appraise.Figures;
import dev.freshet.store.Appraisal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cost and the lag of one choice of schedule and compute.
 *
 * @param tuning absent for the design as it is
 * @param appraisal absent if it could not run
 * @param lag to the slowest of the tables that the subject writes, if any change went there
 * @param troubles why it could not run, or the checks that failed and the backlog that grew
 * @param caveat says which work is missing from its figures, if any
 * @param changes all that it changes in the design, in sentences
 */
public record Alternative(
    String label,
    @Nullable Tuning tuning,
    @Nullable Appraisal appraisal,
    Appraisal.@Nullable Lag lag,
    List<String> troubles,
    @Nullable String caveat,
    List<String> changes) {

  /**
   * The assumptions behind these alternatives' figures, and anything that may make them look too
   * good.
   */
  public static String basis(List<Alternative> all, CostModel costs) {
    List<Integer> generations =
        all.stream()
            .flatMap(each -> Stream.ofNullable(each.appraisal))
            .flatMap(priced -> priced.generations().stream())
            .distinct()
            .sorted()
            .toList();
    return Figures.basis(costs, generations)
        + caveats(all)
        + (all.stream().anyMatch(Alternative::isInStep)
            ? "\n"
                + "A feed comes just as a schedule fires, which flatters its lag. Feed more often"
                + " to see steady traffic."
            : "");
  }

  /** A line for each caveat, which names its alternatives unless it is true of them all. */
  private static String caveats(List<Alternative> all) {
    Map<String, List<String>> labels = new LinkedHashMap<>();
    for (Alternative each : all) {
      if (each.caveat != null) {
        labels.computeIfAbsent(each.caveat, _ -> new ArrayList<>()).add(each.label);
      }
    }
    return labels.entrySet().stream()
        .map(group ->
            "\n"
                + group.getKey()
                + (group.getValue().size() == all.size()
                    ? ""
                    : " That holds for: " + String.join("; ", group.getValue()) + "."))
        .collect(Collectors.joining());
  }

  /**
   * Whether the feed arrives in step with the schedule. With steady traffic, the median change
   * would wait for half of the interval.
   */
  private boolean isInStep() {
    return lag != null
        && tuning != null
        && tuning.start() instanceof Tuning.Every(Duration interval)
        && lag.p50() < interval.toMillis() / 10;
  }

  /** What it would cost in a month. It is infinite if it cannot run. */
  public double money() {
    return appraisal == null ? Double.POSITIVE_INFINITY : appraisal.month().money();
  }

  /** The lag within which 95% of changes arrive. */
  public long lagMillis() {
    return lag == null ? Long.MAX_VALUE : lag.p95();
  }

  /**
   * Whether it has no troubles, and no other trouble-free alternative is at least as good in both
   * cost and lag and better in one.
   */
  public boolean isBestAmong(List<Alternative> all) {
    return troubles.isEmpty()
        && all.stream().noneMatch(other -> other.troubles.isEmpty() && other.beats(this));
  }

  /** A difference of less than a cent or a second is ignored. */
  private boolean beats(Alternative other) {
    int cost = Long.compare(Math.round(100 * money()), Math.round(100 * other.money()));
    int time = Long.compare(lagMillis() / 1000, other.lagMillis() / 1000);
    return cost <= 0 && time <= 0 && cost + time < 0;
  }
}
