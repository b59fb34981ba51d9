package dev.freshet.importing;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.session.Session;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.importing.script.Repairs;
import dev.freshet.importing.script.Variables;
import dev.freshet.project.Placeholders;
import dev.freshet.query.Analyzer;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.value.SqlType;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the variables of SET into the workspace's, since a design cannot depend on a session. */
final class SessionVariables implements AutoCloseable {
  /**
   * What a SET gave a variable.
   *
   * @param text absent if it cannot be worked out
   * @param guessedFrom the SQL that it comes from, if a real account may give it another value
   */
  private record Value(@Nullable String text, boolean isText, @Nullable String guessedFrom) {}

  private final Variables variables;
  private final Map<String, Value> current = new HashMap<>();
  private @Nullable ConnectedAccount scratch;

  SessionVariables(Variables variables) {
    this.variables = variables;
  }

  /** Works the values out in an empty account. One that needs more is made up. */
  void set(Command.SetVariables statement, String written) {
    if (scratch == null) {
      scratch = ConnectedAccount.create();
    }
    Session session = scratch.session();
    Analysis analysis = Analyzer.of(statement.value(), session);
    List<String> guesses =
        Lexer.tokens(statement.value().span()).stream()
            .filter(token -> token.kind() == Token.Kind.VARIABLE)
            .flatMap(token -> Stream.ofNullable(current.get(token.text())))
            .flatMap(value -> Stream.ofNullable(value.guessedFrom()))
            .toList();
    String origin = String.join(";", guesses) + ";" + written;
    boolean certain =
        guesses.isEmpty()
            && !variables.usesMadeUp(written)
            && analysis.reads().isEmpty()
            && Stream.of(Term.Kind.CLOCK, Term.Kind.CHANCE, Term.Kind.SESSION)
                .noneMatch(kind -> analysis.roots().stream().anyMatch(term -> term.calls(kind)));
    try {
      session.execute(statement);
      for (Identifier name : statement.names()) {
        Result result = session.execute("SELECT $" + name.text());
        String text = result.display(0, ZoneOffset.UTC).getFirst();
        boolean bare =
            Set.of(SqlType.Kind.NUMBER, SqlType.Kind.BOOLEAN)
                .contains(result.firstValue().type().kind());
        current.put(
            name.text(),
            text != null && Repairs.BLANK.matcher(text).matches()
                ? new Value(null, true, origin)
                : new Value(
                    requireNonNullElse(text, "NULL"),
                    text != null && !bare,
                    certain ? null : origin));
      }
    } catch (SqlException _) {
      statement.names().forEach(name -> current.put(name.text(), new Value(null, true, origin)));
    }
  }

  /** A statement's text, with {@code IDENTIFIER($name)} and {@code $name} as variables. */
  String rewrite(String text) {
    List<Token> tokens = Lexer.tokens(new Source("", text));
    StringBuilder result = new StringBuilder(text);
    for (int i = tokens.size() - 1; i >= 0; i--) {
      Token token = tokens.get(i);
      boolean inPath =
          i > 0
              && tokens.get(i - 1).span().end() == token.span().start()
              && tokens.get(i - 1).isName();
      if (token.kind() != Token.Kind.VARIABLE || inPath) {
        continue;
      }
      boolean isName =
          i > 1
              && i < tokens.size() - 1
              && tokens.get(i - 2).is("IDENTIFIER")
              && tokens.get(i + 1).is(")");
      Span span = isName ? tokens.get(i - 2).span().to(tokens.get(i + 1).span()) : token.span();
      result.replace(span.start(), span.end(), reference(token, isName));
    }
    return result.toString();
  }

  private String reference(Token variable, boolean isName) {
    String wanted = variable.text().toLowerCase(Locale.ROOT).replace('$', '_');
    Value value = current.getOrDefault(variable.text(), new Value(null, true, ""));
    String name =
        value.guessedFrom() == null ? wanted : variables.nameForGuess(wanted, value.guessedFrom());
    if (value.text() == null) {
      Span span = variable.span();
      Optional<String> demanded =
          Placeholders.suiting(span.source().text(), span.start(), span.end());
      variables.guess(name, demanded);
      return inQuotes(Variables.reference(name), !isName && demanded.isEmpty());
    }
    boolean quoted = !isName && value.isText();
    String literal = Identifiers.literal(value.text());
    String text = quoted ? literal.substring(1, literal.length() - 1) : value.text();
    if (value.guessedFrom() != null) {
      variables.guess(name, Optional.of(text));
      return inQuotes(Variables.reference(name), quoted);
    }
    return inQuotes(Variables.reference(variables.define(name, text)), quoted);
  }

  private static String inQuotes(String text, boolean quoted) {
    return quoted ? "'" + text + "'" : text;
  }

  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
    }
  }
}
