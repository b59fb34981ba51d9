package dev.freshet.account.dynamic;

import dev.freshet.catalog.CatalogObject;

/** Lets a scenario or a hunt disturb the refreshes of dynamic tables. */
public interface RefreshFaults {
  RefreshFaults NONE = new RefreshFaults() {};

  /** Called as a refresh begins. It may throw the {@link SqlException} that the refresh ends in. */
  default void refreshStarts(CatalogObject table) {}

  /** Whether this refresh must replace all the table's rows. */
  default boolean reinitializes(CatalogObject table) {
    return false;
  }
}
