package dev.freshet.cli;

import dev.freshet.cli.output.ExitStatus;
import dev.freshet.design.workspace.WindowLauncher;
import dev.freshet.diagnostic.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "open", description = "Open the designer.")
final class OpenCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "PATH",
      description = "A workspace folder, or scripts to import.")
  private @Nullable Path path;

  @Override
  public Integer call() {
    return open(path);
  }

  static int open(@Nullable Path path) {
    if (path != null && !Files.exists(path)) {
      throw new InputException("There is no folder or file " + path + ".");
    }
    ServiceLoader.load(WindowLauncher.class)
        .findFirst()
        .orElseThrow(() ->
            new InputException(
                "This build has no designer. 'freshet --help' lists the other commands."))
        .open(path);
    return ExitStatus.OK;
  }
}
