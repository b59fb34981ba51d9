package dev.freshet.cli;

import dev.freshet.account.Account;
import dev.freshet.account.AccountImage;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.history.Journal;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.run.ScenarioStandIns;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import dev.freshet.store.RunSetup;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run Snowflake SQL in a simulated account.")
final class SqlCommand extends Subcommand {
  private static final String STANDARD_INPUT = "-";

  @Parameters(
      paramLabel = "FILE",
      description =
          "Scripts to run; - is standard input. With none, a prompt on a terminal, or else standard"
              + " input.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--keep-going", description = "Go on after an error.")
  private boolean keepGoing;

  @Option(names = "--isolate", description = "Give each file an account of its own.")
  private boolean isolate;

  @Option(
      names = "--lenient",
      description = "Only warn of rules about privileges and the layout of task graphs.")
  private boolean lenient;

  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      description = "Start from a stored run of this workspace. Nothing is stored back.")
  private @Nullable Path workspace;

  @Option(
      names = "--run",
      paramLabel = "N",
      description = "The run to start from (default: the latest).")
  private @Nullable Long runNumber;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "The moment of the run, such as 15m (default: its end).")
  private @Nullable String at;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Supplier<ConnectedAccount> accounts = accounts();
    var printer = new StatementPrinter(main(), format.isJson());
    if (files.isEmpty() && console().terminal()) {
      try (ConnectedAccount own = accounts.get()) {
        own.account().ingestion().putFrom(dataFolder(STANDARD_INPUT));
        return new Prompt(own.session(), printer).run();
      }
    }
    List<Source> scripts =
        (files.isEmpty() ? List.of(STANDARD_INPUT) : files).stream().map(this::read).toList();
    int status = ExitStatus.OK;
    for (List<Source> together :
        isolate ? scripts.stream().map(List::of).toList() : List.of(scripts)) {
      if (status == ExitStatus.OK || keepGoing) {
        try (ConnectedAccount own = accounts.get()) {
          status = Math.max(status, run(together, own, printer));
        }
      }
    }
    return status;
  }

  /** After a bug the account cannot be trusted, so nothing more is run in it. */
  private int run(List<Source> scripts, ConnectedAccount own, StatementPrinter printer) {
    int status = ExitStatus.OK;
    for (Source script : scripts) {
      own.account().ingestion().putFrom(dataFolder(script.name()));
      for (Statement statement : Parser.script(script)) {
        status = Math.max(status, printer.run(own.session(), statement));
        if (status == ExitStatus.BUG || (status != ExitStatus.OK && !keepGoing)) {
          return status;
        }
      }
    }
    return status;
  }

  /** Where PUT reads: the workspace's data, or else the folder that the script is in. */
  private Path dataFolder(String script) {
    return workspace != null
        ? workspace
            .resolve(Workspace.read(workspace).isProject() ? Snapshot.OWN_FOLDER : "")
            .resolve(Snapshot.DATA)
        : Path.of(script).toAbsolutePath().resolveSibling("");
  }

  private Source read(String file) {
    try {
      return file.equals(STANDARD_INPUT)
          ? new Source("stdin", TextFile.read(console().in(), "stdin").text())
          : new Source(file, TextFile.read(Path.of(file)).text());
    } catch (IOException error) {
      throw new InputException("Cannot read standard input.", error);
    }
  }

  /** Returns a supplier that creates a new account on each call. */
  private Supplier<ConnectedAccount> accounts() {
    if (workspace == null) {
      if (runNumber != null || at != null) {
        throw new InputException(
            "--run and --at choose among stored runs, so they need --workspace.");
      }
      AccountSettings usual = AccountSettings.DEFAULT;
      return () -> {
        Account account = Account.create(settings(usual), Journal.NONE);
        return new ConnectedAccount(account, account.connect());
      };
    }
    RunStore store = RunsCommand.storeOf(workspace);
    StoredRun run = RunsCommand.chosen(store, workspace, runNumber);
    RunSetup setup = run.setup();
    AccountImage image = store.image(run, moment(run));
    Consumer<Account> standIns = ScenarioStandIns.of(store, run);
    return () -> {
      Account account = Account.restore(settings(setup.accountSettings(_ -> {})), image);
      standIns.accept(account);
      return setup.connect(account);
    };
  }

  private AccountSettings settings(AccountSettings base) {
    return new AccountSettings(
        base.start(),
        base.zone(),
        base.seed(),
        base.lenient() || lenient,
        warning -> console().say("warning: " + warning),
        base.costs());
  }

  private long moment(StoredRun run) {
    long start = run.setup().start();
    long end = run.result().end();
    if (at == null) {
      return end;
    }
    long time =
        start
            + Durations.parse(at)
                .orElseThrow(() ->
                    new InputException(
                        "--at " + at + " is not a length of time. " + Durations.HINT))
                .toMillis();
    if (time > end) {
      throw new InputException(
          "Run "
              + run.number()
              + " ended at "
              + Durations.format(end - start)
              + ", before "
              + at
              + ".");
    }
    return time;
  }
}
