package dev.freshet.cli;

import dev.freshet.cli.option.ConnectionOption;
import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.ExportOptions;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.VerdictPrinter;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportRefusal;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.deploy.AccountDeployment;
import dev.freshet.remote.deploy.DeploymentPlan;
import dev.freshet.remote.deploy.RemoteScript;
import dev.freshet.remote.deploy.UnfinishedScript;
import dev.freshet.verdict.Outcome;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "deploy",
    description =
        "Rehearse the migration from your account to the design, show it, ask, and run it.")
final class DeployCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();
  @Mixin private ConnectionOption connection = new ConnectionOption();

  @Option(names = "--yes", description = "Run it without asking.")
  private boolean yes;

  @Option(names = "--allow-loss", description = "Also make the changes that lose rows or offsets.")
  private boolean allowLoss;

  @Option(names = "--prune", description = ExportOptions.PRUNE)
  private boolean prune;

  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description = "The scenario to rehearse in (default: default).")
  private @Nullable String scenario;

  @Option(names = "--resume", description = "Run the rest of a deployment that stopped halfway.")
  private boolean resume;

  @Override
  public Integer call() {
    Design design = workspace.design();
    if (!design.blockers().isEmpty()) {
      design.blockers().forEach(blocker -> console().say(blocker.render()));
      return ExitStatus.PIPELINE_AT_FAULT;
    }
    UnfinishedScript unfinished = UnfinishedScript.of(workspace.folder, connection.name);
    String rest = resume ? unfinished.read() : null;
    if (rest == null) {
      unfinished.requireNone();
    }
    try (AccountSession account = main().connector().open(connection.name)) {
      if (rest == null) {
        return deploy(design, account, unfinished);
      }
      var deployment = new AccountDeployment(main().connector(), account, unfinished, rest);
      return agrees(rest, account.identity())
          ? watch(deployment, () -> deployment.resume(design, this::show))
          : declined();
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    } catch (ExportRefusal refusal) {
      refusal.reasons().forEach(reason -> console().say(reason.render()));
      return declined();
    }
  }

  private int deploy(Design design, AccountSession account, UnfinishedScript unfinished) {
    DeploymentPlan plan =
        DeploymentPlan.of(account, design, new DeploymentPlan.Choices(allowLoss, prune, scenario));

    ExportJob.Outcome outcome =
        Progress.watch("Rehearsing", plan::progress, plan::cancel, console(), plan::rehearse);
    Stream.concat(plan.notes().stream(), outcome.export().warnings().stream())
        .forEach(warning -> console().say("warning: " + warning));
    if (outcome.rehearsal() == null && outcome.verdict().outcome() == Outcome.FAILED) {
      new VerdictPrinter(outcome.verdict()).printResult(console().err());
      return declined();
    } else if (outcome.export().withheld()) {
      ExportCommand.explainRefusal(outcome.rehearsal(), "deployed", console());
      return ExitStatus.PIPELINE_AT_FAULT;
    }
    var deployment =
        new AccountDeployment(main().connector(), account, unfinished, outcome.export().text());
    if (RemoteScript.isEmpty(outcome.export().text())) {
      AccountDeployment.Report report = plan.withNothingToRun();
      report.sentences().forEach(console().out()::println);
      return ExitStatus.of(report.outcome());
    }
    plan.dropped()
        .forEach(object ->
            console()
                .say(
                    "The design does not have the "
                        + object.describe()
                        + ". To make it again, you would need:\n"
                        + LikelyCredentials.hide(object.sql()).indent(2)));
    if (!agrees(outcome.export().text(), plan.before().identity())) {
      return declined();
    }
    return watch(deployment, () -> deployment.run(plan, this::show));
  }

  private boolean agrees(String script, AccountSession.Identity identity) {
    console().out().println(LikelyCredentials.hide(script));
    console().say("This is for " + identity + ".");
    return yes || console().confirms("Run it there?");
  }

  private int declined() {
    console().say("Nothing was deployed.");
    return ExitStatus.PIPELINE_AT_FAULT;
  }

  private int watch(AccountDeployment deployment, Supplier<AccountDeployment.Report> work) {
    // The report is printed inside, since after Ctrl+C Java halts as soon as the work has ended.
    return Progress.untilInterrupted(
        deployment.script()::cancel,
        () -> {
          AccountDeployment.Report report = work.get();
          report.sentences().forEach(console()::say);
          return ExitStatus.of(report.outcome());
        });
  }

  private void show(int number, int of, String summary) {
    console().say("[" + number + "/" + of + "] " + summary);
  }
}
