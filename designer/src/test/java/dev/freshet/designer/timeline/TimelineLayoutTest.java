package dev.freshet.designer.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.history.TaskRun;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.timeline.lane.AttemptStory;
import dev.freshet.designer.timeline.lane.ChannelLane;
import dev.freshet.designer.timeline.lane.FileLanes;
import dev.freshet.designer.timeline.lane.LagLane;
import dev.freshet.designer.timeline.lane.SpanLane;
import dev.freshet.designer.timeline.lane.StreamStep;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Tick;
import dev.freshet.designer.timeline.model.TimeWindow;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import dev.freshet.store.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where attempts, streams and ticks are drawn, and what is said of them, for real runs. */
class TimelineLayoutTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE TABLE archive (id INT);
      CREATE STREAM changes ON TABLE orders;
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 2 AS INSERT INTO archive SELECT id FROM changes;
      CREATE TASK report WAREHOUSE = compute_wh AFTER keep AS SELECT 1;
      """;

  @TempDir Path folder;

  @Test
  void retriesStandSideBySideAndAreTied() {
    Timeline run =
        record("duration: 30m\nfaults: [{kind: error, task: keep, at: 10m, times: 2}]").timeline();

    List<Bar> bars = Bar.layOut(run.tasks().getFirst().attempts(), across(run));

    assertThat(bars).allSatisfy(bar -> assertThat(bar.attempts()).hasSize(1));
    assertThat(bars.subList(9, 13))
        .extracting(
            bar -> bar.worst().graph().number() + " " + bar.worst().state() + " " + bar.retry())
        .containsExactly(
            "1 FAILED false", "2 FAILED true", "3 SUCCEEDED true", "1 SUCCEEDED false");
    IntStream.range(1, bars.size())
        .forEach(i -> assertThat(bars.get(i).x()).isGreaterThan(bars.get(i - 1).right()));
  }

  @Test
  void onANarrowPlotRetriesGetThinnerBeforeTheyMerge() {
    Timeline run =
        record("duration: 30m\nfaults: [{kind: error, task: keep, at: 10m, times: 2}]").timeline();

    List<Bar> bars =
        Bar.layOut(
            run.tasks().getFirst().attempts(),
            new Axis(new TimeWindow(run.start(), run.end()), 1090));

    assertThat(bars.subList(9, 12)).extracting(Bar::width).containsOnly(Bar.TIGHT);
  }

  @Test
  void thousandsOfAttemptsBecomeFewBucketsAndTheOneFailureStillShows() {
    Timeline run =
        record(
                "duration: 2d\n"
                    + "feeds: [{into: orders, rows: 1}]\n"
                    + "faults: [{kind: error, task: keep, at: 1d, times: 3}]")
            .timeline();
    List<TaskRun> attempts = run.tasks().getFirst().attempts();

    List<Bar> bars = Bar.layOut(attempts, across(run));
    List<StreamStep> steps = StreamStep.along(run.streams().getFirst().samples(), across(run));

    assertThat(bars)
        .hasSizeLessThan(450)
        .allSatisfy(bar -> assertThat(bar.width()).isGreaterThanOrEqualTo(2));
    assertThat(bars.stream().flatMap(bar -> bar.attempts().stream()).toList()).isEqualTo(attempts);
    assertThat(bars.stream().filter(bar -> bar.worst().state().isFailure())).hasSize(1);
    assertThat(steps)
        .hasSizeLessThan(1600)
        .anySatisfy(step -> assertThat(step.peak()).isEqualTo(2));
  }

  @Test
  void aFailureSaysWhatItHeldBackAndThatTheOffsetStayed() {
    Recording recording =
        record("duration: 2m\nfeeds: [{into: orders}]\nfaults: [{kind: error, task: keep}]");

    var story =
        new AttemptStory(recording, recording.timeline().tasks().getFirst().attempts().getFirst());

    assertThat(story.why()).startsWith("Due by its schedule at 00:01:00.000.");
    assertThat(story.aftermath()).hasValue("report did not run after it. It was retried.");
    assertThat(story.offsets())
        .map(AttemptStory::describe)
        .containsExactly("changes kept its offset at 0. Pending rows: 20 before, 20 after.");
  }

  @Test
  void movingACardDoesNotAgeARunButEditingItsSqlOrScenarioDoes() {
    Recording recording = record("duration: 1m");
    Snapshot then = recording.design().snapshot();

    assertThat(
            recording.isOlderThan(
                then.with(Snapshot.LAYOUT, "{}").with("scenarios/other.yaml", "duration: 1h")))
        .isFalse();
    assertThat(recording.isOlderThan(then.with(Snapshot.MAIN_FILE, ""))).isTrue();
    assertThat(recording.isOlderThan(then.with("scenarios/default.yaml", "duration: 2m"))).isTrue();
  }

  @Test
  void ticksFollowTheClockWhenItChanges() {
    var clock = new RunClock(ZoneId.of("Europe/Berlin"), true);
    long midnight = Instant.parse("2026-10-24T22:00:00Z").toEpochMilli();
    long hour = Duration.ofHours(1).toMillis();

    assertThat(Tick.along(new Axis(new TimeWindow(midnight, midnight + 4 * hour), 400), clock))
        .extracting(Tick::label)
        .containsExactly("Oct 25", "01:00", "02:00", "02:00", "03:00");
    assertThat(Tick.along(new Axis(new TimeWindow(midnight, midnight + 49 * hour), 400), clock))
        .extracting(Tick::label)
        .containsExactly("Oct 25", "12:00", "Oct 26", "12:00", "Oct 27");
  }

  @Test
  void zoomingKeepsItsAnchorAndStaysWithinTheRun() {
    var whole = new TimeWindow(0, 8000);

    assertThat(whole.zoomed(2, 2000)).isEqualTo(new TimeWindow(1000, 5000));
    assertThat(new TimeWindow(1000, 5000).shifted(9000).within(whole))
        .isEqualTo(new TimeWindow(4000, 8000));
    assertThat(whole.zoomed(0.1, 2000).within(whole)).isEqualTo(whole);
  }

  @ParameterizedTest
  @CsvSource({
    "0,0 s",
    "480,480 ms",
    "9550,9.5 s",
    "10000,10 s",
    "150000,2 min 30 s",
    "3600000,1 h",
    "93600000,1 d 2 h"
  })
  void lengthsAreGivenInTwoUnitsAtMost(long millis, String words) {
    assertThat(RunClock.length(millis)).isEqualTo(words);
  }

  @Test
  void aCrashedClientCommitsNothingWhileItsSourceGoesOn() {
    Recording run =
        record(
            """
            duration: 10m
            feeds: [{into: orders, rate: 1, kafka: {topic: sales, partitions: 2}}]
            faults: [{kind: crash, feed: orders, at: 2m, for: 3m}]
            """);
    var client = (ChannelLane) ChannelLane.of(run).getFirst();

    assertThat(client.children())
        .extracting(lane -> lane.heading().title())
        .containsExactly("sales_0", "sales_1");
    assertThat(client.at(run.timeline().start() + 240_000))
        .isEqualTo(new ChannelLane.Level(240, 115, true));
    assertThat(client.at(run.timeline().end())).isEqualTo(new ChannelLane.Level(600, 600, false));
  }

  @Test
  void aDynamicTableFallsBehindWhileItsWarehouseIsDown() {
    Recording run =
        record(
            PIPELINE
                + "CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT"
                + " id FROM orders;",
            """
            duration: 10m
            feeds: [{into: orders, every: 10s}]
            faults: [{kind: warehouse_outage, warehouse: compute_wh, at: 5m, for: 1m}]
            """);
    var lane = (LagLane) LagLane.of(run).getFirst();
    long start = run.timeline().start();

    assertThat(lane.peak(start, start + 300_000)).isEqualTo(48_200);
    assertThat(lane.peak(start, run.timeline().end())).isEqualTo(96_200);
  }

  @Test
  void stagesShowTheirOwnFilesAndPipesTheirLoads() {
    Recording run =
        record(
            """
            CREATE TABLE t (id INT);
            CREATE STAGE dock;
            CREATE STAGE lake URL = 's3://bucket/lake';
            CREATE STAGE pond URL = 's3://bucket/pond';
            CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @lake;
            """,
            """
            duration: 2m
            feeds: [{into: lake, files: {name: '{n}.csv'}}, {into: dock, files: {name: same.csv}}]
            steps: [{at: 90s, sql: REMOVE @dock}]
            faults: [{kind: malformed, feed: lake, at: 1m, rate: 1}]
            """);

    assertThat(Stream.concat(FileLanes.ofStages(run).stream(), FileLanes.ofPipes(run).stream()))
        .map(lane ->
            lane.heading().title()
                + ((SpanLane) lane).stretches().stream().map(SpanLane.Stretch::label).toList())
        .containsExactly(
            "dock[file · same.csv, file · same.csv, removed · same.csv]",
            "lake[file · 000001.csv, file · 000002.csv]",
            "p[loaded · 000001.csv, failed · 000002.csv]");
  }

  private static Axis across(Timeline run) {
    return new Axis(new TimeWindow(run.start(), run.end()), 1600);
  }

  private Recording record(String scenario) {
    return record(PIPELINE, scenario);
  }

  private Recording record(String sql, String scenario) {
    Design design =
        Design.of(
            Snapshot.of(
                Map.of(
                    Snapshot.SETTINGS,
                    "format: 1",
                    Snapshot.MAIN_FILE,
                    sql,
                    "scenarios/default.yaml",
                    scenario)),
            null);
    RunStore store = RunStore.in(folder);
    return Recording.read(
        store, new Simulation(design, ScenarioFile.of(design, "default")).runInto(store).run());
  }
}
