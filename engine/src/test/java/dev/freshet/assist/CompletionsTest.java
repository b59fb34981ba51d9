package dev.freshet.assist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompletionsTest {
  private static final String PIPELINE =
      """
      CREATE SCHEMA raw;
      CREATE TABLE raw.orders (id INT PRIMARY KEY, amount NUMBER(10,2), "Note" VARCHAR);
      CREATE TABLE totals (day DATE, total INT);
      CREATE STREAM changes ON TABLE raw.orders;
      CREATE TASK load SCHEDULE = '1 MINUTE' AS SELECT 1;
      CREATE PROCEDURE tidy() RETURNS INT AS BEGIN NULL; END;
      """;

  /** A caret where the bar is, in a statement typed after the pipeline. */
  private static Caret caret(String typed) {
    return new Caret(
        Design.ofSql(PIPELINE),
        new Source(Snapshot.MAIN_FILE, PIPELINE + typed.replace("|", "")).whole(),
        PIPELINE.length() + typed.indexOf('|'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT am| FROM changes => amount
          SELECT c.| FROM totals t, changes c => id amount "Note" METADATA$ACTION METADATA$ISUPDATE METADATA$ROW_ID
          SELECT * FROM changes WHERE isup| => METADATA$ISUPDATE
          MERGE INTO totals t USING (SELECT id AS k FROM changes) c ON t.day = c.| => k
          MERGE INTO totals t USING (SELECT * FROM changes) c ON c.METADATA$A| => METADATA$ACTION
          MERGE INTO totals t USING changes c ON TRUE WHEN MATCHED THEN UPDATE SET tot| => total
          WITH big AS (SELECT amount AS large FROM raw.orders) SELECT big.| FROM big => large
          SELECT f.v| FROM raw.orders o, LATERAL FLATTEN(o.id) f => value
          SELECT 1 FROM totals WHERE EXISTS (SELECT 1 FROM raw.orders o WHERE o.a| => amount
          SELECT * FROM | => raw.orders totals changes
          INSERT INTO raw.| => orders
          CREATE TASK child AFTER other, | => load
          CALL | => tidy
          CREATE TASK t WHEN SYSTEM$STREAM_HAS_DATA('ch|') AS SELECT 1 => changes
          CREATE PROCEDURE p(since DATE) RETURNS INT AS $$ BEGIN LET n := 1; SELECT :| ; END $$ => since n
          SELECT SPLIT_P| => SPLIT_PART
          SELECT 1::TIMESTAMP_L| => TIMESTAMP_LTZ
          """)
  void proposesWhatFitsThePlace(String typed, String expected) {
    assertThat(
            Completions.at(caret(typed)).proposals().stream()
                .map(Completions.Proposal::text)
                .collect(joining(" ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SELECT 1 -- FROM |", "SELECT 'FROM |'", "SELECT 12|", "SELECT x.| FROM totals"})
  void proposesNothingInCommentsStringsAndNumbersOrForAnUnknownTable(String typed) {
    assertThat(Completions.at(caret(typed)).proposals()).isEmpty();
  }

  @Test
  void aStreamsColumnIsDescribedWithItsTypeAndDefinedInItsSource() {
    NameMeaning meaning = NameMeaning.at(caret("SELECT c.amo|unt FROM changes c")).orElseThrow();

    assertThat(meaning.description())
        .isEqualTo("amount NUMBER(10,2)\nfrom stream DEMO.PUBLIC.CHANGES");
    assertThat(meaning.definition().line()).isEqualTo(2);
    assertThat(meaning.definition().text()).isEqualTo("amount");
  }

  @Test
  void objectsAndFunctionsHaveMeanings() {
    assertThat(NameMeaning.at(caret("SELECT 1 FROM raw.ord|ers")).orElseThrow().description())
        .startsWith("table DEMO.RAW.ORDERS\n  id INT, key");
    assertThat(
            NameMeaning.at(caret("SELECT SYSTEM$STREAM_HAS_DATA('cha|nges')"))
                .orElseThrow()
                .definition()
                .line())
        .isEqualTo(4);
    assertThat(NameMeaning.at(caret("SELECT UPP|ER('a')")).orElseThrow().description())
        .startsWith("UPPER(");
    assertThat(NameMeaning.at(caret("SEL|ECT 1"))).isEmpty();
  }

  @Test
  void noPlaceInAnUnfinishedTextBreaksIt() {
    String text = PipelinePattern.DEAD_LETTERS.sql() + PipelinePattern.STALENESS_ALERT.sql();
    Design design = Design.ofSql(text);
    for (int end = 0; end < text.length(); end += 7) {
      var caret =
          new Caret(design, new Source(Snapshot.MAIN_FILE, text.substring(0, end)).whole(), end);
      assertThat(Completions.at(caret).start()).isBetween(0, end);
      assertThat(NameMeaning.at(caret).map(NameMeaning::description).orElse("none")).isNotBlank();
    }
  }
}
