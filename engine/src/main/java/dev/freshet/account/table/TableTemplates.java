package dev.freshet.account.table;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.function.scalar.ColumnDescriptions;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Transaction;
import dev.freshet.value.VariantArray;
import java.util.List;

/** Gives CREATE TABLE ... USING TEMPLATE the columns that its query describes. */
public final class TableTemplates {
  private TableTemplates() {}

  /** The same statement, with its columns written out. */
  public static Create.Table expanded(Create.Table tree, Host host) {
    Query template = requireNonNull(tree.template());
    Transaction transaction = host.storage().begin(0);
    try {
      Result result = Prepared.query(template, host).run(host, transaction).result();
      if (result.rows().size() != 1
          || !(result.firstValue().value() instanceof VariantArray columns)) {
        throw ErrorCode.COMPILATION.at(
            template.span(), "Invalid template: template must be a non-null JSON array");
      } else if (columns.size() == 0) {
        // Snowflake fails too on an empty stage, but the real stage may well have files.
        throw SqlException.unsupported("a table whose template finds no columns")
            .movedTo(template.span())
            .withHint(
                "INFER_SCHEMA finds columns only once the stage has a file. PUT one there first.");
      }
      return new Create.Table(
          tree.header(),
          definitions(columns, tree),
          tree.constraints(),
          null,
          null,
          null,
          null,
          tree.clustering(),
          tree.unsupported(),
          tree.span());
    } finally {
      transaction.rollback();
    }
  }

  private static List<ColumnDefinition> definitions(VariantArray columns, Create.Table tree) {
    try {
      String list =
          ColumnDescriptions.of(
              columns,
              tree.header().kind() == ObjectKind.EXTERNAL_TABLE ? "external_table" : "table");
      Statement statement =
          Parser.statement(new Source("template", "CREATE TABLE t (" + list + ")"));
      if (statement instanceof Create.Table table) {
        return table.columns();
      }
      throw ErrorCode.COMPILATION.error("Invalid template: these are no columns: " + list);
    } catch (SqlException error) {
      throw error.movedTo(tree.span());
    }
  }
}
