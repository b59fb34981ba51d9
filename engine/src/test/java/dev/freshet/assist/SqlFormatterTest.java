package dev.freshet.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.token.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqlFormatterTest {
  private static String formatted(String sql) {
    String text = sql;
    for (TextEdit edit :
        TextEdit.fromLastToFirst(
            SqlFormatter.format(new Source("a.sql", sql).span(0, sql.length())))) {
      text = edit.applyTo(text);
    }
    return text;
  }

  @Test
  void aTaskWithAMergeIsLaidOutByClause() {
    assertThat(
            formatted(
                """
                create task t WAREHOUSE = wh AFTER a as MERGE into target t using ( select id,v:from::INT as v from changes
                where METADATA$ACTION = 'INSERT' ) c on t.id = c.id -- by key
                when MATCHED then update set v = CASE when c.v > 0 then 1 else 0 END when not MATCHED then insert values (c.id, c.v);\
                """))
        .isEqualTo(
            """
            CREATE TASK t
              WAREHOUSE = wh
              AFTER a
            AS
              MERGE INTO target t
              USING (
                SELECT id, v:from::INT AS v
                FROM changes
                WHERE METADATA$ACTION = 'INSERT'
              ) c
              ON t.id = c.id -- by key
              WHEN MATCHED THEN
                UPDATE SET v = CASE WHEN c.v > 0 THEN 1 ELSE 0 END
              WHEN NOT MATCHED THEN
                INSERT VALUES (c.id, c.v);\
            """);
  }

  @Test
  void aBlockIsIndentedByItsStructure() {
    assertThat(
            formatted(
                "DECLARE n INT; BEGIN IF (n > 1) THEN DELETE FROM t WHERE a; ELSE NULL; END IF;"
                    + " EXCEPTION WHEN OTHER THEN RAISE; END;"))
        .isEqualTo(
            """
            DECLARE
              n INT;
            BEGIN
              IF (n > 1) THEN
                DELETE FROM t
                WHERE a;
              ELSE
                NULL;
              END IF;
            EXCEPTION
              WHEN OTHER THEN
                RAISE;
            END;\
            """);
  }

  @Test
  void whatCannotBeReadIsLeftAlone() {
    assertThat(formatted("select  from  where ;\nselect  1;"))
        .isEqualTo("select  from  where ;\nSELECT 1;");
  }

  @Test
  void formattingKeepsEveryTokenAndCommentAndASecondTimeChangesNothing() throws IOException {
    try (Stream<Path> files =
        Stream.concat(
            Files.walk(Path.of("src/test/resources/stories")),
            Files.walk(Path.of("src/main/resources")))) {
      List<Path> scripts = files.filter(file -> file.toString().endsWith(".sql")).toList();
      assertThat(scripts).hasSizeGreaterThan(10);
      for (Path script : scripts) {
        String once = formatted(Files.readString(script));
        assertThat(tokens(once)).as("%s", script).isEqualTo(tokens(Files.readString(script)));
        assertThat(formatted(once)).as("%s", script).isEqualTo(once);
      }
    }
  }

  private static List<String> tokens(String sql) {
    return Lexer.tokens(new Source("a.sql", sql)).stream()
        .map(token -> token.kind() + " " + token.text())
        .toList();
  }
}
