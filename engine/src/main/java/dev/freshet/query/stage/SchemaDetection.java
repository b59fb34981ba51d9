package dev.freshet.query.stage;

import static java.util.Objects.requireNonNull;

import dev.freshet.datafile.FileColumn;
import dev.freshet.datafile.ValueLayout;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Casts;
import dev.freshet.value.JsonNull;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.VariantObject;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the columns of staged files, for INFER_SCHEMA and for schema evolution. */
public final class SchemaDetection {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
  private static final Pattern DATE =
      Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?|\\d\\d?/\\d\\d?/\\d{4}|\\d\\d?-[A-Za-z]{3}-\\d{4}");
  private static final Pattern TIME = Pattern.compile("\\d\\d?:\\d\\d.*");

  private final FileFormat format;
  private final boolean ignoresCase;
  private final SequencedMap<String, FileColumn> columns = new LinkedHashMap<>();
  private final Map<String, SequencedSet<String>> files = new HashMap<>();

  /** Names are in upper case if it {@code ignoresCase}. */
  public SchemaDetection(FileFormat format, boolean ignoresCase) {
    this.format = format;
    this.ignoresCase = ignoresCase;
  }

  /** Takes in a file's declared columns, or else those of its first records that can be read. */
  public void add(String path, FileData data, long mostRecords) {
    data.declared().forEach(column -> add(path, column));
    data.header().forEach(name -> add(path, new FileColumn(name, SqlType.NULL, true)));
    if (format.type().hasSchema()) {
      return;
    }
    data.records().stream()
        .limit(mostRecords)
        .forEach(record -> {
          if (format.csv() != null) {
            int width = data.header().isEmpty() ? record.fields().size() : data.header().size();
            for (int i = 0; i < width; i++) {
              add(
                  path,
                  new FileColumn(
                      data.header().isEmpty() ? "c" + (i + 1) : data.header().get(i),
                      typeOfField(record.field(i)),
                      true));
            }
          } else if (record.field(0) instanceof VariantObject object) {
            object
                .toMap()
                .forEach(
                    (name, value) -> add(path, new FileColumn(name, typeOfValue(value), true)));
          }
        });
  }

  /** In the order in which they were met. One that was always null is text. */
  public List<FileColumn> columns() {
    return columns.values().stream()
        .map(column ->
            column.type().kind() == SqlType.Kind.NULL
                ? new FileColumn(column.name(), SqlType.TEXT, true)
                : column)
        .toList();
  }

  public SequencedSet<String> filesWith(FileColumn column) {
    return requireNonNull(files.get(column.name()));
  }

  private void add(String path, FileColumn column) {
    String name = ignoresCase ? column.name().toUpperCase(Locale.ROOT) : column.name();
    FileColumn known = columns.getOrDefault(name, column);
    columns.put(
        name,
        new FileColumn(
            name, joined(known.type(), column.type()), known.nullable() || column.nullable()));
    files.computeIfAbsent(name, _ -> new LinkedHashSet<>()).add(path);
  }

  private SqlType joined(SqlType one, SqlType other) {
    Set<SqlType.Kind> kinds = EnumSet.of(one.kind(), other.kind());
    if (kinds.equals(EnumSet.of(SqlType.Kind.DATE, SqlType.Kind.TIMESTAMP_NTZ))) {
      return SqlType.TIMESTAMP_NTZ;
    }
    SqlType both = ValueLayout.joined(one, other);
    boolean conflict =
        kinds.size() > 1 && !kinds.contains(SqlType.Kind.NULL) && both.kind() == SqlType.Kind.TEXT;
    return conflict
            && (format.type().hasSchema() || (one.isSemiStructured() && other.isSemiStructured()))
        ? SqlType.VARIANT
        : both;
  }

  private static SqlType typeOfField(@Nullable Object field) {
    if (!(field instanceof String text)) {
      return SqlType.NULL;
    } else if (NUMBER.matcher(text).matches()) {
      return text.matches(".*[eE].*") ? SqlType.FLOAT : typeOfValue(Numbers.parse(text));
    }
    return text.matches("(?i)true|false") ? SqlType.BOOLEAN : typeOfValue(text);
  }

  private static SqlType typeOfValue(Object value) {
    return switch (value) {
      case JsonNull _ -> SqlType.NULL;
      case String text -> typeOfText(text);
      case BigDecimal decimal
          when Math.max(decimal.precision(), decimal.scale() + 1) > SqlType.MAX_PRECISION ->
          SqlType.FLOAT;
      default -> Types.of(value);
    };
  }

  private static SqlType typeOfText(String text) {
    Matcher date = DATE.matcher(text);
    SqlType type =
        date.lookingAt()
            ? date.end() == text.length() ? SqlType.DATE : SqlType.TIMESTAMP_NTZ
            : TIME.matcher(text).matches() ? SqlType.TIME : SqlType.TEXT;
    try {
      Casts.cast(text, SqlType.TEXT, type, ZoneOffset.UTC);
      return type;
    } catch (SqlException _) {
      return SqlType.TEXT;
    }
  }
}
