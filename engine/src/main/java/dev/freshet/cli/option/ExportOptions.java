package dev.freshet.cli.option;

import dev.freshet.cli.output.Console;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.migration.Baseline;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.deploy.DeploymentPlan;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options that say what an export starts from, and what it may lose. */
public final class ExportOptions {
  public static final String PRUNE =
      "Also drop what the account has in the design's schemas, and the design does not.";

  @ArgGroup private @Nullable From from;

  @Option(names = "--prune", description = PRUNE)
  private boolean prune;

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

    @Option(
        names = "--from-account",
        paramLabel = "NAME",
        description = "The connection to the account whose objects are live.")
    private @Nullable String connection;

    Baseline baseline() {
      if (folder != null) {
        return new Baseline.Folder(folder);
      }
      return revision != null ? new Baseline.Revision(revision) : new Baseline.Run(run);
    }
  }

  public ExportRequest request(
      DesignOptions workspace, Design design, Supplier<Connector> connector, Console console) {
    String connection = from == null ? null : from.connection;
    if (connection != null) {
      DeployableDesign.requireClear(design);
      try (AccountSession account = connector.get().open(connection)) {
        DeploymentPlan plan =
            DeploymentPlan.of(account, design, new DeploymentPlan.Choices(allowLoss, prune, null));
        plan.notes().forEach(note -> console.say("warning: " + note));
        return plan.request();
      }
    } else if (prune) {
      throw new InputException(
          "--prune goes with --from-account. A migration from another design drops what that has"
              + " anyway.");
    }
    return new ExportRequest(
        design,
        from == null
            ? null
            : from.baseline()
                .design(workspace.folder, design, workspace.environment::withVariables),
        allowLoss);
  }
}
