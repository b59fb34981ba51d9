package dev.freshet.sql;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.JavaScriptLexer;
import dev.freshet.sql.token.JavaScriptLexer.Kind;
import dev.freshet.sql.token.JavaScriptLexer.Token;
import dev.freshet.sql.tree.JavaScript;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the SQL that JavaScript spells out, without running it. A string is SQL if it is given as
 * {@code sqlText}: directly, through a variable, or through a function's first argument.
 */
final class JavaScriptReader {
  private static final String SQL_TEXT = "sqlText";

  private final Span code;
  private final List<Token> tokens;
  private final Set<String> sqlVariables = new HashSet<>(Set.of(SQL_TEXT));
  private final Set<String> sqlFunctions = new HashSet<>();
  private int at;

  private JavaScriptReader(Span code) {
    this.code = code;
    this.tokens =
        JavaScriptLexer.tokens(code).stream()
            .filter(token -> token.kind() != Kind.COMMENT)
            .toList();
  }

  static JavaScript read(Span code) {
    var reader = new JavaScriptReader(code);
    reader.findNamesThatCarrySql();
    return new JavaScript(code, reader.literals());
  }

  private void findNamesThatCarrySql() {
    int known;
    do {
      known = sqlVariables.size() + sqlFunctions.size();
      for (int i = 0; i < tokens.size(); i++) {
        if (isAmong(i, sqlVariables)) {
          functionOfParameter(i).ifPresent(sqlFunctions::add);
        } else if (isKind(i, Kind.NAME) && isPassedAsSql(i)) {
          sqlVariables.add(textAt(i));
        }
      }
    } while (sqlVariables.size() + sqlFunctions.size() > known);
  }

  /** The function whose first parameter is declared here, in any of the usual spellings. */
  private Optional<String> functionOfParameter(int parameter) {
    boolean bracketed = is(parameter - 1, "(");
    int before = parameter - (bracketed ? 2 : 1);
    if (bracketed && is(before - 1, "function")) {
      return Optional.of(textAt(before));
    }
    boolean isArrow = is(bracketed ? afterBrackets(parameter - 1) : parameter + 1, "=>");
    int equals = isArrow ? before : is(before, "function") ? before - 1 : -1;
    return is(equals, "=") && isKind(equals - 1, Kind.NAME)
        ? Optional.of(textAt(equals - 1))
        : Optional.empty();
  }

  private boolean isPassedAsSql(int value) {
    boolean isSqlText =
        is(value - 2, SQL_TEXT) || is(value - 2, "'sqlText'") || is(value - 2, "\"sqlText\"");
    return (is(value - 1, ":") && isSqlText)
        || (is(value - 1, "(") && isAmong(value - 2, sqlFunctions));
  }

  private List<JavaScript.Literal> literals() {
    List<JavaScript.Literal> found = new ArrayList<>();
    while (at < tokens.size()) {
      boolean assigned = is(at - 1, "=") && isAmong(at - 2, sqlVariables);
      if (startsString(at) && (assigned || isPassedAsSql(at))) {
        var text = new JavaScriptText(code.source());
        String variable = assigned ? textAt(at - 2) : null;
        do {
          readSum(text);
        } while (variable != null && skipToAppended(variable));
        text.toLiteral().ifPresent(found::add);
      } else {
        at++;
      }
    }
    return List.copyOf(found);
  }

  /** Moves past a {@code name +=} or {@code name = name +}, if one is the next statement. */
  private boolean skipToAppended(String name) {
    int next = is(at, ";") ? at + 1 : at;
    boolean spelledOut = is(next + 1, "=") && is(next + 2, name) && is(next + 3, "+");
    if (!is(next, name) || !(spelledOut || is(next + 1, "+="))) {
      return false;
    }
    at = next + (spelledOut ? 4 : 2);
    return true;
  }

  private void readSum(JavaScriptText text) {
    readTerm(text);
    while (is(at, "+")) {
      at++;
      readTerm(text);
    }
  }

  private void readTerm(JavaScriptText text) {
    if (at >= tokens.size()) {
      return;
    }
    boolean isString = startsString(at);
    if (isString) {
      while (at < tokens.size() && tokens.get(at).opensValue()) {
        text.addString(tokens.get(at));
        text.addGap(tokens.get(Math.min(at + 1, tokens.size() - 1)));
        at = afterBrackets(at) - 1;
        at += at == tokens.size() - 1 && tokens.get(at).opensValue() ? 1 : 0;
      }
      if (at < tokens.size()) {
        text.addString(tokens.get(at++));
      }
    } else {
      text.addGap(tokens.get(at));
      at = afterBrackets(at);
    }
    if (isString && is(at, ".") && !is(at + 1, "trim")) {
      text.markAltered();
    }
    while (is(at, ".") || is(at, "(") || is(at, "[")) {
      at = is(at, ".") ? at + 2 : afterBrackets(at);
    }
  }

  /**
   * The place after a token, or after what closes it if it opens brackets or a template's value.
   */
  private int afterBrackets(int first) {
    int open = 0;
    int next = first;
    do {
      boolean closes =
          is(next, ")") || is(next, "]") || (isKind(next, Kind.TEMPLATE) && !startsString(next));
      open -= closes && next > first ? 1 : 0;
      if (open == 0 && next > first) {
        return next + 1;
      }
      open += is(next, "(") || is(next, "[") || tokens.get(next).opensValue() ? 1 : 0;
      next++;
    } while (open > 0 && next < tokens.size());
    return next;
  }

  private boolean startsString(int index) {
    return isKind(index, Kind.STRING)
        || (isKind(index, Kind.TEMPLATE)
            && code.source().text().charAt(tokens.get(index).span().start()) == '`');
  }

  private boolean isAmong(int index, Set<String> names) {
    return isKind(index, Kind.NAME) && names.contains(textAt(index));
  }

  private boolean isKind(int index, Kind kind) {
    return index >= 0 && index < tokens.size() && tokens.get(index).kind() == kind;
  }

  private boolean is(int index, String text) {
    return index >= 0 && index < tokens.size() && tokens.get(index).is(text);
  }

  private String textAt(int index) {
    return tokens.get(index).span().text();
  }
}
