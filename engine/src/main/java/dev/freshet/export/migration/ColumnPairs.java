package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.FormerNames;
import dev.freshet.design.Scope;
import dev.freshet.sql.tree.ColumnDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which column of a live table each column of the new design is. */
record ColumnPairs(TableShape old, TableShape wanted, Map<String, String> renamed) {
  /** What a column of the new design is in the live table. */
  Optional<ColumnDefinition> was(ColumnDefinition column) {
    return old.columns().stream()
        .filter(each -> newNameOf(each).filter(column.name().text()::equals).isPresent())
        .findFirst();
  }

  /** Empty for a live column that the new design does not have. */
  Optional<String> newNameOf(ColumnDefinition column) {
    String name = column.name().text();
    return Optional.ofNullable(renamed.get(name))
        .or(() ->
            Optional.of(name)
                .filter(same -> wanted.names().contains(same) && !renamed.containsValue(same)));
  }

  List<ColumnDefinition> dropped() {
    return old.columns().stream().filter(column -> newNameOf(column).isEmpty()).toList();
  }

  /** Whether adding the new columns at the end gives another order than the design's. */
  boolean isReordered() {
    return !Stream.concat(
            old.columns().stream().flatMap(column -> newNameOf(column).stream()),
            wanted.names().stream())
        .distinct()
        .toList()
        .equals(wanted.names());
  }

  /** A new column that may be a dropped one under another name: it has its place or its type. */
  Optional<ColumnDefinition> lookalikeOf(ColumnDefinition dropped) {
    Predicate<ColumnDefinition> samePlace =
        column -> wanted.columns().indexOf(column) == old.columns().indexOf(dropped);
    return wanted.columns().stream()
        .filter(column -> was(column).isEmpty())
        .filter(
            samePlace.or(column -> TypeChange.between(dropped, column) != TypeChange.LOSSY_COPY))
        .min(Comparator.comparing(samePlace.negate()::test));
  }

  /** What dropping a column loses, and how to keep it if it looks renamed. */
  String lossOf(ColumnDefinition column, ObjectId table) {
    return "Dropping the column %s.%s loses its values."
            .formatted(table, TableShape.quoted(column.name()))
        + lookalikeOf(column)
            .map(other ->
                " If %s is its new name, end that column's line with: %s%s"
                    .formatted(
                        TableShape.quoted(other.name()),
                        FormerNames.OPENING,
                        Scope.spell(column.name().text())))
            .orElse("");
  }
}
