package dev.freshet.cli;

import dev.freshet.cli.output.Console;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.diagnostic.Version;
import dev.freshet.remote.connection.Connector;
import dev.freshet.store.user.BugLog;
import dev.freshet.store.user.UserFolders;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code freshet} command. */
@Command(
    name = "freshet",
    description =
        "Designs, simulates and exports Snowflake Streams and Tasks pipelines. With no command,"
            + " opens the designer.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:All is well.",
      "1:The pipeline or the SQL is at fault.",
      "2:Bad usage, or input that cannot be read.",
      "3:A bug in Freshet.",
      "4:Inconclusive: Freshet did not see enough to tell."
    })
public final class Main implements Callable<Integer> {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          OpenCommand.class,
          CheckCommand.class,
          SimulateCommand.class,
          TestCommand.class,
          ExploreCommand.class,
          FollowCommand.class,
          LineageCommand.class,
          WhatIfCommand.class,
          CalibrateCommand.class,
          RunsCommand.class,
          SqlCommand.class,
          ServeCommand.class,
          ImportCommand.class,
          InitCommand.class,
          ExportCommand.class,
          RehearseCommand.class,
          DriftCommand.class,
          DeployCommand.class,
          HistoryCommand.class,
          VerifyCommand.class,
          DriverCommand.class,
          CompletionCommand.class);

  final Console console;
  private final Consumer<Throwable> bugs;
  private final Supplier<Connector> connector;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
  boolean debug;

  private Main(Console console, Consumer<Throwable> bugs, Supplier<Connector> connector) {
    this.connector = connector;
    this.bugs = bugs;
    this.console = console;
  }

  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  /** Runs a command on the program's own streams, and gives its exit status. */
  public static int run(String... arguments) {
    return run(Console.system(), bug -> new BugLog(UserFolders.usual().logs()).add(bug), arguments);
  }

  static int run(Console console, Consumer<Throwable> bugs, String... arguments) {
    return run(console, bugs, Connector::usual, arguments);
  }

  static int run(
      Console console,
      Consumer<Throwable> bugs,
      Supplier<Connector> connector,
      String... arguments) {
    var main = new Main(console, bugs, connector);
    var commands = new CommandLine(main);
    commandsFor(arguments).forEach(commands::addSubcommand);
    commands
        .setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((error, _) -> main.refuseUsage(error))
        .setExecutionExceptionHandler((error, _, _) -> main.fail(error));
    commands.getCommandSpec().version(Version.line());
    try {
      int status =
          TextFile.tellingOfEncodings(
              note -> console.say("freshet: " + note), () -> commands.execute(arguments));
      if (console.out().checkError()) {
        console.say("freshet: the output is cut short. Its disk is full, or its reader has gone.");
        return Math.max(status, ExitStatus.BAD_INPUT);
      }
      return status;
    } catch (StackOverflowError | OutOfMemoryError | LinkageError | AssertionError error) {
      return main.fail(error);
    } finally {
      console.out().flush();
      console.err().flush();
    }
  }

  /**
   * Building a command's options is slow, so only the named command is built, where that is enough.
   */
  private static List<Class<? extends Subcommand>> commandsFor(String[] arguments) {
    String name = arguments.length == 0 ? "open" : arguments[0];
    List<Class<? extends Subcommand>> named =
        COMMANDS.stream()
            .filter(command -> command.getAnnotation(Command.class).name().equals(name))
            .toList();
    return named.isEmpty() || named.contains(CompletionCommand.class) ? COMMANDS : named;
  }

  @Override
  public Integer call() {
    return OpenCommand.open(null);
  }

  private int refuseUsage(ParameterException error) {
    console.say("freshet: " + error.getMessage());
    UnmatchedArgumentException.printSuggestions(error, console.err());
    console.say("See '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.BAD_INPUT;
  }

  /** The way to the user's own accounts. */
  Connector connector() {
    return connector.get();
  }

  /** Logs a bug that the command outlives. */
  void log(Throwable bug) {
    bugs.accept(bug);
  }

  /** Reports what ended a command, and gives the exit status. */
  int fail(Throwable error) {
    console.say(
        switch (error) {
          case InputException input ->
              (input.diagnostic().isPresent() ? "" : "freshet: ") + input.getMessage();
          case OutOfMemoryError _ ->
              "freshet: out of memory. Simulate fewer rows, or give Java more, as in"
                  + " FRESHET_JAVA_OPTIONS=-Xmx8g.";
          default ->
              "freshet: this is a bug in Freshet: "
                  + error
                  + (debug ? "" : "\nRun again with --debug to see where.");
        });
    if (debug) {
      error.printStackTrace(console.err());
    }
    if (error instanceof InputException || error instanceof OutOfMemoryError) {
      return ExitStatus.BAD_INPUT;
    }
    bugs.accept(error);
    return ExitStatus.BUG;
  }
}
