package dev.freshet.designer.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.diagnostic.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditingTest {
  @Test
  void commentsGoOnAtTheMarginAndComeOffAgain() {
    String text = "SELECT 1,\n    2,\n\n  3\nFROM t";
    var lines = new Range(12, text.indexOf("FROM"));

    String commented = LineEdits.toggleComment(text, lines, "--").applyTo(text);

    assertThat(commented).isEqualTo("SELECT 1,\n  --   2,\n\n  -- 3\nFROM t");
    assertThat(
            LineEdits.toggleComment(commented, new Range(12, commented.indexOf("FROM")), "--")
                .applyTo(commented))
        .isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "'  SELECT 1', 2",
    "'  USING (', 4",
    "begin, 2",
    "' -- then', 1",
    "'SELECT undo', 0",
    "'', 0"
  })
  void aNewLineKeepsTheIndentAndDeepensItInABlock(String line, int indent) {
    assertThat(LineEdits.newLine(line, new Range(line.length(), line.length())).text())
        .isEqualTo("\n" + " ".repeat(indent));
  }

  @Test
  void outdentingUndoesIndenting() {
    String indented = LineEdits.indent("a\nb", new Range(0, 3)).applyTo("a\nb");

    assertThat(indented).isEqualTo("  a\n  b");
    assertThat(LineEdits.outdent(indented, new Range(0, 7)).applyTo(indented)).isEqualTo("a\nb");
  }

  @Test
  void anExcerptGrowsWithWhatIsTypedInIt() {
    var excerpt = new Excerpt("a.sql", "one\ntwo\nthree\nfour", new Range(4, 13));
    assertThat(excerpt.shown()).isEqualTo("two\nthree");
    assertThat(excerpt.firstLine()).isEqualTo(2);

    Excerpt after = excerpt.after(excerpt.toFile(new Replacement(new Range(4, 5), "x\nT")));

    assertThat(after.fileText()).isEqualTo("one\ntwo\nx\nThree\nfour");
    assertThat(after.shown()).isEqualTo("two\nx\nThree");
  }

  @Test
  void aMarkMovesWithWhatIsTypedBeforeIt() {
    var mark = new Mark(new Range(10, 14), Diagnostic.Severity.HINT, "here");

    assertThat(mark.after(new Replacement(new Range(2, 3), "abc")).range())
        .isEqualTo(new Range(12, 16));
    assertThat(mark.after(new Replacement(new Range(14, 14), "abc"))).isEqualTo(mark);
  }
}
