package dev.freshet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Session;
import dev.freshet.check.Checker;
import dev.freshet.check.report.Finding;
import dev.freshet.clock.Phase;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.design.Design;
import dev.freshet.design.Layout;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.export.Designs;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/** Whatever a reader is given, it answers with a result, or with an error that has a place. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
@Tag("slow")
class FuzzTest {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final List<String> STORIES =
      Damage.textsUnder(RESOURCES.resolve("stories"), ".sql");
  private static final List<String> CALLS =
      Damage.textsUnder(RESOURCES.resolve("functions"), ".txt").stream()
          .flatMap(String::lines)
          .filter(line -> line.contains(" ==> "))
          .map(line -> line.substring(0, line.indexOf(" ==> ")))
          .toList();
  private static final List<String> SCHEDULES =
      List.of(
          "5 MINUTES",
          "USING CRON 0 9-17 * * MON-FRI Europe/Oslo",
          "USING CRON */7 0,12 L 2 5L UTC");
  private static final List<String> FORMATS =
      List.of(
          "YYYY-MM-DD\"T\"HH24:MI:SS.FF3 TZH:TZM",
          "DY, DD MON YY HH12:MI AM",
          "S$9,990.00EEEE",
          "FMB0XXX",
          "TM9");
  private static final List<String> FILES =
      List.of(
          "id,at,note\n1,2026-01-05 10:00,\"a, \"\"b\"\"\"\n2,2026-01-06 11:30,\\N\n",
          "{\"id\": 1, \"at\": [1e3, \"\\u00e9\", null]}\n{\"id\": -2.5}");

  @Property(tries = 150, seed = "1")
  void statements(@ForAll long seed) {
    var damage = new Damage(seed);
    List<Statement> story = Parser.script(new Source("story.sql", damage.pick(STORIES)));
    int from = damage.below(story.size());
    while (from > 0 && !story.get(from).span().text().startsWith("CREATE TABLE")) {
      from--;
    }
    answers(
        story.subList(from, Math.min(story.size(), from + 25)).stream()
            .map(statement -> statement.span().text())
            .filter(sql ->
                !sql.matches("(?s).*(SYSTEM\\$WAIT|GENERATOR|LOOP|WHILE|REPEAT|RECURSIVE).*"))
            .map(sql ->
                damage.below(3) > 0
                    ? sql
                    : damage.below(3) > 0 ? damage.of(sql) : damage.ofValues(sql))
            .toList());
  }

  @Property(tries = 40, seed = "2")
  void functions(@ForAll long seed) {
    var damage = new Damage(seed);
    answers(
        Stream.generate(() -> "SELECT " + damage.ofValues(damage.pick(CALLS))).limit(50).toList());
  }

  @Property(tries = 300, seed = "3")
  void formats(@ForAll long seed) {
    var damage = new Damage(seed);
    String format = Identifiers.literal(damage.of(damage.pick(FORMATS)));
    answers(
        Stream.of(
                "TO_TIMESTAMP_TZ(TO_CHAR(CURRENT_TIMESTAMP(), %1$s), %1$s)",
                "TO_DATE('2026-01-05', %s)",
                "TO_NUMBER(TO_CHAR(-1234.5, %1$s), %1$s, 10, 2)",
                "TO_CHAR(1e300::FLOAT, %s)")
            .map(call -> "SELECT " + call.formatted(format))
            .toList());
  }

  @Property(tries = 200, seed = "4")
  void dataFiles(@ForAll long seed) {
    var damage = new Damage(seed);
    String text = damage.of(damage.pick(FILES));
    answers(
        List.of(
            "SELECT PARSE_JSON(" + Identifiers.literal(text) + ")",
            "CREATE STAGE s",
            "COPY INTO @s/f FROM (SELECT "
                + Identifiers.literal(text)
                + ") SINGLE = TRUE FILE_FORMAT = (COMPRESSION = NONE FIELD_DELIMITER = NONE"
                + " RECORD_DELIMITER = NONE ESCAPE_UNENCLOSED_FIELD = NONE)",
            "CREATE TABLE t (id INT, at TIMESTAMP, note STRING)",
            "COPY INTO t FROM @s FILE_FORMAT = (SKIP_HEADER = 1 FIELD_OPTIONALLY_ENCLOSED_BY ="
                + " '\"')",
            "COPY INTO t FROM @s FILE_FORMAT = (TYPE = JSON) MATCH_BY_COLUMN_NAME ="
                + " CASE_INSENSITIVE"));
    try {
      UserTable table = UserTable.of("f.csv", text, "at");
      assertThat(table.times(table.require("at"), null)).hasSameSizeAs(table.rows());
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageContaining("f.csv");
    }
  }

  @Property(tries = 1000, seed = "5")
  void schedules(@ForAll long seed) {
    var damage = new Damage(seed);
    Schedule schedule;
    try {
      schedule = Schedule.parse(damage.of(damage.pick(SCHEDULES)));
    } catch (SqlException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
      return;
    }
    assertThat(schedule.next(0, 1_000)).isGreaterThan(1_000);
    assertThat(schedule.inWords()).isNotBlank();
  }

  @Property(tries = 300, seed = "6")
  void workspaces(@ForAll long seed) throws IOException {
    var damage = new Damage(seed);
    Snapshot sample =
        damage
            .pick(
                Designs.samples().filter(each -> each.getPayload().objects().size() < 100).toList())
            .getPayload()
            .snapshot();
    String file = damage.pick(List.copyOf(sample.texts().keySet()));
    Snapshot damaged = sample.with(file, damage.of(sample.text(file)));
    try {
      Design design = Design.of(damaged, null);
      if (file.equals(Snapshot.LAYOUT)) {
        assertThat(Layout.read(damaged.text(file))).isNotNull();
      } else if (file.startsWith("scenarios/")) {
        runForAMinute(new Simulation(design, ScenarioFile.read(damaged.source(file))));
      } else {
        assertThat(Checker.check(design, false))
            .extracting(Finding::message)
            .noneMatch(message -> message.contains("Exception"));
      }
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageContaining(file);
    } catch (DeploymentException refusal) {
      assertThat(refusal.diagnostic().span().line()).isPositive();
    }
  }

  private static void runForAMinute(Simulation simulation) {
    try {
      simulation.run(
          Journal.NONE,
          account ->
              account
                  .clock()
                  .schedule(
                      account.clock().now() + 61_000, Phase.OBSERVE, "end", simulation::cancel),
          _ -> {});
    } catch (CancellationException _) {
      // The feeds and the faults have all been set going by then.
    }
  }

  private static void answers(List<String> statements) {
    try (Account account = Account.create();
        Session session = account.connect()) {
      for (String sql : statements) {
        try {
          session.execute(sql);
        } catch (SqlException error) {
          assertThat(error.span()).as(sql).isPresent();
        } catch (RuntimeException bug) {
          throw new AssertionError(sql, bug);
        }
      }
    }
  }
}
