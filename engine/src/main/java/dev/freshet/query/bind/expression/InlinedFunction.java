package dev.freshet.query.bind.expression;

import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's query, bound as a subquery whose outer row holds the arguments. */
record InlinedFunction(List<Operand> arguments, Correlation parameters, BoundRelation body) {
  static InlinedFunction bind(
      Query body, List<String> names, List<Operand> arguments, QueryContext inside) {
    List<Result.Heading> parameters = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      parameters.add(new Result.Heading(names.get(i), arguments.get(i).type()));
    }
    ColumnScope scope =
        ColumnScope.of(List.of(), parameters)
            .withTerms(arguments.stream().map(Operand::term).toList());
    var correlation = new Correlation(new ExpressionBinder(inside, scope));
    return new InlinedFunction(arguments, correlation, inside.within(correlation).bind(body));
  }

  List<@Nullable Object[]> rows(@Nullable Object[] row, Execution execution) {
    execution.set(parameters.cell(), RowOperations.evaluate(arguments, row, execution));
    return body.plan().rows(execution);
  }

  Operand asValue(String function) {
    Field value = body.scope().visible().getFirst();
    return new Operand(
            value.type(),
            (row, environment) -> Subqueries.only(rows(row, Execution.of(environment))))
        .withTerm(new Term.Named(function, value.term()));
  }
}
