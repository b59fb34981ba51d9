package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.datafile.FileColumn;
import dev.freshet.datafile.FileType;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.stage.FileData;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.SchemaDetection;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table function INFER_SCHEMA. */
public final class InferSchema {
  public static final List<String> PARAMETERS =
      List.of(
          "LOCATION",
          "FILE_FORMAT",
          "FILES",
          "IGNORE_CASE",
          "MAX_FILE_COUNT",
          "MAX_RECORDS_PER_FILE",
          "KIND",
          "INFER_NESTED_TYPES");

  private static final List<Result.Heading> HEADINGS =
      List.of(
          new Result.Heading("COLUMN_NAME", SqlType.TEXT),
          new Result.Heading("TYPE", SqlType.TEXT),
          new Result.Heading("NULLABLE", SqlType.BOOLEAN),
          new Result.Heading("EXPRESSION", SqlType.TEXT),
          new Result.Heading("FILENAMES", SqlType.TEXT),
          new Result.Heading("ORDER_ID", SqlType.INTEGER));

  private final Options options;
  private final List<String> named = new ArrayList<>();
  private final Stage stage;
  private final FileFormat format;

  private InferSchema(Map<String, Expr> arguments, QueryContext context) {
    Host host = context.host();
    Map<String, String> given = new HashMap<>();
    arguments.forEach((name, expr) -> {
      for (Expr item : expr instanceof Expr.Tuple tuple ? tuple.items() : List.of(expr)) {
        String text = String.valueOf(context.constant(item).asText(host.zone()));
        given.put(name, text);
        if (name.equals("FILES")) {
          named.add(text);
        }
      }
    });
    this.options = new Options(given);
    if (!options.has("LOCATION") || !options.has("FILE_FORMAT")) {
      throw ErrorCode.TOO_FEW_ARGUMENTS.error("INFER_SCHEMA needs a LOCATION and a FILE_FORMAT.");
    } else if (options.word("KIND", "STANDARD", "STANDARD|ICEBERG").equals("ICEBERG")) {
      throw SqlException.unsupported("INFER_SCHEMA with KIND => 'ICEBERG'");
    } else if (options.flag("INFER_NESTED_TYPES", false)) {
      throw SqlException.unsupported("INFER_NESTED_TYPES");
    }
    try {
      this.stage =
          Stage.at(
              Parser.location(options.text("LOCATION", "")), Stage.Use.READ, context.names(), host);
      this.format = FileFormat.chosen(options, stage, null, context.names(), host);
    } catch (SqlException error) {
      throw error.movedTo(requireNonNull(arguments.get("LOCATION")).span());
    }
    if (format.type() == FileType.XML) {
      throw ErrorCode.COMPILATION.error("INFER_SCHEMA does not support files of the type XML.");
    }
  }

  public static BoundRelation bind(Map<String, Expr> arguments, QueryContext context) {
    context.binding().useFiles(List.of());
    var function = new InferSchema(arguments, context);
    return new BoundRelation(_ -> function.rows(), ColumnScope.of(List.of(), HEADINGS));
  }

  private List<@Nullable Object[]> rows() {
    boolean ignoresCase = options.flag("IGNORE_CASE", false);
    var detection = new SchemaDetection(format, ignoresCase);
    List<StagedFile> files =
        named.isEmpty() ? stage.files(_ -> true) : named.stream().map(stage::require).toList();
    files.stream()
        .limit(options.number("MAX_FILE_COUNT", Long.MAX_VALUE))
        .forEach(file -> {
          long mostRecords = options.number("MAX_RECORDS_PER_FILE", Long.MAX_VALUE);
          FileData data = format.read(file);
          data.records().stream()
              .limit(format.type().hasSchema() && !data.declared().isEmpty() ? 0 : mostRecords)
              .forEach(record -> StageRows.requireReadable(record, file));
          detection.add(stage.fileName(file.path()), data, mostRecords);
        });
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (FileColumn column : detection.columns()) {
      String type = nameOf(column.type());
      rows.add(
          new Object[] {
            column.name(),
            type,
            column.nullable(),
            pathOf(column.name(), ignoresCase) + "::" + type,
            String.join(", ", detection.filesWith(column)),
            (long) rows.size()
          });
    }
    return rows;
  }

  private String pathOf(String column, boolean ignoresCase) {
    if (format.csv() != null && !format.csv().hasHeader()) {
      return "$" + column.substring(1);
    }
    return ignoresCase
        ? "GET_IGNORE_CASE($1, " + Identifiers.literal(column) + ")"
        : "$1:" + (column.matches("[A-Za-z_]\\w*") ? column : Identifiers.quote(column));
  }

  private static String nameOf(SqlType type) {
    return switch (type.kind()) {
      case NUMBER -> "NUMBER(" + type.precision() + ", " + type.scale() + ")";
      case FLOAT -> "REAL";
      default -> type.kind().name();
    };
  }
}
