package dev.freshet.catalog;

import java.util.Objects;

/** All that decides what names mean. What was looked up under it stays right while it holds. */
public record NameStamp(long catalogVersion, NameContext context) {
  public static NameStamp of(Resolver names) {
    return new NameStamp(names.catalog().version(), names.context());
  }

  public boolean holdsFor(Resolver names) {
    NameContext now = names.context();
    return names.catalog().version() == catalogVersion
        && now.role().equals(context.role())
        && Objects.equals(now.schema(), context.schema())
        && Objects.equals(now.database(), context.database())
        && (!names.catalog().hasTemporaryObjects() || now.connection() == context.connection());
  }
}
