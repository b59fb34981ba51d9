package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.scenario.run.Simulation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class StormsTest {
  private static final String TASK =
      "CREATE TASK keep SCHEDULE = '1 MINUTE' SUSPEND_TASK_AFTER_NUM_FAILURES = %d AS INSERT INTO"
          + " kept SELECT id, amount FROM new_events;\n";
  private static final String CHECKED =
      "duration: 10m\n"
          + "feeds: [{into: events, rows: 3}]\n"
          + "checks: [{name: all there, same: [SELECT id FROM events, SELECT id FROM kept]}]\n";

  private static HuntReport hunt(int failuresBorne, String yaml) {
    return new Hunt(
            Hunts.design(TASK.formatted(failuresBorne)), Hunts.scenario(yaml), Hunts.BUDGET, false)
        .withStorms(30)
        .run();
  }

  @Test
  void whatOnlyTwoFaultsBreakIsFoundAndShrunkToThem() {
    HuntReport report = hunt(2, CHECKED);
    HuntFinding finding = report.findings().getFirst();

    assertThat(finding.message())
        .matches("If KEEP .* at \\dm and KEEP .* at \\dm, the check 'all there' fails");
    assertThat(finding.scenario().scenario().faults()).hasSize(2);
    assertThat(finding.scenario().scenario().feeds().getFirst().rows()).isOne();
    assertThat(
            new Simulation(Hunts.design(TASK.formatted(2)), finding.scenario())
                .run()
                .verdict()
                .ok())
        .isFalse();
    assertThat(Hunts.messages(hunt(2, CHECKED))).isEqualTo(Hunts.messages(report));
  }

  @Test
  void aSoundPipelineWeathersThem() {
    HuntReport report = hunt(10, CHECKED);

    assertThat(report.findings()).isEmpty();
    assertThat(report.tried()).endsWith("; 30 storms");
  }

  @Test
  void withoutACheckTheyAreLeftOut() {
    assertThat(hunt(2, Hunts.FEED).leftOut()).anyMatch(note -> note.startsWith("Storms"));
  }
}
