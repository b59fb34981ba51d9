package dev.freshet.catalog;

import static java.util.stream.Collectors.joining;

import dev.freshet.sql.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The identity of an object.
 *
 * @param family its namespace: tables, views and streams share that of TABLE
 * @param parts the fully qualified name
 * @param overload tells apart the second and later routines of one name; otherwise empty
 */
public record ObjectId(ObjectKind family, List<String> parts, String overload) {
  private static final Set<ObjectKind> RELATIONS =
      EnumSet.of(
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.STREAM);

  public static ObjectId of(ObjectKind kind, List<String> parts) {
    return new ObjectId(RELATIONS.contains(kind) ? ObjectKind.TABLE : kind, List.copyOf(parts), "");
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
