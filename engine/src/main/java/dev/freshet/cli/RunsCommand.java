package dev.freshet.cli;

import static java.util.Objects.requireNonNull;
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
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List, pin, name or delete a workspace's stored runs.")
final class RunsCommand extends Subcommand {
  private static final int DIGEST_SHOWN = 12;

  @Parameters(paramLabel = "DIR", description = "The workspace.")
  private Path folder = Path.of("");

  @Option(
      names = "--pin",
      paramLabel = "N",
      split = ",",
      description = "Keep these runs from being pruned.")
  private List<Long> toPin = new ArrayList<>();

  @Option(
      names = "--unpin",
      paramLabel = "N",
      split = ",",
      description = "Let these runs be pruned again.")
  private List<Long> toUnpin = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "N=NAME",
      description = "Name a run. With nothing after the =, take its name away.")
  private Map<Long, String> names = new LinkedHashMap<>();

  @Option(
      names = "--delete",
      paramLabel = "N",
      split = ",",
      description = "Delete these runs, unless they are pinned.")
  private List<Long> toDelete = new ArrayList<>();

  @Mixin private FormatOption format = new FormatOption();

  /**
   * Does not read the workspace, so that stored runs stay readable even if the design is broken.
   */
  static RunStore storeOf(Path folder) {
    if (!Workspace.canOpen(folder)) {
      throw new InputException(
          folder + " is not a workspace. Name the folder that holds freshet.yaml.");
    }
    return RunStore.in(folder);
  }

  /** The run of a number, or else the latest. */
  static StoredRun chosen(RunStore store, Path folder, @Nullable Long number) {
    if (number != null) {
      return store.get(number).requireSimulated();
    }
    List<StoredRun> runs = store.list().stream().filter(run -> !run.isReal()).toList();
    if (runs.isEmpty()) {
      throw new InputException(folder + " has no runs yet. 'freshet simulate' makes one.");
    }
    return runs.getLast();
  }

  @Override
  public Integer call() {
    RunStore store = storeOf(folder);
    change(store);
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
              run.word(),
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

  /** Checks every run number first, so that a typo in one changes nothing. */
  private void change(RunStore store) {
    Map<Long, StoredRun> named =
        Stream.of(toPin, toUnpin, names.keySet(), toDelete)
            .flatMap(Collection::stream)
            .distinct()
            .collect(Collectors.toMap(number -> number, store::get));
    Function<Long, StoredRun> run = number -> requireNonNull(named.get(number));
    for (long number : named.keySet()) {
      if (toPin.contains(number) && (toUnpin.contains(number) || toDelete.contains(number))) {
        throw new InputException(
            "Run " + number + " cannot be both pinned and let go. Choose one.");
      } else if (toDelete.contains(number)
          && run.apply(number).pinned()
          && !toUnpin.contains(number)) {
        throw new InputException(
            "Run " + number + " is pinned. To delete it, add --unpin " + number + ".");
      }
    }
    toPin.forEach(number -> store.pin(run.apply(number), true));
    toUnpin.forEach(number -> store.pin(run.apply(number), false));
    names.forEach(
        (number, name) -> store.rename(run.apply(number), name.isBlank() ? null : name.strip()));
    for (long number : new TreeSet<>(toDelete)) {
      store.delete(run.apply(number));
      console().say("Run " + number + " was deleted.");
    }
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
        .put("real", run.isReal())
        .put("digest", result.digest())
        .put("credits", CostSummary.rounded(result.credits()))
        .put("failed_attempts", result.failedAttempts())
        .put("unsupported_attempts", result.unsupportedAttempts())
        .put("bytes", run.bytes());
  }
}
