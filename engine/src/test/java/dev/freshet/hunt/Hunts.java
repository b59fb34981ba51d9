package dev.freshet.hunt;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import java.util.List;

/** Hunts in small pipelines, all of which read EVENTS or the stream NEW_EVENTS. */
final class Hunts {
  static final int BUDGET = 60;
  static final String FEED = "duration: 4m\nfeeds:\n  - {into: events, rows: 3, key: id}\n";
  static final String CHANGES =
      "duration: 4m\n"
          + "feeds:\n"
          + "  - {into: events, rows: 6, key: id, mix: {insert: 3, update: 2, delete: 1}}\n";

  /** It stands after a test's own SQL, so that lines count from the start of that. */
  static final String COMMON =
      """
      CREATE TABLE events (id INT, amount NUMBER(8, 2), seen_at TIMESTAMP_LTZ);
      CREATE STREAM new_events ON TABLE events;
      CREATE TABLE kept (id INT, amount NUMBER(8, 2));
      CREATE TABLE batch (id INT, amount NUMBER(8, 2));
      """;

  private Hunts() {}

  static Design design(String sql) {
    return Design.ofSql(sql + COMMON);
  }

  static ScenarioFile scenario(String yaml) {
    return ScenarioFile.read(new Source("scenarios/default.yaml", yaml));
  }

  static HuntReport hunt(String sql) {
    return hunt(sql, FEED);
  }

  static HuntReport hunt(String sql, String yaml) {
    return new Hunt(design(sql), scenario(yaml), BUDGET, false).run();
  }

  static List<String> messages(HuntReport report) {
    return report.findings().stream().map(HuntFinding::message).toList();
  }
}
