package dev.freshet.export.migration;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.store.RunStore;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The design that a migration starts from. */
public sealed interface Baseline {
  /** Its texts, for the workspace in this folder. */
  Snapshot read(Path workspace, boolean isProject);

  /**
   * The same, beside the present texts. What Freshet is told of a project holds for its past too,
   * so that the change which adds freshet.yaml can be rehearsed.
   */
  default Snapshot readBeside(Path workspace, Snapshot present) {
    Snapshot old = read(workspace, present.isProject());
    if (!present.isProject() || !old.isProject()) {
      return old;
    }
    return old.taking(
        present.texts().keySet().stream()
            .filter(Snapshot::isOwn)
            .filter(file -> !Snapshot.isBesidePipeline(file) || old.scenarioNames().isEmpty())
            .toList(),
        present);
  }

  /** Throws an {@link InputException} that names the old side if it cannot be read or deployed. */
  default Design design(Path workspace, Design present, UnaryOperator<Snapshot> change) {
    Snapshot snapshot = change.apply(readBeside(workspace, present.snapshot()));
    String environment = present.environment().orElse(null);
    try {
      Design design =
          Design.of(
              snapshot, environment, this instanceof Folder(Path folder) ? folder : workspace);
      DeployableDesign.requireClear(design);
      return design;
    } catch (InputException e) {
      throw new InputException("In the design to migrate from: " + e.getMessage(), e);
    }
  }

  /** Another workspace. */
  record Folder(Path folder) implements Baseline {
    @Override
    public Snapshot read(Path workspace, boolean isProject) {
      return Workspace.read(folder);
    }
  }

  /** The workspace as git has it at a revision, such as {@code HEAD~1} or a tag. */
  record Revision(String name) implements Baseline {
    @Override
    public Snapshot read(Path workspace, boolean isProject) {
      return GitRevisions.read(workspace, name, isProject);
    }
  }

  /** The design that a stored run simulated. */
  record Run(long number) implements Baseline {
    @Override
    public Snapshot read(Path workspace, boolean isProject) {
      RunStore store = RunStore.in(workspace);
      return new Snapshot(store.files(store.get(number)));
    }
  }
}
