package dev.freshet.sql.clause;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Create;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parser's place among the tokens. They are read on demand, so that recovery can start afresh
 * after a stray quote.
 */
public final class TokenCursor {
  private static final int DEEPEST_NESTING = 100;
  private static final int TALLEST_TREE = 1000;
  private static final int LONGEST_QUOTATION = 40;

  private final Span range;
  private final Lexer lexer;
  private final List<Token> tokens = new ArrayList<>();
  private int position;
  private int depth;
  private int height;
  private int placeholders;
  private boolean connecting;
  private Create.@Nullable Header header;

  public TokenCursor(Source source) {
    this(source.span(0, source.text().length()), 0);
  }

  public TokenCursor(Span range, int depth) {
    this.range = range;
    this.lexer = new Lexer(range);
    this.depth = depth;
  }

  /** A cursor over the SQL in a string: in place if it has no escapes to read. */
  public TokenCursor inside(Token string) {
    if (string.kind() == Kind.DOLLAR_STRING) {
      return new TokenCursor(string.dollarBody(), depth);
    }
    Source own = new Source("the string at " + string.span(), string.text());
    return new TokenCursor(own.span(0, own.text().length()), depth);
  }

  public Span range() {
    return range;
  }

  public Token token(int index) {
    while (tokens.size() <= index) {
      if (!tokens.isEmpty() && tokens.getLast().kind() == Kind.END) {
        return tokens.getLast();
      }
      Token token = lexer.next();
      if (token.kind() != Kind.COMMENT) {
        tokens.add(token);
      }
    }
    return tokens.get(index);
  }

  /** Forgets the tokens from an index on, and reads on from an offset. */
  public void reread(int index, int offset) {
    tokens.subList(index, tokens.size()).clear();
    lexer.moveTo(offset);
  }

  public int position() {
    return position;
  }

  public void moveTo(int index) {
    position = index;
  }

  public Token peek() {
    return token(position);
  }

  public Token peek(int ahead) {
    return token(position + ahead);
  }

  public Token next() {
    Token token = peek();
    if (token.kind() != Kind.END) {
      position++;
    }
    return token;
  }

  public boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  /** Whether these words or symbols come next, in this order. */
  public boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  public boolean atAny(String... choices) {
    for (String choice : choices) {
      if (peek().is(choice)) {
        return true;
      }
    }
    return false;
  }

  public boolean atStatementEnd() {
    return at(Kind.END) || at(";");
  }

  public boolean accept(String... sequence) {
    boolean found = at(sequence);
    if (found) {
      position += sequence.length;
    }
    return found;
  }

  public boolean acceptAny(String... choices) {
    boolean found = atAny(choices);
    if (found) {
      position++;
    }
    return found;
  }

  public void expect(String... sequence) {
    for (String expected : sequence) {
      expectAny(expected);
    }
  }

  public String expectAny(String... choices) {
    if (!atAny(choices)) {
      throw expected(String.join(" or ", choices), List.of(choices));
    }
    return next().text();
  }

  public Token expect(Kind kind, String description) {
    if (!at(kind)) {
      throw expected(description);
    }
    return next();
  }

  public String string() {
    if (!peek().isString()) {
      throw expected("a string in single quotes");
    }
    return next().text();
  }

  public long wholeNumber() {
    boolean negative = accept("-");
    accept("+");
    if (!at(Kind.NUMBER) || !peek().text().matches("\\d{1,18}")) {
      throw expected("a whole number");
    }
    return Long.parseLong(next().text()) * (negative ? -1 : 1);
  }

  public int smallNumber() {
    return Math.clamp(wholeNumber(), Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  public <T> List<T> commaList(Function<TokenCursor, T> rule) {
    List<T> items = new ArrayList<>();
    do {
      items.add(rule.apply(this));
    } while (accept(","));
    return List.copyOf(items);
  }

  public <T> T bracketed(Function<TokenCursor, T> rule) {
    expect("(");
    T result = nested(() -> rule.apply(this));
    expect(")");
    return result;
  }

  public <T> List<T> bracketedList(Function<TokenCursor, T> rule) {
    return bracketed(in -> in.commaList(rule));
  }

  public <T> List<T> bracketedListOrNone(Function<TokenCursor, T> rule) {
    return accept("(", ")") ? List.of() : bracketedList(rule);
  }

  /** Passes over a pair of brackets and what they hold. */
  public void skipBrackets() {
    expect("(");
    for (int open = 1; open > 0; next()) {
      if (atStatementEnd()) {
        throw expected(")");
      }
      open += at("(") ? 1 : at(")") ? -1 : 0;
    }
  }

  /** Passes over what is left of a statement whose details do not matter. */
  public void skipRest() {
    while (!atStatementEnd()
        && !atAny(")", "->>")
        && !StatementOpeners.surelyOpens(this, position)) {
      if (at("(")) {
        skipBrackets();
      } else if (at(Kind.INVALID) && peek().span().text().length() > 1) {
        throw unexpected(null);
      } else {
        next();
      }
    }
  }

  /** From the token at an index to the last one read. */
  public Span since(int first) {
    Span start = token(first).span();
    return position > first
        ? start.to(token(position - 1).span())
        : start.source().span(start.start(), start.start());
  }

  /** Runs a rule one level down. The limits keep every later walk of the tree within the stack. */
  public <T> T nested(Supplier<T> rule) {
    if (depth >= DEEPEST_NESTING) {
      throw tooComplex("nested more than " + DEEPEST_NESTING + " levels deep");
    }
    int tallestSibling = height;
    height = 0;
    depth++;
    try {
      return rule.get();
    } finally {
      depth--;
      height = Math.max(tallestSibling, height + 1);
    }
  }

  /** Counts one more link in a chain of operators, which makes the tree taller. */
  void lengthenChain() {
    if (++height > TALLEST_TREE) {
      throw tooComplex("a chain of more than " + TALLEST_TREE + " operators");
    }
  }

  private SqlException tooComplex(String how) {
    return SqlException.unsupported("SQL that is " + how)
        .at(peek().span())
        .withHint("Split it into smaller parts.");
  }

  /** Runs a rule within CONNECT BY, where PRIOR is always an operator. */
  <T> T connecting(Supplier<T> rule) {
    boolean before = connecting;
    connecting = true;
    try {
      return rule.get();
    } finally {
      connecting = before;
    }
  }

  boolean isConnecting() {
    return connecting;
  }

  int nextPlaceholder() {
    return ++placeholders;
  }

  public void restartPlaceholders() {
    placeholders = 0;
  }

  /** Notes what the outermost statement creates, in case the rest of it cannot be read. */
  public void creating(Create.Header created) {
    if (header == null) {
      header = created;
    }
  }

  public Create.@Nullable Header takeHeader() {
    Create.Header taken = header;
    header = null;
    return taken;
  }

  public SqlException expected(String description) {
    return unexpected("Expected " + description + ".");
  }

  public SqlException expected(String description, Collection<String> keywords) {
    List<String> words = keywords.stream().filter(word -> word.length() > 2).toList();
    String guess = at(Kind.WORD) ? Suggestions.didYouMean(peek().text(), words) : null;
    return guess == null ? expected(description) : unexpected(guess);
  }

  public SqlException unexpected(@Nullable String hint) {
    Span span = peek().span();
    String shown = span.text().lines().findFirst().orElse("<EOF>");
    String message =
        "syntax error line "
            + span.line()
            + " at position "
            + (span.column() - 1)
            + " unexpected '"
            + shown.substring(0, Math.min(shown.length(), LONGEST_QUOTATION))
            + "'.";
    return ErrorCode.SYNTAX.at(span, message).withHint(at(Kind.INVALID) ? peek().text() : hint);
  }

  /** Reads by a rule that must take all the rest of the text. */
  public <T> T whole(Function<TokenCursor, T> rule) {
    T result = rule.apply(this);
    expect(Kind.END, "nothing more");
    return result;
  }
}
