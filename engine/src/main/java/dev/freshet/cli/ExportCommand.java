package dev.freshet.cli;

import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.ExportOptions;
import dev.freshet.cli.output.Console;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.RehearsalSummary;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.ExportDestination;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRefusal;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.output.Export;
import dev.freshet.export.rehearsal.RehearsalReport;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write a workspace's design in another form.")
final class ExportCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();

  @Option(
      names = "--as",
      required = true,
      paramLabel = "KIND",
      completionCandidates = Kinds.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  private ExportKind kind = ExportKind.SQL;

  @Mixin private ExportOptions options = new ExportOptions();

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description =
          "The file, or for schemachange and dcm the folder, to write (default: standard output).")
  private @Nullable Path out;

  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description =
          "The scenario of the live design to rehearse a migration in (default: default).")
  private @Nullable String scenario;

  /** The kinds as people type them. */
  static final class Kinds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(ExportKind.values()).map(ExportKind::id).iterator();
    }
  }

  @Override
  public Integer call() {
    Design design = workspace.design();
    if (!design.blockers().isEmpty()) {
      design.blockers().forEach(blocker -> console().say(blocker.render()));
      return ExitStatus.PIPELINE_AT_FAULT;
    }
    ExportJob.Outcome outcome;
    try {
      ExportRequest request = options.request(workspace, design, main()::connector, console());
      if (out != null && kind.form() == ExportKind.Form.PROJECT) {
        request = request.into(new ExportDestination(workspace.folder, out));
      }
      var job = new ExportJob(kind, request, scenario);
      outcome =
          request.from() == null
              ? job.run()
              : Progress.watch("Rehearsing", job::progress, job::cancel, console(), job::run);
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    } catch (ExportRefusal refusal) {
      refusal.reasons().forEach(reason -> console().say(reason.render()));
      console().say("Nothing was written.");
      return ExitStatus.PIPELINE_AT_FAULT;
    }
    Export export = outcome.export();
    export.warnings().forEach(warning -> console().say("warning: " + warning));
    if (export.withheld()) {
      explainRefusal(outcome.rehearsal(), "written", console());
      return ExitStatus.PIPELINE_AT_FAULT;
    }
    write(export);
    outcome.verdict().reasons().forEach(reason -> console().say("not rehearsed: " + reason.text()));
    return ExitStatus.of(outcome.verdict());
  }

  static void explainRefusal(@Nullable RehearsalReport rehearsal, String undone, Console console) {
    if (rehearsal == null) {
      console.say(
          "Nothing was "
              + undone
              + ", since the new design needs a change that loses data. If you mean that, add"
              + " --allow-loss.");
    } else {
      new RehearsalSummary(rehearsal).print(console.err());
      console.say("Nothing was " + undone + ", since the migration did harm in its rehearsal.");
    }
  }

  private void write(Export export) {
    if (out != null) {
      new ExportDestination(workspace.folder, out).save(export);
      return;
    }
    console().out().print(export.text());
    if (console().out().checkError()) {
      throw new InputException("The export could not be written whole to standard output.");
    }
  }
}
