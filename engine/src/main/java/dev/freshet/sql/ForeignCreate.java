package dev.freshet.sql;

import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Statement;
import java.util.Optional;
import java.util.Set;

/**
 * The opening of a CREATE that has no syntax tree, such as that of a secret or a share.
 *
 * @param keywords the kind of object, with its modifiers
 */
public record ForeignCreate(Create.Mode mode, Span keywords, Name name) {
  private static final Set<String> MODIFIERS =
      Keywords.words("TRANSIENT SECURE INTERACTIVE READ ONLY");

  /** Empty if the statement is no CREATE of a lasting object, or has no name in the usual place. */
  public static Optional<ForeignCreate> of(Statement.Unsupported statement) {
    var in = new TokenCursor(statement.span(), 0);
    if (!in.accept("CREATE")) {
      return Optional.empty();
    }
    Create.Mode mode =
        in.accept("OR", "REPLACE")
            ? Create.Mode.OR_REPLACE
            : in.accept("OR", "ALTER") ? Create.Mode.OR_ALTER : Create.Mode.PLAIN;
    int first = in.position();
    while (in.peek().isAny(MODIFIERS)) {
      in.next();
    }
    if (KindParser.accept(in) == null && KindParser.acceptForeign(in).isEmpty()) {
      return Optional.empty();
    }
    Span keywords = in.since(first);
    mode = in.accept("IF", "NOT", "EXISTS") ? Create.Mode.IF_NOT_EXISTS : mode;
    try {
      return Optional.of(new ForeignCreate(mode, keywords, NameParser.name(in)))
          .filter(_ -> !in.at("."));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }
}
