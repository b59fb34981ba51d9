package dev.freshet.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.PipelinePattern;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.merge.MergeWriter;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.ExportKind;
import dev.freshet.sql.tree.ObjectKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckerTest {
  private static final String TABLES =
      """
      CREATE TABLE src (id INT, note STRING);
      CREATE TABLE dst (id INT, note STRING, is_deleted BOOLEAN, valid_from TIMESTAMP_LTZ,
        valid_to TIMESTAMP_LTZ, is_current BOOLEAN);
      """;

  @Test
  void aWorkspaceNeedsNoOrderAndNoResume() {
    Design design =
        Design.ofSql(
            """
            CREATE TASK child AFTER root AS SELECT 1;
            CREATE TASK root SCHEDULE = '1 MINUTE' AS INSERT INTO dst (id) SELECT id FROM added;
            CREATE OR REPLACE STREAM added ON TABLE src APPEND_ONLY = TRUE;
            """
                + TABLES);

    assertThat(serious(Checker.check(design, false))).isEmpty();
  }

  @Test
  void aMissingTableIsReportedOnceAndNotAtAllThatNeedsIt() {
    Design design =
        Design.ofSql(
            TABLES
                + """
                CREATE STREAM added ON TABLE nowhere APPEND_ONLY = TRUE;
                CREATE VIEW v AS SELECT id FROM added;
                CREATE TASK t WAREHOUSE = w WHEN SYSTEM$STREAM_HAS_DATA('added') AS INSERT INTO dst (id) SELECT id FROM v;
                """);

    assertThat(serious(Checker.check(design, false))).containsExactly(Rule.UNDEFINED_OBJECT);
  }

  @Test
  void aHalfTypedBodyGivesOnlyItsSyntaxError() {
    Design design =
        Design.ofSql(
            TABLES
                + """
                CREATE STREAM added ON TABLE src;
                CREATE TASK t SCHEDULE = '1 MINUTE' AS INSERT INTO dst SELECT id FROM;
                CREATE TASK child AFTER t AS SELECT 1;
                """);

    assertThat(serious(Checker.check(design, false))).containsExactly(Rule.SYNTAX);
  }

  @Test
  void aDeploymentThatWouldStopIsReported() {
    Design design =
        Design.ofSql("CREATE TASK t SCHEDULE = '1 MINUTE' ERROR_INTEGRATION = pager AS SELECT 1;");

    assertThat(Checker.check(design, false).getFirst().message())
        .contains("PAGER", "does not exist");
  }

  @Test
  void lenientRulesOnlyWarn() {
    Design design =
        Design.ofSql(
            """
            CREATE TASK a.root SCHEDULE = '1 MINUTE' AS SELECT 1;
            CREATE TASK b.child AFTER a.root AS SELECT 1;
            """);

    assertThat(
            Stream.of(false, true)
                .flatMap(lenient -> Checker.check(design, lenient).stream())
                .filter(finding -> finding.rule() == Rule.DEPLOYMENT_RULE)
                .map(Finding::severity))
        .containsExactly(Severity.ERROR, Severity.WARNING);
  }

  @Test
  void aFixKeepsTheVariablesOfTheText() {
    Snapshot snapshot =
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "format: 1\nvariables: {source: src}\n",
                Snapshot.MAIN_FILE,
                TABLES
                    + """
                    CREATE STREAM added ON TABLE {{ source }} APPEND_ONLY = TRUE;
                    CREATE TASK a SCHEDULE = '1 MINUTE' AS INSERT INTO dst (id) SELECT id FROM added;
                    CREATE TASK b SCHEDULE = '1 MINUTE' AS INSERT INTO dst (id) SELECT id FROM added;
                    """));
    Finding shared =
        Checker.check(Design.of(snapshot, null), false).stream()
            .filter(finding -> finding.rule() == Rule.SHARED_STREAM)
            .findFirst()
            .orElseThrow();

    assertThat(shared.span().text()).isEqualTo("added");
    assertThat(snapshot.edited(shared.fix().edits()).text(Snapshot.MAIN_FILE))
        .contains("\nCREATE STREAM added_for_b ON TABLE {{ source }} APPEND_ONLY = TRUE;\n")
        .endsWith("FROM added_for_b;\n");
  }

  @Test
  void aCommentSilencesARuleInItsOwnStatement() {
    String sql =
        TABLES
            + """
            -- freshet: ignore idle-cost, stale-stream
            CREATE STREAM above ON TABLE src;
            CREATE STREAM beside ON TABLE src; -- freshet: ignore stale-stream
            CREATE STREAM loud ON TABLE src;
            CREATE STREAM within /* freshet: ignore stale-stream */ ON TABLE src;
            """;

    assertThat(Checker.check(Design.ofSql(sql), false))
        .extracting(finding -> finding.span().text())
        .containsExactly("loud");
    assertThat(Checker.check(Design.ofSql(sql + "-- freshet: ignore-file stale-stream"), false))
        .isEmpty();
  }

  @Test
  void scriptsAreBoundWhateverTheOrderOfTheirFiles() {
    List<Source> scripts =
        List.of(
            new Source("a.sql", "CREATE TASK t AS INSERT INTO dst (id) SELECT serial FROM added;"),
            new Source("b.sql", "CREATE STREAM added ON TABLE src APPEND_ONLY = TRUE;"),
            new Source("c.sql", TABLES));

    assertThat(serious(Checker.check(scripts, false))).containsExactly(Rule.UNKNOWN_NAME);
  }

  @Test
  void everyGeneratedMergeIsSound() {
    for (String kind : List.of("", " APPEND_ONLY = TRUE")) {
      String sql = TABLES + "CREATE STREAM s ON TABLE src" + kind + ";\n";
      Design design = Design.ofSql(sql);
      ObjectId stream = design.objects(ObjectKind.STREAM).getFirst().id();
      ObjectId target = stream.named("DST");
      MergeOptions mirror = MergeOptions.mirror(design, stream, target);
      for (MergeOptions.Deletes deletes : MergeOptions.Deletes.values()) {
        for (int flags = 0; flags < 4; flags++) {
          var options =
              new MergeOptions(
                  mirror.keys(), mirror.mapping(), deletes, flags % 2 == 0, null, flags < 2);
          String merge =
              MergeWriter.write(design, design.settings().scope(), stream, target, options);

          assertThat(
                  serious(
                      Checker.check(
                          Design.ofSql(sql + "CREATE TASK t SCHEDULE = '1 MINUTE' AS " + merge),
                          false)))
              .as(merge)
              .isEmpty();
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyPatternIsSound(PipelinePattern pattern) {
    assertThat(serious(Checker.check(Design.ofSql(pattern.sql()), false))).isEmpty();
  }

  @Test
  void aVariableMeansTheSameHoweverItIsSpaced() {
    var script = new Source("a.sql", "CREATE TABLE {{ env }}_t (a INT); SELECT b FROM {{env}}_t;");

    assertThat(serious(Checker.check(List.of(script), false))).containsExactly(Rule.UNKNOWN_NAME);
  }

  @Test
  void aMessageNamesAPlaceholderAsItIsWritten() {
    var script = new Source("a.sql", "CREATE STREAM changes_{{ env }} ON TABLE src;" + TABLES);

    assertThat(Checker.check(List.of(script), false))
        .anyMatch(finding -> finding.message().contains("CHANGES_{{ env }},"));
  }

  @Test
  void theSamplesAndTheirExportsAreSound() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../sample-workspaces"))) {
      assertThat(folders.filter(Workspace::isWorkspace))
          .isNotEmpty()
          .allSatisfy(folder -> {
            Design design = Workspace.open(folder).design();
            var export = new Source("export.sql", ExportKind.SQL.export(design).text());

            assertThat(serious(Checker.check(design, false))).isEmpty();
            assertThat(serious(Checker.check(List.of(export), false))).isEmpty();
          });
    }
  }

  private static List<Rule> serious(List<Finding> findings) {
    return findings.stream()
        .filter(
            finding -> finding.severity() != Severity.HINT || finding.rule() == Rule.INTERNAL_ERROR)
        .map(Finding::rule)
        .toList();
  }
}
