package dev.freshet.cli;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.option.JunitOption;
import dev.freshet.cli.option.ScenarioOptions;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JunitReport;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.ProjectNotes;
import dev.freshet.cli.output.RunSummary;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "simulate", description = "Run a scenario, store the run, and print a summary.")
final class SimulateCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of all random values (default: the scenario's).")
  private @Nullable Long seed;

  @Mixin private JunitOption junit = new JunitOption();

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Design design = workspace.design();
    junit.check(workspace.folder);
    ScenarioFile file = ScenarioFile.of(design, scenario.name);
    var simulation =
        new Simulation(
            design, file, requireNonNullElse(seed, file.scenario().seed()), scenario.lenient);
    Simulation.Stored stored;
    try {
      stored =
          Progress.watch(
              simulation, console(), () -> simulation.runInto(RunStore.in(workspace.folder)));
    } catch (DeploymentException refusal) {
      return DeploymentErrorPrinter.report(refusal, console(), format.isJson(), junit, file.name());
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
    if (design.project().isPresent()) {
      ProjectNotes.of(design).forEach(console()::say);
    } else if (!design.snapshot().texts().containsKey(file.path())) {
      AtomicFiles.write(
          workspace.folder.resolve(file.path()), file.text().getBytes(StandardCharsets.UTF_8));
      console().say("The workspace had no scenario, so " + file.path() + " was written.");
    }
    stored.pruningNote().ifPresent(console()::say);
    new RunSummary(stored, console()).print(format.isJson());
    junit.write(
        () -> JunitReport.ofRun(file.name(), stored.run().verdict(), stored.report().checks()));
    return ExitStatus.of(stored.run().verdict());
  }
}
