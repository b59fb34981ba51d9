package dev.freshet.account.table;

import dev.freshet.account.ddl.Targets;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.dml.ErrorTable;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.dml.Target;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.query.function.declare.ScalarFunction;
import dev.freshet.query.run.Execution;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import dev.freshet.storage.Storage;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table's columns and constraints. No stored row is rewritten, so streams see nothing.
 */
public final class TableAlters {
  private final Session session;
  private final CatalogObject object;

  public TableAlters(Session session, CatalogObject object) {
    this.session = session;
    this.object = object;
  }

  /** Applies all the alterations, or if one fails none. */
  public void apply(List<Alteration> alterations) {
    if (!(object.definition() instanceof TableDefinition table)) {
      return;
    }
    for (Alteration alteration : alterations) {
      table = altered(table, alteration);
    }
    store(table, object.state().properties());
  }

  /** CREATE OR ALTER: columns are matched by name, and the rest is as the statement says. */
  void become(TableDefinition wanted, Map<String, String> settings) {
    if (!(object.definition() instanceof TableDefinition table)) {
      throw SqlException.unsupported("CREATE OR ALTER of " + object.fullName());
    }
    List<Column> columns = new ArrayList<>();
    int slot = table.slots();
    for (Column column : wanted.columns()) {
      // A virtual column starts afresh, since the values that were stored for it may be out of
      // date.
      Optional<Column> present =
          table.column(column.name()).filter(old -> !old.virtual() && !column.virtual());
      present.ifPresent(old -> TableColumns.requireChangeable(old, column.type()));
      columns.add(
          present.isPresent()
              ? column.inSlot(present.get().slot(), present.get().backfill())
              : added(column, slot++));
    }
    session.account().housekeeping().beforeRetentionChanges();
    // Only ALTER TABLE turns error logging on or off.
    settings.compute(
        Setting.ERROR_LOGGING.name(), (_, _) -> object.property(Setting.ERROR_LOGGING));
    store(
        TableCreation.configured(
            object.table().withColumns(columns).withConstraintsOf(wanted), settings, session),
        settings);
  }

  /** Turning ERROR_LOGGING off drops the error table. */
  public static void dropErrorsUnlessLogged(
      CatalogObject table, Map<String, String> settings, Session session) {
    Storage storage = session.storage();
    ErrorTable errors = ErrorTable.of(table, storage);
    if (errors != null && !Boolean.parseBoolean(settings.get(Setting.ERROR_LOGGING.name()))) {
      storage.write(errors.data(), errors.emptying(storage.begin(0)).changes());
    }
  }

  private TableDefinition altered(TableDefinition table, Alteration alteration) {
    return switch (alteration) {
      case Alteration.AddColumn add -> add(table, add);
      case Alteration.DropColumn drop -> drop(table, drop);
      case Alteration.RenameColumn rename -> {
        if (VirtualColumnRules.dependentOn(table, rename.from()).isPresent()) {
          throw SqlException.unsupported(
              "renaming a column that a virtual column is computed from");
        }
        yield changed(table, rename.from(), column -> column.withName(rename.to().text()));
      }
      case Alteration.ColumnNullability change ->
          changed(table, change.column(), column -> withNotNull(column, change.notNull()));
      case Alteration.ColumnComment change ->
          changed(table, change.column(), column -> column.withComment(change.text()));
      case Alteration.DropKey drop when drop.kind() == Constraint.Kind.PRIMARY_KEY ->
          table.withKey(TableDefinition.Key.NONE);
      case Alteration.DropKey drop ->
          withoutKeys(
              table,
              key ->
                  (key.target() == null) == (drop.kind() == Constraint.Kind.UNIQUE)
                      && key.columns()
                          .equals(drop.columns().stream().map(Identifier::text).toList()));
      case Alteration.ColumnType change ->
          changed(
              table,
              change.column(),
              column -> {
                TableColumns.requireChangeable(column, Overloads.typeOf(change.type(), session));
                return column.withType(Overloads.typeOf(change.type(), session));
              });
      case Alteration.ColumnDefault change ->
          changed(table, change.column(), column -> withDefault(column, change.value()));
      case Alteration.AddConstraint add ->
          TableColumns.constrained(
              table, object.parent(), object.name(), add.constraint(), session);
      case Alteration.DropConstraint drop -> without(table, drop.name().text());
      default -> throw Targets.inapplicable(object);
    };
  }

  /** Snowflake names an unnamed key itself, with a name that cannot be foretold. */
  private TableDefinition without(TableDefinition table, String constraint) {
    TableDefinition rest = withoutKeys(table, key -> key.nameIn(object).equals(constraint));
    if (!rest.equals(table)) {
      return rest;
    }
    List<TableDefinition.Check> checks =
        table.checks().stream().filter(check -> !check.name().equals(constraint)).toList();
    boolean isKey =
        checks.size() == table.checks().size()
            && (table.key().name() == null
                ? constraint.startsWith("SYS_CONSTRAINT_")
                : constraint.equals(table.key().name()));
    return isKey ? table.withKey(TableDefinition.Key.NONE) : table.withChecks(checks);
  }

  private static TableDefinition withoutKeys(
      TableDefinition table, Predicate<TableDefinition.Key> goes) {
    return table.withOtherKeys(table.otherKeys().stream().filter(goes.negate()).toList());
  }

  private Column withNotNull(Column column, boolean required) {
    if (required && !column.notNull() && column.type().isSemiStructured() && hasRows()) {
      throw ErrorCode.COMPILATION.error(
          "Cannot set NOT NULL on the "
              + column.type()
              + " column "
              + column.name()
              + " of a table that has rows.");
    }
    return column.withNotNull(required);
  }

  private boolean hasRows() {
    return session.storage().table(object.id()).rowCount() > 0;
  }

  private TableDefinition add(TableDefinition table, Alteration.AddColumn add) {
    ColumnDefinition tree = add.column();
    if (table.column(tree.name().text()).isPresent()) {
      if (add.ifNotExists()) {
        return table;
      }
      throw ErrorCode.ALREADY_EXISTS.at(
          tree.name().span(), "column '" + tree.name().text() + "' already exists");
    }
    Expr value = tree.defaultValue();
    if (value != null && tree.computed() == null && !ColumnDefaults.isSequence(value)) {
      ColumnDefaults.requireLiteral(value, TableColumns.declaredType(tree, session), session);
    }
    List<Column> columns = new ArrayList<>(table.columns());
    columns.add(added(TableColumns.declared(tree, table.columns(), 0, session), table.slots()));
    return table.withColumns(columns);
  }

  private Column added(Column column, int slot) {
    Code value = column.virtual() ? null : column.defaultValue();

    if (column.identity() != null && hasRows()) {
      throw ErrorCode.COMPILATION.error(
          "Cannot add column '"
              + column.name()
              + "' with non-constant default to non-empty table '"
              + object.name()
              + "'.");
    }
    if (value != null && !isConstant(value.expression())) {
      if (hasRows() || !(value.expression() instanceof Expr.Column)) {
        throw ErrorCode.COMPILATION
            .error("Invalid column default expression [" + value + "]")
            .withHint("An added column's default must be a constant.");
      }
      return column.inSlot(slot, null);
    }
    return column.inSlot(slot, value);
  }

  private static boolean isConstant(Expr expr) {
    ScalarFunction function =
        expr instanceof Expr.Call call ? Functions.scalar(call.function().toString()) : null;
    boolean varies =
        expr instanceof Expr.Column
            || (expr instanceof Expr.Call && (function == null || function.isVolatile()));
    return !varies && Trees.children(expr).stream().allMatch(TableAlters::isConstant);
  }

  private static TableDefinition drop(TableDefinition table, Alteration.DropColumn drop) {
    if (table.column(drop.column().text()).isEmpty()) {
      if (drop.ifExists()) {
        return table;
      }
      throw ErrorCode.MISSING_COLUMN
          .at(drop.column().span(), "column '" + drop.column().text() + "' does not exist")
          .withHint(Suggestions.didYouMean(drop.column().text(), table.columnNames()));
    }
    Optional<Column> dependent = VirtualColumnRules.dependentOn(table, drop.column());
    if (dependent.isPresent()) {
      throw ErrorCode.COMPILATION.error(
          "Cannot drop column '%s' because virtual column %s depends on it."
              .formatted(drop.column().text(), dependent.get().name()));
    }
    List<Column> columns = new ArrayList<>(table.columns());
    columns.remove(TableColumns.get(table, drop.column()));
    if (columns.isEmpty()) {
      throw ErrorCode.COMPILATION.error("cannot drop all columns of a table");
    }
    return withoutKeys(
        table.withColumns(columns), key -> key.columns().contains(drop.column().text()));
  }

  private Column withDefault(Column column, @Nullable Expr value) {
    if (column.virtual()) {
      throw ErrorCode.COMPILATION.error(
          "Virtual column " + column.name() + " cannot have a default.");
    } else if (value != null
        && !(ColumnDefaults.isSequence(value)
            && column.defaultValue() != null
            && ColumnDefaults.isSequence(column.defaultValue().expression()))) {
      throw ErrorCode.COMPILATION
          .error("Unsupported feature 'Alter Column Set Default'.")
          .withHint("Snowflake can only change a default from one sequence to another.");
    } else if (value == null && column.backfill() != null) {
      throw ErrorCode.COMPILATION.error(
          "Dropping the default of column "
              + column.name()
              + " is not allowed, since it came with ADD COLUMN.");
    }
    return column.withDefault(
        value == null ? null : ColumnDefaults.of(value, column.name(), column.type(), session));
  }

  private static TableDefinition changed(
      TableDefinition table, Identifier name, UnaryOperator<Column> change) {
    Column old = TableColumns.get(table, name);
    Column changed = change.apply(old);
    return table
        .withColumns(
            table.columns().stream().map(column -> column == old ? changed : column).toList())
        .withKey(table.key().withColumnRenamed(old.name(), changed.name()))
        .withOtherKeys(
            table.otherKeys().stream()
                .map(key -> key.withColumnRenamed(old.name(), changed.name()))
                .toList());
  }

  /** Puts a definition in place, provided that the rows there are would be allowed under it. */
  private void store(TableDefinition table, Map<String, String> properties) {
    TableColumns.requireDistinct(table.columnNames());
    if (!table.checks().equals(object.table().checks()) && isLoadedByPipe()) {
      throw ErrorCode.COMPILATION
          .error(
              "Cannot add or drop a CHECK constraint of table "
                  + object.name()
                  + " because it has active pipes.")
          .withHint("Drop the pipe first, and create it again afterwards.");
    }
    VirtualColumnRules.requireNoConstraints(table);
    ObjectState before = object.state();
    session.catalog().update(object, before.withDefinition(table).withProperties(properties));
    try {
      var target = new Target(object, QueryBinder.contextOf(new Binding(session)));
      RowMaker again =
          target.updating(
              table.columns(),
              IntStream.range(0, table.columns().size())
                  .mapToObj(i -> fitting(table.columns().get(i), i))
                  .toList(),
              0);
      var execution = new Execution(session, session.storage().begin(0), 0);
      target
          .data()
          .forEachRow((_, stored) -> again.make(target.shape().read(stored, 0), execution));
    } catch (SqlException error) {
      session.catalog().update(object, before);
      throw error;
    }
  }

  private boolean isLoadedByPipe() {
    return session.catalog().live(ObjectKind.PIPE).stream()
        .anyMatch(pipe ->
            ((Definition.Pipe) pipe.definition()).copy().statement() instanceof Dml.Load load
                && load.table().computed() == null
                && ObjectId.of(object).equals(tableOf(load, pipe)));
  }

  private static ObjectId tableOf(Dml.Load load, CatalogObject pipe) {
    List<String> written = load.table().texts();
    List<String> home = List.of(pipe.parent().parent().name(), pipe.parent().name());
    return ObjectId.of(
        ObjectKind.TABLE,
        Stream.concat(home.stream().limit(Math.max(0, 3 - written.size())), written.stream())
            .toList());
  }

  /** A column's value, typed widely enough that a narrowed precision is checked. */
  private static Operand fitting(Column column, int index) {
    SqlType type = column.type();
    return Operand.slot(
        type.kind() == SqlType.Kind.NUMBER
            ? SqlType.number(SqlType.MAX_PRECISION, type.scale())
            : type,
        index);
  }
}
