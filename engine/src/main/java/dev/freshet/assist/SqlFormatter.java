package dev.freshet.assist;

import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Lays statements out afresh. Only white space changes, and the case of keywords. Comments,
 * strings, and statements that cannot be read stay as they are.
 */
public final class SqlFormatter {
  private static final Set<String> BEFORE_NAME =
      Set.of("FROM", "JOIN", "INTO", "USING", "TABLE", "STREAM", "TASK", "SELECT", ",");

  private SqlFormatter() {}

  /** The edits that format each statement that a range touches. */
  public static List<TextEdit> format(Span range) {
    return Parser.script(range.source()).stream()
        .filter(statement ->
            statement.span().start() <= range.end() && range.start() <= statement.span().end())
        .filter(statement ->
            Trees.walk(statement).stream()
                .noneMatch(part ->
                    part instanceof Statement.Unreadable || part instanceof Statement.Unsupported))
        .map(statement -> TextEdit.replace(statement.span(), format(statement)))
        .filter(edit ->
            !edit.replacement().equals(range.source().text().substring(edit.start(), edit.end())))
        .toList();
  }

  private static String format(Statement statement) {
    List<Token> tokens = Lexer.tokens(statement.span());
    var breaks =
        new LineBreaks(statement, tokens.stream().filter(token -> !isComment(token)).toList());
    var text = new StringBuilder(tokens.getFirst().span().text().toUpperCase(Locale.ROOT));
    int level = 0;
    for (int i = 1; i < tokens.size(); i++) {
      Token before = tokens.get(i - 1);
      Token token = tokens.get(i);
      String gap =
          statement.span().source().text().substring(before.span().end(), token.span().start());
      Integer wanted =
          breaks.levelOf(
              tokens.stream().skip(i).filter(next -> !isComment(next)).findFirst().orElse(token));
      boolean startsLine =
          isComment(token)
              ? gap.contains("\n")
              : wanted != null || (isComment(before) && gap.contains("\n"));
      if (startsLine) {
        level = wanted != null ? wanted : level;
        text.append(gap.lines().count() > 2 || gap.endsWith("\n\n") ? "\n\n" : "\n")
            .repeat("  ", wanted != null ? level : level + 1);
      } else if (isSpaced(before, gap, token)) {
        text.append(' ');
      }
      text.append(isKeyword(token, before) ? token.text() : token.span().text());
    }
    return text.toString();
  }

  /** The keys of a path are case-sensitive, and a table may have a keyword's name. */
  private static boolean isKeyword(Token token, Token before) {
    return token.kind() == Token.Kind.WORD
        && !before.is(".")
        && !before.is(":")
        && (Keywords.isReserved(token.text())
            || (Keywords.all().contains(token.text()) && !before.isAny(BEFORE_NAME)));
  }

  private static boolean isSpaced(Token before, String gap, Token token) {
    if (isComment(token) || before.is(",")) {
      return true;
    }
    return !gap.isEmpty() && !before.is("(") && !token.is(")") && !token.is(",") && !token.is(";");
  }

  private static boolean isComment(Token token) {
    return token.kind() == Token.Kind.COMMENT;
  }
}
