package dev.freshet.design.gesture;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.MergeOptions.Deletes;
import dev.freshet.diagnostic.InputException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * Writes the MERGE that applies a stream to a table.
 *
 * <p>A standard stream shows an update, and also a key that was deleted and inserted again, as a
 * DELETE and an INSERT. Taking one row for each key, the INSERT if there is one, is right for both,
 * and still deletes the old key when an update changes it.
 */
public final class MergeWriter {
  private static final String ACTION = "change_action";

  private final String stream;
  private final String target;
  private final boolean appendOnly;
  private final MergeOptions options;
  private final boolean seesDeletes;
  private final SequencedMap<String, String> mapping;

  private MergeWriter(String stream, boolean appendOnly, String target, MergeOptions options) {
    this.stream = stream;
    this.target = target;
    this.appendOnly = appendOnly;
    this.options = options;
    seesDeletes = !appendOnly && options.deletes() != Deletes.IGNORE;
    mapping = new LinkedHashMap<>(options.mapping());
    options.bookkeeping().forEach(column -> mapping.remove(column.name()));
  }

  /** The statement, with names as they must be written in a scope. */
  public static String write(
      Design design, Scope scope, ObjectId stream, ObjectId target, MergeOptions options) {
    if (options.keys().isEmpty() || !options.mapping().keySet().containsAll(options.keys())) {
      throw new InputException("Choose a key among the columns that the MERGE fills.");
    }
    boolean appendOnly = design.find(stream).filter(DesignObject::appendOnly).isPresent();
    MergeWriter writer =
        new MergeWriter(scope.nameOf(stream), appendOnly, scope.nameOf(target), options);
    return options.history() ? writer.keepHistory() : writer.overwrite();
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
    List<String> assignments =
        values.entrySet().stream()
            .filter(entry -> !options.keys().contains(entry.getKey()))
            .map(entry -> Scope.spell(entry.getKey()) + " = " + entry.getValue())
            .toList();
    if (!assignments.isEmpty()) {
      lines.add("WHEN MATCHED THEN");
      lines.add("  UPDATE SET " + list(assignments, "    "));
    }
    lines.add(insert(seesDeletes ? " AND c." + ACTION + " = 'INSERT'" : "", values));
    return String.join("\n", lines);
  }

  /** Each change comes twice: once to end the current version, and once to start the next. */
  private String keepHistory() {
    String source =
        "WITH latest AS (\n  "
            + SqlText.hanging(changes(), "  ")
            + "\n), changed AS (\n  "
            + SqlText.hanging(differing(), "  ")
            + "\n)\n"
            + "SELECT *, TRUE AS ends_version FROM changed\n"
            + "UNION ALL\n"
            + "SELECT *, FALSE FROM changed"
            + (seesDeletes ? " WHERE " + ACTION + " = 'INSERT'" : "");
    String current = Scope.spell(MergeOptions.IS_CURRENT);
    List<String> lines = opening(source, " AND t." + current + " AND c.ends_version");
    lines.add("WHEN MATCHED THEN");
    lines.add(
        "  UPDATE SET "
            + Scope.spell(MergeOptions.VALID_TO)
            + " = CURRENT_TIMESTAMP(), "
            + current
            + " = FALSE");
    SequencedMap<String, String> values = incoming();
    values.put(MergeOptions.VALID_FROM, "CURRENT_TIMESTAMP()");
    values.put(MergeOptions.IS_CURRENT, "TRUE");
    lines.add(insert(" AND NOT c.ends_version", values));
    return String.join("\n", lines);
  }

  /** A row that comes again as it was, as after a reload of the source, starts no version. */
  private String differing() {
    String current = "t." + Scope.spell(MergeOptions.IS_CURRENT);
    List<String> tests = new ArrayList<>(List.of(current + " IS NULL"));
    if (seesDeletes) {
      tests.add("c." + ACTION + " = 'DELETE'");
    }
    mapping.forEach((column, value) -> {
      if (!options.keys().contains(column) && readsTheRow(value)) {
        tests.add("c.%1$s IS DISTINCT FROM t.%1$s".formatted(Scope.spell(column)));
      }
    });
    return "SELECT c.* FROM latest AS c\nLEFT JOIN "
        + target
        + " AS t ON "
        + sameKey()
        + " AND "
        + current
        + "\nWHERE "
        + String.join("\n  OR ", tests);
  }

  /** A value such as the time of loading differs every time, and says nothing about a change. */
  private static boolean readsTheRow(String value) {
    return Trees.expressions(Parser.expression(SqlText.typed(value))).stream()
        .anyMatch(Expr.Column.class::isInstance);
  }

  private String sameKey() {
    return options.keys().stream()
        .map(Scope::spell)
        .map(key -> "t." + key + " = c." + key)
        .collect(joining(" AND "));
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
    if (seesDeletes) {
      items.add("METADATA$ACTION AS " + ACTION);
    }
    String query = "SELECT " + list(items, "  ") + "\nFROM " + stream;
    if (!appendOnly && !seesDeletes) {
      query += "\nWHERE METADATA$ACTION = 'INSERT'";
    }
    if (appendOnly && !options.deduplicate()) {
      return query;
    }
    List<String> preference = new ArrayList<>();
    if (seesDeletes) {
      preference.add("METADATA$ACTION DESC");
    }
    if (options.latestBy() != null) {
      preference.add(Scope.spell(options.latestBy()) + " DESC NULLS LAST");
    }
    preference.add("METADATA$ROW_ID");
    String key = options.keys().stream().map(options.mapping()::get).collect(joining(", "));
    return query
        + "\nQUALIFY ROW_NUMBER() OVER (\n  PARTITION BY "
        + key
        + " ORDER BY "
        + String.join(", ", preference)
        + "\n) = 1";
  }

  private static String aliased(String value, String column) {
    return value.equals(Scope.spell(column)) ? value : value + " AS " + Scope.spell(column);
  }

  private SequencedMap<String, String> incoming() {
    SequencedMap<String, String> values = new LinkedHashMap<>();
    mapping.keySet().forEach(column -> values.put(column, "c." + Scope.spell(column)));
    return values;
  }

  private static String insert(String condition, SequencedMap<String, String> values) {
    return "WHEN NOT MATCHED"
        + condition
        + " THEN\n"
        + "  INSERT ("
        + list(values.keySet().stream().map(Scope::spell).toList(), "    ")
        + ")\n"
        + "  VALUES ("
        + list(List.copyOf(values.values()), "    ")
        + ")";
  }

  /** On one line if it is short, else an item to a line. */
  private static String list(List<String> items, String indent) {
    String line = String.join(", ", items);
    return line.length() <= 70 ? line : String.join(",\n" + indent, items);
  }
}
