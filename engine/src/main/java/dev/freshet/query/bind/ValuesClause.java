package dev.freshet.query.bind;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.regex.Pattern;

/** Snowflake folds a VALUES clause to constants, and refuses what it cannot fold. */
public final class ValuesClause {
  private static final Pattern NOT_FOLDED =
      Pattern.compile(
          "ROUND|CEIL|TRUNC(ATE)?|SIGN|SQRT|POW(ER)?|EXP|LN|LOG|A?(SIN|COS|TAN)H?|ATAN2|COT|HASH"
              + "|BIT(AND|XOR|NOT|SHIFTLEFT)|SQUARE|CBRT|FACTORIAL|HAVERSINE|WIDTH_BUCKET|RANDOM|UUID_STRING"
              + "|(TRY_)?PARSE_JSON|(OBJECT|ARRAY)_CONSTRUCT.*|TO_(VARIANT|OBJECT|ARRAY)");

  private ValuesClause() {}

  public static void requireFolded(Query.Values values, Binding binding) {
    for (List<Expr> row : values.rows()) {
      for (Expr item : row) {
        if (!isFolded(item)) {
          binding.tolerate(
              ErrorCode.INVALID_VALUES_ITEM
                  .at(
                      item.span(),
                      "Invalid expression [" + item.span().text() + "] in VALUES clause")
                  .withHint("Write SELECT in place of VALUES."));
        }
      }
    }
  }

  private static boolean isFolded(Expr expr) {
    boolean refused =
        switch (expr) {
          case Expr.Binary binary -> binary.operator() == Expr.Operator.DIVIDE;
          case Expr.Call call ->
              NOT_FOLDED.matcher(call.function().toString()).matches() && !truncatesTime(call);
          default -> false;
        };
    return !refused && Trees.children(expr).stream().allMatch(ValuesClause::isFolded);
  }

  /** TRUNC with a date part is another function than that of numbers. */
  private static boolean truncatesTime(Expr.Call call) {
    return call.function().last().startsWith("TRUNC")
        && call.arguments().size() == 2
        && !(call.arguments().getLast().value() instanceof Expr.Literal digits
            && digits.kind() == Expr.LiteralKind.NUMBER);
  }
}
