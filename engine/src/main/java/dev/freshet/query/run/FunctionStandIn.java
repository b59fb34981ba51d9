package dev.freshet.query.run;

import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that is bound in place of a function.
 *
 * @param arguments names for the arguments of a built-in function, in order
 * @param body absent if it gives NULL, or no rows
 */
public record FunctionStandIn(List<String> arguments, @Nullable Query body) {
  /** Whether a function's body is no more than a NULL. */
  public static boolean isNull(Statement body) {
    return Trees.relations(body).isEmpty()
        && Trees.expressions(body).stream()
            .allMatch(expr ->
                expr instanceof Expr.Cast
                    || (expr instanceof Expr.Literal literal
                        && literal.kind() == Expr.LiteralKind.NULL));
  }
}
