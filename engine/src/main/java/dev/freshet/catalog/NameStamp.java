package dev.freshet.catalog;

import java.util.Objects;

/**
 * All that decides what names mean. What was looked up under it stays right while it holds.
 *
 * @param seesTemporary whether the connection had temporary objects, which no other one sees
 */
public record NameStamp(long version, boolean seesTemporary, NameContext context) {
  public static NameStamp of(Resolver names) {
    Catalog catalog = names.catalog();
    boolean own = catalog.hasTemporaryObjects(names.context().connection());
    return new NameStamp(
        own ? catalog.version() : catalog.permanentVersion(), own, names.context());
  }

  public boolean holdsFor(Resolver names) {
    NameStamp now = of(names);
    return now.version == version
        && now.seesTemporary == seesTemporary
        && now.context.role().equals(context.role())
        && Objects.equals(now.context.schema(), context.schema())
        && Objects.equals(now.context.database(), context.database())
        && (!seesTemporary || now.context.connection() == context.connection());
  }
}
