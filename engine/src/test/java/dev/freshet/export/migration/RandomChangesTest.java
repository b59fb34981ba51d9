package dev.freshet.export.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.export.Designs;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.LiveAccount;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Changes a running pipeline at random, and runs whatever migration the export lets through. */
class RandomChangesTest {
  private static final int TRIES = 80;
  private static final int FIRST_COLUMNS = 3;

  @Test
  void eachMigrationIsRefusedOrEndsWithTheRowsOfAFreshDeploymentAndMostAreWritten() {
    var seeds = new Random(14);

    long written = seeds.longs(TRIES).filter(RandomChangesTest::migratesRightly).count();

    assertThat(written).isGreaterThan(TRIES * 2 / 3);
  }

  private static boolean migratesRightly(long seed) {
    var random = new Random(seed);
    var pipeline = new RandomPipeline(random);
    Design old = Designs.withScenario(pipeline.sql(), pipeline.scenario());
    String before = pipeline.sql();
    try (var account = LiveAccount.deploying(before)) {
      account
          .run(pipeline.insert(1, FIRST_COLUMNS))
          .waitMinutes(3)
          .run(pipeline.insert(2, FIRST_COLUMNS));
      IntStream.rangeClosed(0, random.nextInt(3)).forEach(_ -> pipeline.change());
      Design wanted = Designs.withScenario(pipeline.sql(), pipeline.scenario());
      ExportJob.Outcome outcome =
          new ExportJob(ExportKind.MIGRATION, new ExportRequest(wanted, old, false), null).run();
      String story = before + "\n" + pipeline.sql() + "\n" + outcome.export().text();
      // The plan itself knows what it cannot do, so no rehearsal has cause to object.
      assertThat(outcome.verdict().reasons()).as(story).isEmpty();
      if (outcome.export().withheld()) {
        return false;
      }
      account
          .run(outcome.export().text())
          .run(pipeline.insert(3, Integer.MAX_VALUE))
          .waitMinutes(5)
          .assertNoTaskFailed();
      try (var fresh = LiveAccount.deploying(pipeline.sql())) {
        fresh
            .run(pipeline.insert(1, FIRST_COLUMNS))
            .run(pipeline.insert(2, FIRST_COLUMNS))
            .run(pipeline.insert(3, Integer.MAX_VALUE))
            .waitMinutes(5);
        assertThat(account.rows(pipeline.rows()))
            .as(story)
            .isEqualTo(fresh.rows(pipeline.rows()))
            .contains("103");
      }
      // The deploy script must take the migrated account for its own.
      account.run(ExportKind.SQL.export(wanted).text());
      return true;
    }
  }
}
