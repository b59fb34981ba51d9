package dev.freshet.sql;

import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.clause.StatementOpeners;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.token.Token.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Finds where a statement that cannot be read ends, so that it costs only itself. */
final class ErrorRecovery {
  private static final Set<String> BEFORE_SCRIPT_STATEMENT =
      Keywords.words("; BEGIN THEN ELSE DO LOOP REPEAT");
  private static final Set<String> ENDED_BY_NAME = Keywords.words("IF FOR WHILE LOOP REPEAT (");

  private enum Open {
    DECLARATIONS,
    BLOCK,
    CASE_STATEMENT,
    CASE_EXPRESSION
  }

  private final TokenCursor in;
  private final int first;
  private final int fault;
  private final Deque<Open> open = new ArrayDeque<>();

  private ErrorRecovery(TokenCursor in, int first) {
    this.in = in;
    this.first = first;
    this.fault = in.position();
  }

  /** Moves from the fault to the end of the statement that began at {@code first}. */
  static void skipStatement(TokenCursor in, int first) {
    in.moveTo(new ErrorRecovery(in, first).end());
  }

  private int end() {
    boolean prose = fault == first && !looksLikeStatement();
    int firstSureOpener = -1;
    for (int i = first; ; i++) {
      dropStrayApostrophe(i);
      Token token = in.token(i);
      if (token.kind() == Kind.END) {
        return firstSureOpener < 0 ? i : withoutSemicolon(firstSureOpener);
      }
      if (token.is(";")) {
        while (open.peek() == Open.CASE_EXPRESSION) {
          open.pop();
        }
        if (!inBlock()) {
          return i;
        }
      }
      if (i > first
          && (prose ? StatementOpeners.mayOpen(in, i) : StatementOpeners.surelyOpens(in, i))) {
        if (!inBlock() && i >= fault - 1) {
          return i;
        } else if (inBlock() && firstSureOpener < 0 && token.span().column() == 1) {
          firstSureOpener = i;
        }
      }
      if (!prose) {
        track(i);
      }
    }
  }

  private int withoutSemicolon(int end) {
    return in.token(end - 1).is(";") ? end - 1 : end;
  }

  /** A misspelt statement must be skipped whole, or its second line might run by itself. */
  private boolean looksLikeStatement() {
    Token token = in.token(first);
    return token.kind() == Kind.WORD
        && (token.isAny(Keywords.OPENERS)
            || (token.text().length() > 3
                && Suggestions.didYouMean(token.text(), Keywords.OPENERS) != null));
  }

  /** The apostrophe in a word of prose opens no string. */
  private void dropStrayApostrophe(int index) {
    Token token = in.token(index);
    if (index > first
        && token.kind() == Kind.STRING
        && in.token(index - 1).kind() == Kind.WORD
        && in.token(index - 1).span().end() == token.span().start()
        && token.text().lines().count() > 1) {
      in.reread(index, token.span().start() + 1);
    }
  }

  private boolean inBlock() {
    return open.contains(Open.BLOCK) || open.contains(Open.DECLARATIONS);
  }

  private void track(int index) {
    Token token = in.token(index);
    Token before = in.token(Math.max(first, index - 1));
    if (before.is(".") || before.is(":")) {
      return;
    }
    if (token.is("DECLARE")) {
      open.push(Open.DECLARATIONS);
    } else if (ScriptParser.opensBlock(in, index)) {
      if (open.peek() == Open.DECLARATIONS) {
        open.pop();
      }
      open.push(Open.BLOCK);
    } else if (token.is("CASE") && !before.is("END")) {
      boolean statement = before.isAny(BEFORE_SCRIPT_STATEMENT);
      open.push(statement ? Open.CASE_STATEMENT : Open.CASE_EXPRESSION);
    } else if (token.is("END") && !in.token(index + 1).isAny(ENDED_BY_NAME)) {
      open.poll();
    }
  }
}
