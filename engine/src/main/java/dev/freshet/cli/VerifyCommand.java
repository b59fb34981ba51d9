package dev.freshet.cli;

import static java.util.stream.Collectors.joining;

import dev.freshet.cli.option.ConnectionOption;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.Progress;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.verify.AssumptionProbe;
import dev.freshet.remote.verify.Verification;
import dev.freshet.verdict.Outcome;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Try Freshet's assumptions on your account, in schemas of their own.")
final class VerifyCommand extends Subcommand {
  @Mixin private ConnectionOption connection = new ConnectionOption();

  @Option(
      names = "--database",
      required = true,
      paramLabel = "DB",
      description = "A database in which the role may create a schema.")
  private String database = "";

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PROBE",
      description = "The probes to run (default: all).")
  private List<String> only = new ArrayList<>();

  @Option(names = "--yes", description = "Run them without asking.")
  private boolean yes;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    List<AssumptionProbe> probes = chosen();
    try (AccountSession account = main().connector().open(connection.name)) {
      var verification = new Verification(account, database, probes);
      console().say(verification.notice());
      if (!yes && !console().confirms("Run them?")) {
        console().say("Nothing was run.");
        return ExitStatus.of(Outcome.INCONCLUSIVE);
      }
      List<Verification.Result> results =
          Progress.untilInterrupted(verification::cancel, () -> verification.run(this::show));
      Outcome outcome = Verification.outcomeOf(results);
      if (format.isJson()) {
        json(results, outcome).printLine(console().out());
      } else {
        console()
            .out()
            .println(
                "\n"
                    + Stream.of(Verification.Agreement.values())
                        .map(kind ->
                            kind.id()
                                + " "
                                + results.stream()
                                    .filter(result -> result.agreement() == kind)
                                    .count())
                        .collect(joining(", ")));
      }
      return ExitStatus.of(outcome);
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
  }

  private List<AssumptionProbe> chosen() {
    List<AssumptionProbe> all = AssumptionProbe.all();
    List<String> ids = all.stream().map(AssumptionProbe::id).toList();
    for (String id : only) {
      if (!ids.contains(id)) {
        throw new InputException(
            "There is no probe '" + id + "'. They are " + Words.list(ids) + ".");
      }
    }
    return all.stream().filter(probe -> only.isEmpty() || only.contains(probe.id())).toList();
  }

  private void show(Verification.Result result) {
    String line =
        "%-8s %s: %s"
                .formatted(result.agreement().id(), result.probe().id(), result.probe().question())
            + switch (result.agreement()) {
              case AGREES -> "";
              case DIFFERS ->
                  "\n         Freshet: "
                      + result.inFreshet()
                      + "\n         Account: "
                      + result.inAccount();
              case BLOCKED, UNTRIED -> "\n         " + result.inAccount();
            };
    PrintWriter out = format.isJson() ? console().err() : console().out();
    out.println(line);
    out.flush();
  }

  private static JsonObject json(List<Verification.Result> results, Outcome outcome) {
    return new JsonObject()
        .put("ok", outcome == Outcome.PASSED)
        .put(
            "probes",
            results.stream()
                .map(result ->
                    new JsonObject()
                        .put("id", result.probe().id())
                        .put("question", result.probe().question())
                        .put("result", result.agreement().id())
                        .put("freshet", result.inFreshet())
                        .put("account", result.inAccount()))
                .toList());
  }
}
