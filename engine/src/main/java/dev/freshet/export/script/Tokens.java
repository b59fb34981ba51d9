package dev.freshet.export.script;

import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads from the text of a definition what its syntax tree leaves out. */
public final class Tokens {
  private static final Set<String> IDENTITY_WORDS =
      Set.of("START", "WITH", "INCREMENT", "BY", "=", "-", "+", "(", ",", ")");

  private Tokens() {}

  /** All but the comments. */
  public static List<Token> of(Span span) {
    return Lexer.tokens(span).stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
  }

  public static List<Token> afterName(DesignObject object) {
    int start = object.definition().header().name().span().end();
    return of(object.span().source().span(start, object.span().end()));
  }

  /** Equal for texts that differ only in spacing, comments, letter case or the kind of quotes. */
  public static List<String> essence(List<Token> tokens) {
    return Token.essence(tokens);
  }

  public static List<String> essence(Span span) {
    return essence(of(span));
  }

  /** From an opening bracket to the one that closes it. */
  public static Span brackets(List<Token> tokens, int opening) {
    int depth = 0;
    int at = opening;
    do {
      depth += step(tokens.get(at++));
    } while (depth > 0 && at < tokens.size());
    return tokens.get(opening).span().to(tokens.get(at - 1).span());
  }

  /** Where a keyword first stands outside all brackets, or -1. */
  public static int indexOf(List<Token> tokens, String keyword) {
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (depth == 0 && tokens.get(i).is(keyword)) {
        return i;
      }
      depth += step(tokens.get(i));
    }
    return -1;
  }

  /** What follows a definition's AS. */
  public static Optional<Span> afterAs(DesignObject object) {
    List<Token> tokens = afterName(object);
    int as = indexOf(tokens, "AS");
    return as < 0 || as == tokens.size() - 1
        ? Optional.empty()
        : Optional.of(tokens.get(as + 1).span().to(tokens.getLast().span()));
  }

  /** The whole CLUSTER BY clause of a table. */
  public static Optional<Span> clustering(DesignObject table) {
    List<Token> tokens = afterName(table);
    int start = indexOf(tokens, "CLUSTER");
    return IntStream.range(start + 1, start < 0 ? 0 : tokens.size())
        .filter(i -> tokens.get(i).is("("))
        .mapToObj(i -> tokens.get(start).span().to(brackets(tokens, i)))
        .findFirst();
  }

  /** From a column's AUTOINCREMENT or IDENTITY to the last of its numbers. */
  public static Span identityClause(ColumnDefinition column) {
    List<Token> tokens =
        of(column.span()).stream()
            .skip(1)
            .dropWhile(token -> !token.is("AUTOINCREMENT") && !token.is("IDENTITY"))
            .toList();
    long rest =
        tokens.stream()
            .skip(1)
            .takeWhile(token -> token.kind() == Token.Kind.NUMBER || token.isAny(IDENTITY_WORDS))
            .count();
    return tokens.getFirst().span().to(tokens.get((int) rest).span());
  }

  /** The tokens that lie in none of some spans. */
  public static List<Token> outside(List<Token> tokens, List<Span> spans) {
    return tokens.stream()
        .filter(token ->
            spans.stream()
                .noneMatch(span ->
                    span.start() <= token.span().start() && token.span().end() <= span.end()))
        .toList();
  }

  private static int step(Token token) {
    return token.is("(") ? 1 : token.is(")") ? -1 : 0;
  }
}
