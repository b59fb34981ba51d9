package dev.freshet.cli.output;

import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Prints a verdict, alike for every command. */
public record VerdictPrinter(Verdict verdict) {
  private static final int REASONS_SHOWN = 20;
  private static final int IDLE_SHOWN = 5;
  private static final String INDENT = " ".repeat(9);

  public JsonObject addTo(JsonObject json) {
    Coverage coverage = verdict.coverage();
    return addReasonsTo(json)
        .put(
            "coverage",
            new JsonObject()
                .put("at_work", coverage.atWork().size())
                .put("of", coverage.workers().size())
                .put("idle", coverage.idle().stream().map(VerdictPrinter::json).toList()));
  }

  /** The same for a verdict that rests on no run. */
  public JsonObject addReasonsTo(JsonObject json) {
    return json.put("ok", verdict.ok())
        .put("verdict", verdict.outcome().word())
        .put("reasons", verdict.reasons().stream().map(VerdictPrinter::json).toList());
  }

  private static JsonObject json(Coverage.Worker worker) {
    return new JsonObject()
        .put("kind", worker.kind())
        .put("name", worker.name())
        .put("state", worker.state().name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  private static JsonObject json(Reason reason) {
    return new JsonObject()
        .put("verdict", reason.outcome().word())
        .put("kind", reason.kind())
        .put("subject", reason.subject())
        .put("message", reason.message())
        .put("remedy", reason.remedy())
        .put("place", reason.place());
  }

  public void printCoverage(PrintWriter out) {
    out.println("Saw      " + verdict.coverage().summary());
    verdict.coverage().idleInWords(IDLE_SHOWN).forEach(line -> out.println(INDENT + line));
  }

  public void printResult(PrintWriter out) {
    printResult(out, "", _ -> true);
  }

  /** With words after the verdict, and only those reasons that have not been printed yet. */
  public void printResult(PrintWriter out, String words, Predicate<Reason> wanted) {
    out.println("Result   " + verdict.outcome().word() + (words.isEmpty() ? "" : ". " + words));
    List<Reason> reasons = verdict.reasons().stream().filter(wanted).toList();
    reasons.stream()
        .limit(REASONS_SHOWN)
        .forEach(reason -> out.println("  " + TextTable.visible(reason.placedText())));
    if (reasons.size() > REASONS_SHOWN) {
      out.println("  and " + (reasons.size() - REASONS_SHOWN) + " more, which --format json lists");
    }
  }
}
