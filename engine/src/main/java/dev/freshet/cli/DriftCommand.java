package dev.freshet.cli;

import dev.freshet.cli.option.ConnectionOption;
import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.design.Design;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.state.AccountReader;
import dev.freshet.remote.state.Drift;
import dev.freshet.verdict.Outcome;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "drift",
    description = "List how your account differs from the design. It only reads.")
final class DriftCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();
  @Mixin private ConnectionOption connection = new ConnectionOption();
  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Design design = workspace.design();
    DeployableDesign.requireClear(design);
    Drift drift;
    try (AccountSession account = main().connector().open(connection.name)) {
      drift = new Drift(design, AccountReader.readFor(account, design));
    }
    if (format.isJson()) {
      json(drift).printLine(console().out());
    } else {
      print(drift, console().out());
    }
    return ExitStatus.of(drift.outcome());
  }

  private static JsonObject json(Drift drift) {
    return new JsonObject()
        .put("ok", drift.outcome() == Outcome.PASSED)
        .put("account", drift.state().identity().account())
        .put("role", drift.state().identity().role())
        .put(
            "differences",
            drift.differences().stream()
                .map(each ->
                    new JsonObject()
                        .put("kind", each.kind().id())
                        .put("object", each.object())
                        .put("place", each.place() == null ? null : each.place().toString())
                        .put("message", each.message())
                        .put(
                            "details",
                            each.details().stream()
                                .map(detail ->
                                    new JsonObject()
                                        .put("part", detail.part())
                                        .put("design", detail.inDesign())
                                        .put("account", detail.inAccount()))
                                .toList()))
                .toList());
  }

  private static void print(Drift drift, PrintWriter out) {
    out.println("Compared with " + drift.state().identity() + ".\n");
    drift.differences().forEach(each -> out.println(each.text()));
    out.println(drift.summary());
  }
}
