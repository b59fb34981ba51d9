package dev.freshet.scenario.appraise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.freshet.account.history.Journal;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.Appraisal;
import java.util.Map;

/** Small designs to price. */
public final class Pipelines {
  public static final String TABLES =
      """
      CREATE TABLE orders (id INT);
      CREATE TABLE archive (id INT);
      CREATE STREAM changes ON TABLE orders;
      """;
  public static final String COPY = " AS INSERT INTO archive SELECT id FROM changes;\n";
  public static final String HAS_DATA = " WHEN SYSTEM$STREAM_HAS_DATA('changes')";

  private Pipelines() {}

  public static Design design(String settings, String sql, String scenario) {
    return Design.of(
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                settings,
                Snapshot.MAIN_FILE,
                sql,
                "scenarios/default.yaml",
                scenario)),
        null);
  }

  public static Simulation simulation(Design design) {
    return new Simulation(design, ScenarioFile.of(design, "default"));
  }

  public static Appraisal appraise(String settings, String sql, String scenario) {
    Simulation.Appraised result =
        simulation(design(settings, sql, scenario)).appraise(Journal.NONE);
    assertThat(result.appraisal().total().credits())
        .as("the charges add up to the metered bill")
        .isCloseTo(result.report().result().credits(), within(1e-9));
    return result.appraisal();
  }
}
