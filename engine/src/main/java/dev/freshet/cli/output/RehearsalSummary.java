package dev.freshet.cli.output;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.rehearsal.RehearsalReport;
import dev.freshet.export.rehearsal.Release;
import dev.freshet.export.rehearsal.ScriptHarm;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the result of a rehearsal. */
public record RehearsalSummary(RehearsalReport report) {
  private static final int TABLES_NAMED = 12;

  public void print(PrintWriter out) {
    out.println(report.summary());
    out.println();
    for (ScriptHarm harm : report.harms()) {
      out.println(TextTable.visible(harm.text()) + " [" + harm.kind().id() + "]");
      Span statement = harm.statement();
      if (statement != null) {
        out.println(
            "  "
                + statement
                + ": "
                + TextTable.visible(statement.edited().firstLine().text().strip()));
      }
      TextTable.printEvidence(harm.columns(), harm.rows(), out, "  ");
      out.println();
    }
    report.allowed().forEach(loss -> out.println("Allowed  " + TextTable.visible(loss.text())));
    out.println(
        "Compared "
            + (report.compared().isEmpty()
                ? "no table"
                : Words.some(
                    report.compared().stream().map(ObjectId::name).toList(), TABLES_NAMED)));
    report.leftOut().forEach(note -> out.println("Left out " + note));
    if (!report.checks().isEmpty()) {
      out.println(
          "Checks   "
              + report.checks().stream().filter(CheckResult::ok).count()
              + " of "
              + report.checks().size()
              + " hold");
    }
    var verdict = new VerdictPrinter(report.verdict());
    verdict.printCoverage(out);
    verdict.printResult(out, report.headline(), reason -> !isHarm(reason));
  }

  public void markdown(PrintWriter out, Release release, @Nullable Design from) {
    new PullRequestComment(
            out, "the rehearsal", report.verdict(), report.headline() + " " + report.summary())
        .list(
            "Findings",
            report.harms().stream()
                .map(harm ->
                    PullRequestComment.item(
                        harm.statement() == null ? null : harm.statement().toString(), harm.text()))
                .toList())
        .reasons("What could not be seen", report.verdict().reasons(Outcome.INCONCLUSIVE))
        .list(
            "Allowed",
            report.allowed().stream()
                .map(loss -> PullRequestComment.item(null, loss.text()))
                .toList())
        .list(
            "What runs",
            release.scripts().stream()
                .map(script -> PullRequestComment.code(script.name()))
                .toList())
        .changes(from == null ? null : release.live(), release.wanted());
  }

  public JsonObject json() {
    return new VerdictPrinter(report.verdict())
        .addTo(new JsonObject())
        .put("scenario", report.scenario())
        .put("at_seconds", report.at().toSeconds())
        .put("pending", report.pending())
        .put("statements", report.statements())
        .put("findings", report.harms().stream().map(RehearsalSummary::json).toList())
        .put("allowed", report.allowed().stream().map(RehearsalSummary::json).toList())
        .put("checks", report.checks().stream().map(RunSummary::json).toList())
        .put("compared", report.compared())
        .put("left_out", report.leftOut());
  }

  private static JsonObject json(ScriptHarm harm) {
    Span statement = harm.statement();
    return new JsonObject()
        .put("kind", harm.kind().id())
        .put("subject", harm.subject())
        .put("message", harm.message())
        .put("place", statement)
        .put("statement", statement == null ? null : statement.text())
        .put("columns", harm.columns())
        .put("rows", TextTable.evidenceAsJson(harm.rows()));
  }

  public JunitReport junit() {
    List<CheckResult> harms =
        report.harms().stream()
            .map(harm ->
                CheckResult.failed(
                    harm.kind().id() + " " + harm.subject(),
                    harm.reason().placedText(),
                    harm.columns(),
                    harm.rows()))
            .toList();
    return new JunitReport(
        report.scenario(),
        report.verdict(),
        "the script is rehearsed",
        harms,
        RehearsalSummary::isHarm);
  }

  private static boolean isHarm(Reason reason) {
    return reason.outcome() == Outcome.FAILED;
  }
}
