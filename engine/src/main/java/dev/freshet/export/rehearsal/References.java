package dev.freshet.export.rehearsal;

import dev.freshet.account.history.Journal;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.ScenarioKey;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.Replays;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a script's run is held against.
 *
 * @param fresh that of the wanted design, if the release is a migration and a scenario suits it
 * @param comparison that of the fresh run if there is one, and else that of the calm run
 * @param survey when the calm run's streams had rows
 */
record References(
    ReferenceRun calm, @Nullable ReferenceRun fresh, Comparison comparison, RunWatcher survey) {
  /**
   * The live scenario's SQL may name what the wanted design has dropped or renamed. Then its own
   * serves.
   */
  static @Nullable ReferenceRun freshRun(
      Release release, ReferenceRun calm, Replays replays, FeedRecording recording) {
    Design wanted = release.wanted();
    ScenarioFile file = calm.file();
    List<ScenarioFile> candidates =
        new ArrayList<>(List.of(new FeedRenames(release).applyTo(file)));
    recording.setHandedOver(true);
    ownScenario(wanted, file.name())
        .filter(own ->
            own.scenario().duration().equals(file.scenario().duration())
                && own.scenario().start().equals(file.scenario().start()))
        .ifPresent(own ->
            candidates.add(
                ScenarioKey.of("settle").write(own, ScenarioKey.of("settle").read(file))));
    for (ScenarioFile candidate : candidates) {
      try {
        ReferenceRun run = ReferenceRun.of(wanted, candidate, replays, recording, Journal.NONE);
        if (run.report().events(RunEvent.Kind.PROBLEM).size()
            <= calm.report().events(RunEvent.Kind.PROBLEM).size()) {
          return run;
        }
      } catch (InputException _) {
        // It names something that the design lacks, so the next is tried.
      } catch (DeploymentException refusal) {
        if (!refusal.diagnostic().span().source().name().equals(candidate.path())) {
          throw refusal;
        }
      }
    }
    return null;
  }

  static Optional<ScenarioFile> ownScenario(Design design, String name) {
    return design.snapshot().scenarioNames().contains(name)
            || (design.snapshot().scenarioNames().isEmpty() && name.equals(Scenario.DEFAULT_NAME))
        ? Optional.of(ScenarioFile.of(design, name))
        : Optional.empty();
  }
}
