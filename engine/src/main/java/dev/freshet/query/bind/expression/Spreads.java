package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import java.util.ArrayList;
import java.util.List;

/** Binds {@code ** array}, which stands for the elements of a constant array. */
final class Spreads {
  private Spreads() {}

  static boolean isSpread(Expr expr) {
    return expr instanceof Expr.Call call && call.function().toString().equals("**");
  }

  static List<Operand> bind(Expr spread, ExpressionBinder binder) {
    Expr source = ((Expr.Call) spread).arguments().getFirst().value();
    Binding binding = binder.context().binding();
    Operand array = binder.bind(source);
    if (binding.isTolerant() && !array.isConstant()) {
      return List.of(Operand.unknown(array.term()));
    } else if (Trees.expressions(source).stream().anyMatch(part -> part instanceof Expr.Column)) {
      throw SqlException.unsupported(
          "the spread operator over a column, a parameter or a variable without its colon");
    }
    Object value =
        array.isConstant() ? array.constantValue() : binder.context().constant(source).value();
    if (!(value instanceof VariantArray elements)) {
      throw ErrorCode.ARGUMENT_TYPES.at(spread.span(), "The spread operator needs an array.");
    }
    List<Operand> operands = new ArrayList<>();
    for (Object element : elements.toList()) {
      operands.add(Operand.constant(Types.of(element), element));
    }
    return operands;
  }
}
