package dev.freshet.importing;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.importing.fold.TestRows;
import dev.freshet.importing.script.Remark;
import dev.freshet.scenario.DefaultScenario;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.sql.tree.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/** The scenario of a new import: the scripts' own test rows, then feeds for every source. */
final class FirstScenario {
  private static final int MOST_STEPS = 15;

  private final Design design;
  private final List<DesignAnalysis.Setup> taken = new ArrayList<>();
  private final StringBuilder setup = new StringBuilder();
  private final List<String> steps = new ArrayList<>();

  FirstScenario(Design design) {
    this.design = design;
  }

  /** Takes SQL that starts again what the design leaves stopped. */
  void restart(String sql) {
    setup.append(sql);
  }

  /** Takes the actions that work on the design as it is now, and notes the others. */
  void take(List<TestRows.Action> actions, TrialImport trial, List<Remark> notes) {
    for (TestRows.Action action : actions) {
      String script = action.script(design.settings().scope());
      if (action.origin().statement() instanceof Command.ExecuteTask
          || action.origin().statement() instanceof Command.RetryTask) {
        continue;
      }
      Optional<SqlException> error = action.early() ? trial.setUp(script) : trial.step(script);
      if (error.isPresent()) {
        notes.add(
            action
                .origin()
                .remark(
                    "This statement is left out of the scenario. "
                        + error.get().getMessage().replace('\n', ' ')));
        continue;
      }
      taken.add(action.asSetup());
      if (action.early()) {
        setup.append(script);
      } else {
        steps.add(steps.size() < MOST_STEPS ? script : steps.removeLast() + script);
      }
    }
  }

  /** The feeds wait for the steps, so that they count their keys on from the test rows. */
  ScenarioFile write(String name, List<ObjectId> resumed) {
    Duration wait = Duration.ofMinutes(steps.isEmpty() ? 0 : steps.size() + 1);
    ScenarioFile file =
        DefaultScenario.afterScripts(DesignAnalysis.after(taken, design), name, wait);
    var own = new StringBuilder(steps.isEmpty() ? "" : "steps:\n");
    for (int i = 0; i < steps.size(); i++) {
      own.append(DefaultScenario.step(Duration.ofMinutes(i + 1L), steps.get(i)));
    }
    String text = file.text();
    if (!steps.isEmpty()) {
      text =
          file.scenario().steps().isEmpty()
              ? text + own
              : text.replaceFirst("(?m)^steps:\n", Matcher.quoteReplacement(own.toString()));
    }
    if (!resumed.isEmpty()) {
      text +=
          "resume: # The scripts leave these suspended.\n"
              + resumed.stream()
                  .map(id -> "  - " + YamlEdits.scalar(design.shortName(id)) + "\n")
                  .collect(joining());
    }
    return ScenarioFile.read(
        new Source(
            file.path(),
            setup.isEmpty()
                ? text
                : text + "setup: " + DefaultScenario.block(setup.toString(), 2)));
  }
}
