package dev.freshet.cli;

import dev.freshet.cli.option.ConnectionOption;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.diagnostic.InputException;
import dev.freshet.importing.ImportFolder;
import dev.freshet.importing.Imported;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.importing.script.Remark;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.state.AccountScripts;
import dev.freshet.scenario.model.Scenario;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Make a workspace from existing scripts or from your account, which are left as they are.")
final class ImportCommand extends Subcommand {
  @Parameters(arity = "0..*", paramLabel = "PATH", description = "Scripts, or folders of them.")
  private List<Path> paths = List.of();

  @Option(
      names = "--into",
      required = true,
      paramLabel = "DIR",
      description = "A new folder, or a workspace to add to.")
  private Path into = Path.of("");

  @ArgGroup(exclusive = false)
  private @Nullable FromAccount account;

  @Mixin private FormatOption format = new FormatOption();

  private static final class FromAccount {
    @Option(
        names = "--connection",
        required = true,
        paramLabel = "NAME",
        description = ConnectionOption.DESCRIPTION)
    private String connection = "";

    @Option(
        names = "--schema",
        required = true,
        arity = "1..*",
        paramLabel = "DB.SCHEMA",
        description = "The schemas of the account to import.")
    private List<String> schemas = new ArrayList<>();
  }

  private OriginalScripts originals() {
    if (paths.isEmpty() == (account == null)) {
      throw new InputException(
          "Name either scripts to import, or a --connection and its --schema.");
    } else if (account == null) {
      return OriginalScripts.read(paths);
    }
    try (AccountSession live = main().connector().open(account.connection)) {
      return AccountScripts.read(live, account.schemas);
    }
  }

  @Override
  public Integer call() {
    OriginalScripts originals = originals();
    Imported imported = ImportFolder.importInto(into, originals);
    if (format.isJson()) {
      printJson(imported, originals);
    } else {
      printText(imported, originals);
    }
    return imported.unreadable().isEmpty() ? ExitStatus.OK : ExitStatus.PIPELINE_AT_FAULT;
  }

  private void printJson(Imported imported, OriginalScripts originals) {
    var objects = new JsonObject();
    imported
        .objects()
        .forEach((kind, count) -> objects.put(kind.name().toLowerCase(Locale.ROOT), count));
    var placeholders = new JsonObject();
    imported.placeholders().forEach(placeholders::put);
    new JsonObject()
        .put("objects", objects)
        .put("unreadable", json(imported.unreadable()))
        .put("notes", json(imported.notes()))
        .put("stand_ins", imported.standIns())
        .put("placeholders", placeholders)
        .put("suspended", imported.suspended())
        .put("passed_over", originals.passedOver())
        .put("scenario", imported.scenario())
        .printLine(console().out());
  }

  private static List<JsonObject> json(List<Remark> remarks) {
    return remarks.stream()
        .map(remark ->
            new JsonObject()
                .put("file", remark.file())
                .put("line", remark.line())
                .put("message", remark.message()))
        .toList();
  }

  private void printText(Imported imported, OriginalScripts originals) {
    PrintWriter out = console().out();
    out.println("Imported " + imported.summary() + " into " + into + ".");
    imported.sections().forEach((heading, lines) -> section(heading, lines));
    section("Passed over, as no scripts", originals.passedOver());
    String scenario =
        imported.scenario().equals(Scenario.DEFAULT_NAME)
            ? ""
            : " --scenario " + imported.scenario();
    out.println("\nTry it: freshet simulate " + into + scenario);
  }

  private void section(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      console().out().println("\n" + heading + ":");
      lines.forEach(line -> console().out().println("  " + line));
    }
  }
}
