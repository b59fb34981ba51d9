package dev.freshet.query;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.NameStamp;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.dml.Inserts;
import dev.freshet.query.dml.Merge;
import dev.freshet.query.dml.Mutation;
import dev.freshet.query.dml.Updates;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.load.Load;
import dev.freshet.query.load.Unload;
import dev.freshet.query.plan.LateFailures;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.Transaction;
import dev.freshet.value.Conventions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound statement or expression, and what must be so for it to be run again. */
public final class Prepared {
  private final NameStamp stamp;
  private final boolean reusable;
  private final boolean readsTables;
  private final Conventions conventions;
  private final List<Binding.Input> inputs;
  private final int cellCount;
  private final List<ChangeStream> streams;
  private final List<CatalogObject> dynamicTables;
  private final List<Result.Heading> columns;
  private final Mutation work;

  private Prepared(Binding binding, List<Result.Heading> columns, Mutation work) {
    this.stamp = NameStamp.of(binding.host().names());
    this.reusable = binding.isReusable();
    this.readsTables = !binding.objectsRead().isEmpty() || binding.usesFiles();
    this.conventions = binding.host().conventions();
    this.inputs = binding.inputs();
    this.cellCount = binding.cellCount();
    this.streams = binding.streams();
    this.dynamicTables =
        binding.objectsRead().stream()
            .filter(object -> object.kind() == ObjectKind.DYNAMIC_TABLE)
            .toList();
    this.columns = columns;
    this.work = work;
  }

  public static Prepared query(Query query, Host host) {
    var binding = new Binding(host);
    return reading(binding, QueryBinder.bind(query, QueryBinder.contextOf(binding)));
  }

  /** A query whose values must be read through {@link LateFailures#raising}. */
  public static Prepared failingLate(Query query, Host host) {
    var binding = new Binding(host);
    BoundRelation bound = QueryBinder.bind(query, QueryBinder.contextOf(binding));
    return reading(binding, new BoundRelation(LateFailures.of(bound.plan()), bound.scope()));
  }

  /** A read of all the rows of a table, a view or a stream. */
  public static Prepared read(CatalogObject relation, Host host) {
    var binding = new Binding(host);
    BoundRelation bound = Relations.read(relation, null, QueryBinder.contextOf(binding));
    List<Operand> values = bound.scope().visible().stream().map(Field::operand).toList();
    return reading(
        binding,
        new BoundRelation(Project.of(bound.plan(), bound.scope().width(), values), bound.scope()));
  }

  /** An expression as a query of one value. In Scripting, its variables need no colon. */
  public static Prepared expression(Expr expr, Host host) {
    var binding = new Binding(host);
    Operand value = ExpressionBinder.forScripting(QueryBinder.contextOf(binding)).bind(expr);
    Plan plan =
        execution ->
            RowOperations.of(new @Nullable Object[] {value.evaluate(Execution.NO_ROW, execution)});
    return reading(
        binding,
        new BoundRelation(
            plan, ColumnScope.of(List.of(), List.of(new Result.Heading("", value.type())))));
  }

  public static Prepared dml(Dml dml, Host host) {
    var binding = new Binding(host);
    return new Prepared(binding, List.of(), bind(dml, QueryBinder.contextOf(binding)));
  }

  static Mutation bind(Dml dml, QueryContext context) {
    return switch (dml) {
      case Dml.Insert insert -> Inserts.single(insert, context);
      case Dml.MultiInsert insert -> Inserts.multiple(insert, context);
      case Dml.Update update -> Updates.update(update, context);
      case Dml.Delete delete -> Updates.delete(delete, context);
      case Dml.Truncate truncate -> Updates.truncate(truncate, context);
      case Dml.Merge merge -> Merge.bind(merge, context);
      case Dml.Load load -> Load.bind(load, context);
      case Dml.Unload unload -> Unload.bind(unload, context);
    };
  }

  private static Prepared reading(Binding binding, BoundRelation bound) {
    List<Result.Heading> columns = bound.scope().headings();
    return new Prepared(
        binding,
        columns,
        new Mutation(
            List.of(),
            execution -> {
              List<@Nullable Object[]> rows = bound.plan().rows(execution);
              return new StatementOutcome(
                  new Result(columns, rows),
                  List.of(),
                  rows.size(),
                  Math.max(rows.size(), execution.rowsRead()),
                  execution.weight(),
                  () -> {});
            }));
  }

  /** The columns of a query. */
  public List<Result.Heading> columns() {
    return columns;
  }

  /** The streams that it names anywhere. DML consumes them all. */
  public List<ChangeStream> streams() {
    return streams;
  }

  public boolean readsTables() {
    return readsTables;
  }

  public List<CatalogObject> tablesToLock() {
    return work.locks();
  }

  /** Whether it still means the same, so that it need not be bound again. */
  public boolean isValidFor(Host host) {
    if (!reusable || !conventions.equals(host.conventions()) || !stamp.holdsFor(host.names())) {
      return false;
    }
    for (Binding.Input input : inputs) {
      TypedValue value = input.valueIn(host);
      if (value == null || !value.type().equals(input.type())) {
        return false;
      }
    }
    return true;
  }

  /** Works out the rows or the changes, as of now and in no time. */
  public StatementOutcome run(Host host, Transaction transaction) {
    for (ChangeStream stream : streams) {
      stream.requireReadable();
    }
    for (CatalogObject table : dynamicTables) {
      Relations.requireInitialized(table, host.storage(), transaction);
    }
    return work.action().apply(Binding.start(inputs, cellCount, host, transaction));
  }
}
