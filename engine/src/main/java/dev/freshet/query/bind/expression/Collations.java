package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.text.Collation;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds COLLATE where it stands on a side of an equality, which is the one place where it is
 * simulated.
 */
final class Collations {
  private Collations() {}

  static boolean decide(Expr.Binary test) {
    return (test.operator() == Expr.Operator.EQUAL || test.operator() == Expr.Operator.NOT_EQUAL)
        && !specifications(test).isEmpty();
  }

  /** One side of an equality, in a form that can be compared byte for byte. */
  static Operand side(Expr side, Expr.Binary test, ExpressionBinder binder) {
    List<String> specifications = specifications(test);
    if (specifications.isEmpty()) {
      return binder.bind(side);
    } else if (specifications.size() > 1) {
      throw ErrorCode.COMPILATION.error(
          "Incompatible collations: '" + String.join("' and '", specifications) + "'");
    }
    Operand text =
        binder.bind(specificationOf(side) == null ? side : Trees.children(side).getFirst());
    binder.context().binding().recorder().computes(side, text.term());
    return Collation.key(text, specifications.getFirst()).withTerm(text.term());
  }

  private static List<String> specifications(Expr.Binary test) {
    return Stream.of(test.left(), test.right())
        .flatMap(side -> Stream.ofNullable(specificationOf(side)))
        .distinct()
        .toList();
  }

  private static @Nullable String specificationOf(Expr side) {
    return side instanceof Expr.Call call
            && call.function().last().equals("COLLATE")
            && call.arguments().size() == 2
            && call.arguments().getLast().value() instanceof Expr.Literal literal
        ? literal.text().toLowerCase(Locale.ROOT)
        : null;
  }
}
