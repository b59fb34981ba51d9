package dev.freshet.cli.option;

import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that choose a design. */
public final class DesignOptions {
  @Parameters(index = "0", paramLabel = "DIR", description = "The workspace.")
  public Path folder = Path.of("");

  @Option(names = "--env", paramLabel = "NAME", description = "An environment of freshet.yaml.")
  private @Nullable String environment;

  public Design design() {
    Workspace workspace = Workspace.open(folder);
    return environment == null
        ? workspace.design()
        : Design.of(workspace.snapshot(), environment, workspace.root());
  }
}
