package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.store.RunEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFeedsTest {
  private static final String SQL =
      """
      CREATE TABLE sales (id INT, amount NUMBER(8, 2), sold_at TIMESTAMP_NTZ, came INT DEFAULT MINUTE(CURRENT_TIMESTAMP()));
      CREATE TABLE raw (doc VARIANT);
      CREATE STAGE dock;
      CREATE PIPE rows_in AUTO_INGEST = TRUE AS COPY INTO sales FROM @dock/csv FILE_FORMAT = (SKIP_HEADER = 1);
      CREATE PIPE docs_in AUTO_INGEST = TRUE AS COPY INTO raw FROM @dock/json FILE_FORMAT = (TYPE = JSON) ON_ERROR = CONTINUE;
      """;
  private static final String REPLAY =
      "{into: sales, replay: {file: data/sales.csv, time: sold_at}}";

  @TempDir Path folder;

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }

  private Trial run(String feed, String more, String... queries) throws IOException {
    write("w/freshet.yaml", "format: 1");
    write("w/pipeline/main.sql", SQL);
    write("w/scenarios/default.yaml", "duration: 3m\nfeeds: [" + feed + "]\n" + more);
    Design design = Workspace.open(folder.resolve("w")).design();
    return Trial.of(new Simulation(design, ScenarioFile.of(design, "default")), queries);
  }

  @Test
  void aParquetFileIsReplayedWithItsOwnTypes() throws IOException {
    Path data = Files.createDirectories(folder.resolve("w/data"));
    Files.copy(Path.of("src/test/resources/files/sales.parquet"), data.resolve("sales.parquet"));

    Trial trial =
        run(
            REPLAY.replace(".csv", ".parquet"),
            "",
            "SELECT id, TO_CHAR(sold_at, 'MI:SS.FF6'), came FROM sales");

    assertThat(trial.answers()).containsExactly("1 04:05.678901 0", "2 06:05.678901 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "orc"})
  void typedFilesKeepTypesAndAMalformedRowSpoilsTheWholeFile(String type) throws IOException {
    String from = " FROM @dock/in/2026/01 (FILE_FORMAT => (TYPE = " + type + "))";
    String feed =
        "{into: dock, rows: 2, columns: {tags: '[{''n'': id}]'}, files: {name:"
            + " 'in/{year}/{month}/{n}', format: "
            + type
            + ", like: sales}}";

    assertThat(
            run(feed, "", "SELECT SUM($1:tags[0].n::INT), MAX(TYPEOF($1:sold_at))" + from)
                .answers())
        .containsExactly("21 TIMESTAMP_NTZ");
    assertThatThrownBy(
            () -> run(feed, "faults: [{kind: malformed, feed: dock, rate: 1}]", "SELECT $1" + from))
        .hasMessageContaining("File 'in/2026/01/000001'");
  }

  @Test
  void madeUpFilesAreShapedLikeATableAndPackedByTheirName() throws IOException {
    Trial trial =
        run(
            "{into: dock, rows: 2, columns: {amount: id * 10}, files: {name:"
                + " 'csv/{date}/{n}.csv.gz', like: sales, header: true}}",
            "",
            "SELECT SUM(amount), COUNT(sold_at) FROM sales",
            "LIST @dock ->> SELECT MAX(\"name\") FROM $1");

    assertThat(trial.answers()).containsExactly("210.00 6", "dock/csv/2026-01-05/000003.csv.gz");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {kind: malformed, feed: dock, at: 1m, for: 1m, rate: 1}    | 1 2 5 6
          {kind: duplicate, feed: dock, for: 1m, rate: 1, by: 90s}   | 1 2 3 4 5 6
          {kind: late, feed: dock, for: 1m, rate: 1, by: 90s}        | 3 4 1 2 5 6
          """)
  void faultsStrikeFilesToo(String fault, String ids) throws IOException {
    Trial trial =
        run(
            "{into: dock, rows: 2, files: {name: 'json/{n}.json'}}",
            "faults: [" + fault + "]",
            "SELECT LISTAGG(doc:id::INT, ' ') FROM raw");

    assertThat(trial.answers()).containsExactly(ids);
  }

  @Test
  void filesOfTheWorkspaceAreDroppedInTurnJustAsTheyAre() throws IOException {
    write("w/data/b.csv", "id;amount\n2;0,5\n");
    write("w/data/a.csv", "id,amount,sold_at,came\n1,9.5,2026-01-01,0\n");

    Trial trial =
        run(
            "{into: dock, files: {copy: '*.csv', name: 'csv/{name}'}}",
            "",
            "SELECT file_name, status, MINUTE(last_load_time) FROM"
                + " TABLE(INFORMATION_SCHEMA.COPY_HISTORY(TABLE_NAME => 'sales', START_TIME =>"
                + " '2026-01-01'::TIMESTAMP))");

    assertThat(trial.answers()).containsExactly("csv/a.csv Loaded 0", "csv/b.csv Load failed 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,amount,sold_at\n1,1250.5,2025-03-20 09:00:00\n2,,2025-03-20 09:01:30\n",
        "\uFEFFSales in March\r\n\r\n"
            + "Sold At;ID;Amount\r\n"
            + "20.03.2025 09:01:30;2;\r\n"
            + ";;\r\n"
            + "20.03.2025 09:00;1;1.250,50\r\n",
        "{\"id\": 1, \"amount\": 1250.5, \"soldAt\": \"3/20/2025 9:00 AM\"}\n\n"
            + "{\"id\": 2, \"soldAt\": 1742461290}\n"
      })
  void aReplayKeepsTheFilesPaceHoweverItWasSaved(String text) throws IOException {
    write("w/data/sales.csv", text);

    Trial trial = run(REPLAY, "", "SELECT id, NVL(amount, 0), sold_at::TIME, came FROM sales");

    assertThat(trial.answers()).containsExactly("1 1250.50 09:00:00 0", "2 0.00 09:01:30 2");
    assertThat(trial.report().events()).isEmpty();
  }

  @Test
  void aRawTableTakesEachRowWhole() throws IOException {
    write(
        "w/data/log.jsonl",
        "{\"at\": \"2025-03-20\", \"n\": [1]}\n{\"at\": \"2025-03-21\", \"n\": [2]}");

    assertThat(
            run(
                    "{into: raw, replay: {file: log.jsonl, time: at, speed: 1440}}",
                    "",
                    "SELECT SUM(doc:n[0]::INT) FROM raw")
                .answers())
        .containsExactly("3");
  }

  @Test
  void whatAReplayLeavesOutIsSaid() throws IOException {
    write("w/data/sales.csv", "id,amuont,sold_at\n1,5,2025-03-20\n2,6,2025-03-21\n");

    assertThat(run(REPLAY, "").messages(RunEvent.Kind.WARNING))
        .satisfiesExactly(
            late -> assertThat(late).contains("1 of the 2 rows"),
            column -> assertThat(column).contains("no column for amuont"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,2,01/02/2025         | day or the month first
          1,2,                   | has no sold_at
          1,123456789,2025-01-01 | AMOUNT cannot hold
          """)
  void aBadRowIsNamedByItsLine(String row, String message) throws IOException {
    write("w/data/sales.csv", "id,amount,sold_at\n" + row);

    assertThatThrownBy(() -> run(REPLAY, ""))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("data/sales.csv:2", message);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void noFileOutsideTheWorkspaceIsRead() throws IOException {
    write("other/sales.csv", "id,sold_at\n1,2025-01-01");
    write("w/data/own.csv", "");
    Files.createSymbolicLink(folder.resolve("w/data/link.csv"), folder.resolve("other/sales.csv"));
    Files.createSymbolicLink(folder.resolve("w/data/linked"), folder.resolve("other"));

    for (String path :
        List.of(
            "../../other/sales.csv", folder + "/other/sales.csv", "link.csv", "linked/sales.csv")) {
      for (String feed :
          List.of(
              "{into: sales, replay: {file: '%s', time: sold_at}}",
              "{into: dock, files: {copy: '%s'}}")) {
        assertThatThrownBy(() -> run(feed.formatted(path), ""))
            .hasMessageContainingAll("default.yaml:2", "lies outside");
      }
    }
    Files.move(folder.resolve("w/data"), folder.resolve("w/old"));
    Files.createSymbolicLink(folder.resolve("w/data"), folder.resolve("other"));
    assertThatThrownBy(() -> run(REPLAY, "")).hasMessageContaining("no data folder");
  }

  @Test
  void aPipeIsBilledForTheRealRows() throws IOException {
    String feed = "{into: dock, scale: %s, files: {name: 'json/{n}.json'}}";
    double plain = run(feed.formatted(1), "").report().result().credits();

    assertThat(plain).isPositive();
    assertThat(run(feed.formatted(1000), "").report().result().credits())
        .isCloseTo(1000 * plain, withinPercentage(0.1));
  }
}
