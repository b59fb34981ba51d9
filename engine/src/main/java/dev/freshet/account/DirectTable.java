package dev.freshet.account;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.NameStamp;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.dml.ErrorTable;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.dml.Target;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.Keys;
import dev.freshet.storage.Row;
import dev.freshet.storage.TableView;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a table without SQL text, as a feed does. Constraints, defaults, locks and streams
 * behave as they do for DML. It is bound to the table as it is, so open it again once it is no
 * longer {@link #isCurrent}.
 */
public final class DirectTable {
  private final Session session;
  private final Binding binding;
  private final Target target;
  private final NameStamp stamp;

  public DirectTable(Session session, List<String> name) {
    this.session = session;
    this.binding = new Binding(session);
    this.target =
        new Target(session.names().get(ObjectKind.TABLE, name), QueryBinder.contextOf(binding));
    this.stamp = NameStamp.of(session.names());
  }

  public boolean isCurrent() {
    return stamp.holdsFor(session.names());
  }

  public CatalogObject table() {
    return target.table();
  }

  public List<Column> columns() {
    return target.shape().columns();
  }

  /**
   * Binds an expression to the rows that are given to {@link Batch#insert} and {@link
   * Batch#update}. Those are in the table's columns, which the expression may name.
   */
  public Operand bind(Expr expr) {
    return bind(expr, List.of());
  }

  /** The same, for rows that have some more values after the columns. */
  public Operand bind(Expr expr, List<Result.Heading> more) {
    ColumnScope scope =
        Relations.scopeOf(target.table()).followedBy(ColumnScope.of(List.of(), more));
    return new ExpressionBinder(QueryBinder.contextOf(binding), scope).bind(expr);
  }

  /** A recipe for new rows, in which the other columns get their defaults. */
  public RowMaker inserting(List<Column> columns, List<Operand> values) {
    return target.inserting(columns, values);
  }

  /** A recipe for new versions of rows, in which the other columns stay as they are. */
  public RowMaker updating(List<Column> columns, List<Operand> values) {
    return target.updating(columns, values, 0);
  }

  /**
   * Makes changes in one transaction and in no time, once it has the table's lock if it {@code
   * locks}.
   */
  public void write(boolean locks, Consumer<Batch> changes) {
    session
        .clock()
        .drive(() -> {
          Transaction transaction = session.storage().begin(0);
          try {
            if (locks) {
              session.lock(transaction, target.table());
            }
            changes.accept(
                new Batch(
                    Binding.start(binding.inputs(), binding.cellCount(), session, transaction)));
            transaction.commit();
          } finally {
            transaction.rollback();
          }
          return true;
        });
  }

  /** The changes of one transaction. */
  public final class Batch {
    private final Execution execution;
    private final TableView view;
    private int committedLeft = target.data().rowCount();

    private Batch(Execution execution) {
      this.execution = execution;
      this.view = execution.transaction().view(target.data());
    }

    /**
     * Inserts the row that a recipe makes from an input, which may hold a key that was counted out.
     */
    public void insert(RowMaker recipe, @Nullable Object[] input) {
      insert(make(recipe, input));
    }

    /** The stored values that {@link #insert} would write, which are not written. */
    public @Nullable Object[] make(RowMaker recipe, @Nullable Object[] input) {
      return recipe.make(input, execution);
    }

    /** Notes a row that {@link #make} failed on in the table's error table, if it has one. */
    public void logRefusal(SqlException refusal, RowMaker recipe, @Nullable Object[] input) {
      ErrorTable errors = target.errors();
      if (errors != null) {
        execution
            .transaction()
            .apply(errors.adding(List.of(ErrorTable.entry(refusal, recipe, input, execution))));
      }
    }

    /** Inserts what {@link #make} gave. */
    public void insert(@Nullable Object[] stored) {
      apply(Write.Kind.INSERT, Change.insert(stored));
    }

    /** A row that was there before this batch and still is, or null if there is none. */
    public @Nullable Row pick(RandomGenerator random) {
      while (committedLeft > 0) {
        Row row = target.data().randomRow(random);
        if (view.valuesOf(row) != null) {
          return row;
        }
      }
      return null;
    }

    /** Such a row that had these values in some columns before this batch, or null. */
    public @Nullable Row find(List<Column> columns, @Nullable Object[] values) {
      return Optional.ofNullable(Keys.forMatching(values))
          .flatMap(key ->
              target.data().deletionOf(columns.stream().mapToInt(Column::slot).toArray(), key))
          .map(Change::row)
          .filter(row -> view.valuesOf(row) != null)
          .orElse(null);
    }

    public void update(Row row, RowMaker recipe) {
      @Nullable Object[] stored = requireNonNull(view.valuesOf(row));
      apply(
          Write.Kind.UPDATE,
          new Change(row, stored, recipe.make(target.shape().read(stored, 0), execution)));
    }

    public void delete(Row row) {
      apply(Write.Kind.DELETE, new Change(row, view.valuesOf(row), null));
      committedLeft--;
    }

    private void apply(Write.Kind kind, Change change) {
      execution.transaction().apply(new Write(target.data(), kind, List.of(change)));
    }
  }
}
