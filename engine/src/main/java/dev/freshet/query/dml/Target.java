package dev.freshet.query.dml;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.bind.VirtualColumns;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.OpenRelations;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.Sequences;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.VirtualColumn;
import dev.freshet.query.plan.scan.TableScan;
import dev.freshet.query.run.Execution;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.storage.Change;
import dev.freshet.storage.Counter;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Write;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table that a statement writes to. */
public final class Target {
  private final CatalogObject table;
  private final QueryContext context;
  private final RowReader shape;
  private final TableData data;
  private final @Nullable ErrorTable errors;
  private RowSource rows = RowSource.made();
  private Conversion conversion = Conversion.IMPLICIT;

  public Target(CatalogObject table, QueryContext context, String... privileges) {
    if (table.kind() != ObjectKind.TABLE) {
      throw ErrorCode.COMPILATION.error(
          "DML is not supported on "
              + table.kind().keyword().toLowerCase(Locale.ROOT)
              + " '"
              + table.name()
              + "'.");
    }
    context.binding().recorder().target(table);
    this.table = table;
    this.context = context;
    this.shape = Relations.shapeOf(table, context);
    this.data = context.host().storage().table(table.id());
    this.errors = ErrorTable.of(table, context.host().storage());
    data.stampIn(table.table().stampSlot());
    for (String privilege : privileges) {
      context.names().require(privilege, table);
    }
  }

  public static Target named(Name name, QueryContext context, String... privileges) {
    try {
      List<String> parts = context.name(name);
      return new Target(
          context
              .names()
              .findRelation(parts)
              .orElseThrow(() -> context.names().notFound(ObjectKind.TABLE, parts)),
          context,
          privileges);
    } catch (SqlException error) {
      throw error.at(name.span());
    }
  }

  Target converting(Conversion manner) {
    conversion = manner;
    return this;
  }

  public CatalogObject table() {
    return table;
  }

  public TableData data() {
    return data;
  }

  boolean logsErrors() {
    return errors != null;
  }

  /** Null if the table does not log errors, or the session has opted out. */
  public @Nullable ErrorTable errors() {
    return errors == null || ErrorTable.isOptedOut(context.host()) ? null : errors;
  }

  /**
   * The row that a maker makes, or null if it is bad and has been set aside for the error table.
   */
  @Nullable Object @Nullable [] make(
      RowMaker maker, @Nullable Object[] input, Execution execution) {
    try {
      return maker.make(input, execution);
    } catch (SqlException error) {
      if (errors == null || ErrorTable.isOptedOut(execution.host())) {
        throw error;
      }
      setAside(execution).add(ErrorTable.entry(error, maker, input, execution));
      return null;
    }
  }

  /** The write of some changes, and that of the rows which were set aside on the way. */
  List<Write> writes(Write.Kind kind, List<Change> changes, Execution execution) {
    var write = new Write(data, kind, changes);
    return errors == null ? List.of(write) : List.of(write, errors.adding(setAside(execution)));
  }

  private List<Change> setAside(Execution execution) {
    return execution.statementState(this, ArrayList::new);
  }

  public RowReader shape() {
    return shape;
  }

  /** The table's rows, each ending in its handle. */
  BoundRelation scan(Relation.@Nullable Alias alias) {
    ColumnScope columns = Relations.readScopeOf(table);
    ColumnScope named =
        alias == null ? columns : columns.renamed(List.of(alias.name().text()), List.of());
    return new BoundRelation(
        new TableScan(data, Relations.readShapeOf(table, context), true),
        named.withHiddenField(),
        new RowSource.Scan(ObjectId.of(table)));
  }

  /** Says, for the analysis, which rows the makers that are bound next will be given. */
  public Target takingRows(RowSource source) {
    rows = source;
    return this;
  }

  void noteDeletion() {
    noteWrite(Analysis.Action.DELETE, List.of());
  }

  private void noteWrite(Analysis.Action action, List<Analysis.Output> values) {
    context
        .binding()
        .recorder()
        .write(new Analysis.Write(ObjectId.of(table), action, values, rows));
  }

  List<Change> deleteAll(Execution execution) {
    List<Change> changes = new ArrayList<>();
    execution
        .transaction()
        .view(data)
        .forEachRow((row, stored) -> changes.add(new Change(row, stored, null)));
    return changes;
  }

  /** The columns of a list, or if it is empty all that can be written. */
  public List<Column> columns(List<Identifier> names) {
    List<Column> columns = new ArrayList<>();
    for (Identifier name : names) {
      Column column =
          table
              .table()
              .column(name.text())
              .or(() -> unlisted(name))
              .orElseThrow(() ->
                  ErrorCode.INVALID_IDENTIFIER
                      .at(name.span(), "invalid identifier '" + name.text() + "'")
                      .suggesting(name.text(), table.table().columnNames()));
      if (column.virtual()) {
        throw ErrorCode.COMPILATION.at(
            name.span(), "Virtual column '" + name.text() + "' is invalid target.");
      } else if (columns.contains(column)) {
        throw ErrorCode.COMPILATION.at(name.span(), "duplicate column name '" + name.text() + "'");
      }
      columns.add(column);
      context.binding().recorder().columnNamed(termOf(column), name.text(), name.span());
    }
    return names.isEmpty()
        ? shape.columns().stream().filter(column -> !column.virtual()).toList()
        : columns;
  }

  private Optional<Column> unlisted(Identifier name) {
    Optional<Column> star = table.table().column(ColumnId.UNLISTED);
    star.ifPresent(
        found -> OpenRelations.guessColumn(List.of(termOf(found)), name.text(), context.binding()));
    return star.map(found -> found.withName(name.text()));
  }

  private Term termOf(Column column) {
    return new Term.Column(new ColumnId(ObjectId.of(table), column.name()), column.type());
  }

  /** As {@link #inserting}, from the columns of a query. */
  RowMaker inserting(List<Column> columns, ColumnScope source) {
    List<Operand> values = source.visible().stream().map(Field::operand).toList();
    return source.isOpen() || isOpen(columns)
        ? linedUp(columns, source.outputs(), values)
        : inserting(columns, values);
  }

  private static boolean isOpen(List<Column> columns) {
    return columns.stream().anyMatch(column -> column.name().equals(ColumnId.UNLISTED));
  }

  /** Where a side is open, only the columns at either end are sure to meet. */
  private RowMaker linedUp(
      List<Column> columns, List<Analysis.Output> named, List<Operand> values) {
    List<Analysis.Output> own =
        columns.stream().map(column -> new Analysis.Output(column.name(), termOf(column))).toList();
    List<Integer> partners = OpenRelations.lineUp(own, false, named, context.binding());
    List<Operand> given =
        partners.stream()
            .map(partner ->
                partner < 0 ? Operand.unknown(new Term.Unknown(SqlType.NULL)) : values.get(partner))
            .toList();
    return maker(Analysis.Action.INSERT, columns, given, this::defaultOf);
  }

  /** Makes new rows from values for some columns. The others get their defaults. */
  public RowMaker inserting(List<Column> columns, List<Operand> values) {
    if (isOpen(columns)) {
      return linedUp(
          columns,
          values.stream().map(value -> new Analysis.Output("", value.term())).toList(),
          values);
    } else if (columns.size() != values.size()) {
      throw countMismatch(columns.size(), values.size());
    }
    return maker(Analysis.Action.INSERT, columns, values, this::defaultOf);
  }

  /** As {@link #inserting}, from expressions, among which DEFAULT may stand. */
  RowMaker inserting(List<Column> columns, List<Expr> values, ExpressionBinder binder) {
    if (isOpen(columns)) {
      return inserting(columns, values.stream().map(binder::bind).toList());
    } else if (columns.size() != values.size()) {
      throw countMismatch(columns.size(), values.size());
    }
    return maker(Analysis.Action.INSERT, columns, bind(columns, values, binder), this::defaultOf);
  }

  /** Makes the new version of a row whose present values start at a slot of the row at hand. */
  public RowMaker updating(List<Column> columns, List<Operand> values, int firstSlot) {
    return maker(
        Analysis.Action.UPDATE,
        columns,
        values,
        column -> Operand.slot(column.type(), firstSlot + shape.columns().indexOf(column)));
  }

  RowMaker updating(List<Dml.Assignment> assignments, ExpressionBinder binder, int firstSlot) {
    List<Column> columns =
        columns(
            assignments.stream()
                .map(assignment ->
                    new Identifier(
                        context.name(assignment.column()).getLast(),
                        assignment.column().parts().isEmpty()
                            ? assignment.column().span()
                            : assignment.column().parts().getLast().span()))
                .toList());
    return updating(
        columns,
        bind(columns, assignments.stream().map(Dml.Assignment::value).toList(), binder),
        firstSlot);
  }

  /** The error for a row that two source rows would change. */
  SqlException duplicateRow(TableScan.Handle handle, Execution execution) {
    var values = new StringJoiner(", ", "[", "]");
    for (Object value : shape.read(handle.stored(), 0)) {
      values.add(value == null ? "NULL" : Json.write(value, execution.zone()));
    }
    return ErrorCode.DUPLICATE_ROW.error(
        "Duplicate row detected during DML action\nRow Values: " + values);
  }

  private List<Operand> bind(List<Column> columns, List<Expr> values, ExpressionBinder binder) {
    List<Operand> operands = new ArrayList<>();
    for (Expr value : values) {
      Column column = columns.get(operands.size());
      try {
        Operand given = value instanceof Expr.Default ? defaultOf(column) : binder.bind(value);
        Operand fitted = fit(given, column);
        // The error table shows a bad value as it was given.
        operands.add(errors != null && fitted.type().equals(column.type()) ? given : fitted);
      } catch (SqlException error) {
        throw error.at(value.span());
      }
    }
    return operands;
  }

  private RowMaker maker(
      Analysis.Action action,
      List<Column> columns,
      List<Operand> values,
      Function<Column, Operand> otherwise) {
    List<Operand> all = new ArrayList<>();
    List<Operand> unconverted = new ArrayList<>();
    List<Analysis.Output> written = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      written.add(new Analysis.Output(columns.get(i).name(), values.get(i).term()));
    }
    for (Column column : shape.columns()) {
      if (column.virtual()) {
        all.add(Operand.constant(column.type(), null));
        unconverted.add(all.getLast());
        continue;
      }
      int given = columns.indexOf(column);
      unconverted.add(given >= 0 ? values.get(given) : otherwise.apply(column));
      all.add(fit(unconverted.getLast(), column));
      if (given < 0 && action == Analysis.Action.INSERT) {
        written.add(new Analysis.Output(column.name(), all.getLast().term()));
      }
    }
    List<VirtualColumn> virtuals = VirtualColumns.ofStoredRow(table, context);
    virtuals.forEach(virtual ->
        written.add(new Analysis.Output(virtual.column().name(), virtual.value().term())));
    noteWrite(action, written);
    return new RowMaker(table.name(), table.table(), all, unconverted, checks(), virtuals);
  }

  private Operand fit(Operand value, Column column) {

    try {
      return column.type().equals(SqlType.NULL)
          ? Operand.unknown(value.term())
          : conversion.apply(value, column.type()).withTerm(value.term());
    } catch (SqlException error) {
      context.binding().tolerate(error.suffixed(" for column " + column.name()));
      return Operand.unknown(value.term());
    }
  }

  private Operand defaultOf(Column column) {
    if (column.identity() != null) {
      return Sequences.counting(
          new Counter(table.id(), column.slot()),
          column.identity().start(),
          column.identity().step());
    }
    if (column.defaultValue() == null) {
      return Operand.constant(column.type(), null);
    }
    Operand value =
        new ExpressionBinder(context.inside(table), ColumnScope.EMPTY)
            .bind(column.defaultValue().expression());
    return Coercions.cast(value, column.type()).withTerm(value.term());
  }

  /** The CHECK constraints, bound to the stored row. */
  public List<Operand> checks() {
    List<Field> fields =
        shape.columns().stream()
            .map(column ->
                Field.plain(List.of(table.name()), column.name(), column.type(), column.slot()))
            .toList();
    var binder =
        new ExpressionBinder(context.inside(table), new ColumnScope(fields, table.table().slots()));
    return table.table().checks().stream()
        .map(check -> binder.condition(check.condition().expression()))
        .toList();
  }

  private static SqlException countMismatch(int columns, int values) {
    return ErrorCode.COLUMN_COUNT.error(
        "Insert value list does not match column list expecting " + columns + " but got " + values);
  }
}
