package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the window shows of a large project at once must be what it shows after the whole fold. */
class ProjectSketchTest {
  private static final Snapshot FILES =
      Snapshot.of(
          Map.of(
              Snapshot.SETTINGS,
              ProjectSettings.UNSTATED,
              "schemachange-config.yml",
              "root-folder: .\nmodules-folder: modules\nvars: {db: shop}\n",
              "modules/names.j2",
              "{% macro key() %}id INT{% endmacro %}",
              "V1__tables.sql",
              """
              {% from 'modules/names.j2' import key %}
              USE SCHEMA {{ db }}.sales;
              CREATE TABLE orders ({{ key() }});
              CREATE TABLE ledger (id INT);
              CREATE STREAM news ON TABLE orders;
              """,
              "V2__task.sql",
              """
              USE SCHEMA {{ db }}.sales;
              CREATE TASK post WAREHOUSE = etl SCHEDULE = '1 MINUTE' AS INSERT INTO ledger (id) SELECT id FROM news;
              """,
              "V3__note.sql",
              "ALTER TABLE {{ db }}.sales.ledger ADD COLUMN note STRING;\n",
              "R__views.sql",
              """
              USE SCHEMA {{ db }}.sales;
              CREATE OR REPLACE VIEW few AS SELECT id FROM ledger;
              CREATE OR REPLACE VIEW guessed AS SELECT x FROM elsewhere;
              """));
  private static final Design BEFORE = Design.of(FILES, null);

  /** Each object with its text and the place that the editor would show, and then the links. */
  private static List<String> picture(Design design) {
    return Stream.concat(
            design.objects().stream()
                .filter(object -> !object.standIn())
                .map(object ->
                    object.id()
                        + " "
                        + design.inFile(object.span())
                        + " "
                        + object.span().text()
                        + design.project().orElseThrow().historyOf(object.id()).stream()
                            .map(place -> place.written().toString())
                            .toList()),
            design.edges().stream().map(Edge::toString))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          R__views.sql   | SELECT id FROM ledger  | SELECT id FROM orders
          R__views.sql   | VIEW few               | VIEW many
          V1__tables.sql | CREATE TABLE ledger    | CREATE TABLE first (n INT); CREATE TABLE ledger
          V3__note.sql   | note STRING            | remark STRING
          V3__note.sql   | ALTER                  | -- ALTER
          V4__new.sql    | ""                     | ALTER TASK shop.sales.post SET SCHEDULE = '9 MINUTES';
          V4__new.sql    | ""                     | CREATE TABLE shop.sales.elsewhere (x INT); DROP TASK shop.sales.post;
          V2__task.sql   | ""                     |
          """)
  void aSketchShowsWhatTheWholeFoldDoes(String file, String old, String text) {
    Snapshot edited = FILES.with(file, text == null ? null : FILES.text(file).replace(old, text));

    Design sketch = BEFORE.sketchAfter(edited).orElseThrow();
    Design exact = sketch.after(edited);

    assertThat(sketch.isSketch()).isTrue();
    assertThat(exact.isSketch()).isFalse();
    assertThat(picture(sketch)).isEqualTo(picture(exact)).isNotEqualTo(picture(BEFORE));
  }

  @Test
  void aBrokenStatementIsReportedAtOnce() {
    Design sketch =
        BEFORE.sketchAfter(FILES.with("V4__new.sql", "\nCREATE TABLE t (;")).orElseThrow();

    assertThat(sketch.problems())
        .anyMatch(problem -> problem.span().toString().startsWith("V4__new.sql:2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"modules/names.j2", "schemachange-config.yml", Snapshot.SETTINGS})
  void whatMayChangeEveryScriptHasNoSketch(String file) {
    assertThat(BEFORE.sketchAfter(FILES.with(file, FILES.text(file) + "\n"))).isEmpty();
  }
}
