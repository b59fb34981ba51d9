package dev.freshet.design.gesture.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.merge.MergeOptions.Deletes;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the MERGE that applies a stream to a table.
 *
 * <p>A standard stream shows an update, and also a key that was deleted and inserted again, as a
 * DELETE and an INSERT. Taking one row for each key, the INSERT if there is one, is right for both,
 * and still deletes the old key when an update changes it.
 */
public final class MergeWriter {
  private static final String ACTION = "change_action";
  private static final String NOW = "CURRENT_TIMESTAMP()";

  private final String target;
  private final boolean appendOnly;
  private final MergeOptions options;
  private final boolean seesDeletes;
  private final SequencedMap<String, String> mapping;
  private final String timeType;
  private final String input;

  /** The lookup's columns that are used, as they are called beside the stream's. */
  private final List<String> lookedUp = new ArrayList<>();

  private MergeWriter(
      Design design, Scope scope, ObjectId stream, ObjectId target, MergeOptions options) {
    this.target = scope.nameOf(target);
    this.options = options;
    appendOnly = design.find(stream).filter(DesignObject::appendOnly).isPresent();
    seesDeletes = !appendOnly && options.deletes() != Deletes.IGNORE;
    mapping = new LinkedHashMap<>(options.mapping());
    options.bookkeeping().forEach(column -> mapping.remove(column.name()));
    timeType = typeOf(design, target, MergeOptions.VALID_FROM).orElse("TIMESTAMP_LTZ");
    if (options.history()) {
      mapping.replaceAll((column, value) ->
          asStored(design, stream, value, typeOf(design, target, column).orElse(null)));
    }
    MergeLookup lookup = options.lookup();
    input =
        scope.nameOf(stream)
            + (lookup == null ? "" : join(lookup, lookup.namesBeside(design, stream), scope));
  }

  /** The statement, with names as they must be written in a scope. */
  public static String write(
      Design design, Scope scope, ObjectId stream, ObjectId target, MergeOptions options) {
    var writer = new MergeWriter(design, scope, stream, target, options);
    String surrogate = options.surrogateKey();
    if (options.keys().isEmpty() || !writer.mapping.keySet().containsAll(options.keys())) {
      throw new InputException("Choose a key among the columns that the MERGE fills.");
    } else if (surrogate != null
        && typeOf(design, target, surrogate)
            .map(DesignColumns::typeNamed)
            .filter(type -> type.kind() != SqlType.Kind.TEXT || type.precision() < 32)
            .isPresent()) {
      throw new InputException(
          surrogate
              + " cannot hold a hash of 32 characters. If it has AUTOINCREMENT or a default, just"
              + " leave it out.");
    }
    if (!options.history()) {
      return writer.overwrite();
    }
    return options.businessTime() == null ? writer.keepHistory() : writer.keepBusinessHistory();
  }

  private static Optional<String> typeOf(Design design, ObjectId table, String column) {
    return DesignColumns.of(design, table).stream()
        .filter(found -> found.name().equals(column) && !found.type().isEmpty())
        .map(TableColumn::type)
        .findFirst();
  }

  /** A value that the target rounds or converts would otherwise differ from it at every reload. */
  private static String asStored(
      Design design, ObjectId stream, String value, @Nullable String type) {
    if (type == null) {
      return value;
    }
    Expr parsed = Parser.expression(SqlText.typed(value));
    boolean fits =
        columnsIn(value).findAny().isEmpty()
            || (parsed instanceof Expr.Column column
                && typeOf(design, stream, column.name().last())
                    .map(DesignColumns::typeNamed)
                    .filter(DesignColumns.typeNamed(type)::equals)
                    .isPresent());
    return fits ? value : "CAST(" + value + " AS " + type + ")";
  }

  private String join(MergeLookup lookup, SequencedMap<String, String> names, Scope scope) {
    Set<String> used =
        Stream.concat(Stream.of(lookup.condition()), mapping.values().stream())
            .flatMap(MergeWriter::columnsIn)
            .collect(Collectors.toSet());
    List<String> items = new ArrayList<>();
    names.forEach((column, name) -> {
      if (used.contains(name)) {
        lookedUp.add(Scope.spell(name));
        items.add(aliased(Scope.spell(column), name));
      }
    });
    if (columnsIn(lookup.condition()).noneMatch(names::containsValue)) {
      throw new InputException(
          "Join on a column of "
              + lookup.relation().name()
              + ": "
              + Words.some(names.values().stream().map(Scope::spell).toList(), 8)
              + ".");
    }
    return "\nLEFT JOIN (SELECT "
        + list(items, "  ")
        + " FROM "
        + scope.nameOf(lookup.relation())
        + ") AS lookup\n  ON "
        + lookup.condition();
  }

  private String overwrite() {
    boolean soft = options.deletes() == Deletes.SOFT;
    SequencedMap<String, String> values = incoming();
    if (soft) {
      values.put(MergeOptions.IS_DELETED, "FALSE");
    }
    List<String> lines = opening(changes(), "");
    if (seesDeletes) {
      String effect =
          soft ? "UPDATE SET " + Scope.spell(MergeOptions.IS_DELETED) + " = TRUE" : "DELETE";
      lines.add("WHEN MATCHED AND c." + ACTION + " = 'DELETE' THEN " + effect);
    }
    update(values).ifPresent(lines::add);
    lines.add(insert(seesDeletes ? " AND c." + ACTION + " = 'INSERT'" : "", values, null));
    return String.join("\n", lines);
  }

  /** Each change comes twice: once to end the current version, and once to start the next. */
  private String keepHistory() {
    SequencedMap<String, String> inPlace = incoming();
    inPlace.keySet().retainAll(untracked());
    List<String> conditions = new ArrayList<>();
    if (seesDeletes) {
      conditions.add(ACTION + " = 'INSERT'");
    }
    if (!inPlace.isEmpty()) {
      conditions.add("is_new_version");
    }
    String source =
        with(List.of(Map.entry("latest", changes()), Map.entry("changed", differing())))
            + "SELECT *, TRUE AS ends_version FROM changed\nUNION ALL\nSELECT *, FALSE FROM changed"
            + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    List<String> lines = opening(source, " AND t.is_current AND c.ends_version");
    lines.add("WHEN MATCHED" + (inPlace.isEmpty() ? "" : " AND c.is_new_version") + " THEN");
    lines.add("  UPDATE SET valid_to = " + NOW + ", is_current = FALSE");
    update(inPlace).ifPresent(lines::add);
    SequencedMap<String, String> values = incoming();
    values.put(MergeOptions.VALID_FROM, NOW);
    values.put(MergeOptions.IS_CURRENT, "TRUE");
    lines.add(insert(" AND NOT c.ends_version", values, NOW));
    return String.join("\n", lines);
  }

  /** A row that comes again as it was, as after a reload of the source, starts no version. */
  private String differing() {
    List<String> tests = new ArrayList<>(List.of("t.is_current IS NULL"));
    if (seesDeletes) {
      tests.add("c." + ACTION + " = 'DELETE'");
    }
    tracked().forEach(column -> tests.add(differs(column)));
    String from =
        "FROM latest AS c\nLEFT JOIN "
            + target
            + " AS t ON "
            + sameKey()
            + " AND t.is_current\nWHERE ";
    return untracked().isEmpty()
        ? "SELECT c.* " + from + String.join("\n  OR ", tests)
        : "SELECT c.*, "
            + String.join("\n  OR ", tests)
            + " AS is_new_version\n"
            + from
            + "is_new_version"
            + untracked().stream().map(column -> "\n  OR " + differs(column)).collect(joining());
  }

  /**
   * Lines up each key's current version and its new rows by their business time, and cuts that line
   * wherever a tracked value changes. A row older than what the target knows is passed over.
   */
  private String keepBusinessHistory() {
    String columns = list(mapping.keySet().stream().map(Scope::spell).toList(), "  ");
    String key = options.keys().stream().map(Scope::spell).collect(joining(", "));
    String isGone = seesDeletes ? "c." + ACTION + " = 'DELETE'" : "FALSE";
    String known = "COALESCE(t.valid_as_of, t.valid_from)";
    // A row that came back after a delete starts later than its own time, and so must the next.
    String start = "GREATEST_IGNORE_NULLS(c.valid_as_of, t.valid_from, t.valid_to)";
    String previous =
        "SELECT * FROM "
            + target
            + " AS t\nWHERE EXISTS (SELECT 1 FROM arrived AS c WHERE "
            + sameKey()
            + ")\nQUALIFY ROW_NUMBER() OVER (\n  PARTITION BY "
            + key
            + " ORDER BY valid_to DESC NULLS FIRST\n) = 1";
    String timeline =
        """
        SELECT %s,
          valid_as_of, valid_from AS scd_start, FALSE AS scd_gone, 0 AS scd_step
        FROM previous WHERE is_current
        UNION ALL
        SELECT %s,
          c.valid_as_of,
          %s,
          %s, 1
        FROM arrived AS c LEFT JOIN previous AS t ON %s
        WHERE t.is_current IS DISTINCT FROM TRUE%s
          OR c.valid_as_of >= %s\
        """
            .formatted(
                columns,
                list(List.copyOf(incoming().values()), "  "),
                seesDeletes
                    ? "IFF(%s,\n    GREATEST_IGNORE_NULLS(%s::%s, t.valid_from, t.valid_as_of),\n    %s)"
                        .formatted(isGone, NOW, timeType, start)
                    : start,
                isGone,
                sameKey(),
                seesDeletes ? " OR " + isGone : "",
                known);
    String numbered =
        """
        SELECT *, CONDITIONAL_CHANGE_EVENT(HASH(%s)) OVER (
          PARTITION BY %s ORDER BY scd_step, valid_as_of
        ) AS scd_version
        FROM timeline\
        """
            .formatted(
                list(
                    Stream.concat(tracked().stream().map(Scope::spell), Stream.of("scd_gone"))
                        .toList(),
                    "  "),
                key);
    String versions =
        """
        SELECT *, MIN(scd_start) OVER (PARTITION BY %1$s, scd_version) AS valid_from
        FROM numbered
        QUALIFY ROW_NUMBER() OVER (
          PARTITION BY %1$s, scd_version ORDER BY scd_step DESC, valid_as_of DESC
        ) = 1\
        """
            .formatted(key);
    String source =
        with(
                List.of(
                    Map.entry("arrived", changes()),
                    Map.entry("previous", previous),
                    Map.entry("timeline", timeline),
                    Map.entry("numbered", numbered),
                    Map.entry("versions", versions)))
            + """
            SELECT *, LEAD(valid_from) OVER (PARTITION BY %1$s ORDER BY scd_version) AS valid_to
            FROM versions
            -- A row with the same time as the version before it corrects that version.
            QUALIFY NOT scd_gone AND (valid_to IS DISTINCT FROM valid_from
              OR LEAD(scd_gone) OVER (PARTITION BY %1$s ORDER BY scd_version))\
            """
                .formatted(key);
    List<String> lines = opening(source, " AND t.is_current AND t.valid_from = c.valid_from");
    SequencedMap<String, String> values = incoming();
    values.put(MergeOptions.VALID_AS_OF, "c.valid_as_of");
    values.put(MergeOptions.VALID_TO, "c.valid_to");
    values.put(MergeOptions.IS_CURRENT, "c.valid_to IS NULL");
    update(values).ifPresent(lines::add);
    values.put(MergeOptions.VALID_FROM, "c.valid_from");
    lines.add(insert("", values, "c.valid_from"));
    return String.join("\n", lines);
  }

  private List<String> tracked() {
    return compared().filter(column -> !options.untracked().contains(column)).toList();
  }

  private List<String> untracked() {
    return compared().filter(options.untracked()::contains).toList();
  }

  /** A value such as the time of loading differs every time, and says nothing about a change. */
  private Stream<String> compared() {
    return mapping.entrySet().stream()
        .filter(entry ->
            !options.keys().contains(entry.getKey())
                && columnsIn(entry.getValue()).findAny().isPresent())
        .map(Map.Entry::getKey);
  }

  private static Stream<String> columnsIn(String sql) {
    return Trees.expressions(Parser.expression(SqlText.typed(sql))).stream()
        .flatMap(expr ->
            expr instanceof Expr.Column column ? Stream.of(column.name().last()) : Stream.empty());
  }

  private static String differs(String column) {
    return "c.%1$s IS DISTINCT FROM t.%1$s".formatted(Scope.spell(column));
  }

  private String sameKey() {
    return options.keys().stream()
        .map(Scope::spell)
        .map(key -> "t." + key + " = c." + key)
        .collect(joining(" AND "));
  }

  private static String with(List<Map.Entry<String, String>> queries) {
    return queries.stream()
        .map(
            query -> query.getKey() + " AS (\n  " + SqlText.hanging(query.getValue(), "  ") + "\n)")
        .collect(joining(", ", "WITH ", "\n"));
  }

  private List<String> opening(String source, String moreConditions) {
    return new ArrayList<>(
        List.of(
            "MERGE INTO " + target + " AS t",
            "USING (",
            "  " + SqlText.hanging(source, "  "),
            ") AS c",
            "ON " + sameKey() + moreConditions));
  }

  private String changes() {
    List<String> items = new ArrayList<>();
    mapping.forEach((column, value) -> items.add(aliased(value, column)));
    List<String> partition = new ArrayList<>(options.keys().stream().map(mapping::get).toList());
    String key = String.join(", ", partition);
    boolean isTimed = options.history() && options.businessTime() != null;
    if (isTimed) {
      String time = Scope.spell(requireNonNull(options.businessTime())) + "::" + timeType;
      items.add("COALESCE(%s, %s::%s) AS valid_as_of".formatted(time, NOW, timeType));
      partition.add(seesDeletes ? "IFF(METADATA$ACTION = 'INSERT', " + time + ", NULL)" : time);
    }
    if (seesDeletes) {
      items.add("METADATA$ACTION AS " + ACTION);
    }
    String query = "SELECT " + list(items, "  ") + "\nFROM " + input;
    if (!appendOnly && !seesDeletes) {
      query += "\nWHERE METADATA$ACTION = 'INSERT'";
    }
    if (appendOnly && !options.deduplicate() && !isTimed) {
      if (lookedUp.isEmpty()) {
        return query;
      }
      // Two partners in the lookup must not make two rows of one.
      partition = List.of("METADATA$ROW_ID");
    }
    List<String> preference = new ArrayList<>();
    if (seesDeletes) {
      preference.add("METADATA$ACTION DESC");
    }
    if (options.latestBy() != null) {
      preference.add(Scope.spell(options.latestBy()) + " DESC NULLS LAST");
    }
    preference.add("METADATA$ROW_ID");
    preference.addAll(lookedUp);
    return query
        + "\nQUALIFY ROW_NUMBER() OVER (\n  PARTITION BY "
        + String.join(", ", partition)
        + (isTimed || !lookedUp.isEmpty() ? "\n  " : " ")
        + "ORDER BY "
        + String.join(", ", preference)
        + "\n) = 1"
        + (isTimed && seesDeletes
            ? " AND METADATA$ACTION = MAX(METADATA$ACTION) OVER (PARTITION BY " + key + ")"
            : "");
  }

  private static String aliased(String value, String column) {
    return value.equals(Scope.spell(column)) ? value : value + " AS " + Scope.spell(column);
  }

  private SequencedMap<String, String> incoming() {
    SequencedMap<String, String> values = new LinkedHashMap<>();
    mapping.keySet().forEach(column -> values.put(column, "c." + Scope.spell(column)));
    return values;
  }

  /** Empty if the values are all of the key. */
  private Optional<String> update(SequencedMap<String, String> values) {
    return Optional.of(
            values.entrySet().stream()
                .filter(entry -> !options.keys().contains(entry.getKey()))
                .map(entry -> Scope.spell(entry.getKey()) + " = " + entry.getValue())
                .toList())
        .filter(assignments -> !assignments.isEmpty())
        .map(assignments -> "WHEN MATCHED THEN\n  UPDATE SET " + list(assignments, "    "));
  }

  /** Each version has a surrogate key of its own, from the time at which it starts. */
  private String insert(
      String condition, SequencedMap<String, String> given, @Nullable String start) {
    SequencedMap<String, String> values = new LinkedHashMap<>(given);
    if (options.surrogateKey() != null) {
      values.putFirst(
          options.surrogateKey(),
          Stream.concat(
                  options.keys().stream().map(key -> "c." + Scope.spell(key)),
                  Stream.ofNullable(start).map(time -> "DATE_PART(EPOCH_NANOSECOND, " + time + ")"))
              .collect(joining(", ", "MD5(TO_JSON(ARRAY_CONSTRUCT(", ")))")));
    }
    return "WHEN NOT MATCHED"
        + condition
        + " THEN\n  INSERT ("
        + list(values.keySet().stream().map(Scope::spell).toList(), "    ")
        + ")\n  VALUES ("
        + list(List.copyOf(values.values()), "    ")
        + ")";
  }

  /** On one line if it is short, else an item to a line. */
  private static String list(List<String> items, String indent) {
    String line = String.join(", ", items);
    return line.length() <= 70 ? line : String.join(",\n" + indent, items);
  }
}
