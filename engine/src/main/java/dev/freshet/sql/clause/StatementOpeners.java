package dev.freshet.sql.clause;

import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells where a statement starts, when no semicolon says so. */
public final class StatementOpeners {
  private static final Set<String> BEFORE_INNER_STATEMENT =
      Keywords.words("AS THEN ( ->> ACTION GRANT REVOKE");
  private static final Set<String> ONLY_OPEN = Keywords.words("CREATE GRANT REVOKE UNDROP");
  private static final Set<String> OPEN_WITH_KIND = Keywords.words("ALTER DROP USE DESC DESCRIBE");

  /** The first word of each kind of object. */
  public static final List<String> KIND_WORDS =
      Stream.of(ObjectKind.values()).map(kind -> kind.keyword().split(" ", -1)[0]).toList();

  private StatementOpeners() {}

  /** Whether the token starts a line and could start a statement. */
  public static boolean mayOpen(TokenCursor in, int index) {
    return in.token(index).isAny(Keywords.OPENERS) && in.token(index).startsLine();
  }

  /** Whether the token starts a line, and a statement that is no part of the one before. */
  public static boolean surelyOpens(TokenCursor in, int index) {
    Token token = in.token(index);
    if (!mayOpen(in, index) || (index > 0 && in.token(index - 1).isAny(BEFORE_INNER_STATEMENT))) {
      return false;
    }
    if (index > 0 && in.token(index - 1).is(",") && token.span().column() > 1) {
      // One of a list of privileges, such as CREATE TASK.
      return false;
    }
    Token second = in.token(index + 1);
    return (token.isAny(ONLY_OPEN) && !second.is("OPTION") && !second.is("CURRENT"))
        || (token.isAny(OPEN_WITH_KIND) && startsKind(second) && !second.is("ROW"));
  }

  static boolean startsKind(Token token) {
    return token.kind() == Token.Kind.WORD && KIND_WORDS.contains(token.text());
  }
}
