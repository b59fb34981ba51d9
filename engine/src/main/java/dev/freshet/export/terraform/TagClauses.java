package dev.freshet.export.terraform;

import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the tags and contacts of a definition, which its syntax tree leaves out. */
final class TagClauses {
  private TagClauses() {}

  /** Each as ALTER ... SET takes it, as in {@code TAG owner = 'sales'}. Those of columns count. */
  static List<String> of(DesignObject object) {
    int end = Tokens.afterAs(object).map(Span::start).orElse(object.span().end());
    List<Token> tokens =
        Tokens.afterName(object).stream().filter(token -> token.span().start() < end).toList();
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).is("(") && tokens.get(i - 1).isAny(Set.of("TAG", "CONTACT")))
        .mapToObj(i -> {
          String list = Tokens.brackets(tokens, i).text();
          return tokens.get(i - 1).text() + " " + list.substring(1, list.length() - 1);
        })
        .toList();
  }
}
