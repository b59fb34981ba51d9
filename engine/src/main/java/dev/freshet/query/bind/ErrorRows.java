package dev.freshet.query.bind;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Relation;
import dev.freshet.storage.HiddenTable;
import dev.freshet.value.SqlType;
import java.util.List;

/** Binds {@code ERROR_TABLE(t)}. */
public final class ErrorRows {
  private static final List<Column> COLUMNS =
      List.of(
          Column.plain("TIMESTAMP", SqlType.TIMESTAMP_LTZ, 0),
          Column.plain("QUERY_ID", SqlType.TEXT, 1),
          Column.plain("ERROR_CODE", SqlType.INTEGER, 2),
          Column.plain("ERROR_METADATA", SqlType.OBJECT, 3),
          Column.plain("ERROR_DATA", SqlType.OBJECT, 4));

  private ErrorRows() {}

  static BoundRelation bind(Relation.Table reference, QueryContext context) {
    CatalogObject table = tableNamed(reference.name(), "SELECT ERROR TABLE", context);
    context.noteRead(table, reference.name().span());
    List<Result.Heading> headings =
        COLUMNS.stream().map(column -> new Result.Heading(column.name(), column.type())).toList();
    return Relations.scan(
            context.host().storage().table(HiddenTable.ERRORS.of(table.id())),
            new RowReader(COLUMNS, new Object[COLUMNS.size()]),
            ColumnScope.of(List.of(), headings),
            RowSource.made(),
            context)
        .aliased(reference.alias());
  }

  /** The table whose error table a statement means. */
  public static CatalogObject tableNamed(Name name, String privilege, QueryContext context) {
    CatalogObject table = context.names().relation(context.name(name));
    if (!Boolean.parseBoolean(table.property(Setting.ERROR_LOGGING))) {
      throw ErrorCode.COMPILATION
          .at(name.span(), "Table '" + table.name() + "' has no error table.")
          .withHint("Give it ERROR_LOGGING = TRUE.");
    }
    context.names().require(privilege, table);
    return table;
  }
}
