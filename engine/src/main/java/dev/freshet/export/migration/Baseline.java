package dev.freshet.export.migration;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.store.RunStore;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The design that a migration starts from. */
public sealed interface Baseline {
  /** Its texts, for the workspace in this folder. */
  Snapshot read(Path workspace);

  /** Throws an {@link InputException} that names the old side if it cannot be read or deployed. */
  default Design design(Path workspace, @Nullable String environment) {
    Snapshot snapshot = read(workspace);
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
    public Snapshot read(Path workspace) {
      return Workspace.open(folder).snapshot();
    }
  }

  /** The workspace as git has it at a revision, such as {@code HEAD~1} or a tag. */
  record Revision(String name) implements Baseline {
    @Override
    public Snapshot read(Path workspace) {
      return GitRevisions.read(workspace, name);
    }
  }

  /** The design that a stored run simulated. */
  record Run(long number) implements Baseline {
    @Override
    public Snapshot read(Path workspace) {
      RunStore store = RunStore.in(workspace);
      return new Snapshot(store.files(store.get(number)));
    }
  }
}
