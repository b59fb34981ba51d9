package dev.freshet.designer.verdict;

import dev.freshet.designer.data.Grid;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line in the list under a verdict: a reason, a check or a note.
 *
 * @param outcome absent for a note, which has no bearing on the verdict
 */
public record VerdictEntry(
    Optional<Outcome> outcome,
    String title,
    String message,
    Optional<Grid> rows,
    Optional<String> place) {
  private static final int IDLE_NAMED = 30;

  public static VerdictEntry of(CheckResult check) {
    return new VerdictEntry(
        Optional.of(check.outcome()),
        check.name(),
        check.message().isEmpty() ? "This check holds." : check.message(),
        Optional.of(Grid.of(check)).filter(grid -> !grid.rows().isEmpty()),
        Optional.empty());
  }

  public static VerdictEntry of(Reason reason) {
    return new VerdictEntry(
        Optional.of(reason.outcome()),
        reason.message(),
        reason.text(),
        Optional.empty(),
        Optional.ofNullable(reason.place()));
  }

  public static VerdictEntry note(String title, String message, @Nullable String place) {
    return new VerdictEntry(
        Optional.empty(), title, message, Optional.empty(), Optional.ofNullable(place));
  }

  /** One note for all that was not seen at work, if anything was not. */
  public static Stream<VerdictEntry> ofIdle(Coverage coverage) {
    return coverage.idle().isEmpty()
        ? Stream.empty()
        : Stream.of(
            note(
                coverage.idle().size() + " not seen at work",
                String.join("\n", coverage.idleInWords(IDLE_NAMED)),
                null));
  }
}
