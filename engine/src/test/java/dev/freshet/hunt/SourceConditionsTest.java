package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SourceConditionsTest {
  @Test
  void aReloadIsBlamedOnTheTableUnderTheStream() {
    HuntReport report =
        Hunts.hunt(
            """
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS
              INSERT INTO kept SELECT e.id, b.amount FROM new_events e JOIN batch b ON b.id = e.id;
            """,
            Hunts.FEED + "  - {into: batch, rows: 3, key: id}\n");

    assertThat(report.findings()).isEmpty();
    assertThat(report.conditions())
        .filteredOn(condition -> condition.kind().equals("never-reloaded"))
        .extracting(condition -> condition.source().name())
        .containsExactly("EVENTS");
  }

  @Test
  void aWatermarkNeedsRowsInOrder() {
    HuntReport report =
        Hunts.hunt(
            """
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS
              INSERT INTO kept SELECT id, amount FROM events WHERE id > (SELECT COALESCE(MAX(id), 0) FROM kept);
            """);

    assertThat(report.conditions()).extracting(Condition::kind).containsExactly("in-order");
  }

  @Test
  void lateRowsThatOnlyWaitForASlowTaskAreNoCondition() {
    HuntReport report =
        Hunts.hunt(
            "CREATE TASK keep SCHEDULE = '20 MINUTES' AS INSERT OVERWRITE INTO kept SELECT id,"
                + " amount FROM events;\n",
            "duration: 50m\nsettle: 2m\nfeeds:\n  - {into: events, every: 5m, rows: 5, key: id}\n");

    assertThat(report.conditions()).isEmpty();
    assertThat(report.leftOut()).anyMatch(note -> note.startsWith("Rows out of order in KEPT"));
  }
}
