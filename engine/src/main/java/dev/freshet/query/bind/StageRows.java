package dev.freshet.query.bind;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.datafile.FileRecord;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.tree.Relation;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows that a query sees in staged files: the metadata, and then {@code $1} and the rest. */
public final class StageRows {
  private static final List<Result.Heading> METADATA =
      List.of(
          new Result.Heading("METADATA$FILENAME", SqlType.TEXT),
          new Result.Heading("METADATA$FILE_ROW_NUMBER", SqlType.INTEGER),
          new Result.Heading("METADATA$FILE_CONTENT_KEY", SqlType.TEXT),
          new Result.Heading("METADATA$FILE_LAST_MODIFIED", SqlType.TIMESTAMP_NTZ),
          new Result.Heading("METADATA$START_SCAN_TIME", SqlType.TIMESTAMP_LTZ));

  public static final int FIRST_FIELD = METADATA.size();

  private StageRows() {}

  /** A stage in FROM. */
  public static BoundRelation bind(Relation.Staged staged, QueryContext context) {
    Host host = context.host();
    context.binding().useFiles(staged.options());
    Stage stage = Stage.at(staged.location(), Stage.Use.READ, context.names(), host);
    Options options = Options.of(staged.options(), host).allowing("FILE_FORMAT PATTERN");
    FileFormat format = FileFormat.chosen(options, stage, null, context.names(), host);
    Predicate<String> pattern = options.pattern();
    ColumnScope scope = scope(format, staged.columns());
    return new BoundRelation(
            execution -> {
              List<@Nullable Object[]> rows = new ArrayList<>();
              for (StagedFile file :
                  stage.files(found -> pattern.test(stage.fileName(found.path())))) {
                long number = 0;
                for (FileRecord record : format.read(file).records()) {
                  requireReadable(record, file);
                  rows.add(row(stage, file, ++number, record.fields(), scope.width(), execution));
                }
              }
              execution.countRead(stage.weighed(), rows.size());
              return rows;
            },
            scope)
        .asScanOf(stage.id());
  }

  /** Each record of a file as an external table's VALUE. Those that cannot be read are left out. */
  public static List<Object> values(FileFormat format, StagedFile file) {
    List<Object> values = new ArrayList<>();
    for (FileRecord record : format.read(file).records()) {
      if (record.problem() == null && format.csv() == null) {
        values.add(requireNonNullElse(record.field(0), JsonNull.INSTANCE));
      } else if (record.problem() == null) {
        Map<String, Object> fields = new HashMap<>();
        for (int i = 0; i < record.fields().size(); i++) {
          Object field = record.field(i);
          if (field != null) {
            fields.put("c" + (i + 1), field);
          }
        }
        values.add(VariantObject.of(fields));
      }
    }
    return values;
  }

  static void requireReadable(FileRecord record, StagedFile file) {
    if (record.problem() != null) {
      throw located(record.problem(), file, record.line());
    }
  }

  public static SqlException located(SqlException error, StagedFile file, long line) {
    return error.suffixed("\n  File '" + file.path() + "', line " + line);
  }

  /** A star stands for the one column of a value, and for none of CSV. */
  public static ColumnScope scope(FileFormat format, int columns) {
    List<Field> fields = new ArrayList<>();
    METADATA.forEach(
        column -> fields.add(Field.byNameOnly(column.name(), column.type(), fields.size())));
    if (format.csv() == null) {
      fields.add(Field.plain(List.of(), "$1", SqlType.VARIANT, FIRST_FIELD));
    } else {
      for (int i = 1; i <= columns; i++) {
        fields.add(Field.byNameOnly("$" + i, SqlType.TEXT, fields.size()));
      }
    }
    return new ColumnScope(fields, fields.size());
  }

  public static @Nullable Object[] row(
      Stage stage,
      StagedFile file,
      long number,
      List<@Nullable Object> fields,
      int width,
      Execution execution) {
    @Nullable Object[] row = new Object[width];
    row[0] = stage.fileName(file.path());
    row[1] = number;
    row[2] = file.md5();
    row[3] = LocalDateTime.ofInstant(Instant.ofEpochMilli(file.modifiedAt()), ZoneOffset.UTC);
    row[4] = execution.now();
    for (int i = 0; i < fields.size() && FIRST_FIELD + i < width; i++) {
      row[FIRST_FIELD + i] = fields.get(i);
    }
    return row;
  }
}
