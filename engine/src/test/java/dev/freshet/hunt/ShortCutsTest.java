package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.hunt.part.Parts;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.TrialRunner;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A trial replays only a part of the design, may stop early, and may share its replay. None of that
 * may change its verdict.
 */
@Tag("slow")
class ShortCutsTest {
  private static final int CASES_IN_A_DESIGN = 6;

  /** Several pipelines side by side, each in a schema of its own, which all write to one log. */
  static Stream<List<HuntCase>> designs() {
    List<HuntCase> cases =
        Stream.of("sound.sql", "unsafe.sql")
            .flatMap(file -> HuntCase.allIn(file).stream())
            .filter(each -> each.yaml().equals(Hunts.FEED) && !each.sql().contains("JAVASCRIPT"))
            .filter(
                each -> each.sql().contains("BEGIN") || each.sql().split("CREATE TASK").length > 2)
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(cases, new SplittableRandom(1));
    return Lists.partition(cases, CASES_IN_A_DESIGN).stream().limit(2);
  }

  @ParameterizedTest
  @MethodSource("designs")
  void eachTrialHasTheVerdictOfAFullReplay(List<HuntCase> cases) {
    var sql = new StringBuilder("CREATE TABLE runs (at_time TIMESTAMP_LTZ);\n");
    var yaml = new StringBuilder("duration: 4m\nfeeds:\n");
    for (int i = 0; i < cases.size(); i++) {
      sql.append("CREATE SCHEMA s%d;\nUSE SCHEMA s%1$d;\n".formatted(i))
          .append(cases.get(i).sql())
          .append(Hunts.COMMON)
          .append(
              "CREATE TASK log_run SCHEDULE = '2 MINUTES' AS INSERT INTO public.runs SELECT"
                  + " CURRENT_TIMESTAMP();\n");
      yaml.append("  - {into: s%d.events, rows: 3, key: id}\n".formatted(i));
    }

    assertSameVerdicts(Design.ofSql(sql.toString()), Hunts.scenario(yaml.toString()), 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"spot-the-bug", "nightly-graph"})
  void soDoThoseOfTheSamples(String sample) {
    Design design = Workspace.open(Path.of("../sample-workspaces", sample)).design();

    assertSameVerdicts(design, ScenarioFile.of(design, "default"), 100);
  }

  /** The handler loses a batch only in the middle of the run, where no scout looks. */
  @Test
  void soDoThoseThatShareAReplay() {
    Design design =
        Hunts.design(
            """
            CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
            CREATE TASK keep AFTER collect AS BEGIN
              BEGIN TRANSACTION;
              INSERT INTO kept SELECT * FROM batch;
              DELETE FROM batch;
              COMMIT;
            EXCEPTION WHEN OTHER THEN
              ROLLBACK;
              DELETE FROM batch WHERE (SELECT COUNT(*) FROM events) BETWEEN 30 AND 60;
            END;
            """);
    ScenarioFile file =
        Hunts.scenario("duration: 30m\nfeeds:\n  - {into: events, rows: 3, key: id}\n");
    Hunt quick = assertSameVerdicts(design, file, 400);
    assertThat(quick.verdicts().values()).anyMatch(FaultVerdict::isHarmful);
  }

  @Test
  void oneReplayRecoversFromOneFaultAfterAnother() {
    Design design =
        Hunts.design(
            "CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM"
                + " new_events;");
    var runner = new TrialRunner(design, 1, false, new Cancellation());
    DesignPart whole =
        DesignPart.whole(
            design,
            Hunts.scenario("duration: 20m\nfeeds:\n  - {into: events, rows: 3, key: id}\n"));
    var parts = new Parts(runner, whole, new CalmRun(runner, whole, 1));
    FaultJudge judge =
        parts.judgeOf(parts.neededBy(design.objects(ObjectKind.TASK).getFirst().id())).get();
    List<Fault> faults =
        Stream.of(2, 3, 8, 14)
            .<Fault>map(minute -> new Fault.Strike(false, "keep", Duration.ofMinutes(minute), 1, 1))
            .toList();

    Map<Fault, FaultVerdict> verdicts = judge.recoverInTurn(faults);

    // The second is due before the replay has recovered from the first.
    assertThat(faults.stream().map(verdicts::containsKey)).containsExactly(true, false, true, true);
    verdicts.forEach((fault, verdict) -> assertThat(verdict).isEqualTo(judge.rule(fault)));
  }

  private static Hunt assertSameVerdicts(Design design, ScenarioFile file, int budget) {
    Hunt quick = new Hunt(design, file, budget, false).briefly();
    Hunt full = new Hunt(design, file, budget, false).withFullReplays();

    assertThat(Hunts.messages(quick.run())).isEqualTo(Hunts.messages(full.run()));
    assertThat(quick.verdicts()).isNotEmpty();
    assertThat(Maps.difference(harmsOf(quick), harmsOf(full)).toString()).isEqualTo("equal");
    return quick;
  }

  private static Map<Fault, Boolean> harmsOf(Hunt hunt) {
    return hunt.verdicts().entrySet().stream()
        .collect(
            Collectors.toMap(each -> each.getKey().fault(), each -> each.getValue().isHarmful()));
  }

  @Test
  void aPartHasOnlyWhatItsFaultsNeed() {
    Design design =
        Hunts.design(
            """
            CREATE TABLE other (id INT);
            CREATE TABLE others (id INT);
            CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO kept SELECT * FROM batch;
            CREATE TASK apart AFTER collect AS INSERT OVERWRITE INTO others SELECT * FROM other;
            """);
    var runner = new TrialRunner(design, 1, false, new Cancellation());
    DesignPart whole = DesignPart.whole(design, Hunts.scenario(Hunts.FEED + "  - {into: other}\n"));
    var parts = new Parts(runner, whole, new CalmRun(runner, whole, 1));
    ObjectId keep = design.find(ObjectKind.TASK, Parser.name("keep")).orElseThrow().id();

    DesignPart part = parts.judgeOf(parts.neededBy(keep)).get().part();

    assertThat(part.deployment().resumes())
        .extracting(DesignObject::name)
        .containsExactlyInAnyOrder("COLLECT", "KEEP");
    assertThat(part.file().scenario().feeds()).extracting(Feed::into).containsExactly("events");
    assertThat(part.stops()).isNotEmpty();
  }
}
