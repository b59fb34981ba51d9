package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.freshet.account.SqlStory;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Designs;
import dev.freshet.design.Snapshot;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import dev.freshet.export.migration.Migration;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnRenamingTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT, Kind STRING, amount NUMBER(9, 2));
      CREATE TABLE dst (id INT, kind STRING, amount NUMBER(9, 2));
      CREATE TABLE totals (kind STRING, amount NUMBER(12, 2), n INT);
      CREATE TABLE spare LIKE src;
      CREATE STREAM changes ON TABLE src;
      CREATE VIEW everything AS SELECT * FROM src;
      CREATE VIEW large AS SELECT s.id, AMOUNT, kind FROM everything s WHERE amount > 5 ORDER BY amount;
      CREATE FUNCTION most(k STRING) RETURNS NUMBER(9, 2) AS 'SELECT MAX(amount) FROM dst WHERE kind = k';
      CREATE PROCEDURE sum_up() RETURNS STRING AS $$
      BEGIN
        DELETE FROM totals WHERE kind IS NOT NULL;
        CREATE OR REPLACE TEMPORARY TABLE picked AS SELECT kind, amount FROM dst;
        INSERT INTO totals (kind, amount, n)
        WITH parts AS (SELECT kind, amount FROM picked UNION ALL SELECT kind, amount FROM large)
        SELECT kind, SUM(amount), COUNT(*) FROM parts GROUP BY kind;
        LET rows_left CURSOR FOR SELECT id, amount FROM dst WHERE id = 1;
        FOR r IN rows_left DO
          LET a NUMBER(9, 2) := r.amount;
          UPDATE totals SET n = n + :a, amount = amount + most('k1');
        END FOR;
      END $$;
      create task apply schedule = '1 minute' as
      merge into dst t using (select id, kind, amount from changes where metadata$action = 'INSERT') c on t.id = c.id
      when matched then update set t.kind = c.kind, amount = c.amount -- amount
      when not matched then insert (id, kind, amount) values (c.id, c.kind, c.amount);
      CREATE TASK total AFTER apply AS CALL sum_up();
      """;
  private static final String SCENARIO =
      """
      format: 1
      duration: 5m
      settle: 3m
      feeds:
        - {into: src, key: id, rows: 4, columns: {kind: "'k' || id % 3", amount: id * 2}}
      steps:
        - {at: 2m, sql: "UPDATE src SET amount = amount + 1 WHERE id = 2"}
      checks:
        - {name: mirror, same: ["SELECT id, kind, amount FROM src", "SELECT id, kind, amount FROM dst"]}
      """;

  private static Canvas pipeline() {
    return new Canvas(PIPELINE).with("scenarios/default.yaml", SCENARIO);
  }

  private static List<List<String>> rowsAfterARun(Design design) {
    List<List<String>> tables = new ArrayList<>();
    RunReport report =
        new Simulation(design, ScenarioFile.of(design, "default"))
            .run(
                Journal.NONE,
                account -> {
                  Session session = account.connect();
                  for (ObjectId table :
                      Stream.of(ObjectKind.TABLE, ObjectKind.VIEW)
                          .flatMap(kind -> design.objects(kind).stream())
                          .map(DesignObject::id)
                          .filter(id -> !design.graph().edgesOf(id).isEmpty())
                          .toList()) {
                    tables.add(
                        SqlStory.rows(session.execute("SELECT * FROM " + table), session.zone()));
                  }
                });
    assertThat(report.verdict().reasons()).isEmpty();
    return tables;
  }

  @Property(seed = "1", tries = 8, shrinking = ShrinkingMode.OFF)
  void randomRenamesLeaveEveryRowAsItWasAndUndoRestoresEveryByte(@ForAll long seed)
      throws IOException {
    Path folder = Files.createTempDirectory("freshet");
    try {
      renameAtRandom(folder, new Random(seed));
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static void renameAtRandom(Path folder, Random random) throws IOException {
    Map<Path, String> files =
        Map.of(
            folder.resolve(Snapshot.SETTINGS),
            "format: 1",
            folder.resolve(Snapshot.MAIN_FILE),
            Character.toString(0xFEFF) + PIPELINE.replace("\n", "\r\n"),
            folder.resolve("scenarios/default.yaml"),
            SCENARIO);
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Files.createDirectories(file.getKey().getParent());
      Files.writeString(file.getKey(), file.getValue());
    }
    Workspace workspace = Workspace.open(folder);
    Design before = workspace.design();

    for (int i = 0; i < 6; i++) {
      Design design = workspace.design();
      String name = random.nextBoolean() ? "name_" + i : "\"Odd name " + i + "\"";
      ObjectId table = design.objects(ObjectKind.TABLE).get(random.nextInt(3)).id();
      GestureResult renaming =
          i % 2 == 0
              ? new Gestures(design)
                  .renameColumn(
                      table, DesignColumns.namesOf(design, table).get(random.nextInt(3)), name)
              : new Gestures(design)
                  .rename(design.objects().get(random.nextInt(design.objects().size())).id(), name);
      assertThat(renaming)
          .isInstanceOfSatisfying(
              GestureResult.Allowed.class,
              allowed -> workspace.perform(allowed.label(), allowed.edits()));
    }

    Design after = workspace.design();
    String sql = workspace.text(Snapshot.MAIN_FILE);
    assertThat(rowsAfterARun(after))
        .as(sql)
        .isEqualTo(rowsAfterARun(before))
        .allMatch(rows -> !rows.isEmpty());
    assertThat(Migration.between(before, after, false).text())
        .contains("RENAME COLUMN")
        .doesNotContain("DROP COLUMN");
    assertThat(
            new ScriptRehearsal(
                    Releases.ofExport(
                        new ExportRequest(after, before, false), ExportKind.MIGRATION),
                    "default")
                .run(null)
                .verdict()
                .reasons())
        .as(sql)
        .isEmpty();
    workspace.save();
    while (workspace.undoLabel().isPresent()) {
      workspace.undo();
    }
    workspace.save();
    files.forEach(
        (file, text) -> assertThat(file).hasBinaryContent(text.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void aViewKeepsTheNameThatOthersReadItBy() {
    assertThat(
            pipeline()
                .perform(gestures -> gestures.renameColumn(Designs.table("SRC"), "AMOUNT", "total"))
                .sql())
        .contains(
            "SELECT s.id, TOTAL AS AMOUNT, kind FROM everything s WHERE total > 5",
            "-- freshet: was amount");
  }

  @Test
  void aBodyThatFreshetWroteKeepsItsColumnsAndItsKey() {
    Canvas canvas =
        new Canvas(
                """
                CREATE TABLE a (id INT, note STRING);
                CREATE TABLE b (id INT, note STRING);
                CREATE STREAM s ON TABLE a;
                CREATE TASK t AS SELECT 1;
                """)
            .perform(gestures -> gestures.connect(Designs.table("S"), Designs.task("T")))
            .perform(gestures -> gestures.connect(Designs.task("T"), Designs.table("B")))
            .perform(gestures -> gestures.renameColumn(Designs.table("A"), "ID", "no"))
            .perform(gestures -> gestures.renameColumn(Designs.table("A"), "NOTE", "remark"));

    assertThat(canvas.sql()).contains("ON t.id = c.no", "SET note = c.remark");
  }

  @Test
  void ddlThatNamesTheColumnFollowsIt() {
    String sql =
        """
        CREATE TABLE a (%1$s INT, up INT REFERENCES a (%1$s), n INT) CLUSTER BY (n, ABS(%1$s));
        CREATE TABLE b (id INT, FOREIGN KEY (id) REFERENCES public.a (%1$s));
        COMMENT ON COLUMN a.%1$s IS 'the id';
        COMMENT ON COLUMN b.id IS 'another';
        ALTER TABLE a ADD CONSTRAINT one PRIMARY KEY (%1$s);
        ALTER TABLE a MODIFY COLUMN %1$s SET TAG kind = 'id';
        """;

    Canvas canvas =
        new Canvas(sql.formatted("id"))
            .perform(gestures -> gestures.renameColumn(Designs.table("A"), "ID", "no"));

    assertThat(canvas.sql().replace("-- freshet: was id", ""))
        .isEqualToIgnoringWhitespace(sql.formatted("no"));
  }

  @Test
  void whatMatchesByNameStopsTheRename() {
    var canvas =
        new Canvas(
            """
            CREATE TABLE a (id INT, n INT);
            CREATE TABLE b (id INT, m INT);
            CREATE VIEW v AS SELECT n, m FROM a NATURAL JOIN b;
            """);

    assertThat(canvas.refusal(gestures -> gestures.renameColumn(Designs.table("A"), "ID", "no")))
        .startsWith("This would change what V does");
  }

  @Test
  void theFieldOfACursorFollowsAColumnThatAStarGaveIt() {
    String sql =
        """
        CREATE TASK v AS BEGIN
          LET every CURSOR FOR SELECT * FROM a;
          LET one CURSOR FOR SELECT n FROM a;
          FOR r IN every DO LET x INT := r.n; END FOR;
          FOR s IN one DO LET y INT := s.n; END FOR;
        END;
        """;

    assertThat(
            reading(sql)
                .perform(gestures -> gestures.renameColumn(Designs.table("A"), "N", "total"))
                .sql())
        .contains("r.total", "SELECT total AS n", "s.n");
  }

  private static Canvas reading(String sql) {
    return new Canvas(
        "CREATE TABLE a (id INT, n INT); CREATE TABLE b (id INT, n INT); CREATE STAGE st;\n" + sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE VIEW v AS SELECT OBJECT_CONSTRUCT(*) AS o FROM a;",
        "CREATE VIEW v AS SELECT id AS total FROM a ORDER BY n LIMIT 1;",
        "CREATE FUNCTION f(total INT) RETURNS INT AS 'SELECT COUNT(*) FROM a WHERE n > total';"
            + " CREATE VIEW v AS SELECT f(1) AS x;",
        "CREATE TASK v AS COPY INTO @st FROM a HEADER = TRUE;"
      })
  void aNameThatIsAValueOrWouldBeHiddenStopsTheRename(String sql) {
    assertThat(
            reading(sql)
                .refusal(gestures -> gestures.renameColumn(Designs.table("A"), "N", "total")))
        .startsWith("This would change what V does");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CREATE VIEW v AS SELECT k, x FROM a UNPIVOT (x FOR k IN (id, n)); | (id, total AS n)",
        "CREATE TASK v AS COPY INTO @st FROM (SELECT n FROM a) HEADER = TRUE; | SELECT total AS n"
            + " FROM",
        "CREATE TABLE c (n INT REFERENCES a (n)); | c (n INT REFERENCES a (total))",
        "CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM WAREHOUSE = w CLUSTER BY (n) IMMUTABLE"
            + " WHERE (n < 0) AS SELECT * FROM a; | BY (total) IMMUTABLE WHERE (total < 0)"
      })
  void aRenameReachesClausesAndKeepsLabels(String sql, String expected) {
    assertThat(
            reading(sql)
                .perform(gestures -> gestures.renameColumn(Designs.table("A"), "N", "total"))
                .sql())
        .contains(expected);
  }

  @Test
  void theClausesOfItsOwnTableFollowAColumnAndHoldIt() {
    var canvas =
        new Canvas(
            "CREATE TABLE a (v VARIANT, n INT, twice INT AS (n * 2)) CLUSTER BY (v:n, ABS(n)) WITH"
                + " ROW ACCESS POLICY p ON (n);");

    assertThat(canvas.refusal(gestures -> gestures.removeColumn(Designs.table("A"), "N")))
        .endsWith("uses N. Remove that first.");
    assertThat(
            canvas
                .perform(gestures -> gestures.renameColumn(Designs.table("A"), "N", "total"))
                .sql())
        .contains("AS (total * 2)", "BY (v:n, ABS(total))", "ON (total)");
  }

  @Test
  void aTableDoesNotTakeTheNameOfAnAliasBesideIt() {
    assertThat(
            reading(
                    "CREATE VIEW v AS SELECT id FROM b x WHERE EXISTS (SELECT 1 FROM a WHERE a.n ="
                        + " x.n);")
                .refusal(gestures -> gestures.rename(Designs.table("A"), "x")))
        .startsWith("This would change what V does");
  }

  @Test
  void aNameThatIsBuiltAtRunTimeHoldsItsObject() {
    Canvas canvas =
        reading(
            "CREATE TASK t AS BEGIN LET name STRING := 'a'; DELETE FROM IDENTIFIER(:name); END;");

    assertThat(
            List.of(
                canvas.refusal(gestures -> gestures.rename(Designs.table("A"), "x")),
                canvas.refusal(gestures -> gestures.moveToSchema(Designs.table("A"), "far")),
                canvas.refusal(gestures -> gestures.moveToSchema(Designs.task("T"), "far"))))
        .allMatch(reason -> reason.startsWith("T names A in SQL that it builds"));
    canvas
        .perform(gestures -> gestures.rename(Designs.table("B"), "x"))
        .perform(gestures -> gestures.rename(Designs.task("T"), "u"));
  }

  @Test
  void whatCannotBeSeenIntoIsNamed() {
    Design design =
        Design.ofSql(
            """
            CREATE TABLE a (id INT, note STRING);
            CREATE PROCEDURE p() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'f'
            AS $$def f(s): return s.table('a').select('note').first()$$;
            """);

    assertThat(new Gestures(design).mayAlsoName(Designs.table("A"), "NOTE"))
        .extracting(ObjectId::name)
        .containsExactly("P");
    assertThat(new Gestures(design).mayAlsoName(Designs.table("A"), "ID")).isEmpty();
  }
}
