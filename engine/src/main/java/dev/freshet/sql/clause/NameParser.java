package dev.freshet.sql.clause;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Identifiers, dotted names and aliases. */
public final class NameParser {
  /** Not reserved, but they start the next clause where an alias could stand. */
  private static final Set<String> CLAUSE_WORDS = Keywords.words("LIMIT OFFSET FETCH EXCEPT WHEN");

  private static final Set<String> BRACKETED_CLAUSES =
      Keywords.words("AT BEFORE CHANGES PIVOT UNPIVOT MATCH_RECOGNIZE RESAMPLE");
  private static final Set<String> AFTER_ALIAS = Keywords.words(", FROM ) ;");

  private NameParser() {}

  public static Identifier identifier(TokenCursor in) {
    if (in.peek().isName()) {
      return anyIdentifier(in);
    }
    throw in.at(Kind.WORD)
        ? in.unexpected(
            "Expected a name. " + in.peek().text() + " is reserved, so as one it needs \"quotes\".")
        : in.expected("a name");
  }

  /** An identifier where even a reserved word is one. */
  public static Identifier anyIdentifier(TokenCursor in) {
    if (!in.at(Kind.WORD) && !in.at(Kind.QUOTED_NAME)) {
      throw in.expected("a name");
    }
    Token token = in.next();
    return new Identifier(token.text(), token.span());
  }

  /** A variable's name, with or without its colon. */
  public static Identifier variable(TokenCursor in) {
    in.accept(":");
    return identifier(in);
  }

  /** The names in brackets, or none if no bracket comes next. */
  public static List<Identifier> optionalColumns(TokenCursor in) {
    return in.at("(") ? in.bracketedList(NameParser::identifier) : List.of();
  }

  public static Name name(TokenCursor in) {
    return in.at("IDENTIFIER", "(") ? indirect(in) : dotted(in, identifier(in));
  }

  public static Name anyName(TokenCursor in) {
    return dotted(in, anyIdentifier(in));
  }

  private static Name dotted(TokenCursor in, Identifier head) {
    List<Identifier> parts = new ArrayList<>(List.of(head));
    while (in.at(".") && !in.peek(1).is("*") && in.peek(1).kind() != Kind.POSITIONAL) {
      in.next();
      if (in.at(".") && parts.size() == 1) {
        int gap = in.peek().span().start();
        parts.add(new Identifier("PUBLIC", head.span().source().span(gap, gap)));
      } else {
        parts.add(anyIdentifier(in));
      }
    }
    return new Name(List.copyOf(parts), null, head.span().to(parts.getLast().span()));
  }

  /** {@code IDENTIFIER(...)} or {@code TABLE(...)}. */
  static Name indirect(TokenCursor in) {
    int first = in.position();
    in.next();
    in.expect("(");
    if (!in.peek().isString()) {
      if (!in.at(Kind.VARIABLE) && !in.atAny(":", "?")) {
        throw in.expected("a string, a $variable or a :variable");
      }
      Expr variable = PrimaryParser.primary(in);
      in.expect(")");
      return new Name(List.of(), variable, in.since(first));
    }
    Name written = nameInString(in);
    in.expect(")");
    return new Name(written.parts(), null, in.since(first));
  }

  public static Name nameInString(TokenCursor in) {
    Name name =
        nameInString(in.peek().text(), in.peek().span())
            .orElseThrow(() -> in.expected("a string that holds a name"));
    in.next();
    return name;
  }

  static Name of(String word, Span span) {
    return new Name(List.of(new Identifier(word, span)), null, span);
  }

  static @Nullable Identifier alias(TokenCursor in) {
    if (in.accept("AS")) {
      return identifier(in);
    }
    Token token = in.peek();
    Token after = in.peek(1);
    boolean startsMore =
        token.isAny(CLAUSE_WORDS)
            || token.isAny(Keywords.JOINING)
            || (token.isAny(BRACKETED_CLAUSES) && after.is("("))
            || (token.is("UNPIVOT") && in.peek(2).is("NULLS"))
            || (token.is("DIRECTED") && after.is("JOIN"))
            || (StatementOpeners.mayOpen(in, in.position())
                && !after.is("ON")
                && !after.is("WHERE"));
    return token.isName() && (!startsMore || (after.isAny(AFTER_ALIAS) && !endsAlone(token)))
        ? identifier(in)
        : null;
  }

  private static boolean endsAlone(Token token) {
    return token.startsLine() && (token.is("COMMIT") || token.is("ROLLBACK") || token.is("BEGIN"));
  }

  /** The name that a text holds, with nothing after it. */
  public static Name whole(String text) {
    return new TokenCursor(new Source("name", text)).whole(NameParser::anyName);
  }

  public static Optional<Name> nameInString(String text, Span string) {
    try {
      List<Identifier> parts =
          whole(text).parts().stream()
              .map(part ->
                  new Identifier(
                      part.text(),
                      Lexer.withinString(string, part.span().start(), part.span().end())))
              .toList();
      return Optional.of(new Name(parts, null, string));
    } catch (SqlException e) {
      return Optional.empty();
    }
  }
}
