package dev.freshet.designer.document;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import dev.freshet.export.inplace.ProjectEdits;
import dev.freshet.export.migration.Baseline;
import dev.freshet.export.migration.GitRevisions;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.project.ScriptOrder;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Verdict;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the window does differently for a team's own project. */
public final class ProjectEditing {
  private record Carried(Design wanted, Design result) {}

  private final AtomicReference<@Nullable Carried> prepared = new AtomicReference<>();
  private final Workspace workspace;
  private final Notices notices;
  private final Background background;

  /** If the folder is not in git, its state when it was opened counts as deployed. */
  private final Snapshot opened;

  ProjectEditing(Workspace workspace, Notices notices, Background background) {
    this.workspace = workspace;
    this.notices = notices;
    this.background = background;
    opened = workspace.snapshot();
  }

  /**
   * Edits the project's own files to match an edited folded design, and returns their new design.
   */
  Design carryOver(String label, Design present, Design wanted) {
    Carried ready = prepared.getAndSet(null);
    Design result =
        ready != null && ready.wanted() == wanted ? ready.result() : carried(present, wanted);
    workspace.become(label, result.snapshot());
    return result;
  }

  /** Does the slow part of {@link #carryOver} beforehand, on any thread. */
  Design prepare(Design present, Design wanted) {
    Design result = carried(present, wanted);
    prepared.set(new Carried(wanted, result));
    return result;
  }

  /** The project whose files say what an edited folded design does. It changes no file. */
  public Design carried(Design present, Design wanted) {
    return ProjectEdits.carriedOver(present, wanted, deployed()::contains);
  }

  private Set<String> deployed() {
    return GitRevisions.committed(workspace.root()).orElse(opened.texts().keySet());
  }

  /** Says, at the first keystroke in one, that a versioned script will never run again. */
  void warnOfTypingIn(String file, Design design) {
    boolean versioned =
        design.project().filter(project -> project.scripts().tool().hasVersions()).isPresent()
            && ScriptOrder.versionOf(file).isPresent();
    if (versioned && !workspace.unsavedFiles().contains(file)) {
      notices.attempt(() -> {
        if (deployed().contains(file)) {
          notices.tell(
              file
                  + " has been committed, and a versioned script runs only once. Make the change in"
                  + " a new script, as the canvas does.");
        }
      });
    }
  }

  /** Rehearses what the team's tool would run for the changes since the last commit. */
  public void rehearse(Design design) {
    if (design.project().isPresent() && design.blockers().isEmpty()) {
      Path root = workspace.root();
      background.run(
          "Rehearsing", () -> rehearsed(root, design), outcome -> outcome.ifPresent(this::tell));
    }
  }

  private Optional<Verdict> rehearsed(Path root, Design design) {
    Snapshot old =
        GitRevisions.committed(root)
            .map(_ -> new Baseline.Revision("HEAD").readBeside(root, design.snapshot()))
            .orElse(opened);
    if (old.hasPipelineOf(design.snapshot())) {
      return Optional.empty();
    }
    Design live = Design.of(old, null, root);
    String scenario = live.snapshot().usualScenario();
    try {
      return Optional.of(
          new ScriptRehearsal(Releases.ofProject(new ExportRequest(design, live, false)), scenario)
              .run(null)
              .verdict());
    } catch (DeploymentException refusal) {
      return Optional.of(refusal.verdict());
    }
  }

  private void tell(Verdict verdict) {
    if (verdict.ok()) {
      notices.tell("Saved. The rehearsal of your changes passed.");
    } else {
      notices.refuse(
          "Saved, but the rehearsal of your changes "
              + (verdict.outcome() == Outcome.FAILED ? "failed. " : "is inconclusive. ")
              + verdict.reasons(verdict.outcome()).getFirst().placedText());
    }
  }
}
