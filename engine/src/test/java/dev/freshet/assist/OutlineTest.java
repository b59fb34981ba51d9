package dev.freshet.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.diagnostic.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlineTest {
  /** A bar is a line end, and each fold is given as what it hides. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          SELECT 1|FROM t;|SELECT 2; => [|FROM t]
          CREATE TABLE t (|a INT|); => [|a INT|]
          SELECT *|FROM (|SELECT 1|) x => [|FROM (|SELECT 1|) x, |SELECT 1|]
          /* one|two */ SELECT 1 => [|two ]
          BEGIN|IF (a) THEN|NULL;|END IF;|END => [|IF (a) THEN|NULL;|END IF;|, |NULL;|]
          EXECUTE IMMEDIATE $$|BEGIN|NULL;|END|$$ => [|BEGIN|NULL;|END|, |NULL;|]
          BEGIN|BEGIN|DELETE FROM {{ t }};|END;|END => [|BEGIN|DELETE FROM _______;|END;|, |DELETE FROM _______;|]
          SELECT f(|) => [|)]
          SELEKT (1,|2), ( => [|2]
          """)
  void foldsLeaveTheirFirstLineAndTheirCloserInSight(String text, String hidden) {
    assertThat(
            Outline.of(text.replace('|', '\n')).folds().stream()
                .map(fold -> fold.text().replace('\n', '|'))
                .toList())
        .hasToString(hidden);
  }

  @Test
  void aBlockOrAQuotedBodyIsOneStatement() {
    assertThat(
            Outline.of("BEGIN SELECT 1; END; EXECUTE IMMEDIATE $$ BEGIN NULL; END $$; SELECT")
                .statements())
        .map(Span::text)
        .containsExactly(
            "BEGIN SELECT 1; END", "EXECUTE IMMEDIATE $$ BEGIN NULL; END $$", "SELECT");
  }
}
