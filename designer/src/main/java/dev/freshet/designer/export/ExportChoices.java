package dev.freshet.designer.export;

import com.google.common.base.Ascii;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.TextDiff;
import dev.freshet.designer.document.Labels;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.export.ExportDestination;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import dev.freshet.export.migration.Baseline;
import dev.freshet.export.migration.DesignDifference;
import dev.freshet.export.migration.GitRevisions;
import dev.freshet.export.output.Export;
import dev.freshet.export.rehearsal.RehearsalReport;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.store.RunStore;
import dev.freshet.verdict.Verdict;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the export dialog, and the export that they produce.
 *
 * @param liveName the revision, folder or run number that goes with {@code live}
 * @param path where to save, or for the user's own script where to read
 */
record ExportChoices(
    Path root,
    Snapshot snapshot,
    Subject subject,
    @Nullable String environment,
    Live live,
    String liveName,
    boolean allowLoss,
    String path) {

  /** An entry of the list: a kind of export, or with no kind a script of the user's own. */
  record Subject(String title, String purpose, @Nullable ExportKind kind) {
    static List<Subject> all() {
      return Stream.concat(
              Arrays.stream(ExportKind.values())
                  .map(kind -> new Subject(kind.title(), kind.purpose(), kind)),
              Stream.of(
                  new Subject(
                      "Your own script", "Rehearse a deployment script that you wrote.", null)))
          .toList();
    }

    ExportKind.Form form() {
      return kind == null ? ExportKind.Form.SCRIPT : kind.form();
    }

    boolean asksWhatIsLive() {
      return kind == null || kind == ExportKind.MIGRATION || kind == ExportKind.SCHEMACHANGE;
    }
  }

  /** Where the design that is running now is found. */
  enum Live {
    SAME("This design", ""),
    GIT("Git revision", "A branch, a tag or a commit"),
    FOLDER("Folder", "Another workspace"),
    RUN("Stored run", "Its number");

    private final String label;
    private final String prompt;

    Live(String label, String prompt) {
      this.label = label;
      this.prompt = prompt;
    }

    /** What there is to choose from, the latest first: the words for each, by its name. */
    SequencedMap<String, String> candidates(Path root) {
      SequencedMap<String, String> found = new LinkedHashMap<>();
      if (this == GIT) {
        GitRevisions.recent(root)
            .forEach(commit ->
                found.put(
                    commit.name(),
                    commit.name()
                        + " · "
                        + Labels.time(commit.time())
                        + " · "
                        + Ascii.truncate(commit.subject(), 60, "…")));
      } else if (this == RUN) {
        RunStore.in(root)
            .list()
            .reversed()
            .forEach(run -> found.put(String.valueOf(run.number()), Labels.run(run)));
      }
      return found;
    }

    String prompt() {
      return prompt;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /** What to show. The difference is there if another design is live. */
  record Preview(
      ExportJob.Outcome outcome,
      @Nullable DesignDifference difference,
      List<TextDiff.Line> edits) {}

  /**
   * Throws an {@link InputException} that says which choice is at fault.
   *
   * @param scenario the one that a migration is rehearsed in
   * @param started is handed the job before it runs, so that it can be cancelled
   */
  Preview preview(String scenario, Consumer<ExportJob> started) {
    ExportRequest request = request();
    ExportKind kind = subject.kind();
    ExportJob.Outcome outcome;
    if (kind == null) {
      outcome = new ExportJob.Outcome(Export.of(ownScript().text(), List.of()), Verdict.of(), null);
    } else {
      boolean known = request.live().snapshot().scenarioNames().contains(scenario);
      var job = new ExportJob(kind, request, known ? scenario : null);
      started.accept(job);
      outcome = job.run();
    }
    Design from = request.from();
    return from == null
        ? new Preview(outcome, null, List.of())
        : new Preview(
            outcome,
            new DesignDifference(from, request.design()),
            TextDiff.between(definitionsOf(from), definitionsOf(request.design())));
  }

  /** For a project these are the definitions that its scripts add up to. */
  private static Snapshot definitionsOf(Design design) {
    return TextDiff.pipelineOf(design.folded().snapshot());
  }

  /** {@code started} is handed the rehearsal before it runs, so that it can be cancelled. */
  RehearsalReport rehearse(String scenario, Consumer<ScriptRehearsal> started) {
    ExportKind kind = subject.kind();
    var rehearsal =
        new ScriptRehearsal(
            kind == null
                ? Releases.ofScript(request(), ownScript())
                : Releases.ofExport(request(), kind),
            scenario);
    started.accept(rehearsal);
    try {
      return rehearsal.run(null);
    } catch (DeploymentException refusal) {
      throw new InputException(refusal.diagnostic());
    }
  }

  boolean isMigration() {
    return subject.kind() == ExportKind.MIGRATION
        || (subject.kind() == ExportKind.SCHEMACHANGE && live != Live.SAME);
  }

  ExportDestination destination() {
    return new ExportDestination(root, resolve(path));
  }

  private ExportRequest request() {
    Design design = Design.of(snapshot, environment, root);
    Design from =
        subject.asksWhatIsLive()
            ? baseline().map(old -> old.design(root, design, UnaryOperator.identity())).orElse(null)
            : null;
    if (from == null && subject.kind() == ExportKind.MIGRATION) {
      throw new InputException(
          "Choose the design that is live: a git revision, a folder or a stored run.");
    }
    var request = new ExportRequest(design, from, allowLoss);
    return subject.form() == ExportKind.Form.PROJECT && !path.isBlank()
        ? request.into(destination())
        : request;
  }

  private Optional<Baseline> baseline() {
    String name = liveName.strip();
    if (live == Live.RUN && !name.matches("\\d{1,18}")) {
      throw new InputException("Choose a stored run. Simulate to make one.");
    }
    return switch (live) {
      case SAME -> Optional.empty();
      case GIT -> Optional.of(new Baseline.Revision(name));
      case FOLDER -> Optional.of(new Baseline.Folder(resolve(name)));
      case RUN -> Optional.of(new Baseline.Run(Long.parseLong(name)));
    };
  }

  private Source ownScript() {
    return new Source(path.strip(), TextFile.read(resolve(path)).text());
  }

  private Path resolve(String typed) {
    if (typed.isBlank()) {
      throw new InputException("Type a path, or browse for one.");
    }
    try {
      return root.resolve(typed.strip()).normalize();
    } catch (InvalidPathException e) {
      throw new InputException("That is not a path: " + e.getReason() + ".", e);
    }
  }
}
