package dev.freshet.cli;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.CostSummary;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.TextTable;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.model.Durations;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List a workspace's stored runs.")
final class RunsCommand extends Subcommand {
  private static final int DIGEST_SHOWN = 12;

  @Parameters(paramLabel = "DIR", description = "The workspace.")
  private Path folder = Path.of("");

  @Mixin private FormatOption format = new FormatOption();

  /** Stored runs stay readable whatever has become of the design, so the workspace is not read. */
  static RunStore storeOf(Path folder) {
    if (!Workspace.isWorkspace(folder)) {
      throw new InputException(
          folder + " is not a workspace. Name the folder that holds freshet.yaml.");
    }
    return RunStore.in(folder);
  }

  /** The run of a number, or else the latest. */
  static StoredRun chosen(RunStore store, Path folder, @Nullable Long number) {
    if (number != null) {
      return store.get(number);
    }
    List<StoredRun> runs = store.list();
    if (runs.isEmpty()) {
      throw new InputException(folder + " has no runs yet. 'freshet simulate' makes one.");
    }
    return runs.getLast();
  }

  @Override
  public Integer call() {
    RunStore store = storeOf(folder);
    List<StoredRun> runs = store.list();
    List<Long> incomplete = store.incomplete();
    if (format.isJson()) {
      new JsonObject()
          .put("runs", runs.stream().map(RunsCommand::json).toList())
          .put("incomplete", incomplete)
          .printLine(console().out());
    } else if (runs.isEmpty()) {
      console().say("There are no runs yet. 'freshet simulate' makes one.");
    } else {
      var table =
          new TextTable(
                  "Run",
                  "Stored",
                  "Scenario",
                  "Seed",
                  "Length",
                  "Result",
                  "Failed attempts",
                  "Digest",
                  "Name")
              .alignRight(0, 3, 6);
      runs.forEach(run ->
          table.add(
              run.number(),
              run.createdAt(),
              run.setup().scenario(),
              run.setup().seed(),
              Durations.format(run.setup().settlesAt() - run.setup().start()),
              run.verdict().outcome().word(),
              run.result().failedAttempts(),
              run.result().digest().substring(0, DIGEST_SHOWN),
              (requireNonNullElse(run.name(), "") + (run.pinned() ? " (pinned)" : "")).strip()));
      table.print(console().out(), "");
    }
    if (!format.isJson()) {
      incomplete.forEach(number ->
          console()
              .say(
                  "Run " + number + " is incomplete: it is under way, or its program was killed."));
    }
    return ExitStatus.OK;
  }

  private static JsonObject json(StoredRun run) {
    RunSetup setup = run.setup();
    RunResult result = run.result();
    return new JsonObject()
        .put("run", run.number())
        .put("created_at", run.createdAt())
        .put("name", run.name())
        .put("pinned", run.pinned())
        .put("scenario", setup.scenario())
        .put("environment", setup.environment())
        .put("seed", setup.seed())
        .put("start", Instant.ofEpochMilli(setup.start()))
        .put("end", Instant.ofEpochMilli(result.end()))
        .put("ok", run.verdict().ok())
        .put("verdict", run.verdict().outcome().word())
        .put("digest", result.digest())
        .put("credits", CostSummary.rounded(result.credits()))
        .put("failed_attempts", result.failedAttempts())
        .put("unsupported_attempts", result.unsupportedAttempts())
        .put("bytes", run.bytes());
  }
}
