package dev.freshet.export.script;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.freshet.design.DesignObject;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A block that stops a script if a table exists, but has other columns than the script needs. */
public final class TableGuard {
  /** The default length of text is at least this, and differs between accounts. */
  private static final int LONG_TEXT = 16_777_216;

  private final Map<DesignObject, List<String>> conditions = new LinkedHashMap<>();

  /** A column, with its type if that is to be compared. */
  record Column(String name, @Nullable SqlType type) {
    private String described() {
      if (type == null) {
        return name;
      }
      return name
          + " "
          + type.kind()
          + switch (type.kind()) {
            case NUMBER -> "(" + type.precision() + "," + type.scale() + ")";
            case TEXT -> type.precision() < LONG_TEXT ? "(" + type.precision() + ")" : "";
            default -> "";
          };
    }
  }

  void requireColumns(DesignObject table, List<Column> columns) {
    add(
        table,
        within(array(columns.stream().map(Column::described).toList()), "ARRAY_CAT(names, typed)"));
  }

  public void requireOnly(DesignObject table, List<String> names) {
    add(table, within("names", array(names)));
  }

  /** The table must have exactly the columns of one of the lists. */
  public void requireOrder(DesignObject table, List<List<String>> orders) {
    add(
        table,
        orders.stream()
            .distinct()
            .map(names -> "names = " + array(names))
            .collect(joining(" OR ", "(", ")")));
  }

  private void add(DesignObject table, String condition) {
    conditions.computeIfAbsent(table, _ -> new ArrayList<>()).add(condition);
  }

  private static String within(String some, String all) {
    return "ARRAY_SIZE(ARRAY_EXCEPT(" + some + ", " + all + ")) = 0";
  }

  private static String array(List<String> texts) {
    return texts.stream().map(Identifiers::literal).collect(joining(", ", "[", "]"));
  }

  boolean isEmpty() {
    return conditions.isEmpty();
  }

  /** A role sees only its own tables, so each looks for itself. */
  public void write(ScriptWriter script, String remedy) {
    write(script::asOwnerOf, remedy);
  }

  /** Hands over each block, with one of the tables that it is about. */
  void write(BiConsumer<DesignObject, String> writer, String remedy) {
    conditions.keySet().stream()
        .collect(
            groupingBy(
                table -> List.of(table.id().parts().getFirst(), table.scope().role()),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(
            tables -> writer.accept(tables.getFirst(), Spelling.immediate(block(tables, remedy))));
  }

  /** An exception's message must be a literal, so the one that names the tables is put together. */
  private String block(List<DesignObject> tables, String remedy) {
    return """
    DECLARE
      unlike STRING;
    BEGIN
      BEGIN
        SELECT LISTAGG(name, ', ') INTO :unlike FROM (
          SELECT table_schema || '.' || table_name AS name,
            ARRAY_AGG(column_name) WITHIN GROUP (ORDER BY ordinal_position) AS names,
            ARRAY_AGG(column_name || ' ' || data_type || CASE
              WHEN data_type = 'NUMBER' THEN '(' || numeric_precision || ',' || numeric_scale || ')'
              WHEN data_type = 'TEXT' AND character_maximum_length < %s THEN '(' || character_maximum_length || ')'
              ELSE '' END) AS typed
          FROM %s.INFORMATION_SCHEMA.COLUMNS WHERE table_schema IN (%s) GROUP BY 1)
        WHERE NOT CASE name
    %s      ELSE TRUE END;
      EXCEPTION
        WHEN STATEMENT_ERROR THEN
          -- A database that is not there yet has no tables to differ.
          IF (SQLCODE NOT IN (2003, 2043)) THEN
            RAISE;
          END IF;
      END;
      IF (unlike <> '') THEN
        EXECUTE IMMEDIATE 'DECLARE e EXCEPTION (-20001, ''Nothing was changed, since these tables have other columns: '
          || TRANSLATE(unlike, CHR(39) || CHR(92), '??') || %s;
      END IF;
    END\
    """
        .formatted(
            LONG_TEXT,
            Identifiers.quote(tables.getFirst().id().parts().getFirst()),
            tables.stream()
                .map(table -> Identifiers.literal(table.id().parts().get(1)))
                .distinct()
                .collect(joining(", ")),
            tables.stream()
                .map(table ->
                    "      WHEN %s THEN %s\n"
                        .formatted(
                            Identifiers.literal(table.id().parts().get(1) + "." + table.name()),
                            String.join("\n        AND ", requireNonNull(conditions.get(table)))))
                .collect(joining()),
            Identifiers.literal(". " + remedy + "'); BEGIN RAISE e; END"));
  }
}
