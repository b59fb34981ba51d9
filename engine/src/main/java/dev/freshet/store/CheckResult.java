package dev.freshet.store;

import dev.freshet.diagnostic.Words;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The judgement of one check.
 *
 * @param rows the first of those that show why it failed
 */
public record CheckResult(
    String name, Outcome outcome, String message, List<String> columns, List<Evidence> rows) {
  public static final String FAILED_CHECK = "failed-check";
  private static final String UNJUDGED_CHECK = "unjudged-check";

  /** A row that should not be there, and where it was found, as in "only in the first". */
  public record Evidence(String note, List<@Nullable String> values) {}

  public static CheckResult of(String name, boolean ok, String message) {
    return new CheckResult(
        name, ok ? Outcome.PASSED : Outcome.FAILED, message, List.of(), List.of());
  }

  public static CheckResult failed(
      String name, String message, List<String> columns, List<Evidence> rows) {
    return new CheckResult(name, Outcome.FAILED, message, columns, rows);
  }

  /** One that Freshet could not judge, through no fault of the pipeline. */
  public static CheckResult unjudged(String name, String why) {
    return new CheckResult(
        name, Outcome.INCONCLUSIVE, "It could not be judged. " + why, List.of(), List.of());
  }

  public boolean ok() {
    return outcome == Outcome.PASSED;
  }

  public boolean failed() {
    return outcome == Outcome.FAILED;
  }

  /** Whether a reason comes from a check. */
  public static boolean isBehind(Reason reason) {
    return reason.kind().equals(FAILED_CHECK) || reason.kind().equals(UNJUDGED_CHECK);
  }

  /** The reason that this result contributes to the verdict. */
  public Optional<Reason> reason() {
    return switch (outcome) {
      case PASSED -> Optional.empty();
      case FAILED ->
          Optional.of(
              Reason.failed(FAILED_CHECK, name, "The check '" + name + "' fails. " + message));
      case INCONCLUSIVE ->
          Optional.of(
              Reason.inconclusive(
                  UNJUDGED_CHECK,
                  name,
                  "The check '" + name + "' is open. " + Words.sentence(message),
                  "Change the check, or the scenario around it."));
    };
  }
}
