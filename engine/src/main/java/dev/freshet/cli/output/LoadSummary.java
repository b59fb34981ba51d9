package dev.freshet.cli.output;

import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.RunReport.LoadTotals;
import dev.freshet.scenario.run.RunReport.RefreshTotals;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a run's summary that tells of loaded files and of dynamic tables. */
record LoadSummary(RunReport report) {
  void printLoads(PrintWriter out) {
    if (report.loads().isEmpty()) {
      return;
    }
    var table = new TextTable("Files loaded into", "Files", "Failed", "Rows").alignRight(1, 2, 3);
    report
        .loads()
        .forEach(load -> table.add(load.table(), load.files(), load.failed(), load.rows()));
    out.println();
    table.print(out, "");
    for (LoadTotals load : report.loads()) {
      printError("The last bad file for " + load.table(), load.lastError(), out);
    }
  }

  void printRefreshes(PrintWriter out) {
    if (report.refreshes().isEmpty()) {
      return;
    }
    var table = new TextTable("Dynamic table", "Refreshed", "Failed").alignRight(1, 2);
    report.refreshes().forEach(each -> table.add(each.table(), each.succeeded(), each.failed()));
    out.println();
    table.print(out, "");
    for (RefreshTotals each : report.refreshes()) {
      printError("The last failure of " + each.table(), each.lastError(), out);
    }
  }

  private static void printError(String heading, @Nullable String error, PrintWriter out) {
    if (error != null) {
      out.println();
      out.println(heading + ":");
      out.print(error.indent(2));
    }
  }

  List<JsonObject> loads() {
    return report.loads().stream()
        .map(load ->
            new JsonObject()
                .put("table", load.table())
                .put("files", load.files())
                .put("failed", load.failed())
                .put("rows", load.rows()))
        .toList();
  }

  List<JsonObject> refreshes() {
    return report.refreshes().stream()
        .map(each ->
            new JsonObject()
                .put("table", each.table())
                .put("succeeded", each.succeeded())
                .put("failed", each.failed()))
        .toList();
  }
}
