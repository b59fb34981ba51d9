package dev.freshet.query.load;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.datafile.FileType;
import dev.freshet.datafile.ValueLayout;
import dev.freshet.datafile.parquet.ParquetOutput;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.dml.Mutation;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.run.UnloadedFile;
import dev.freshet.query.scope.Field;
import dev.freshet.query.stage.CsvDialect;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.sql.tree.Dml;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.Conventions;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** COPY INTO a stage. All the rows go to one file, or to one for each partition. */
public final class Unload {
  private static final String OPTIONS =
      """
      FILE_FORMAT OVERWRITE SINGLE MAX_FILE_SIZE INCLUDE_QUERY_ID DETAILED_OUTPUT HEADER
      VALIDATION_MODE STORAGE_INTEGRATION CREDENTIALS ENCRYPTION
      """;
  private static final List<Result.Heading> HEADINGS =
      Stream.of("rows_unloaded", "input_bytes", "output_bytes")
          .map(name -> new Result.Heading(name, SqlType.INTEGER))
          .toList();

  private final Dml.Unload tree;
  private final Stage stage;
  private final Options options;
  private final FileFormat format;
  private final BoundRelation source;
  private final List<Field> columns;
  private final @Nullable Operand partition;

  private Unload(Dml.Unload tree, QueryContext context) {
    Host host = context.host();
    context.binding().useFiles(tree.options());
    this.tree = tree;
    this.stage = Stage.at(tree.into(), Stage.Use.WRITE, context.names(), host);
    this.options = Options.of(tree.options(), host).allowing(OPTIONS);
    this.format = FileFormat.chosen(options, stage, null, context.names(), host);
    this.source = QueryBinder.bind(tree.source(), context);
    this.columns = source.scope().visible();
    context
        .binding()
        .recorder()
        .write(
            new Analysis.Write(
                stage.id(), Analysis.Action.INSERT, source.scope().outputs(), source.rows()));
    this.partition =
        tree.partition() == null
            ? null
            : Coercions.cast(
                new ExpressionBinder(context, source.scope()).bind(tree.partition()), SqlType.TEXT);
    if (options.has("VALIDATION_MODE") || options.flag("DETAILED_OUTPUT", false)) {
      throw SqlException.unsupported(
          options.has("VALIDATION_MODE") ? "VALIDATION_MODE" : "DETAILED_OUTPUT");
    } else if (!EnumSet.of(FileType.CSV, FileType.JSON, FileType.PARQUET).contains(format.type())) {
      throw ErrorCode.COMPILATION
          .error("Unsupported feature 'unloading to files of the type " + format.type() + "'.")
          .withHint("Snowflake writes CSV, JSON and Parquet.");
    } else if (format.type() == FileType.JSON
        && (columns.size() != 1 || !columns.getFirst().type().isSemiStructured())) {
      throw ErrorCode.COMPILATION
          .error("Unsupported feature 'unloading of more than one column or non-json values'.")
          .withHint("Select one VARIANT, such as OBJECT_CONSTRUCT(*).");
    } else if (namesByQuery()
        && (options.flag("SINGLE", false) || options.flag("OVERWRITE", false))) {
      throw ErrorCode.COMPILATION.error(
          "SINGLE and OVERWRITE cannot go with PARTITION BY or INCLUDE_QUERY_ID.");
    }
  }

  public static Mutation bind(Dml.Unload tree, QueryContext context) {
    return new Mutation(List.of(), new Unload(tree, context)::run);
  }

  private boolean namesByQuery() {
    return partition != null || options.flag("INCLUDE_QUERY_ID", false);
  }

  private StatementOutcome run(Execution execution) {
    List<@Nullable Object[]> rows = source.plan().rows(execution);
    SortedMap<String, List<@Nullable Object[]>> byPath = new TreeMap<>();
    String query = namesByQuery() ? "_" + QueryIds.text(execution.transaction().statement()) : "";
    for (@Nullable Object[] row : rows) {
      byPath.computeIfAbsent(pathOf(row, query, execution), _ -> new ArrayList<>()).add(row);
    }
    SortedMap<String, byte[]> files = new TreeMap<>();
    long input = 0;
    for (var file : byPath.entrySet()) {
      if (stage.file(file.getKey()).isPresent() && !options.flag("OVERWRITE", false)) {
        throw ErrorCode.FILES_EXIST.error(
            "Files already existing at the unload destination: "
                + tree.into().span().text()
                + ". Use overwrite option to force unloading.");
      }
      byte[] content =
          format.type() == FileType.PARQUET
              ? parquet(file.getValue(), execution.zone())
              : text(file.getValue(), execution.zone(), execution.conventions())
                  .getBytes(StandardCharsets.UTF_8);
      input += content.length;
      files.put(file.getKey(), format.packing().pack(content));
    }
    stage.weighed().weighAtLeast(execution.weight());
    long output = files.values().stream().mapToLong(content -> content.length).sum();
    return new StatementOutcome(
        new Result(HEADINGS, RowOperations.of(new Object[] {(long) rows.size(), input, output})),
        List.of(),
        rows.size(),
        execution.rowsRead() + (long) rows.size() * execution.weight(),
        () -> {
          files.forEach(stage::put);
          for (Map.Entry<String, List<@Nullable Object[]>> file : byPath.entrySet()) {
            execution.host().fileUnloaded(() -> unloaded(file.getKey(), file.getValue()));
          }
        });
  }

  private UnloadedFile unloaded(String path, List<@Nullable Object[]> rows) {
    List<@Nullable Object[]> values = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] fields = new Object[columns.size()];
      Arrays.setAll(fields, i -> row[columns.get(i).slot()]);
      values.add(fields);
    }
    List<Result.Heading> headings =
        columns.stream().map(column -> new Result.Heading(column.name(), column.type())).toList();
    return new UnloadedFile(
        stage.id(),
        stage.keyOf(path),
        new Result(headings, values),
        () -> stage.file(path).isPresent());
  }

  private String pathOf(@Nullable Object[] row, String query, Execution execution) {
    String path = stage.prefix();
    if (partition != null) {
      path = stage.below(requireNonNullElse(partition.evaluate(row, execution), "__NULL__") + "/");
    }
    String stem = path.isEmpty() || path.endsWith("/") ? path + "data" : path;
    return options.flag("SINGLE", false) ? stem : stem + query + "_0_0_0" + format.suffix();
  }

  /** Snowflake keeps the names only with HEADER, and times only to the millisecond. */
  private byte[] parquet(List<@Nullable Object[]> rows, ZoneId zone) {
    SequencedMap<String, ValueLayout> layouts = new LinkedHashMap<>();
    for (Field column : columns) {
      SqlType type = column.type();
      if (type.isTimestamp() && type.kind() != SqlType.Kind.TIMESTAMP_NTZ) {
        throw ErrorCode.BAD_FILE
            .error(
                "Error encountered when unloading to PARQUET: TIMESTAMP_TZ and LTZ types are not"
                    + " supported for unloading to Parquet.")
            .withHint("Cast " + column.name() + " to TIMESTAMP_NTZ.");
      }
      String name = options.flag("HEADER", false) ? column.name() : "_COL_" + layouts.size();
      if (layouts.put(name, new ValueLayout.Plain(type)) != null) {
        throw ErrorCode.COMPILATION.error("duplicate column name '" + name + "'");
      }
    }
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      List<@Nullable Object> fields = new ArrayList<>();
      columns.forEach(column -> fields.add(row[column.slot()]));
      values.add(fields);
    }
    return ParquetOutput.write(layouts, values, format.usesSnappy(), ChronoUnit.MILLIS, zone);
  }

  private String text(List<@Nullable Object[]> rows, ZoneId zone, Conventions conventions) {
    var text = new StringBuilder();
    CsvDialect csv = format.csv();
    if (csv == null) {
      for (@Nullable Object[] row : rows) {
        text.append(
                conventions.json(
                    requireNonNullElse(row[columns.getFirst().slot()], JsonNull.INSTANCE), zone))
            .append('\n');
      }
      return text.toString();
    }
    if (options.flag("HEADER", false)) {
      text.append(
          columns.stream()
              .map(column -> csv.write(column.name(), true))
              .collect(joining(csv.fieldDelimiter(), "", csv.recordDelimiter())));
    }
    List<Function<Object, String>> printers =
        columns.stream().map(column -> format.printer(column.type(), zone, conventions)).toList();
    for (@Nullable Object[] row : rows) {
      for (int i = 0; i < columns.size(); i++) {
        Object value = row[columns.get(i).slot()];
        if (Objects.equals(value, "") && csv.quote().isEmpty() && csv.emptyIsNull()) {
          throw ErrorCode.EMPTY_STRING_UNLOADED
              .error(
                  "Cannot unload empty string without file format option"
                      + " field_optionally_enclosed_by being specified.")
              .withHint("Set FIELD_OPTIONALLY_ENCLOSED_BY, or EMPTY_FIELD_AS_NULL = FALSE.");
        }
        boolean isText = !(value instanceof Number || value instanceof Boolean);
        text.append(i == 0 ? "" : csv.fieldDelimiter())
            .append(csv.write(value == null ? null : printers.get(i).apply(value), isText));
      }
      text.append(csv.recordDelimiter());
    }
    return text.toString();
  }
}
