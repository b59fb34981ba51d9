package dev.freshet.designer.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SyntaxTest {
  private static final List<String> PIECES =
      List.of(
          "SELECT ", "AS ", ";", ";\n", "\n", "'", "\"", "\\", "$$", "/*", "*/", "--", "(", ")",
          "f", "1");

  @Test
  void bracketsInStringsAndCommentsPairWithNothing() {
    String text = "f(')' /* ) */, g())";

    assertThat(bracketsBeside(2, text)).containsExactly(1, 18);
    assertThat(bracketsBeside(4, text)).isEmpty();
  }

  @Test
  void aDollarQuotedBodyIsColouredAsCode() {
    String text = "AS $$ RETURN abs(1) $$, $$ SELECT $$";
    Ink ink = reading(text).colour(new Range(0, text.length()), 0);

    assertThat(classesAt(text.indexOf("RETURN"), ink)).containsExactly("sql-keyword");
    assertThat(classesAt(text.indexOf("abs"), ink)).containsExactly("sql-function");
    assertThat(classesAt(text.indexOf("SELECT"), ink)).containsExactly("sql-string");
  }

  @Test
  void aBodyInJavaScriptIsColouredAsJavaScript() {
    String text =
        "LANGUAGE JAVASCRIPT AS $$ const table = run(`it's ${n--} sql`); // end $$; SELECT";
    Ink ink = reading(text).colour(new Range(0, text.length()), 0);

    assertThat(Stream.of("const", "table", "run", "it's", "n--", "sql", "end", "SELECT"))
        .map(word -> String.join("", classesAt(text.indexOf(word), ink)))
        .containsExactly(
            "sql-keyword",
            "",
            "sql-function",
            "sql-string",
            "",
            "sql-string",
            "sql-comment",
            "sql-keyword");
  }

  @Test
  void afterAnyEditsAPartHasTheColoursThatReadingAllOfTheTextGives() {
    var random = new Random(1);
    for (int story = 0; story < 200; story++) {
      String text = "SELECT 1;\n".repeat(6);
      Syntax syntax = reading(text);
      for (int step = 0; step < 25; step++) {
        int at = random.nextInt(text.length());
        var edit =
            new Replacement(
                new Range(at, at + random.nextInt(2)), PIECES.get(random.nextInt(PIECES.size())));
        text = edit.applyTo(text);
        syntax.edited(edit, text);
        int start = random.nextInt(text.length());
        var part = new Range(start, Math.min(text.length(), start + 20));

        assertThat(syntax.colour(part, start + 1).spans(part))
            .as(text)
            .isEqualTo(reading(text).colour(new Range(0, text.length()), start + 1).spans(part));
      }
    }
  }

  private static Syntax reading(String text) {
    var syntax = new Syntax();
    syntax.edited(new Replacement(new Range(0, 0), text), text);
    return syntax;
  }

  private static List<Integer> bracketsBeside(int caret, String text) {
    Ink ink = reading(text).colour(new Range(0, text.length()), caret);
    return IntStream.range(0, text.length())
        .filter(at -> classesAt(at, ink).contains("sql-bracket"))
        .boxed()
        .toList();
  }

  private static Collection<String> classesAt(int offset, Ink ink) {
    return ink.spans(new Range(offset, offset + 1)).getStyleSpan(0).getStyle();
  }
}
