package dev.freshet.tuning;

import static dev.freshet.scenario.appraise.Pipelines.COPY;
import static dev.freshet.scenario.appraise.Pipelines.HAS_DATA;
import static dev.freshet.scenario.appraise.Pipelines.TABLES;
import static dev.freshet.scenario.appraise.Pipelines.design;
import static dev.freshet.scenario.appraise.Pipelines.simulation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.freshet.account.history.Journal;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.scenario.ScenarioFile;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class WhatIfTest {
  private static final String SCENARIO =
      """
      duration: 1h
      feeds: [{into: orders, every: 1m, from: 10s, rows: 2}]
      checks: [{name: fresh, stream: changes, max_lag: 20m}]
      """;
  private static final String SQL =
      TABLES
          + "CREATE WAREHOUSE wh AUTO_SUSPEND = 60 GENERATION = '1';\n"
          + "CREATE TASK keep WAREHOUSE = wh SCHEDULE = '1 MINUTE'"
          + COPY
          + "CREATE TASK tell WAREHOUSE = wh AFTER keep AS SELECT 1;\n";
  private static final Design DESIGN = design("", SQL, SCENARIO);

  @Test
  void theBestAreThoseThatNothingSoundBeatsInBothCostAndLag() {
    List<Alternative> all = whatIf(DESIGN, "triggered, 10m, 30m", "small, serverless").run();

    assertThat(all.stream().filter(each -> each.isBestAmong(all)))
        .extracting(Alternative::label)
        .containsExactly("every 10 minutes, serverless", "triggered, serverless");
    assertThat(all.getFirst().money()).isCloseTo(24 * 30 * 3, within(0.01));
    assertThat(all.get(1).troubles()).containsExactly("fails \"fresh\"");
  }

  @Test
  void applyingAChoiceGivesWhatWasPromised() {
    Alternative choice = whatIf(DESIGN, "triggered", "serverless").run().getLast();

    Design applied = tuned(DESIGN, choice.tuning());

    assertThat(simulation(applied).appraise(Journal.NONE).appraisal())
        .isEqualTo(choice.appraisal());
    assertThat(applied.snapshot().text(Snapshot.MAIN_FILE))
        .doesNotContain("WAREHOUSE = wh", "SCHEDULE")
        .containsIgnoringCase(HAS_DATA.strip());
  }

  @Test
  void serverlessTasksAreGivenAWarehouseThatSuspendsSoon() {
    Design serverless = tuned(DESIGN, new Tuning(new Tuning.Triggered(), null));

    Design back =
        tuned(serverless, new Tuning(new Tuning.Every(Duration.ofMinutes(5)), WarehouseSize.SMALL));

    assertThat(back.snapshot().text(Snapshot.MAIN_FILE))
        .containsIgnoringWhitespaces(
            "CREATE WAREHOUSE keep_wh WAREHOUSE_SIZE = SMALL AUTO_SUSPEND = 60;")
        .doesNotContain("MANAGED", "TARGET_COMPLETION");
    assertThat(simulation(back).run().verdict().ok()).isTrue();
  }

  @Test
  void aDynamicTableIsVariedByItsLagAndSaysWhatItCannotDo() {
    Design design =
        design(
            "",
            TABLES
                + "CREATE DYNAMIC TABLE copy TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS"
                + " SELECT id FROM orders;",
            "duration: 1h\nfeeds: [{into: orders, every: 1m, rows: 2}]");

    List<Alternative> all = whatIf(design, "15m", "xsmall, serverless").run();

    assertThat(all.get(1).label()).isEqualTo("lag 15 minutes, X-Small");
    assertThat(all.get(1).money()).isLessThan(all.getFirst().money() / 5);
    assertThat(all.get(1).lagMillis()).isGreaterThan(all.getFirst().lagMillis());
    assertThat(all.getLast().troubles())
        .containsExactly("A dynamic table needs a target lag and a warehouse.");
  }

  @Test
  void itCanBeCancelled() {
    WhatIf whatIf = whatIf(DESIGN, "1m", "small");
    whatIf.cancel();

    assertThatThrownBy(whatIf::run).isInstanceOf(CancellationException.class);
  }

  private static WhatIf whatIf(Design design, String starts, String compute) {
    ScenarioFile file = ScenarioFile.of(design, "default");
    Choices choices = Choices.usual(design, file.scenario(), Choices.subjects(design).getFirst());
    return new WhatIf(design, file, choices.withStarts(starts).withCompute(compute), false);
  }

  private static Design tuned(Design design, Tuning tuning) {
    var allowed =
        (GestureResult.Allowed)
            new Gestures(design).tune(Choices.subjects(design).getFirst(), tuning);
    return design.after(design.snapshot().edited(allowed.edits()));
  }
}
