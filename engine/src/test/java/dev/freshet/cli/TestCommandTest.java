package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCommandTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT NOT NULL, amount NUMBER(10, 2), doc VARIANT);
      CREATE STREAM news ON TABLE src;
      CREATE DYNAMIC TABLE totals TARGET_LAG = '1 day' WAREHOUSE = compute_wh AS SELECT SUM(amount) AS total FROM src;
      CREATE TABLE dst (id INT, amount NUMBER(10, 2), doc VARIANT, at TIMESTAMP_NTZ);
      CREATE TABLE log (note STRING);
      CREATE PROCEDURE score() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'f' AS 'pass';
      CREATE TASK load WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('news') AS
        INSERT INTO dst SELECT id, 100 / amount, doc, CURRENT_TIMESTAMP() FROM news WHERE METADATA$ACTION = 'INSERT';
      CREATE TASK child WAREHOUSE = compute_wh AFTER load AS BEGIN
        INSERT INTO log SELECT SYSTEM$GET_PREDECESSOR_RETURN_VALUE('LOAD') || total FROM totals;
        CALL SYSTEM$SET_RETURN_VALUE('done');
      END;
      CREATE TASK scoring WAREHOUSE = compute_wh AFTER child AS CALL score();
      CREATE TASK last WAREHOUSE = compute_wh FINALIZE = load AS INSERT INTO log VALUES ('last');
      """;
  private static final String NEW_ROW = "changes: [{insert: src, rows: [{id: 1, amount: 8}]}]";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0 | passed                   | task: load, NEW, expect: {dst: [{id: 1, amount: 12.5}], log: []}
          0 | passed                   | task: load, NEW, given: {src: [{id: 9}]}, expect: {dst: [{id: 1, doc: null}]}
          0 | passed                   | task: load, NEW, start: 2030-02-03T04:05:06Z, expect: {dst: [{at: "2030-02-03 04:05:06"}]}
          0 | passed                   | task: load, changes: [{insert: src, rows: [{id: 1, doc: {a: [1, "2"]}}]}], expect: {dst: [{doc: {a: [1, "2"]}}]}
          1 | [1,2]} →                 | task: load, changes: [{insert: src, rows: [{id: 1, doc: {a: [1, "2"]}}]}], expect: {dst: [{id: 1, doc: {a: [1, 2]}}]}
          1 | 12.501 → 12.50           | task: load, NEW, expect: {dst: [{id: 1, amount: 12.501}]}
          1 | 12.501 → 12.50           | task: load, NEW, expect: {dst: [{id: 1, amount: 12501e-3}]}
          1 | 1 different row          | task: last, expect: {log: [{note: last}], src: [{id: 1, amount: 2}]}, given: {src: [{id: 1, amount: NULL}]}
          1 | 1 missing row            | task: load, NEW, expect: {dst: [{id: 1}, {id: 1}]}
          1 | 1 unexpected row         | task: load, NEW, expect: {dst: []}
          1 | its WHEN was false       | task: load, given: {src: [{id: 1}]}, expect: {dst: []}
          0 | passed                   | task: load, given: {src: [{id: 1}]}, state: skipped
          1 | expects the state failed | task: load, NEW, state: failed
          1 | Division by zero         | task: load, changes: [{sql: "INSERT INTO src (id, amount) VALUES (1, 0)"}], expect: {dst: []}
          0 | passed                   | task: child, NEW, returned: {load: "x"}, returns: done, expect: {log: [{note: x8.00}], dst: []}
          1 | 'other' was expected     | task: child, returns: other
          0 | passed                   | task: last, NEW, expect: {log: [{note: last}], dst: []}
          4 | was not simulated        | task: scoring, state: failed
          4 | does nothing             | task: scoring, stand_ins: [{procedure: score}], expect: {log: [{note: a}]}
          0 | passed                   | task: scoring, stand_ins: [{procedure: score, sql: "INSERT INTO log VALUES ('a')"}], expect: {log: [{note: a}]}
          1 | Did you mean AMOUNT?     | task: load, NEW, expect: {dst: [{amont: 1}]}
          1 | NEWS is a stream         | task: load, given: {news: [{id: 1}]}, expect: {dst: []}
          1 | No row of src has        | task: load, changes: [{delete: src, where: {id: 1}}], expect: {dst: []}
          1 | tests/one.yaml:1:        | task: load, given: {src: [{id: x}]}, expect: {dst: []}
          1 | NOTHING                  | task: nothing, state: succeeded
          2 | expects nothing          | task: load, NEW
          """)
  void aTestEndsInItsVerdict(int status, String words, String yaml) throws IOException {
    write("freshet.yaml", "format: 1\n");
    write("pipeline/main.sql", PIPELINE);
    write("tests/one.yaml", "{" + yaml.replace("NEW", NEW_ROW) + "}");

    Outcome outcome = Outcome.of("test", folder);

    assertThat(outcome.out() + outcome.err()).contains(words);
    assertThat(outcome.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"10:00:00 +01:00, 0", "09:00:00 +00:00, 1", "10:00:00.4 +01:00, 1"})
  void aTestInASubfolderComparesATimeWithItsOffsetAndAllItsDigits(String time, int status)
      throws IOException {
    write("freshet.yaml", "format: 1\n");
    write(
        "pipeline/main.sql",
        "CREATE TABLE t (at TIMESTAMP_TZ(0)); CREATE TASK fill AS INSERT INTO t VALUES ('2020-01-01"
            + " 10:00:00 +01:00');");
    write("tests/sales/one.yaml", "{task: fill, expect: {t: [{at: '2020-01-01 " + time + "'}]}}");

    assertThat(Outcome.of("test", folder, "sales/one").status()).isEqualTo(status);
  }

  @Test
  void aProjectRunsItsTestsWithItsScenariosAndWritesJunit() throws IOException {
    write(
        "V1__tables.sql",
        """
        CREATE TABLE src (id INT);
        CREATE STREAM news ON TABLE src;
        CREATE TABLE dst (id INT);
        CREATE TASK load WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS INSERT INTO dst SELECT id FROM news;
        ALTER TASK load RESUME;
        """);
    assertThat(Outcome.of("test", folder).status()).isEqualTo(4);
    assertThat(Outcome.of("init", folder).status()).isZero();
    write(
        "freshet/tests/wrong.yaml",
        "{task: load, changes: [{insert: src, rows: [{id: 1}]}], expect: {dst: [{id: 2}]}}");

    Outcome all = Outcome.of("test", folder, "--format=json", "--junit", folder.resolve("out.xml"));

    assertThat(all.status()).isEqualTo(1);
    assertThat(
            all.json()
                .get("tests")
                .valueStream()
                .map(test -> test.get("name").asString() + " " + test.get("verdict").asString()))
        .containsExactly("wrong failed", "default passed");
    assertThat(folder.resolve("out.xml"))
        .content()
        .contains(
            "<testsuites>",
            "<testsuite name=\"tests.wrong\" tests=\"2\" failures=\"1\"",
            "\"scenarios.default\"",
            "</testsuites>");
    assertThat(Outcome.of("test", folder, "scenarios").status()).isZero();
    assertThat(Outcome.of("test", folder, "wrogn").err()).contains("Did you mean wrong?");
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
  }
}
