package dev.freshet.query.bind;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.Tracking;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.scan.ChangeWindow;
import dev.freshet.query.plan.scan.Narrowings;
import dev.freshet.query.plan.scan.TableChanges;
import dev.freshet.query.plan.scan.TableScan;
import dev.freshet.query.plan.scan.ViewChanges;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.Storage;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds reads of catalog objects: their rows, or their changes. */
public final class Relations {
  /** The columns with which a stream describes each change. */
  public static final List<Result.Heading> METADATA =
      List.of(
          new Result.Heading("METADATA$ACTION", SqlType.text(6)),
          new Result.Heading("METADATA$ISUPDATE", SqlType.BOOLEAN),
          new Result.Heading("METADATA$ROW_ID", SqlType.text(40)));

  private static final Result.Heading ROW_ID_OF_UNION =
      new Result.Heading("METADATA$ROW_ID", SqlType.text(69));
  private static final String COMMIT_TIME = "METADATA$ROW_LAST_COMMIT_TIME";

  private Relations() {}

  public static BoundRelation read(
      CatalogObject object, @Nullable Span place, QueryContext context) {
    context.noteRead(object, place);
    return switch (object.definition()) {
      case TableDefinition _ when object.kind() == ObjectKind.EXTERNAL_TABLE ->
          FileTables.external(object, qualifierOf(object), context).asScanOf(ObjectId.of(object));
      case TableDefinition table when table.dynamic() != null -> dynamic(object, context);
      case TableDefinition _ -> table(object, context);
      case Definition.View view -> view(object, view, context);
      case StreamDefinition _ ->
          stream(object, place != null, context).asScanOf(ObjectId.of(object));
      default -> throw unreadable(object);
    };
  }

  /** The source and all under it, having checked that a stream could follow them. */
  public static List<CatalogObject> trackedUnder(CatalogObject source, Host host) {
    var binding = new Binding(host);
    changesOf(
        source, source, _ -> new ChangeWindow(0, 0, false, false), QueryBinder.contextOf(binding));
    return List.copyOf(binding.objectsRead());
  }

  public static ColumnScope scopeOf(CatalogObject table) {
    List<Field> fields = new ArrayList<>();
    ObjectId id = ObjectId.of(table);
    for (Column column : table.table().columns()) {
      fields.add(
          new Field(
              qualifierOf(table),
              column.name(),
              column.type(),
              fields.size(),
              Field.Visibility.PLAIN,
              column.unsupported(),
              new Term.Column(new ColumnId(id, column.name()), column.type())));
    }
    return new ColumnScope(fields, fields.size());
  }

  /** As {@link #scopeOf}, with the time of each row's commit if the table keeps that. */
  public static ColumnScope readScopeOf(CatalogObject table) {
    ColumnScope columns = scopeOf(table);
    if (table.table().stampSlot() == null) {
      return columns;
    }
    Field stamp =
        Field.plain(qualifierOf(table), COMMIT_TIME, SqlType.TIMESTAMP_LTZ, 0)
            .with(Field.Visibility.BY_NAME_ONLY)
            .withTerm(
                new Term.Call(COMMIT_TIME, Term.Kind.SESSION, List.of(), SqlType.TIMESTAMP_LTZ));
    return columns.followedBy(new ColumnScope(List.of(stamp), 1));
  }

  /** The rows of {@link #readScopeOf}. */
  public static RowReader readShapeOf(CatalogObject table, QueryContext context) {
    RowReader shape = shapeOf(table, context);
    Integer slot = table.table().stampSlot();
    return slot == null
        ? shape
        : shape.with(Column.plain(COMMIT_TIME, SqlType.TIMESTAMP_LTZ, slot));
  }

  public static RowReader shapeOf(CatalogObject table, QueryContext context) {
    if (!(table.definition() instanceof TableDefinition definition)) {
      throw unreadable(table);
    }
    @Nullable Object[] backfills = new Object[definition.columns().size()];
    for (int i = 0; i < backfills.length; i++) {
      Column column = definition.columns().get(i);
      if (VirtualColumns.isComputed(column)) {
        backfills[i] = VirtualColumns.backfill(column, table, context);
      } else if (column.backfill() != null) {
        backfills[i] =
            Constants.evaluate(column.backfill().expression(), context.host())
                .castTo(column.type(), context.host().zone())
                .value();
      }
    }
    return new RowReader(definition.columns(), backfills);
  }

  static BoundRelation changesOf(
      CatalogObject source,
      CatalogObject named,
      Function<Execution, ChangeWindow> window,
      QueryContext context) {
    Storage storage = context.host().storage();
    context.noteRead(source, null);
    ColumnScope metadata = ColumnScope.of(List.of(), METADATA);
    if (source.kind() == ObjectKind.EXTERNAL_TABLE && source.holdsRows()) {
      return FileTables.insertsOf(source, METADATA, window, qualifierOf(named), context);
    }
    if (!(source.definition() instanceof Definition.View definition)) {
      RowReader shape = shapeOf(source, context);
      var changes =
          new BoundRelation(
              new TableChanges(storage.table(source.id()), shape, window),
              scopeOf(source).followedBy(metadata).renamed(qualifierOf(named), List.of()));
      return switch (source.kind()) {
        case STAGE -> FileTables.withoutRowIds(changes);
        case DYNAMIC_TABLE -> changes.with(withRowIdFirst(changes.scope()));
        default -> changes;
      };
    }
    var tracking = new Tracking(context.binding().newCell(), new ArrayList<>());
    int unstableReads = context.binding().unstableReads;
    int unions = context.binding().trackedUnions;
    BoundRelation view = view(source, definition, context.tracked(tracking));
    // Only the passes inside differ from one another; the changes as a whole are stable.
    context.binding().unstableReads = unstableReads;
    ColumnScope columns =
        ColumnScope.of(List.of(), view.scope().headings())
            .withTerms(view.scope().visible().stream().map(Field::term).toList());
    boolean hasBranches = context.binding().trackedUnions > unions;
    if (hasBranches) {
      metadata =
          ColumnScope.of(List.of(), List.of(METADATA.get(0), METADATA.get(1), ROW_ID_OF_UNION));
    }
    return new BoundRelation(
        new ViewChanges(
            view.plan(), columns.width(), hasBranches, tracking.tables(), tracking.pass(), window),
        withRowIdFirst(columns.followedBy(metadata).renamed(qualifierOf(named), List.of())));
  }

  /** On a view or a dynamic table, Snowflake lists the row id ahead of the other two. */
  private static ColumnScope withRowIdFirst(ColumnScope changes) {
    List<Field> fields = new ArrayList<>(changes.fields());
    fields.add(fields.size() - METADATA.size(), fields.removeLast());
    return new ColumnScope(fields, changes.width());
  }

  private static BoundRelation table(CatalogObject table, QueryContext context) {
    return scan(
        context.host().storage().table(table.id()),
        readShapeOf(table, context),
        readScopeOf(table),
        new RowSource.Scan(ObjectId.of(table)),
        context);
  }

  static BoundRelation scan(
      TableData data, RowReader shape, ColumnScope scope, RowSource rows, QueryContext context) {
    Tracking tracking = context.tracking();
    if (tracking == null) {
      return new BoundRelation(new TableScan(data, shape, false), scope, rows);
    }
    tracking.tables().add(data);
    context.binding().unstableReads++;
    return new BoundRelation(
        new ViewChanges.Scan(
            data, shape, tracking.tables().size() - 1, tracking.pass(), Narrowings.NONE),
        scope.withHiddenField(),
        rows);
  }

  /** Whether it has had its first refresh is asked when the plan runs, so a reader can be bound. */
  private static BoundRelation dynamic(CatalogObject table, QueryContext context) {
    TableData data = context.host().storage().table(table.id());
    BoundRelation rows = table(table, context);
    if (data.versionAt(Long.MAX_VALUE).isPresent()) {
      return rows;
    }
    context.binding().markSingleUse();
    Plan checked =
        execution -> {
          requireInitialized(table, execution.host().storage(), execution.transaction());
          return rows.plan().rows(execution);
        };
    return new BoundRelation(checked, rows.scope(), rows.rows());
  }

  public static void requireInitialized(
      CatalogObject dynamic, Storage storage, Transaction transaction) {
    if (!transaction.view(storage.table(dynamic.id())).hasVersion()) {
      throw ErrorCode.NOT_INITIALIZED.error(
          "Dynamic Table '"
              + dynamic.fullName()
              + "' is not initialized. Please run a manual refresh or wait for a scheduled refresh"
              + " before querying.");
    }
  }

  private static BoundRelation view(
      CatalogObject view, Definition.View definition, QueryContext context) {
    if (view.kind() == ObjectKind.MATERIALIZED_VIEW) {
      context.requireUntracked("materialized views");
    }
    BoundRelation query =
        QueryBinder.bind((Query) definition.query().statement(), context.inside(view));
    int declared = definition.columns().size();
    if (declared > 0 && !query.scope().isOpen() && declared != query.scope().visible().size()) {
      throw ErrorCode.VIEW_COLUMNS
          .error(
              "View definition for '%s' declared %s column(s), but view query produces %s column(s)."
                  .formatted(view.fullName(), declared, query.scope().visible().size()))
          .withHint("A view keeps the columns that it was created with. Create it again.");
    }
    return query.with(
        query
            .scope()
            .renamed(qualifierOf(view), definition.columns())
            .asColumnsOf(ObjectId.of(view)));
  }

  /** Only a statement that names it may move it on to a new table; a look from outside may not. */
  private static BoundRelation stream(CatalogObject object, boolean named, QueryContext context) {
    context.requireUntracked("streams");
    ChangeStream stream = context.binding().stream(object);
    if (stream.isBroken()) {
      SqlException error = stream.breakage();
      if (named) {
        stream.followNewTables();
      }
      throw error;
    }
    context.names().require(privilegeToRead(stream.source()), stream.source());
    return changesOf(
        stream.source(), object, execution -> ChangeWindow.of(stream, execution), context);
  }

  /** What a role needs on the source of a stream. */
  public static String privilegeToRead(CatalogObject source) {
    return source.kind() != ObjectKind.STAGE
        ? "SELECT"
        : source.property(Setting.URL) == null ? "READ" : Access.USAGE;
  }

  private static List<String> qualifierOf(CatalogObject object) {
    return List.of(object.parent().parent().name(), object.parent().name(), object.name());
  }

  private static SqlException unreadable(CatalogObject object) {
    if (object.definition() instanceof Definition.Unsupported(String feature)) {
      return SqlException.unsupported(feature + ", which " + object.fullName() + " needs");
    }
    return ErrorCode.WRONG_OBJECT_TYPE.error(
        "Object found is of type '" + object.kind() + "', not specified type 'TABLE'.");
  }
}
