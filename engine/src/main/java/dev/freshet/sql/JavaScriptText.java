package dev.freshet.sql;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.JavaScriptLexer;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the value of strings that JavaScript joins, and where each character was written. */
final class JavaScriptText {
  private final Source script;
  private final StringBuilder text = new StringBuilder();
  private final IntStream.Builder places = IntStream.builder();
  private final List<String> pieces = new ArrayList<>();
  private int pieceStart;
  private int end;
  private boolean altered;

  JavaScriptText(Source script) {
    this.script = script;
  }

  /** Adds a string, or the text of a template. */
  void addString(JavaScriptLexer.Token token) {
    String written = script.text();
    end = token.span().end() - (token.opensValue() ? 2 : 1);
    for (int at = token.span().start() + 1; at < end; at++) {
      int place = at;
      boolean escaped = written.charAt(at) == '\\';
      at += escaped ? 1 : 0;
      at += written.startsWith("\r\n", at) ? 1 : 0;
      char character = written.charAt(at);
      if (!escaped) {
        add(character, place);
      } else if (character != '\n') {
        int control = "nrt".indexOf(character);
        add(control < 0 ? character : "\n\r\t".charAt(control), place);
      }
    }
  }

  /** Adds a value that is known only when the script runs. */
  void addGap(JavaScriptLexer.Token first) {
    pieces.add(text.substring(pieceStart));
    add(JavaScript.GAP.charAt(0), first.span().start());
    end = first.span().end();
    pieceStart = text.length();
  }

  /** Notes that a method such as replace changes it, so that it may name other things. */
  void markAltered() {
    altered = true;
  }

  /** Empty if it is altered, or holds nothing but gaps. */
  Optional<JavaScript.Literal> toLiteral() {
    pieces.add(text.substring(pieceStart));
    if (altered || pieces.stream().allMatch(String::isBlank)) {
      return Optional.empty();
    }
    int[] starts = places.add(end).build().toArray();
    Source sql =
        Source.built(
            text.toString(),
            span -> {
              int start = starts[span.start()];
              return script.span(
                  start, span.end() > span.start() ? starts[span.end() - 1] + 1 : start);
            });
    return Optional.of(new JavaScript.Literal(List.copyOf(pieces), sql.whole(), statementIn(sql)));
  }

  private void add(char character, int place) {
    text.append(character);
    places.add(place);
  }

  /** A gap reads as a bind variable, or as part of a string or a path. In a name it hides it. */
  private static @Nullable Statement statementIn(Source sql) {
    try {
      Statement statement = Parser.statement(sql);
      boolean hidesName =
          Lexer.tokens(sql).stream()
              .anyMatch(token ->
                  token.kind() == Token.Kind.QUOTED_NAME && token.text().contains(JavaScript.GAP));
      boolean partlyRead =
          Trees.walk(statement).stream().anyMatch(each -> each instanceof Statement.Unreadable);
      return hidesName || partlyRead ? null : statement;
    } catch (SqlException _) {
      return null;
    }
  }
}
