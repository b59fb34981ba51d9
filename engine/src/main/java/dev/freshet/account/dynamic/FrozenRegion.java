package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.storage.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a dynamic table that FROZEN WHERE keeps its refreshes away from. */
record FrozenRegion(Binding binding, Operand test) {
  static FrozenRegion bind(Expr condition, TableDefinition table, Session owner) {
    var binding = new Binding(owner);
    List<Field> fields =
        table.columns().stream()
            .map(column -> Field.plain(List.of(), column.name(), column.type(), column.slot()))
            .toList();
    Operand test =
        new ExpressionBinder(QueryBinder.contextOf(binding), new ColumnScope(fields, table.slots()))
            .condition(condition);
    if (!binding.recorder().reads().isEmpty() || test.term().calls(Term.Kind.CHANCE)) {
      throw ErrorCode.COMPILATION.at(
          condition.span(),
          "FROZEN WHERE cannot hold a subquery, a user's function or a random value.");
    }
    return new FrozenRegion(binding, test);
  }

  /** The changes, without those that would take a row out of the region or put one into it. */
  List<Change> sparing(List<Change> changes, Session owner) {
    Execution execution =
        Binding.start(binding.inputs(), binding.cellCount(), owner, owner.storage().begin(0));
    List<Change> left = new ArrayList<>();
    for (Change change : changes) {
      boolean removes =
          change.before() != null && !RowOperations.holds(test, change.before(), execution);
      @Nullable Object[] after = change.after();
      boolean adds = after != null && !RowOperations.holds(test, after, execution);
      if (removes) {
        left.add(new Change(change.row(), change.before(), adds ? after : null));
      } else if (adds) {
        left.add(Change.insert(requireNonNull(after)));
      }
    }
    return left;
  }
}
