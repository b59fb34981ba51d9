package dev.freshet.query.dml;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.ValuesClause;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.LateFailures;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.Change;
import dev.freshet.storage.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, into one table or several. */
public final class Inserts {
  private static final String INSERTED = "number of rows inserted";
  private static final List<Result.Heading> COUNTS = Mutation.headingsOf(List.of(INSERTED));

  private Inserts() {}

  public static Mutation single(Dml.Insert insert, QueryContext context) {
    Target target = target(insert.table(), insert.overwrite(), context);
    List<Column> columns = target.columns(insert.columns());
    Plan stored =
        insert.source() instanceof Query.Values values
            ? ofValues(values, target, columns, context)
            : ofQuery(input(insert.source(), context), target, columns);
    return new Mutation(
        insert.overwrite() ? List.of(target.table()) : List.of(),
        execution -> {
          List<Change> changes =
              insert.overwrite() ? target.deleteAll(execution) : new ArrayList<>();
          List<@Nullable Object[]> rows = stored.rows(execution);
          for (@Nullable Object[] row : rows) {
            changes.add(Change.insert(row));
          }
          return Mutation.outcome(
              target.writes(Write.Kind.INSERT, changes, execution),
              COUNTS,
              List.of((long) rows.size()),
              rows.size(),
              execution);
        });
  }

  private record ExportDestination(Target target, RowMaker maker) {}

  private record Route(@Nullable Operand condition, List<ExportDestination> destinations) {}

  public static Mutation multiple(Dml.MultiInsert insert, QueryContext context) {
    BoundRelation source = input(insert.source(), context);
    var binder = new ExpressionBinder(context, source.scope());
    Map<CatalogObject, Target> targets = new LinkedHashMap<>();
    BiFunction<Dml.Into, RowSource, ExportDestination> bind =
        (into, rows) -> {
          Target named = target(into.table(), insert.overwrite(), context);
          Target target = targets.computeIfAbsent(named.table(), _ -> named).takingRows(rows);
          List<Column> columns = target.columns(into.columns());
          return new ExportDestination(
              target,
              into.values().isEmpty()
                  ? target.inserting(columns, source.scope())
                  : target.inserting(columns, into.values(), binder));
        };
    List<Route> routes = new ArrayList<>();
    for (Dml.Branch branch : insert.branches()) {
      Operand test = branch.condition() == null ? null : binder.filter(branch.condition());
      RowSource rows = source.rows().where(test == null ? List.of() : List.of(test.term()));
      routes.add(
          new Route(test, branch.targets().stream().map(into -> bind.apply(into, rows)).toList()));
    }
    var leftOver = new RowSource.Pick(source.rows());
    List<ExportDestination> otherwise =
        insert.otherwise().stream().map(into -> bind.apply(into, leftOver)).toList();
    return new Mutation(
        insert.overwrite() ? List.copyOf(targets.keySet()) : List.of(),
        execution -> {
          Map<Target, List<Change>> inserted = new LinkedHashMap<>();
          targets.values().forEach(target -> inserted.put(target, new ArrayList<>()));
          for (@Nullable Object[] row : source.plan().rows(execution)) {
            for (ExportDestination destination :
                destinations(row, routes, otherwise, insert.first(), execution)) {
              @Nullable Object[] stored =
                  destination.target().make(destination.maker(), row, execution);
              if (stored != null) {
                requireNonNull(inserted.get(destination.target())).add(Change.insert(stored));
              }
            }
          }
          return outcome(inserted, insert.overwrite(), execution);
        });
  }

  private static List<ExportDestination> destinations(
      @Nullable Object[] row,
      List<Route> routes,
      List<ExportDestination> otherwise,
      boolean firstOnly,
      Execution execution) {
    List<ExportDestination> chosen = new ArrayList<>();
    for (Route route : routes) {
      if ((!firstOnly || chosen.isEmpty())
          && (route.condition() == null
              || RowOperations.holds(route.condition(), row, execution))) {
        chosen.addAll(route.destinations());
      }
    }
    return chosen.isEmpty() ? otherwise : chosen;
  }

  private static StatementOutcome outcome(
      Map<Target, List<Change>> inserted, boolean overwrite, Execution execution) {
    List<Write> writes = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    inserted.forEach((target, rows) -> {
      List<Change> changes = overwrite ? target.deleteAll(execution) : new ArrayList<>();
      changes.addAll(rows);
      writes.addAll(target.writes(Write.Kind.INSERT, changes, execution));
      names.add(INSERTED + " into " + target.table().name());
      counts.add((long) rows.size());
    });
    return Mutation.outcome(
        writes,
        Mutation.headingsOf(names),
        counts,
        counts.stream().mapToLong(Long::longValue).sum(),
        execution);
  }

  private static Target target(Name name, boolean overwrite, QueryContext context) {
    if (!overwrite) {
      return Target.named(name, context, "INSERT").converting(Conversion.STRICT);
    }
    Target target = Target.named(name, context, "INSERT", "DELETE").converting(Conversion.STRICT);
    target.takingRows(target.scan(null).rows()).noteDeletion();
    return target.takingRows(RowSource.made());
  }

  private static BoundRelation input(Query query, QueryContext context) {
    BoundRelation source = QueryBinder.bind(query, context);
    context.binding().recorder().input(source.scope().outputs(), source.rows(), List.of());
    return source;
  }

  private static Plan ofQuery(BoundRelation source, Target target, List<Column> columns) {
    target.takingRows(source.rows());
    if (target.logsErrors() && !source.scope().isOpen()) {
      List<Operand> values =
          source.scope().visible().stream()
              .map(field -> LateFailures.raising(field.operand()))
              .toList();
      return storing(LateFailures.of(source.plan()), target, target.inserting(columns, values));
    }
    return storing(source.plan(), target, target.inserting(columns, source.scope()));
  }

  private static Plan storing(Plan source, Target target, RowMaker maker) {
    return execution -> {
      List<@Nullable Object[]> rows = source.rows(execution);
      List<@Nullable Object[]> stored = new ArrayList<>(rows.size());
      for (@Nullable Object[] row : rows) {
        addMade(stored, target, maker, row, execution);
      }
      return stored;
    };
  }

  private static void addMade(
      List<@Nullable Object[]> rows,
      Target target,
      RowMaker maker,
      @Nullable Object[] input,
      Execution execution) {
    @Nullable Object[] stored = target.make(maker, input, execution);
    if (stored != null) {
      rows.add(stored);
    }
  }

  private static Plan ofValues(
      Query.Values values, Target target, List<Column> columns, QueryContext context) {
    var binder = new ExpressionBinder(context, ColumnScope.EMPTY);
    ValuesClause.requireFolded(values, context.binding());
    List<RowMaker> makers =
        values.rows().stream().map(row -> target.inserting(columns, row, binder)).toList();
    return execution -> {
      List<@Nullable Object[]> stored = new ArrayList<>();
      makers.forEach(maker -> addMade(stored, target, maker, Execution.NO_ROW, execution));
      return stored;
    };
  }
}
