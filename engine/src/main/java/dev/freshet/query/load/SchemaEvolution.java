package dev.freshet.query.load;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Resolver;
import dev.freshet.datafile.FileColumn;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.stage.FileData;
import dev.freshet.query.stage.SchemaDetection;
import dev.freshet.query.stage.StagedFile;
import java.util.ArrayList;
import java.util.List;

/** Fits a table with ENABLE_SCHEMA_EVOLUTION to the files that are loaded into it by name. */
public final class SchemaEvolution {
  private static final int MOST_NEW_COLUMNS = 100;

  private SchemaEvolution() {}

  /**
   * Adds the columns that the table lacks, and drops NOT NULL from those that a file lacks.
   *
   * @return whether the table has changed, so that the load must be bound again
   */
  public static boolean apply(Loader loader, List<StagedFile> files, Resolver names) {
    CatalogObject table = loader.target().table();
    ColumnMapping mapping = loader.mapping();
    if (!mapping.evolves()) {
      return false;
    }
    var all = new SchemaDetection(loader.format(), mapping.ignoresCase());
    List<Column> columns = new ArrayList<>(table.table().columns());
    for (StagedFile file : files) {
      FileData data = loader.format().read(file);
      all.add(file.path(), data, Long.MAX_VALUE);
      var own = new SchemaDetection(loader.format(), false);
      own.add(file.path(), data, Long.MAX_VALUE);
      List<String> present = own.columns().stream().map(FileColumn::name).toList();
      columns.replaceAll(column ->
          !present.isEmpty() && mapping.lacks(present, column)
              ? column.withNotNull(false)
              : column);
    }
    int slot = table.table().slots();
    for (FileColumn found : all.columns()) {
      if (!found.name().isEmpty()
          && table.table().columns().stream()
              .noneMatch(column -> mapping.matches(found.name(), column))) {
        columns.add(Column.plain(found.name(), found.type(), slot++));
      }
    }
    if (slot - table.table().slots() > MOST_NEW_COLUMNS) {
      throw ErrorCode.BAD_FILE
          .error(
              "Schema evolution would add more than "
                  + MOST_NEW_COLUMNS
                  + " columns to "
                  + table.name()
                  + ".")
          .withHint("Add them with ALTER TABLE first.");
    } else if (columns.equals(table.table().columns())) {
      return false;
    }
    names.catalog().redefine(table, table.table().withColumns(columns));
    return true;
  }
}
