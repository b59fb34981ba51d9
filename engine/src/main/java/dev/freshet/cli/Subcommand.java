package dev.freshet.cli;

import static java.util.Objects.requireNonNull;

import dev.freshet.cli.output.Console;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command under {@code freshet}, whose result is its exit status. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;

  Main main() {
    return requireNonNull(main);
  }

  Console console() {
    return main().console;
  }
}
