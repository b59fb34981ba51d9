package dev.freshet.scenario.run;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a replay builds and runs of a design and its scenario.
 *
 * @param silent feeds that it does not need, but without which others would draw other values
 * @param settle that of the whole design, so that the replay ends when a full one does
 * @param judged those of the tables that a calm run compares which the faults of this part can
 *     reach
 * @param checked whether the scenario's checks read a table
 * @param stops when a trial may be compared with the calm run, to see if it need go on
 */
public record DesignPart(
    Deployment deployment,
    ScenarioFile file,
    Set<Feed> silent,
    Duration settle,
    Function<CalmRun, List<ObjectId>> judged,
    Predicate<ObjectId> checked,
    List<Long> stops) {

  /** All of a design, to the end. */
  public static DesignPart whole(Design design, ScenarioFile file) {
    Deployment deployment = file.appliedTo(design).deployment();
    return new DesignPart(
        deployment,
        file,
        Set.of(),
        Simulation.settleOf(deployment, file.scenario()),
        CalmRun::compared,
        _ -> true,
        List.of());
  }

  /** The same objects under another scenario, to its end. */
  public DesignPart under(ScenarioFile other) {
    return new DesignPart(deployment, other, silent, settle, judged, checked, List.of());
  }

  public DesignPart settling(Duration other) {
    return new DesignPart(deployment, file, silent, other, judged, checked, List.of());
  }

  /** The same with one more fault. */
  DesignPart with(Fault fault) {
    return new DesignPart(
        deployment, file.withUnwritten(fault), silent, settle, judged, checked, stops);
  }
}
