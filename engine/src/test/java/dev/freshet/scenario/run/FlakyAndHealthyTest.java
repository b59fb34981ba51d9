package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.store.RunEvent;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FlakyAndHealthyTest {
  private static final Design DESIGN =
      Design.ofSql(
          """
          CREATE TABLE ticks (n INT) DATA_RETENTION_TIME_IN_DAYS = 1 MAX_DATA_EXTENSION_TIME_IN_DAYS = 0;
          CREATE STREAM unread ON TABLE ticks;
          CREATE TASK tick SCHEDULE = '10 MINUTES' AS INSERT INTO ticks VALUES (1);
          """);

  private static ScenarioFile scenario(String duration, String fault) {
    return ScenarioFile.read(
        new Source(
            "s.yaml",
            "duration: " + duration + "\nchecks: [{healthy: true}]\nfaults: [" + fault + "]\n"));
  }

  private static RunReport run(String duration, String fault) {
    return new Simulation(DESIGN, scenario(duration, fault)).run();
  }

  @Test
  void attemptsFailAtAboutTheRateAndOnlyInTheWindow() {
    RunReport report = run("20h", "{kind: flaky, task: tick, at: 1h, for: 1000m, rate: 0.2}");

    assertThat(report.tasks().getFirst().failed()).isBetween(10L, 30L);
    assertThat(report.events(RunEvent.Kind.FAULT))
        .extracting(event -> Duration.ofMillis(event.from() - report.setup().start()).toMinutes())
        .allMatch(minute -> minute >= 60 && minute < 1060);
    assertThat(report.verdict().ok()).isTrue();
  }

  @Test
  void aSuspendedTaskAndAStaleStreamAreNotHealthy() {
    assertThat(run("2d", "{kind: flaky, task: tick, rate: 1}").checks().getFirst().message())
        .isEqualTo("DEMO.PUBLIC.UNREAD is stale. DEMO.PUBLIC.TICK was suspended by its failures.");
  }

  @Test
  void bothAreWrittenAsTheyAreRead() {
    var fault = new Fault.Flaky("tick", Duration.ZERO, Duration.ofHours(1), 0.5, 2);
    var check = new Check.Healthy("well", true, false);

    Scenario read = scenario("1h", "").adding(fault).adding(check).scenario();

    assertThat(read.faults()).containsExactly(fault);
    assertThat(read.checks()).endsWith(check);
  }

  @Test
  void aRateIsAShareOfOne() {
    assertThatThrownBy(() -> scenario("1h", "{kind: flaky, task: tick, rate: 20}"))
        .hasMessageContaining("write 0.2");
  }
}
