package dev.freshet.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static final Reason HARM = Reason.failed("lost-rows", "LEDGER", "LEDGER lost 2 rows.");
  private static final Reason DOUBT =
      Reason.inconclusive(
          "not-simulated", "POST", "POST was not simulated.", "Give it a stand-in.");

  @Test
  void failedOutranksInconclusiveWhichOutranksPassed() {
    assertThat(Verdict.of().outcome()).isEqualTo(Outcome.PASSED);
    assertThat(Verdict.of(DOUBT).outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    assertThat(Verdict.of(DOUBT).ok()).isFalse();
    assertThat(Verdict.of(DOUBT).with(List.of(HARM, DOUBT)).reasons()).containsExactly(HARM, DOUBT);
  }

  @Test
  void coverageCountsEachKindAndWarnsOnlyOfWhatShouldHaveRun() {
    var coverage =
        new Coverage(
            List.of(
                new Coverage.Worker("task", "A", Coverage.State.AT_WORK),
                new Coverage.Worker("task", "B", Coverage.State.SUSPENDED),
                new Coverage.Worker("pipe", "P", Coverage.State.NEVER_RAN)));

    assertThat(coverage.summary()).isEqualTo("1 of 2 tasks and 0 of 1 pipe at work");
    assertThat(coverage.caveat().orElseThrow()).contains("1 pipe").doesNotContain("task");
  }
}
