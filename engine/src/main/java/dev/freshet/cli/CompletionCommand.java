package dev.freshet.cli;

import static java.util.Objects.requireNonNull;

import dev.freshet.cli.output.ExitStatus;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print the script that completes commands in bash and zsh.")
final class CompletionCommand extends Subcommand {
  @Spec private @Nullable CommandSpec command;

  @Override
  public Integer call() {
    CommandSpec root = requireNonNull(command).root();
    console().out().print(AutoComplete.bash(root.name(), root.commandLine()));
    return ExitStatus.OK;
  }
}
