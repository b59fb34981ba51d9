package dev.freshet.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaScriptReaderTest {
  private static final List<String> PIECES =
      List.of(
          "sqlText",
          ":",
          "sql",
          "=",
          "+=",
          "+",
          "'SELECT 1'",
          "'",
          "\"",
          "`",
          "${",
          "}",
          "{",
          "(",
          ")",
          "[",
          ".",
          "\\",
          "/",
          "/*",
          "=>",
          "function ",
          ";",
          "\n",
          "\r\n");

  private static JavaScript read(String code) {
    return JavaScriptReader.read(new Source("body", code).whole());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '~',
      textBlock =
          """
          snowflake.execute({sqlText: 'DELETE FROM a'}) @ DELETE FROM a
          var s = "DELETE FROM a WHERE x = '" + f(1, ')').y + "'"; go({sqlText: s}) @ DELETE FROM a WHERE x = '?'
          let sqlText = `DELETE FROM a WHERE x = ${`${n}`} OR y = ${m}`; go({sqlText}) @ DELETE FROM a WHERE x = ? OR y = ?
          s = 'DELETE '; s += 'FROM a'; s = s + ' WHERE b'; go({'sqlText': s}) @ DELETE FROM a WHERE b
          function run(q) { go({sqlText: q}) } const all = 'TRUNCATE a'; run(all) @ TRUNCATE a
          const run = q => go({sqlText: q}); const log = (q, n) => run(q); log('CALL p()') @ CALL p()
          x = /['"]/; y = a / b; /* sqlText: 'DROP TABLE c' */ go({sqlText: 'CALL p()'}) @ CALL p()
          go({sqlText: 'DELETE FROM ' + name}) @ ~~
          s = 'DELETE FROM log_'; s += day; go({sqlText: s}) @ ~~
          go({sqlText: `DELETE FROM "${name}"`}) @ ~~
          go({sqlText: 'DELETE FROM DB'.replace('DB', name)}) @ ~~
          return 'Truncate table failed' @ ~~
          """)
  void onlyStringsThatAreRunAreReadAndOnlyIfTheirNamesAreWhole(String code, String statement) {
    assertThat(
            read(code).statements().stream()
                .map(found -> found.span().text())
                .collect(joining("|")))
        .isEqualTo(statement);
  }

  @Test
  void aNameInAQuotedBodyIsFoundInTheFileThroughEveryEscape() {
    String sql =
        "CREATE PROCEDURE p() RETURNS STRING LANGUAGE JAVASCRIPT AS"
            + " 'go({sqlText: ''DELETE\\\\n'' + \"FROM orders\"})'";

    Statement delete = Trees.nested(Parser.statement(new Source("file", sql))).getFirst();

    Span name = Trees.tablesWritten(delete).getFirst().span().origin();
    assertThat(name.start()).isEqualTo(sql.indexOf("orders"));
    assertThat(name.text()).isEqualTo("orders");
  }

  @Test
  void anyTextIsReadAndItsLiteralsLieWithinIt() {
    var random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      String code =
          (round % 2 == 0 ? "sqlText:" : "")
              + random
                  .ints(random.nextInt(9), 0, PIECES.size())
                  .mapToObj(PIECES::get)
                  .collect(joining());
      assertThat(read(code).literals())
          .as(code)
          .allMatch(literal -> code.contains(literal.text().origin().text()));
    }
  }
}
