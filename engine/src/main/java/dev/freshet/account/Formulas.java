package dev.freshet.account;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameStamp;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.storage.Transaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL expressions that make rows which belong to no table. Each can name those before it. */
public final class Formulas {
  private final Session session;
  private final Binding binding;
  private final NameStamp stamp;
  private final List<Field> fields = new ArrayList<>();
  private final List<Operand> values = new ArrayList<>();

  public Formulas(Session session) {
    this.session = session;
    this.binding = new Binding(session);
    this.stamp = NameStamp.of(session.names());
  }

  public boolean isCurrent() {
    return stamp.holdsFor(session.names());
  }

  public void add(String name, Expr expr) {
    add(
        name,
        new ExpressionBinder(
                QueryBinder.contextOf(binding), new ColumnScope(List.copyOf(fields), fields.size()))
            .bind(expr));
  }

  public void add(String name, Operand value) {
    fields.add(Field.plain(List.of(), name, value.type(), fields.size()));
    values.add(value);
  }

  /** Rows that all see one moment, with their values in the order in which those were added. */
  public List<@Nullable Object[]> rows(long count) {
    Transaction transaction = session.storage().begin(0);
    try {
      Execution execution =
          Binding.start(binding.inputs(), binding.cellCount(), session, transaction);
      List<@Nullable Object[]> rows = new ArrayList<>();
      while (rows.size() < count) {
        execution.checkSize(rows.size());
        @Nullable Object[] row = new Object[values.size()];
        for (int i = 0; i < row.length; i++) {
          row[i] = values.get(i).evaluate(row, execution);
        }
        rows.add(row);
      }
      return rows;
    } finally {
      transaction.rollback();
    }
  }
}
