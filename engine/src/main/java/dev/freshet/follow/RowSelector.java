package dev.freshet.follow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows to follow: those that ever have some values.
 *
 * @param table where to look; if absent, in the tables that have the most of these columns
 * @param values by column, as Snowflake prints them
 */
public record RowSelector(@Nullable ObjectId table, SequencedMap<String, @Nullable String> values) {
  /**
   * Selects a row as a table, a stream, a view or a query shows it. For a stream it searches the
   * stream's source, and for a view whichever tables have the view's columns.
   */
  public static RowSelector of(
      Design design,
      @Nullable ObjectId relation,
      List<String> columns,
      List<@Nullable String> row) {
    SequencedMap<String, @Nullable String> values = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      if (!columns.get(i).startsWith("METADATA$")) {
        values.put(columns.get(i), row.get(i));
      }
    }
    return new RowSelector(relation == null ? null : tableBehind(design, relation), values);
  }

  private static @Nullable ObjectId tableBehind(Design design, ObjectId relation) {
    return switch (design.find(relation).map(DesignObject::kind).orElse(ObjectKind.TABLE)) {
      case STREAM ->
          design.before(relation, Edge.Kind.SOURCE).stream()
              .findFirst()
              .map(source -> tableBehind(design, source))
              .orElse(null);
      case VIEW, MATERIALIZED_VIEW -> null;
      default -> relation;
    };
  }

  /** As in "ID = 7 in ORDERS". */
  public String describe() {
    return values.entrySet().stream()
            .map(value -> value.getKey() + " = " + requireNonNullElse(value.getValue(), "NULL"))
            .collect(joining(", "))
        + (table == null ? "" : " in " + table.name());
  }

  /** How many of the selected columns a table has, or 0 if the table should not be searched. */
  int fit(CatalogObject candidate) {
    if (table != null && !table.equals(ObjectId.of(candidate))) {
      return 0;
    }
    return (int) candidate.table().columnNames().stream().filter(values::containsKey).count();
  }

  /** Whether a stored row agrees in every column that its table has. */
  boolean matches(CatalogObject holder, @Nullable Object[] stored, ZoneId zone) {
    for (Column column : holder.table().columns()) {
      if (values.containsKey(column.name())
          && column.slot() < stored.length
          && !agree(
              column,
              Values.display(stored[column.slot()], column.type(), zone),
              values.get(column.name()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean agree(Column column, @Nullable String found, @Nullable String wanted) {
    if (found == null || wanted == null || !column.type().isNumeric()) {
      return Objects.equals(found, wanted);
    }
    try {
      return new BigDecimal(found).compareTo(new BigDecimal(wanted)) == 0;
    } catch (NumberFormatException _) {
      return found.equals(wanted);
    }
  }
}
