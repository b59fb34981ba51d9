package dev.freshet.query.bind;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Retention;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.scan.ChangeWindow;
import dev.freshet.query.plan.scan.PastScan;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.TimePoint;
import dev.freshet.storage.Position;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Binds a name in FROM, with its AT, BEFORE or CHANGES: a CTE, a table, a view or a stream. */
final class TableBinder {
  private final Relation.Table reference;
  private final QueryContext context;

  TableBinder(Relation.Table reference, QueryContext context) {
    this.reference = reference;
    this.context = context;
  }

  BoundRelation bind() {
    List<String> name = context.name(reference.name());
    Function<QueryContext, BoundRelation> cte =
        name.size() == 1 ? context.cte(name.getFirst()) : null;
    if (cte != null) {
      return cte.apply(context);
    }
    SystemRelation system = context.host().systemView(name);
    if (system != null) {
      return TableFunctions.system(system, name, context);
    }
    if (name.equals(List.of("DUAL")) && context.names().find(ObjectKind.TABLE, name).isEmpty()) {
      return TableFunctions.system(
          SystemRelation.of(Result.single("COLUMN1", TypedValue.text(null))), name, context);
    }
    CatalogObject object = context.relation(name);
    context.names().require("SELECT", object);
    Position since = context.host().newRowsSince();
    if (since != null && context.tracking() == null) {
      return newRows(object, since);
    }
    if (reference.at() == null) {
      return Relations.read(object, reference.name().span(), context);
    }
    context.requireUntracked("Time Travel");
    context.binding().markSingleUse();
    if (context.binding().isTolerant()) {
      // A draft has no past, but its columns are the same at any time.
      return reference.changes() == null
          ? Relations.read(object, reference.name().span(), context)
          : changesIn(object, new ChangeWindow(0, 0, false, false));
    }
    return reference.changes() == null
        ? past(object, reference.at())
        : changes(object, reference.at(), reference.changes());
  }

  private BoundRelation newRows(CatalogObject source, Position since) {
    context.binding().markSingleUse();
    var window = new ChangeWindow(since.commit(), Long.MAX_VALUE, true, false);
    BoundRelation changes = changesIn(source, window);
    List<Field> fields =
        changes.scope().fields().stream()
            .filter(field -> !field.name().startsWith("METADATA$"))
            .toList();
    return changes.with(new ColumnScope(fields, changes.scope().width()));
  }

  private BoundRelation changesIn(CatalogObject source, ChangeWindow window) {
    BoundRelation changes = Relations.changesOf(source, source, _ -> window, context);
    return new BoundRelation(
        changes.plan(), changes.scope(), new RowSource.Scan(ObjectId.of(source)));
  }

  private BoundRelation past(CatalogObject table, TimePoint at) {
    if (table.kind() != ObjectKind.TABLE && table.kind() != ObjectKind.DYNAMIC_TABLE) {
      throw SqlException.unsupported(
          "Time Travel on a " + table.kind().keyword().toLowerCase(Locale.ROOT));
    }
    RowReader shape = Relations.readShapeOf(table, context);
    Position position = Constants.position(at, context.host());
    boolean beforeCreation = at.before() && position.time() == table.state().createdOn();
    Retention.requireHistory(
        table,
        beforeCreation ? position.time() - 1 : position.time(),
        context.host().clock().now());
    return new BoundRelation(
        new PastScan(context.host().storage().table(table.id()), shape, position.commit()),
        Relations.readScopeOf(table),
        new RowSource.Scan(ObjectId.of(table)));
  }

  private BoundRelation changes(CatalogObject source, TimePoint at, Relation.Changes changes) {
    Host host = context.host();
    List<CatalogObject> tables =
        Relations.trackedUnder(source, host).stream().filter(CatalogObject::holdsRows).toList();
    Position start = Constants.startOfChanges(at, tables, host);
    Position end =
        changes.end() == null ? host.storage().now() : Constants.position(changes.end(), host);
    if (end.time() < start.time()) {
      throw ErrorCode.TIME_TRAVEL.error("The END of a CHANGES clause lies before its start.");
    }
    if (end.time() > host.clock().now()) {
      throw Retention.future(source);
    }
    var window = new ChangeWindow(start.commit(), end.commit(), changes.appendOnly(), false);
    return changesIn(source, window);
  }
}
