package dev.freshet.account.standin;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;

/**
 * SQL that runs in place of a procedure or a task's body.
 *
 * @param millis how long it lasts at least
 */
public record StandIn(List<Statement> statements, long millis) {
  /** Whether statements neither read nor change anything. */
  public static boolean runsNoSql(List<Statement> statements) {
    return statements.stream()
        .flatMap(statement -> Trees.walk(statement).stream())
        .allMatch(each ->
            each instanceof Script
                && !(each instanceof Script.Evaluate)
                && Trees.queries(each).isEmpty());
  }

  /** Its statements as one block. With none, that stands at a place of the caller's. */
  public Script.Block asBlock(Span otherwise) {
    return new Script.Block(
        List.of(),
        statements,
        List.of(),
        statements.isEmpty() ? otherwise : statements.getFirst().span());
  }
}
