package dev.freshet.cli.option;

import dev.freshet.design.Design;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.migration.Baseline;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options that say what an export starts from, and what it may lose. */
public final class ExportOptions {
  @ArgGroup private @Nullable From from;

  @Option(
      names = "--allow-loss",
      description = "Also write the changes of a migration that lose rows or offsets.")
  private boolean allowLoss;

  private static final class From {
    @Option(names = "--from", paramLabel = "OLD_DIR", description = "The workspace that is live.")
    private @Nullable Path folder;

    @Option(
        names = "--from-git",
        paramLabel = "REVISION",
        description = "The git revision of this workspace that is live.")
    private @Nullable String revision;

    @Option(
        names = "--from-run",
        paramLabel = "N",
        description = "The stored run whose design is live.")
    private long run;

    Baseline baseline() {
      if (folder != null) {
        return new Baseline.Folder(folder);
      }
      return revision != null ? new Baseline.Revision(revision) : new Baseline.Run(run);
    }
  }

  public ExportRequest request(DesignOptions workspace, Design design) {
    return new ExportRequest(
        design,
        from == null
            ? null
            : from.baseline()
                .design(workspace.folder, design, workspace.environment::withVariables),
        allowLoss);
  }
}
