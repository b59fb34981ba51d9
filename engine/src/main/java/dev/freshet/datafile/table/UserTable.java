package dev.freshet.datafile.table;

import static java.util.Objects.requireNonNull;

import dev.freshet.datafile.AvroReader;
import dev.freshet.datafile.Compression;
import dev.freshet.datafile.FileColumn;
import dev.freshet.datafile.FileRecord;
import dev.freshet.datafile.FileType;
import dev.freshet.datafile.TypedRecords;
import dev.freshet.datafile.parquet.ParquetInput;
import dev.freshet.datafile.parquet.ParquetOptions;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV, JSON Lines, Parquet or Avro file of the user's. Whatever is wrong or ambiguous in it comes
 * as an {@link InputException} with the file and the line.
 */
public final class UserTable {
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{");

  private final String name;
  private final List<String> columns;
  private final List<Row> rows;

  /** Cells are text, or the values of a typed file. An empty one is null. */
  public record Row(int line, List<@Nullable Object> cells) {
    public @Nullable Object cell(int column) {
      return column < cells.size() ? cells.get(column) : null;
    }
  }

  UserTable(String name, List<String> columns, List<Row> rows) {
    this.name = name;
    this.columns = List.copyOf(columns);
    this.rows = List.copyOf(rows);
  }

  /** The header is the first row that has the column {@code anchor}. */
  public static UserTable read(Path path, String anchor) {
    return of(path.toString(), TextFile.read(path).text(), anchor);
  }

  /** A file of any of those types, packed or not. */
  public static UserTable of(String name, byte[] file, String anchor) {
    byte[] content = Compression.detected(name, file).unpack(file);
    FileType type = FileType.ofFileName(name).orElse(FileType.CSV);
    UserTable table =
        switch (type) {
          case PARQUET -> typed(name, ParquetInput.read(content, ParquetOptions.AS_WRITTEN));
          case AVRO -> typed(name, AvroReader.read(content));
          case ORC, XML ->
              throw SqlException.unsupported("replaying " + type + " files")
                  .withHint("Save it as Parquet, CSV or JSON Lines.");
          case CSV, JSON -> of(name, TextFile.of(content, name).text(), anchor);
        };
    table.require(anchor);
    return table;
  }

  private static UserTable typed(String name, TypedRecords file) {
    List<String> columns = file.columns().stream().map(FileColumn::name).toList();
    List<Row> rows = new ArrayList<>();
    for (FileRecord record : file.records()) {
      if (record.problem() != null) {
        throw record.problem().prefixed("In row " + record.line() + ": ");
      }
      List<@Nullable Object> cells = new ArrayList<>();
      for (String column : columns) {
        Object value = ((VariantObject) requireNonNull(record.field(0))).get(column);
        cells.add(value instanceof JsonNull ? null : value);
      }
      rows.add(new Row(record.line(), cells));
    }
    return new UserTable(name, columns, rows);
  }

  public static UserTable of(String name, String text, String anchor) {
    UserTable table =
        JSON_START.matcher(text).lookingAt()
            ? JsonRows.read(new Source(name, text))
            : CsvRows.read(name, text, anchor);
    table.require(anchor);
    return table;
  }

  /** What is left of a column's name without its case, and however its words are joined. */
  public static String folded(String column) {
    return column.replaceAll("[\\h\\s_\"\\p{Cf}-]", "").toUpperCase(Locale.ROOT);
  }

  public List<String> columns() {
    return columns;
  }

  public List<Row> rows() {
    return rows;
  }

  public OptionalInt column(String wanted) {
    int[] found =
        IntStream.range(0, columns.size())
            .filter(i -> folded(columns.get(i)).equals(folded(wanted)))
            .toArray();
    if (found.length > 1) {
      throw new InputException(
          name + ": More than one column is called " + wanted + ". Rename all but one.");
    }
    return Arrays.stream(found).findFirst();
  }

  public int require(String wanted) {
    return column(wanted)
        .orElseThrow(() ->
            new InputException(
                name
                    + ": There is no column "
                    + wanted
                    + ". The columns are "
                    + String.join(", ", columns)
                    + "."));
  }

  /**
   * A column's dates and times, row by row: each has an instant where the file gives a zone or
   * counts from 1970.
   *
   * @param order how to read 01/02/2026, or null to find that out from the column's other dates
   */
  public List<@Nullable Temporal> times(int column, @Nullable DateOrder order) {
    return new TimeColumn(this, column).read(order);
  }

  /**
   * A column's numbers, row by row.
   *
   * @param mark how to read 1,234, or null to find that out from the file's other numbers
   */
  public List<@Nullable BigDecimal> numbers(int column, @Nullable DecimalMark mark) {
    return new NumberColumn(this, column).read(mark);
  }

  public InputException error(Row row, String message) {
    return new InputException(name + ":" + row.line() + ": " + message);
  }

  /** A cell as text with single, plain blanks, or null if it stands for no value. */
  static @Nullable String plain(@Nullable Object cell) {
    if (cell == null) {
      return null;
    }
    String text = Variants.text(cell, ZoneOffset.UTC).replaceAll("[\\h\\s]+", " ").strip();
    return text.matches("(?i)|null|#?n/?a|\\\\N|-") ? null : text;
  }
}
