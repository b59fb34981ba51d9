package dev.freshet.scenario;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.scenario.model.Step;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFileTest {
  private static final String COMMENTED =
      """
      duration: 1h # long enough
      feeds:
        # The shop.
        - into: orders
          every: 60s # as the real one
          key: id
          columns:
            amount: "5" # fixed
            note: "'x'"
      faults:
        - {kind: error, task: apply, at: 5m} # the first
        - {kind: kill, task: apply, at: 9m} # the second
      """;

  private static ScenarioFile read(String text) {
    return ScenarioFile.read(new Source("scenarios/s.yaml", text));
  }

  @Test
  void onlyTheDurationIsRequired() {
    assertThat(read("duration: 90s").scenario())
        .isEqualTo(
            new Scenario(
                Instant.parse("2026-01-05T00:00:00Z"),
                ofSeconds(90),
                null,
                1,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-01, 2026-03-01T00:00:00Z",
    "2026-03-01T06:30:00-0100, 2026-03-01T07:30:00Z",
    "2026-03-01 06:30:00, 2026-03-01T06:30:00Z",
    "2026-03-01T06:30:00+02:00, 2026-03-01T04:30:00Z"
  })
  void aStartIsInUtcUnlessItSaysOtherwise(String written, Instant start) {
    assertThat(read("duration: 1m\nstart: " + written).scenario().start()).isEqualTo(start);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0s",
    "90s, 1m30s",
    "1.5h, 1h30m",
    "1d 2h, 1d2h",
    "10 Minutes, 10m",
    "1500ms, 1s500ms"
  })
  void lengthsOfTimeAreReadAndWritten(String written, String tidy) {
    assertThat(Durations.parse(written).map(Durations::format)).contains(tidy);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "10", "-5m", "1M", "5 months", "m", "1h30", "99999d"})
  void anUnclearLengthOfTimeIsRefused(String written) {
    assertThat(Durations.parse(written)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          feed: []                                             | 2:1  | Did you mean feeds?
          format: 2                                            | 2:9  | Use a newer Freshet
          settle: 10                                           | 2:9  | not a length of time
          start: 05/01/2026                                    | 2:8  | is not a time
          feeds: [{into: t, evry: 1m}]                         | 2:19 | Did you mean every?
          feeds: [{into: t, every: 0s}]                        | 2:26 | some time between
          feeds: [{into: t, rows: 0}]                          | 2:25 | from 1 to
          feeds: [{into: t, from: 5m, until: 1m}]              | 2:36 | ends before
          feeds: [{into: t, mix: {insert: 0}}]                 | 2:24 | holds no change
          feeds: [{into: t, columns: {a: two words}}]          | 2:36 | text needs quotes
          feeds: [{every: 1m}]                                 | 2:9  | 'into' is missing
          faults: [{kind: eror, task: t}]                      | 2:17 | Did you mean error?
          faults: [{kind: error, task: t, for: 1m}]            | 2:33 | Unknown key 'for'
          faults: [{kind: slow, task: t}]                      | 2:10 | either 'takes' or 'factor'
          steps: [{at: 1m, sql: "UPDATE t SET = 1"}]           | 2:37 | syntax error
          checks: [{same: [SELECT 1]}]                         | 2:17 | two queries
          checks: [{none: DELETE FROM t}]                      | 2:17 | changes nothing
          checks: [{name: n}]                                  | 2:10 | exactly one of
          """)
  void aFaultIsShownWhereItStands(String line, String place, String message) {
    assertThatThrownBy(() -> read("duration: 1h\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("scenarios/s.yaml:" + place + ":")
        .hasMessageContaining(message);
  }

  @Test
  void everyKindOfPartReadsBackAsItWasAdded() {
    List<ScenarioPart> parts =
        List.of(
            new Feed(
                "raw.\"odd, name\"",
                ofSeconds(30),
                4,
                ofMinutes(1),
                ofMinutes(9),
                "id",
                new Feed.Mix(1, 0.5, 0),
                new LinkedHashMap<>(Map.of("note", "'a: #b'"))),
            new Step(ofMinutes(2), "UPDATE t\nSET a = '}'"),
            new Fault.Strike(true, "apply", ofMinutes(3), 2, 3),
            new Fault.Slow("apply", ofMinutes(4), ofMinutes(1), ofSeconds(150), 1, 0),
            new Fault.Slow("apply", ofMinutes(4), null, null, 2.5, 0),
            new Fault.Suspend("apply", ofMinutes(5), null),
            new Fault.Interleave("apply", ofMinutes(6), 2),
            new Check.Same("mirror", "SELECT a, b FROM t", "SELECT a, b FROM u"),
            new Check.None("none", "SELECT 1"),
            new Check.Fresh("fresh", "s", ofMinutes(7)),
            new StandInSetting(
                ObjectKind.PROCEDURE, "enrich", List.of(), "DELETE FROM t", ofSeconds(8)),
            new StandInSetting(
                ObjectKind.FUNCTION,
                "ai_complete",
                List.of("model", "prompt"),
                "'of ' || prompt",
                Duration.ZERO),
            StandInSetting.empty(ObjectKind.TASK, "run_dbt"));
    ScenarioFile file = read("duration: 1h\n");
    for (ScenarioPart part : parts) {
      file = file.adding(part);
    }

    Scenario scenario = file.scenario();
    assertThat(
            Stream.of(
                    scenario.feeds(),
                    scenario.steps(),
                    scenario.faults(),
                    scenario.checks(),
                    scenario.standIns())
                .<ScenarioPart>flatMap(List::stream))
        .containsExactlyElementsOf(parts);
  }

  @Test
  void aChangeRewritesOnlyWhatDiffers() {
    ScenarioFile file = read(COMMENTED);
    Feed feed = file.scenario().feeds().getFirst();
    var changed =
        new Feed(
            "orders",
            feed.every(),
            3,
            feed.from(),
            null,
            null,
            feed.mix(),
            new LinkedHashMap<>(Map.of("amount", "6")));

    assertThat(file.changing(feed, changed).withDuration(ofMinutes(90)).text())
        .startsWith(
            """
            duration: 1h30m # long enough
            feeds:
              # The shop.
              - into: orders
                every: 60s # as the real one
                columns:
                  amount: 6 # fixed
                rows: 3
            faults:
            """);
  }

  @Test
  void aFaultCanChangeItsKindAndBeRemoved() {
    ScenarioFile file = read(COMMENTED);
    file =
        file.changing(
            file.scenario().faults().getLast(),
            new Fault.Suspend("apply", ofMinutes(9), ofMinutes(2)));
    file = file.removing(file.scenario().faults().getFirst());

    assertThat(file.scenario().faults())
        .containsExactly(new Fault.Suspend("apply", ofMinutes(9), ofMinutes(2)));
    assertThat(file.text())
        .endsWith("  - {kind: suspend, task: apply, at: 9m, for: 2m} # the second\n");
  }

  @Test
  void theDefaultFeedsEachSourceUntilEveryScheduleHasFired() {
    Design design =
        Design.ofSql(
            """
            CREATE TABLE raw.orders (order_id INT, amount INT);
            CREATE TABLE totals (amount INT);
            CREATE STREAM changes ON TABLE raw.orders;
            CREATE TASK add SCHEDULE = 'USING CRON 0 4 * * * UTC' AS INSERT INTO totals SELECT amount FROM changes;
            """);

    assertThat(ScenarioFile.of(design, "default").text())
        .endsWith(
            """
            duration: 4h1m
            feeds:
              - {into: raw.orders, every: 3m, rows: 10, key: order_id, mix: {insert: 6, update: 3, delete: 1}}
            checks:
              - name: nothing is failing or stale
                healthy: true
            """);
  }
}
