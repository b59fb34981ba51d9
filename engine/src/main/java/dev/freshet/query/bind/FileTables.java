package dev.freshet.query.bind;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.scan.ChangeWindow;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.stage.Stage;
import dev.freshet.sql.tree.Relation;
import dev.freshet.storage.Change;
import dev.freshet.storage.TableData;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds reads of the tables that follow files: directory tables and external tables. */
public final class FileTables {
  /** What an external table stores of each record. Its other columns are computed from these. */
  private static final ColumnScope STORED =
      new ColumnScope(
          List.of(
              Field.plain(List.of(), "VALUE", SqlType.VARIANT, 0),
              Field.byNameOnly("METADATA$FILENAME", SqlType.TEXT, 1),
              Field.byNameOnly("METADATA$FILE_ROW_NUMBER", SqlType.INTEGER, 2)),
          3);

  private static final Operand NO_ROW_ID = Operand.constant(SqlType.text(40), "");

  private FileTables() {}

  static BoundRelation directory(Relation.Directory directory, QueryContext context) {
    Stage stage = Stage.at(directory.location(), Stage.Use.READ, context.names(), context.host());
    stage.requireDirectory(context.host());
    return Relations.read(stage.owner(), directory.span(), context);
  }

  /** The changes of a directory table, whose rows have no id. */
  static BoundRelation withoutRowIds(BoundRelation changes) {
    List<Operand> values =
        new ArrayList<>(changes.scope().fields().stream().map(Field::operand).toList());
    values.set(values.size() - 1, NO_ROW_ID);
    return new BoundRelation(new Project(changes.plan(), values), changes.scope());
  }

  static BoundRelation external(CatalogObject table, List<String> qualifier, QueryContext context) {
    context.requireUntracked("external tables");
    TableData data = context.host().storage().table(table.id());
    List<Operand> values = columnsOf(table, context);
    List<Field> fields = new ArrayList<>(Relations.scopeOf(table).fields());
    for (Field metadata : STORED.fields().subList(1, STORED.width())) {
      fields.add(metadata.inSlot(values.size()));
      values.add(metadata.operand());
    }
    Plan stored =
        execution -> {
          List<@Nullable Object[]> rows = new ArrayList<>();
          data.forEachRow((_, row) -> rows.add(row));
          execution.countRead(data, rows.size());
          return rows;
        };
    return new BoundRelation(
        new Project(stored, values),
        new ColumnScope(fields, fields.size())
            .renamed(qualifier, List.of())
            .withTerms(termsOf(values)));
  }

  /** The rows of the files that were added in a window and are still there at its end. */
  static BoundRelation insertsOf(
      CatalogObject table,
      List<Result.Heading> metadata,
      Function<Execution, ChangeWindow> window,
      List<String> qualifier,
      QueryContext context) {
    TableData data = context.host().storage().table(table.id());
    List<Operand> values = columnsOf(table, context);
    Field fileName = STORED.fields().get(1);
    Collections.addAll(
        values,
        Operand.constant(SqlType.text(6), "INSERT"),
        Operand.constant(SqlType.BOOLEAN, false),
        NO_ROW_ID,
        fileName.operand());
    List<Result.Heading> headings = new ArrayList<>(Relations.scopeOf(table).headings());
    headings.addAll(metadata);
    headings.add(new Result.Heading(fileName.name(), fileName.type()));
    Plan added =
        execution -> {
          ChangeWindow stretch = window.apply(execution);
          List<@Nullable Object[]> rows = new ArrayList<>();
          if (stretch.initialRows()) {
            data.forEachRowAt(stretch.from(), (_, row) -> rows.add(row));
          } else {
            for (Change change : data.netChanges(stretch.from(), stretch.to())) {
              if (change.after() != null) {
                rows.add(change.after());
              }
            }
          }
          execution.countRead(data, rows.size());
          return rows;
        };
    return new BoundRelation(
        new Project(added, values), ColumnScope.of(qualifier, headings).withTerms(termsOf(values)));
  }

  private static List<Term> termsOf(List<Operand> values) {
    return values.stream().map(Operand::term).toList();
  }

  private static List<Operand> columnsOf(CatalogObject table, QueryContext context) {
    return new ArrayList<>(
        table.table().columns().stream()
            .map(column ->
                valueOf(column, STORED.asColumnsOf(ObjectId.of(table)), context.inside(table)))
            .toList());
  }

  /** A column of an external table, from what is stored. */
  public static Operand valueOf(Column column, QueryContext context) {
    return valueOf(column, STORED, context);
  }

  private static Operand valueOf(Column column, ColumnScope stored, QueryContext context) {
    Code code = column.defaultValue();
    if (code == null) {
      return stored.fields().getFirst().operand();
    }
    Operand value = new ExpressionBinder(context, stored).bind(code.expression());
    return Coercions.cast(value, column.type())
        .withTerm(Term.Call.of(Term.Call.CAST, List.of(value.term()), column.type()));
  }
}
