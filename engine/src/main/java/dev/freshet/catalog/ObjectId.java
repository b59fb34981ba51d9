package dev.freshet.catalog;

import static java.util.stream.Collectors.joining;

import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The identity of an object.
 *
 * @param family its namespace: tables, views and streams share that of TABLE
 * @param parts the fully qualified name
 * @param overload tells apart the second and later routines of one name; otherwise empty
 */
public record ObjectId(ObjectKind family, List<String> parts, String overload) {

  public static ObjectId of(ObjectKind kind, List<String> parts) {
    return new ObjectId(Catalog.namespaceOf(kind), List.copyOf(parts), "");
  }

  public static ObjectId of(CatalogObject object) {
    return in(object.parent(), object.kind(), object.name());
  }

  /** What an object of that name in a schema, a database or the account is, or would be. */
  public static ObjectId in(CatalogObject container, ObjectKind kind, String name) {
    List<String> parts = new ArrayList<>(List.of(name));
    for (CatalogObject up = container; up.kind() != ObjectKind.ACCOUNT; up = up.parent()) {
      parts.addFirst(up.name());
    }
    return of(kind, parts);
  }

  /** The last part of the name. */
  public String name() {
    return parts.getLast();
  }

  /** The object of another name in the same place. */
  public ObjectId named(String name) {
    List<String> renamed = new ArrayList<>(parts);
    renamed.set(parts.size() - 1, name);
    return new ObjectId(family, List.copyOf(renamed), overload);
  }

  /** The schema or database that holds the object. */
  public Optional<ObjectId> container() {
    ObjectKind kind = parts.size() > 2 ? ObjectKind.SCHEMA : ObjectKind.DATABASE;
    return parts.size() > 1
        ? Optional.of(of(kind, parts.subList(0, parts.size() - 1)))
        : Optional.empty();
  }

  /** Whether this is the other object, an overload of it, or something that it holds. */
  public boolean isWithin(ObjectId other) {
    return (family == other.family && parts.equals(other.parts))
        || container().filter(up -> up.isWithin(other)).isPresent();
  }

  /** Unique in a design, as in "task DEMO.PUBLIC.LOAD". The layout knows objects by it. */
  public String key() {
    return family.keyword().toLowerCase(Locale.ROOT) + " " + this + overload;
  }

  /** The full name, as SQL. */
  @Override
  public String toString() {
    return parts.stream().map(Identifiers::quote).collect(joining("."));
  }
}
