package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.VirtualColumn;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import java.util.List;

/** Binds the expressions of a table's virtual columns. */
public final class VirtualColumns {
  private VirtualColumns() {}

  /** Those that can be simulated, in order, over a row as it is stored. */
  public static List<VirtualColumn> ofStoredRow(CatalogObject table, QueryContext context) {
    List<Column> columns = table.table().columns();
    List<Column> virtual = columns.stream().filter(VirtualColumns::isComputed).toList();
    if (virtual.isEmpty()) {
      return List.of();
    }
    List<Field> fields =
        Relations.scopeOf(table).fields().stream()
            .map(field -> field.inSlot(columns.get(field.slot()).slot()))
            .toList();
    var scope = new ColumnScope(fields, table.table().slots());
    return virtual.stream().map(column -> bind(column, scope, context.inside(table))).toList();
  }

  static boolean isComputed(Column column) {
    return column.virtual() && column.unsupported() == null;
  }

  static RowReader.Computed backfill(Column column, CatalogObject table, QueryContext context) {
    Host host = context.host();
    return new RowReader.Computed(
        bind(column, Relations.scopeOf(table), context.inside(table)),
        new Execution(host, host.storage().begin(0), 0));
  }

  private static VirtualColumn bind(Column column, ColumnScope scope, QueryContext context) {
    Operand value =
        new ExpressionBinder(context, scope)
            .bind(requireNonNull(column.defaultValue()).expression());
    return new VirtualColumn(column, Coercions.cast(value, column.type()).withTerm(value.term()));
  }
}
