package dev.freshet.query.bind.expression;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Lambda;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the body of a lambda, which sees its parameters and then all that the call sees. */
record LambdaBinder(Expr.Lambda tree, ExpressionBinder binder) implements Lambda {
  @Override
  public List<@Nullable SqlType> declaredTypes() {
    List<@Nullable SqlType> types = new ArrayList<>();
    for (Expr.LambdaParameter parameter : tree.parameters()) {
      types.add(
          parameter.type() == null
              ? null
              : Overloads.typeOf(parameter.type(), binder.context().host()));
    }
    return types;
  }

  @Override
  public Operand body(List<SqlType> types) {
    List<Result.Heading> parameters = new ArrayList<>();
    for (Expr.LambdaParameter parameter : tree.parameters()) {
      parameters.add(new Result.Heading(parameter.name().text(), types.get(parameters.size())));
    }
    var correlation = new Correlation(binder);
    ExpressionBinder inner = binder.nested(correlation, ColumnScope.of(List.of(), parameters));
    Operand body = inner.bind(tree.body());
    binder.context().binding().recorder().computes(tree, body.term());
    binder.usage().addAllButSlots(inner.usage());
    int rowSlot = types.size();
    return new Operand(
        body.type(),
        (frame, environment) -> {
          Execution.of(environment).set(correlation.cell(), (Object[]) frame[rowSlot]);
          return body.evaluate(frame, environment);
        });
  }
}
