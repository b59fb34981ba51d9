package dev.freshet.cli;

import dev.freshet.cli.output.ExitStatus;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "driver",
    description = "Say where Snowflake's JDBC driver is, which connecting to your account needs.")
final class DriverCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "The driver's jar, such as snowflake-jdbc-4.4.1.jar.")
  private Path jar = Path.of("");

  @Override
  public Integer call() {
    console()
        .out()
        .println(
            "Freshet will use version "
                + main().connector().driver().choose(jar)
                + " of the driver, from "
                + jar
                + ". Keep the file there.");
    return ExitStatus.OK;
  }
}
