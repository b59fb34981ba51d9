package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.FormerNames;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The comments that tell a migration of a rename. */
class RenameNotesTest {
  private static ObjectId table(String name) {
    return ObjectId.of(ObjectKind.TABLE, List.of("DEMO", "PUBLIC", name));
  }

  @Test
  void anObjectKeepsEveryEarlierNameButItsPresentOne() {
    Canvas canvas =
        new Canvas("CREATE TABLE other (id INT); CREATE TABLE a (id INT);")
            .perform(g -> g.rename(table("A"), "b"))
            .perform(g -> g.rename(table("B"), "\"c, d\""))
            .perform(g -> g.rename(table("c, d"), "a"));

    assertThat(canvas.sql()).endsWith("\n-- freshet: was \"c, d\", b\nCREATE TABLE a (id INT);");
    assertThat(FormerNames.of(canvas.design).of(canvas.design.find(table("A")).orElseThrow()))
        .containsExactly(table("c, d"), table("B"));
  }

  @Test
  void aNoteStaysWithItsColumnWhateverSharesTheLine() {
    ObjectId t = table("T");
    Canvas canvas =
        new Canvas("CREATE TABLE t (a INT, b INT, c INT); -- mine")
            .perform(g -> g.renameColumn(t, "A", "x"))
            .perform(g -> g.renameColumn(t, "C", "y"))
            .perform(g -> g.addColumn(t, "z", "INT"))
            .perform(g -> g.renameColumn(t, "X", "w"));

    assertThat(canvas.sql())
        .isEqualTo(
            """
            CREATE TABLE t (w INT, -- freshet: was x, a
              b INT, y INT, -- freshet: was c
              z INT
              ); -- mine\
            """);
    assertThat(
            Stream.of("W", "B", "Y", "Z")
                .map(name -> FormerNames.of(canvas.design).of(new ColumnId(t, name))))
        .containsExactly(List.of("X", "A"), List.of(), List.of("C"), List.of());
  }

  @Test
  void aNoteGoesWithWhatItDescribes() {
    Canvas canvas =
        new Canvas(
                """
                -- freshet: was old
                CREATE TABLE a (id INT);
                CREATE TABLE b (
                  gone INT, -- freshet: was older
                  id INT
                );
                """)
            .perform(g -> g.delete(List.of(table("A"))))
            .perform(g -> g.removeColumn(table("B"), "GONE"));

    assertThat(canvas.sql()).isEqualTo("CREATE TABLE b (\n  id INT\n);\n");
  }

  @Test
  void namingWhatWasJustAddedIsNoRename() {
    Canvas canvas =
        new Canvas("CREATE TABLE new_table (id INT);")
            .perform(g -> g.renameColumn(table("NEW_TABLE"), "ID", "n"))
            .perform(g -> g.rename(table("NEW_TABLE"), "orders"));

    assertThat(canvas.sql()).isEqualTo("CREATE TABLE orders (n INT);");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- freshet: was\nCREATE TABLE t (a INT);",
        "-- freshet: was old, until May\nCREATE TABLE t (a INT);",
        "CREATE TABLE t (a INT);\n-- freshet: was old",
        "CREATE VIEW v AS\nSELECT 1 AS a -- freshet: was b\n;"
      })
  void aNoteThatIsUnclearIsAProblem(String sql) {
    assertThat(FormerNames.of(Design.ofSql(sql)).problems()).hasSize(1);
  }
}
