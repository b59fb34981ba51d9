package dev.freshet.sql.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Token.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LexerTest {
  private static List<Token> tokens(String sql) {
    return Lexer.tokens(new Source("a.sql", sql));
  }

  @Test
  void tellsTheKindsApart() {
    assertThat(
            tokens(
                "metadata$action $1 $day 1.5e3 x'0A' \"a b\" @s/p file:///tmp/a.csv ->> // it's"))
        .extracting(Token::kind)
        .containsExactly(
            Kind.WORD,
            Kind.POSITIONAL,
            Kind.VARIABLE,
            Kind.NUMBER,
            Kind.BINARY,
            Kind.QUOTED_NAME,
            Kind.LOCATION,
            Kind.LOCATION,
            Kind.SYMBOL,
            Kind.COMMENT);
  }

  @Test
  void readsEscapes() {
    assertThat(tokens("'it''s \\'a\\'\\n\\x41\\101\\u0041 \\d' $$raw \\n ''$$ \"a\"\"b\""))
        .extracting(Token::text)
        .containsExactly("it's 'a'\nAAA d", "raw \\n ''", "a\"b");
  }

  @Test
  void anOpenQuoteCostsOnlyItsLine() {
    assertThat(tokens("'open\nnext"))
        .extracting(Token::kind)
        .containsExactly(Kind.INVALID, Kind.WORD);
  }

  @Test
  void lexesInsideADollarString() {
    List<Token> inner = Lexer.tokens(tokens("AS $$ BEGIN x $$").get(1).dollarBody());

    assertThat(inner).extracting(token -> token.span().start()).containsExactly(6, 12);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PLAIN",
        "lower",
        "TWO WORDS",
        "a\"b",
        "it's",
        "back\\slash",
        "SELECT",
        "LEFT",
        "1ST"
      })
  void namesAndTextAreReadBackAsTheyWereWritten(String text) {
    assertThat(Parser.name(Identifiers.quote(text)).last()).isEqualTo(text);
    assertThat(tokens(Identifiers.literal(text))).extracting(Token::text).containsExactly(text);
  }
}
