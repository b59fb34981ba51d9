package dev.freshet.cli;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.cli.option.ConnectionOption;
import dev.freshet.cli.option.DesignNames;
import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.TextTable;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.history.AccountHistory;
import dev.freshet.remote.history.RealHistory;
import dev.freshet.remote.history.Reproduction;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunStore;
import dev.freshet.store.Timeline;
import dev.freshet.tuning.Calibration;
import dev.freshet.tuning.RealRuns;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "history",
    description = "Store the real history of the design's tasks as a run, for the timeline.")
final class HistoryCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "A CSV file that was exported from TASK_HISTORY.")
  private @Nullable Path file;

  @Option(names = "--connection", paramLabel = "NAME", description = ConnectionOption.DESCRIPTION)
  private @Nullable String connection;

  @Option(
      names = "--days",
      paramLabel = "N",
      description = "How far back to ask the account (default: 7).")
  private int days = AccountHistory.MOST_DAYS;

  @Option(
      names = "--reproduce",
      paramLabel = "TASK",
      description = "Also write a scenario in which this task fails as it last did.")
  private @Nullable String reproduce;

  @Option(
      names = "--calibrate",
      description = "Also fit the durations in freshet.yaml to the history.")
  private boolean calibrate;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Design design = workspace.design();
    DeployableDesign.requireClear(design);
    RealHistory history = read(design);
    RunStore store = RunStore.in(workspace.folder);
    Timeline timeline = store.timeline(history.storeIn(store));
    history.notes().forEach(console()::say);
    if (format.isJson()) {
      json(timeline).printLine(console().out());
    } else {
      print(timeline);
    }
    try {
      if (calibrate) {
        calibrate(design, timeline);
      }
    } catch (DeploymentException refusal) {
      return DeploymentErrorPrinter.report(refusal, console(), false);
    }
    if (reproduce != null) {
      reproduce(design, timeline, reproduce);
    }
    return ExitStatus.OK;
  }

  private RealHistory read(Design design) {
    if (file != null && connection == null) {
      return new RealHistory(
          design, UserTable.read(file, RealHistory.ANCHOR), String.valueOf(file.getFileName()));
    } else if (file != null || connection == null) {
      throw new InputException("Name either a file or a --connection.");
    }
    try (AccountSession account = main().connector().open(connection)) {
      return new RealHistory(
          design, AccountHistory.read(account, design, days), "the connection " + connection);
    }
  }

  private void calibrate(Design design, Timeline timeline) {
    var simulation =
        new Simulation(design, ScenarioFile.of(design, design.snapshot().usualScenario()));
    Calibration calibration =
        Calibration.of(design, simulation, RealRuns.of(timeline.history().taskRuns()));
    Workspace opened = Workspace.open(workspace.folder);
    opened.perform("calibrate", calibration.edits(opened.design()));
    opened.save();
    calibration.leftOut().forEach(console()::say);
    console()
        .say(
            "Fitted "
                + Words.count(calibration.fits().size(), "task")
                + ". The factors are in freshet.yaml.");
  }

  private void reproduce(Design design, Timeline timeline, String name) {
    TaskRun failure =
        design
            .find(ObjectKind.TASK, DesignNames.parse(name))
            .flatMap(task -> timeline.task(task.id().toString()))
            .flatMap(lane -> Reproduction.latestFailure(lane.attempts()))
            .orElseThrow(
                () -> new InputException("The history has no failure of a task " + name + "."));
    ScenarioFile scenario = Reproduction.of(design, timeline, failure);
    Workspace opened = Workspace.open(workspace.folder);
    Reproduction.addTo(opened, design, scenario);
    opened.save();
    console()
        .say("Try it: freshet simulate " + workspace.folder + " --scenario " + scenario.name());
  }

  private static long count(Timeline.TaskLane lane, Predicate<RunState> test) {
    return lane.attempts().stream().map(TaskRun::state).filter(test).count();
  }

  private static String lastError(Timeline.TaskLane lane) {
    return Reproduction.latestFailure(lane.attempts())
        .map(TaskRun::failure)
        .map(failure -> failure.message().replaceAll("\\s+", " "))
        .orElse("");
  }

  private void print(Timeline timeline) {
    var table =
        new TextTable("Task", "Succeeded", "Failed", "Skipped", "Last error").alignRight(1, 2, 3);
    timeline
        .tasks()
        .forEach(lane ->
            table.add(
                lane.name(),
                count(lane, RunState.SUCCEEDED::equals),
                count(lane, RunState::isError),
                count(lane, RunState.SKIPPED::equals),
                lastError(lane)));
    table.print(console().out(), "");
    console()
        .out()
        .println(
            "\nStored as run "
                + timeline.run().number()
                + ", marked as real. The designer shows it on the timeline.");
  }

  private static JsonObject json(Timeline timeline) {
    var tasks = new JsonObject();
    timeline
        .tasks()
        .forEach(lane ->
            tasks.put(
                lane.name(),
                new JsonObject()
                    .put("succeeded", count(lane, RunState.SUCCEEDED::equals))
                    .put("failed", count(lane, RunState::isError))
                    .put("skipped", count(lane, RunState.SKIPPED::equals))
                    .put("last_error", lastError(lane))));
    return new JsonObject().put("run", timeline.run().number()).put("tasks", tasks);
  }
}
