package dev.freshet.scenario.generate;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.query.stage.CsvDialect;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.scenario.values.MadeUpValues;
import dev.freshet.scenario.values.Need;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the fields that a reader of files expects, with SQL for their values. */
final class FileContents {
  private static final MadeUpValues VALUES = MadeUpValues.JOINING;
  private static final Pattern CSV_FIELD = Pattern.compile("c[1-9]\\d{0,2}");

  private final Design design;
  private final ValueNeeds needs;

  /** The fields of a file's records. A table may supply their names and default values. */
  record Content(
      @Nullable String like,
      @Nullable String key,
      int keyDigits,
      SequencedMap<String, String> fields) {}

  FileContents(Design design, ValueNeeds needs) {
    this.design = design;
    this.needs = needs;
  }

  /** Absent if it is a COPY into a table whose columns are not known. */
  Optional<Content> of(FileRead read, Map<String, String> format) {
    if (read.isDirect() && read.targets().isEmpty()) {
      return Optional.empty();
    } else if (read.matchesByName() || (read.isDirect() && isCsv(format))) {
      return Optional.of(likeTable(read, format));
    }
    return Optional.of(isCsv(format) ? byPosition(read, format) : ofRecord(read, format));
  }

  /** What the pipeline requires of each record, if a record is a single value. */
  private Need recordOf(FileRead read) {
    return read.reader().kind() == ObjectKind.EXTERNAL_TABLE
        ? needs.of(read.reader().id(), "VALUE")
        : needs.ofField(read.statement(), "$1");
  }

  private Content ofRecord(FileRead read, Map<String, String> format) {
    Need record = recordOf(read);
    SequencedMap<String, String> fields = new LinkedHashMap<>();
    if (record.fields().isEmpty()
        && record.isNested()
        && format.getOrDefault("TYPE", "").equalsIgnoreCase("JSON")) {
      fields.put(Identifiers.quote(FeedRoute.Files.WHOLE_LINE), VALUES.inside("item", record));
    }
    record.fields().forEach((name, need) -> fields.put(spell(name), VALUES.inside(name, need)));
    Optional<Map.Entry<String, Need>> keyField =
        record.fields().entrySet().stream()
            .filter(field ->
                isKey(field.getKey(), field.getValue(), read)
                    || (field.equals(record.fields().firstEntry())
                        && looksLikeKey(field.getKey(), field.getValue())))
            .findFirst();
    String key = keyField.map(field -> spell(field.getKey())).orElse(null);
    fields.remove(key);
    return new Content(
        null, key, keyField.map(field -> field.getValue().digits()).orElse(0), fields);
  }

  private Content byPosition(FileRead read, Map<String, String> format) {
    NavigableMap<Integer, Need> used = new TreeMap<>();
    if (read.reader().kind() == ObjectKind.EXTERNAL_TABLE) {
      recordOf(read)
          .fields()
          .forEach((name, need) -> {
            if (CSV_FIELD.matcher(name).matches()) {
              used.put(Integer.valueOf(name.substring(1)), need);
            }
          });
    }
    for (Expr expr : Trees.expressions(read.statement())) {
      if (expr instanceof Expr.Positional field) {
        used.put(field.position(), needs.ofField(read.statement(), "$" + field.position()));
      }
    }
    SequencedMap<String, String> fields = new LinkedHashMap<>();
    for (int position = 1; position <= (used.isEmpty() ? 1 : used.lastKey()); position++) {
      Need need = used.getOrDefault(position, new Need());
      String name =
          need.column().isEmpty() || fields.containsKey(Scope.spell(need.column()))
              ? "C" + position
              : need.column();
      fields.put(Scope.spell(name), field(name, need, format));
    }
    Need first = used.getOrDefault(1, new Need());
    return keyed(
        fields,
        looksLikeKey(first.column(), first) || isKey(first.column(), first, read),
        first.digits());
  }

  /**
   * A file with the same columns as its table needs SQL only where the format or a join has special
   * requirements.
   */
  private Content likeTable(FileRead read, Map<String, String> format) {
    ObjectId table = read.target().orElseThrow();
    boolean exactCase =
        read.option("MATCH_BY_COLUMN_NAME")
            .filter(how -> how.text().equalsIgnoreCase("CASE_SENSITIVE"))
            .isPresent();
    boolean alike =
        ((Dml.Load) read.statement()).columns().isEmpty()
            && !exactCase
            && design.find(table).isPresent();
    Optional<String> key = SourceTables.keyOf(design, table);
    SequencedMap<String, String> fields = new LinkedHashMap<>();
    List<TableColumn> columns = read.targets();
    int digits = 0;
    for (int i = 0; i < columns.size(); i++) {
      String name = columns.get(i).name();
      Need need = needs.ofField(read.statement(), read.matchesByName() ? name : "$" + (i + 1));
      if (key.filter(name::equals).isPresent()) {
        digits =
            Math.min(
                need.digits(), SourceTables.digitsOf(design, table, name, needs.of(table, name)));
      }
      boolean joins = need.hasKey() && key.filter(name::equals).isEmpty();
      if (!alike || joins || !formatOf(need.type(), format).isEmpty() || breaksLine(need, format)) {
        fields.put(
            exactCase ? Identifiers.quote(name) : Scope.spell(name), field(name, need, format));
      }
    }
    return alike
        ? new Content(
            design.settings().scope().nameOf(table),
            key.map(Scope::spell).orElse(null),
            digits,
            fields)
        : keyed(
            fields,
            !columns.isEmpty() && key.equals(Optional.of(columns.getFirst().name())),
            digits);
  }

  /** A feed's key is its first field. */
  private static Content keyed(
      SequencedMap<String, String> fields, boolean firstIsKey, int digits) {
    return new Content(null, firstIsKey ? fields.pollFirstEntry().getKey() : null, digits, fields);
  }

  private boolean isKey(String name, Need need, FileRead read) {
    return need.canCount()
        && (name.equalsIgnoreCase("ID")
            || read.target()
                .flatMap(table -> SourceTables.keyOf(design, table))
                .equals(Optional.of(need.column())));
  }

  private static boolean looksLikeKey(String name, Need need) {
    return need.canCount() && name.matches("(?i).*(ID|KEY)");
  }

  private static String field(String name, Need need, Map<String, String> format) {
    String times = need.format().isEmpty() ? formatOf(need.type(), format) : "";
    if (breaksLine(need, format)) {
      return "'{}'";
    } else if ((need.isNested() || need.type().isSemiStructured()) && isCsv(format)) {
      return VALUES.asText(name, need);
    }
    return times.isEmpty() ? VALUES.inside(name, need) : MadeUpValues.now(times);
  }

  /** JSON holds commas and quotes, so it can be a field of CSV only if fields may be enclosed. */
  private static boolean breaksLine(Need need, Map<String, String> format) {
    return (need.isNested() || need.type().isSemiStructured())
        && isCsv(format)
        && !CsvDialect.unescaped(format.getOrDefault("FIELD_OPTIONALLY_ENCLOSED_BY", ""))
            .equals("\"");
  }

  private static boolean isCsv(Map<String, String> format) {
    return format.getOrDefault("TYPE", "CSV").equalsIgnoreCase("CSV");
  }

  private static String formatOf(SqlType type, Map<String, String> format) {
    String given =
        format.getOrDefault(
            (type.isTimestamp() ? "TIMESTAMP" : type.kind().name()) + "_FORMAT", "AUTO");
    return type.isTemporal() && !given.equalsIgnoreCase("AUTO") ? given : "";
  }

  /** A feed spells a field as the scenario does. */
  private static String spell(String field) {
    return Identifiers.isBare(field.toUpperCase(Locale.ROOT)) ? field : Identifiers.quote(field);
  }
}
