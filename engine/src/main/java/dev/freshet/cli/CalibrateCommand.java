package dev.freshet.cli;

import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.option.ScenarioOptions;
import dev.freshet.cli.output.CostSummary;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.TextTable;
import dev.freshet.design.CostSettings;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.appraise.Figures;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.tuning.Calibration;
import dev.freshet.tuning.RealRuns;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "calibrate", description = "Fit the durations of tasks to a real TASK_HISTORY.")
final class CalibrateCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "A CSV file with the columns NAME, QUERY_START_TIME and COMPLETED_TIME.")
  private Path history = Path.of("");

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(names = "--dry-run", description = "Show the factors, and leave freshet.yaml as it is.")
  private boolean dryRun;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Design design = workspace.design();
    RealRuns real = RealRuns.read(history);
    ScenarioFile file = ScenarioFile.of(design, scenario.name);
    var simulation = new Simulation(design, file, file.scenario().seed(), scenario.lenient);
    Calibration calibration;
    try {
      calibration =
          Progress.watch(simulation, console(), () -> Calibration.of(design, simulation, real));
    } catch (DeploymentException refusal) {
      return DeploymentErrorPrinter.report(refusal, console(), format.isJson());
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
    boolean writes = !dryRun && !calibration.fits().isEmpty();
    if (writes) {
      Workspace opened = Workspace.open(workspace.folder);
      opened.perform("calibrate", calibration.edits(opened.design()));
      opened.save();
    }
    if (format.isJson()) {
      json(calibration).put("written", writes).printLine(console().out());
    } else {
      print(calibration);
      console().say(writes ? "The factors are in freshet.yaml." : "Nothing was written.");
    }
    return calibration.fits().isEmpty() ? ExitStatus.BAD_INPUT : ExitStatus.OK;
  }

  private static JsonObject json(Calibration calibration) {
    var tasks = new JsonObject();
    for (Calibration.Fit fit : calibration.fits()) {
      tasks.put(
          fit.task().toString(),
          new JsonObject()
              .put("runs", fit.runs())
              .put("real_seconds", CostSummary.seconds(fit.realMillis()))
              .put("simulated_seconds", CostSummary.seconds(fit.simulatedMillis()))
              .put("factor", CostSummary.rounded(fit.factor())));
    }
    return new JsonObject()
        .put("tasks", tasks)
        .put("left_out", calibration.leftOut())
        .put("rows_left_out", calibration.rowsLeftOut());
  }

  private void print(Calibration calibration) {
    var table =
        new TextTable("Task", "Real runs", "Median", "Simulated", "Factor").alignRight(1, 2, 3, 4);
    for (Calibration.Fit fit : calibration.fits()) {
      table.add(
          fit.task(),
          fit.runs(),
          Figures.time(fit.realMillis()),
          Figures.time(fit.simulatedMillis()),
          CostSettings.plain(fit.factor()));
    }
    if (!calibration.fits().isEmpty()) {
      table.print(console().out(), "");
    }
    calibration.leftOut().forEach(console().out()::println);
    calibration.rowsLeftOut().forEach(console().out()::println);
  }
}
