package dev.freshet.export.script;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads an object's own TAG clause, which its syntax tree leaves out. */
public final class Tags {
  private Tags() {}

  /** The whole clause, with its WITH. */
  static Optional<Span> clauseOf(DesignObject object) {
    List<Token> tokens = Tokens.afterName(object);
    int at = Tokens.indexOf(tokens, "TAG");
    int body = Tokens.indexOf(tokens, object.kind() == ObjectKind.ALERT ? "THEN" : "AS");
    if (at < 0
        || (body >= 0 && body < at && !tokens.get(body + 1).is("USER"))
        || at + 1 == tokens.size()
        || !tokens.get(at + 1).is("(")) {
      return Optional.empty();
    }
    Token first = tokens.get(at > 0 && tokens.get(at - 1).is("WITH") ? at - 1 : at);
    return Optional.of(first.span().to(Tokens.brackets(tokens, at + 1)));
  }

  /** What stands between the brackets of a clause. */
  static Span assignmentsOf(Span clause) {
    List<Token> tokens = Tokens.of(clause);
    return tokens
        .get(Tokens.indexOf(tokens, "(") + 1)
        .span()
        .to(tokens.get(tokens.size() - 2).span());
  }

  /** The names of the tags that an object's statement sets, as SQL. */
  public static List<String> namesOf(DesignObject object) {
    List<Token> tokens =
        clauseOf(object).map(Tags::assignmentsOf).map(Tokens::of).orElse(List.of());
    List<String> names = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is("=") && i > start) {
        names.add(
            tokens.subList(start, i).stream()
                .map(token -> token.is(".") ? "." : Identifiers.quote(token.text()))
                .collect(joining()));
      } else if (tokens.get(i).is(",")) {
        start = i + 1;
      }
    }
    return names;
  }
}
