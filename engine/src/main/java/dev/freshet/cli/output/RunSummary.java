package dev.freshet.cli.output;

import dev.freshet.account.history.Failure;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.RunReport.StreamTotals;
import dev.freshet.scenario.run.RunReport.TaskTotals;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints the result of a run. */
public final class RunSummary {

  private final long number;
  private final RunReport report;
  private final CostSummary cost;
  private final LoadSummary loads;
  private final Console console;
  private final PrintWriter out;

  public RunSummary(Simulation.Stored stored, Console console) {
    this.number = stored.run().number();
    this.report = stored.report();
    this.cost =
        new CostSummary(stored.appraisal(), report.setup().costs(), report.verdict().coverage());
    this.loads = new LoadSummary(report);
    this.console = console;
    this.out = console.out();
  }

  public void print(boolean json) {
    report
        .events(RunEvent.Kind.WARNING)
        .forEach(event -> console.say("warning: " + placed(event.place(), event.message())));
    if (json) {
      cost.addTo(json()).printLine(out);
    } else {
      printText();
    }
    report
        .events(RunEvent.Kind.PROBLEM)
        .forEach(event ->
            console.say(
                "error: "
                    + placed(
                        event.place(),
                        "At "
                            + Durations.format(event.from() - report.setup().start())
                            + ". "
                            + event.message())));
  }

  private JsonObject json() {
    var tasks = new JsonObject();
    for (TaskTotals task : report.tasks()) {
      tasks.put(
          task.name(),
          new JsonObject()
              .put("succeeded", task.succeeded())
              .put("failed", task.failed())
              .put("skipped", task.skipped())
              .put("cancelled", task.cancelled())
              .put("unsupported", task.unsupported())
              .put("state", task.state()));
    }
    var streams = new JsonObject();
    for (StreamTotals stream : report.streams()) {
      streams.put(
          stream.name(),
          new JsonObject()
              .put("pending", stream.pending())
              .put("stale", stream.stale())
              .put("max_lag_seconds", lagSeconds(stream)));
    }
    RunResult result = report.result();
    return new VerdictPrinter(report.verdict())
        .addTo(new JsonObject().put("run", number))
        .put("digest", result.digest())
        .put("credits", CostSummary.rounded(result.credits()))
        .put("checks", report.checks().stream().map(RunSummary::json).toList())
        .put("tasks", tasks)
        .put("streams", streams)
        .put("channels", report.channels().stream().map(RunSummary::json).toList())
        .put("loads", loads.loads())
        .put("refreshes", loads.refreshes())
        .put("scale", report.setup().scale())
        .put("problems", json(RunEvent.Kind.PROBLEM))
        .put("unsupported", json(RunEvent.Kind.UNSUPPORTED))
        .put("warnings", json(RunEvent.Kind.WARNING))
        .put(
            "assumptions",
            report.assumptions().stream()
                .map(rule ->
                    new JsonObject()
                        .put("rule", rule.subject())
                        .put("message", rule.message())
                        .put("link", rule.place()))
                .toList());
  }

  private static JsonObject json(RunReport.ChannelTotals channel) {
    return new JsonObject()
        .put("name", channel.name())
        .put("table", channel.table())
        .put("rows", channel.rows())
        .put("rejected", channel.rejected())
        .put("produced", channel.produced())
        .put("offset_token", channel.token() == null ? null : channel.token().toString());
  }

  static JsonObject json(CheckResult check) {
    JsonObject json =
        new JsonObject()
            .put("name", check.name())
            .put("ok", check.ok())
            .put("verdict", check.outcome().word());
    return check.ok()
        ? json
        : json.put("message", check.message())
            .put("columns", check.columns())
            .put("rows", TextTable.evidenceAsJson(check.rows()));
  }

  private List<JsonObject> json(RunEvent.Kind kind) {
    return report.events(kind).stream()
        .map(event ->
            new JsonObject()
                .put("time", Instant.ofEpochMilli(event.from()))
                .put("subject", event.subject())
                .put("place", event.place())
                .put("message", event.message()))
        .toList();
  }

  private void printText() {
    RunSetup setup = report.setup();
    RunResult result = report.result();
    out.println(
        "Run "
            + number
            + " of scenario "
            + setup.scenario()
            + ": "
            + Durations.format(setup.settlesAt() - setup.start())
            + " from "
            + Instant.ofEpochMilli(setup.start())
            + ", seed "
            + setup.seed());
    if (setup.scale() > 1) {
      out.println(
          String.format(
              Locale.ROOT,
              "Scaled: one simulated row stands for up to %,d in durations and credits.",
              setup.scale()));
    }
    printChannels();
    loads.printLoads(out);
    printTasks();
    loads.printRefreshes(out);
    printStreams();
    cost.printTables(out);
    printChecks();
    out.println();
    cost.printTotals(out);
    out.println("Digest   " + result.digest());
    var verdict = new VerdictPrinter(report.verdict());
    verdict.printCoverage(out);
    report.assumptions().forEach(event -> out.println(event.message() + " See " + event.place()));
    verdict.printResult(out);
  }

  private void printChannels() {
    if (report.channels().isEmpty()) {
      return;
    }
    var table =
        new TextTable("Channel", "Real rows", "Rejected", "Last offset", "Token")
            .alignRight(1, 2, 3, 4);
    report
        .channels()
        .forEach(channel ->
            table.add(
                channel.name(),
                channel.rows(),
                channel.rejected(),
                channel.produced() - 1,
                channel.token() == null ? "none" : channel.token()));
    out.println();
    table.print(out, "");
  }

  private void printTasks() {
    if (report.tasks().isEmpty()) {
      return;
    }
    var table =
        new TextTable("Task", "Succeeded", "Failed", "Skipped", "State").alignRight(1, 2, 3);
    for (TaskTotals task : report.tasks()) {
      table.add(
          task.name(),
          task.succeeded(),
          task.failed(),
          task.skipped(),
          task.state()
              + (task.cancelled() > 0 ? ", " + task.cancelled() + " cancelled" : "")
              + (task.unsupported() > 0 ? ", " + task.unsupported() + " not simulated" : ""));
    }
    out.println();
    table.print(out, "");
    for (TaskTotals task : report.tasks()) {
      Failure last = task.lastFailure();
      if (last != null) {
        out.println();
        out.println("The last failure of " + task.name() + ":");
        out.print(placed(last.place(), last.message()).indent(2));
      }
    }
  }

  private void printStreams() {
    if (report.streams().isEmpty()) {
      return;
    }
    var table = new TextTable("Stream", "Pending", "Longest wait", "State").alignRight(1, 2);
    report
        .streams()
        .forEach(stream ->
            table.add(
                stream.name(),
                stream.pending(),
                Durations.format(Duration.ofSeconds(lagSeconds(stream))),
                stream.stale() ? "STALE" : "readable"));
    out.println();
    table.print(out, "");
  }

  private void printChecks() {
    if (!report.checks().isEmpty()) {
      out.println();
    }
    for (CheckResult check : report.checks()) {
      out.println(
          (check.ok() ? "ok      " : check.failed() ? "FAILED  " : "OPEN    ")
              + check.name()
              + ": "
              + check.message());
      TextTable.printEvidence(check.columns(), check.rows(), out, "        ");
    }
  }

  private static long lagSeconds(StreamTotals stream) {
    return Math.ceilDiv(stream.maxLagMillis(), 1000);
  }

  private static String placed(@Nullable String place, String message) {
    return place == null ? message : place + ": " + message;
  }
}
