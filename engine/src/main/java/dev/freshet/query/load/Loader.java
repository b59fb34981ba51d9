package dev.freshet.query.load;

import dev.freshet.catalog.Column;
import dev.freshet.datafile.FileRecord;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.bind.StageRows;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.dml.ErrorTable;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.dml.Target;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.FileReport;
import dev.freshet.query.run.Host;
import dev.freshet.query.stage.FileData;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.storage.Change;
import dev.freshet.storage.Write;
import dev.freshet.value.Casts;
import dev.freshet.value.Conventions;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns staged files into the rows of a table, under a COPY statement's format and ON_ERROR. */
public final class Loader {
  private static final String OPTIONS =
      """
      FILES PATTERN FILE_FORMAT VALIDATION_MODE ON_ERROR SIZE_LIMIT PURGE RETURN_FAILED_ONLY FORCE
      MATCH_BY_COLUMN_NAME INCLUDE_METADATA ENFORCE_LENGTH TRUNCATECOLUMNS LOAD_UNCERTAIN_FILES
      LOAD_MODE CLUSTER_AT_INGEST_TIME STORAGE_INTEGRATION CREDENTIALS ENCRYPTION INFER_NESTED_TYPES
      """;
  private static final String ABORT = "ABORT_STATEMENT";
  private static final String SKIP_SOME = "SKIP_FILE_";

  private final Target target;
  private final Stage stage;
  private final Options options;
  private final FileFormat format;
  private final ColumnMapping mapping;
  private final List<Casts.Converter> converters = new ArrayList<>();
  private final RowMaker maker;
  private final String onError;

  /** The rows that a file gives, which are none if it is skipped, and those for an error table. */
  public record Loaded(FileReport report, List<Change> rows, List<Change> errors) {}

  public Loader(Dml.Load load, boolean inPipe, QueryContext context) {
    Host host = context.host();
    List<Property> given = new ArrayList<>(load.options());
    if (load.transform() instanceof Query.Select select
        && select.from() instanceof Relation.Staged staged) {
      given.addAll(staged.options());
    }
    context.binding().useFiles(given);
    this.target = Target.named(load.table(), context, "INSERT");
    this.stage = Stage.at(load.from(), Stage.Use.READ, context.names(), host);
    this.options =
        Options.of(given, host)
            .allowing(OPTIONS)
            .over(Options.of(stage.owner()).group(stage.ownProperty("COPY_OPTIONS"), host))
            .over(Options.of(target.table()).group("STAGE_COPY_OPTIONS", host));
    this.onError =
        options.word(
            "ON_ERROR", inPipe ? "SKIP_FILE" : ABORT, ABORT + "|CONTINUE|SKIP_FILE(_\\d{1,9}%?)?");
    if (options.flag("INFER_NESTED_TYPES", false)) {
      throw SqlException.unsupported("INFER_NESTED_TYPES");
    }
    this.format = FileFormat.chosen(options, stage, target.table(), context.names(), host);
    this.mapping = new ColumnMapping(load, target, stage.id(), format, options, context);
    List<Column> columns = mapping.columns();
    this.maker =
        target
            .takingRows(new RowSource.Scan(stage.id()))
            .inserting(
                columns,
                IntStream.range(0, mapping.values().size())
                    .mapToObj(i ->
                        Operand.slot(i < columns.size() ? columns.get(i).type() : SqlType.NULL, i)
                            .withTerm(mapping.values().get(i).term()))
                    .toList());
    for (int i = 0; i < Math.min(columns.size(), mapping.values().size()); i++) {
      converters.add(
          converter(
              mapping.values().get(i).type(), columns.get(i).type(), context.host().conventions()));
    }
  }

  private Casts.Converter converter(SqlType from, SqlType to, Conventions conventions) {
    boolean truncates =
        options.flag("TRUNCATECOLUMNS", false) || !options.flag("ENFORCE_LENGTH", true);
    if (!truncates || to.kind() != SqlType.Kind.TEXT) {
      return format.converter(from, to, conventions);
    }
    Casts.Converter whole = format.converter(from, SqlType.TEXT, conventions);
    return (value, zone) ->
        whole.convert(value, zone) instanceof String text
            ? text.substring(
                0,
                text.offsetByCodePoints(
                    0, Math.min(to.precision(), text.codePointCount(0, text.length()))))
            : null;
  }

  public Target target() {
    return target;
  }

  public Stage stage() {
    return stage;
  }

  public Options options() {
    return options;
  }

  FileFormat format() {
    return format;
  }

  ColumnMapping mapping() {
    return mapping;
  }

  public boolean abortsOnError() {
    return onError.equals(ABORT);
  }

  /** Fails at the first bad row under ABORT_STATEMENT. */
  public Loaded load(StagedFile file, Execution execution) {
    FileData contents = format.read(file);
    var errors = new Errors(file);
    List<Change> rows = new ArrayList<>();
    long parsed = 0;
    for (FileRecord record : contents.records()) {
      errors.column = -1;
      try {
        rows.add(Change.insert(row(record, ++parsed, contents.header(), errors, execution)));
      } catch (SqlException error) {
        errors.add(error, record);
        if (target.errors() != null) {
          errors.entries.add(entryFor(error, record, errors.column, contents.header(), execution));
        }
      }
    }
    execution.countRead(stage.weighed(), (int) parsed);
    target.data().weighAtLeast(execution.weight());
    long limit = errorLimit(parsed);
    if (errors.count > 0 && errors.count == limit - 1 && onError.endsWith("%")) {
      execution.host().assume(Assumption.SKIP_FILE_SHARE);
    }
    if (errors.count >= limit) {
      rows.clear();
    }
    boolean skipped = errors.count >= limit && !onError.equals("CONTINUE");
    return new Loaded(
        new FileReport(
            stage.display(""),
            file.path(),
            file.size(),
            contents.bytes() * stage.weighed().weight(),
            parsed,
            rows.size(),
            errors.count,
            limit,
            errors.first),
        rows,
        errors.entries.stream().limit(skipped ? 1 : Long.MAX_VALUE).toList());
  }

  /** The write of some rows to the error table, if the table has one. */
  public Optional<Write> logging(List<Change> entries) {
    return Optional.ofNullable(target.errors()).map(errors -> errors.adding(entries));
  }

  /** The record's fields are named by their columns only where they go straight into those. */
  private Change entryFor(
      SqlException error, FileRecord record, int bad, List<String> header, Execution execution) {
    Map<String, Object> values = new HashMap<>();
    List<Column> columns = mapping.columns();
    List<@Nullable Object> fields = bad < 0 ? record.fields() : mapping.fields(record, header);
    boolean linesUp = bad >= 0 && mapping.isDirect();
    for (int i = 0; i < fields.size(); i++) {
      values.put(
          linesUp && i < columns.size() ? columns.get(i).name() : "$" + (i + 1),
          ErrorTable.asField(fields.get(i), linesUp && i == bad));
    }
    return ErrorTable.entry(error, bad < 0 ? null : columns.get(bad).name(), values, execution);
  }

  private @Nullable Object[] row(
      FileRecord record, long number, List<String> header, Errors errors, Execution execution) {
    if (record.problem() != null) {
      throw record.problem();
    }
    int expected = mapping.fieldCount(header).orElse(record.fields().size());
    if (record.fields().size() != expected) {
      throw ErrorCode.FILE_COLUMN_COUNT.error(
          ("Number of columns in file (%s) does not match that of the corresponding table (%s), use"
                  + " file format option error_on_column_count_mismatch=false to ignore this error")
              .formatted(record.fields().size(), expected));
    }
    @Nullable Object[] staged =
        StageRows.row(
            stage, errors.file, number, mapping.fields(record, header), mapping.width(), execution);
    @Nullable Object[] values = new Object[converters.size()];
    for (int i = 0; i < values.length; i++) {
      errors.column = i;
      Object value = mapping.values().get(i).evaluate(staged, execution);
      values[i] = value == null ? null : converters.get(i).convert(value, execution.zone());
      if (values[i] == null && mapping.columns().get(i).notNull()) {
        throw ErrorCode.NULL_IN_NOT_NULL.error("NULL result in a non-nullable column");
      }
    }
    errors.column = -1;
    return maker.make(values, execution);
  }

  /** The number of bad rows at which a whole file is dropped. */
  private long errorLimit(long rows) {
    if (!onError.startsWith(SKIP_SOME)) {
      return onError.equals("CONTINUE") ? Math.max(1, rows) : 1;
    }
    long amount = Long.parseLong(onError.substring(SKIP_SOME.length()).replace("%", ""));
    return onError.endsWith("%") ? rows * amount / 100 + 1 : Math.max(1, amount);
  }

  /** The bad rows of one file. */
  private final class Errors {
    final StagedFile file;
    final List<Change> entries = new ArrayList<>();
    long count;
    FileReport.@Nullable Problem first;

    /** The column whose value is being worked out, or -1. */
    int column;

    Errors(StagedFile file) {
      this.file = file;
    }

    void add(SqlException error, FileRecord record) {
      error.requireSnowflakes();
      String name =
          column < 0
              ? null
              : "\"%s\"[\"%s\":%s]"
                  .formatted(
                      target.table().name(), mapping.columns().get(column).name(), column + 1);
      if (abortsOnError()) {
        throw StageRows.located(error, file, record.line())
            .suffixed(name == null ? "" : ", column " + name);
      } else if (count++ == 0) {
        first =
            new FileReport.Problem(
                error.code(),
                error.getMessage(),
                record.line(),
                column < 0 ? 1 : mapping.startOf(column, record),
                name);
      }
    }
  }
}
