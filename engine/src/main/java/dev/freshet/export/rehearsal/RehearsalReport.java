package dev.freshet.export.rehearsal;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.model.Durations;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a script did to a running pipeline.
 *
 * @param verdict its reasons are the harms, and all that could not be seen
 * @param at when it ran, since the scenario's start
 * @param pending the changes that were waiting in streams then
 * @param statements how many of its statements succeeded
 * @param allowed the losses that would be harms, had they not been allowed
 * @param unsimulated the statements that could not be simulated, or never ended
 * @param checks as they stood at the end
 * @param leftOut what was not compared or judged, each with the reason
 */
public record RehearsalReport(
    Verdict verdict,
    String scenario,
    Duration at,
    long pending,
    int statements,
    List<ScriptHarm> harms,
    List<ScriptHarm> allowed,
    List<Span> unsimulated,
    List<CheckResult> checks,
    List<ObjectId> compared,
    List<String> leftOut) {

  /** The statement of a script that a reason's place means, if it means one. */
  public Optional<Span> statementAt(String place) {
    return Stream.concat(harms.stream().map(ScriptHarm::statement), unsimulated.stream())
        .filter(statement -> statement != null && statement.toString().equals(place))
        .findFirst();
  }

  /** What was done, in a sentence. */
  public String summary() {
    return "Ran %s %s into the scenario %s, with %s pending."
        .formatted(
            Words.count(statements, "statement"),
            Durations.format(at),
            scenario,
            Words.count(pending, "change"));
  }

  /** How it ended, in a sentence. */
  public String headline() {
    return switch (verdict.outcome()) {
      case PASSED ->
          allowed.isEmpty()
              ? "Nothing was lost, broken or left suspended."
              : "Nothing was lost but what was allowed.";
      case INCONCLUSIVE -> "Too little was seen to tell.";
      case FAILED -> "Found " + Words.count(harms.size(), "problem") + ".";
    };
  }
}
