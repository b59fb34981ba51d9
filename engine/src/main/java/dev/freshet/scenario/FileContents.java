package dev.freshet.scenario;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.FileRead;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.query.stage.CsvDialect;
import dev.freshet.sql.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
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
  private static final Pattern CSV_FIELD = Pattern.compile("c[1-9]\\d{0,2}");

  private final Design design;
  private final ValueNeeds needs;

  /** The fields of a file's records, of which a table may give the names and usual values. */
  record Content(
      @Nullable String like, @Nullable String key, SequencedMap<String, String> fields) {}

  FileContents(Design design) {
    this.design = design;
    this.needs = new ValueNeeds(design);
  }

  /** Absent if it is a COPY into a table whose columns the text does not tell. */
  Optional<Content> of(FileRead read, Map<String, String> format) {
    if (read.isDirect()
        && read.statement() instanceof Dml.Load load
        && targetsOf(load, read).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(isCsv(format) ? csv(read, format) : json(read, format));
  }

  private Content json(FileRead read, Map<String, String> format) {
    if (read.matchesByName() && read.statement() instanceof Dml.Load load) {
      return columnsOf(load, read, format);
    }
    Need record =
        read.isDirect() && read.statement() instanceof Dml.Load load
            ? targetsOf(load, read).stream()
                .map(column -> needs.of(column.name()))
                .findFirst()
                .orElseGet(Need::new)
            : needs.ofFields(read.statement()).getOrDefault(1, new Need());
    SequencedMap<String, String> fields = new LinkedHashMap<>();
    if (record.fields().isEmpty()
        && record.isNested()
        && format.getOrDefault("TYPE", "").equalsIgnoreCase("JSON")) {
      fields.put(Identifiers.quote(Route.Files.WHOLE_LINE), PlausibleValues.inside("item", record));
    }
    record
        .fields()
        .forEach((name, need) -> fields.put(spell(name), PlausibleValues.inside(name, need)));
    String key =
        record.fields().entrySet().stream()
            .filter(field ->
                isKey(field.getKey(), field.getValue(), read)
                    || (field.equals(record.fields().firstEntry())
                        && looksLikeKey(field.getKey(), field.getValue())))
            .map(field -> spell(field.getKey()))
            .findFirst()
            .orElse(null);
    fields.remove(key);
    return new Content(null, key, fields);
  }

  private Content csv(FileRead read, Map<String, String> format) {
    if (read.isDirect() && read.statement() instanceof Dml.Load load) {
      return columnsOf(load, read, format);
    }
    NavigableMap<Integer, Need> used = new TreeMap<>(needs.ofFields(read.statement()));
    if (read.reader().kind() == ObjectKind.EXTERNAL_TABLE) {
      requireNonNull(used.remove(1))
          .fields()
          .forEach((name, need) -> {
            if (CSV_FIELD.matcher(name).matches()) {
              used.put(Integer.valueOf(name.substring(1)), need);
            }
          });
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
    return keyed(fields, looksLikeKey(first.column(), first) || isKey(first.column(), first, read));
  }

  /** A file that is like its table needs SQL only where the format asks for more. */
  private Content columnsOf(Dml.Load load, FileRead read, Map<String, String> format) {
    ObjectId table = read.target().orElseThrow();
    boolean exactCase =
        read.option("MATCH_BY_COLUMN_NAME")
            .filter(how -> how.text().equalsIgnoreCase("CASE_SENSITIVE"))
            .isPresent();
    boolean alike = load.columns().isEmpty() && !exactCase && design.find(table).isPresent();
    SequencedMap<String, String> fields = new LinkedHashMap<>();
    List<TableColumn> columns = targetsOf(load, read);
    for (TableColumn column : columns) {
      Need need = new Need();
      need.convertsTo(ValueNeeds.typeOf(column.type()), "");
      need.absorb(needs.of(column.name()), Integer.MAX_VALUE);
      if (!alike || !formatOf(need.type(), format).isEmpty() || breaksLine(need, format)) {
        fields.put(
            exactCase ? Identifiers.quote(column.name()) : Scope.spell(column.name()),
            field(column.name(), need, format));
      }
    }
    Optional<String> key = DefaultScenario.keyOf(design, table);
    return alike
        ? new Content(
            design.settings().scope().nameOf(table), key.map(Scope::spell).orElse(null), fields)
        : keyed(fields, !columns.isEmpty() && key.equals(Optional.of(columns.getFirst().name())));
  }

  /** A feed's key is its first field. */
  private static Content keyed(SequencedMap<String, String> fields, boolean firstIsKey) {
    return new Content(null, firstIsKey ? fields.pollFirstEntry().getKey() : null, fields);
  }

  private boolean isKey(String name, Need need, FileRead read) {
    return isCountable(need)
        && (name.equalsIgnoreCase("ID")
            || read.target()
                .flatMap(table -> DefaultScenario.keyOf(design, table))
                .equals(Optional.of(need.column())));
  }

  private static boolean looksLikeKey(String name, Need need) {
    return isCountable(need) && name.matches("(?i).*(ID|KEY)");
  }

  private static boolean isCountable(Need need) {
    return !need.isNested() && (need.type().isNumeric() || need.type().kind() == SqlType.Kind.TEXT);
  }

  private static String field(String name, Need need, Map<String, String> format) {
    String times = need.format().isEmpty() ? formatOf(need.type(), format) : "";
    if (breaksLine(need, format)) {
      return "'{}'";
    } else if (need.type().isSemiStructured() && isCsv(format)) {
      return PlausibleValues.asText(name, need);
    }
    return times.isEmpty() ? PlausibleValues.inside(name, need) : PlausibleValues.now(times);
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

  /** The columns that a COPY fills, and none for any other reader. */
  List<TableColumn> targetsOf(FileRead read) {
    return read.statement() instanceof Dml.Load load ? targetsOf(load, read) : List.of();
  }

  private List<TableColumn> targetsOf(Dml.Load load, FileRead read) {
    Scope scope = read.reader().innerScope();
    for (Statement earlier : read.reader().body().map(Trees::walk).orElse(List.of())) {
      if (load.columns().isEmpty()
          && earlier instanceof Create.Table made
          && scope
              .resolve(ObjectKind.TABLE, made.header().name())
              .equals(read.target().orElseThrow())) {
        return made.like() != null
            ? needs.columns(made.like(), List.of(), scope)
            : made.columns().stream()
                .map(column ->
                    new TableColumn(
                        column.name().text(),
                        column.type() == null ? "" : column.type().span().text(),
                        false,
                        false))
                .toList();
      }
    }
    return needs.columns(load.table(), load.columns(), scope);
  }

  /** A feed spells a field as the scenario does. */
  private static String spell(String field) {
    return Identifiers.isBare(field.toUpperCase(Locale.ROOT)) ? field : Identifiers.quote(field);
  }
}
