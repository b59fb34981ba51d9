package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.verdict.Reason;
import java.util.stream.Stream;

/**
 * A rehearsal compares no files, so rows that are unloaded to a stage must be covered by the
 * scenario's checks or its {@code ignore} list.
 */
public final class StageMentions {
  private StageMentions() {}

  public static Reason unseen(ObjectId stage) {
    return Reason.inconclusive(
        "unseen-files",
        stage.toString(),
        "The pipeline unloads rows to " + stage + ", whose files are not compared.",
        "Add a check that reads them, or list the stage under ignore.");
  }

  static boolean isIgnored(Scenario scenario, ObjectId stage) {
    return scenario.ignore().stream()
        .anyMatch(name -> Parser.name(name).last().equals(stage.name()));
  }

  /** Whether a check of the scenario reads a stage's files, or {@code ignore} lists the stage. */
  public static boolean isJudgedOrIgnored(Scenario scenario, ObjectId stage) {
    return isIgnored(scenario, stage)
        || scenario.checks().stream()
            .flatMap(check ->
                switch (check) {
                  case Check.Same same -> Stream.of(same.first(), same.second());
                  case Check.None none -> Stream.of(none.query());
                  default -> Stream.empty();
                })
            .flatMap(sql -> EmbeddedSql.script(sql).stream())
            .flatMap(query -> Reference.in(query, new Scope("", "", "", null)).stream())
            .anyMatch(reference ->
                reference.target().family() == ObjectKind.STAGE
                    && reference.target().name().equals(stage.name()));
  }
}
