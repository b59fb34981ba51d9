package dev.freshet.cli;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.ExportOptions;
import dev.freshet.cli.option.JunitOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JunitReport;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.PullRequestComment;
import dev.freshet.cli.output.RehearsalSummary;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRefusal;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import dev.freshet.export.rehearsal.RehearsalReport;
import dev.freshet.export.rehearsal.Release;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rehearse",
    description = "Run a deployment in the middle of a scenario, and report what it harms.")
final class RehearseCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();

  @ArgGroup private Subject subject = new Subject();

  @Mixin private ExportOptions options = new ExportOptions();

  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description = "A scenario of the live design (default: default).")
  private String scenario = Scenario.DEFAULT_NAME;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "When to run it, as in 15m (default: near the middle, with rows pending).")
  private @Nullable String at;

  @Mixin private JunitOption junit = new JunitOption();

  @Option(
      names = "--format",
      paramLabel = "text|json|markdown",
      description =
          "How to print results (default: text). Markdown is a comment for a pull request.")
  private Format format = Format.TEXT;

  private enum Format {
    TEXT,
    JSON,
    MARKDOWN
  }

  private static final class Subject {
    @Option(
        names = "--as",
        paramLabel = "KIND",
        description = "The export to run (default: migration if a live design is given, else sql).")
    private @Nullable ExportKind kind;

    @Option(names = "--script", paramLabel = "FILE", description = "A script of your own to run.")
    private @Nullable Path script;

    Release of(ExportRequest request) {
      if (script != null) {
        return Releases.ofScript(
            request, new Source(script.toString(), TextFile.read(script).text()));
      }
      if (kind == null
          && request.from() != null
          && request.from().project().isPresent()
          && request.design().project().isPresent()) {
        return Releases.ofProject(request);
      }
      return Releases.ofExport(
          request,
          requireNonNullElse(kind, request.from() == null ? ExportKind.SQL : ExportKind.MIGRATION));
    }
  }

  @Override
  public Integer call() {
    Design design = workspace.design();
    junit.check(workspace.folder);
    Optional.ofNullable(subject.script).ifPresent(junit::checkApartFrom);
    Duration time =
        at == null
            ? null
            : Durations.parse(at)
                .orElseThrow(
                    () -> new InputException("--at " + at + " is not a time. " + Durations.HINT));
    RehearsalReport report;
    ExportRequest request;
    Release release;
    try {
      Simulation.requireDeployable(design);
      request = options.request(workspace, design, main()::connector, console());
      release = subject.of(request);
      var rehearsal = new ScriptRehearsal(release, scenario);
      report =
          Progress.watch(
              "Rehearsing",
              rehearsal::progress,
              rehearsal::cancel,
              console(),
              () -> rehearsal.run(time));
    } catch (DeploymentException refusal) {
      if (format == Format.MARKDOWN) {
        new PullRequestComment(
                console().out(), "the rehearsal", refusal.verdict(), "Nothing was run.")
            .reasons("Findings", refusal.verdict().reasons());
        junit.write(() -> JunitReport.ofRun(scenario, refusal.verdict(), List.of()));
        return ExitStatus.of(refusal.verdict());
      }
      return DeploymentErrorPrinter.report(
          refusal, console(), format == Format.JSON, junit, scenario);
    } catch (ExportRefusal refusal) {
      refusal.reasons().forEach(reason -> console().say(reason.render()));
      return ExitStatus.PIPELINE_AT_FAULT;
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
    var summary = new RehearsalSummary(report);
    switch (format) {
      case TEXT -> summary.print(console().out());
      case JSON -> summary.json().printLine(console().out());
      case MARKDOWN -> summary.markdown(console().out(), release, request.from());
    }
    junit.write(summary::junit);
    return ExitStatus.of(report.verdict());
  }
}
