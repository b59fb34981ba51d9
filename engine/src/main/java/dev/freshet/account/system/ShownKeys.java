package dev.freshet.account.system;

import dev.freshet.account.session.Listing;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.run.Result;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the SHOW commands for keys, which drivers read. */
final class ShownKeys {
  private record Place(CatalogObject table, TableDefinition.Key key, String name, int index) {}

  private record Link(Place from, CatalogObject target, List<String> targetColumns) {}

  private ShownKeys() {}

  static Result primary(List<CatalogObject> tables) {
    return keys().of(places(tables, table -> List.of(table.key())).toList());
  }

  static Result unique(List<CatalogObject> tables) {
    return keys().of(otherPlaces(tables).filter(place -> place.key().target() == null).toList());
  }

  /** The foreign keys that lead from some tables to some others. */
  static Result foreign(List<CatalogObject> from, List<CatalogObject> to, Catalog catalog) {
    Set<CatalogObject> wanted = new HashSet<>(to);
    List<Link> links =
        otherPlaces(from)
            .flatMap(place ->
                place.key().targetIn(place.table(), catalog).filter(wanted::contains).stream()
                    .map(target -> new Link(place, target, place.key().columnsIn(target))))
            .filter(link -> link.targetColumns().size() == link.from().key().columns().size())
            .toList();
    return new Listing<Link>()
        .including(ObjectListings.named(), link -> link.from().table())
        .including(table("pk_"), Link::target)
        .text("pk_column_name", link -> link.targetColumns().get(link.from().index()))
        .including(table("fk_"), link -> link.from().table())
        .text("fk_column_name", link -> link.from().key().columns().get(link.from().index()))
        .number("key_sequence", link -> link.from().index() + 1L)
        .text("update_rule", _ -> "NO ACTION")
        .text("delete_rule", _ -> "NO ACTION")
        .text("fk_name", link -> link.from().name())
        .text("pk_name", ShownKeys::nameOfTargetKey)
        .text("deferrability", _ -> "NOT DEFERRABLE")
        .text("rely", link -> String.valueOf(link.from().key().rely()))
        .of(links);
  }

  private static @Nullable String nameOfTargetKey(Link link) {
    TableDefinition target = link.target().table();
    return Stream.concat(Stream.of(target.key()), target.otherKeys().stream())
        .filter(key -> key.target() == null && key.columns().equals(link.targetColumns()))
        .map(key -> key.nameIn(link.target()))
        .findFirst()
        .orElse(null);
  }

  private static Stream<Place> otherPlaces(List<CatalogObject> tables) {
    return places(tables, TableDefinition::otherKeys);
  }

  private static Stream<Place> places(
      List<CatalogObject> tables, Function<TableDefinition, List<TableDefinition.Key>> keys) {
    return tables.stream()
        .filter(object -> object.definition() instanceof TableDefinition)
        .flatMap(object ->
            keys.apply(object.table()).stream()
                .flatMap(key ->
                    IntStream.range(0, key.columns().size())
                        .mapToObj(i -> new Place(object, key, key.nameIn(object), i))));
  }

  private static Listing<Place> keys() {
    return new Listing<Place>()
        .including(ObjectListings.named(), Place::table)
        .including(table(""), Place::table)
        .text("column_name", place -> place.key().columns().get(place.index()))
        .number("key_sequence", place -> place.index() + 1L)
        .text("constraint_name", Place::name)
        .text("rely", place -> String.valueOf(place.key().rely()));
  }

  private static Listing<CatalogObject> table(String prefix) {
    return new Listing<CatalogObject>()
        .text(prefix + "database_name", table -> table.parent().parent().name())
        .text(prefix + "schema_name", table -> table.parent().name())
        .text(prefix + "table_name", CatalogObject::name);
  }
}
