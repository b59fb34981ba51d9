package dev.freshet.query.load;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Resolver;
import dev.freshet.datafile.FileRecord;
import dev.freshet.datafile.FileType;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.StageRows;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.dml.Target;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.stage.CsvDialect;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which columns a COPY fills, and with what from each record. */
final class ColumnMapping {
  private final Dml.Load load;
  private final ObjectId stage;
  private final FileFormat format;
  private final QueryContext context;
  private final String matching;
  private final List<Column> columns;
  private final List<Operand> values = new ArrayList<>();
  private final int width;
  private final boolean mayEvolve;
  private final Set<String> metadataColumns = new HashSet<>();

  ColumnMapping(
      Dml.Load load,
      Target target,
      ObjectId stage,
      FileFormat format,
      Options options,
      QueryContext context) {
    this.load = load;
    this.stage = stage;
    this.format = format;
    this.context = context;
    this.matching =
        options.word("MATCH_BY_COLUMN_NAME", "NONE", "NONE|CASE_SENSITIVE|CASE_INSENSITIVE");
    this.columns = target.columns(load.columns());
    Resolver names = context.names();
    this.mayEvolve =
        byName()
            && Options.of(target.table()).flag("ENABLE_SCHEMA_EVOLUTION", false)
            && names.access().has(names.context().role(), "EVOLVE SCHEMA", target.table());
    this.width = load.transform() == null ? direct(options) : transformed(load.transform());
  }

  List<Column> columns() {
    return columns;
  }

  /** The value for each column, before it is converted, from a row of {@link StageRows}. */
  List<Operand> values() {
    return values;
  }

  int width() {
    return width;
  }

  /** How many fields each record of a file must have, if that is checked. */
  OptionalInt fieldCount(List<String> header) {
    if (format.csv() == null || load.transform() != null || !format.checksColumnCount()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(
        byName() && !mayEvolve ? header.size() : columns.size() - metadataColumns.size());
  }

  /** Whether the table follows its files. With CSV, their columns must be free to differ. */
  boolean evolves() {
    return mayEvolve && (format.csv() == null || !format.checksColumnCount());
  }

  boolean ignoresCase() {
    return matching.equals("CASE_INSENSITIVE");
  }

  boolean matches(String field, Column column) {
    return ignoresCase() ? field.equalsIgnoreCase(column.name()) : field.equals(column.name());
  }

  /** Whether a file with some fields has nothing for a column. */
  boolean lacks(List<String> fields, Column column) {
    return !metadataColumns.contains(column.name()) && indexOf(column, fields) < 0;
  }

  /** Where in its line the field of a column starts, as far as that is known. */
  int startOf(int column, FileRecord record) {
    return !byName() && load.transform() == null && column < record.starts().size()
        ? record.starts().get(column)
        : 1;
  }

  /** A record's fields, in the order of the columns if they are matched by name. */
  List<@Nullable Object> fields(FileRecord record, List<String> header) {
    if (!byName()) {
      return record.fields();
    }
    List<String> names = record.field(0) instanceof VariantObject object ? object.keys() : header;
    List<@Nullable Object> fields = new ArrayList<>();
    for (Column column : columns) {
      if (format.csv() != null) {
        fields.add(record.field(indexOf(column, names)));
      } else if (record.field(0) instanceof VariantObject object) {
        int index = indexOf(column, names);
        fields.add(index < 0 ? null : cleaned(object.valueAt(index)));
      } else {
        throw ErrorCode.BAD_FILE
            .error("MATCH_BY_COLUMN_NAME needs each top-level value to be an object.")
            .withHint("For a file that holds one array, use STRIP_OUTER_ARRAY = TRUE.");
      }
    }
    return fields;
  }

  /** In a typed file, NULL_IF and TRIM_SPACE count only when it is loaded by name. */
  private @Nullable Object cleaned(Object value) {
    if (!format.type().hasSchema()) {
      return value;
    }
    Object trimmed =
        value instanceof String text && format.options().flag("TRIM_SPACE", false)
            ? text.strip()
            : value;
    return value instanceof JsonNull
            || (!format.nulls().isEmpty() && format.nulls().contains(trimmed.toString()))
        ? null
        : trimmed;
  }

  private int indexOf(Column column, List<String> names) {
    int exact = names.indexOf(column.name());
    return exact >= 0
        ? exact
        : IntStream.range(0, names.size())
            .filter(i -> matches(names.get(i), column))
            .findFirst()
            .orElse(-1);
  }

  boolean isDirect() {
    return load.transform() == null;
  }

  private boolean byName() {
    return !matching.equals("NONE");
  }

  private int direct(Options options) {
    CsvDialect csv = format.csv();
    if (csv != null && csv.hasHeader() != byName()) {
      throw ErrorCode.COMPILATION.error(
          "For CSV, MATCH_BY_COLUMN_NAME and PARSE_HEADER = TRUE must be used together.");
    } else if (format.type() == FileType.XML && byName()) {
      throw ErrorCode.COMPILATION.error(
          "MATCH_BY_COLUMN_NAME is not supported for files of the type XML.");
    } else if (csv == null
        && !byName()
        && (columns.size() != 1 || !columns.getFirst().type().isSemiStructured())) {
      throw ErrorCode.ONE_VARIANT_COLUMN
          .error(
              format.type()
                  + " file format can produce one and only one column of type variant, object, or"
                  + " array.")
          .withHint("Use MATCH_BY_COLUMN_NAME, or COPY from a SELECT.");
    }
    Options metadata = options.group("INCLUDE_METADATA", context.host());
    if (!metadata.values().isEmpty() && !byName()) {
      throw ErrorCode.COMPILATION.error("INCLUDE_METADATA needs MATCH_BY_COLUMN_NAME.");
    }
    metadata.allowing(columns.stream().map(Column::name).collect(joining(" ")));
    metadataColumns.addAll(metadata.values().keySet());
    for (Column column : columns) {
      String wanted = metadata.text(column.name());
      Field field =
          wanted == null
              ? null
              : StageRows.scope(format, 0).asColumnsOf(stage).find(List.of(wanted));
      if (wanted != null && field == null) {
        throw metadata.invalid(column.name());
      }
      SqlType type = csv == null ? SqlType.VARIANT : SqlType.TEXT;
      var origin = new ColumnId(stage, byName() ? column.name() : "$" + (values.size() + 1));
      values.add(
          field != null
              ? field.operand()
              : Operand.slot(type, StageRows.FIRST_FIELD + values.size())
                  .withTerm(new Term.Column(origin, type)));
    }
    return StageRows.FIRST_FIELD + columns.size();
  }

  private int transformed(Query transform) {
    if (byName()) {
      throw ErrorCode.COMPILATION.error(
          "match_by_column_name is not supported with copy transform.");
    }
    if (!(transform instanceof Query.Select select
        && select.from() instanceof Relation.Staged staged
        && isSimple(select))) {
      throw ErrorCode.COMPLEX_TRANSFORM
          .at(
              transform.span(),
              "COPY statement only supports simple SELECT from stage statements for import.")
          .withHint(
              "It may pick, reorder and convert columns. Filter, join or flatten after the load.");
    }
    ColumnScope scope = StageRows.scope(format, staged.columns()).asColumnsOf(stage);
    if (staged.alias() != null) {
      scope = scope.renamed(List.of(staged.alias().name().text()), List.of());
    }
    var binder = new ExpressionBinder(context, scope);
    for (Query.Item item : select.items()) {
      if (item.expr() instanceof Expr.Star) {
        scope.visible().forEach(field -> values.add(field.operand()));
      } else {
        Operand value =
            binder
                .seeing(select.items().subList(0, select.items().indexOf(item)))
                .bind(item.expr());
        values.add(
            item.alias() == null
                ? value
                : value.withTerm(new Term.Named(item.alias().text(), value.term())));
      }
    }
    return scope.width();
  }

  private static boolean isSimple(Query.Select select) {
    return !select.distinct()
        && select.where() == null
        && select.groupBy() == null
        && select.having() == null
        && select.qualify() == null
        && select.tail().equals(Query.Tail.NONE)
        && Trees.queries(select).size() == 1;
  }
}
