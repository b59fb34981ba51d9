package dev.freshet.export.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.export.Designs;
import dev.freshet.export.LiveAccount;
import dev.freshet.export.output.Export;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Migrations of stages, formats, pipes, and external and dynamic tables. */
class FileMigrationTest {
  private final LiveAccount account = LiveAccount.deploying(Designs.FILES);

  @AfterEach
  void close() {
    account.close();
  }

  private static Export plan(String old, String changed, boolean allowLoss) {
    assertThat(Designs.FILES).contains(old);
    return Migration.between(
        Design.ofSql(Designs.FILES), Design.ofSql(Designs.FILES.replace(old, changed)), allowLoss);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          TYPE = CSV          | TYPE = CSV TRIM_SPACE = TRUE     | CREATE OR ALTER FILE FORMAT
          FILE_FORMAT = plain | COMMENT = 'no format'            | ALTER STAGE DEMO.PUBLIC.INBOX SET
          AUTO_INGEST = TRUE  | AUTO_INGEST = TRUE COMMENT = 'x' | ALTER PIPE DEMO.PUBLIC.LOADER SET
          SELECT $1 FROM      | SELECT $1::INT FROM              | REFRESH MODIFIED_AFTER
          '5 minutes'         | '2 minutes'                      | SET TARGET_LAG = '2 minutes'
          new_totals          | renamed                          | AT (STREAM =>
          """)
  void aQueuedFileIsLoadedOnce(String old, String changed, String statement) {
    account.run("COPY INTO @inbox/new/a FROM (SELECT 1)").waitMinutes(1);
    account.run("COPY INTO @inbox/new/b FROM (SELECT 2)");
    Export export = plan(old, changed, false);

    account.run(export.text()).run("COPY INTO @inbox/new/c FROM (SELECT 3)").waitMinutes(10);

    assertThat(export.text()).contains(statement, "It loses no row");
    assertThat(account.rows("SELECT id, n FROM totals ORDER BY 1")).isEqualTo("1 1; 2 1; 3 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          COUNT(*) AS n             | MAX(n)::TEXT AS n         | NEW_TOTALS
          COUNT(*) AS n             | COUNT(n) AS n             | ~~
          LOCATION = @lake          | LOCATION = @lake/2026     | ADDITIONS
          URL = 's3://bucket/lake/' | URL = 's3://bucket/other/' ENCRYPTION = (TYPE = 'NONE') | ~~
          """)
  void aStreamOverWhatIsMadeAnewIsALoss(String old, String changed, String stream) {
    Export careful = plan(old, changed, false);

    account.run(plan(old, changed, true).text());

    assertThat(careful.withheld()).isEqualTo(!stream.isEmpty());
    assertThat(careful.text()).contains(stream);
    assertThat(account.shown("STREAMS", "DISTINCT \"stale\"")).isEqualTo("false");
  }
}
