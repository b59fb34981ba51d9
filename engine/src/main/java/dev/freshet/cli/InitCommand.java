package dev.freshet.cli;

import dev.freshet.cli.output.ExitStatus;
import dev.freshet.importing.ProjectSetup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Add freshet.yaml, a scenario and stand-ins to a folder of your own scripts.")
final class InitCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DIR", description = "The folder of the project.")
  private Path folder = Path.of("");

  @Override
  public Integer call() {
    for (String file : ProjectSetup.init(folder)) {
      console().out().println("Wrote " + folder.resolve(file).normalize());
    }
    console().out().println("\nYour scripts are as they were. Try it: freshet simulate " + folder);
    return ExitStatus.OK;
  }
}
