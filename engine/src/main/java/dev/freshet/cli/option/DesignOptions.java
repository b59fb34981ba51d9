package dev.freshet.cli.option;

import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that choose a design. */
public final class DesignOptions {
  @Parameters(
      index = "0",
      paramLabel = "DIR",
      description = "The workspace, or a folder of your own scripts.")
  public Path folder = Path.of("");

  @Mixin EnvironmentOptions environment = new EnvironmentOptions();

  public Design design() {
    return environment.designOf(Workspace.read(folder), folder);
  }
}
